"""Building the index: each batch is indexed on its own, and the results are merged in order."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from patterns.autoslog.index import EXAMPLES_PER_WORD, Index, count_pairs
from patterns.corpus import Corpus, Ints, hash_rows, join
from patterns.languages import Language
from patterns.languages.plain import plain
from patterns.templates import TEMPLATES, template_of
from patterns.templates.autoslog import autoslog_matches
from patterns.templates.contexts import context_matches
from patterns.templates.matches import group
from patterns.templates.mentions import Mentions, find_mentions
from patterns.templates.syntax import Syntax
from patterns.templates.terms import Term

INDEX_VERSION = "7"  # Raise it whenever the same parse would give another index.
RAREST_TERM = 3  # Rarer ones would be most of the index, and are nearly all chance pairs.
IDEAL_EXAMPLE = 110  # characters
EXAMPLE_REACH = 150  # characters on either side of the word


@dataclass
class BatchIndex:
    mentions: Mentions
    sentence: Ints
    """For each mention, as are `start` and `end`, which count from the start of that sentence."""
    start: Ints
    end: Ints
    inflections: list[tuple[str, int]]
    pattern_keys: Ints
    """Hashes, since millions of key strings would fill memory."""
    pattern_texts: list[str]
    is_autoslog: list[bool]
    pattern: Ints
    """For each extraction, as is `mention`."""
    mention: Ints
    sentences: list[str]
    document: Ints
    n_documents: int
    n_tokens: int


def index_batch(corpus: Corpus, language: Language, wanted: Sequence[Term] = ()) -> BatchIndex:
    syntax = Syntax(corpus, language)
    mentions = find_mentions(syntax, wanted)
    found = group(syntax, chain(autoslog_matches(syntax), context_matches(syntax)))
    extraction, mention = join(found.filler, mentions.head)
    sentence = corpus.sentence_of_token[mentions.head]
    sentences, token_start, token_end = _plain_sentences(corpus, language)
    start, end = token_start[mentions.first], token_end[mentions.last]

    differs, ends = syntax.form != syntax.lemma, (mentions.head, mentions.last)
    inflected = np.flatnonzero(differs[mentions.head] | differs[mentions.last])
    _, distinct = np.unique(hash_rows(mentions.word, *(syntax.form[e] for e in ends))[inflected], return_index=True)
    inflections = [
        (" ".join(sentences[sentence[m]][start[m] : end[m]].lower().split()), int(mentions.word[m]))
        for m in inflected[distinct].tolist()
    ]
    return BatchIndex(
        mentions=mentions,
        sentence=sentence,
        start=start,
        end=end,
        inflections=inflections,
        pattern_keys=_hashes(found.keys),
        pattern_texts=found.texts,
        is_autoslog=[template_of(key) in TEMPLATES for key in found.keys],
        pattern=found.pattern[extraction],
        mention=mention,
        sentences=sentences,
        document=corpus.document_of_sentence,
        n_documents=len(corpus.documents),
        n_tokens=len(corpus),
    )


def _plain_sentences(corpus: Corpus, language: Language) -> tuple[list[str], Ints, Ints]:
    """Each sentence without its markup, and each token's start and end there."""
    sentences, start, end = [], corpus.start.copy(), corpus.end.copy()
    firsts = corpus.document_starts.tolist()
    for document, first, stop in zip(corpus.documents, firsts, firsts[1:], strict=False):
        cleaned, bounds = plain(document.text, language), corpus.sentence_starts[first : stop + 1]
        own = slice(bounds[0], bounds[-1])
        start[own], end[own] = cleaned.place_of(start[own], end[own])
        sentences += [cleaned.text[a:b] for a, b in zip(start[bounds[:-1]], end[bounds[1:] - 1], strict=True)]
    offset = start[corpus.sentence_starts[corpus.sentence_of_token]]
    return sentences, start - offset, end - offset


def _hashes(texts: Iterable[str]) -> Ints:
    encoded = (text.encode(errors="replace") for text in texts)
    return np.array([zlib.crc32(text) << 32 | zlib.crc32(text[::-1]) for text in encoded], np.uint64)


def build_index(
    batches: Iterable[BatchIndex], language: Language, wanted: Sequence[Term] = (), rare_terms: bool = False
) -> Index:
    builder = _Builder()
    for batch in batches:
        builder.add(batch)
    index = builder.finish(language)
    keep = ~index.is_phrase | (index.tags == "PROPN") | (index.counts >= RAREST_TERM) | rare_terms
    keep[[word for term in wanted if (word := index.look_up(term.text, term.pos)) is not None]] = True
    return index.only(keep)


