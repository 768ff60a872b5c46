"""Bytes, as text. Line ends are kept and a byte-order mark is dropped."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from patterns.languages.plain import COLOUR_CODE
from patterns.runtime.errors import LexbootError

MAX_DOCUMENT = 20_000_000  # Characters. A document is held in memory whole.
MAX_LINE = 3 * MAX_DOCUMENT  # Room for a document with JSON's escapes.
MAX_FILE_BYTES = 200_000_000  # For files that are read whole.
BLOCK = 1 << 20  # bytes read at a time
CONTROL = re.compile(r"[\x00-\x06\x0e-\x12]")


class NoTextError(LexbootError):
    """The file holds no text that we can read, so a corpus goes on without it."""

    def __init__(self, name: str, reason: str, fix: str = "Save it as UTF-8 text.") -> None:
        super().__init__(f"Cannot read {name}: {reason}. {fix}")
        self.name, self.reason, self.fix = name, reason, fix

    def __reduce__(self) -> tuple[type, tuple[str, str, str]]:
        return type(self), (self.name, self.reason, self.fix)


def without_codes(text: str) -> str:
    """For words and cells, whose offsets do not matter: no colour codes, and no NULs that pad a field."""
    return COLOUR_CODE.sub("", text).replace("\0", "")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_whole(file, str(path))
    except OSError as error:
        raise cannot_read(path, error) from error


def cannot_read(name: Path | str, error: Exception) -> LexbootError:
    cause = getattr(error, "strerror", None) or " ".join(str(error).split())
    return LexbootError(f"Cannot read {name}: {cause}. Check the path, and that the file is whole and readable.")


def read_whole(stream: IO[bytes], name: str) -> bytes:
    blocks = []
    while block := stream.read(BLOCK):
        blocks.append(block)
        if len(blocks) * BLOCK > MAX_FILE_BYTES + BLOCK:
            raise LexbootError(f"{name} is over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it into parts.")
    return b"".join(blocks)


def decode(data: bytes, name: str) -> str:
    return data.decode(_encoding(data, name)).removeprefix("\ufeff")


def read_lines(stream: IO[bytes], name: str) -> Iterator[str]:
    rest = ""  # The last line of a block may go on in the next, if only with the LF of a CRLF.
    for text in decode_blocks(stream, name):
        rest += text
        if len(rest) > MAX_LINE:
            raise LexbootError(f"{name} has a line over the limit of {MAX_LINE:,} characters. Split it.")
        if "\n" in text or "\r" in text:
            *lines, rest = io.StringIO(rest, newline="")
            yield from lines
    yield from io.StringIO(rest, newline="")


def decode_blocks(stream: IO[bytes], name: str) -> Iterator[str]:
    """A file may be plain ASCII for megabytes, so the first block that is not settles the encoding."""
    block, mark = stream.read(BLOCK), "\ufeff"
    while block and block.isascii():
        yield decode(block, name) if mark else block.decode()
        block, mark = stream.read(BLOCK), ""
    # End the sample on a whole character: none has an ASCII byte inside in UTF-8, and UTF-16 comes in pairs.
    sample = bytearray(block)
    while not sample[-2:].isascii() and (more := stream.read(2)):
        sample += more
    block = bytes(sample)
    try:
        decoder = codecs.getincrementaldecoder(_encoding(block, name))()
        yield decoder.decode(block).removeprefix(mark)
        while block := stream.read(BLOCK):
            yield decoder.decode(block)
        yield decoder.decode(b"", final=True)
    except (UnicodeDecodeError, NoTextError) as error:
        if mark and isinstance(error, NoTextError):  # Nothing was read yet, so the file can still be skipped.
            raise
        raise LexbootError(f"{name} mixes encodings or is cut short. Save it as UTF-8.") from error


def _encoding(data: bytes, name: str) -> str:
    # A sample of one byte leaves the choice to what decodes: statistics misjudge short files, and are slow.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=99,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        preemptive_behaviour=False,
    ).best()
    if match is None or len(CONTROL.findall(opening := str(match)[:1000])) > 1 + len(opening) // 100:
        raise NoTextError(name, "it is binary, or not in UTF-8, UTF-16 or Windows-1252")
    return match.encoding
