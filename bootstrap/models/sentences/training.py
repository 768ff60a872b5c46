"""Learning every method's model in one walk through the corpus."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

import numpy as np

from bootstrap.lexicon.matching import TermMatcher
from bootstrap.models.data import TrainingData
from bootstrap.models.sentences.classifier import Classifier
from bootstrap.models.sentences.clues import Clues, gather_clues
from bootstrap.models.sentences.everyday import filled, learn_everyday
from bootstrap.models.sentences.features import SentenceFeatures, Spellings, features_and_spellings, look_up
from bootstrap.models.sentences.published import OBJECTIVE, SUBJECTIVE, Patterns, learn_chain, rules
from bootstrap.models.sentences.scorer import EverydayWords, Scorer, WordWeights, weigh_words
from bootstrap.models.sentences.supervised import add_labels
from bootstrap.models.word_keys import TaggedWord, word_keys
from patterns.autoslog.source import TextSource
from patterns.corpus import Ints
from patterns.languages import ENGLISH
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log

MOST_CHARACTERS = 50_000_000  # About 8 million words, or a little more than the talk's corpus.
SCORE_SCALE = 0.8  # from the learner's scores to the scorer's; chosen on MPQA's doclist.train
FEW_SENTENCES = 5_000  # With fewer, training warns that the corpus is small.


def fit_classifier(data: TrainingData) -> Classifier:
    source, clues = data.task.source, gather_clues(data)
    matcher, n_vouched = TermMatcher([*clues.vouched, *clues.suggested]), len(clues.vouched)
    job = partial(features_and_spellings, source.pipeline.language, matcher, n_vouched)
    batches = list(source.pipeline.map(job, source.sample(MOST_CHARACTERS)))
    seen = SentenceFeatures.join([part for part, _ in batches])
    if SUBJECTIVE not in rules(seen):
        if source.pipeline.language is not ENGLISH:
            raise LexbootError(
                f"The rules find no subjective sentence among the corpus's {len(seen):,}. Give more text."
            )
        log.warning(
            f"The rules find no subjective sentence among the corpus's {len(seen):,}, so the demo corpus is added."
        )
        batches += source.pipeline.map(job, TextSource().sample(MOST_CHARACTERS))
        seen = SentenceFeatures.join([part for part, _ in batches])
    spellings = [own for _, own in batches]
    del batches
    _report_size(seen)

    first, self_trained = learn_chain(seen)
    shown = _usual_spellings(np.union1d(first.patterns.keys, self_trained.patterns.keys), spellings)
    everyday = learn_everyday(data.task, data.task.vectors, clues) if data.task.vectors else None
    scorer = learn_scorer(seen, clues, self_trained.patterns, everyday)
    classifier = Classifier(
        matcher.entries, n_vouched, scorer, first, self_trained, shown, parser=source.pipeline.parser
    )
    return add_labels(classifier, data.task, gold) if (gold := data.with_sentence_labels) else classifier


def learn_scorer(seen: SentenceFeatures, clues: Clues, patterns: Patterns, everyday: EverydayWords | None) -> Scorer:
    keys, rarity, cooccurrence = weigh_words(seen, _keys(clues.anchors))
    scored_keys = _keys(clues.scores)
    order = np.argsort(scored_keys, kind="stable")
    score = SCORE_SCALE * look_up(scored_keys[order], np.array(list(clues.scores.values()))[order], keys)
    rejected = np.isin(keys, _keys(clues.rejected))
    score[rejected], cooccurrence[rejected] = 0, cooccurrence[rejected].clip(max=0)
    lexicon = WordWeights(keys, *np.array([rarity, cooccurrence, score], np.float32))
    lexicon = filled(lexicon, everyday, len(seen)) if everyday else lexicon
    return Scorer(lexicon, patterns, everyday=everyday).levelled(seen)


def _usual_spellings(wanted: Ints, batches: Iterable[Spellings]) -> dict[int, str]:
    """Each pattern in the inflection that most batches prefer."""
    votes: Counter[tuple[int, str]] = Counter()
    for keys, joined in batches:
        texts = joined.split("\n")
        votes.update((int(keys[n]), texts[n]) for n in np.flatnonzero(np.isin(keys, wanted)).tolist())
    return dict(pair for pair, _ in reversed(votes.most_common()))


def _report_size(seen: SentenceFeatures) -> None:
    labels = rules(seen)
    subjective, objective = np.sum(labels == SUBJECTIVE), np.sum(labels == OBJECTIVE)
    log.info(f"Of {len(seen):,} sentences, the rules found {subjective:,} subjective and {objective:,} objective.")
    if len(seen) < FEW_SENTENCES:
        log.warning(
            f"{len(seen):,} sentences are few to learn from. Expect better labels from a run on more text, or on the "
            "demo corpus: `bootstrap run --seeds subjective`."
        )


def _keys(words: Iterable[TaggedWord]) -> Ints:
    words = list(words)
    return word_keys((lemma for lemma, _ in words), (pos for _, pos in words))
