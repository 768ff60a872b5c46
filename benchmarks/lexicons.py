"""Precision of learned lexicons: the default learner, its ablation and the published algorithms.

Usage: python benchmarks/lexicons.py DATA [results|ablation|strength|reviewer]...
"""

import sys
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from bootstrap.evaluation.words import precision_by_rank
from bootstrap.learning.default import DefaultLearner, Recipe
from bootstrap.learning.learner import Learner
from bootstrap.learning.results import Settings
from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.formats import read_lexicon
from bootstrap.lexicon.seeds import read_seeds
from bootstrap.vectors.minilm import MiniLM
from patterns.autoslog.source import TextSource
from patterns.languages import ENGLISH

DATA = Path(sys.argv[1])
PAPER = read_seeds("subjective", ENGLISH)
# Model-written, each with another bias: feelings, judgements of people, and the stances of news reports.
OTHER_SEEDS = [
    [Entry(word, "subjective") for word in words.split()]
    for words in (
        "anger fear joy contempt admiration disgust hope stupidity cruelty praise",
        "idiot liar disgrace hero folly wisdom shame bigotry brilliance misery",
        "concern criticism support optimism frustration complaint enthusiasm doubt threat satisfaction",
    )
]
MUC = read_seeds("muc4", ENGLISH)
MUC_CATEGORIES = list(dict.fromkeys(seed.category for seed in MUC))


@cache
def index_of(corpus):
    if corpus == "300 documents":
        return TextSource(in_memory=list(islice(TextSource().documents(), 300))).index()
    return (TextSource() if corpus == "demo" else TextSource([DATA / corpus])).index()


@cache
def learner_of(corpus, recipe=None, vectors=True):
    learner = Learner(index_of(corpus), MiniLM() if vectors else None)
    learner.default = DefaultLearner(learner.index, learner.vectors, recipe)
    return learner


@cache
def reference(category):
    return set((DATA / "categories" / f"{category}.txt").read_text().split())


def precision(corpus, seeds, recipe=None, ranks=(100, 500, 1000), **settings):
    """A row for each category and a column for each rank."""
    chosen = Settings(**settings)
    learned = learner_of(corpus, recipe, chosen.vectors).learn(seeds, chosen)
    rows = []
    for category in dict.fromkeys(seed.category for seed in seeds):
        words = [candidate.term for candidate in learned.candidates if candidate.category == category]
        scores = precision_by_rank(words, reference(category), [seed.term for seed in seeds], ranks)
        rows.append([scores[f"at_{rank}"] for rank in ranks])
    return np.array(rows)


def muc(alone, recipe=None, **settings):
    runs = [[seed for seed in MUC if seed.category == name] for name in MUC_CATEGORIES] if alone else [MUC]
    return np.concatenate([precision("muc4", seeds, recipe, [100], cycles=40, **settings)[:, 0] for seeds in runs])


def show(name, *values):
    print(
        f"| {name} | " + " | ".join(f"{value:.2f}" for value in np.concatenate([np.ravel(v) for v in values])) + " |",
        flush=True,
    )


def results():
    for corpus in ("demo", "news-large", "300 documents"):
        show(f"{corpus}, default", precision(corpus, PAPER))
        for algorithm in ("basilisk", "metaboot")[: 2 if corpus == "demo" else 1]:
            show(f"{corpus}, {algorithm}", precision(corpus, PAPER, algorithm=algorithm))
    for seeds in OTHER_SEEDS:
        show(f"demo, seeds {seeds[0].term}...", precision("demo", seeds))
    print(*MUC_CATEGORIES, "mean")
    for name, scores in (
        ("together", muc(False)),
        ("alone", muc(True)),
        ("basilisk", muc(False, algorithm="basilisk")),
    ):
        show(f"MUC-4, {name}", scores, scores.mean())


def ablation():
    whole = Recipe()
    for name, recipe, settings in (
        ("whole", whole, {}),
        ("no pretrained vectors", whole, {"vectors": False}),
        ("no contexts", replace(whole, contexts=False), {}),
        ("no vocabulary filter", replace(whole, clean_vocabulary=False), {}),
        ("no general competitors", replace(whole, general_competitors=False), {}),
        ("no discovered competitors", replace(whole, discovered_competitors=False), {}),
        ("no competitors", replace(whole, general_competitors=False, discovered_competitors=False), {}),
        ("no Basilisk", replace(whole, voters=("metaboot",)), {}),
        ("no Meta-Bootstrapping", replace(whole, voters=("basilisk",)), {}),
        ("neither", replace(whole, voters=()), {}),
        ("no widening", replace(whole, widen=False), {}),
    ):
        demo = np.mean([precision("demo", seeds, recipe, **settings) for seeds in (PAPER, *OTHER_SEEDS)], axis=0)
        values = [*demo[0], muc(False, recipe, **settings).mean(), muc(True, recipe, **settings).mean()]
        print(f"| {name} | " + " | ".join(f"{value:.3f}" for value in values) + " |", flush=True)
        learner_of.cache_clear()


def strength():
    clues = read_lexicon(DATA / "lexicons" / "subjclueslen1-HLTEMNLP05.tff")
    gold = {clue.term: clue.strength for clue in clues if clue.pos in ("NOUN", None)}
    candidates = learner_of("demo").learn(PAPER, Settings()).candidates
    pairs = [(c.strength, gold[c.term]) for c in candidates if c.term in gold]
    print(f"{len(pairs)} words are in MPQA's list, {np.mean([g == 'strong' for _, g in pairs]):.2f} of them strong")
    print(f"the suggestion agrees on {np.mean([ours == theirs for ours, theirs in pairs]):.2f}")
    for low, high in ((0.9, 1.1), (0.7, 0.9), (0.5, 0.7), (0.3, 0.5), (0, 0.3)):
        band = [c.term in reference("subjective") for c in candidates if low <= c.weight < high]
        print(f"score from {low}: {len(band)} words, {np.mean(band or [0]):.2f} listed")


def reviewer():
    for step in (1000, 100):
        labels = {}
        while len(labels) < 1000:
            candidates = learner_of("demo").learn(PAPER, Settings(), labels).candidates
            fresh = [c for c in candidates if c.key not in labels][:step]
            labels |= {c.key: "accept" if c.term in reference("subjective") else "reject" for c in fresh}
        print(f"resuming every {step} decisions: {list(labels.values()).count('accept')} of 1,000 accepted", flush=True)


if __name__ == "__main__":
    for part in sys.argv[2:] or ("results", "ablation", "strength", "reviewer"):
        globals()[part]()
