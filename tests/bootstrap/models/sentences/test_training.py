import subprocess
import sys
from dataclasses import replace

import pandas
import pytest

from bootstrap.api.training import train, training_data
from bootstrap.learning.results import Settings
from bootstrap.lexicon.entry import Entry, TermWord
from bootstrap.lexicon.seeds import parse_seeds
from bootstrap.models.sentences import training
from bootstrap.models.sentences.classifier import METHODS, Classifier
from bootstrap.models.sentences.clues import as_clues, gather_clues
from bootstrap.runs.lexicons import open_lexicon
from bootstrap.runs.model_files import open_model
from bootstrap.runs.run import Run
from patterns.autoslog.source import TextSource
from patterns.corpus import Document
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import load_arrays, save_arrays
from tests.runs import FACT_AND_OPINION, label, new_run, opinion_run, rows_of


def labelled(rows):
    return pandas.DataFrame(rows, columns=["text", "label"])


@pytest.mark.parametrize("method", [None, *METHODS])
def test_every_method_tells_opinion_from_fact_and_survives_saving(trained, method):
    run, classifier = trained
    documents = [
        Document("a", FACT_AND_OPINION.split("\r\n\r\n")[0]),
        Document("empty", ""),
        Document("b", FACT_AND_OPINION.split("\n")[-1]),
    ]
    rows = rows_of(classifier, documents, option=method)
    assert [(row["doc"], row["label"]) for row in rows] == [("a", "objective"), ("b", "subjective")]
    assert rows_of(open_model(Classifier, run.folder), documents, option=method) == rows


def test_evidence_points_into_the_original_text(trained):
    _, opinion = rows_of(trained[1], [Document("d", FACT_AND_OPINION)])
    assert FACT_AND_OPINION[opinion["start"] : opinion["end"]] == opinion["text"]
    assert {"condemned", "absurd", "dismay"} <= {FACT_AND_OPINION[c["start"] : c["end"]] for c in opinion["clues"]}
    assert ("<subj> condemned", "condemned") in {
        (p["text"], FACT_AND_OPINION[p["start"] : p["end"]]) for p in opinion["patterns"]
    }


@pytest.mark.parametrize("method", [None, "self-trained"])
def test_other_documents_make_no_difference(trained, method):
    run, classifier = trained
    documents = list(run.task.source.documents())[:6]
    together = rows_of(classifier, documents, run.task.source.pipeline, method)
    assert [row["label"] for row in together] == (["subjective"] * 4 + ["objective"] * 4) * 3
    assert together == [row for d in documents for row in rows_of(classifier, [d], run.task.source.pipeline, method)]


def test_the_reviewer_outranks_every_lexicon(folder):
    label(folder, scorn="weak", folly="reject", outrage="reject")
    run = Run.open(folder)
    outside = [Entry("scorn", "c", "NOUN", strength="strong"), Entry.of_words((TermWord("folly"),), "c", "strong")]
    clues = gather_clues(replace(training_data(run), clues=outside))
    nouns = [(c.term, c.strength) for c in [*clues.vouched, *clues.suggested] if c.pos in ("NOUN", None)]
    assert [pair for pair in nouns if pair[0] in ("scorn", "folly", "outrage")] == [("scorn", "weak")]
    assert ("folly", "ADJ") in {(clue.term, clue.pos) for clue in clues.vouched}


def test_weapons_are_not_clues(tmp_path):
    classifier = train(opinion_run(tmp_path, "[weapon]\nrifle\ngrenade")).classifier
    words = {clue.term for clue in classifier.matcher.entries}
    assert "dismay" in words
    assert not words & {"rifle", "grenade"}
    (path := tmp_path / "export.csv").write_text("word,category\nrifle,weapon\nscorn,subjective\n")
    assert [(clue.term, clue.strength) for clue in as_clues(open_lexicon(path))] == [("scorn", "weak")]


def test_labels_move_the_model_and_retraining_keeps_the_earlier_one(trained, folder, warnings):
    def chance(classifier):
        return rows_of(classifier, [Document("", "Drivers moved two pistols on Friday.")])[0]["p_subjective"]

    rows = [("Workers carried six pistols.", "subjective"), ("Workers carried six boxes.", "objective")] * 40
    taught = train(Run.open(folder), labelled=labelled(rows)).classifier
    assert chance(open_model(Classifier, folder)) == chance(taught) > 2 * chance(trained[1])
    train(Run.open(folder))
    assert chance(open_model(Classifier, folder)) == chance(trained[1])
    assert chance(open_model(Classifier, folder / "earlier" / "1")) == chance(taught)
    assert (folder / "earlier" / "1" / "tagger.npz").exists()
    assert "trained with --labelled" in warnings[-1]


def test_refusals_name_the_fix(folder):
    with pytest.raises(LexbootError, match="Add --annotated"):
        train(Run.open(folder), encoder="any")
    with pytest.raises(LexbootError, match="leave out --epochs"):
        train(Run.open(folder), epochs=2)
    with pytest.raises(LexbootError, match="Every labelled sentence is objective"):
        train(Run.open(folder), labelled=labelled([("It rained.", "objective")]))
    with pytest.raises(LexbootError, match="no method 'nb'"):
        open_model(Classifier, folder).apply([], option="nb")
    save_arrays(folder / "classifier.npz", load_arrays(folder / "classifier.npz") | {"format": 99})
    with pytest.raises(LexbootError, match="has format 99"):
        open_model(Classifier, folder)
    (folder / "classifier.npz").unlink()
    with pytest.raises(LexbootError, match="Run: bootstrap train"):
        open_model(Classifier, folder)


def test_a_corpus_with_no_opinion_is_helped_by_the_demo_corpus(trained, monkeypatch, warnings):
    monkeypatch.setattr(training, "TextSource", lambda: trained[0].task.source)
    facts = TextSource(in_memory=[Document("", "Workers loaded six rifles. Drivers moved two crates and a box.")])
    classifier = train(new_run(facts, parse_seeds("rifle", "weapon"), Settings(vectors=False))).classifier
    assert [row["label"] for row in rows_of(classifier, [Document("d", FACT_AND_OPINION)])] == [
        "objective",
        "subjective",
    ]
    assert any("the demo corpus is added" in message for message in warnings)


def test_classifying_needs_no_heavy_library():
    code = "import sys, bootstrap.api.models; print({'sklearn', 'pandas', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_an_encoder_is_tuned_saved_and_set_aside(folder, tmp_path):
    transformers = pytest.importorskip("transformers")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "workers", "critics"]
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(tmp_path / "tiny")
    transformers.BertTokenizer({word: n for n, word in enumerate(words)}).save_pretrained(tmp_path / "tiny")
    gold = labelled([("Critics wept.", "subjective"), ("Workers left.", "objective")])
    model = train(Run.open(folder), labelled=gold, encoder=str(tmp_path / "tiny"))
    classifier, tagger = model.classifier, model.tagger
    assert tagger.encoder is None  # A table of sentences teaches it no ons.
    documents = [Document("d", FACT_AND_OPINION)]
    rows = rows_of(classifier, documents)
    assert len(rows) == 2
    assert rows_of(open_model(Classifier, folder), documents) == rows
    assert rows_of(replace(open_model(Classifier, folder), encoder=None), documents) != rows
    train(Run.open(folder))
    assert not (folder / "encoder").exists()
    assert rows_of(open_model(Classifier, folder / "earlier" / "1"), documents) == rows
