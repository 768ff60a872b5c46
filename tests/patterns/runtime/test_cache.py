import os
from pathlib import Path

import pytest

from patterns.runtime.cache import cache_folder, cache_sizes, clear_cache
from patterns.runtime.errors import LexbootError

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


def test_a_cache_that_cannot_be_closed_is_refused(folder, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    folder.mkdir()
    folder.chmod(0o755)
    monkeypatch.setattr(Path, "chmod", refuse)
    with pytest.raises(LexbootError, match=f"Other accounts can read the cache {folder}"):
        cache_folder()


def test_a_cache_that_cannot_be_made_is_named(folder):
    folder.touch()
    with pytest.raises(LexbootError, match=r"lexboot-cache.*BOOTSTRAP_CACHE"):
        cache_folder()


def test_an_interrupted_fine_tunings_checkpoint_is_counted_and_cleared(folder):
    (cache_folder() / "checkpoints").mkdir()
    (folder / "checkpoints" / "state.npz").write_bytes(b"12345")
    assert sum(cache_sizes().values()) == 5
    clear_cache()
    assert not list(folder.iterdir())
