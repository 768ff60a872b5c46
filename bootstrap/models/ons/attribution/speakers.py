"""One name for each speaker throughout a document. Where the text leaves it in doubt, there is none."""

from bisect import bisect_left
from collections import deque
from itertools import pairwise
from math import log1p

import numpy as np

from bootstrap.models.ons.attribution.names import PERSONS, Agent, Names
from bootstrap.models.ons.attribution.trees import On, Span, Trees
from patterns.languages.plain import readable

REMEMBERED = 12  # subjects and speakers that a pronoun may go back to
JUST_NOW = 5  # sentences
WRITER = "the writer"  # who says "I" or "we" outside all quotations


def name_speakers(trees: Trees, ons: list[On]) -> None:
    """The ons are in order, and nested."""
    s, tokens = trees.tokens.syntax, trees.tokens
    is_name = s.pos("PROPN") & ~s.lemma_in(*trees.language.calendar) & np.array(trees.is_word)
    is_name |= s.lemma_in("-") & np.roll(is_name, 1) & np.roll(is_name, -1)
    links = s.pos("ADP") & np.roll(is_name, 1) & np.roll(is_name & s.has("flat"), -1)  # "Ministerio del Interior"
    is_name |= links
    joins = (
        is_name
        & np.roll(is_name, -1)
        & (tokens.at(1) >= 0)
        & ((s.head > s.tokens) & ~s.has("nsubj", "obl", "nmod", "obj") | np.roll(s.has("flat") | links, -1))
    )
    runs = list(
        zip(
            np.flatnonzero(is_name & ~np.roll(joins, 1)).tolist(),
            (np.flatnonzero(is_name & ~joins) + 1).tolist(),
            strict=True,
        )
    )
    subjects = np.flatnonzero(s.has("nsubj", "nsubj:pass") & s.pos("PROPN", "NOUN", "PRON") & ~tokens.quoted).tolist()
    plural, heads = s.having("Number=Plur").tolist(), [on.head for on in ons]
    for first, stop in pairwise(trees.corpus.document_token_starts.tolist()):
        if own := ons[bisect_left(heads, first) : bisect_left(heads, stop)]:
            names = Names(trees, runs[bisect_left(runs, (first,)) : bisect_left(runs, (stop,))])
            _Reader(trees, names, plural).read(
                own, subjects[bisect_left(subjects, first) : bisect_left(subjects, stop)]
            )


def _outermost(on: On) -> On:
    while on.within:
        on = on.within
    return on


