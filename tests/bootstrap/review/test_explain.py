from dataclasses import replace

import networkx as nx
import pytest
from typer.testing import CliRunner

from bootstrap.cli import app
from bootstrap.learning.results import Settings
from bootstrap.lexicon.entry import Entry
from bootstrap.review.explain import explain_word
from tests.runs import new_run, set_label


@pytest.fixture
def traced(run):
    """anger → dismay → hope → pride, with a weaker shortcut from joy to hope."""
    parents = {"dismay": ["anger"], "hope": ["dismay", "regret", "joy"], "pride": ["hope"], "shame": ["dismay"]}
    run.learned.candidates = [replace(c, parents=parents.get(c.term, [])) for c in run.learned.candidates]
    return run


def test_a_learned_word_has_its_chain_offspring_and_examples(traced):
    [pride], [dismay], [anger] = (explain_word(traced, word) for word in (" Prides", "dismay/NOUN", "anger"))
    assert (pride.verdict, pride.chain) == ("unreviewed", ["anger", "dismay", "hope", "pride"])
    assert pride.examples == [("They feel ", "prides", " <x>")]
    assert "anger → dismay → hope → pride" in str(pride) and "They feel [prides] <x>" in str(pride)
    assert (sorted(dismay.brought_in), dismay.descendants) == (["hope", "shame"], 3)
    assert (anger.verdict, anger.chain, anger.descendants) == ("seed", [], 4)


@pytest.mark.parametrize(
    ("word", "verdict", "hint"),
    [
        ("sorow", "absent", "Did you mean sorrow?"),
        ("hope/ADJ", "absent", "as ADJ"),
        ("feel", "part of speech", "verbs"),
        ("wall", "no pattern", "No pattern"),
        ("hope", "rejected", "You rejected"),
    ],
)
def test_why_not(run, word, verdict, hint):
    set_label(run.folder, ("feeling", "hope", "NOUN"), "reject")
    [explanation] = explain_word(run, word)
    assert explanation.verdict == verdict and hint in explanation.reason


def test_why_not_under_other_settings(run):
    def verdict(word, settings, *seeds):
        other = new_run(run.task.source, [*run.task.seeds, *seeds], settings)
        other.start()
        return explain_word(other, word)[0].verdict

    assert verdict("spite", Settings(1, "basilisk")) == "below the cut"
    assert verdict("spite", Settings(4, "basilisk", min_count=2)) == "rare"
    assert (
        verdict("spite", run.task.settings, *(Entry("spite", c, status="rejected") for c in ("feeling", "food")))
        == "rejected"
    )


def test_the_default_learner_names_the_competitor(run):
    feelings, foods = run.task.seeds[:2], run.task.seeds[2:]
    other = new_run(run.task.source, feelings, Settings(1, vectors=False), competitors=foods)
    other.start()
    [soup] = explain_word(other, "soup")
    assert soup.verdict == "competitor" and "“food” (bread, rice)" in soup.reason


def test_a_deleted_row_would_come_back(run):
    lines = run.review.path.read_text().splitlines(keepends=True)
    run.review.path.write_text("".join(line for line in lines if not line.startswith("hope,")))
    assert explain_word(run, "hope")[0].verdict == "pending"


def test_a_terminal_obeys_nothing_in_the_text(run):
    shown = str(replace(explain_word(run, "hope")[0], examples=[("\x1b[2J", "hope", "")]))
    assert "2J[hope]" in shown and "\x1b" not in shown


def test_the_command_writes_graphml_and_needs_no_corpus(run, tmp_path):
    (tmp_path / "corpus.conllu").unlink()
    result = CliRunner().invoke(app, ["explain", str(run.folder), "soup", "--graphml", str(tmp_path / "g.graphml")])
    assert "Learned: rank 1 of 2" in result.stdout and "[soups]" in result.stdout
    graph = nx.read_graphml(tmp_path / "g.graphml")
    assert len(graph) == 21 and graph.nodes["food/bread/NOUN"]["status"] == "seed"
    assert graph.edges["food/bread/NOUN", "food/soup/NOUN"]["rank"] == 1
