"""What annotated spans add to sentence labels: which words lie in the expressions that make a sentence subjective."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from bootstrap.models.sentences.features import SentenceFeatures
from patterns.corpus import Floats, Ints, Mask, hash_rows

PRIOR_USES = 4  # Pseudo-counts, which pull a rare word's rate towards what its features predict.


def expression_rates(
    seen: SentenceFeatures, word: Ints, inside: Mask, known: Mask, features: Floats
) -> tuple[Floats, Floats]:
    """How often each word is in an expression, leaning on its features where its uses are few.

    `word` numbers the occurrences, and `features` has a row for each number. The second result is for each occurrence,
    and leaves its own document out, so that training sees rates no better than those of new text.
    """
    uses, hits = np.bincount(word, known, len(features)), np.bincount(word, inside, len(features))
    used = np.flatnonzero(uses)
    weights = np.concatenate([hits[used], (uses - hits)[used]]) / np.sqrt(np.tile(uses[used], 2))
    model = LogisticRegression(max_iter=300).fit(features[np.tile(used, 2)], np.repeat([1, 0], len(used)), weights)
    hits, uses = hits + PRIOR_USES * model.predict_proba(features)[:, 1], uses + PRIOR_USES
    own = np.unique(hash_rows(seen.document[seen.words.sentence], word), return_inverse=True)[1]
    return hits / uses, (hits[word] - np.bincount(own, inside)[own]) / (uses[word] - np.bincount(own, known)[own])
