"""Files and folders, as a stream of documents in a fixed order."""

import io
import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import IO, TextIO, TypeVar, cast

from patterns.corpus import Document
from patterns.reading import archives, formatted, records
from patterns.reading.text import MAX_DOCUMENT, NoTextError, cannot_read, decode, decode_blocks, read_lines, read_whole
from patterns.reading.workbooks import WORKBOOK_SUFFIXES
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log, some

Item = TypeVar("Item")
RecordReader = Callable[[IO[bytes], str, str | None], Iterator[Document]]

STANDARD_INPUT = "-"
HEAD_BYTES = 4096  # read first, to tell a file's format
NAMES_SHOWN = 10  # of the files skipped for each reason
TABLES = (".csv", ".tsv", ".tab", *WORKBOOK_SUFFIXES)
FORMATTED = {".docx": formatted.word_text, ".pdf": formatted.pdf_text} | dict.fromkeys(
    (".html", ".htm", ".xhtml"), formatted.html_text
)
UNSUPPORTED = frozenset(
    ".doc .rtf .odt .odp .ppt .pptx .epub .pages .numbers .jar .npz .whl .svg .ps .eps .css .js .py .ipynb .xml".split()  # noqa: SIM905
)
HIDDEN = re.compile(r"(?:^|/)(?:\.(?!\.?/)|~\$|__MACOSX(?:/|$))")
COMPRESSED_SUFFIX = re.compile(r"\.(?:gz|bz2|xz)$")
# What a file is, when its name does not say or only says .txt or .json.
OPENINGS = re.compile(
    rb"""(?:\xef\xbb\xbf)?\s*(?:
      (?P<jsonl> \{[ ]*"[^"\r\n]*"[ ]*: )
    | (?P<conllu> (?:\#.*\n)* 1(?:-\d+)? (?:\t[^\t\n]+){9} \r?\n )
    | (?P<html> <!doctype\ html | <html\b )
    | (?P<pdf> %PDF- )
    | (?P<csv> (?=[^\r\n]*[,;\t]) (?:"?\w*"?[,;\t])* "?text"? (?:[,;\t]"?\w*"?)* [\r\n] ) )""",
    re.VERBOSE | re.IGNORECASE,
)
LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def read_documents(paths: Iterable[Path], text_column: str | None = None) -> Iterator[Document]:
    """Paths come in the order given, and a folder's or archive's files by name. `-` is standard input."""
    paths = [Path(path) for path in paths]
    for path in paths:
        if str(path) != STANDARD_INPUT and not os.path.exists(path):  # noqa: PTH110 (Path.exists may raise)
            raise LexbootError(f"{path} does not exist. Check the path.")
    reader, has_text = _Reader(text_column, only_file=str(paths[0]) if len(paths) == 1 else None), False
    ids: Counter[str] = Counter()
    for path in paths:
        for document in reader.read_path(str(path)):
            has_text = has_text or bool(document.text.strip())
            yield _checked(
                Document(document.id, document.text, document.parse, reader.file, ids[document.id], document.columns)
            )
            ids[document.id] += 1
    if reader.lacks_column and not reader.found_column:
        raise reader.lacks_column
    if not has_text:
        if len(reader.skipped) == 1:
            raise reader.skipped[0]
        skipped = "".join(f" {line}" for line in reader.summary())
        raise LexbootError(f"No text in {', '.join(map(str, paths))}.{skipped} Give text, JSON Lines, CSV or CoNLL-U.")
    for line in reader.summary():
        log.warning("%s", line)
    warn_of_shared_ids(ids, ", ".join(map(str, paths)))


def warn_of_shared_ids(ids: Counter[str], source: str) -> None:
    if shared := [repr(name) for name, count in ids.items() if count > 1]:
        log.warning(
            "Ids that several documents of %s share (%s): %s. Results cannot tell those apart, so give each its own.",
            source,
            f"{len(shared):,}",
            ", ".join(shared[:NAMES_SHOWN]),
        )


def _checked(document: Document) -> Document:
    if len(document.text) > MAX_DOCUMENT:
        raise LexbootError(
            f"{document.id} is over the limit of {MAX_DOCUMENT:,} characters for one document. "
            "Split it into several files, or give JSON Lines."
        )
    try:
        document.id.encode(), document.text.isascii() or document.text.encode()
    except UnicodeEncodeError:  # Half an emoji, as in a clipped tweet, can be neither parsed nor written out.
        return replace(document, **{n: LONE_SURROGATE.sub("\ufffd", getattr(document, n)) for n in ("id", "text")})  # type: ignore[arg-type]
    return document


