import pytest

from patterns.runtime.cache import cache_folder


@pytest.fixture(scope="session", autouse=True)
def downloads():
    """The user's own downloads, so that the models are fetched once and not for each test."""
    folder = cache_folder() / "downloads"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def use_new_cache(downloads, tmp_path_factory):
    def use(monkeypatch):
        monkeypatch.setenv("BOOTSTRAP_CACHE", str(tmp_path_factory.mktemp("cache")))
        (cache_folder() / "downloads").symlink_to(downloads)
        return cache_folder()

    return use


@pytest.fixture(scope="session", autouse=True)
def _leave_the_users_cache_alone(use_new_cache):
    with pytest.MonkeyPatch.context() as monkeypatch:
        use_new_cache(monkeypatch)
        yield


@pytest.fixture
def empty_cache(use_new_cache, monkeypatch):
    return use_new_cache(monkeypatch)


@pytest.fixture(scope="session", autouse=True)
def _leave_the_users_state_alone(tmp_path_factory):
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield
