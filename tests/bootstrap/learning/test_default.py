from zlib import crc32

import numpy as np
import pytest

from bootstrap.api.learning import learn
from bootstrap.learning.categories import match_seeds
from bootstrap.learning.growth import Group
from bootstrap.learning.learner import Learner
from bootstrap.learning.opposites import Poles
from bootstrap.learning.results import Settings
from bootstrap.learning.space import Space
from bootstrap.learning.vocabulary import presentable
from bootstrap.lexicon.entry import key_of
from bootstrap.lexicon.seeds import parse_seeds
from bootstrap.vectors import unit_rows
from patterns.autoslog.indexing import index_batch
from patterns.autoslog.merging import build_index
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
    assert set(words(run, "feeling")[:12]) == set(FEELINGS[4:])
    assert set(words(run, "weapon")[:7]) >= set(WEAPONS[4:])
    assert run.learned.stopped["weapon"].startswith("used up")


def test_candidates_come_with_their_evidence():
    run = learn(TEXTS, {"mood": FEELINGS[:6], "weapon": WEAPONS[:4]})
    assert set(words(run, "mood")) >= set(FEELINGS[6:]) and set(words(run, "weapon")) >= set(WEAPONS[4:])
    known = {*FEELINGS[:6], *WEAPONS[:4]}
    for candidate in run.learned.candidates:
        assert candidate.term in candidate.example.lower()
        assert candidate.patterns
        assert candidate.parents and set(candidate.parents) <= known
        assert bool(candidate.strength) == (candidate.category == "mood")
        known.add(candidate.term)


def test_a_category_learns_the_parts_of_speech_of_its_seeds():
    adjectives = "terrible stupid awful red wooden local annual tall french rural early legal wet".split()  # noqa: SIM905
    texts = [f"It was a {word} {noun}." for word in adjectives for noun in ("plan", "idea", "law")]
    run = learn([*TEXTS, *texts], ["terrible/ADJ", "stupid/ADJ"])
    assert "awful" in {candidate.term for candidate in run.learned.candidates}
    assert {candidate.pos for candidate in run.learned.candidates} == {"ADJ"}
    assert [seed.pos for seed in run.learned.seed_words] == ["ADJ", "ADJ"]


def test_negative_seeds_and_rejected_words_are_not_offered():
    run = learn(TEXTS, [*WEAPONS[:4], "!bomb"])
    scores = run.candidates.set_index("word").score[["cannon", "mortar"]]
    table = run.resume({"cannon": "n", "mortar": "y"}).candidates.set_index("word")
    assert "bomb" not in table.index
    assert table.label[["cannon", "mortar", "shotgun"]].tolist() == ["reject", "accept", ""]
    assert table.score[scores.index].tolist() == scores.tolist()


def test_seeds_that_are_absent_rare_or_astray_are_reported(caplog):
    learn([*TEXTS, "He fired a musket."], ["Rifles", "PISTOL", "grenade", "rocket", "musket", "sorrow", "halberd"])
    assert [record.message for record in caplog.records if record.levelname == "WARNING"] == [
        "Some seeds teach little in this corpus: halberd (absent); musket (rare); sorrow (unlike the rest)."
    ]


def test_no_seed_in_the_corpus_is_an_error():
    with pytest.raises(LexbootError, match="None of the seeds"):
        learn(TEXTS, ["halberd"])


def test_names_and_phrases_are_learned_when_the_seeds_are_such():
    sentence = "Prime/JJ/amod/2 minister/NN/nsubj/3 left/VBD/root/0 San/NNP/compound/5 Jose/NNP/obj/3"
    index = build_index([index_batch(corpus_of(sentence), ENGLISH)], ENGLISH, rare_terms=True)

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

    def views(self, words, family):
        return dict.fromkeys(("topic", "word", "kind"), self(words))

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


def test_seed_terms_are_found_whatever_their_shape_and_inflection():
    texts = [
        "Hackers caused a denial of service. Two denials of service followed.",
        "She stood up for the nurses. They stand up for justice. The plant was out of control.",
    ]
    run = learn([*TEXTS, *texts], ["denial of service", "stand up for/VERB", "out of control/ADJ", "rifle"])
    assert run.learned.missing == []
    counts = [run.index.counts[run.index.number(seed.term, seed.pos)] for seed in run.learned.seed_words]
    assert counts == [2, run.index.counts[run.index.number("rifle", "NOUN")], 1, 2]


def test_terms_are_learned_and_chance_pairs_are_not():
    frames = [
        "Police seized a {} in town {}.",
        "Rebels fired the {} at {} houses.",
        "He was wounded by the {} on day {}.",
    ]
    things = ["assault rifle", "machine gun", "other rifle", "biggest bomb"]
    texts = [frame.format(thing, n) for frame in frames for thing in things for n in range(2, 6)]
    found = words(learn([*TEXTS, *texts], {"weapon": [*WEAPONS[:4], "assault rifle"]}), "weapon")
    assert set(found) & set(things) == {"machine gun"}
    assert "machine gun" in words(learn([*TEXTS, *texts], {"weapon": WEAPONS[:4]}), "weapon")  # "gun" is never alone.


def test_a_word_that_the_encoders_do_not_know_is_placed_by_its_patterns():
    texts = [text.replace("cannon", "zorblax").replace("grief", "flumpery") for text in TEXTS]
    run = learn(texts, {"feeling": FEELINGS[:4], "weapon": WEAPONS[:4]})
    assert "zorblax" in words(run, "weapon")
    assert "flumpery" in words(run, "feeling")


def test_a_rejection_lowers_its_neighbours_and_an_acceptance_raises_them():
    run = learn(TEXTS, {"weapon": WEAPONS[:4]})

    def score(label):
        learned = run.learn({key_of("weapon", "revolver", "NOUN"): label} if label else {})
        return learned.affinity["weapon"][run.index.number("shotgun", "NOUN")]

    assert score("reject") < score(None) < score("accept")


@pytest.mark.parametrize(
    ("seeds", "expected"), [("uncertainty risk danger", {"certainty"}), ("uncertainty misery pleasure kindness", set())]
)
def test_a_seeds_negation_is_its_opposite_unless_the_category_has_both_sides(seeds, expected):
    learner = learn([*TEXTS, "We saw certainty and uncertainty."], WEAPONS[:4]).task.learner
    space = Space(learner.index, np.flatnonzero(learner.index.tags == "NOUN"), learner.vectors)
    found = Poles(space).negated_seeds(Group.of("x", parse_seeds(seeds.replace(" ", ","), "x"), space))
    assert {learner.index.words[word] for word in space.words[found]} == expected
