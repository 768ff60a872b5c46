"""What is said, thought or felt: found by rule from the parse, the order of the words and the quotation marks."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from bootstrap.models.ons.attribution.trees import On, Readings, Span, Trees

MOST_CUTS = 4  # places where a content may end early
LONGEST_PAUSE = 5  # marks of punctuation between the reported words and their clause
CLAUSES = ("ccomp", "xcomp", "acl", "csubj", "csubj:pass")


class _Clause(NamedTuple):
    """An on in its sentence."""

    on: On
    head: int
    first: int
    """Of the sentence, or of its part within the on's quotation, as is `stop`."""
    stop: int
    frame: Span
    dependents: list[int]
    """Of the head, without the on's own words and its source."""
    later: list[int]
    """Those after the on."""
    complement: int


def content_readings(trees: Trees, on: On, only_first: bool = False) -> Readings:
    """`only_first` saves the work on those that the rules would not choose."""
    clause, found = _clause(trees, on), Readings()
    for name, spans in chain(_by_rule(trees, clause), [("none", [])], _alternatives(trees, clause)):
        found.setdefault(name, _tidied(trees, on, spans))
        if only_first:
            break
    return found


def _clause(trees: Trees, on: On) -> _Clause:
    head = _governor(trees, on)
    opening, closing = trees.quotation_at(on.head) or (0, len(trees.corpus))
    first, stop = trees.body_of(on.head)
    outside = [child for child in trees.children(head) if trees.is_word[child] and not on.first <= child < on.stop]
    own = [child for child in outside if not _holds(trees.subtree(child), on.source_head)]
    later = [child for child in own if child >= on.stop]
    complement = next((child for child in later if trees.dep[child] in CLAUSES), -1)
    return _Clause(
        on, head, max(first, opening), min(stop, closing), _frame(trees, on, head, outside), own, later, complement
    )


def _by_rule(trees: Trees, clause: _Clause) -> Iterator[tuple[str, list[Span]]]:
    """The readings that the grammar supports, best first."""
    on, head, stop = clause.on, clause.head, clause.stop
    subject, after = trees.child(head, "nsubj:pass", "csubj", "csubj:pass"), _after(trees, clause)
    if trees.tokens.cites[on.first]:
        low, high = trees.subtree(head if trees.dep[head] not in ("case", "fixed") else trees.head[head])
        yield "cited", [(clause.first, min(low, on.first)), (max(high, on.source[1] if on.source else 0), stop)]
    if subject >= 0 and subject != on.source_head and trees.lemma[subject] not in trees.language.expletives:
        yield "subject", [trees.subtree(subject), *after]
    if before := _before(trees, clause):
        yield "before", before
    if after:
        yield "after", after
    if trees.upos[head] == "VERB" and not trees.quotation_at(head):
        near = trees.quotations_in(on.stop, min(stop + 2, trees.document_at(head)[1]))
        if quoted := [q for q in near if q[0] > on.stop and (q[0] < stop or trees.form[q[0] - 2] in (":", ","))]:
            yield "quotation", [(quoted[0][0], quoted[-1][1])]


def _alternatives(trees: Trees, clause: _Clause) -> Iterator[tuple[str, list[Span]]]:
    """What annotators may prefer, and where the content lies when the parse is wrong."""
    on, head, first, stop, frame = clause[:5]
    after, rest = _after(trees, clause), max(on.stop, frame[1] if frame[1] < stop - 2 else 0)
    yield "before", _surrounding(trees, clause)
    yield "rest", [(rest, stop)]
    yield "subtree", [(on.stop, trees.subtree(head)[1])]
    yield "sentence", [(first, frame[0]), (on.stop, stop)]
    yield from ((trees.dep[child], [trees.subtree(child)]) for child in clause.later[:MOST_CUTS])
    start, pauses = after[0][0] if after else rest, (",", ";", *trees.language.dashes)
    cuts = [t for t in range(start + 1, stop) if trees.form[t] in pauses or trees.dep[t] in ("cc", "mark")]
    yield from ((f"cut {number}", [(start, cut)]) for number, cut in enumerate(cuts[:MOST_CUTS]))
    if 0 <= (fronted := trees.child(head, "obj", "obl", "nsubj:pass")) < on.first:
        yield "fronted", [trees.subtree(fronted), *after]
    if trees.dep[head] in ("acl", "acl:relcl") and trees.head[head] != on.source_head:
        yield "antecedent", [(trees.subtree(trees.head[head])[0], frame[0]), *after]


