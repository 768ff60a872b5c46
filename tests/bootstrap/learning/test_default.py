import pytest

from bootstrap.evaluation.words import precision_by_rank
from bootstrap.learning.categories import match_seeds
from bootstrap.learning.start import learn
from bootstrap.learning.vocabulary import presentable
from bootstrap.seeds import parse_seeds
from patterns.errors import LexbootError
from patterns.indexing import build_index, observe
from tests.news import FEELINGS, WEAPONS, articles
from tests.trees import corpus_of

TEXTS = articles(60)


def words(run, category):
    return [candidate.word for candidate in run.learned.candidates if candidate.category == category]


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
        assert candidate.word in candidate.example
        assert candidate.patterns
        assert candidate.parents and set(candidate.parents) <= known
        assert bool(candidate.suggested) == (candidate.category == "mood")
        known.add(candidate.word)


def test_a_category_learns_the_parts_of_speech_of_its_seeds():
    texts = [f"It was a {word} {noun}." for word in ("terrible", "stupid", "awful") for noun in ("plan", "idea", "law")]
    run = learn([*TEXTS, *texts], ["terrible/ADJ", "stupid/ADJ"])
    assert "awful" in {candidate.word for candidate in run.learned.candidates}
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
    index = build_index([observe(corpus_of(sentence), phrases=True)])

    def learnable(seed):
        [category] = match_seeds(index, parse_seeds(seed, "x"), {}, phrases=False)
        return {word for word, kind in zip(index.words, category.kinds(index), strict=True) if kind}

    assert learnable("minister") == {"minister"}
    assert learnable("san jose") == {"San Jose"}
    assert learnable("prime minister") == {"minister", "prime minister"}


def test_typos_fragments_and_false_lemmas_are_held_back():
    nouns = ["anger", "figthing", "s.", *["headquarter"] * 5, *["selfie", "asault"] * 5, *["assault"] * 60]
    index = build_index([observe(corpus_of(*(f"{noun}/NN/root/0 {n}/CD/nummod/1" for n, noun in enumerate(nouns))))])
    kept = presentable(index, index.tags == "NOUN", {"NOUN": {"anger", "assault", "headquarters"}})
    assert [word for word, keep in zip(index.words, kept, strict=True) if keep] == ["anger", "selfie", "assault"]


def test_precision_by_rank_passes_over_seeds_and_plurals_and_counts_gaps():
    scores = precision_by_rank(["gun", "bomb", "guns", "car", "air rifle"], {"gun", "bomb", "rifle"}, ["bomb"], [2, 4])
    assert scores == {"words": 3, "all": 0.6667, "at_2": 1 / 2, "at_4": 2 / 4}
