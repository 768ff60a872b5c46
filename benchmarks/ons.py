"""The tables in docs/ons.md: each tagger and ablation on MPQA's doclist.dev, thresholds, and the cost of tagging.

Usage: python benchmarks/ons.py DATA [RUN]...

DATA holds mpqa and muc4. Each RUN was trained on doclist.train with --encoder.
"""

import sys
import time
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import numpy as np

from bootstrap import ons
from bootstrap.encoder import Encoder
from bootstrap.evaluation.mpqa import read_mpqa
from bootstrap.evaluation.ons import MEASURES, evaluate_ons, score_ons
from bootstrap.learning.results import Settings
from bootstrap.ons.gold import Gold
from bootstrap.ons.learning import MOST_CHARACTERS
from bootstrap.ons.linear import Linear, Table
from bootstrap.ons.supervised_learning import learn_supervised
from bootstrap.ons.tokens import Tokens
from bootstrap.ons.unlabelled import Unlabelled
from bootstrap.ons.vectors import Vectors
from bootstrap.runs import Run
from bootstrap.seeds import read_seeds
from bootstrap.sentences.clues import OTHER_LIST
from patterns.pipeline import Pipeline
from patterns.text import Text


def learned(text: Text, vectors: bool = True) -> Run:
    run = Run(text, read_seeds("subjective"), Settings(vectors=vectors), added_lists=[OTHER_LIST, ons.SEED_LIST])
    run.update()
    return run


def emptied(table: Table) -> Table:
    return Table(table.keys[:0], table.values[-1:])


def main(data: Path, *tuned: Path) -> None:
    train, dev = (read_mpqa(data / "mpqa" / f"doclist.{part}") for part in ("train", "dev"))
    dev_corpus = Pipeline().parse_whole(d.document for d in dev)

    def report(name: str, tagger: ons.Tagger) -> None:
        started = time.process_time()
        rows = tagger.rows(dev_corpus)
        cost = (time.process_time() - started) / len(dev_corpus) * 1e6
        scores = score_ons(dev, chain.from_iterable(rows))
        figures = [scores[measure]["f"] for measure in MEASURES] + [scores["kind"]["accuracy"]]
        figures += [scores["source"]["recall"], scores["source"]["precision"]]
        print(f"| {name} |", *(f"{figure:.3f} |" for figure in figures), f"{cost:.0f} |", flush=True)

    print("| Tagger | One word | Exact | Overlap | Kind | Source found | Source right | µs a token |")
    supervised = ons.train_tagger(run := learned(Text()), train)
    label_free = replace(supervised, supervised=None)
    report("No annotation", label_free)
    report("doclist.train", supervised)
    for folder in tuned:
        report(f"doclist.train, the encoder of {folder}", replace(supervised, encoder=Encoder.load(folder)))

    known, demo = supervised.unlabelled, Pipeline().parse_whole(run.text.sample(MOST_CHARACTERS))
    no_context = Linear.of(np.zeros(1, np.uint64), np.zeros(1), np.zeros(1))
    report(
        "No annotation, no learned contexts",
        ons.Tagger(replace(known, context=no_context, needs_clause=emptied(known.needs_clause))),
    )
    report("No annotation, --no-vectors", ons.train_tagger(learned(Text(), vectors=False)))
    report(
        "No annotation, 100 articles", ons.train_tagger(learned(Text(in_memory=list(islice(Text().documents(), 100)))))
    )
    report("No annotation, MUC-4", ons.train_tagger(learned(Text([data / "muc4"]))))
    blank = Unlabelled(emptied(known.words), no_context, emptied(known.needs_clause), emptied(known.patterns), [])
    word_vectors = Vectors(run)
    for part, name, clues in ((train, "without", blank), (train[::10], "with", known), (train[::10], "without", blank)):
        tokens = Tokens(Pipeline().parse_whole(d.document for d in part))
        gold, vectors = Gold.align(tokens.corpus, part), word_vectors.forms(demo, tokens.corpus)
        model = learn_supervised(tokens, clues.read(tokens), gold, vectors)
        report(f"{len(part)} annotated documents, {name} the learned clues", ons.Tagger(clues, model))

    print("| Threshold | Overlap precision and recall: no annotation | doclist.train |")
    for threshold in (0.1, 0.35, 0.6, 0.8, 0.95):
        both = (evaluate_ons(tagger, dev, Pipeline(), threshold)["overlap"] for tagger in (label_free, supervised))
        print(f"| {threshold} |", *(f"{scores['precision']:.2f} / {scores['recall']:.2f} |" for scores in both))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
