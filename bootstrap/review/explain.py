"""Why a word was learned, or was not."""

from dataclasses import dataclass, field
from difflib import get_close_matches

import networkx as nx

from bootstrap.lexicon.entry import Entry, tidy_word, ud_tag
from bootstrap.lexicon.seeds import TAGGED
from bootstrap.output.report import index_if_any
from bootstrap.output.writers import CONTROLS
from bootstrap.review.cards import Pieces, example_pieces, guess_pieces
from bootstrap.review.not_learned import NotLearned
from bootstrap.review.provenance import chain_to, node_name, word_graph
from bootstrap.runs.run import Run
from patterns.autoslog.index import Index
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import some

WORDS_SHOWN = 15


@dataclass
class Explanation:
    """For one part of speech of the word, and one category."""

    word: str
    pos: str
    category: str
    verdict: str
    """In the lexicon: seed, accepted, unreviewed or rejected.

    Outside it: absent, part of speech, rare, competitor, no pattern, below the cut, or pending a resume.
    """
    reason: str
    count: int | None = None
    chain: list[str] = field(default_factory=list)
    """From a seed down to the word."""
    parents: list[str] = field(default_factory=list)
    patterns: list[str] = field(default_factory=list)
    brought_in: list[str] = field(default_factory=list)
    descendants: int = 0
    """The words that lead back to it through each one's strongest parent."""
    examples: list[Pieces] = field(default_factory=list)

    def __str__(self) -> str:
        facts = [self.pos, "" if self.count is None else f"seen {self.count:,}×", self.category]
        details = {
            "Chain": " → ".join(self.chain),
            "Parents": ", ".join(self.parents),
            "Patterns": " | ".join(self.patterns),
            "Brought in": some(self.brought_in, WORDS_SHOWN),
            "Offspring": f"{self.descendants:,}, through strongest parents" if self.descendants else "",
        }
        lines = [f"{self.word} ({', '.join(filter(None, facts))})" if any(facts) else self.word, f"  {self.reason}"]
        lines += [f"  {name + ':':<12}{text}" for name, text in details.items() if text]
        for number, (before, word, after) in enumerate(self.examples):
            sentence = f"{before}[{word}]{after}" if word else before
            lines.append(f"  {'' if number else 'Examples:':<12}{' '.join(sentence.split())}")
        return "\n".join(CONTROLS.sub("\ufffd", line) for line in lines)


def explain_word(run: Run, word: str) -> list[Explanation]:
    """The word may be inflected, and may have a part of speech: `happy/ADJ`."""
    text, pos = " ".join(tidy_word(word).lower().split()), None
    if (tagged := TAGGED.fullmatch(text)) and (pos := ud_tag(tagged[2])):
        text = tagged[1].strip()
    if not text:
        raise LexbootError("Give a word to explain.")
    index, graph, entries = index_if_any(run), word_graph(run), run.entries()
    readings = {}
    if index:
        for number in index.readings(text):
            if pos in (None, index.pos[number]):
                readings[index.words[number].lower(), index.pos[number]] = number

    def is_meant(entry: Entry) -> bool:
        return (entry.term.lower(), entry.pos) in readings or (entry.term.lower() == text and pos in (None, entry.pos))

    found = [_of_entry(run, graph, entry) for entry in entries if is_meant(entry)]
    if index is None:
        lost = "Not in the lexicon. The reason cannot be found without the corpus."
        return found or [Explanation(text, pos or "", "", "absent", lost)]
    not_learned, in_lexicon = NotLearned(run), list(found)
    for (lemma, tag), number in readings.items():
        listed_in = {one.category.lower() for one in in_lexicon if (one.word.lower(), one.pos) == (lemma, tag)}
        found += [
            Explanation(index.words[number], tag, category, verdict, f"Not learned. {reason}")
            for category, verdict, reason in not_learned.of(number, listed_in)
            if listed_in or not in_lexicon or verdict in ("competitor", "below the cut")
        ]
    found = [one for one in found if one.verdict != "part of speech"] or found
    found = [one for one in found if one.pos] or found  # A dictionary's entry says no more than its lemmas.
    for explanation in {(one.word, one.pos): one for one in reversed(found)}.values():
        _add_usage(explanation, index)
    return found or [_absent(index, text, pos)]


def _of_entry(run: Run, graph: nx.DiGraph, entry: Entry) -> Explanation:
    node = node_name(entry.key)
    children = sorted(graph[node], key=lambda child: (graph[node][child]["rank"], -graph.nodes[child]["score"]))
    explanation = Explanation(entry.term, entry.pos or "", entry.category, entry.status, "")
    explanation.brought_in = [graph.nodes[child]["word"] for child in children]
    strongest = nx.subgraph_view(graph, filter_edge=lambda parent, child: graph[parent][child]["rank"] == 1)
    explanation.descendants = len(nx.descendants(strongest, node))

    strength = f" as {entry.strength}" if entry.strength else ""
    standing = {
        "seed": "It is a seed" + (", but the corpus lacks it." if entry.term in run.learned.missing else "."),
        "accepted": f"You accepted it{strength}.",
        "rejected": "You rejected it, so it is never exported or learned again.",
        "unreviewed": "Not reviewed yet" + (f"; suggested{strength}." if strength else "."),
    }[entry.status]
    explanation.reason = standing
    own = [candidate for candidate in run.learned.candidates if candidate.category.lower() == entry.category.lower()]
    for rank, c in enumerate(own, 1):
        if c.key == entry.key:
            finders = ", ".join(f"{name} in cycle {cycle}" for name, cycle in c.found_by.items())
            explanation.reason = f"Learned: rank {rank:,} of {len(own):,}, score {c.weight:.3f}. "
            explanation.reason += (f"Found by {finders}. " if finders else "") + standing
            explanation.chain, explanation.parents, explanation.patterns = chain_to(graph, node), c.parents, c.patterns
            explanation.count, explanation.examples = c.count, [guess_pieces(c.example, c.term)] if c.example else []
    return explanation


def _add_usage(explanation: Explanation, index: Index) -> None:
    if (number := index.number(explanation.word, explanation.pos)) is not None:
        explanation.count = int(index.counts[number])
        explanation.examples = [example_pieces(*example) for example in index.examples(number)]


def _absent(index: Index, text: str, pos: str | None) -> Explanation:
    reason = f"Not learned. The corpus does not have it as {pos or 'a noun, name, adjective, verb or adverb'}."
    if " " in text:
        reason += " A term must occur three times, or be a seed."
    alike = [word for word in index.spellings if word[:1] == text[:1] and word != text]
    if close := get_close_matches(text, alike, cutoff=0.8):
        reason += f" Did you mean {' or '.join(close)}?"
    return Explanation(text, pos or "", "", "absent", reason)
