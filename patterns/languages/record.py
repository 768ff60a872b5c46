"""All that differs between languages. Whatever a record leaves out is taken to be absent from its language."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from patterns.corpus import Corpus
from patterns.runtime.downloads import Package
from patterns.runtime.hub import HubModel

Words = tuple[str, ...]

MULTILINGUAL_MINILM = HubModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    (
        "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
    ),
    480,
)


def words(text: str) -> Words:
    return tuple(text.split())


def classes(**forms: str) -> dict[str, str]:
    """From `he="him his"` to each word's class. The class `any` is the empty one."""
    return {word: "" if name == "any" else name for name, text in forms.items() for word in text.split()}


def spacy_package(model: str, licence: str, checksum: str) -> Package:
    return Package(
        f"spacy-model-{model}",
        "3.8.0",
        checksum,
        f"site-packages/{model}/{model}-3.8.0",
        f"the parser model, under the licence {licence}",
        "give the folder of a spaCy model with --model FOLDER",
    )


def _unchanged(corpus: Corpus) -> None:
    """Most models give Universal Dependencies already."""


def _first_lemma(word: str, pos: str, lemmas: list[str]) -> str:
    return lemmas[0] if pos == "PROPN" else lemmas[0].lower()


@dataclass(frozen=True, eq=False, kw_only=True)
class Language:
    code: str
    name: str
    seed_folder: Path | None = None
    """Its bundled seed lists."""

    # Parsing
    spacy_model: Package | None = None
    reshape_trees: Callable[[Corpus], None] = _unchanged
    """Turns that model's trees into Universal Dependencies, in place."""
    complete_trees: Callable[[Corpus], None] | None = None
    """Takes the place of `universal.harmonise`, which evens out what parsers annotate in different ways."""
    choose_lemma: Callable[[str, str, list[str]], str] = _first_lemma
    """From a word, its part of speech and a rule lemmatizer's proposals."""
    common_tags: Words = ()
    """The treebank tags that the on tagger's network tells apart."""
    endings: Mapping[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)
    """For a part of speech: regular endings, each with the lemma's own. They find a seed typed in another form."""
    infinitive_endings: Words = ("",)
    """A verb's lemma that ends otherwise is the lemmatizer's slip."""
    lemma_frames: Words = ("{}",)
    """Sentences in which {} is read as each part of speech and inflection in turn."""

    # Pretrained models, of BERT's or DistilBERT's design
    encoder: HubModel = MULTILINGUAL_MINILM
    """It tells what a word is about, and reads labelled sentences."""
    masked_model: HubModel | None = None
    """It tells what kind of thing a word is. With none, the vectors of the spaCy model stand in."""
    kind_prompts: Mapping[str, str] = field(default_factory=dict)
    """For NOUN, and any part of speech that needs its own: text whose [MASK] is another of the kind of {}."""

    # Writing and grammar
    has_spaces: bool = True
    elides: bool = False
    """An apostrophe ends a word, as in "l'espoir"."""
    capitalises_nouns: bool = False
    joins_words: bool = False
    """It writes a compound as one word, and a verb with its particle: "vorstellen", for "stellt vor"."""
    adjectives_follow: bool = False
    drops_subjects: bool = False
    published_patterns: bool = False
    """Patterns are spelled as in the papers. Otherwise they have the words and the order of the text."""
    participle_endings: Words = ()
    """After a copula, an adjective that ends so is a passive: "was worried"."""

    # Closed classes, in lower case
    frequent_words: frozenset[str] = frozenset()
    """Frequent in any prose, and rare in the languages that share its alphabet."""
    unfinished_words: Words = ()
    """No sentence ends in one, so its line runs on."""
    titles: Words = ()
    """Abbreviations that come before a name."""
    sentence_openers: Words = ()
    """With a capital and before a word in lower case, they start a sentence."""
    conjunctions: Words = ()
    compound_starts: Words = ()
    """A hyphen after one belongs to the word, even at the end of a line. So does one before `compound_ends`."""
    compound_ends: Words = ()
    articles: Words = ()
    be: str = ""
    have: str = ""
    auxiliaries: Words = ()
    """Further verbs that make a passive or take a predicate."""
    infinitive_markers: Words = ()
    reflexives: Words = ()
    """The first stands for all of them in a pattern."""
    contractions: Mapping[str, str] = field(default_factory=dict)
    """Prepositions fused with an article, where the lemmatizer leaves them so."""
    modals: Words = ()
    negators: Words = ()
    """The adverbs that belong to a verb's on, as in "never said"."""
    denials: Words = ()
    """All that turn the tone of the next few words: "no", "without", "don't"."""
    late_denials: Words = ()
    """Those that, at the end of a clause, turn the words before them."""
    undenials: Words = ()
    """After a denial they cancel it, as in "not only"."""
    intensifiers: Words = ()
    downtoners: Words = ()
    contrasts: Words = ()
    """What follows one outweighs what went before."""
    negating_prefixes: Words = ()
    negative_particles: Words = ()
    negative_determiners: Words = ()
    relative_pronouns: Words = ()
    personal_pronouns: Words = ()
    """Those that stand for a speaker."""
    first_person: Words = ()
    second_person: Words = ()
    polite_pronouns: Words = ()
    """With their capital, which tells "Sie" from "sie"."""
    expletives: Words = ()
    indefinite_pronouns: Words = ()
    """Taggers call them nouns."""
    adverbial_antecedents: Words = ()
    """Nouns that are not the object of their relative clause, as in "the way he spoke"."""
    calendar: Words = ()
    """Taggers call them names, but they go with "week" and "morning"."""
    dates_or_names: Words = ()
    obligation_modals: Words = ()
    obligation_verbs: Words = ()
    future_modals: Words = ()
    conditionals: Words = ()
    vague_modifiers: Words = ()
    """Adjectives that point or count, and so make no term: "other device"."""
    light_verbs: Words = ()
    """They go with every word, so they look like any category."""
    source_prepositions: Words = ()
    """As in "a statement by X"."""
    genitive: str = ""
    role_preposition: str = ""
    """As in "quoted him as saying"."""
    attitude_prepositions: Words = ()
    """After a participle they mark a state and not a passive, as in "is worried about"."""
    attributions: Words = ()
    """The prepositions that report speech, some of several words."""
    impersonal_speech: Words = ()
    """Verbs whose source follows a preposition, as in "heißt es in dem Brief"."""
    reported_mood: Words = ()
    """The UD features of a verb that reports speech by its form alone, as in "Die Lage sei ernst"."""
    complementizer: str = ""
    """It opens reported speech, and is no part of it."""
    topic_prepositions: Words = ()
    """They lead to what a state or speech is about, as in "fears of war"."""
    pronoun_classes: Mapping[str, str] = field(default_factory=dict)
    """For the pronouns that stand for a speaker: he, she, it, they, I or we."""
    honorifics: Mapping[str, str] = field(default_factory=dict)
    """Forms of address, each with the class of pronoun that it implies, if any."""
    offices: Words = ()
    """They stand before a person's name, and are no part of it."""
    group_nouns: Words = ()
    """They end the names of bodies and their papers, and never those of people."""
    person_suffixes: Words = ()
    """Most nouns that end so are people."""
    introducers: Words = ()
    """Determiners that bring in someone new."""
    and_others: str = ""
    """It follows the first of several authors, and belongs to their name."""
    dashes: Words = ("-", "–", "—", "--", "―")
    single_quotes: Words = ("‘", "’", "'")
    """Quotation marks in a document that has no others."""
    quotation_marks: Words = ('"', "“", "”", "``", "''", "«", "»", "„")
    opening_quotes: Words = ("“", "``", "«", "„", "‘")
    """Of those marks, the ones whose shape tells their side, as do `closing_quotes`."""
    closing_quotes: Words = ("”", "»", "’")
