"""Scores for an on tagger: its spans, and the kind and source of those that it finds."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from bootstrap.annotation.mpqa import AnnotatedDocument
from bootstrap.models.ons.tagger import Tagger
from patterns.corpus.results import Result
from patterns.pipeline import Pipeline

Span = tuple[int, int]

MEASURES = {"single_word": "one word", "exact": "exact", "overlap": "overlap"}
LONGEST_GUESS = 8  # words; a longer span would overlap an on by luck


def evaluate_ons(
    tagger: Tagger,
    annotated: Sequence[AnnotatedDocument],
    pipeline: Pipeline | None = None,
    threshold: float | None = None,
) -> dict[str, Any]:
    results = tagger.apply((document.document for document in annotated), pipeline, threshold)
    return score_ons(annotated, (row for result in results for row in result.rows))


def format_scores(scores: dict[str, Any]) -> str:
    kind, source = scores["kind"], scores["source"]
    return "\n".join(
        [
            f"{'':10}{'precision':>10}{'recall':>10}{'F':>10}",
            *(f"{title:10}" + "".join(f"{x:10.3f}" for x in scores[name].values()) for name, title in MEASURES.items()),
            f"\nKind: right for {kind['accuracy']:.1%} of the {kind['ons']:,} ons found "
            f"({kind['always_subjective']:.1%} are subjective).",
            f"Source: overlaps the agent for {source['recall']:.1%} of the {source['ons']:,} that have one; "
            f"{source['precision']:.1%} of the sources given are right.",
        ]
    )


def score_ons(annotated: Sequence[AnnotatedDocument], rows: Iterable[Result]) -> dict[str, Any]:
    """Spans are compared as runs of words, so that stray spaces and punctuation do not count."""
    by_document = defaultdict(list)
    for row in rows:
        by_document[row["doc"]].append(row)
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for document in annotated:
        _count_spans(document, by_document[document.document.id], totals)
        _count_attributes(document, by_document[document.document.id], totals["attributes"])
    n = totals["attributes"]
    return {name: _span_scores(totals[name]) for name in MEASURES} | {
        "kind": {
            "ons": n["found"],
            "accuracy": _ratio(n["right kind"], n["found"]),
            "always_subjective": _ratio(n["subjective"], n["found"]),
        },
        "source": {
            "ons": n["with agent"],
            "recall": _ratio(n["right source"], n["with agent"]),
            "precision": _ratio(n["right source"], n["with source"]),
        },
    }


def _count_spans(document: AnnotatedDocument, rows: list[Result], totals: dict[str, Counter[str]]) -> None:
    words = list(re.finditer(r"\w+", document.document.text))
    starts, ends = [word.start() for word in words], [word.end() for word in words]

    def in_words(spans: Iterable[Span]) -> set[Span]:
        touched = ((bisect_right(ends, start), bisect_left(starts, end)) for start, end in spans)
        return {(first, stop) for first, stop in touched if first < stop}

    gold, ours = in_words(on[:2] for on in document.ons), in_words(map(_span, rows))
    single = [{span for span in spans if span[1] - span[0] == 1} for spans in (gold, ours)]
    for name, (wanted, given) in {"single_word": single, "exact": [gold, ours]}.items():
        totals[name].update(right=len(wanted & given), given=len(given), found=len(wanted & given), gold=len(wanted))
    fair = {span for span in ours if span[1] - span[0] <= LONGEST_GUESS or span in gold}
    totals["overlap"].update(right=_touching(fair, gold), given=len(ours), found=_touching(gold, fair), gold=len(gold))


def _count_attributes(document: AnnotatedDocument, rows: list[Result], counts: Counter[str]) -> None:
    """Each of our ons is compared with the gold on that it overlaps most."""
    for row in rows:
        on = max(document.ons, key=lambda on: _overlap(on[:2], _span(row)), default=None)
        if on and _overlap(on[:2], _span(row)) > 0:
            source = row["source"] and _span(row["source"])
            facts = {
                "found": True,
                "right kind": row["kind"] == on.kind,
                "subjective": on.kind == "subjective",
                "with agent": on.agents,
                "with source": source,
                "right source": source and any(_overlap(source, agent) > 0 for agent in on.agents),
            }
            counts.update(name for name, holds in facts.items() if holds)


def _span(row: Result) -> Span:
    return row["start"], row["end"]


def _overlap(a: Span, b: Span) -> int:
    return min(a[1], b[1]) - max(a[0], b[0])


def _touching(spans: set[Span], others: set[Span]) -> int:
    covered = {word for span in others for word in range(*span)}
    return sum(not covered.isdisjoint(range(*span)) for span in spans)


def _span_scores(counts: Counter[str]) -> dict[str, float]:
    precision, recall = _ratio(counts["right"], counts["given"]), _ratio(counts["found"], counts["gold"])
    return {"precision": precision, "recall": recall, "f": _ratio(2 * precision * recall, precision + recall)}


def _ratio(part: float, whole: float) -> float:
    return round(part / whole, 4) if whole else 0.0
