import asyncio
import hashlib
import io
import json
import tarfile

import pytest

from patterns.runtime import downloads
from patterns.runtime.errors import LexbootError


def archive():
    paths = {"paths": [{"_path": "data/text", "sha256": hashlib.sha256(b"news").hexdigest()}]}
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:bz2") as tar:
        for name, data in (("data/text", b"news"), ("info/paths.json", json.dumps(paths).encode())):
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


PACKAGE = downloads.Package(
    "news", "1", hashlib.sha256(archive()).hexdigest(), "data/text", "the news", "give --corpus"
)


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.setenv("BOOTSTRAP_CACHE", str(tmp_path))
    monkeypatch.setattr(downloads, "PAUSES", (0, 0))

    def serve(*replies):
        queue = list(replies)

        async def download(package):
            if not queue:
                raise OSError("no network")
            if isinstance(reply := queue.pop(0), Exception):
                raise reply
            return "news-1-0.tar.bz2", reply

        monkeypatch.setattr(downloads, "_download", download)

    return serve


def test_a_package_is_fetched_once_and_again_when_damaged(serve):
    serve(archive(), archive())
    downloads.fetch(PACKAGE).write_text("junk")
    assert downloads.fetch(PACKAGE).read_text() == "news"
    assert downloads.fetch(PACKAGE).read_text() == "news"


def test_a_download_that_breaks_off_or_arrives_damaged_is_tried_again(serve):
    serve(ConnectionResetError(), archive()[:-1], archive())
    assert downloads.fetch(PACKAGE).read_text() == "news"


def test_a_package_is_fetched_inside_a_running_event_loop_as_in_a_notebook(serve):
    async def cell():
        return downloads.fetch(PACKAGE)

    serve(archive())
    assert asyncio.run(cell()).read_text() == "news"


def test_a_wrong_checksum_is_refused(serve):
    serve(*[archive() + b"x"] * 3)
    with pytest.raises(LexbootError, match="checksum"):
        downloads.fetch(PACKAGE)


def test_offline_the_error_says_what_to_supply(serve):
    serve()
    with pytest.raises(LexbootError, match=r"no network.*give --corpus"):
        downloads.fetch(PACKAGE)
