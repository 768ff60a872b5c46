import csv
import json
import os
import random
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bootstrap import ons
from bootstrap.cli import app
from bootstrap.learning.results import Settings
from bootstrap.lexicon import Clue, ClueWord
from bootstrap.model_files import warn_if_stale
from bootstrap.review.sheet import read_sheet
from bootstrap.runs import Run
from bootstrap.seeds import parse_seeds
from bootstrap.sentences.classifier import METHODS
from bootstrap.sentences.clues import gather_clues, read_clues
from bootstrap.sentences.labelled import labelled_sentences
from bootstrap.sentences.storage import load_classifier
from bootstrap.training import train
from patterns.corpus import Document
from patterns.errors import LexbootError
from patterns.progress import log
from patterns.reading.tables import write_table
from patterns.storage import load_arrays, save_arrays
from patterns.text import Text

OPINION = "{} {} the {} {} with {}."
OPINION_WORDS = (
    "Critics Voters Residents",
    "condemned denounced praised mocked",
    "absurd outrageous shameful wonderful silly",
    "plan nonsense hypocrisy folly",
    "disdain dismay outrage scorn anger",
)
FACT = "{} {} {} {} on {}."
FACT_WORDS = (
    "Workers Soldiers Drivers",
    "loaded carried delivered moved",
    "two six twelve",
    "rifles grenades pistols boxes crates",
    "Monday Friday",
)
TEXT = "Soldiers loaded six crates on Monday.\r\n\r\nCafé owners 😀 condemned the absurd plan with dismay."


def make_run(folder, seeds="[subjective]\ndisdain\ndismay\noutrage\nhypocrisy"):
    choose = random.Random(0).choice
    kinds = [(OPINION, OPINION_WORDS), (FACT, FACT_WORDS)] * 20
    texts = [" ".join(form.format(*(choose(s.split()) for s in slots)) for _ in range(4)) for form, slots in kinds]
    (corpus := folder / "corpus.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    run = Run(Text([corpus]), parse_seeds(seeds, ""), Settings(5, vectors=False), folder / "run")
    run.update()
    return run


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    run = make_run(tmp_path_factory.mktemp("trained"))
    return run, train(run).classifier


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained[0].folder, tmp_path / "run")


@pytest.fixture
def warnings(monkeypatch):
    messages = []
    monkeypatch.setattr(log, "warning", messages.append)
    return messages


