"""Text cut into blocks that any parser can take, and the way back to the user's offsets.

A block is a paragraph of the plain text, or part of a long one, with its white space reduced to single spaces. Every
other character keeps its place in the order, which is all that `restore_offsets` relies on.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from patterns.corpus import Corpus, Ints, starts_of
from patterns.languages import ENGLISH, Language
from patterns.languages.plain import plain
from patterns.parsers.casing import restore_case
from patterns.parsers.lines import split_paragraphs

LONGEST_BLOCK = 20_000  # characters that a parser is given at once
LONGEST_SENTENCE = 1_200  # Characters. Stanza's memory grows with the square of a sentence's length.

_SENTENCE_END = re.compile(r"""[.!?](?<![A-Z]\.)(?<![A-Z][a-z]\.)["'”’)]* |[。！？][」』”）]*""")  # not after "U.S"
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])  # U+3000 is the last space.


def split_blocks(text: str, longest: int = LONGEST_BLOCK, language: Language = ENGLISH) -> list[str]:
    text = _INVISIBLE.sub(" ", plain(text, language).text)
    paragraphs = (" ".join(paragraph.split()) for paragraph in split_paragraphs(text, language))
    return [block for paragraph in paragraphs for block in _cut(restore_case(paragraph), longest) if block]


def _cut(paragraph: str, longest: int) -> Iterator[str]:
    start = 0
    if len(paragraph) > LONGEST_SENTENCE:
        previous = 0
        for end in [*(match.end() for match in _SENTENCE_END.finditer(paragraph)), len(paragraph)]:
            if end - start > longest:
                yield paragraph[start:previous].strip()
                start = previous
            while end - previous > LONGEST_SENTENCE:
                limit = previous + LONGEST_SENTENCE
                previous = paragraph.rfind(" ", previous, limit) + 1 or limit
                yield paragraph[start:previous].strip()
                start = previous
            previous = end
    yield paragraph[start:]


def restore_offsets(
    parsed: Corpus, blocks: Sequence[Sequence[str]], texts: Sequence[str], language: Language = ENGLISH
) -> Corpus:
    """Turn a corpus with a document for each block into one with a document for each text."""
    flat = [block for own in blocks for block in own]
    cleaned = [plain(text, language) for text in texts]
    in_blocks, in_texts = "".join(flat), _INVISIBLE.sub(" ", "".join(own.text for own in cleaned))
    origin = np.zeros(len(in_blocks), np.int64)
    origin[_visible(in_blocks)] = _visible(in_texts)

    block = parsed.document_of_sentence[parsed.sentence_of_token]
    block_start = starts_of([len(text) for text in flat])[block]
    text_start = np.repeat(starts_of([len(own.text) for own in cleaned])[:-1], [len(own) for own in blocks])[block]
    corpus = replace(
        parsed,
        start=(origin[block_start + parsed.start] - text_start).astype(np.int32),
        end=(origin[block_start + parsed.end - 1] + 1 - text_start).astype(np.int32),
        document_starts=parsed.document_starts[starts_of([len(own) for own in blocks])],
    )
    for own, (first, stop) in zip(cleaned, pairwise(corpus.document_token_starts.tolist()), strict=True):
        corpus.start[first:stop], corpus.end[first:stop] = own.original(
            corpus.start[first:stop], corpus.end[first:stop]
        )
    return corpus


def _visible(text: str) -> Ints:
    return np.flatnonzero(~_IS_SPACE.take(np.frombuffer(text.encode("utf-32-le"), np.uint32), mode="clip"))
