"""The tagger that learns from annotation: a CRF over sparse features, and a recurrent network."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bootstrap.models.ons import crf
from bootstrap.models.ons.attribution.completing import Choosers
from bootstrap.models.ons.encoded import OWN_WEIGHT, blend
from bootstrap.models.ons.linear import Linear, Template
from bootstrap.models.ons.network import Network
from bootstrap.models.ons.spans import Spans, tags_of
from bootstrap.models.ons.tokens import Tokens
from bootstrap.models.ons.unlabelled import WordEvidence
from patterns.corpus import Floats, Ints, Mask

CRF_WEIGHT, NETWORK_WEIGHT = 0.3, 0.45  # of each model's scores; tuned on a held-out quarter of MPQA's doclist.train


@dataclass
class Supervised:
    crf: Linear
    transitions: Floats
    network: Network
    kind: Linear | None
    """None if the annotation had no kinds, as `choosers` is if it had no contents."""
    choosers: Choosers | None

    def find(self, tokens: Tokens, evidence: WordEvidence, encoded: Floats | None = None) -> Spans:
        """A product of experts. `encoded` is an encoder's log probability of each tag."""
        scores = CRF_WEIGHT * self.crf.scores(sparse_features(tokens, evidence))[:-1]
        scores += NETWORK_WEIGHT * self.network.scores(tokens, evidence)
        transitions = CRF_WEIGHT * self.transitions
        if encoded is not None:
            scores, transitions = blend(scores, encoded), OWN_WEIGHT * transitions
        lattice = crf.forward_backward(scores, transitions, tokens.corpus.sentence_starts)
        candidates = crf.candidate_spans(lattice)
        return crf.best_spans(candidates, crf.chance_of_touching(lattice, candidates))


def sparse_features(tokens: Tokens, evidence: WordEvidence) -> Iterator[Template]:
    s, child, head, frame = tokens.syntax, tokens.child, tokens.head, tokens.frame
    lemma, upos, xpos, dep = tokens.lemma, tokens.upos, tokens.xpos, tokens.dep
    before, after, distance = tokens.at(-1), tokens.at(1), tokens.way_to_head(4)
    source, obj, preposition = evidence.source, child("obj"), lemma[s.preposition[0]]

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

    chance, by_rule = _steps(evidence.chance**0.5, 8), tags_of(evidence.spans, len(tokens.all))
    yield from ((chance, upos), (chance, by_rule), (by_rule, xpos), (chance[head], dep, distance))
    yield from ((chance[head], dep, chance), (chance[before], xpos), (chance[after], xpos), (chance[obj], chance))
    yield from ((_steps(score, 5), upos) for score in (*evidence.known[1:], evidence.pattern_score))
    yield _steps(evidence.pattern_score, 5), chance[obj]
    pattern = np.zeros(len(tokens.all), np.uint64)
    np.maximum.at(pattern, tokens.patterns.anchor, tokens.patterns.key)
    yield (pattern,)


def kind_features(tokens: Tokens, evidence: WordEvidence, first: Ints, stop: Ints) -> list[Template]:
    """Whether speech is subjective depends on what is said, so most of these describe the sentence."""
    s, on, score = tokens.syntax, tokens.heads_of(first, stop), evidence.known.subjective
    own = [tokens.lemma, tokens.form, tokens.frame, tokens.quoted, tokens.lemma[evidence.source], tokens.dep]
    own += [_steps(g, 5) for g in evidence.known[1:]] + [_steps(evidence.subjective_log_odds.clip(-2, 4) / 6 + 1, 12)]
    own += [tokens.lemma[tokens.child("ccomp")]]
    counted: list[Floats | Mask] = [
        score**2,
        score > 0.8,
        evidence.chance,
        s.modal,
        s.pos("ADJ"),
        s.pos("ADV"),
        s.pos("NUM"),
    ]
    counted += [s.has("cop"), s.lemma_in(*s.language.negators, *s.language.negative_determiners)]
    counted += [s.lemma_in(*s.language.obligation_modals), s.lemma_in(*s.language.first_person)]
    levels = [tokens.sentence_sums(values)[on] for values in counted]
    is_speech = evidence.known.speech[on] > evidence.known.private_state[on]
    templates: list[Template] = [(column[on],) for column in own] + [((stop - first).clip(max=4),)]
    templates += [(is_speech, level > least) for level in levels for least in (0.5, 1.5, 2.5, 4.5)]
    return [*templates, (is_speech, tokens.has_quote[on])]


def _steps(scores: Floats, count: int) -> Ints:
    return (scores * count).astype(np.int64)
