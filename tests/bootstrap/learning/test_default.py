from zlib import crc32

import numpy as np
import pytest

from bootstrap.api.learning import learn
from bootstrap.learning.categories import match_seeds
from bootstrap.learning.learner import Learner
from bootstrap.learning.results import Settings
from bootstrap.learning.vocabulary import presentable
from bootstrap.lexicon.seeds import parse_seeds
from bootstrap.vectors import unit_rows
from patterns.autoslog.indexing import build_index, index_batch
from patterns.autoslog.source import TextSource
from patterns.corpus import Document
from patterns.languages import ENGLISH
from patterns.runtime.errors import LexbootError
from tests.news import FEELINGS, WEAPONS, articles
from tests.trees import corpus_of

TEXTS = articles(60)


def words(run, category):
    return [candidate.term for candidate in run.learned.candidates if candidate.category == category]


@pytest.mark.parametrize("vectors", [True, False])
def test_each_category_learns_its_own_words_and_stops(vectors):
    run = learn(TEXTS, {"feeling": FEELINGS[:4], "weapon": WEAPONS[:4]}, vectors=vectors)
    assert set(words(run, "feeling")) == set(FEELINGS[4:])
    assert set(words(run, "weapon")[:7]) >= set(WEAPONS[4:])
    assert run.learned.stopped["weapon"].startswith("used up")


def test_candidates_come_with_their_evidence():
    run = learn(TEXTS, {"mood": FEELINGS[:6], "weapon": WEAPONS[:4]})
    assert set(words(run, "mood")) >= set(FEELINGS[6:]) and set(words(run, "weapon")) >= set(WEAPONS[4:])
    known = {*FEELINGS[:6], *WEAPONS[:4]}
    for candidate in run.learned.candidates:
        assert candidate.term in candidate.example
        assert candidate.patterns
        assert candidate.parents and set(candidate.parents) <= known
        assert bool(candidate.strength) == (candidate.category == "mood")
        known.add(candidate.term)


def test_a_category_learns_the_parts_of_speech_of_its_seeds():
    texts = [f"It was a {word} {noun}." for word in ("terrible", "stupid", "awful") for noun in ("plan", "idea", "law")]
    run = learn([*TEXTS, *texts], ["terrible/ADJ", "stupid/ADJ"])
    assert "awful" in {candidate.term for candidate in run.learned.candidates}
    assert {candidate.pos for candidate in run.learned.candidates} == {"ADJ"}
    assert [seed.pos for seed in run.learned.seed_words] == ["ADJ", "ADJ"]


def test_negative_seeds_and_rejected_words_are_not_offered():
    run = learn(TEXTS, [*WEAPONS[:4], "!bomb"]).resume({"cannon": "n", "mortar": "y"})
    table = run.candidates.set_index("word")
    assert "bomb" not in table.index
    assert table.label[["cannon", "mortar", "shotgun"]].tolist() == ["reject", "accept", ""]
    assert table.score["cannon"] < table.score["mortar"]


def test_seeds_that_are_absent_rare_or_astray_are_reported(caplog):
    learn([*TEXTS, "He fired a musket."], ["Rifles", "PISTOL", "grenade", "rocket", "musket", "sorrow", "halberd"])
    assert "lacks these seeds: halberd." in caplog.text
    assert "too rarely to teach much: musket." in caplog.text
    assert "'sorrow' pulls away" in caplog.text


def test_no_seed_in_the_corpus_is_an_error():
    with pytest.raises(LexbootError, match="None of the seeds"):
        learn(TEXTS, ["halberd"])


def test_names_and_phrases_are_learned_when_the_seeds_are_such():
    sentence = "Prime/JJ/amod/2 minister/NN/nsubj/3 left/VBD/root/0 San/NNP/compound/5 Jose/NNP/obj/3"
    index = build_index([index_batch(corpus_of(sentence), ENGLISH, phrases=True)], ENGLISH)

    def learnable(seed):
        [category] = match_seeds(index, parse_seeds(seed, "x"), {}, phrases=False)
        return {word for word, kind in zip(index.words, category.kinds(index), strict=True) if kind}

    assert learnable("minister") == {"minister"}
    assert learnable("san jose") == {"San Jose"}
    assert learnable("prime minister") == {"minister", "prime minister"}


def test_typos_fragments_and_false_lemmas_are_held_back():
    nouns = ["anger", "figthing", "s.", *["headquarter"] * 5, *["selfie", "asault"] * 5, *["assault"] * 60]
    corpus = corpus_of(*(f"{noun}/NN/root/0 {n}/CD/nummod/1" for n, noun in enumerate(nouns)))
    index = build_index([index_batch(corpus, ENGLISH)], ENGLISH)
    kept = presentable(index, index.tags == "NOUN", {"NOUN": {"anger", "assault", "headquarters"}})
    assert [word for word, keep in zip(index.words, kept, strict=True) if keep] == ["anger", "selfie", "assault"]


class StubVectors:
    """Words of the group point one way, and each other word a way of its own."""

    def __init__(self, group):
        self.group, self.asked = group, set()

    def __call__(self, words):
        self.asked.update(words)
        rows = np.array([np.random.default_rng(crc32(word.encode())).normal(size=32) for word in words], np.float32)
        rows[[word in self.group for word in words], 0] += 30
        return unit_rows(rows)

    def everyday_words(self):
        return []


@pytest.mark.parametrize(("alike", "unlike"), [("harbor", "nurse"), ("nurse", "harbor")])
def test_a_learner_goes_by_the_vectors_that_it_is_given(alike, unlike):
    index = TextSource(in_memory=[Document(str(number), text) for number, text in enumerate(TEXTS)]).index()
    vectors = StubVectors({*WEAPONS, alike})
    learned = Learner(index, vectors).learn(parse_seeds("\n".join(WEAPONS[:4]), "weapon"), Settings())
    assert {*WEAPONS, alike, unlike} <= vectors.asked
    affinity = learned.affinity["weapon"]
    assert affinity[index.number(alike, "NOUN")] > affinity[index.number(unlike, "NOUN")]
