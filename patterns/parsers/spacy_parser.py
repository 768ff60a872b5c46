"""spaCy's tagger and parser, with everything that depends on the word alone done once for each word."""

from typing import Any

import numpy as np
import spacy
from spacy.attrs import IDS
from spacy.pipeline import AttributeRuler, Lemmatizer
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from thinc.api import NumpyOps

from patterns.corpus import Corpus, Ints
from patterns.languages import Language
from patterns.parsers.models import default_model, model_strings
from patterns.parsers.networks import Networks, has_usual_design
from patterns.parsers.per_type import PerType
from patterns.parsers.spacy_columns import Columns, columns_of, to_corpus
from patterns.parsers.spacy_tokenizer import WITHOUT_TOKENIZER, load_tokenizer
from patterns.parsers.spacy_vectors import LazyVectors
from patterns.runtime.errors import LexbootError

MOST_WORDS = 150_000  # spaCy never forgets a word, so past this the model is loaded afresh to bound memory.
SAMPLE = 5_000  # words
UNUSED = ["ner", "senter", "strings"]  # The strings take a second to load, and parsing adds those it needs.

# The default models read none of these, which are half the cost of a new word.
UNUSED_ATTRIBUTES = (
    *("LIKE_URL", "LIKE_EMAIL", "LIKE_NUM", "IS_CURRENCY", "IS_BRACKET", "IS_QUOTE", "IS_LEFT_PUNCT", "IS_RIGHT_PUNCT"),
    *("IS_PUNCT", "IS_ASCII", "IS_DIGIT", "IS_ALPHA", "IS_LOWER", "IS_UPPER", "IS_TITLE"),
)
OF_TOKENS = ("ORTH", "IDX", "LENGTH", "IS_STOP", "TAG", "POS", "MORPH", "LEMMA")  # Some tokenizers set the last four.


