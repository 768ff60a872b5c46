"""Word vectors for the taggers: for lemmas and for inflected forms."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from bootstrap.learning.space import Space
from bootstrap.learning.task import Task
from bootstrap.learning.vocabulary import without_rarities
from bootstrap.lexicon.entry import Entry
from bootstrap.models.ons.linear import KeyedValues
from bootstrap.models.word_keys import TaggedWord, hash_strings, is_common, spelled, vocabulary, word_keys
from bootstrap.vectors import unit_rows
from patterns.corpus import Corpus
from patterns.templates.mentions import OPEN_CLASSES

DIMENSIONS = 160  # principal components kept of the lexicon learner's space
SCALE = 12  # so that the columns vary by about 1
MOST_FORMS = 15_000  # besides the everyday words
FORM_SPREAD = 0.25  # about the standard deviation of the network's input vectors


class TaggerVectors:
    def __init__(self, task: Task) -> None:
        numbers = vocabulary(task.index)
        numbers = numbers[without_rarities(task.index.counts[numbers])]  # Their vectors are costly, and add nothing.
        self.pretrained = task.vectors
        self.words = spelled(task.index, numbers)
        self.space = Space(task.index, numbers, task.vectors) if len(numbers) > 2 else None

    def table(self, further: Iterable[TaggedWord] = ()) -> KeyedValues:
        """The lexicon learner's principal components, for the corpus's words and for any further ones."""
        if self.space is None:
            return KeyedValues.of(word_keys([], []), np.zeros((0, DIMENSIONS)))
        others = sorted({word for word in further if word[1] in OPEN_CLASSES} - set(self.words))
        points = np.vstack([self.space.points, self.space.place([Entry(lemma, "", pos) for lemma, pos in others])])
        axes = np.linalg.eigh(self.space.points.T @ self.space.points)[1][:, ::-1][:, :DIMENSIONS]
        points = np.pad(unit_rows(points @ axes), ((0, 0), (0, DIMENSIONS - axes.shape[1])))
        return KeyedValues.of(word_keys(*zip(*self.words, *others, strict=True)), points * SCALE)

    def forms(self, *corpora: Corpus) -> KeyedValues:
        """Pretrained vectors for inflected forms or, in a run without them, the corpus's own for its lemmas.

        A form seen only once gets none, so that training meets unknown words as tagging will.
        """
        if not self.pretrained:
            lemmas, tags = [lemma for lemma, _ in self.words], [pos for _, pos in self.words]
            return KeyedValues.of(hash_strings(lemmas), self.table().look_up(word_keys(lemmas, tags)) * FORM_SPREAD)
        everyday = self.pretrained.everyday_words()
        counts = Counter(form.lower() for c in corpora for form in c.decode(c.form[is_common(c)]))
        for word in everyday:
            del counts[word]
        others = sorted(form for form, count in counts.most_common(MOST_FORMS) if count > 1)
        points = np.vstack([self.pretrained(everyday), self.pretrained(others)])
        points -= points.mean(axis=0)
        return KeyedValues.of(hash_strings([*everyday, *others]), points * FORM_SPREAD / points.std())
