"""Precision of learned lexicons: the default learner, its ablation and the published algorithms.

Usage: python benchmarks/lexicons.py DATA [results|tasks|ablation|disguised|scores|reviewer]...
"""

import json
import sys
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from bootstrap.evaluation.words import precision_by_rank
from bootstrap.learning.categories import seed_terms
from bootstrap.learning.default import DefaultLearner, Recipe
from bootstrap.learning.learner import Learner
from bootstrap.learning.results import Settings
from bootstrap.learning.space import PARTS
from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.formats import read_lexicon
from bootstrap.lexicon.seeds import read_seeds
from bootstrap.vectors.pretrained import Pretrained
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


TASKS = ("polarity", "tweets", "finance", "disease", "morals", "kinds")


@cache
def index_of(corpus, terms=()):
    if corpus.endswith("documents"):
        return TextSource(in_memory=list(islice(TextSource().documents(), int(corpus.split()[0])))).index(terms)
    paths = [path for path in (DATA / corpus, DATA / "corpora" / f"{corpus}.jsonl.gz") if path.exists()]
    return TextSource(paths).index(terms)


@cache
def learner_of(corpus, terms=(), recipe=None, vectors=True):
    learner = Learner(index_of(corpus, terms), Pretrained() if vectors else None)
    learner.default = DefaultLearner(learner.index, learner.vectors, recipe)
    return learner


class Task:
    """Seeds, a reference list for each category, a corpus, and the k at which the lists are scored."""

    def __init__(self, name):
        folder = DATA / "tasks" / name
        self.corpus, self.k = map(json.loads((folder / "task.json").read_text()).get, ("corpus", "k"))
        self.seeds = read_seeds(folder / "seeds.txt", ENGLISH)
        self.listed = {s.category: set((folder / f"{s.category}.txt").read_text().splitlines()) for s in self.seeds}

    def learn(self, recipe=None, labels=None, only=None, **settings):
        learner = learner_of(self.corpus, tuple(seed_terms(self.seeds)), recipe, settings.get("vectors", True))
        seeds = [seed for seed in self.seeds if only in (None, seed.category)]
        return learner.learn(seeds, Settings(120, **settings), labels).candidates

    def is_listed(self, candidate):
        return candidate.term.lower() in self.listed[candidate.category]

    def score(self, recipe=None, alone=False, **settings):
        """The mean share of the first k distinct words that the category's list has."""
        runs = [self.learn(recipe, only=name, **settings) for name in (self.listed if alone else [None])]
        given = {seed.term for seed in self.seeds}
        shares = []
        for name, listed in self.listed.items():
            words = dict.fromkeys(c.term.lower() for run in runs for c in run if c.category == name)
            shares.append(len(listed.intersection([word for word in words if word not in given][: self.k])) / self.k)
        return np.mean(shares)


@cache
def reference(category):
    return set((DATA / "categories" / f"{category}.txt").read_text().split())


def precision(corpus, seeds, recipe=None, ranks=(100, 500, 1000), **settings):
    """A row for each category and a column for each rank."""
    chosen = Settings(**settings)
    learned = learner_of(corpus, tuple(seed_terms(seeds)), recipe, chosen.vectors).learn(seeds, chosen)
    rows = []
    for category in dict.fromkeys(seed.category for seed in seeds):
        words = [candidate.term.split()[-1] for candidate in learned.candidates if candidate.category == category]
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
    for corpus in ("demo", "news-large", "300 documents", "50 documents"):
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


def tasks():
    print(*TASKS, "mean")
    for name, options in (
        ("default", {}),
        ("each category alone", {"alone": True}),
        ("basilisk", {"algorithm": "basilisk"}),
    ):
        scores = [Task(task).score(**options) for task in TASKS]
        show(name, scores, np.mean(scores))


