"""The `lexboot` spaCy component. spaCy imports this module whenever it starts, so it imports little itself."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

SPAN_ATTRIBUTES = ("p_subjective", "confidence", "source_offsets")


class LexbootComponent:
    """Fills `doc.spans["sentences"]` and `doc.spans["ons"]`, each labelled subjective or objective."""

    def __init__(self, run: str, method: str | None, threshold: float | None) -> None:
        from bootstrap.api.models import Model

        self.model, self.method, self.threshold = Model.open(run), method, threshold
        _register_attributes()

    def __call__(self, doc: Doc) -> Doc:
        from bootstrap.api.inputs import as_documents
        from patterns.pipeline import Pipeline

        _register_attributes()  # A spawned process gets the component without its constructor running.
        is_parsed = all(doc.has_annotation(name) for name in ("DEP", "TAG", "POS", "LEMMA"))
        pipeline = Pipeline(self.model.classifier.parser, cached=False)
        [corpus] = pipeline.parse(as_documents(doc if is_parsed else doc.text))

        sentences, ons = [], []
        for row in self.model.classifier.rows(corpus, self.method)[0]:
            sentences.append(span := _span(doc, row, row["label"]))
            span._.p_subjective = row["p_subjective"]
        for row in self.model.tagger.rows(corpus, self.threshold)[0]:
            ons.append(span := _span(doc, row, row["kind"]))
            span._.confidence = row["confidence"]
            span._.source_offsets = row["source"] and (row["source"]["start"], row["source"]["end"])
        doc.spans["sentences"], doc.spans["ons"] = sentences, ons
        doc._.subjectivity = sum(s.label_ == "subjective" for s in sentences) / len(sentences) if sentences else None
        return doc


@Language.factory("lexboot", default_config={"run": "runs/subjective", "method": None, "threshold": None})
def make_component(nlp: Language, name: str, run: str, method: str | None, threshold: float | None) -> LexbootComponent:
    return LexbootComponent(run, method, threshold)


def _span(doc: Doc, row: dict[str, Any], label: str) -> Any:
    return doc.char_span(row["start"], row["end"], label, alignment_mode="expand")


def _source(span: Span) -> Span | None:
    offsets = span._.source_offsets
    return span.doc.char_span(offsets[0], offsets[1], alignment_mode="expand") if offsets else None


def _register_attributes() -> None:
    if not Span.has_extension("source_offsets"):
        for name in SPAN_ATTRIBUTES:
            Span.set_extension(name, default=None, force=True)
        Span.set_extension("source", getter=_source, force=True)
        Doc.set_extension("subjectivity", default=None, force=True)