class _Builder:
    def __init__(self) -> None:
        self.word_numbers: dict[tuple[str, str], int] = {}
        self.words: list[str] = []
        self.pattern_numbers: dict[int, int] = {}
        self.patterns: list[str] = []
        self.is_autoslog: list[bool] = []
        self.inflections: dict[str, set[int]] = defaultdict(set)
        self.seen_sentences: set[int] = set()
        self.extractions: list[Ints] = [np.empty((2, 0), np.int32)]
        self.mentions: list[Ints] = [np.empty((2, 0), np.int32)]
        self.sentences: dict[str, int] = {}
        self.examples: list[tuple[int, int, int, int]] = []
        self.n_examples = np.zeros(0, np.int64)
        self.n_documents = self.n_tokens = 0

    def add(self, batch: BatchIndex) -> None:
        numbers = np.array([self._word_number(*word) for word in batch.mentions.words], np.int32)
        for form, number in batch.inflections:
            self.inflections[form].add(int(numbers[number]))
        word = numbers[batch.mentions.word]

        known = len(self.pattern_numbers)
        table = self.pattern_numbers
        patterns = np.array([table.setdefault(key, len(table)) for key in batch.pattern_keys.tolist()], np.int32)
        for new in np.flatnonzero(patterns >= known).tolist():
            self.patterns.append(batch.pattern_texts[new])
            self.is_autoslog.append(batch.is_autoslog[new])

        counted = self._first_sightings(batch.sentences)[batch.sentence]
        self.extractions.append(np.stack([patterns[batch.pattern], word[batch.mention]])[:, counted[batch.mention]])
        document = (batch.document[batch.sentence] + self.n_documents).astype(np.int32)
        self.mentions.append(np.stack([word, document])[:, counted])
        self._keep_examples(batch, word, np.flatnonzero(counted))
        self.n_documents += batch.n_documents
        self.n_tokens += batch.n_tokens

    def _word_number(self, text: str, pos: str) -> int:
        number = self.word_numbers.setdefault((text.lower(), pos), len(self.words))
        if number == len(self.words):
            self.words.append(text)
        elif pos == "PROPN" and (self.words[number].isupper() or self.words[number].islower()) and text.istitle():
            self.words[number] = text
        return number

    def _first_sightings(self, sentences: list[str]) -> Ints:
        """Boilerplate and syndicated text count once."""
        first = []
        for key in _hashes(" ".join(sentence.split()) for sentence in sentences).tolist():
            first.append(key not in self.seen_sentences)
            self.seen_sentences.add(key)
        return np.array(first, bool)

    def _keep_examples(self, batch: BatchIndex, word: Ints, mentions: Ints) -> None:
        self.n_examples = np.pad(self.n_examples, (0, len(self.words) - len(self.n_examples)))
        mentions = mentions[self.n_examples[word[mentions]] < EXAMPLES_PER_WORD]
        mentions = mentions[np.unique(hash_rows(word[mentions], batch.sentence[mentions]), return_index=True)[1]]
        lengths = np.array([len(sentence) for sentence in batch.sentences], int)[batch.sentence[mentions]]
        for m in mentions[np.lexsort((mentions, abs(lengths - IDEAL_EXAMPLE)))].tolist():
            if self.n_examples[word[m]] < EXAMPLES_PER_WORD:
                self.n_examples[word[m]] += 1
                text, start, end = batch.sentences[batch.sentence[m]], int(batch.start[m]), int(batch.end[m])
                cut = max(0, start - EXAMPLE_REACH) if len(text) > 2 * EXAMPLE_REACH else 0
                shown = self.sentences.setdefault(
                    text[cut : max(end + EXAMPLE_REACH, 2 * EXAMPLE_REACH)], len(self.sentences)
                )
                self.examples.append((word[m], shown, start - cut, end - cut))

    def finish(self, language: Language) -> Index:
        pattern, word = np.concatenate(self.extractions, axis=1)
        mentioned, document = np.concatenate(self.mentions, axis=1)
        examples = np.array(self.examples, np.int32).reshape(-1, 4)
        return Index(
            language,
            words=self.words,
            pos=[pos for _, pos in self.word_numbers],
            counts=np.bincount(mentioned, minlength=len(self.words)),
            patterns=self.patterns,
            is_autoslog=np.array(self.is_autoslog, bool),
            extractions=count_pairs(pattern, word, (len(self.patterns), len(self.words))),
            documents=count_pairs(mentioned, document, (len(self.words), self.n_documents)),
            inflections={form: sorted(words) for form, words in self.inflections.items()},
            sentences=list(self.sentences),
            example_rows=examples[np.argsort(examples[:, 0], kind="stable")],
            n_tokens=self.n_tokens,
        )
