import logging
import shutil

import pytest
from typer.testing import CliRunner

from bootstrap.cli import app
from bootstrap.lexicon.formats import FORMATS, read_lexicon
from bootstrap.output.export import chosen_clues, export_lexicon
from bootstrap.runs.sheet import set_label
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log
from tests.runs import new_run

KEPT = {"anger", "joy", "bread", "rice", "dismay", "hope"}


@pytest.fixture
def reviewed(run):
    for word, label in {"dismay": "strong", "hope": "accept", "regret": "reject"}.items():
        set_label(run.sheet_path, ("feeling", word, "NOUN"), label)
    return run


@pytest.mark.parametrize("format", FORMATS)
def test_seeds_and_accepted_words_leave(reviewed, format, tmp_path):
    export_lexicon(reviewed, format, tmp_path / "lexicon")
    assert {clue.term for clue in read_lexicon(tmp_path / "lexicon")} == KEPT


def test_unreviewed_words_leave_on_request_and_are_counted(reviewed, caplog, monkeypatch):
    monkeypatch.setattr(log, "handlers", [caplog.handler])
    with caplog.at_level(logging.INFO, log.name):
        strengths = {clue.term: clue.strength for clue in chosen_clues(reviewed, True, ["Feeling"])}
    assert "16 words: 2 seeds, 2 accepted, 12 unreviewed. Left out 1 rejected." in caplog.messages
    assert (strengths["dismay"], strengths["hope"]) == ("strong", "weak")
    assert not {"regret", "soup"} & set(strengths)


def test_a_rejected_seed_stays_behind(reviewed):
    with reviewed.sheet_path.open("a") as sheet:
        sheet.write("joy,n,feeling,NOUN\n")
    assert {clue.term for clue in chosen_clues(reviewed)} == KEPT - {"joy"}


def test_a_run_in_memory(run):
    unsaved = new_run(run.task.source, run.task.seeds, run.task.settings)
    unsaved.update()
    assert export_lexicon(unsaved, "list", unreviewed=True, categories=["food"]) == "bread\nrice\nsoup\ncake\n"


def test_an_unknown_category_lists_the_known(run):
    with pytest.raises(LexbootError, match="feeling, food"):
        chosen_clues(run, categories=["drink"])


@pytest.mark.parametrize("name", ["run/candidates.csv", "run/run.json", "run/../run/candidates.csv", "copy.csv"])
def test_an_export_never_replaces_labels(reviewed, tmp_path, name):
    shutil.copy(reviewed.sheet_path, tmp_path / "copy.csv")
    before = (tmp_path / name).read_bytes()
    with pytest.raises(LexbootError, match="would be lost"):
        export_lexicon(reviewed, "csv", tmp_path / name)
    assert (tmp_path / name).read_bytes() == before


def test_the_command_needs_no_corpus(reviewed, tmp_path):
    (tmp_path / "corpus.conllu").unlink()
    result = CliRunner().invoke(app, ["export", str(reviewed.folder), "--format", "list"])
    assert set(result.stdout.split()) == KEPT
