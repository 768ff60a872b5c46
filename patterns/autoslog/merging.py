"""Merging the batches' parts into one index, in order. Past its limits it lets go of what is rarest."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from patterns.autoslog.index import DOCUMENTS_PER_WORD, EXAMPLES_PER_WORD, Index, count_pairs
from patterns.autoslog.indexing import IDEAL_EXAMPLE, BatchIndex
from patterns.corpus import Ints, Mask, hash_rows, starts_of
from patterns.languages import Language
from patterns.runtime.progress import log
from patterns.templates.terms import Term

RAREST_TERM = 3  # Rarer ones would be most of the index, and are nearly all chance pairs.
EXAMPLE_REACH = 150  # characters on either side of the word
# News reaches the first of these limits at about ten million words. Pairs are of a pattern and a word.
MOST_WORDS, MOST_PATTERNS, MOST_PAIRS = 700_000, 1_500_000, 12_000_000
KEPT = 0.6  # the share of a limit that is left after pruning
MERGE_AFTER = 3_000_000  # extractions
SENTENCES_REMEMBERED = 1_000_000  # A repeat is noticed if it comes within this many, at least.


def build_index(
    batches: Iterable[BatchIndex], language: Language, wanted: Sequence[Term] = (), rare_terms: bool = False
) -> Index:
    builder = _Builder()
    for batch in batches:
        builder.add(batch)
    index = builder.finish(language)
    if builder.is_pruned:
        log.info("The corpus is large, so its rarest words and patterns were left out of the index.")
    keep = ~index.is_phrase | (index.tags == "PROPN") | (index.counts >= RAREST_TERM) | rare_terms
    keep[[word for term in wanted if (word := index.look_up(term.text, term.pos)) is not None]] = True
    return index.only(keep)


class _Builder:
    def __init__(self) -> None:
        self.word_numbers: dict[tuple[str, str], int] = {}
        self.words: list[str] = []
        self.counts = np.zeros((3, 0), np.int64)
        """For each word: its mentions, and the examples and documents that it has so far."""
        self.inflections: dict[tuple[str, int], None] = {}
        self.pattern_numbers: dict[int, int] = {}
        self.patterns: list[str] = []
        self.is_autoslog: list[bool] = []
        self.merged = csr_array((0, 0), dtype=np.int32)
        """Word × pattern counts, without those that are `waiting`."""
        self.waiting: list[Ints] = []
        self.documents: list[Ints] = [np.empty((2, 0), np.int32)]
        self.sentences: dict[str, int] = {}
        self.examples: list[Ints] = [np.empty((0, 4), np.int32)]
        self.seen_sentences: tuple[set[int], set[int]] = set(), set()
        self.n_documents = self.n_tokens = 0
        self.is_pruned = False

    def add(self, batch: BatchIndex) -> None:
        numbers = np.array([self._word_number(*word) for word in batch.mentions.words], np.int32)
        self.inflections.update(((form, int(numbers[number])), None) for form, number in batch.inflections)
        word = numbers[batch.mentions.word]

        known, table = len(self.pattern_numbers), self.pattern_numbers
        patterns = np.array([table.setdefault(key, len(table)) for key in batch.pattern_keys.tolist()], np.int32)
        self.patterns += compress(batch.pattern_texts, (patterns >= known).tolist())
        self.is_autoslog += batch.is_autoslog[patterns >= known].tolist()

        counted = self._first_sightings(batch.sentence_keys)[batch.sentence]
        self.waiting.append(np.stack([word[batch.mention], patterns[batch.pattern]])[:, counted[batch.mention]])
        self.counts = np.pad(self.counts, ((0, 0), (0, len(self.words) - self.counts.shape[1])))
        np.add.at(self.counts[0], word[counted], 1)
        self._keep_examples(batch, word, np.flatnonzero(counted))
        self._keep_documents(word[counted], batch.document[batch.sentence[counted]] + self.n_documents)
        self.n_documents += batch.n_documents
        self.n_tokens += batch.n_tokens
        if sum(own.shape[1] for own in self.waiting) > MERGE_AFTER:
            self._merge()
            self._prune()

    def _word_number(self, text: str, pos: str) -> int:
        number = self.word_numbers.setdefault((text.lower(), pos), len(self.words))
        if number == len(self.words):
            self.words.append(text)
        elif pos == "PROPN" and (self.words[number].isupper() or self.words[number].islower()) and text.istitle():
            self.words[number] = text
        return number

    def _first_sightings(self, keys: Ints) -> Mask:
        """Boilerplate and syndicated text count once."""
        if len(self.seen_sentences[1]) > SENTENCES_REMEMBERED:
            self.seen_sentences = self.seen_sentences[1], set()
        (earlier, recent), first = self.seen_sentences, []
        for key in keys.tolist():
            first.append(key not in recent and key not in earlier)
            recent.add(key)
        return np.array(first, bool)

    def _keep_examples(self, batch: BatchIndex, word: Ints, mentions: Ints) -> None:
        mentions = mentions[self.counts[1, word[mentions]] < EXAMPLES_PER_WORD]
        mentions = mentions[np.unique(hash_rows(word[mentions], batch.sentence[mentions]), return_index=True)[1]]
        lengths = np.array([len(sentence) for sentence in batch.sentences], int)[batch.sentence[mentions]]
        mentions = mentions[np.lexsort((mentions, abs(lengths - IDEAL_EXAMPLE), word[mentions]))]
        mentions, rows = mentions[_admitted(word[mentions], self.counts[1], EXAMPLES_PER_WORD)], []
        columns = (word, batch.sentence, batch.start, batch.end)
        for number, sentence, start, end in zip(*(column[mentions].tolist() for column in columns), strict=True):
            text = batch.sentences[sentence]
            cut = max(0, start - EXAMPLE_REACH) if len(text) > 2 * EXAMPLE_REACH else 0
            text = text[cut : max(end + EXAMPLE_REACH, 2 * EXAMPLE_REACH)]
            rows.append((number, self.sentences.setdefault(text, len(self.sentences)), start - cut, end - cut))
        self.examples.append(np.array(rows, np.int32).reshape(-1, 4))

    def _keep_documents(self, word: Ints, document: Ints) -> None:
        pairs = np.array(np.divmod(np.unique(word.astype(np.int64) << 32 | document), 1 << 32), np.int32)
        self.documents.append(pairs[:, _admitted(pairs[0], self.counts[2], DOCUMENTS_PER_WORD)])

    def _merge(self) -> None:
        word, pattern = np.concatenate([np.empty((2, 0), np.int32), *self.waiting], axis=1)
        self.merged.resize(shape := (len(self.words), len(self.patterns)))
        self.merged, self.waiting = self.merged + count_pairs(word, pattern, shape), []

    def _prune(self) -> None:
        if len(self.words) > MOST_WORDS:
            self._keep_words(_commonest(self.counts[0], KEPT * MOST_WORDS))
        if self.merged.nnz > MOST_PAIRS:
            self.merged, self.is_pruned = _thinned(self.merged, KEPT * MOST_PAIRS), True
        if len(self.patterns) > MOST_PATTERNS:
            keep = _commonest(self.merged.sum(axis=0), KEPT * MOST_PATTERNS)
            kept, self.merged, self.is_pruned = keep.tolist(), self.merged[:, np.flatnonzero(keep)], True
            self.pattern_numbers = {key: number for number, key in enumerate(compress(self.pattern_numbers, kept))}
            self.patterns, self.is_autoslog = (
                list(compress(self.patterns, kept)),
                list(compress(self.is_autoslog, kept)),
            )

    def _keep_words(self, keep: Mask) -> None:
        kept, numbers = keep.tolist(), (np.cumsum(keep) - 1).astype(np.int32)
        self.word_numbers = {key: number for number, key in enumerate(compress(self.word_numbers, kept))}
        self.words, self.counts = list(compress(self.words, kept)), self.counts[:, keep]
        self.inflections = {(form, int(numbers[word])): None for form, word in self.inflections if kept[word]}
        self.merged, self.is_pruned = self.merged[np.flatnonzero(keep)], True
        word, document = np.concatenate(self.documents, axis=1)
        self.documents = [np.stack([numbers[word], document])[:, keep[word]]]
        examples = np.concatenate(self.examples)
        examples = examples[keep[examples[:, 0]]]
        shown, examples[:, 1] = np.unique(examples[:, 1], return_inverse=True)
        examples[:, 0], texts = numbers[examples[:, 0]], list(self.sentences)
        self.examples, self.sentences = [examples], {texts[old]: new for new, old in enumerate(shown.tolist())}

    def finish(self, language: Language) -> Index:
        self._merge()
        examples, inflections = np.concatenate(self.examples), defaultdict(list)
        for form, word in self.inflections:
            inflections[form].append(word)
        word, document = np.concatenate(self.documents, axis=1)
        return Index(
            language,
            words=self.words,
            pos=[pos for _, pos in self.word_numbers],
            counts=self.counts[0],
            patterns=self.patterns,
            is_autoslog=np.array(self.is_autoslog, bool),
            extractions=self.merged.T.tocsr(),
            documents=count_pairs(word, document, (len(self.words), self.n_documents)),
            inflections={form: sorted(words) for form, words in inflections.items()},
            sentences=list(self.sentences),
            example_rows=examples[np.argsort(examples[:, 0], kind="stable")],
            n_tokens=self.n_tokens,
        )


def _admitted(words: Ints, held: Ints, most: int) -> Mask:
    """Which rows, sorted by word, fit within so many a word. `held` counts those of each word, and is kept true."""
    fits = held[words] + np.arange(len(words)) - np.searchsorted(words, words) < most
    np.add.at(held, words[fits], 1)
    return fits


def _commonest(counts: Ints, most: float) -> Mask:
    """A tie goes to the later, which has had less text in which to recur."""
    keep = np.zeros(len(counts), bool)
    keep[np.argsort(counts, kind="stable")[-int(most) :]] = True
    return keep


def _thinned(pairs: csr_array, most: float) -> csr_array:
    """Common words give up their rarest patterns. A rare word has few, and needs them all."""
    sizes = np.diff(pairs.indptr)
    ordered = np.sort(sizes)
    totals = starts_of(ordered)[:-1] + ordered * np.arange(len(sizes), 0, -1)  # if each size in turn were the largest
    largest = ordered[max(0, int(np.searchsorted(totals, most)) - 1)]
    for word in np.flatnonzero(sizes > largest).tolist():
        counts = pairs.data[pairs.indptr[word] : pairs.indptr[word + 1]]
        counts[~_commonest(counts, max(1, largest))] = 0
    pairs.eliminate_zeros()
    return pairs
