"""The `lexboot` spaCy component. spaCy imports this module whenever it starts, so it imports little itself."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

SPAN_ATTRIBUTES = (
    "p_subjective",
    "confidence",
    "speaker",
    "content_subjectivity",
    "lexboot_source",
    "lexboot_content",
    "lexboot_within",
)

Rows = list[dict[str, Any]]


class LexbootComponent:
    """Fills `doc.spans["sentences"]` and `doc.spans["ons"]`, each labelled subjective or objective."""

    def __init__(self, run: str, method: str | None, threshold: float | None) -> None:
        from bootstrap.api.models import Model

        self.model, self.method, self.threshold = Model.open(run), method, threshold
        self.model.classifier.check(method)
        self.model.tagger.check(threshold)
        _register_attributes()

    def __call__(self, doc: Doc) -> Doc:
        [doc] = self.pipe([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        from bootstrap.api.inputs import as_documents
        from patterns.pipeline import Pipeline
        from patterns.runtime.workers import Workers

        _register_attributes()  # A spawned process gets the component without its constructor running.
        classifier, tagger = self.model.classifier, self.model.tagger
        pipeline = Pipeline(classifier.parser, Workers(1), cached=False)  # Processes are for spaCy's n_process.
        for docs in minibatch(stream, batch_size):
            waiting = iter(docs)
            for corpus in pipeline.parse(as_documents(docs)):
                found = classifier.rows(corpus, self.method), tagger.rows(corpus, self.threshold)
                for sentences, ons in zip(*found, strict=True):
                    yield _annotate(next(waiting), sentences, ons)


@Language.factory("lexboot", default_config={"run": "runs/subjective", "method": None, "threshold": None})
def make_component(nlp: Language, name: str, run: str, method: str | None, threshold: float | None) -> LexbootComponent:
    return LexbootComponent(run, method, threshold)


def _annotate(doc: Doc, sentence_rows: Rows, on_rows: Rows) -> Doc:
    sentences, ons = [], []
    for row in sentence_rows:
        sentences.append(span := _span(doc, row, row["label"]))
        span._.p_subjective = row["p_subjective"]
    ends = {row["start"]: row["end"] for row in on_rows}
    for row in on_rows:
        ons.append(span := _span(doc, row, row["kind"]))
        for name in ("confidence", "p_subjective", "speaker", "content_subjectivity"):
            span._.set(name, row[name])
        # Offsets are counted from the on, so that they stay right when documents are joined.
        span._.lexboot_content = [
            [piece[edge] - span.start_char for edge in ("start", "end")] for piece in row["content"]
        ]
        if row["within"] is not None:
            span._.lexboot_within = [edge - span.start_char for edge in (row["within"], ends[row["within"]])]
        if row["source"]:
            span._.lexboot_source = [row["source"][edge] - span.start_char for edge in ("start", "end")]
    doc.spans["sentences"], doc.spans["ons"] = sentences, ons
    doc._.subjectivity = sum(s.label_ == "subjective" for s in sentences) / len(sentences) if sentences else None
    return doc


def _span(doc: Doc, row: dict[str, Any], label: str) -> Any:
    return doc.char_span(row["start"], row["end"], label, alignment_mode="expand")


def _beside(on: Span, distances: list[int] | None) -> Span | None:
    if distances is None:
        return None
    start, end = (on.start_char + distance for distance in distances)
    return on.doc.char_span(start, end, alignment_mode="expand")


def _source_offsets(on: Span) -> tuple[int, int] | None:
    source = on._.source
    return None if source is None else (source.start_char, source.end_char)


def _register_attributes() -> None:
    if not Span.has_extension("lexboot_source"):
        for name in SPAN_ATTRIBUTES:
            Span.set_extension(name, default=None, force=True)
        Span.set_extension("source", getter=lambda on: _beside(on, on._.lexboot_source), force=True)
        Span.set_extension("within", getter=lambda on: _beside(on, on._.lexboot_within), force=True)
        Span.set_extension(
            "content", getter=lambda on: [_beside(on, own) for own in on._.lexboot_content or ()], force=True
        )
        Span.set_extension("source_offsets", getter=_source_offsets, force=True)
        Doc.set_extension("subjectivity", default=None, force=True)
