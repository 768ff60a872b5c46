import sys

import pytest

from bootstrap.cli import main
from patterns.runtime.progress import display, log
from tests.news import WEAPONS, articles, write_corpus


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_corpus(tmp_path / "news.jsonl", articles(60))
    (tmp_path / "weapons.txt").write_text("\n".join(WEAPONS[:4]))
    before = log.handlers, log.propagate, log.level, display.get()

    def call(line, status=0):
        monkeypatch.setattr(sys, "argv", ["bootstrap", *line.split()])
        with pytest.raises(SystemExit) as exit:
            main()
        output = capsys.readouterr()
        assert exit.value.code == status, output.err
        return output

    yield call
    log.handlers, log.propagate = before[:2]
    log.setLevel(before[2])
    display.set(before[3])
