"""CoNLL-U, in and out."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TextIO

import conllu
from conllu.exceptions import ParseException

from patterns.corpus import Corpus, Document, Token
from patterns.runtime.errors import LexbootError

SENTENCES_WITHOUT_NEWDOC = 2_000  # A treebank that marks no documents is still read piece by piece.


def read_conllu(file: TextIO, name: str) -> Iterator[Document]:
    """Each `# newdoc` starts a document, whose text is its sentences, a blank line apart."""
    try:
        for identifier, group in groupby(_with_document_ids(conllu.parse_incr(file), name), lambda pair: pair[0]):
            text, sentences = "", []
            for _, sentence in group:
                line, tokens = _read_sentence(sentence, len(text), name)
                text += line + "\n\n"
                sentences.append(tokens)
            yield Document(identifier, text, Corpus.from_tokens([sentences]))
    except ParseException as error:
        raise LexbootError(f"{name} is not valid CoNLL-U: {error} Mend it, or give plain text as .txt.") from error


def _with_document_ids(sentences: Iterable[conllu.TokenList], name: str) -> Iterator[tuple[str, conllu.TokenList]]:
    identifier, marked = name, False
    for number, sentence in enumerate(sentences):
        if "newdoc id" in sentence.metadata or "newdoc" in sentence.metadata:
            identifier, marked = sentence.metadata.get("newdoc id") or f"{name}:{number + 1}", True
        elif number and not marked and number % SENTENCES_WITHOUT_NEWDOC == 0:
            identifier = f"{name}:{number + 1}"
        if sentence:
            yield identifier, sentence


def _read_sentence(sentence: conllu.TokenList, offset: int, name: str) -> tuple[str, list[Token]]:
    words = [word for word in sentence if isinstance(word["id"], int)]
    line = sentence.metadata.get("text") or "".join(
        word["form"] + ("" if (word.get("misc") or {}).get("SpaceAfter") == "No" else " ") for word in words
    )
    tokens, cursor = [], 0
    for word in words:
        if word.get("head") is None or not 0 <= word["head"] <= len(words):
            raise LexbootError(
                f"{name}: {word['form']!r} has no valid head in {line[:60]!r}. Give a parsed treebank, or plain text."
            )
        while line[cursor : cursor + 1].isspace():
            cursor += 1
        # The parts of a contraction may be spelled otherwise than the text is.
        start = found if 0 <= (found := line.find(word["form"], cursor)) < cursor + 20 else cursor
        cursor = min(start + len(word["form"]), len(line))
        feats = "|".join(f"{feature}={value}" for feature, value in (word.get("feats") or {}).items())
        lemma = word["form"] if word["lemma"] == "_" else word["lemma"]
        labels = (word["form"], lemma, word["upos"] or "X", word["xpos"] or "_", word.get("deprel") or "dep")
        tokens.append(Token(*labels, word["head"], offset + start, offset + cursor, feats))
    return line, tokens


def format_conllu(corpus: Corpus) -> str:
    """`TokenRange` holds each token's offsets in the original text."""
    lines, documents = [], corpus.document_of_sentence.tolist()
    columns = map(corpus.decode, (corpus.form, corpus.lemma, corpus.upos, corpus.xpos, corpus.feats, corpus.dep))
    rows = list(zip(*columns, corpus.head.tolist(), corpus.start.tolist(), corpus.end.tolist(), strict=True))
    bounds = corpus.sentence_starts.tolist()
    for sentence, document in enumerate(documents):
        first, stop = bounds[sentence : sentence + 2]
        identifier = " ".join(corpus.documents[document].id.split())
        number = sentence - corpus.document_starts[document] + 1
        if number == 1:
            lines.append(f"# newdoc id = {identifier}")
        lines += [f"# sent_id = {identifier}-{number}", f"# text = {' '.join(corpus.sentence_text(sentence).split())}"]
        for token in range(first, stop):
            form, lemma, upos, xpos, feats, dep, head, start, end = rows[token]
            joined = "SpaceAfter=No|" if token + 1 < stop and rows[token + 1][-2] == end else ""
            lines.append(
                f"{token - first + 1}\t{form}\t{lemma}\t{upos}\t{xpos}\t{feats or '_'}"
                f"\t{0 if head == token else head - first + 1}\t{dep}\t_\t{joined}TokenRange={start}:{end}"
            )
        lines.append("")
    return "".join(line + "\n" for line in lines)
