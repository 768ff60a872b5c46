"""The people and bodies that a document names, each under its fullest name."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bootstrap.models.ons.attribution.trees import Span, Trees

PERSONS = ("he", "she", "person")
LONGEST_PERSON = 4  # words. Before those come titles that we do not know.


@dataclass(eq=False)
class Agent:
    name: str
    words: tuple[str, ...] = ()
    """Of a name, in lower case and without titles."""
    pronoun: str = ""
    """The class of pronoun that stands for it, where that is known. It is `person` for he or she."""
    roles: set[str] = field(default_factory=set)
    mentions: int = 0
    """Of its name."""

    @property
    def is_person(self) -> bool:
        return self.pronoun in PERSONS or (not self.pronoun and len(self.words) > 1)


class Names:
    def __init__(self, trees: Trees, runs: list[Span]) -> None:
        """`runs` are the document's names, in order."""
        self.trees, self.at = trees, dict[int, Agent]()
        self.by_title: dict[str, list[Agent]] = defaultdict(list)
        parts = [(run, *self._split(*run)) for run in runs]
        spellings = Counter(trees.text(*core) for _, core, _ in parts)
        agents: dict[tuple[str, ...], Agent] = {}
        by_word: dict[str, list[Agent]] = defaultdict(list)
        longest_first = sorted(parts, key=lambda part: (part[1][0] - part[1][1], -spellings[trees.text(*part[1])]))
        for (first, stop), core, titles in longest_first:
            words = tuple(form.lower().rstrip(".") for form in trees.form[slice(*core)])
            pronoun = next(filter(None, map(trees.language.honorifics.get, titles)), "person" if titles else "")
            key = (*words, pronoun) if len(words) == 1 and pronoun in ("he", "she") else words
            if not (
                agent := agents.get(key)
                or self._fuller(words, pronoun, spellings[trees.text(*core)], by_word[words[-1]])
            ):
                others = trees.language.and_others
                with_others = "".join(trees.form[stop : stop + 2]).rstrip(".") == others.replace(" ", "").rstrip(".")
                agent = Agent(" ".join([*trees.text(*core).split(), *[others] * with_others]), words)
                for word in set(words):
                    by_word[word].append(agent)
            agents[key], agent.mentions = agent, agent.mentions + 1
            has_article = trees.lemma[first - 1] in trees.language.articles and not titles
            if words[-1] in trees.language.group_nouns or (has_article and trees.head[stop - 1] < first - 1):
                agent.pronoun = agent.pronoun or "it"
            elif pronoun and agent.pronoun not in ("he", "she"):
                agent.pronoun = pronoun
            for title in set(titles) - agent.roles:
                self.by_title[title].append(agent)
            agent.roles.update(titles)
            for token in range(first, stop):
                self.at[token] = agent

    def _split(self, first: int, stop: int) -> tuple[Span, list[str]]:
        """The name proper, and the titles before it."""
        language, words = self.trees.language, [form.lower().rstrip(".") for form in self.trees.form[first:stop]]
        titles = [n for n, word in enumerate(words) if word in language.offices or word in language.honorifics]
        if words[-1] in language.group_nouns or (titles and titles[-1] == len(words) - 1):
            return (first, stop), []
        core = self.trees.trimmed(max(first + (titles[-1] + 1 if titles else 0), stop - LONGEST_PERSON), stop)
        return (core, [words[n] for n in titles]) if core[0] < core[1] else ((first, stop), [])

    def _fuller(self, words: tuple[str, ...], pronoun: str, uses: int, alike: list[Agent]) -> Agent | None:
        """A short name goes to the most mentioned of the longer ones that end or start with it."""

        def fits(agent: Agent) -> bool:
            if {pronoun, agent.pronoun} == {"he", "she"} or len(agent.words) <= len(words) - (agent.words == words):
                return False
            is_body = (
                agent.words[-1] in self.trees.language.group_nouns or agent.words[-1] in self.trees.language.offices
            )
            if agent.words[-len(words) :] == words:
                return True
            if len(words) == 1 and agent.pronoun not in PERSONS and uses > agent.mentions + 1:
                return False  # "Walmart" is no short form of "Walmart Canada".
            return not is_body and agent.words[0] == words[0] and (len(words) == 1 or agent.words[-1] == words[-1])

        return max(filter(fits, alike), key=lambda agent: (agent.words[-1] == words[-1], agent.mentions), default=None)
