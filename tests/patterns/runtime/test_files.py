from pathlib import Path

from patterns.runtime.files import write_text


def test_a_file_that_is_briefly_held_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def held(scratch, path):
        if refusals:
            raise refusals.pop()
        replace(scratch, path)

    monkeypatch.setattr(Path, "replace", held)
    write_text(tmp_path / "x", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]
