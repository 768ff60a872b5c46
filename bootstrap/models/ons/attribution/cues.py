"""Ons that are known by their place and not by their word: beside a quotation, or after a speaker's label."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from bootstrap.models.ons.attribution.trees import On, Span, Trees

PLACED = 0.8  # the confidence of such an on
REACH = 10  # tokens between a quotation and its verb
LONGEST_LABEL = 4  # tokens
SHORTEST_TURN = 3  # words


def placed_ons(trees: Trees, ons: list[On]) -> list[On]:
    """Those that the given ones, which are in order, lack."""
    firsts, found = [on.first for on in ons], {}
    taken = {token for on in ons for token in range(on.first, on.stop)}
    for quotation in trees.quotations:
        first, stop = trees.sentence_of(quotation[0] - 1)[0], trees.sentence_of(quotation[1] - 1)[1]
        near = ons[bisect_left(firsts, first) : bisect_left(firsts, stop)]
        if all(trees.quotation_at(on.head) for on in near) and (on := _beside(trees, quotation)):
            found[on.head] = on
    found |= {on.head: on for on in _turns(trees)}
    return [on for head, on in found.items() if head not in taken]


def _beside(trees: Trees, quotation: Span) -> On | None:
    (first, stop), form, (start, end) = quotation, trees.form, trees.document_at(quotation[0])
    after = range(stop + 1, min(stop + 1 + REACH, trees.sentence_of(min(stop + 1, len(trees.corpus) - 1))[1]))
    if after and trees.document_of(after[0]) == trees.document_of(first):
        name = _name_at(trees, stop + 2, end)
        if (
            form[stop + 1] in trees.language.dashes
            and name[0] < name[1]
            and (name[1] == end or not trees.is_word[name[1]])
        ):
            return On(stop + 1, stop + 2, stop + 1, PLACED, name, name[1] - 1, [trees.trimmed(*quotation)])
        is_clause = any(tag in ("VERB", "AUX") for tag in trees.upos[first:stop]) or form[first][0].isupper()
        if (
            is_clause
            and (form[stop - 1] in (",", "?", "!") or form[stop + 1] == ",")
            and not trees.breaks_line(after[0])
        ):
            for token in after:
                if trees.is_mark[token]:
                    break
                if trees.upos[token] == "VERB" and trees.dep[token] not in ("amod", "acl", "acl:relcl"):
                    return On(token, token + 1, token, PLACED)
    if (
        first > start + 2
        and form[first - 2] in (",", ":")
        and form[first][0].isupper()
        and trees.sentence[first - 3] == trees.sentence[first - 2]
    ):
        opening = trees.sentence_of(first - 2)[0]
        verbs = (t for t in range(first - 3, max(opening, first - REACH) - 1, -1) if trees.upos[t] == "VERB")
        if (verb := next(verbs, -1)) >= 0 and not trees.quotation_at(verb):
            return On(verb, verb + 1, verb, PLACED)
    return None


def _name_at(trees: Trees, first: int, end: int) -> Span:
    stop = first
    while (
        stop < min(first + LONGEST_LABEL, end)
        and trees.form[stop][0].isupper()
        and (stop == first or not trees.breaks_line(stop))
    ):
        stop += 1
    return first, stop


def _turns(trees: Trees) -> Iterator[On]:
    """Lines of the form `NAME: words`. A header's field is no turn, since it holds no sentence."""
    labels = []
    for colon in np.flatnonzero(trees.corpus.among(trees.corpus.form, ":")).tolist():
        first = trees.sentence_of(colon)[0]
        if first < colon == _name_at(trees, first, colon)[1] and trees.breaks_line(first):
            labels.append((first, colon))
    documents = [trees.document_of(colon) for _, colon in labels]
    for number, (first, colon) in enumerate(labels):
        document = documents[number]
        has_next = documents[number + 1 : number + 2] == [document]
        stop = labels[number + 1][0] if has_next else trees.document_at(colon)[1]
        is_transcript = (has_next or (number and documents[number - 1] == document)) and trees.text(
            first, colon
        ).isupper()
        if not is_transcript:
            stop = next((token for token in range(colon + 2, stop) if trees.breaks_line(token)), stop)
        words = trees.trimmed(colon + 1, stop)
        is_speech = (
            any(tag in ("VERB", "AUX") for tag in trees.upos[slice(*words)]) and words[1] - words[0] >= SHORTEST_TURN
        )
        is_heading = any(word in trees.language.topic_prepositions for word in trees.lemma[first:colon])
        is_named = is_transcript or (set(trees.upos[first:colon]) == {"PROPN"} and not is_heading)
        if is_named and (is_speech or (is_transcript and words[0] < words[1] < stop and trees.form[words[1]] in ".?!")):
            yield On(colon, colon + 1, colon, PLACED, (first, colon), colon - 1, [words])
