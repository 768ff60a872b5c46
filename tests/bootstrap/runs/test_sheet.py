import csv
import shutil
import subprocess

import pytest

from bootstrap.lexicon.labels import strength_of
from bootstrap.runs.folder_review import FolderReview
from bootstrap.runs.sheet import COLUMNS, Sheet, read_sheet, write_sheet
from patterns.runtime.errors import LexbootError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "candidates.csv"


def labels(path):
    return {key.term: label for key, label in read_sheet(path).labels.items()}


def test_an_edited_sheet(path):
    path.write_bytes(
        "Review\r\nPOS;Word;Label;Category;Suggested;Notes\r\nnoun;Café;S;Mood;;é\r\n;;;;;\r\nNOUN;TRUE; w ;mood;;\r\n"
        "NOUN;null;Y;mood;strong;\r\nNOUN;march;No.;mood;;\r\n;spite;yes\r\nNOUN;rest;;mood;;\r\n".encode("cp1252")
    )
    sheet = read_sheet(path)
    assert sheet.columns == [*COLUMNS, "Notes"]
    assert [(row["word"], row["label"], strength_of(row), row["Notes"]) for row in sheet.rows] == [
        ("Café", "strong", "strong", "é"),
        ("true", "weak", "weak", ""),
        ("null", "accept", "strong", ""),
        ("march", "reject", None, ""),
        ("spite", "accept", None, ""),
        ("rest", "", None, ""),
    ]
    assert {(row["category"], row["pos"]) for row in sheet.rows} == {("mood", "NOUN")}


def test_an_added_row_joins_the_row_of_the_same_word(path):
    path.write_text("word,label,category,pos,note\njoy,y,mood,NOUN,a\ngun,,weapon,NOUN,\nGun,n\njoy,s,,,b\n")
    assert labels(path) == {"joy": "strong", "gun": "reject"}
    assert read_sheet(path).rows[0]["note"] == "a | b"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("fear,maybe,mood,NOUN", r"row 3 \(fear\): unknown label 'maybe'"),
        ("fear,?,mood,NOUN", "unknown label"),
        ("JOY,n,mood,NOUN", "rows 2 and 3: 'JOY' is labelled both strong and reject"),
        (",s,mood,NOUN", "row 3: a label with no word"),
        ('"fear,s,mood,NOUN\nhope,s,mood,NOUN', "row 3: a quote is not closed"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_not_replaced(path, rows, message):
    path.write_text(content := f"word,label,category,pos\njoy,s,mood,NOUN\n{rows}\n")
    with pytest.raises(LexbootError, match=message):
        FolderReview(path.parent).sheet()
    assert path.read_text() == content


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_round_trip_through_libreoffice(path, tmp_path):
    words = [
        "true",
        "null",
        "march",
        "1e5",
        "may 5",
        "9/11",
        "007",
        "café",
        "-ism",
        "=1+1",
        "50%",
        "5 pm",
        "a; b",
        "12",
    ]
    cells = {"label": "weak", "category": "mood", "pos": "NOUN", "example": '=SUM(1), "he" said', "notes": "3/4\nsure"}
    rows = {word: cells | {"word": word} for word in words}
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        write_sheet(file, Sheet([*COLUMNS, "notes"], rows, listing="v123456", revision="1234e567"))
    expected = read_sheet(path).rows

    def convert(source, target, *options):
        command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless", *options]
        subprocess.run(
            [*command, "--convert-to", target, "--outdir", tmp_path / "out", source], check=True, timeout=120
        )
        return tmp_path / "out" / f"candidates.{target.partition(':')[0]}"

    # The last option turns on the eager detection of dates and numbers that Excel has.
    workbook = convert(path, "ods", "--infilter=CSV:44/59/9,34,76,1,,1033,false,true")
    assert read_sheet(workbook).rows == expected
    saved = convert(workbook, "csv:Text - txt - csv (StarCalc):59,34,1")
    workbook.unlink()
    with saved.open(encoding="cp1252", newline="") as file:
        assert list(csv.reader(file, delimiter=";"))[1][0] == "TRUE"
    assert read_sheet(saved).rows == expected
    assert read_sheet(saved).revision == "1234e567"


def test_categories_that_differ_only_in_their_signs_stay_apart(tmp_path):
    (tmp_path / "s.csv").write_text("word,label,category,pos\na,y,e.+s+,NOUN\nb,y,e.-s-,NOUN\nc,y,E.-S-,NOUN\n")
    assert [row["category"] for row in read_sheet(tmp_path / "s.csv").rows] == ["e.+s+", "e.-s-", "e.-s-"]


def test_an_added_row_takes_its_kind_from_the_corpus_and_a_category_only_if_one_fits(path):
    path.write_text(
        "word,label,category,pos\nsad,,mood,ADJ\njoy,,mood,NOUN\ngun,,weapon,NOUN\nglad,y\nfear,y\nzz,y,weapon\n"
    )
    corpus = {"glad": [("", "ADJ")], "fear": [("", "VERB"), ("", "NOUN")]}
    labelled = read_sheet(path, lambda word: corpus.get(word, [])).labels
    assert list(labelled) == [("mood", "glad", "ADJ"), ("", "fear", "NOUN"), ("weapon", "zz", "NOUN")]
