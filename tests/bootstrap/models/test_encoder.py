import re
import shutil

import numpy as np
import pytest

from bootstrap import Model, train
from bootstrap.annotation.brat import read_annotated
from bootstrap.annotation.labelled import labelled_sentences
from bootstrap.annotation.mpqa import read_mpqa
from bootstrap.evaluation.ons import evaluate_ons
from bootstrap.models import checkpoints, fine_tuning
from bootstrap.models.encoder import ON_TAGS, Encoder, EncoderInput
from bootstrap.models.fine_tuning import TrainingExample, examples_of, fine_tune, usual_epochs
from bootstrap.models.ons.encoded import ENCODER_WEIGHT, OWN_WEIGHT, blend
from patterns.pipeline import Pipeline
from patterns.runtime.errors import LexbootError
from tests.annotated import marked_documents, write_mpqa
from tests.manual import follow
from tests.runs import opinion_run

torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")

PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "good", "bad", "news", "##ly", "said"]


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """An untrained encoder, which takes a higher learning rate."""
    monkeypatch.setattr(fine_tuning, "LEARNING_RATE", 0.01)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 16}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(PIECES), **sizes)).save_pretrained(tmp_path / "tiny")
    vocabulary = {piece: number for number, piece in enumerate(PIECES)}
    transformers.BertTokenizer(vocabulary, model_max_length=16).save_pretrained(tmp_path / "tiny")
    return tmp_path / "tiny"


def example(text, subjective, tags=()):
    starts = [word.start() for word in re.finditer(r"\S+", text)] if tags else ()
    return TrainingExample(EncoderInput(text, starts), subjective, np.array(tags, int), np.array(tags, bool))


def test_examples_tell_all_that_the_annotation_does(tmp_path):
    marked = ["<Ana> {voiced deep anger} today.", "<Bo>  [said] so."]
    first, second = examples_of(read_mpqa(write_mpqa(tmp_path, [marked])), Pipeline(), by_word=True)
    assert (first.subjective, second.subjective) == (True, False)
    assert second.passage == ("Bo said so.", [0, 3, 8, 10])
    assert [ON_TAGS[tag] for tag in second.on_tags] == ["outside", "single-objective", "outside", "outside"]
    assert [ON_TAGS[tag] for tag in first.on_tags[1:4]] == [f"{p}-subjective" for p in ("begin", "inside", "end")]
    assert first.in_expression.tolist() == [False, True, True, True, False, False]


def test_a_row_of_a_table_is_one_example_with_no_words():
    [row] = examples_of(labelled_sentences([("", "It rained.\nWe hate rain.", "yes")]), Pipeline(), by_word=False)
    assert (row.passage, row.subjective, len(row.on_tags)) == (EncoderInput("It rained. We hate rain."), True, 0)


def test_few_examples_get_more_passes():
    assert [usual_epochs(count) for count in (10, 400, 1000, 7000)] == [20, 8, 4, 3]


def test_sentences_alone_are_learned_and_saved(tiny, tmp_path):
    encoder = fine_tune(str(tiny), [example("good news", True), example("bad", False)] * 100, epochs=3)
    passages = [EncoderInput("good news"), EncoderInput("bad")]
    log_odds, tags = encoder.read(passages)
    assert log_odds[0] > 0 > log_odds[1] and not len(tags)
    assert encoder.read(passages[1:])[0] == pytest.approx(log_odds[1:], abs=1e-4)  # Padding has no say.
    encoder.save(tmp_path)
    assert len({path.stat().st_mode for path in (tmp_path / "encoder").iterdir()}) == 1
    assert Encoder.load(tmp_path).read(passages)[0] == pytest.approx(log_odds)


