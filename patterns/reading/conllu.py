"""CoNLL-U, in and out."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby, pairwise
from typing import TextIO
from urllib.parse import quote

import conllu
from conllu.exceptions import ParseException

from patterns.corpus import Corpus, Document, Token
from patterns.languages.plain import has_space
from patterns.runtime.errors import LexbootError

SENTENCES_WITHOUT_NEWDOC = 2_000  # A treebank that marks no documents is still read piece by piece.
FARTHEST_TOKEN = 20  # Characters. A form found further on in the text is another token's.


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
        token["form"] + ("" if (token.get("misc") or {}).get("SpaceAfter") == "No" else " ")
        for token, _ in _written(sentence)
    )
    tokens = []
    spans = list(_spans(sentence, line))
    if len(spans) != len(words):
        raise LexbootError(f"{name}: the words of {line[:60]!r} are not numbered in order. Mend their ids.")
    for word, (start, end) in zip(words, spans, strict=True):
        if word.get("head") is None or not 0 <= word["head"] <= len(words):
            raise LexbootError(
                f"{name}: {word['form']!r} has no valid head in {line[:60]!r}. Give a parsed treebank, or plain text."
            )
        feats = "|".join(f"{feature}={value}" for feature, value in (word.get("feats") or {}).items())
        lemma = word["form"] if word["lemma"] == "_" else word["lemma"]
        labels = (word["form"], lemma, word["upos"] or "X", word["xpos"] or "_", word.get("deprel") or "dep")
        tokens.append(Token(*labels, word["head"], offset + start, offset + end, feats))
    return line, tokens


def _written(sentence: conllu.TokenList) -> Iterator[tuple[conllu.Token, list[str]]]:
    """Each token as the text has it, with the forms of its words: several for a contraction."""
    forms, last = {token["id"]: token["form"] for token in sentence}, 0
    for token in sentence:
        first, kind, stop = token["id"] if isinstance(token["id"], tuple) else (token["id"], "-", token["id"])
        if kind == "-" and first is not None and (first > last or not last):
            yield token, [forms[number] for number in range(first, stop + 1) if number in forms]
            last = stop


def _spans(sentence: conllu.TokenList, line: str) -> Iterator[tuple[int, int]]:
    """The words of a contraction share its span, unless they are spelled as it is."""
    end = 0
    for token, forms in _written(sentence):
        while line[end : end + 1].isspace():
            end += 1
        start = found if 0 <= (found := line.find(token["form"], end)) < end + FARTHEST_TOKEN else end
        end = min(start + len(token["form"]), len(line))
        if len(forms) > 1 and "".join(forms) == line[start:end]:
            yield from pairwise(accumulate(map(len, forms), initial=start))
        else:
            yield from [(start, end)] * len(forms)


def format_conllu(corpus: Corpus) -> str:
    """`# text` is the text as it was parsed. `TokenRange` holds each token's offsets in the original."""
    lines = []
    columns = map(corpus.decode, (corpus.form, corpus.lemma, corpus.upos, corpus.xpos, corpus.feats, corpus.dep))
    rows = list(zip(*columns, corpus.head.tolist(), strict=True))
    spans = list(zip(corpus.start.tolist(), corpus.end.tolist(), strict=True))
    for sentence, (first, stop) in enumerate(pairwise(corpus.sentence_starts.tolist())):
        document = corpus.document_of(sentence)
        number = sentence - corpus.document_starts[corpus.document_of_sentence[sentence]] + 1
        if number == 1:
            lines.append(f"# newdoc id = {' '.join(document.id.split())}")
        text, body = "", []
        for (start, end), group in groupby(range(first, stop), spans.__getitem__):
            words = list(group)
            is_joined = words[-1] + 1 < stop and not has_space(document.text[end : spans[words[-1] + 1][0]])
            written, misc = rows[words[0]][0], "SpaceAfter=No|" * is_joined
            if len(words) > 1:
                written, ids = document.text[start:end], f"{words[0] - first + 1}-{words[-1] - first + 1}"
                body.append("\t".join([ids, written, *"_" * 7, misc[:-1] or "_"]))
                misc = ""
            text += written + " " * (not is_joined)
            for token in words:
                form, lemma, upos, xpos, feats, dep, head = rows[token]
                body.append(
                    f"{token - first + 1}\t{form}\t{lemma}\t{upos}\t{xpos}\t{feats or '_'}"
                    f"\t{0 if head == token else head - first + 1}\t{dep}\t_\t{misc}TokenRange={start}:{end}"
                )
        lines += [f"# sent_id = {_sentence_prefix(document)}-{number}", f"# text = {text.rstrip()}", *body, ""]
    return "".join(line + "\n" for line in lines)


def _sentence_prefix(document: Document) -> str:
    """A `sent_id` must be unique, and may hold neither a space nor a slash."""
    return quote(document.id, safe=":") + (f"#{document.repeat + 1}" if document.repeat else "")
