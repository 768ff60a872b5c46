import os
from pathlib import Path

import pytest

from patterns.runtime.cache import cache_folder
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BOOTSTRAP_CACHE", str(tmp_path))
    tmp_path.chmod(0o755)
    return tmp_path / "lexboot-cache"


@pytest.mark.parametrize("existed", [False, True])
def test_only_its_owner_can_read_the_cache(folder, existed):
    if existed:
        folder.mkdir()
        folder.chmod(0o755)
    assert cache_folder() == folder
    assert (folder.stat().st_mode & 0o777, folder.parent.stat().st_mode & 0o777) == (0o700, 0o755)


def test_a_cache_that_cannot_be_closed_is_used_with_one_warning(folder, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    folder.mkdir()
    folder.chmod(0o755)
    monkeypatch.setattr(Path, "chmod", refuse)
    monkeypatch.setattr(log, "warning", (warnings := []).append)
    assert cache_folder() == cache_folder() == folder
    assert len(warnings) == 1 and str(folder) in warnings[0]


def test_a_cache_that_cannot_be_made_is_named(folder):
    folder.touch()
    with pytest.raises(LexbootError, match=r"lexboot-cache.*BOOTSTRAP_CACHE"):
        cache_folder()
