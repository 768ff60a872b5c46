"""The tagger that learns from annotation: a CRF over sparse features, and a recurrent network."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bootstrap.ons import chain
from bootstrap.ons.encoded import OWN_WEIGHT, blend
from bootstrap.ons.linear import Linear, Template
from bootstrap.ons.network import Network
from bootstrap.ons.spans import Spans, tags_of
from bootstrap.ons.tokens import Tokens
from bootstrap.ons.unlabelled import Reading
from patterns.corpus import Floats, Ints, Mask

CRF_WEIGHT, NETWORK_WEIGHT = 0.3, 0.45


@dataclass
class Supervised:
    crf: Linear
    transitions: Floats
    network: Network
    kind: Linear

    def find(self, tokens: Tokens, reading: Reading, encoded: Floats | None = None) -> Spans:
        """A product of experts. `encoded` is an encoder's log probability of each tag."""
        scores = CRF_WEIGHT * self.crf.scores(sparse_features(tokens, reading))[:-1]
        scores += NETWORK_WEIGHT * self.network.scores(tokens, reading)
        transitions = CRF_WEIGHT * self.transitions
        if encoded is not None:
            scores, transitions = blend(scores, encoded), OWN_WEIGHT * transitions
        lattice = chain.forward_backward(scores, transitions, tokens.corpus.sentence_starts)
        candidates = chain.candidate_spans(lattice)
        return chain.best_spans(candidates, chain.chance_of_touching(lattice, candidates))


def sparse_features(tokens: Tokens, reading: Reading) -> Iterator[Template]:
    s, child, head, frame = tokens.syntax, tokens.child, tokens.head, tokens.frame
    lemma, upos, xpos, dep = tokens.lemma, tokens.upos, tokens.xpos, tokens.dep
    before, after, distance = tokens.at(-1), tokens.at(1), tokens.way_to_head(4)
    source, obj, preposition = tokens.source, child("obj"), lemma[s.preposition[0]]

    yield from ((tokens.form,), (lemma,), (xpos,), (xpos, dep), (xpos, frame), (upos, dep, frame))
    for column in (upos, xpos, dep, frame, tokens.quoted, upos[source], lemma[obj], lemma[s.particle], lemma[head]):
        yield lemma, column
    for near, far in ((before, tokens.at(-2)), (after, tokens.at(2))):
        yield from ((lemma[near],), (lemma[far],), (xpos, xpos[near]), (xpos, xpos[near], xpos[far]), (dep, dep[near]))
        yield from ((lemma, lemma[near]), (xpos, lemma[near]), (lemma, xpos[near]))
    yield from ((xpos[before], xpos, xpos[after]), (lemma[head],), (lemma[head], dep), (dep, dep[head], upos))
    for column in (lemma, lemma[head], xpos[head], frame[head]):
        yield column, dep, distance
    for column in (preposition, preposition[child("obl", "nmod")]):
        yield from ((lemma, column), (upos, column))
    for relative in (source, obj, child("aux"), child("mark"), child("xcomp"), child("amod", "advmod"), child("conj")):
        yield upos, lemma[relative]
    yield from ((upos[source], dep[source], upos, frame), (tokens.quoted, tokens.has_quote, xpos, dep))
    yield from ((upos, upos[child("nmod:poss")], lemma[child("det")]), (lemma[head[head]], dep, dep[head]))

    chance, by_rule = _steps(reading.chance**0.5, 8), tags_of(reading.spans, len(tokens.all))
    yield from ((chance, upos), (chance, by_rule), (by_rule, xpos), (chance[head], dep, distance))
    yield from ((chance[head], dep, chance), (chance[before], xpos), (chance[after], xpos), (chance[obj], chance))
    yield from ((_steps(grade, 5), upos) for grade in (*reading.known[1:], reading.pattern_grade))
    yield _steps(reading.pattern_grade, 5), chance[obj]
    pattern = np.zeros(len(tokens.all), np.uint64)
    np.maximum.at(pattern, tokens.patterns.anchor, tokens.patterns.key)
    yield (pattern,)


def kind_features(tokens: Tokens, reading: Reading, first: Ints, stop: Ints) -> list[Template]:
    """Whether speech is subjective depends on what is said, so most of these describe the sentence."""
    s, on, grade = tokens.syntax, tokens.heads_of(first, stop), reading.known.subjective
    own = [tokens.lemma, tokens.form, tokens.frame, tokens.quoted, tokens.lemma[tokens.source], tokens.dep]
    own += [_steps(g, 5) for g in reading.known[1:]] + [_steps(reading.subjective_log_odds.clip(-2, 4) / 6 + 1, 12)]
    own += [tokens.lemma[tokens.child("ccomp")]]
    counted: list[Floats | Mask] = [
        grade**2,
        grade > 0.8,
        reading.chance,
        s.tagged("MD"),
        s.pos("ADJ"),
        s.pos("ADV"),
        s.pos("NUM"),
    ]
    counted += [s.has("cop"), s.lemma_in("not", "no", "never"), s.lemma_in("should", "must"), s.lemma_in("i", "we")]
    levels = [tokens.sentence_sums(values)[on] for values in counted]
    is_speech = reading.known.speech[on] > reading.known.private_state[on]
    templates: list[Template] = [(column[on],) for column in own] + [((stop - first).clip(max=4),)]
    templates += [(is_speech, level > least) for level in levels for least in (0.5, 1.5, 2.5, 4.5)]
    return [*templates, (is_speech, tokens.has_quote[on])]


def _steps(grades: Floats, count: int) -> Ints:
    return (grades * count).astype(np.int64)