def ablation():
    whole = Recipe()
    recipes = {"whole": whole}
    for part in PARTS:
        recipes[f"no {part} vectors"] = replace(whole, parts=tuple((PARTS | {part: 0}).items()))
    recipes["no masked language model"] = replace(whole, parts=tuple((PARTS | {"word": 0, "kind": 0}).items()))
    recipes["no recruits"] = replace(whole, rounds=())
    for part in ("clean_vocabulary", "general_competitors", "opposites", "jargon"):
        recipes[f"no {part}"] = replace(whole, **{part: False})
    runs = [(name, recipe, {}) for name, recipe in recipes.items()] + [("--no-vectors", whole, {"vectors": False})]
    for name, recipe, settings in runs:
        values = [np.mean([Task(task).score(recipe, alone, **settings) for task in TASKS]) for alone in (False, True)]
        values += [
            *precision("demo", PAPER, recipe, **settings)[0],
            *(muc(alone, recipe, **settings).mean() for alone in (False, True)),
        ]
        print(f"| {name} | " + " | ".join(f"{value:.3f}" for value in values) + " |", flush=True)
        learner_of.cache_clear()


def disguised():
    """Jargon: frequent members get made-up spellings, so that only the corpus can place them."""
    task, random = Task("kinds"), np.random.default_rng(0)
    index = index_of(task.corpus)
    words, hidden = list(index.words), {}
    for name in task.listed:
        best = [c for c in task.learn() if c.category == name][:60]
        for c in [c for c in best if task.is_listed(c) and c.count >= 30][::3]:
            spelling = "".join(random.choice(list(letters)) for letters in ("bdfgklmnprstvz", "aeiou") * 3) + "k"
            words[index.number(c.term, c.pos)], hidden[spelling] = spelling, name
    for jargon in (True, False):
        learner = Learner(replace(index, words=words), Pretrained(memory={}))
        learner.default = DefaultLearner(learner.index, learner.vectors, Recipe(jargon=jargon))
        found = learner.learn(task.seeds, Settings(40)).candidates
        print(
            f"jargon={jargon}: {sum(hidden.get(c.term) == c.category for c in found)} of {len(hidden)} in the top 200"
        )


def scores():
    clues = read_lexicon(DATA / "lexicons" / "subjclueslen1-HLTEMNLP05.tff")
    gold = {clue.term: clue.strength for clue in clues if clue.pos in ("NOUN", None)}
    candidates = learner_of("demo").learn(PAPER, Settings()).candidates
    pairs = [(c.strength, gold[c.term]) for c in candidates if c.term in gold]
    print(f"{len(pairs)} words are in MPQA's list, {np.mean([g == 'strong' for _, g in pairs]):.2f} of them strong")
    print(f"the suggestion agrees on {np.mean([ours == theirs for ours, theirs in pairs]):.2f}")
    listed = [(c.weight, task.is_listed(c)) for task in map(Task, TASKS) for c in task.learn()]
    for name, pairs in (
        ("subjective", [(c.weight, c.term in reference("subjective")) for c in candidates]),
        ("tasks", listed),
    ):
        for low, high in ((0.9, 1.1), (0.7, 0.9), (0.5, 0.7), (0.3, 0.5), (0, 0.3)):
            band = [is_listed for score, is_listed in pairs if low <= score < high]
            print(f"{name}, score from {low}: {len(band)} words, {np.mean(band or [0]):.2f} listed")


def reviewer():
    for name in ("finance", "morals"):
        task, labels = Task(name), {}
        for _ in range(5):
            candidates = task.learn(labels=labels)
            for category in task.listed:
                fresh = [c for c in candidates if c.category == category and c.key not in labels][:40]
                labels |= {c.key: "accept" if task.is_listed(c) else "reject" for c in fresh}
        first = [c for category in task.listed for c in [c for c in task.learn() if c.category == category][:200]]
        accepted = list(labels.values()).count("accept")
        print(f"{name}: five rounds of 40 accept {accepted}; the first 200 hold {sum(map(task.is_listed, first))}")
    for step in (1000, 100):
        labels = {}
        while len(labels) < 1000:
            candidates = learner_of("demo").learn(PAPER, Settings(), labels).candidates
            fresh = [c for c in candidates if c.key not in labels][:step]
            labels |= {c.key: "accept" if c.term in reference("subjective") else "reject" for c in fresh}
        print(f"resuming every {step} decisions: {list(labels.values()).count('accept')} of 1,000 accepted", flush=True)


if __name__ == "__main__":
    for part in sys.argv[2:] or ("results", "tasks", "ablation", "disguised", "scores", "reviewer"):
        globals()[part]()
