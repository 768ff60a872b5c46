"""The tables in docs/ons.md: each tagger and ablation on MPQA's doclist.dev, thresholds, and the cost of tagging.

Usage: python benchmarks/ons.py DATA [RUN]...

DATA holds mpqa and muc4. Each RUN was trained on doclist.train with --encoder.
"""

import sys
import time
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from unittest.mock import patch

import numpy as np

from bootstrap.annotation.mpqa import read_mpqa
from bootstrap.api.training import training_data
from bootstrap.evaluation.ons import MEASURES, evaluate_ons, score_ons
from bootstrap.learning.results import Settings
from bootstrap.learning.task import Task
from bootstrap.lexicon.seeds import read_seeds
from bootstrap.models.data import TrainingData
from bootstrap.models.encoder import Encoder
from bootstrap.models.ons.gold import Gold
from bootstrap.models.ons.linear import KeyedValues, Linear
from bootstrap.models.ons.supervised_training import learn_supervised
from bootstrap.models.ons.tagger import Tagger
from bootstrap.models.ons.tokens import Tokens
from bootstrap.models.ons.training import MOST_CHARACTERS, fit_tagger
from bootstrap.models.ons.unlabelled import Unlabelled
from bootstrap.models.ons.unlabelled_training import SEED_LIST
from bootstrap.models.ons.vectors import TaggerVectors
from bootstrap.models.sentences.clues import OTHER_LIST
from bootstrap.runs.run import Run
from bootstrap.vectors.pretrained import Pretrained
from patterns.autoslog.source import TextSource
from patterns.languages import ENGLISH
from patterns.pipeline import Pipeline


class NoNetwork:
    """Stands in for the LSTM, so that it adds neither to the scores nor to the cost."""

    def scores(self, *_: object) -> float:
        return 0.0


def learned(text: TextSource, vectors: bool = True) -> TrainingData:
    seeds, lists = read_seeds("subjective", ENGLISH), [OTHER_LIST, SEED_LIST]
    task = Task(text, seeds, Pretrained() if vectors else None, Settings(vectors=vectors), added_lists=lists)
    return training_data(Run(task))


def emptied(table: KeyedValues) -> KeyedValues:
    return KeyedValues(table.keys[:0], table.values[-1:])


def main(data: Path, *tuned: Path) -> None:
    train, dev = (read_mpqa(data / "mpqa" / f"doclist.{part}") for part in ("train", "dev"))
    dev_corpus = Pipeline().parse_whole(d.document for d in dev)

    def report(name: str, tagger: Tagger) -> None:
        started = time.process_time()
        rows = tagger.rows(dev_corpus)
        cost = (time.process_time() - started) / len(dev_corpus) * 1e6
        scores = score_ons(dev, chain.from_iterable(rows))
        figures = [scores[measure]["f"] for measure in MEASURES] + [scores["kind"]["accuracy"]]
        figures += [scores["source"]["recall"], scores["source"]["precision"]]
        print(f"| {name} |", *(f"{figure:.3f} |" for figure in figures), f"{cost:.0f} |", flush=True)

    print("| Tagger | One word | Exact | Overlap | Kind | Source found | Source right | µs a token |")
    supervised = fit_tagger(replace(training := learned(TextSource()), annotated=train))
    label_free = replace(supervised, supervised=None)
    report("No annotation", label_free)
    report("doclist.train", supervised)
    with patch("bootstrap.models.ons.supervised.CRF_WEIGHT", 1.0):
        crf_alone = replace(supervised.supervised, network=NoNetwork())
        report("doclist.train, without the LSTM", replace(supervised, supervised=crf_alone))
    for folder in tuned:
        report(f"doclist.train, the encoder of {folder}", replace(supervised, encoder=Encoder.load(folder)))

    known, demo = supervised.unlabelled, Pipeline().parse_whole(training.task.source.sample(MOST_CHARACTERS))
    no_context = Linear.of(np.zeros(1, np.uint64), np.zeros(1), np.zeros(1))
    report(
        "No annotation, no learned contexts",
        Tagger(replace(known, context=no_context, needs_clause=emptied(known.needs_clause))),
    )
    report("No annotation, --no-vectors", fit_tagger(learned(TextSource(), vectors=False)))
    report(
        "No annotation, 100 articles",
        fit_tagger(learned(TextSource(in_memory=list(islice(TextSource().documents(), 100))))),
    )
    report("No annotation, MUC-4", fit_tagger(learned(TextSource([data / "muc4"]))))
    blank = Unlabelled(emptied(known.words), no_context, emptied(known.needs_clause), emptied(known.patterns), [])
    word_vectors = TaggerVectors(training.task)
    for part, name, clues in ((train, "without", blank), (train[::10], "with", known), (train[::10], "without", blank)):
        tokens = Tokens(Pipeline().parse_whole(d.document for d in part), ENGLISH)
        gold, vectors = Gold.align(tokens.corpus, part), word_vectors.forms(demo, tokens.corpus)
        model = learn_supervised(tokens, clues.weigh(tokens), gold, vectors)
        report(f"{len(part)} annotated documents, {name} the learned clues", Tagger(clues, model))

    print("| Threshold | Overlap precision and recall: no annotation | doclist.train |")
    for threshold in (0.1, 0.35, 0.6, 0.8, 0.95):
        both = (evaluate_ons(tagger, dev, Pipeline(), threshold)["overlap"] for tagger in (label_free, supervised))
        print(f"| {threshold} |", *(f"{scores['precision']:.2f} / {scores['recall']:.2f} |" for scores in both))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
