"""Zip, tar and compressed files, opened within a limit on what they expand to."""

import bz2
import gzip
import io
import lzma
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from patterns.runtime.errors import LexbootError

ZIP_MARK = b"PK\x03\x04"
COMPRESSORS: dict[bytes, Any] = {b"\x1f\x8b\x08": gzip, b"BZh91AY&SY": bz2, b"\xfd7zXZ\0": lzma}
# zipfile raises RuntimeError for a password or a method that it lacks.
ARCHIVE_ERRORS = (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
MAX_RATIO = 100  # Text shrinks about 3-fold, and spreadsheets about 10-fold.
ALWAYS_ALLOWED = 200_000_000  # bytes, whatever the ratio
MAX_DEPTH = 5  # layers of packing, so that an archive cannot nest without end


class Allowance:
    """How many more bytes may come out of one file on disk, through any number of layers."""

    def __init__(self, name: str, size: int) -> None:
        self.name, self.left = name, max(ALWAYS_ALLOWED, MAX_RATIO * size)

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise LexbootError(
                f"{self.name} expands past the limit of {MAX_RATIO} times its size (or {ALWAYS_ALLOWED // 10**6} MB, "
                "if that is more). If you trust it, unpack it first."
            )


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], allowance: Allowance) -> None:
        self.stream, self.allowance, self.furthest = stream, allowance, 0

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(len(buffer))
        buffer[: len(data)] = data
        self._reach(self.stream.tell())
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_SET:
            self._reach(offset)
        return self.stream.seek(offset, whence)

    def _reach(self, position: int) -> None:
        self.allowance.spend(max(0, position - self.furthest))
        self.furthest = max(self.furthest, position)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True


def check_expansion(data: bytes, name: str) -> None:
    """Office files are zips too. One that is not is left for its own reader to refuse."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
        Allowance(name, len(data)).spend(sum(member.file_size for member in archive.infolist()))


def decompressed(stream: IO[bytes], head: bytes, allowance: Allowance) -> IO[bytes] | None:
    for mark, module in COMPRESSORS.items():
        if head.startswith(mark):
            return io.BufferedReader(_Metered(module.open(stream), allowance))
    return None


@contextmanager
def spooled(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """A copy on disk, for a stream that cannot seek or seeks slowly."""
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def zip_members(stream: IO[bytes], allowance: Allowance) -> Iterator[tuple[str, IO[bytes]]]:
    """In the order that the unpacked folder would give."""
    with zipfile.ZipFile(stream) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename.split("/"))
        allowance.spend(sum(member.file_size for member in members))
        for member in members:
            if not member.is_dir():
                with archive.open(member) as file:
                    yield member.filename, file


def tar_members(stream: IO[bytes], allowance: Allowance) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(fileobj=stream, mode="r:") as archive:
        members = sorted(filter(tarfile.TarInfo.isfile, archive), key=lambda member: member.name.split("/"))
        allowance.spend(sum(member.size for member in members if member.issparse()))
        for member in members:
            if file := archive.extractfile(member):
                yield member.name.removeprefix("./"), file