@dataclass
class _Reader:
    text_column: str | None
    only_file: str | None
    lacks_column: LexbootError | None = None
    found_column: bool = False
    file: str = ""
    """The one that is being read."""
    skipped: list[NoTextError] = field(default_factory=list)
    folders: set[str] = field(default_factory=set)

    def summary(self) -> Iterator[str]:
        names = defaultdict(list)
        for error in self.skipped:
            names[error.reason].append(error.name)
        for reason, group in names.items():
            files = "1 file" if len(group) == 1 else f"{len(group)} files"
            yield f"Skipped {files} ({reason}): {some(group, NAMES_SHOWN)}."
            if group[NAMES_SHOWN:]:
                log.debug("Also skipped: %s.", ", ".join(group[NAMES_SHOWN:]))

    def skip(self, name: str, reason: str) -> None:
        self.skipped.append(NoTextError(name, reason, "Give a file or folder of text."))

    def read_path(self, path: str) -> Iterator[Document]:
        try:
            if path != STANDARD_INPUT and os.path.isdir(path):  # noqa: PTH112 (pathlib doubles the cost of a small file)
                yield from self.read_folder(path)
                return
            with ExitStack() as stack:
                if path == STANDARD_INPUT:
                    stream = stack.enter_context(archives.spooled(sys.stdin.buffer))
                elif not (stream := stack.enter_context(open(path, "rb"))).seekable():  # noqa: PTH123
                    stream = stack.enter_context(archives.spooled(stream))
                allowance = archives.Allowance(path, os.fstat(stream.fileno()).st_size)
                yield from self.read_file(stream, path, allowance, depth=0)
        except archives.ARCHIVE_ERRORS as error:
            raise cannot_read(path, error) from error

    def read_folder(self, folder: str) -> Iterator[Document]:
        if (real := os.path.realpath(folder)) in self.folders:
            return self.skip(folder, "it was already read")
        self.folders.add(real)
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        if {"run.json", "candidates.csv"} <= {entry.name for entry in entries}:
            return self.skip(folder, "it is a run folder")
        for entry in entries:
            if HIDDEN.search(entry.name):
                self.skip(entry.path, "it is hidden")
            elif entry.is_file() or entry.is_dir():
                yield from self.read_path(entry.path)
            else:
                self.skip(entry.path, "it is a broken link or not a regular file")

    def read_file(self, stream: IO[bytes], name: str, allowance: archives.Allowance, depth: int) -> Iterator[Document]:
        if depth > archives.MAX_DEPTH:
            raise LexbootError(f"{name} is packed more than {archives.MAX_DEPTH} layers deep. Unpack it first.")
        head = stream.read(HEAD_BYTES)
        stream.seek(0)
        suffix = os.path.splitext(COMPRESSED_SUFFIX.sub("", name.lower()))[1]  # noqa: PTH122
        is_zip = head.startswith(archives.ZIP_MARK) and suffix not in (*TABLES, *FORMATTED)
        if suffix in UNSUPPORTED:
            self.skipped.append(NoTextError(name, f"{suffix} is not a format that lexboot reads"))
        elif inner := archives.decompressed(stream, head, allowance):
            yield from self.read_file(inner, name, allowance, depth + 1)
        elif is_zip or (head[257:262] == b"ustar" and b"\0" in head):
            with ExitStack() as stack:
                # Members are read by name, and each step back in a compressed stream would unpack it afresh.
                stream = stack.enter_context(archives.spooled(stream)) if depth else stream
                for member, file in (archives.zip_members if is_zip else archives.tar_members)(stream, allowance):
                    if HIDDEN.search(member):
                        self.skip(f"{name}/{member}", "it is hidden")
                    else:
                        yield from self.read_file(file, f"{name}/{member}", allowance, depth + 1)
        elif not head:
            self.skip(name, "it is empty")
        else:
            self.file = name
            try:
                yield from self.read_content(stream, name, head, suffix)
            except NoTextError as error:
                self.skipped.append(error.with_traceback(None))

    def read_content(self, stream: IO[bytes], name: str, head: bytes, suffix: str) -> Iterable[Document]:
        if suffix not in (*TABLES, *FORMATTED) and (opening := OPENINGS.match(_ascii_outline(head))):
            suffix = f".{opening.lastgroup}"
        if suffix in TABLES or (self.text_column and name == STANDARD_INPUT and suffix != ".jsonl"):
            return self.read_records(records.table_documents, stream, name)
        if suffix in (".json", ".jsonl", ".ndjson"):
            return self.read_records(records.json_documents, stream, name)
        if suffix in (".conllu", ".conll"):
            from patterns.reading.conllu import read_conllu

            return read_conllu(cast(TextIO, _LineFile(read_lines(stream, name))), name)
        if suffix in FORMATTED:
            return [Document(name, FORMATTED[suffix](read_whole(stream, name), name))]
        return [Document(name, decode(head, name) if len(head) < HEAD_BYTES else _long_text(stream, name))]

    def read_records(self, read: RecordReader, stream: IO[bytes], name: str) -> Iterator[Document]:
        """Among several files, the chosen column may be meant for only some. It is an error if none has it."""
        try:
            yield from read(stream, name, self.text_column)
            self.found_column = True
        except records.NoSuchColumnError as error:
            if name == self.only_file:
                raise
            self.lacks_column = self.lacks_column or error
            log.warning("%s has no column %r, so its own text column is read.", name, self.text_column)
            stream.seek(0)
            yield from read(stream, name, None)


class _LineFile(io.TextIOBase):
    """The CoNLL-U library takes only a file."""

    def __init__(self, lines: Iterator[str]) -> None:
        self.lines = lines

    def __next__(self) -> str:  # type: ignore[override]
        return next(self.lines).rstrip("\r\n") + "\n"


def _ascii_outline(head: bytes) -> bytes:
    """Enough of the opening to tell its format, even in UTF-16."""
    return head.lstrip(b"\xff\xfe").replace(b"\0", b"")


def _long_text(stream: IO[bytes], name: str) -> str:
    blocks, size = [], 0
    for block in decode_blocks(stream, name):
        blocks.append(block)
        if (size := size + len(block)) > MAX_DOCUMENT:
            break
    return "".join(blocks)


def peeked(items: Iterable[Item]) -> tuple[Iterator[Item], Iterator[Item]]:
    """An iterator to look ahead with, and then one over all the items. Only what was looked at is held."""
    rest, seen = iter(items), []

    def ahead() -> Iterator[Item]:
        for item in rest:
            seen.append(item)
            yield item

    return ahead(), chain(seen, rest)
