"""The report's experiment on one-word ons: cross-validation by document, beside its Table 2."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from pandas import DataFrame
from sklearn.metrics import precision_recall_fscore_support

from bootstrap.annotation.mpqa import AnnotatedDocument
from bootstrap.evaluation.experiment.instances import instances
from bootstrap.evaluation.experiment.learners import LEARNERS, Outcome
from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.seeds import read_bundled
from bootstrap.models.ons.gold import Gold
from bootstrap.models.ons.spans import SINGLE
from bootstrap.models.ons.unlabelled_training import SEED_LIST
from patterns.corpus import Mask
from patterns.languages import ENGLISH
from patterns.pipeline import Pipeline
from patterns.runtime.errors import LexbootError, import_extra
from patterns.runtime.progress import progress

FOLDS = 10  # as in the report
MEASURES = ("precision", "recall", "f")
TABLE_2 = {
    "knn": (0.7453, 0.6532, 0.6961),
    "svm": (0.8865, 0.5523, 0.6800),
    "ripper": (0.8013, 0.5337, 0.6404),
    "tree": (0.7793, 0.4279, 0.5505),
    "bayes": (0.4670, 0.7660, 0.5800),  # From the workshop's 100 documents.
    "baseline": (0.7541, 0.4111, 0.5315),
}


@dataclass
class Experiment:
    scores: dict[str, dict[str, Any]]
    """For each learner and measure: the mean over the folds, its standard deviation and the published figure."""
    models: dict[str, str]
    """The first fold's rules and tree."""


def run_experiment(
    annotated: Sequence[AnnotatedDocument],
    word_list: Sequence[Entry] | None = None,
    learners: Sequence[str] | None = None,
    pipeline: Pipeline | None = None,
) -> Experiment:
    """`word_list` gives feature a10 its categories. Without one, our seeds do."""
    learners = list(dict.fromkeys(name.lower() for name in learners or TABLE_2))
    if unknown := [name for name in learners if name not in TABLE_2]:
        raise LexbootError(f"There is no learner {unknown[0]!r}. Choose among: {', '.join(TABLE_2)}.")
    if "ripper" in learners:
        import_extra("wittgenstein", "experiment", "The learner ripper")
    word_list = word_list or [replace(seed, pos=seed.pos or "NOUN") for seed in read_bundled(SEED_LIST, ENGLISH)]
    say_categories = {clue.category for clue in word_list if clue.term.lower() == "say"}
    if "baseline" in learners and not say_categories:
        raise LexbootError('The baseline marks the categories that hold "say", and the word list has none. Add it.')

    def baseline(train: DataFrame, labels: Mask, test: DataFrame) -> Outcome:
        return Outcome(test.a10.isin(say_categories).to_numpy())

    corpus = (pipeline or Pipeline()).parse_whole(document.document for document in annotated)
    rows, labels = instances(corpus, word_list), Gold.align(corpus, annotated).tags == SINGLE
    fold_of = corpus.document_of_sentence[corpus.sentence_of_token] % FOLDS
    if len(set(fold_of[labels])) < FOLDS:
        raise LexbootError(f"Each of the {FOLDS} folds needs a document with a one-word on. Give a longer doclist.")

    experiment = Experiment({}, {})
    with progress("Cross-validating", FOLDS * len(learners)) as advance:
        for name in learners:
            folds = []
            for test in (fold_of == fold for fold in range(FOLDS)):
                outcome = LEARNERS.get(name, baseline)(rows[~test], labels[~test], rows[test])
                scores = precision_recall_fscore_support(labels[test], outcome.is_on, average="binary", zero_division=0)
                folds.append(scores[:3])
                if outcome.model:
                    experiment.models.setdefault(name, outcome.model)
                advance(1)
            experiment.scores[name] = {
                measure: {"mean": round(float(x.mean()), 4), "sd": round(float(x.std(ddof=1)), 4), "published": theirs}
                for measure, x, theirs in zip(MEASURES, np.transpose(folds), TABLE_2[name], strict=True)
            }
    return experiment


def format_scores(scores: dict[str, dict[str, Any]]) -> str:
    lines = [f"{'':8}" + "".join(f"{heading:>18}{'Table 2':>9}" for heading in ("precision", "recall", "F"))]
    for name, own in scores.items():
        cells = (f"{x['mean']:10.3f} ± {x['sd']:.3f}{x['published']:9.3f}" for x in own.values())
        lines.append(f"{name:8}{''.join(cells)}")
    return "\n".join(lines)
