"""Scores for each way of classifying sentences, beside the published ones."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from bootstrap.annotation.labelled import covering
from bootstrap.annotation.mpqa import AnnotatedDocument
from bootstrap.models.annotator import Annotator
from bootstrap.models.sentences.classifier import METHODS, Classifier
from patterns.corpus.results import Result
from patterns.pipeline import Pipeline

CLASSES = ("subjective", "objective")
# From Riloff and Wiebe's talk: each class's precision and recall, then the accuracy that the recalls imply.
PUBLISHED = {
    "rules": (0.904, 0.342, 0.824, 0.307, None),
    "rules+patterns": (0.809, 0.586, 0.821, 0.335, None),
    "bayes": (0.794, 0.706, 0.684, 0.776, 0.738),
    "self-trained": (0.713, 0.863, 0.775, 0.576, 0.734),
    "self-trained-rules": (0.804, 0.624, None, None, None),
}
BINS = 10  # of probability, for the calibration error


def evaluate_sentences(
    classifier: Annotator, gold: Sequence[AnnotatedDocument], pipeline: Pipeline | None = None
) -> dict[str, dict[str, Any]]:
    """Scores for `default` and for each published method."""
    pipeline = pipeline or Pipeline(classifier.parser)
    batches = list(pipeline.parse(item.document for item in gold))
    scores = {}
    for method in (None, *METHODS) if isinstance(classifier, Classifier) else (None,):
        scores[method or "default"] = score_sentences(
            gold, (rows for c in batches for rows in classifier.rows(c, method))
        )
    return scores


def score_sentences(gold: Iterable[AnnotatedDocument], predicted: Iterable[Sequence[Result]]) -> dict[str, Any]:
    """Each gold sentence takes the label of the sentence that covers most of it. An abstention is never right."""
    pairs: Counter[tuple[str, str]] = Counter()
    surplus = [0.0] * BINS
    for item, rows in zip(gold, predicted, strict=True):
        spans = [(row["start"], row["end"]) for row in rows]
        for sentence in item.sentences:
            place = covering(sentence, spans)
            label, p = ("unknown", 0.5) if place is None else (rows[place]["label"], rows[place]["p_subjective"])
            pairs[sentence.label, label] += 1
            surplus[min(int(p * BINS), BINS - 1)] += p - (sentence.label == "subjective")
    total = pairs.total()
    scores: dict[str, Any] = {"sentences": total, "accuracy": _share(sum(pairs[c, c] for c in CLASSES), total)}
    for name in CLASSES:
        wanted, given = (sum(n for pair, n in pairs.items() if pair[side] == name) for side in (0, 1))
        precision, recall = _share(pairs[name, name], given), _share(pairs[name, name], wanted)
        scores[name] = {"precision": precision, "recall": recall, "f": _f(precision, recall) or 0.0}
    return scores | {
        "macro_f": _share(sum(scores[name]["f"] for name in CLASSES), len(CLASSES)),
        "calibration_error": _share(sum(map(abs, surplus)), total),
    }


def format_scores(scores: dict[str, dict[str, Any]]) -> str:
    def line(name: str, figures: Iterable[float | None]) -> str:
        return f"{name:20}" + "".join(" " * 9 if value is None else f"{value:9.3f}" for value in figures).rstrip()

    headings = ("subj P", "subj R", "subj F", "obj P", "obj R", "obj F", "accuracy", "macro F")
    lines = [f"{scores['default']['sentences']:,} sentences".ljust(20) + "".join(f"{h:>9}" for h in headings)]
    for method, own in scores.items():
        lines.append(
            line(method, [*(v for name in CLASSES for v in own[name].values()), own["accuracy"], own["macro_f"]])
        )
        if method in PUBLISHED:
            p, r, other_p, other_r, accuracy = PUBLISHED[method]
            lines.append(line("  talk, on MPQA", [p, r, _f(p, r), other_p, other_r, _f(other_p, other_r), accuracy]))
    return "\n".join(lines)


def _f(precision: float | None, recall: float | None) -> float | None:
    return _share(2 * precision * recall, precision + recall) if precision and recall else None


def _share(part: float, whole: float) -> float:
    return round(part / (whole or 1), 4)