def _before(trees: Trees, clause: _Clause) -> list[Span]:
    """The reported words, if they come before their verb."""
    head, first, frame = clause.head, clause.first, clause.frame
    has_object = any(trees.dep[c] in (*CLAUSES, "obj") and not _holds(frame, c) for c in clause.later)
    goes_on = clause.complement >= 0 and trees.is_mark[trees.subtree(clause.complement)[0]]
    is_participle = trees.dep[head] in ("advcl", "acl", "xcomp") and trees.head[clause.on.source_head] != head
    if trees.upos[head] != "VERB" or (has_object and not goes_on) or is_participle:
        return []
    opening = trees.document_at(head)[0]
    if (
        last := next(
            (t for t in range(frame[0] - 1, max(frame[0] - LONGEST_PAUSE, opening) - 1, -1) if trees.is_word[t]), -1
        )
    ) < 0:
        return []
    quotation = trees.quotation_at(last) if trees.quotation_at(last) != trees.quotation_at(head) else None
    around = _surrounding(trees, clause)
    if last < first:  # A parser ends the sentence at the quotation's own "!" or "?".
        return [quotation, around[1]] if quotation and trees.form[quotation[1] - 1] in ("!", "?", ",") else []
    earlier = [child for child in clause.dependents if child < head]
    is_reported = trees.dep[head] == "parataxis" or any(trees.dep[c] in ("ccomp", "parataxis") for c in earlier)
    return around if last + 1 < frame[0] and (quotation or is_reported) else []


def _surrounding(trees: Trees, clause: _Clause) -> list[Span]:
    frame, stop = clause.frame, clause.stop
    return [(clause.first, frame[0]), (frame[1] if _resumes(trees, clause.head, frame[1], stop) else stop, stop)]


def _after(trees: Trees, clause: _Clause) -> list[Span]:
    parts = [child for child in clause.later if _is_content(trees, clause.head, child, clause.complement)]
    return [(trees.subtree(parts[0])[0], _end(trees, clause.later, parts[-1], clause.stop))] if parts else []


def _governor(trees: Trees, on: On) -> int:
    """The word of the on that the content hangs from: "concern", in "voiced concern that"."""
    inner = (t for t in range(on.stop - 1, on.head, -1) if trees.upos[t] in ("VERB", "NOUN", "ADJ"))
    return next((t for t in inner if any(c >= on.stop and trees.is_word[c] for c in trees.children(t))), on.head)


def _holds(span: Span, token: int) -> bool:
    return span[0] <= token < span[1]


def _frame(trees: Trees, on: On, head: int, dependents: list[int]) -> Span:
    """The reporting clause: the on with its source, and any time, place or hearer."""
    first, stop = on.first, on.stop
    for child in dependents:
        low, high = trees.subtree(child)
        if trees.dep[child] in ("ccomp", "parataxis", "cc") or trees.quotation_at(child) != trees.quotation_at(head):
            continue
        if (
            _holds((low, high), on.source_head)
            or child > head
            or (trees.dep[child] in ("aux", "advmod", "nsubj") and high >= first - 1)
        ):
            first, stop = min(first, low), max(stop, high)
    if on.source and abs(on.source_head - head) < 12:
        first, stop = min(first, on.source[0]), max(stop, on.source[1])
    return trees.trimmed(first, stop)


def _resumes(trees: Trees, head: int, first: int, stop: int) -> bool:
    """Whether the reported words go on after the reporting clause."""
    word = trees.trimmed(first, stop)[0]
    return word < stop and (
        trees.dep[head] == "parataxis" or bool(trees.quotation_at(word)) or trees.form[first] == ","
    )


def _is_content(trees: Trees, head: int, child: int, clause: int) -> bool:
    relation = trees.dep[child]
    if relation in CLAUSES:
        return True
    if relation == "obj":  # Before a clause it is the hearer, but "urged him to go" is about him.
        return clause < 0 or trees.dep[clause] != "ccomp"
    marker = trees.lemma[trees.child(child, "case", "mark")]
    is_topic = marker in trees.language.topic_prepositions and trees.lemma[child] not in trees.language.calendar
    return relation in ("obl", "nmod", "advcl") and is_topic and (clause < 0 or child > clause)


def _end(trees: Trees, later: list[int], last: int, stop: int) -> int:
    """A parser hangs a long report's tail from its verb. It is content, unless it is the speaker's next act."""
    end = trees.subtree(last)[1]
    for child in later[later.index(last) + 1 :]:
        is_next_act = (
            trees.dep[child] in ("conj", "advcl", "parataxis") and trees.child(child, "nsubj", "nsubj:pass", "expl") < 0
        )
        if is_next_act or (trees.dep[last] != "ccomp" and trees.dep[child] not in ("obl", "advmod")):
            break
        end = trees.subtree(child)[1]
    return min(end, stop)


def _tidied(trees: Trees, on: On, spans: list[Span]) -> list[Span]:
    """In order, with whole quotations, without the on and its source, and bare of punctuation and of "that"."""
    own, whole = trees.quotation_at(on.head), []
    for first, stop in sorted(spans):
        first, stop = trees.trimmed(first, stop)
        for quotation in trees.quotations_in(first, stop) if first < stop else ():
            if quotation != own:
                first, stop = min(first, quotation[0]), max(stop, quotation[1])
        whole.append((first, stop))
    for low, high in filter(None, ((on.first, on.stop), on.source)):
        whole = [part for a, b in whole for part in (((a, low), (high, b)) if a < high and low < b else [(a, b)])]
    found: list[Span] = []
    for first, stop in whole:
        first += trees.lemma[first] == trees.language.complementizer and trees.dep[first] == "mark"
        first, stop = trees.trimmed(max(first, found[-1][1] if found else 0), stop)
        if stop - first > 1 or (first < stop and trees.upos[first] not in ("CCONJ", "SCONJ", "ADP")):
            found.append((first, stop))
    return found
