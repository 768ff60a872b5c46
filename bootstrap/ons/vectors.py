"""Word vectors for the taggers: for lemmas and for inflected forms."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from bootstrap.learning.space import Space
from bootstrap.learning.vectors import everyday_words, word_vectors
from bootstrap.ons.linear import Table
from bootstrap.runs import Run
from bootstrap.word_keys import Word, hash_strings, is_common, spelled, vocabulary, word_keys
from patterns.corpus import Corpus

DIMENSIONS = 160
SCALE = 12  # so that the columns vary by about 1
MOST_FORMS = 15_000  # besides the everyday words
FORM_SPREAD = 0.25


class Vectors:
    def __init__(self, run: Run) -> None:
        numbers = vocabulary(run.index)
        self.pretrained = run.settings.vectors
        self.words = spelled(run.index, numbers)
        self.space = Space(run.index, numbers, run.settings.vectors) if len(numbers) > 2 else None

    def table(self, further: Iterable[Word] = ()) -> Table:
        """The lexicon learner's principal components, for the corpus's words and for any further ones."""
        if self.space is None:
            return Table.of(word_keys([], []), np.zeros((0, DIMENSIONS)))
        others = sorted(set(further) - set(self.words))
        points = np.vstack([self.space.points, self.space.place([lemma for lemma, _ in others])])
        points = np.pad(points[:, ::-1], ((0, 0), (0, DIMENSIONS)))[:, :DIMENSIONS]
        return Table.of(word_keys(*zip(*self.words, *others, strict=True)), points * SCALE)

    def forms(self, *corpora: Corpus) -> Table:
        """Pretrained vectors for inflected forms or, in a run without them, the corpus's own for its lemmas.

        A form seen only once gets none, so that training meets unknown words as tagging will.
        """
        if not self.pretrained:
            lemmas, tags = [lemma for lemma, _ in self.words], [pos for _, pos in self.words]
            return Table.of(hash_strings(lemmas), self.table().look_up(word_keys(lemmas, tags)) * FORM_SPREAD)
        everyday = everyday_words()
        counts = Counter(form.lower() for c in corpora for form in c.decode(c.form[is_common(c)]))
        for word in everyday:
            del counts[word]
        others = sorted(form for form, count in counts.most_common(MOST_FORMS) if count > 1)
        points = np.vstack([word_vectors(everyday), word_vectors(others)])
        points -= points.mean(axis=0)
        return Table.of(hash_strings([*everyday, *others]), points * FORM_SPREAD / points.std())
