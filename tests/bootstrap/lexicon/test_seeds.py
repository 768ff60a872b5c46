import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bootstrap.lexicon.entry import Entry
from bootstrap.lexicon.seeds import format_seeds, parse_seeds, read_entries, read_seeds
from patterns.languages import ENGLISH
from patterns.runtime.errors import LexbootError

MOODS = [
    Entry("joy", "mood"),
    Entry("bad faith", "mood"),
    Entry("naïve", "mood", "ADJ"),
    Entry("fool's gold", "mood", status="rejected"),
]


def test_the_format():
    text = "# Title\njoy  # a note\n[weapon]\ngun\n!joy\nshoot/VERB\n9/11\n1,000 cuts\nU.S.\n"
    assert parse_seeds(text, "mood") == [
        Entry("joy", "mood"),
        Entry("gun", "weapon"),
        Entry("joy", "weapon", status="rejected"),
        Entry("shoot", "weapon", "VERB"),
        *(Entry(word, "weapon") for word in ("9/11", "1,000 cuts", "u.s.")),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "joy, bad faith, naïve/ADJ, !fool's gold.",
        "Joy;BAD  FAITH\tnaïve / adjective\r\n\r\n ! fool’s gold\r\njoy",
        "“joy”, ‘bad\xa0faith’\u200b, “nai\u0308ve”/adj, !“fool’s gold”",
        "1. joy\n2) bad faith\n• naïve\tADJ\n- !fool's gold",
        "['joy', 'bad faith', \"naïve/ADJ\", \"!fool's gold\"]",
        "[ Mood ] joy, bad faith\n[mood]\nnaïve/ADJ\n!fool's gold",
    ],
)
def test_as_people_type_and_paste(text):
    assert parse_seeds(text, "mood") == MOODS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_names_the_category(tmp_path, encoding):
    (tmp_path / "mood.txt").write_bytes("joy\nbad faith\nnaïve/ADJ\n!fool’s gold".encode(encoding))
    assert read_seeds(tmp_path / "mood.txt", ENGLISH) == MOODS


@pytest.mark.parametrize(
    "rows",
    [
        [["joy"], ["bad faith"], ["naïve/ADJ"], ["!fool's gold"]],
        [["My list"], ["Seed", "POS", "Why"], ["joy", "", "x"], ["bad faith"], ["naïve", "adj"], ["!fool's gold"]],
    ],
)
def test_spreadsheets(tmp_path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "mood.xlsx")
    (tmp_path / "mood.csv").write_text("\n".join(map(";".join, rows)), encoding="utf-8")
    assert read_seeds(tmp_path / "mood.xlsx", ENGLISH) == read_seeds(tmp_path / "mood.csv", ENGLISH) == MOODS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("joy\nsad/ADJX", "line 2: 'adjx' is not a part of speech"),
        ("# nothing\n[a]\n", "no seeds"),
        ("joy\n[b]\nJoy/NOUN", r"line 3: 'joy' is in both \[mood\] and \[b\]"),
        ("joy\n!joy", "both a seed and a negative seed"),
        ("joy\n[b]\n!gun", r"\[b\] has only negative seeds"),
        ("Weapons:\ngun", r"Write a category as \[name\]"),
        ("[weapons\ngun", r"Write a category as \[name\]"),
        ("joy fear hope rage love hate dread", "Put commas between seeds"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(LexbootError, match=message):
        parse_seeds(text, "mood")


def test_bundled_lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(read_seeds("subjective", ENGLISH)) == 20
    assert {"subjective", "muc4"} <= {path.stem for path in ENGLISH.seed_folder.glob("*.txt")}
    assert all(read_seeds(path.stem, ENGLISH) for path in ENGLISH.seed_folder.glob("*.txt"))
    with pytest.raises(LexbootError, match=r"No seed file nothing\..*subjective"):
        read_seeds("nothing", ENGLISH)


@settings(derandomize=True, deadline=None)
@given(
    st.dictionaries(
        st.from_regex(r"[a-zé]{1,5}([-' ][a-z]{1,5})?", fullmatch=True),
        st.tuples(st.sampled_from(["a", "Two words"]), st.sampled_from([None, "NOUN", "ADJ"])),
        min_size=1,
    )
)
def test_formatted_seeds_parse_back(words):
    seeds = [Entry(word, *rest) for word, rest in words.items()]
    seeds.append(Entry("unwanted", seeds[0].category, status="rejected"))
    assert parse_seeds(format_seeds(seeds), "other") == seeds


def test_a_reference_list_is_free_of_the_rules_for_seeds(tmp_path):
    (tmp_path / "list.txt").write_text(";;;\n; A comment, with commas\nJoy\nand/or\njoy\n")
    assert [entry.term for entry in read_entries(tmp_path / "list.txt")] == ["joy", "and/or"]
