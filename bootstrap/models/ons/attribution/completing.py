"""From the spans of a batch's ons to whole attributions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bootstrap.models.ons.attribution.choosing import choose, learn_chooser
from bootstrap.models.ons.attribution.content import content_readings
from bootstrap.models.ons.attribution.cues import placed_ons
from bootstrap.models.ons.attribution.nesting import adopt_passages, nest
from bootstrap.models.ons.attribution.sources import add_sources, source_readings
from bootstrap.models.ons.attribution.trees import On, Span, Trees
from bootstrap.models.ons.linear import Linear
from bootstrap.models.ons.spans import Spans
from bootstrap.models.ons.unlabelled import WordEvidence
from patterns.corpus import Ints

FEW_NESTED = 0.03  # Where all ons are marked, about a third are nested.


@dataclass
class Choosers:
    """What annotation with contents teaches, beyond where the ons are."""

    source: Linear
    content: Linear
    is_flat: bool
    """Whether it marked only the outermost ons. The label-free tagger then supplies the nested ones."""


def attribute(
    trees: Trees, spans: Spans, evidence: WordEvidence, threshold: float, choosers: Choosers | None, placed: bool
) -> list[On]:
    """The ons in order, with all but their speakers. `placed` adds those that only their place gives away."""
    ons = _as_ons(trees, spans)
    ons += [on for on in placed_ons(trees, ons) if on.confidence >= threshold and (placed or on.content)]
    ons = _completed(trees, ons, evidence.source, choosers)
    nest(ons)
    adopt_passages(trees, ons)
    nest(ons)
    if choosers and choosers.is_flat:
        ons = _with_nested(
            trees, ons, _as_ons(trees, evidence.spans.where(evidence.spans.confidence >= threshold)), evidence.source
        )
    return ons


def learn_choosers(
    trees: Trees, spans: Spans, rule_sources: Ints, sources: Sequence[list[Span]], contents: Sequence[list[Span]]
) -> Choosers:
    """The spans are the annotated ons, and the last two arguments their sources and contents."""
    ons = _as_ons(trees, spans)
    add_sources(trees, ons, rule_sources)
    source = learn_chooser(trees, ons, [source_readings(trees, on) for on in ons], sources)
    _choose_sources(trees, ons, source)
    content = learn_chooser(trees, ons, [content_readings(trees, on) for on in ons], contents)
    for on, own in zip(ons, contents, strict=True):
        on.content = own
    nest(ons)
    return Choosers(source, content, sum(on.within is not None for on in ons) < FEW_NESTED * len(ons))


def _with_nested(trees: Trees, outer: list[On], others: list[On], sources: Ints) -> list[On]:
    """The outer ons, and those of the others that lie in their contents."""
    holder = {token: span for on in outer for span in on.content for token in range(*span)}
    taken = {token for on in outer for token in range(on.first, on.stop)}
    inner = [on for on in others if on.head in holder and taken.isdisjoint(range(on.first, on.stop))]
    for on in _completed(trees, inner, sources, None):
        low, high = holder[on.head]
        on.content = [(max(a, low), min(b, high)) for a, b in on.content if a < high and low < b]
    nest(ons := sorted(outer + inner, key=lambda on: on.first))
    return ons


def _as_ons(trees: Trees, spans: Spans) -> list[On]:
    columns = (spans.first, spans.stop, trees.tokens.heads_of(spans.first, spans.stop), spans.confidence)
    return [On(*fields) for fields in zip(*(column.tolist() for column in columns), strict=True)]


def _completed(trees: Trees, ons: list[On], sources: Ints, choosers: Choosers | None) -> list[On]:
    ons = sorted(ons, key=lambda on: on.first)
    add_sources(trees, ons, sources)
    open_ons = [on for on in ons if not on.content]
    if choosers:
        _choose_sources(trees, open_ons, choosers.source)
    readings = [content_readings(trees, on, only_first=not choosers) for on in open_ons]
    for on, spans in zip(
        open_ons, choose(choosers.content if choosers else None, trees, open_ons, readings), strict=True
    ):
        on.content = spans
    return ons


def _choose_sources(trees: Trees, ons: list[On], chooser: Linear) -> None:
    chosen = choose(chooser, trees, ons, [source_readings(trees, on) for on in ons])
    first, stop = np.array([spans[0] if spans else (0, 1) for spans in chosen], np.int64).reshape(-1, 2).T
    for on, spans, head in zip(ons, chosen, trees.tokens.heads_of(first, stop).tolist(), strict=True):
        on.source, on.source_head = (spans[0], head) if spans else (None, -1)
