"""The tables in docs/sentences.md: each way of training, on held-out sentences and on text that is not news.

Usage: python benchmarks/sentences.py DATA [RUN]...

DATA holds mpqa, lexicons, checkthat, ratings and corpora. Each RUN was trained on doclist.train with --encoder.
"""

import gzip
import json
import random
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean

from bootstrap.annotation.labelled import read_labelled
from bootstrap.annotation.mpqa import read_mpqa
from bootstrap.api.training import training_data
from bootstrap.evaluation.sentences import evaluate_sentences, format_scores
from bootstrap.learning.task import Task
from bootstrap.lexicon.formats import read_lexicon
from bootstrap.lexicon.seeds import read_seeds
from bootstrap.models.encoder import Encoder
from bootstrap.models.ons.training import fit_tagger
from bootstrap.models.sentences.clues import OTHER_LIST, as_clues
from bootstrap.models.sentences.supervised import add_labels
from bootstrap.models.sentences.training import fit_classifier
from bootstrap.models.writer import WriterClassifier
from bootstrap.runs.run import Run
from bootstrap.vectors.pretrained import Pretrained
from patterns.autoslog.source import TextSource
from patterns.corpus import Document
from patterns.languages import ENGLISH
from patterns.pipeline import Pipeline


def records(path):
    with gzip.open(path) as lines:
        return [json.loads(line) for line in lines]


def verdicts(classifier, texts):
    """For each text, whether each of its sentences is subjective."""
    results = classifier.apply((Document(text["id"], text["text"]) for text in texts), Pipeline())
    return [[row["label"] == "subjective" for row in result.rows] for result in results]


def beyond_news(classifier, data):
    """The odd-numbered rated texts are those that no constant was chosen on."""
    figures = []
    for name in ("products", "tweets"):
        texts = records(data / "ratings" / f"{name}.jsonl.gz")
        found = list(zip((abs(text["rating"]) for text in texts), map(any, verdicts(classifier, texts)), strict=True))
        figures += [mean(own for rating, own in part if rating >= 2) for part in (found, found[1::2])]
        figures.append(mean(own for rating, own in found if rating < 0.3))
    abstracts = verdicts(classifier, records(data / "corpora" / "biomed.jsonl.gz"))
    return [*figures, 1 - mean(own for text in abstracts for own in text)]


def main(data: Path, *tuned: Path) -> None:
    mpqa_train, mpqa_dev = (read_mpqa(data / "mpqa" / f"doclist.{part}") for part in ("train", "dev"))
    checkthat_train, checkthat_dev = (read_labelled(data / "checkthat" / f"{part}_en.tsv") for part in ("train", "dev"))
    lexicon = as_clues(read_lexicon(data / "lexicons" / "subjclueslen1-HLTEMNLP05.tff"))
    task = Task(TextSource(), read_seeds("subjective", ENGLISH), Pretrained(), added_lists=[OTHER_LIST])
    training = training_data(Run(task))

    def show(name, figures):
        print(f"| {name} |", *(f"{figure:.3f} |" for figure in figures), flush=True)

    def report(name, classifier):
        mpqa, checkthat = (evaluate_sentences(classifier, gold) for gold in (mpqa_dev, checkthat_dev))
        show(name, [mpqa["default"]["accuracy"], mpqa["default"]["calibration_error"], checkthat["default"]["macro_f"]])
        return mpqa

    print("| Learned from | MPQA accuracy | Calibration error | CheckThat macro F |")
    plain = fit_classifier(training)
    without_everyday = replace(plain, scorer=replace(plain.scorer, everyday=None))
    chains = {
        "Seeds": report("Seeds", plain),
        "Lexicon": report("Lexicon", fit_classifier(replace(training, clues=lexicon))),
    }
    report("Seeds, without everyday words", without_everyday)
    report("Seeds, --writer", WriterClassifier(plain, fit_tagger(training)))
    report("doclist.train", supervised := add_labels(plain, task, mpqa_train))
    for folder in tuned:
        report(f"doclist.train, the encoder of {folder}", replace(supervised, encoder=Encoder.load(folder)))
    for size, seeds in ((50, range(5)), (200, range(5)), (len(checkthat_train), [0])):
        models = (add_labels(plain, task, random.Random(seed).sample(checkthat_train, size)) for seed in seeds)
        scores = [evaluate_sentences(model, checkthat_dev)["default"]["macro_f"] for model in models]
        show(f"{size} of CheckThat's labels: mean and lowest", [mean(scores), min(scores)])

    print("| | Products: strong | held out | neutral | Tweets: strong | held out | neutral | Objective in abstracts |")
    show("Seeds", beyond_news(plain, data))
    show("Seeds, without everyday words", beyond_news(without_everyday, data))
    for name, scores in chains.items():
        print(f"\n{name}\n{format_scores(scores)}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
