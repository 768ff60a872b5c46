import json
import random

import pandas
import pytest
import spacy

from bootstrap import LexbootError, Model
from bootstrap.measuring.speakers import linked_names
from patterns.corpus import Document
from tests.cases import CASES

QUOTATIONS = [json.loads(line) for line in (CASES / "quotations.jsonl").read_text(encoding="utf-8").splitlines()]
NESTED = "Lena Ortiz said that residents fear a long winter."


@pytest.fixture(scope="module")
def model(news_run):
    return Model.open(news_run)


def tagged(model, text):
    [result] = model.tagger.apply([Document("a", text)])
    return result.rows


def said(model, text):
    outermost = [row for row in tagged(model, text) if row["content"] and row["within"] is None]
    return [(row["speaker"], " ".join(piece["text"] for piece in row["content"])) for row in outermost]


@pytest.mark.parametrize("case", QUOTATIONS, ids=lambda case: case["kind"])
def test_each_kind_of_quotation(model, case):
    assert any(who == case["speaker"] and case["content"] in what for who, what in said(model, case["text"]))


def test_an_on_in_the_content_of_another_is_within_it(model):
    outer, inner = tagged(model, NESTED)
    assert (outer["within"], inner["within"]) == (None, outer["start"])
    assert (inner["speaker"], inner["content"]) == ("residents", [{"start": 36, "end": 49, "text": "a long winter"}])
    assert (outer["content_words"], outer["quoted_words"]) == (5, 0)


def test_titles_short_names_and_pronouns_go_to_the_fullest_name(model):
    text = (
        "Senator Lena Ortiz said that it was late. Mr. Omar Reyes said that it was early. He said that it rained. "
        "Ms. Ortiz said that it snowed. The senator said that it was cold."
    )
    assert [who.split()[1] for who, _ in said(model, text)] == ["Ortiz", "Reyes", "Reyes", "Ortiz", "Ortiz"]


def test_a_pronoun_with_nobody_before_it_has_no_speaker(model):
    assert said(model, "She said that it rained.") == [(None, "it rained")]


def test_a_quotation_that_stands_alone_carries_on_the_last_speech(model):
    text = '"We lost," said Lena Ortiz.\n\n"It is over."'
    assert said(model, text) == [("Lena Ortiz", "We lost It is over")]


def test_any_jumble_gives_exact_offsets_and_no_cycle_whatever_its_batch(model):
    words = [
        '"',
        '"',
        "“",
        "”",
        ",",
        ".",
        ":",
        "-",
        "\n",
        "\n\n",
        "said",
        "fears",
        "he",
        "I",
        "Ortiz",
        "Mr.",
        "that",
        "the",
        "plan",
        "according",
        "to",
        "ORTIZ:",
        "!",
        "(",
        "'",
        "‘",
        "’",
    ]
    choose = random.Random(0).choices
    documents = [Document(str(n), " ".join(choose(words, k=n % 60 + 1))) for n in range(600)]
    results = list(model.tagger.apply(documents))
    for document, rows in results:
        holders = {row["start"]: row["within"] for row in rows}
        for row in rows:
            for span in filter(None, (row, row["source"], *row["content"])):
                assert document.text[span["start"] : span["end"]] == span["text"] != ""
            start = row["start"]
            for _ in rows:
                start = holders.get(start)
            assert start is None
    assert [result.rows for result in results[1::2]] == [result.rows for result in model.tagger.apply(documents[1::2])]


def test_a_lexicon_is_counted_in_the_content_alone(model):
    text = '"The plan," said the good mayor, "is not good."'
    [row] = model.tag(text, lexicon={"positive": ["good"], "negative": ["bad"]}).to_dict("records")
    assert (row["matches"], row["content_offsets"], row["sentence"]) == (
        ["good (not positive)"],
        "[1, 9] | [34, 45]",
        text,
    )
    assert row["tone"] < 0


def test_the_table_of_speakers_links_names_and_groups_by_column(model):
    texts = ['"It is good," said Lena Ortiz.', "Ortiz said that it was bad.", "Omar Reyes said that it rained."]
    corpus = pandas.DataFrame({"text": texts, "date": ["2024-01-05", "2024-02-05", "2025-01-05"]})
    table = model.tag(corpus, lexicon={"positive": ["good"], "negative": ["bad"]}, by_speaker=True, by="date:year")
    columns = ["speaker", "date_year", "documents", "ons", "content_words", "quoted_words", "positive_count"]
    assert table[columns].to_numpy().tolist() == [
        ["Lena Ortiz", "2024", 2, 2, 6, 3, 1],
        ["Omar Reyes", "2025", 1, 1, 2, 0, 0],
    ]
    with pytest.raises(LexbootError, match="--by-speaker"):
        model.tag(corpus, by="date")


def test_a_surname_that_two_people_share_stays_apart():
    linked = linked_names({"Lena Ortiz": 5, "Lena M. Ortiz": 1, "ORTIZ": 2, "Ann Holm": 3, "Bo Holm": 2, "Holm": 1})
    assert {name: same for name, same in linked.items() if name != same} == {
        "Lena M. Ortiz": "Lena Ortiz",
        "ORTIZ": "Lena Ortiz",
    }


def test_the_spacy_component_has_the_same(news_run):
    nlp = spacy.blank("en")
    nlp.add_pipe("lexboot", config={"run": str(news_run)})
    doc = nlp(NESTED)
    outer, inner = doc.spans["ons"]
    assert (outer._.speaker, outer._.within, inner._.within.text) == ("Lena Ortiz", None, "said")
    assert [piece.text for piece in inner._.content] == ["a long winter"]


def test_first_persons_are_the_quoted_speaker_a_group_or_the_writer(model):
    text = 'We think that it rained. "I fear the rain, and we fear the snow," said Lena Ortiz.'
    assert [row["speaker"] for row in tagged(model, text)] == [
        "the writer",
        "Lena Ortiz",
        "Lena Ortiz and others",
        "Lena Ortiz",
    ]


def test_a_dateline_is_neither_source_nor_content(model):
    assert said(model, "OSLO (Reuters) - The bridge is safe, the mayor said.") == [("the mayor", "The bridge is safe")]
    text = "STOCKHOLM (Reuters) - Sweden's government on Sunday said that the bridge is safe."
    assert said(model, text) == [("Sweden's government", "the bridge is safe")]


def test_another_source_is_another_speaker_and_a_heading_is_none(model):
    text = "Storm Over Oslo: The bridge is shut.\n\nA source said that it rained. Another source said that it snowed."
    assert [who for who, _ in said(model, text)] == ["a source", "another source"]
