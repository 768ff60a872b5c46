"""Ons as stand-off annotation, for people to correct: in brat's format, or in the layout of the MPQA corpus."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import count, filterfalse
from pathlib import Path
from typing import NamedTuple

from bootstrap.annotation.mpqa import ON_KINDS
from bootstrap.models.ons.tagger import Tagger
from bootstrap.output.targets import Target, is_own_output
from patterns.corpus import Document
from patterns.corpus.results import Result
from patterns.pipeline import Pipeline
from patterns.runtime.errors import LexbootError

BRAT_CONFIGURATION = """[entities]
Subjective-on
Objective-on
Agent
Content
[relations]
Source Arg1:Subjective-on|Objective-on, Arg2:Agent
Has-content Arg1:Subjective-on|Objective-on, Arg2:Content
<OVERLAP> Arg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>
[events]
[attributes]
"""
MPQA_TYPES = {kind: name for name, kind in ON_KINDS.items()}
LONGEST_NAME = 80  # characters of a document's id that its file name keeps
ONE_LINE = re.compile(r"\S+(?:[ \xa0]+\S+)*")

Files = Iterator[tuple[str, str]]


class _Tagged(NamedTuple):
    document: Document
    rows: list[Result]
    sentences: list[tuple[int, int]]


def write_standoff(
    tagger: Tagger,
    documents: Iterable[Document],
    pipeline: Pipeline,
    format: str,
    folder: Path | None,
    threshold: float | None = None,
    force: bool = False,
) -> None:
    if folder is None:
        raise LexbootError(f"The {format} format has several files for each document. Name a folder with --out.")
    earlier = [path for path in folder.rglob("*") if path.is_file()]
    if folder.is_file() or (folder / "run.json").exists():
        raise LexbootError(f"{folder} is a file or a run. Name a new folder with --out.")
    if not force and (edited := next(filterfalse(is_own_output, earlier), None)):
        raise LexbootError(
            f"{edited} was not written by lexboot, or was corrected since. Name a new folder, or add --force."
        )

    def tagged() -> Iterator[_Tagged]:
        for corpus in pipeline.parse(documents):
            sentences = list(zip(*(column.tolist() for column in corpus.sentence_spans), strict=True))
            for number, rows in enumerate(tagger.rows(corpus, threshold)):
                own = sentences[corpus.document_starts[number] : corpus.document_starts[number + 1]]
                yield _Tagged(corpus.documents[number], rows, own)

    written = set()
    for name, content in STANDOFF_FORMATS[format](tagged()):
        Target(folder / name, force).write(content)
        written.add(folder / name)
    for path in filter(is_own_output, set(earlier) - written):
        path.unlink()


def _brat(results: Iterable[_Tagged]) -> Files:
    yield "annotation.conf", BRAT_CONFIGURATION
    taken: dict[str, Iterator[int]] = {}
    for document, rows, _ in results:
        agents = _agents(rows)
        lines = [_brat_span(len(rows) + n, "Agent", document.text, *span) for span, n in agents.items()]
        numbers = count(len(rows) + len(agents) + 1)
        for n, row in enumerate(rows, 1):
            lines.append(_brat_span(n, f"{row['kind'].title()}-on", document.text, row["start"], row["end"]))
            lines.append(f"#{n}\tAnnotatorNotes T{n}\tconfidence {row['confidence']}\n")
            if source := row["source"]:
                lines.append(f"R{n}\tSource Arg1:T{n} Arg2:T{len(rows) + agents[source['start'], source['end']]}\n")
            for piece, number in zip(row["content"], numbers, strict=False):
                lines.append(_brat_span(number, "Content", document.text, piece["start"], piece["end"]))
                lines.append(f"R{number}\tHas-content Arg1:T{n} Arg2:T{number}\n")
        name = _file_name(document.id, taken)
        yield f"{name}.txt", document.text
        yield f"{name}.ann", "".join(lines)


def _brat_span(number: int, type: str, text: str, start: int, end: int) -> str:
    """A span that crosses a line break is written in fragments."""
    fragments = list(ONE_LINE.finditer(text, start, end))
    offsets = ";".join(f"{fragment.start()} {fragment.end()}" for fragment in fragments)
    return f"T{number}\t{type} {offsets}\t{' '.join(fragment[0] for fragment in fragments)}\n"


def _mpqa(results: Iterable[_Tagged]) -> Files:
    taken: dict[str, Iterator[int]] = {}
    names = []
    for document, rows, sentences in results:
        agents = _agents(rows)
        marks = [(0, 0, "GATE_agent", 'id="w"'), (0, 0, "GATE_agent", 'id="implicit"')]
        marks += [(*span, "GATE_agent", f'id="agent{n}" nested-source="w,agent{n}"') for span, n in agents.items()]
        for row in rows:
            source = f"agent{agents[row['source']['start'], row['source']['end']]}" if row["source"] else "implicit"
            attributes = f'nested-source="w,{source}" confidence="{row["confidence"]}"'
            marks.append((row["start"], row["end"], MPQA_TYPES[row["kind"]], attributes))
        names.append(name := f"tagged/{_file_name(document.id, taken)}")
        yield f"docs/{name}", document.text
        yield f"man_anns/{name}/gateman.mpqa.lre.2.0", _mpqa_file(marks)
        yield f"man_anns/{name}/gatesentences.mpqa.2.0", _mpqa_file([(*s, "GATE_sentence", "") for s in sentences])
    yield "doclist", "".join(f"{name}\n" for name in names)


def _mpqa_file(marks: Iterable[tuple[int, int, str, str]]) -> str:
    lines = (f"{n}\t{start},{end}\tstring\t{type}\t{rest}\n" for n, (start, end, type, rest) in enumerate(marks, 1))
    return "# MPQA annotation file, model-labelled by lexboot\n" + "".join(lines)


STANDOFF_FORMATS: dict[str, Callable[[Iterable[_Tagged]], Files]] = {"brat": _brat, "mpqa": _mpqa}


def _agents(rows: list[Result]) -> dict[tuple[int, int], int]:
    spans = dict.fromkeys((source["start"], source["end"]) for row in rows if (source := row["source"]))
    return {span: number for number, span in enumerate(spans, 1)}


def _file_name(document_id: str, taken: dict[str, Iterator[int]]) -> str:
    """An id may be any text, so it is reduced to a name that stays in the folder and that no other has."""
    plain = unicodedata.normalize("NFKD", document_id.removesuffix(".txt")).encode("ascii", "ignore").decode()
    name = stem = re.sub(r"[^\w.-]+", "_", plain)[-LONGEST_NAME:].strip("._-") or "document"
    while name.lower() in taken:
        name = f"{stem}-{next(taken[stem.lower()])}"
    taken[name.lower()] = count(2)
    return name
