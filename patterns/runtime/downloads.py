"""Pinned conda-forge packages, fetched into the cache on first use, and the retries that every download gets."""

import asyncio
import hashlib
import io
import json
import shutil
import tempfile
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock

from patterns.runtime.cache import cache_folder
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import checksum
from patterns.runtime.progress import Advance, log, progress

Result = TypeVar("Result")

PAUSES = (1, 3)  # seconds before each further attempt at a download


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    sha256: str
    member: str
    """The file or folder that we need from it."""
    purpose: str
    alternative: str
    """What a user who is offline can supply instead."""


def fetch(package: Package) -> Path:
    """The package's member, downloaded again if it no longer matches the package's own checksums."""
    folder = cache_folder() / "downloads" / f"{package.name}-{package.version}"
    if not _intact(folder, package.member):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not _intact(folder, package.member):
                _install(package, folder)
    return folder / package.member


def retrying(download: Callable[[], Result], failure: type[Exception] = Exception) -> Result:
    """The HTTP clients' own retries do not cover a transfer that breaks off or arrives damaged."""
    for pause in PAUSES:
        try:
            return download()
        except failure as error:
            log.info(f"The download failed ({first_line(error)}). Trying again.")
            time.sleep(pause)
    return download()


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__


def _intact(folder: Path, member: str) -> bool:
    try:
        entries = json.loads((folder / "info" / "paths.json").read_bytes())["paths"]
        return all(
            checksum(folder / entry["_path"]) == entry["sha256"]
            for entry in entries
            if entry["_path"].startswith(member)
        )
    except (OSError, ValueError, KeyError):
        return False


def _install(package: Package, folder: Path) -> None:
    from rattler.package_streaming import extract

    def download() -> tuple[str, bytes]:
        file_name, archive = _wait_for(_download(package))
        if hashlib.sha256(archive).hexdigest() != package.sha256:
            raise ValueError(f"{file_name} arrived with the wrong checksum")
        return file_name, archive

    log.info(f"Fetching {package.purpose} ({package.name} {package.version}) from conda-forge, once.")
    try:
        file_name, archive = retrying(download)
    except Exception as error:  # rattler's errors share no base class
        raise LexbootError(
            f"Cannot download {package.purpose} ({package.name} {package.version}) from conda-forge: "
            f"{first_line(error)}. Connect to the internet, or {package.alternative}."
        ) from error
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (Path(scratch) / file_name).write_bytes(archive)
        extract(Path(scratch) / file_name, Path(scratch) / "unpacked")
        shutil.rmtree(folder, ignore_errors=True)
        (Path(scratch) / "unpacked").rename(folder)


def _wait_for(coroutine: Coroutine[Any, Any, Result]) -> Result:
    # A notebook's thread already runs an event loop, and cannot run a second.
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(coroutine)
    pool, context = ThreadPoolExecutor(1), copy_context()  # The context holds the progress display.
    try:
        return pool.submit(lambda: context.run(asyncio.run, coroutine)).result()
    finally:
        pool.shutdown(wait=False)  # so that an interrupt does not wait for the download


class _CountingBuffer(io.BytesIO):
    def __init__(self, advance: Advance) -> None:
        super().__init__()
        self.advance = advance

    def write(self, chunk: bytes) -> int:  # type: ignore[override]
        self.advance(len(chunk))
        return super().write(chunk)


async def _download(package: Package) -> tuple[str, bytes]:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer

    gateway = Gateway(cache_dir=cache_folder() / "downloads" / "channel")
    (records,) = await gateway.query(
        ["conda-forge"], ["noarch"], [f"{package.name}=={package.version}"], recursive=False
    )
    record = next((record for record in records if record.sha256 == bytes.fromhex(package.sha256)), None)
    if record is None:
        raise LookupError("the channel no longer lists the pinned build")
    with progress(f"Downloading {package.purpose}", record.size) as advance:
        buffer = _CountingBuffer(advance)
        await download_to_writer(Client(), record.url, buffer)
    return record.file_name, buffer.getvalue()
