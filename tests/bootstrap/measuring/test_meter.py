import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bootstrap
from bootstrap.measuring import tone
from patterns.languages import ENGLISH
from patterns.parsers.words import WordSplitter
from tests.news import FEELINGS, articles

POLES = {"positive": ["good", "fun", ":)"], "negative": ["bad", "no fun", "no"]}


def counts(words, text):
    return bootstrap.measure({"x": words}, [text]).x[0]


@pytest.mark.parametrize(
    ("words", "text", "expected"),
    [
        (["tax*"], "Taxes, TAXI and syntax", 2),
        (["tax*", "taxes", "value added tax"], "Value added tax and taxes", 2),
        (["armed force*"], "armed forces; armed. Force", 1),
        (["*ness", "wom?n"], "Sadness of women", 2),
        (["cancer", "co-op"], "cancer-free co-op's cancer", 1),
        (["don't", "naïve"], "I don’t look <b>nai\u0308ve</b>", 2),
        ([":/", "a+"], "See http://x.y :/ grade A+", 2),
        (["страх"], "Страх и ужас", 1),
    ],
)
def test_spellings_are_counted_once_each(words, text, expected):
    assert counts(words, text) == expected


def test_a_row_has_words_counts_rates_and_negations():
    row = bootstrap.measure(POLES, ["It is not very good. Not only bad, but fun!"]).iloc[0]
    assert row[["words", "positive", "positive_negated", "positive_rate", "negative_negated"]].tolist() == [
        10,
        2,
        1,
        200,
        0,
    ]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("good", [1]),
        ("It isn't good", [tone.NEGATED]),
        ("No, it is good", [-1, 1]),
        ("no good", [tone.NEGATED]),
        ("no fun", [-1]),
        ("very bad", [-tone.INTENSIFIED]),
        ("It is good but bad. Good :)", [tone.BEFORE_CONTRAST, -1, 1, 1]),
        ("a table", []),
    ],
)
def test_tone(text, values):
    expected = sum(values) / np.hypot(sum(map(abs, values)), tone.DAMPING)
    assert bootstrap.measure(POLES, [text]).tone[0] == pytest.approx(expected, abs=1e-4)


def test_without_signs_or_both_poles_there_is_no_tone():
    assert bootstrap.measure({"positive": ["good"]}, ["good"]).tone[0] is None


def test_a_dictionary_needs_no_download(tmp_path, monkeypatch):
    monkeypatch.setenv("BOOTSTRAP_CACHE", str(tmp_path))
    assert counts(["wut"], "Die Wut der Bürger wächst, und die Regierung schweigt dazu.") == 1
    assert not list(tmp_path.rglob("*"))


def test_a_runs_words_match_by_lemma_and_part_of_speech():
    run = bootstrap.learn(articles(60), {"feeling": FEELINGS[:4]}).resume({"fear": "y", "pride": "n"})
    text = ["Their fears grew. They fear us. She felt pride and sorrow."]
    assert bootstrap.measure(run, text).feeling[0] == 1
    sorrow = run.candidates.set_index("word").score["sorrow"]
    assert bootstrap.measure(run, text, unreviewed=True).feeling[0] == pytest.approx(1 + sorrow, abs=0.002)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab é-.'!\n😀", max_size=30), min_size=1, max_size=4))
def test_tokens_cover_all_that_is_visible_and_point_into_the_text(texts):
    texts = [text.replace("-\n", "- ").replace("\n", " \t") for text in texts]
    corpus = WordSplitter(ENGLISH, lambda _: True)(texts)
    bounds = corpus.document_token_starts
    for text, first, stop in zip(texts, bounds, bounds[1:], strict=False):
        forms = corpus.decode(corpus.form[first:stop])
        assert forms == [text[a:b] for a, b in zip(corpus.start[first:stop], corpus.end[first:stop], strict=True)]
        assert "".join(forms) == "".join(text.split())