class SpacyParser:
    nlp: Any

    def __init__(self, model: str | None, language: Language, name: str) -> None:
        """`name` changes whenever the model does."""
        self.name = name
        self.model, self.language = model or default_model(language), language
        self.is_known = not model and language.has_spaces
        """Whether it is one of the default models that allow short cuts in loading."""
        self._load()

    def _load(self) -> None:
        later, overrides = (["vectors", "tokenizer"], WITHOUT_TOKENIZER) if self.is_known else ([], {})
        try:
            self.nlp = spacy.load(self.model, exclude=[*UNUSED, *later], config=overrides)
        except (OSError, ValueError, ImportError) as error:
            raise LexbootError(
                f"Cannot load the spaCy model {self.model}: {str(error).splitlines()[0]} "
                "Give --model an installed model or its folder, or leave it out."
            ) from error
        pipes = dict(self.nlp.pipeline)
        if "parser" not in pipes or not pipes.keys() & {"tagger", "morphologizer"}:
            raise LexbootError(
                f"The spaCy model {self.model} lacks a tagger or parser. Use one such as en_core_web_lg."
            )
        self.vectors = LazyVectors(self.nlp, self.name) if self.is_known else None
        if self.is_known:
            for attribute in UNUSED_ATTRIBUTES:
                self.nlp.vocab.lex_attr_getters.pop(IDS[attribute], None)
            load_tokenizer(self.nlp)
        if isinstance(self.nlp.tokenizer, Tokenizer):
            self.nlp.tokenizer.max_cache_size = 2 * MOST_WORDS
        self.by_word = [name for name, pipe in pipes.items() if isinstance(pipe, AttributeRuler | Lemmatizer)]
        self.classifiers = {
            name: pipe for name, pipe in pipes.items() if name not in (*self.by_word, "tok2vec", "parser")
        }
        for _, component in self.nlp.pipeline:
            for layer in component.model.walk() if hasattr(component, "model") and component.model else ():
                layer.ops = NumpyOps(use_blis=False)  # NumPy's BLAS is about three times as fast.
        self.embed, self.rule, self.lemmatize = PerType(self._embed), PerType(self._rule), PerType(self._lemmatize)
        self.edit = PerType(self._edit)
        if "lemmatizer" in self.by_word:  # It searches its lists of known lemmas from end to end, for every word.
            index = pipes["lemmatizer"].lookups.get_table("lemma_index", {})
            for key in list(index):
                index[key] = dict.fromkeys(index[key])
        if "lemmatizer" in self.classifiers:
            _add_affixes(pipes["lemmatizer"].trees, self.nlp)
        if pipe := pipes.get("tagger"):  # spaCy's own tagger, too, needs its labels among the strings.
            self.tags = np.array([self.nlp.vocab.strings.add(label) for label in pipe.labels], np.uint64)
        if pipe := pipes.get("morphologizer"):
            add, tags, features = self.nlp.vocab.morphology.add, pipe.cfg["labels_pos"], pipe.cfg["labels_morph"]
            self.readings = np.array([(tags[label], add(features[label])) for label in pipe.labels], np.uint64)
        # Models of another design, such as transformers, run through spaCy's own code.
        is_usual = has_usual_design(self.nlp, self.classifiers)
        self.networks = Networks(self.nlp, self.classifiers, self.name, self._sample) if is_usual else None

    def _sample(self) -> Any:
        """The embeddings of a made-up text: the language's function words and punctuation, and the model's strings."""
        strings = model_strings(self.nlp.path)
        common = [*sorted(self.nlp.Defaults.stop_words), *',."' * 20]
        draw = np.random.default_rng(0).integers
        words = [own[draw(len(own))] for own in ((strings, common)[side] for side in draw(2, size=SAMPLE))]
        doc = Doc(self.nlp.vocab, words=[word or "." for word in words])
        return self._embedded(doc) * (np.arange(SAMPLE) % 50 > 3)[:, None]  # with the blank rows that lie between texts

    def __call__(self, blocks: list[str]) -> Corpus:
        if not blocks:
            return Corpus.from_tokens([])
        return to_corpus(*self.annotate(blocks), self.nlp.vocab.strings, self.language)

    def annotate(self, blocks: list[str]) -> tuple[Columns, Ints]:
        """spaCy's own attributes for all tokens, and the number of tokens in each block."""
        if len(self.nlp.vocab) > MOST_WORDS:
            self._load()
        docs = [self.nlp.tokenizer(block) for block in blocks]
        lengths = np.array([len(doc) for doc in docs])
        if self.networks:
            columns = columns_of(docs, "NORM", "SPACY", *OF_TOKENS)
            rows = self.embed.rows_of(columns["ORTH"], columns["NORM"], columns["SPACY"])
            columns |= self._classified(self.networks(docs, self.embed.results, rows), columns["ORTH"])
            columns |= columns_of(docs, "DEP", "HEAD")
        else:
            self._read_vectors(columns_of(docs, "ORTH", "NORM")["ORTH"])
            columns = columns_of(
                list(self.nlp.pipe(docs, batch_size=16, disable=self.by_word)), "DEP", "HEAD", *OF_TOKENS
            )
        # The attribute ruler goes by the tags alone, except for function words.
        closed = columns["IS_STOP"].astype(bool) | (columns["LENGTH"] <= 3)
        blank = np.uint64(self.nlp.vocab.strings.add("_"))
        words, relations = np.where(closed, columns["ORTH"], blank), np.where(closed, columns["DEP"], blank)
        columns["POS"], morphology, lemma = self.rule(
            words, relations, *(columns[n] for n in ("TAG", "POS", "MORPH"))
        ).T
        columns["LEMMA"] = np.where(lemma, lemma, columns["LEMMA"])
        if "lemmatizer" in self.by_word:
            columns["LEMMA"] = self.lemmatize(columns["ORTH"], columns["POS"], morphology, columns["LEMMA"])
        columns["MORPH"] = morphology
        return columns, lengths

    def _classified(self, labels: dict[str, Ints], words: Ints) -> Columns:
        """What the tagger, the morphologizer and a trained lemmatizer choose for each token."""
        found = {}
        for name, best in labels.items():
            if name == "tagger":
                found["TAG"] = self.tags[best]
            elif name == "morphologizer":
                found["POS"], found["MORPH"] = self.readings[best].T
            else:
                found["LEMMA"] = self.edit(words, best)
        return found

    def _edit(self, words: Ints, labels: Ints) -> Any:
        pipe, strings = self.classifiers["lemmatizer"], self.nlp.vocab.strings
        trees = np.array(pipe.labels)[labels].tolist()
        forms = [strings[word] for word in words.tolist()]
        return np.array(
            [strings.add(pipe.trees.apply(*pair) or pair[1]) for pair in zip(trees, forms, strict=True)], np.uint64
        )

    def _doc(self, words: Ints, spaces: list[bool] | None = None, **attributes: Ints) -> Doc:
        doc = Doc(self.nlp.vocab, words=[self.nlp.vocab.strings[word] for word in words.tolist()], spaces=spaces)
        return doc.from_array(list(attributes), np.column_stack(list(attributes.values())))  # type: ignore[arg-type]

    def _embed(self, words: Ints, norms: Ints, spaces: Ints) -> Any:
        doc = self._doc(words, spaces.astype(bool).tolist(), NORM=norms)
        return self._embedded(doc)

    def _embedded(self, doc: Doc) -> Any:
        self._read_vectors(doc.to_array("ORTH"))
        return self.nlp.get_pipe("tok2vec").model.get_ref("embed").predict([doc])[0]

    def _read_vectors(self, words: Any) -> None:
        if self.vectors:
            self.vectors.read(words)

    def _rule(self, words: Ints, relations: Ints, tags: Ints, pos: Ints, morphology: Ints) -> Any:
        if "attribute_ruler" not in self.by_word:
            return np.column_stack([pos, morphology, np.zeros_like(pos)])
        # A blank follows each word, since a rule for two words must not match chance neighbours.
        spaced = np.column_stack([words, np.full_like(words, self.nlp.vocab.strings["_"])]).ravel()
        doc = self._doc(
            spaced, TAG=tags.repeat(2), DEP=relations.repeat(2), POS=pos.repeat(2), MORPH=morphology.repeat(2)
        )
        return self.nlp.get_pipe("attribute_ruler")(doc).to_array(["POS", "MORPH", "LEMMA"])[::2]

    def _lemmatize(self, words: Ints, pos: Ints, morphology: Ints, ruled: Ints) -> Any:
        doc = self._doc(words, POS=pos, MORPH=morphology, LEMMA=ruled)
        lemmatizer = self.nlp.get_pipe("lemmatizer")
        for token in doc:
            if not token.lemma:
                token.lemma_ = self.language.choose_lemma(token.lower_, token.pos_, lemmatizer.lemmatize(token))
        return doc.to_array("LEMMA")


def _add_affixes(trees: Any, nlp: Any) -> None:
    """Of the model's strings, a trained lemmatizer needs those that its edit trees replace."""
    needed = {trees[n].get(part) for n in range(len(trees)) for part in ("orig", "subst")}
    for string in model_strings(nlp.path):
        if hash_string(string) in needed:
            nlp.vocab.strings.add(string)