def command(*arguments, text=None):
    result = CliRunner().invoke(app, list(map(str, arguments)), input=text, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def label(folder, **labels):
    rows = read_sheet(folder / "candidates.csv").rows
    listed = {row["word"] for row in rows if row["category"] == "subjective"}
    rows += [{"word": word, "category": "subjective", "pos": "NOUN"} for word in labels if word not in listed]
    for row in rows:
        row["label"] = labels.get(row["word"], "") if row["category"] == "subjective" else ""
    write_table(folder / "candidates.csv", list(rows[0]), rows)


@pytest.mark.parametrize("method", [None, *METHODS])
def test_every_method_tells_opinion_from_fact_and_survives_saving(trained, method):
    run, classifier = trained
    documents = [Document("a", TEXT.split("\r\n\r\n")[0]), Document("empty", ""), Document("b", TEXT.split("\n")[-1])]
    rows = list(classifier.classify(documents, method=method))
    assert [(row["doc"], row["label"]) for row in rows] == [("a", "objective"), ("b", "subjective")]
    assert list(load_classifier(run.folder).classify(documents, method=method)) == rows


def test_evidence_points_into_the_original_text(trained):
    _, opinion = trained[1].classify([Document("d", TEXT)])
    assert TEXT[opinion["start"] : opinion["end"]] == opinion["text"]
    assert {"condemned", "absurd", "dismay"} <= {TEXT[c["start"] : c["end"]] for c in opinion["clues"]}
    assert ("<subj> condemned", "condemned") in {(p["text"], TEXT[p["start"] : p["end"]]) for p in opinion["patterns"]}


@pytest.mark.parametrize("method", [None, "self-trained"])
def test_other_documents_make_no_difference(trained, method):
    run, classifier = trained
    documents = list(run.text.documents())[:6]
    together = list(classifier.classify(documents, run.text.pipeline, method))
    assert [row["label"] for row in together] == (["subjective"] * 4 + ["objective"] * 4) * 3
    assert together == [row for d in documents for row in classifier.classify([d], run.text.pipeline, method)]


def test_the_reviewer_outranks_every_lexicon(folder):
    label(folder, scorn="weak", folly="reject", outrage="reject")
    run = Run.open(folder)
    run.update()
    outside = [Clue.of("scorn", "NOUN", "c", "strong"), Clue((ClueWord("folly"),), "c", "strong")]
    clues = gather_clues(run, outside)
    nouns = [(c.text, c.strength) for c in [*clues.vouched, *clues.suggested] if c.pos in ("NOUN", None)]
    assert [pair for pair in nouns if pair[0] in ("scorn", "folly", "outrage")] == [("scorn", "weak")]
    assert ("folly", "ADJ") in {(clue.text, clue.pos) for clue in clues.vouched}


def test_weapons_are_not_clues(tmp_path):
    classifier = train(make_run(tmp_path, "[weapon]\nrifle\ngrenade")).classifier
    words = {clue.text for clue in classifier.matcher.clues}
    assert "dismay" in words
    assert not words & {"rifle", "grenade"}
    (path := tmp_path / "export.csv").write_text("word,category\nrifle,weapon\nscorn,subjective\n")
    assert [(clue.text, clue.strength) for clue in read_clues(path)] == [("scorn", "weak")]


def test_labels_move_the_model_and_retraining_keeps_the_earlier_one(trained, folder, warnings):
    def chance(classifier):
        return next(classifier.classify([Document("", "Drivers moved two pistols on Friday.")]))["p_subjective"]

    rows = [("", "Workers carried six pistols.", "subjective"), ("", "Workers carried six boxes.", "objective")] * 40
    taught = train(Run.open(folder), labelled=labelled_sentences(rows)).classifier
    assert chance(load_classifier(folder)) == chance(taught) > 2 * chance(trained[1])
    train(Run.open(folder))
    assert chance(load_classifier(folder)) == chance(trained[1])
    assert chance(load_classifier(folder / "earlier" / "1")) == chance(taught)
    assert (folder / "earlier" / "1" / "tagger.npz").exists()
    assert "trained with --labelled" in warnings[-1]


def test_new_labels_make_the_models_stale(folder, warnings):
    os.utime(folder / "training.json", (0, 0))
    warn_if_stale(folder)
    assert not warnings
    label(folder, scorn="reject")
    warn_if_stale(folder)
    assert f"bootstrap train {folder}" in warnings[0]


def test_labels_given_during_training_make_the_models_stale(folder, warnings, monkeypatch):
    train_tagger = ons.train_tagger

    def while_a_reviewer_works(*arguments):
        label(folder, scorn="reject")
        return train_tagger(*arguments)

    monkeypatch.setattr(ons, "train_tagger", while_a_reviewer_works)
    train(Run.open(folder))
    warnings.clear()
    warn_if_stale(folder)
    assert f"bootstrap train {folder}" in warnings[0]


def test_refusals_name_the_fix(folder):
    with pytest.raises(LexbootError, match="Add --annotated"):
        train(Run.open(folder), encoder="any")
    with pytest.raises(LexbootError, match="leave out --epochs"):
        train(Run.open(folder), epochs=2)
    with pytest.raises(LexbootError, match="Every labelled sentence is objective"):
        train(Run.open(folder), labelled=labelled_sentences([("", "It rained.", "objective")]))
    with pytest.raises(LexbootError, match="no method 'nb'"):
        load_classifier(folder).classify([], method="nb")
    save_arrays(folder / "classifier.npz", load_arrays(folder / "classifier.npz") | {"format": 99})
    with pytest.raises(LexbootError, match="has format 99"):
        load_classifier(folder)
    (folder / "classifier.npz").unlink()
    with pytest.raises(LexbootError, match="Run: bootstrap train"):
        load_classifier(folder)
    facts = Text(in_memory=[Document("", "Workers loaded six rifles. Drivers moved two crates and a box.")])
    with pytest.raises(LexbootError, match=r"too small to label.*bootstrap run"):
        train(Run(facts, parse_seeds("rifle", "weapon"), Settings(vectors=False)))


def test_the_commands(folder, tmp_path):
    rows = [json.loads(line) for line in command("classify", folder, text=TEXT).splitlines()]
    assert [row["label"] for row in rows] == ["objective", "subjective"]
    assert json.loads(command("classify", folder, "-", "--by-document", text=TEXT))["subjective_share"] == 1 / 2
    assert "[absurd]" in command("classify", folder, "--format", "text", text=TEXT)

    patterns = {
        (r["pattern"], r["role"]) for r in csv.DictReader(command("generated", folder, "patterns").splitlines())
    }
    assert {("<subj> condemned", "subjective"), ("<subj> loaded", "objective")} <= patterns
    command("generated", folder, "sentences", "--out", table := tmp_path / "set.csv")
    assert json.loads(command("evaluate", "sentences", folder, "--labelled", table, "--json"))["rules"]["accuracy"] == 1
    assert "talk, on MPQA" in command("evaluate", "sentences", folder, "--labelled", table)
    with pytest.raises(LexbootError, match="may hold corrected labels"):
        command("generated", folder, "sentences", "--out", table)
    with pytest.raises(LexbootError, match="would be lost"):
        command("classify", folder, "--out", folder / "candidates.csv", text=TEXT)


def test_classifying_needs_no_heavy_library():
    code = "import sys, bootstrap.sentences.storage; print({'sklearn', 'pandas', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_an_encoder_is_tuned_saved_and_set_aside(folder, tmp_path):
    transformers = pytest.importorskip("transformers")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "workers", "critics"]
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(tmp_path / "tiny")
    transformers.BertTokenizer({word: n for n, word in enumerate(words)}).save_pretrained(tmp_path / "tiny")
    gold = labelled_sentences([("", "Critics wept.", "subjective"), ("", "Workers left.", "objective")])
    classifier, tagger = train(Run.open(folder), labelled=gold, encoder=str(tmp_path / "tiny"))
    assert tagger.encoder is None  # A table of sentences teaches it no ons.
    documents = [Document("d", TEXT)]
    rows = list(classifier.classify(documents))
    assert len(rows) == 2
    assert list(load_classifier(folder).classify(documents)) == rows
    assert list(load_classifier(folder, with_encoder=False).classify(documents)) != rows
    train(Run.open(folder))
    assert not (folder / "encoder").exists()
    assert list(load_classifier(folder / "earlier" / "1").classify(documents)) == rows
