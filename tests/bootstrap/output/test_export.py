import logging

import pytest
from typer.testing import CliRunner

from bootstrap.cli import app
from bootstrap.lexicon.formats import WRITTEN, read_lexicon
from bootstrap.output.export import chosen_entries, export_lexicon
from bootstrap.output.targets import Target
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log
from tests.runs import new_run, set_label

KEPT = {"anger", "joy", "bread", "rice", "dismay", "hope"}


@pytest.fixture
def reviewed(run):
    for word, label in {"dismay": "strong", "hope": "accept", "regret": "reject"}.items():
        set_label(run.folder, ("feeling", word, "NOUN"), label)
    return run


@pytest.mark.parametrize("format", WRITTEN)
def test_seeds_and_accepted_words_leave(reviewed, format, tmp_path):
    export_lexicon(reviewed, Target(tmp_path / "lexicon"), format)
    assert {clue.term for clue in read_lexicon(tmp_path / "lexicon")} == KEPT | {
        f"{word}s" for word in KEPT if format == "liwc"
    }


def test_unreviewed_words_leave_on_request_and_are_counted(reviewed, caplog, monkeypatch):
    monkeypatch.setattr(log, "handlers", [caplog.handler])
    with caplog.at_level(logging.INFO, log.name):
        strengths = {clue.term: clue.strength for clue in chosen_entries(reviewed, True, ["Feeling"])}
    assert "16 words: 2 seeds, 2 accepted, 12 unreviewed. Left out 1 rejected." in caplog.messages
    assert (strengths["dismay"], strengths["hope"]) == ("strong", None)
    assert not {"regret", "soup"} & set(strengths)


def test_a_rejected_seed_stays_behind(reviewed):
    with reviewed.review.path.open("a") as sheet:
        sheet.write("joy,n,feeling,NOUN\n")
    assert {clue.term for clue in chosen_entries(reviewed)} == KEPT - {"joy"}


def test_a_run_in_memory(run, capsys):
    unsaved = new_run(run.task.source, run.task.seeds, run.task.settings)
    unsaved.start()
    export_lexicon(unsaved, Target(), "list", unreviewed=True, categories=["food"])
    assert capsys.readouterr().out == "bread\nrice\nsoup\ncake\n"


def test_an_unknown_category_lists_the_known(run):
    with pytest.raises(LexbootError, match="feeling, food"):
        chosen_entries(run, categories=["drink"])


def test_the_command_needs_no_corpus(reviewed, tmp_path):
    (tmp_path / "corpus.conllu").unlink()
    result = CliRunner().invoke(app, ["export", str(reviewed.folder), "--format", "list"])
    assert set(result.stdout.split()) == KEPT
