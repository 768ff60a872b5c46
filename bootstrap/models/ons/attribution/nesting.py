"""Which on's content holds which, and whose is a quotation that stands alone."""

from bisect import bisect_left

from bootstrap.models.ons.attribution.trees import On, Span, Trees


def nest(ons: list[On]) -> None:
    """The ons are in order. Each is within the on with the shortest content that holds it, so there is no cycle."""
    heads, sizes = [on.head for on in ons], [sum(stop - first for first, stop in on.content) for on in ons]
    for on in ons:
        on.within = None
    placed: set[int] = set()
    for number in sorted(range(len(ons)), key=lambda n: -sizes[n]):
        placed.add(number)
        for first, stop in ons[number].content:
            for inner in range(bisect_left(heads, first), bisect_left(heads, stop)):
                if inner not in placed:
                    ons[inner].within = ons[number]


def adopt_passages(trees: Trees, ons: list[On]) -> None:
    """A quotation or a reported sentence with no reporting clause carries on the speech that came just before it."""
    outer = [on for on in ons if not trees.quotation_at(on.head) and trees.upos[on.head] != "NOUN"]
    heads = [on.head for on in outer]
    owners = {q: on for on in reversed(outer) for span in on.content for q in trees.quotations_in(*span)}
    adopted: dict[int, On] = {}  # by the sentence in which the passage ends
    for first, stop in sorted([*(q for q in trees.quotations if q not in owners), *_reported_sentences(trees, outer)]):
        opening, closing = trees.sentence_of(first)[0], trees.sentence_of(stop - 1)[1]
        if trees.trimmed(opening, closing) != trees.trimmed(first, stop):
            continue
        last = trees.trimmed(0, first)[1] - 1
        if last < 0 or trees.document_of(last) != trees.document_of(first):
            continue
        earlier = outer[bisect_left(heads, trees.sentence_of(last)[0]) : bisect_left(heads, first)]
        speaking = [
            on for on in earlier if on.within is None and (on.source or trees.tokens.has_dropped_subject[on.head])
        ]
        if not trees.quotation_at(first):  # The reported mood is never the writer's own.
            speaking = [on for on in speaking if not trees.is_first_person(on.source_head)]
        quoting = owners.get(quotation) if (quotation := trees.quotation_at(last)) else None
        if owner := adopted.get(trees.sentence[last]) or quoting or (speaking[-1] if speaking else None):
            owner.content.append(trees.trimmed(first, stop))
            adopted[trees.sentence[stop - 1]] = owner


def _reported_sentences(trees: Trees, outer: list[On]) -> list[Span]:
    """Those whose main verb is in the reported mood, and in no content yet."""
    roots = [head for head in trees.tokens.reported_clauses if trees.head[head] < 0 and not trees.quotation_at(head)]
    held = {t for on in outer for span in on.content for t in range(*span)} if roots else set()
    return [trees.sentence_of(root) for root in roots if root not in held]
