"""The MPQA 2.0 corpus in its own layout: a doclist beside `docs` and `man_anns`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from patterns.corpus import Document
from patterns.reading.text import read_bytes, read_text
from patterns.runtime.errors import LexbootError

ON_KINDS = {"GATE_objective-speech-event": "objective", "GATE_direct-subjective": "subjective"}
ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
ANNOTATION = re.compile(r'\S+\s+(\d+),(\d+)\s+\S+\s+(\S++)(?!\s*")(.*)')  # A spreadsheet's quoting is refused.


class GoldSentence(NamedTuple):
    start: int
    end: int
    label: str
    """subjective or objective."""
    expressions: tuple[tuple[int, int], ...] = ()
    """The spans that make it subjective, where they are annotated."""


class GoldOn(NamedTuple):
    start: int
    end: int
    kind: str | None
    """subjective, or objective for what the report calls onlyfactive. None where kinds are not annotated."""
    agents: tuple[tuple[int, int], ...] = ()
    """Each mention of its source in the same sentence, nearest first."""
    content: tuple[tuple[int, int], ...] | None = None
    """None where contents are not annotated."""


@dataclass(frozen=True)
class AnnotatedDocument:
    """Offsets point into the text. MPQA's is the annotated sentences, each on a line and followed by a blank one."""

    document: Document
    sentences: list[GoldSentence]
    ons: list[GoldOn]


class _Mark(NamedTuple):
    start: int
    end: int
    type: str
    attributes: dict[str, str]

    @property
    def source(self) -> str:
        return "".join(self.attributes.get("nested-source", "").lower().split())


def read_mpqa(doclist: str | Path) -> list[AnnotatedDocument]:
    doclist = Path(doclist)
    if doclist.is_dir():
        raise LexbootError(f"{doclist} is a folder. Give one of the corpus's doclist files, which name its documents.")
    text = re.sub(r"#.*|\btopic=\S+|\bfile=", "", read_text(doclist)).replace("\\", "/")
    names = list(dict.fromkeys(re.findall(r"""[^\s,;"']+""", text)))
    if not names:
        raise LexbootError(f"{doclist} names no documents. Write one on each line, such as 20010927/23.18.15-25073.")
    for name in names:
        if not (doclist.parent / "docs" / name).is_file():
            raise LexbootError(
                f"{doclist} names {name[:60]!r}, which is not in {doclist.parent / 'docs'}. "
                "Give an MPQA doclist that lies beside the corpus's docs and man_anns folders."
            )
    return [_read_document(doclist.parent, name) for name in names]


def _read_document(corpus: Path, name: str) -> AnnotatedDocument:
    source, folder = read_text(corpus / "docs" / name), corpus / "man_anns" / name
    marks = list(_marks(folder / "gateman.mpqa.lre.2.0"))
    text, sentences, ons = "", [], []
    for start, end in sorted(mark[:2] for mark in _marks(folder / "gatesentences.mpqa.2.0")):
        shift = len(text) - start
        inside = [
            m._replace(start=m.start + shift, end=m.end + shift) for m in marks if start <= m.start <= m.end <= end
        ]
        spans = tuple(sorted((m.start, m.end) for m in inside if _makes_sentence_subjective(m)))
        sentences.append(GoldSentence(start + shift, end + shift, "subjective" if spans else "objective", spans))
        ons += sorted(GoldOn(m.start, m.end, ON_KINDS[m.type], _agents(m, inside)) for m in inside if _is_on(m))
        text += re.sub(r"\s", " ", source[start:end]) + "\n\n"
    return AnnotatedDocument(Document(name, text), sentences, ons)


def _marks(path: Path) -> Iterator[_Mark]:
    # Only ASCII matters here, and the corpus's attribute values come in several encodings.
    for number, line in enumerate(read_bytes(path).decode("utf-8-sig", "replace").splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            if not (fields := ANNOTATION.match(line.strip())):
                raise LexbootError(
                    f"{path}, line {number}: not an MPQA annotation. "
                    "Write id, start,end, string and type with tabs between them, in a text editor and in UTF-8."
                )
            yield _Mark(int(fields[1]), int(fields[2]), fields[3], dict(ATTRIBUTE.findall(fields[4])))


def _makes_sentence_subjective(mark: _Mark) -> bool:
    """Section 5 of the corpus's README. An annotation with no intensity counts as low."""
    intensity = mark.attributes.get("intensity") or "low"
    if mark.type == "GATE_direct-subjective":
        return intensity not in ("low", "neutral") and "insubstantial" not in mark.attributes
    return mark.type == "GATE_expressive-subjectivity" and intensity != "low"


def _is_on(mark: _Mark) -> bool:
    """An implicit on has the attribute, or else a span of at most one character."""
    return mark.type in ON_KINDS and mark.attributes.get("implicit") != "true" and mark.end - mark.start > 1


def _agents(on: _Mark, marks: list[_Mark]) -> tuple[tuple[int, int], ...]:
    spans = {m[:2] for m in marks if m.type == "GATE_agent" and m.end > m.start and on.source and m.source == on.source}
    return tuple(sorted(spans, key=lambda span: (max(on.start - span[1], span[0] - on.end), span)))
