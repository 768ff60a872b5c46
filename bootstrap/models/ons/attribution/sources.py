"""Each on's source: the one that the grammar gives, and the others that a trained tagger may choose."""

from bootstrap.models.ons.attribution.trees import On, Readings, Trees, token_columns
from bootstrap.models.ons.sources import noun_phrases
from patterns.corpus import Ints

NOMINAL = ("NOUN", "PROPN", "PRON")
NEAR = 11  # tokens between a quotation and its verb
FURTHEST = 30  # tokens between an on and a subject that may be its source


def add_sources(trees: Trees, ons: list[On], sources: Ints) -> None:
    """`sources` has each token's, if it were an on."""
    first, stop, head = token_columns(ons)
    found = (sources[head], *noun_phrases(trees.tokens, sources[head], first, stop))
    for on, source, low, high in zip(ons, *(column.tolist() for column in found), strict=True):
        if not on.source:
            on.source, on.source_head = ((low, high), source) if 0 <= low < high else (None, -1)
            _leave_dateline(trees, on)
            _mend(trees, on)


def source_readings(trees: Trees, on: On) -> Readings:
    heads = {trees.dep[child]: child for child in reversed(trees.children(on.head))}
    first, stop = trees.sentence_of(on.head)
    before = range(on.first - 1, max(first, on.first - FURTHEST) - 1, -1)
    subjects = [token for token in before if trees.dep[token] in ("nsubj", "nsubj:pass", "nmod:poss")]
    heads |= {f"subject {number}": token for number, token in enumerate(subjects[:3])}
    heads |= {"head": trees.head[on.head], "previous": next((t for t in before if trees.upos[t] in NOMINAL), -1)}
    heads["next"] = next(
        (t for t in range(on.stop, stop) if trees.upos[t] in NOMINAL and trees.dep[t] != "compound"), -1
    )
    found: Readings = {"rule": [on.source] if on.source else [], "none": []}
    for name, head in heads.items():
        if trees.upos[head] in (*NOMINAL, "NUM") and not on.first <= head < on.stop:
            low, high = trees.subtree(head)
            low, high = (low, min(high, on.first)) if head < on.first else (max(low, on.stop), high)
            clauses = [
                trees.subtree(child)[0]
                for child in trees.children(head)
                if trees.dep[child] in ("acl", "acl:relcl", "appos", "punct")
            ]
            found[name] = [
                trees.trimmed(low + (trees.dep[low] == "case"), min([high, *(t for t in clauses if t > head)]))
            ]
    return {name: [span for span in spans if span[0] < span[1]] for name, spans in found.items()}


def _leave_dateline(trees: Trees, on: On) -> None:
    if not on.source or on.source[0] >= (first := trees.body_of(on.head)[0]):
        return
    if on.source_head < first:
        heads = (t for t in range(first, on.first) if trees.upos[t] in NOMINAL and not t < trees.head[t] < on.first)
        on.source_head = next(heads, -1)
    stop = next(
        (t for t in range(on.source_head + 1, on.first) if not trees.is_word[t] or trees.dep[t] == "case"), on.first
    )
    on.source = (first, stop) if on.source_head >= 0 else None


def _mend(trees: Trees, on: On) -> None:
    """After a quotation, a parser often takes the speaker for the verb's object, or a quoted word for its subject."""
    own = trees.quotation_at(on.head)
    if trees.upos[on.head] != "VERB" or (on.source and trees.quotation_at(on.source_head) == own):
        return
    first, stop = trees.sentence_of(on.head)
    earliest = max(first - 1, trees.document_at(first)[0], on.first - NEAR)
    mark = next((t for t in range(on.first - 1, earliest - 1, -1) if trees.is_mark[t]), -1)
    if own or (mark < 0 and not (on.first > first and trees.form[on.first - 1] == ",")):
        return
    low, high = trees.trimmed(mark + 1, on.first) if mark >= 0 else (0, 0)
    if low == high:
        low, high = (
            on.stop,
            next((t for t in range(on.stop, stop) if trees.form[t] in ",.;" or trees.dep[t] == "case"), stop),
        )
    if heads := [t for t in range(low, high) if trees.upos[t] in NOMINAL and not low <= trees.head[t] < high]:
        on.source, on.source_head = (low, high), heads[0]
