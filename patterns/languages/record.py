"""All that differs between languages."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from patterns.corpus import Corpus, hash_rows
from patterns.runtime.downloads import Package

Words = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    seed_folder: Path
    """Its bundled seed lists."""

    # Parsing
    spacy_model: Package
    reshape_trees: Callable[[Corpus], None]
    """Turns that model's trees into Universal Dependencies, in place."""
    complete_tags: Callable[[str, str], tuple[str, str]]
    """From a token's treebank tag and UD features, either of which may be missing, to both."""
    choose_lemma: Callable[[str, str, list[str]], str]
    """From a word, its part of speech and the lemmatizer's proposals."""
    common_tags: Words
    """The treebank tags that the on tagger's network tells apart."""
    endings: Mapping[str, tuple[tuple[str, str], ...]]
    """For a part of speech: regular endings, each with the lemma's own. They find a seed typed in another form."""
    lemma_frames: Words
    """Sentences whose third word, {}, is read as each part of speech and inflection in turn."""
    kind_prompts: Mapping[str, str]
    """For each family of words: text after which a masked language model names another of the kind of {}."""

    # Closed classes, in lower case
    frequent_words: frozenset[str]
    """Frequent in any prose, and rare in the languages that share its alphabet."""
    unfinished_words: Words
    """No sentence ends in one, so its line runs on."""
    titles: Words
    """Abbreviations that come before a name."""
    sentence_openers: Words
    """With a capital and before a word in lower case, they start a sentence."""
    conjunctions: Words
    compound_starts: Words
    """A hyphen after one belongs to the word, even at the end of a line. So does one before `compound_ends`."""
    compound_ends: Words
    articles: Words
    be: str
    have: str
    infinitive_marker: str
    negators: Words
    """The adverbs that belong to a verb's on, as in "never said"."""
    denials: Words
    """All that turn the tone of the next few words: "no", "without", "don't"."""
    undenials: Words
    """After a denial they cancel it, as in "not only"."""
    intensifiers: Words
    downtoners: Words
    contrasts: Words
    """What follows one outweighs what went before."""
    negating_prefixes: Words
    negative_particles: Words
    negative_determiners: Words
    relative_pronouns: Words
    personal_pronouns: Words
    """Those that stand for a speaker."""
    first_person: Words
    second_person: Words
    expletives: Words
    indefinite_pronouns: Words
    """Taggers call them nouns."""
    adverbial_antecedents: Words
    """Nouns that are not the object of their relative clause, as in "the way he spoke"."""
    calendar: Words
    """Taggers call them names, but they go with "week" and "morning"."""
    dates_or_names: Words
    obligation_modals: Words
    obligation_verbs: Words
    future_modals: Words
    conditionals: Words
    vague_modifiers: Words
    """Adjectives that point or count, and so make no term: "other device"."""
    light_verbs: Words
    """They go with every word, so they look like any category."""
    source_prepositions: Words
    """As in "a statement by X"."""
    genitive: str
    role_preposition: str
    """As in "quoted him as saying"."""
    attitude_prepositions: Words
    """After a participle they mark a state and not a passive, as in "is worried about"."""
    attribution: str
    """The preposition that reports speech."""
    complementizer: str
    """It opens reported speech, and is no part of it."""
    topic_prepositions: Words
    """They lead to what a state or speech is about, as in "fears of war"."""
    pronoun_classes: Mapping[str, str]
    """For the pronouns that stand for a speaker: he, she, it, they, I or we."""
    honorifics: Mapping[str, str]
    """Forms of address, each with the class of pronoun that it implies, if any."""
    offices: Words
    """They stand before a person's name, and are no part of it."""
    group_nouns: Words
    """They end the names of bodies and their papers, and never those of people."""
    person_suffixes: Words
    """Most nouns that end so are people."""
    introducers: Words
    """Determiners that bring in someone new."""
    and_others: str
    """It follows the first of several authors, and belongs to their name."""
    dashes: Words
    single_quotes: Words
    """Quotation marks in a document that has no others."""
    quotation_marks: Words
    opening_quotes: Words
    """Of those marks, the ones whose shape tells their side, as do `closing_quotes`."""
    closing_quotes: Words

    def complete(self, corpus: Corpus) -> Corpus:
        """Apply `complete_tags` in place, once for each distinct pair."""
        _, first, pair = np.unique(hash_rows(corpus.xpos, corpus.feats), return_index=True, return_inverse=True)
        both = map(self.complete_tags, corpus.decode(corpus.xpos[first]), corpus.decode(corpus.feats[first]))
        numbers = np.array([[corpus.intern(string) for string in strings] for strings in both], np.int32)
        corpus.xpos, corpus.feats = numbers.reshape(-1, 2).T[:, pair]
        return corpus