def test_words_take_their_first_piece_and_those_past_the_limit_get_nothing(tiny):
    taught = example("badly good news", True, [1, 0, 0])
    encoder = fine_tune(str(tiny), [taught, example("bad", False)] * 100, epochs=3)
    _, tags = encoder.read([EncoderInput("news " * 20, range(0, 100, 5)), taught.passage])
    assert tags[20:].argmax(axis=1).tolist() == [1, 0, 0]
    assert np.flatnonzero(np.isnan(tags).any(axis=1)).tolist() == list(range(14, 20))
    assert blend(np.array([2, 2]), np.array([1, np.nan])) == pytest.approx([2 * OWN_WEIGHT + ENCODER_WEIGHT, 2])


def test_pickled_weights_are_refused(tiny):
    torch.save(transformers.BertModel.from_pretrained(tiny).state_dict(), tiny / "pytorch_model.bin")
    (tiny / "model.safetensors").unlink()
    with pytest.raises(LexbootError, match="safetensors"):
        Encoder.open(str(tiny))


@pytest.fixture
def run(tmp_path):
    return opinion_run(tmp_path)


def test_a_bad_encoder_is_refused_before_the_long_work(run, tmp_path):
    with pytest.raises(LexbootError, match="Cannot load the encoder"):
        train(run, annotated=write_mpqa(tmp_path, marked_documents(10)), encoder=str(tmp_path))
    assert not run.task.added_lists


def test_one_encoder_serves_both_models(tiny, run, tmp_path):
    doclist = write_mpqa(tmp_path, marked_documents(10))
    train(run, annotated=doclist, encoder=str(tiny), epochs=10)
    model = Model.open(run.folder)
    assert model.tagger.encoder is model.classifier.encoder is not None
    assert evaluate_ons(model.tagger, read_mpqa(doclist))["overlap"]["f"] > 0.9
    labels = model.classify(["The nurse fears a long winter.", "The nurse drove to the harbor."])["label"]
    assert labels.tolist() == ["subjective", "objective"]
    assert model.tag([""]).empty and model.classify([""]).empty


def test_the_manuals_example(tiny, run, tmp_path):
    shutil.copytree(tiny, tmp_path / "FacebookAI/roberta-base")  # A folder of that name goes before the hub's model.
    shutil.copytree(run.folder, tmp_path / "runs/subjective")
    write_mpqa(tmp_path / "mpqa", marked_documents(10)).rename(tmp_path / "mpqa/doclist.train")
    follow("encoders.md", tmp_path)
    assert Model.open(tmp_path / "runs/subjective").tagger.encoder is not None


def test_an_interrupted_tuning_goes_on_to_the_same_model(tiny, monkeypatch, empty_cache):
    examples, passages = [example("good news", True), example("bad", False)] * 40, [EncoderInput("good")]
    whole, loss, calls = fine_tune(str(tiny), examples, epochs=2), fine_tuning._loss, []

    def interrupted(*arguments):
        calls.append(1)
        if len(calls) == 7:
            raise KeyboardInterrupt
        return loss(*arguments)

    monkeypatch.setattr(checkpoints, "INTERVAL", 0)
    monkeypatch.setattr(fine_tuning, "_loss", interrupted)
    with pytest.raises(KeyboardInterrupt):
        fine_tune(str(tiny), examples, epochs=2)
    assert fine_tune(str(tiny), examples, epochs=2).read(passages)[0] == pytest.approx(whole.read(passages)[0])
    assert len(calls) == 11 and not list((empty_cache / "checkpoints").iterdir())  # Ten steps, and the one cut short.


def test_a_brat_folder_teaches_the_encoder_ons_and_no_sentences(tiny, tmp_path):
    (tmp_path / "a.txt").write_text("Ana said so. It rained.")
    (tmp_path / "a.ann").write_text("T1\tObjective-on 4 8\tsaid\n")
    examples = examples_of(read_annotated(tmp_path), Pipeline(), by_word=True)
    assert [(own.subjective, np.flatnonzero(own.on_tags).tolist()) for own in examples] == [(None, [1]), (None, [])]
    tags = fine_tune(str(tiny), examples * 50, epochs=4).read([examples[0].passage])[1]
    assert np.flatnonzero(tags.argmax(axis=1)).tolist() == [1]