class _Reader:
    """Goes through one document, keeping track of who has been spoken of."""

    def __init__(self, trees: Trees, names: Names, plural: list[bool]) -> None:
        self.trees, self.names, self.plural = trees, names, plural
        self.recent: deque[tuple[Agent, bool, int]] = deque(maxlen=REMEMBERED)
        """Each with whether it spoke, and its sentence. The latest is first."""
        self.by_role: dict[str, Agent] = {}
        self.unnamed: dict[tuple[str, bool], deque[Agent]] = {}

    def read(self, ons: list[On], subjects: list[int]) -> None:
        trees, agents = self.trees, dict[int, Agent | None]()
        sources = {on.source_head: on for on in reversed(ons) if on.source}
        understood = {on.head: on for on in ons if not on.source and trees.tokens.has_dropped_subject[on.head]}
        for token in sorted({*subjects, *sources, *understood}):
            on = sources.get(token) or understood.get(token)
            if token in understood:
                agent = agents[token] = self._antecedent("they" if self._is_plural_verb(token) else "anyone", token)
            else:
                agent = agents[token] = self._agent(token, on.source if on else None)
            if agent and not trees.quotation_at(token):
                self.recent.appendleft((agent, bool(on and on.within is None), trees.sentence[token]))
                self.by_role |= dict.fromkeys(agent.roles, agent)
        for on in ons:
            holder: On | None = on
            while holder and trees.is_first_person(holder.source_head):
                holder = holder.within
            speaking = holder or on
            agent = agents.get(speaking.head if speaking.head in understood else speaking.source_head)
            is_writer = on.source and not holder and not trees.quotation_at(_outermost(on).head)
            on.speaker = agent.name if agent else WRITER if is_writer else None
            if agent and agent.is_person and trees.language.pronoun_classes.get(trees.lemma[on.source_head]) == "we":
                on.speaker = f"{agent.name} and others"  # A body's "we" is itself, but a person's is a group.

    def _agent(self, token: int, span: Span | None) -> Agent | None:
        trees = self.trees
        kind = trees.language.pronoun_classes.get(trees.form[token].lower())
        if trees.upos[token] == "PRON" or (trees.upos[token] == "DET" and trees.dep[token] == "nmod:poss"):
            if trees.form[token] in trees.language.polite_pronouns and trees.tokens.capitalised[token]:
                return None
            if kind == "she" and trees.dep[token] == "nsubj" and self._is_plural_verb(trees.head[token]):
                kind = "they"  # "sie" is both.
            if kind in ("I", "we") and trees.quotation_at(token):
                return self._last_speaker(token, 0)
            return self._antecedent(kind, token) if kind in ("he", "she", "it", "they") else None
        is_body = trees.upos[token] == "NOUN" and trees.lemma[token].endswith(trees.language.group_nouns)
        titled = -1 if is_body else trees.child(token, "flat")  # "Universität Wien" is not "Wien".
        beside = [trees.child(token, "appos"), titled, trees.head[token] if trees.dep[token] == "appos" else -1]
        named = [self.names.at[t] for t in (token, *beside) if t in self.names.at]
        if agent := next((a for a in named if a.words[-1] not in trees.language.offices), None):
            agent.roles.update(trees.lemma[t] for t in (token, *beside) if trees.upos[t] == "NOUN")
            agent.roles.update(
                trees.lemma[t] for t in trees.children(token) if trees.upos[t] == "NOUN" and trees.dep[t] == "compound"
            )
            if not agent.pronoun and not agent.roles.isdisjoint(trees.language.offices):
                agent.pronoun = "person"
            return agent
        return self._described(token, span)

    def _is_plural_verb(self, token: int) -> bool:
        helper = self.trees.child(token, "aux")
        return self.trees.upos[token] == "VERB" and self.plural[token if helper < 0 else helper]

    def _described(self, token: int, span: Span | None) -> Agent:
        """Who a phrase without a name stands for: "the senator", "two officials"."""
        trees = self.trees
        role, determiner = trees.lemma[token], trees.lemma[trees.child(token, "det")]
        is_new = determiner in trees.language.introducers
        modifiers = {
            trees.lemma[t] for t in trees.children(token) if trees.dep[t] in ("amod", "compound", "nmod", "nmod:poss")
        }
        if role in self.by_role and not is_new and not self.plural[token]:
            return self.by_role[role]
        is_person = role in trees.language.offices or role in trees.language.honorifics
        is_person |= role.endswith(trees.language.person_suffixes) and role not in trees.language.group_nouns
        if is_person and determiner in trees.language.articles and not is_new and not self.plural[token]:
            titled = self.names.by_title.get(role, ())
            if agent := max(titled, key=lambda agent: agent.mentions, default=None) or self._last_speaker(token, 1):
                agent.roles.add(role)
                return agent
        earlier = self.unnamed.setdefault((role, self.plural[token]), deque(maxlen=REMEMBERED))
        if agent := next((a for a in earlier if not is_new and (not modifiers or modifiers & set(a.words))), None):
            return agent
        pronoun = (
            "they"
            if self.plural[token]
            else "it"
            if role in trees.language.group_nouns
            else "person"
            if is_person
            else "thing"
        )
        text = readable(trees.text(*span or (max(trees.subtree(token)[0], token - 3), token + 1)), trees.language)
        if determiner and not text[1:2].isupper():
            text = text[0].lower() + text[1:]
        earlier.appendleft(agent := Agent(text, tuple(modifiers), pronoun))
        return agent

    def _last_speaker(self, token: int, least_gap: int) -> Agent | None:
        """The named person who was speaking, if that was only just now."""
        for agent, spoke, sentence in self.recent:
            if spoke and agent.mentions and agent.is_person and self.trees.sentence[token] - sentence <= JUST_NOW:
                return agent if self.trees.sentence[token] - sentence >= least_gap else None
        return None

    def _antecedent(self, kind: str, token: int) -> Agent | None:
        """The latest that fits. One who has just spoken, or whose kind is known, is worth going further back for."""

        def worth(place: int) -> float:
            agent, spoke, sentence = self.recent[place]
            known = agent.pronoun
            if kind in PERSONS:
                fit = {kind: 2, "person": 1.5, "": 1 if len(agent.words) > 1 else 0, "thing": -1 if spoke else -9}.get(
                    known, -9
                )
            elif kind == "anyone":
                fit = 1 if agent.is_person else 0 if spoke and known in ("", "it") else -9
            else:
                fit = {kind: 1, "": 0.5 if kind == "it" else -9, "thing": 0.5 if kind == "it" else -9}.get(known, -9)
            return (
                fit
                + 2 * spoke
                + 0.4 * log1p(agent.mentions)
                - 0.3 * place
                - 0.3 * (self.trees.sentence[token] - sentence)
            )

        best = max(range(len(self.recent)), key=worth, default=None)
        if best is None or worth(best) < -3:
            return None
        agent = self.recent[best][0]
        if kind in PERSONS:
            agent.pronoun = kind
        return agent
