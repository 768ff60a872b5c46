"""Choosing among the readings of a source or a content, as an annotator would."""

from bisect import bisect_left
from collections.abc import Sequence
from zlib import crc32

import numpy as np

from bootstrap.models.ons.attribution.trees import On, Readings, Span, Trees
from bootstrap.models.ons.linear import Linear, Template

TRUST = 0.3  # the inverse of the L2 penalty
SURE = 0.7  # the least confidence of another on, for it to count as lying in a reading
HEAD_WITHIN = 30  # tokens of a reading among which its head is looked for
ALIKE = 0.5  # A reading that agrees less than this with the annotation is wrong, even if it is the best.


def choose(chooser: Linear | None, trees: Trees, ons: Sequence[On], readings: Sequence[Readings]) -> list[list[Span]]:
    """With no chooser, the rules' choice."""
    if chooser is None or not ons:
        return [next(iter(own.values())) for own in readings]
    readings = [_distinct(own) for own in readings]
    scores = iter(chooser.scores(_features(trees, ons, readings)).tolist())
    return [max(own.values(), key=lambda _: next(scores)) for own in readings]


def learn_chooser(
    trees: Trees, ons: Sequence[On], readings: Sequence[Readings], wanted: Sequence[list[Span]]
) -> Linear:
    readings, labels = [_distinct(own) for own in readings], []
    for on, own, spans in zip(ons, readings, wanted, strict=True):
        # Quotations that stand alone are added later, so a reading need not hold them.
        first, stop = trees.sentence_of(on.head)
        near = _words(trees, [span for span in spans if span[0] < stop and first < span[1]] or spans)
        agreement = [_agreement(_words(trees, reading), near) for reading in own.values()]
        labels += [share >= max(ALIKE, max(agreement) - 0.1) for share in agreement]
    return Linear.logistic(_features(trees, ons, readings), np.array(labels), TRUST, tolerance=1e-5)


def _distinct(readings: Readings) -> Readings:
    """Readings with the same spans become one, under all their names."""
    names: dict[tuple[Span, ...], list[str]] = {}
    for name, spans in readings.items():
        names.setdefault(tuple(spans), []).append(name)
    return {"+".join(own): list(spans) for spans, own in names.items()}


def _words(trees: Trees, spans: list[Span]) -> set[int]:
    return {token for span in spans for token in range(*span) if trees.is_word[token]}


def _agreement(ours: set[int], theirs: set[int]) -> float:
    return len(ours & theirs) / len(ours | theirs) if ours or theirs else 1


def _features(trees: Trees, ons: Sequence[On], readings: Sequence[Readings]) -> list[Template]:
    rows, sure = [], [on.head for on in ons if on.confidence >= SURE]
    for on, own in zip(ons, readings, strict=True):
        ruled = crc32(next(iter(own)).split("+")[0].encode())
        for place, (names, spans) in enumerate(own.items()):
            ends = (spans[0][0], spans[-1][1] - 1) if spans else (-1, -1)
            coded = crc32(names.encode()), crc32(names.split("+")[0].encode()), ruled
            sizes = sum(stop - first for first, stop in spans).bit_length(), len(spans)
            gap = max(ends[0] - on.stop, on.first - ends[1] - 1, 0).bit_length()
            holds_on = any(bisect_left(sure, first) < bisect_left(sure, stop) for first, stop in spans)
            rows.append(
                (on.first, on.head, on.stop - 1, on.source_head, *ends, *coded, place == 0, *sizes, gap, holds_on)
            )
    opening, head, closing, source, first, last, names, name, rule, is_ruled, size, pieces, gap, holds = np.array(
        rows
    ).T
    t, is_mark = trees.tokens, np.array(trees.is_mark)
    lemma, xpos, dep, before, after = t.lemma, t.xpos, t.dep, t.at(-1)[first], t.at(1)[last]
    side, top = (
        np.sign(first - head) + 3 * (first < 0),
        t.heads_of(first.clip(0), np.minimum(last, first + HEAD_WITHIN).clip(0) + 1),
    )
    of_on = [lemma[head], xpos[head], dep[head], t.frame[head], lemma[opening], lemma[closing], lemma[t.at(1)[closing]]]
    of_reading = [lemma[first], xpos[first], lemma[before], lemma[after], xpos[after], xpos[last], dep[after], dep[top]]
    of_reading += [size, pieces, gap, lemma[top], xpos[top], t.quoted[first] == t.quoted[head], top == source]
    return [
        *((column,) for column in (names, name, is_ruled, holds)),
        *((name, column) for column in (*of_on, *of_reading, rule, source < 0)),
        *((side, column) for column in (*of_on, *of_reading)),
        (names, rule),
        (side, gap, lemma[head]),
        (side, dep[top], lemma[head]),
        (side, dep[top], t.head[top] == head, xpos[head], dep[head]),
        (side, gap, lemma[after], after < 0, t.at(2)[last] < 0),
        (side, is_mark[before], t.quoted[first], t.quoted[last], t.has_quote[head], pieces),
        (side, lemma[after], dep[t.at(2)[last]], xpos[t.at(2)[last]]),
    ]
