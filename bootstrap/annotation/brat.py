"""A brat folder: PolNeAR's, or one that `tag --format brat` wrote and a person corrected."""

import re
from collections import defaultdict
from pathlib import Path

from bootstrap.annotation.mpqa import AnnotatedDocument, GoldOn, read_mpqa
from patterns.corpus import Document
from patterns.reading.text import read_bytes, read_text
from patterns.runtime.errors import LexbootError

Offsets = tuple[tuple[int, int], ...]
KINDS = {"subjective-on": "subjective", "objective-on": "objective", "cue": None}
MISFITS = 0.2  # The share of a file's spans that may differ from its text. Published corpora have a few.
SPAN = re.compile(r"(T\d+)\s+(\S+)\s+(\d+ \d+(?:;\d+ \d+)*)(?:\s+(.*))?")
RELATION = re.compile(r"R\d+\s+(\S+)\s+Arg1:(T\d+)\s+Arg2:(T\d+)")
ROLE = re.compile(r"\s([^\W\d]+)\d*:(T\d+)")
OTHER_LINE = re.compile(r"[#AMNR*]\d*\s|$")  # notes, attributes, links and other relations


def read_annotated(path: Path) -> list[AnnotatedDocument]:
    """A brat folder, or an MPQA doclist."""
    if not path.is_dir() or (path / "man_anns").is_dir():
        return read_mpqa(path)
    if not (files := sorted(path.rglob("*.ann"))):
        raise LexbootError(f"{path} holds no .ann file. Give a brat folder, or an MPQA doclist.")
    documents = [_read_document(file, file.relative_to(path).with_suffix("").as_posix()) for file in files]
    if not any(on.content for document in documents for on in document.ons):
        for document in documents:
            document.ons[:] = [on._replace(content=None) for on in document.ons]
    return documents


def _read_document(path: Path, name: str) -> AnnotatedDocument:
    try:
        text = read_bytes(path.with_suffix(".txt")).decode()  # Offsets count every character, "\r" too.
    except UnicodeDecodeError:
        raise LexbootError(f"{path.with_suffix('.txt')} is not UTF-8, as brat's texts are. Save it as UTF-8.") from None
    misfits: list[int] = []
    runs_on = False
    spans: dict[str, tuple[str, Offsets]] = {}
    parts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for number, line in enumerate(map(str.strip, read_text(path).split("\n")), 1):
        if span := SPAN.match(line):
            offsets = tuple((int(start), int(end)) for start, end in re.findall(r"(\d+) (\d+)", span[3]))
            misfits += [] if _fits(text, offsets, span[4]) else [number]
            runs_on = "\n" in text[offsets[0][0] : offsets[-1][1]]  # Then so may its copy in this file.
            spans[span[1]] = span[2].lower(), offsets
        elif relation := RELATION.match(line):
            parts[relation[2]][relation[1].lower().removeprefix("has-")].append(relation[3])
        elif re.match(r"E\d+\s", line):
            roles = [(role.lower(), mark) for role, mark in ROLE.findall(line)]
            for cue in [mark for role, mark in roles if role == "cue"][:1]:
                for role, mark in roles:
                    parts[cue][role].append(mark)
        elif not OTHER_LINE.match(line) and not runs_on:
            raise LexbootError(f"Line {number} of {path} is no brat annotation: {line[:40]!r}. Mend it, or delete it.")
    if len(misfits) > MISFITS * len(spans):  # An edited text, or other line ends, would teach the wrong words.
        raise LexbootError(
            f"Line {misfits[0]} of {path} does not fit its .txt file. Restore the text that was annotated."
        )
    if unknown := {mark for on, own in parts.items() for marks in own.values() for mark in (on, *marks)} - set(spans):
        raise LexbootError(f"{path} refers to {min(unknown)}, which it lacks. Add that span, or delete its relation.")

    def pieces(on: str, role: str) -> Offsets:
        return tuple(piece for mark in parts[on][role] for piece in _joined(text, spans[mark][1]))

    ons = [
        GoldOn(*_joined(text, offsets)[0], KINDS[type], pieces(mark, "source"), pieces(mark, "content"))
        for mark, (type, offsets) in spans.items()
        if type in KINDS and (type != "cue" or mark in parts)
    ]
    return AnnotatedDocument(Document(name, text), [], sorted(ons, key=lambda on: on.start))


def _fits(text: str, offsets: Offsets, quoted: str | None) -> bool:
    found = "".join(text[start:end] for start, end in offsets)
    return not quoted or re.sub(r"\W", "", found).startswith(re.sub(r"\W", "", quoted))


def _joined(text: str, offsets: Offsets) -> Offsets:
    """brat breaks a span at each line end."""
    whole: list[tuple[int, int]] = []
    for start, end in sorted(offsets):
        whole.append((whole.pop()[0] if whole and not text[whole[-1][1] : start].strip() else start, end))
    return tuple(whole)
