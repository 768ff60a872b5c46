import csv
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest

from bootstrap.lexicon.labels import strength_of
from bootstrap.runs.sheet import read_sheet, set_label, write_sheet
from bootstrap.runs.sheet_rows import COLUMNS
from patterns.runtime.errors import LexbootError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "candidates.csv"


def candidates(*words, category="mood", **cells):
    return [
        {"word": w, "category": category, "pos": "NOUN", "score": 1.5, "found_by": "basilisk"} | cells for w in words
    ]


def labels(path):
    return {key.term: label for key, label in read_sheet(path).labels.items()}


def key(word):
    return ("mood", word, "NOUN")


def save_workbook(path, *rows):
    book = openpyxl.Workbook()
    book.active.append(["word", "label", "category", "pos", "notes"])
    for word, label, note in rows:
        book.active.append([word, label, "mood", "NOUN", note])
    book.save(path.with_suffix(".xlsx"))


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
        ("spite", "accept", "weak", ""),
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
        ("gun,,weapon,NOUN\nfear,s", "row 4: fill in the category of 'fear'. mood or weapon"),
        ("sad,,mood,ADJ\nfear,s", "row 4: fill in the pos of 'fear'. ADJ or NOUN"),
        ('"fear,s,mood,NOUN\nhope,s,mood,NOUN', "row 3: a quote is not closed"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_not_replaced(path, rows, message):
    path.write_text(content := f"word,label,category,pos\njoy,s,mood,NOUN\n{rows}\n")
    with pytest.raises(LexbootError, match=message):
        write_sheet(path, candidates("joy"))
    assert path.read_text() == content


def test_a_rerun_keeps_all_that_the_reviewer_wrote(path):
    path.write_text(
        "word,label,category,pos,suggested,score,notes\nJoy,y,mood,NOUN,strong,1,good\ngone,,mood,NOUN,,1,\n"
        "old,n,mood,NOUN,,1,\nnoted,,mood,NOUN,,1,,no heading\nadded,,mood,NOUN\n,,,,,,stopped here\n"
    )
    fresh = candidates("new", "joy", suggested="weak", extra="x") + candidates("gun", category="weapon")
    for _ in range(2):
        written = write_sheet(path, fresh)
        sheet = read_sheet(path)
        assert [row["word"] for row in sheet.rows] == ["new", "joy", "old", "noted", "added", "gun"]
        assert sheet.rows == written.rows
        assert [sheet.rows[1][c] for c in ("label", "suggested", "score", "notes")] == [
            "accept",
            "strong",
            "1.5",
            "good",
        ]
        assert sheet.rows[3]["column 8"] == "no heading"
        assert sheet.remarks[0]["notes"] == "stopped here"


@pytest.mark.parametrize("word", ["joy", "Élan", "may 5", "a, b", 'say "no"'])
def test_set_label_changes_one_cell(path, word):
    rows = candidates("joy ride", word, example="x,\njoy,,mood,NOUN,") + candidates(word, pos="VERB")
    write_sheet(path, rows[1:] if word == "Élan" else rows)
    before = path.read_bytes()
    set_label(path, key(word), "s")
    assert read_sheet(path).labels == {key(word.lower()): "strong"}
    set_label(path, key(word), "")
    assert path.read_bytes() == before


def test_set_label_sees_edits_made_meanwhile(path):
    write_sheet(path, candidates("joy", "fear", "hope"))
    path.write_text("label;word;category;pos\nw;fear;mood;NOUN\n;joy;mood;NOUN\n")
    set_label(path, key("joy"), "reject")
    with path.open("a") as file:
        file.write("fear,w\n")
    set_label(path, key("fear"), "reject")
    assert labels(path) == {"joy": "reject", "fear": "reject"}
    with pytest.raises(LexbootError, match="no longer has a row for 'hope'"):
        set_label(path, key("hope"), "s")


def test_labels_and_reruns_at_the_same_time(path):
    words = [f"w{n}" for n in range(12)]
    write_sheet(path, candidates(*words))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda w: (set_label(path, key(w), "s"), write_sheet(path, candidates(*words))), words))
    assert labels(path) == dict.fromkeys(words, "strong")


def test_a_kill_loses_no_finished_label(path):
    write_sheet(path, candidates(*(f"w{n}" for n in range(2000))))
    script = (
        "import sys, pathlib; from bootstrap.runs.sheet import set_label\nfor n in range(2000):\n"
        "    set_label(pathlib.Path(sys.argv[1]), ('mood', f'w{n}', 'NOUN'), 's'); print(f'w{n}', flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script, path], stdout=subprocess.PIPE, text=True) as process:
        done = {process.stdout.readline().strip() for _ in range(20)}
        process.kill()
    set_label(path, key("w1999"), "w")
    assert len(read_sheet(path).rows) == 2000
    assert done <= set(labels(path))


def test_a_sheet_that_is_open_in_a_spreadsheet(path, caplog):
    write_sheet(path, candidates("joy"))
    path.with_name(".~lock.candidates.csv#").touch()
    with pytest.raises(LexbootError, match="open in a spreadsheet"):
        set_label(path, key("joy"), "s")
    write_sheet(path, candidates("joy"))
    assert "Reload it" in caplog.text


def test_a_workbook_beside_the_sheet_counts_but_cannot_undo_later_decisions(path):
    write_sheet(path, candidates("joy", "fear", "hope"))
    save_workbook(path, ("joy", "s", "sure"), ("fear", "n", ""), ("spite", "w", ""))
    assert labels(path) == {"joy": "strong", "fear": "reject", "spite": "weak"}
    set_label(path, key("joy"), "")
    assert labels(path) == {"fear": "reject", "spite": "weak"}
    save_workbook(path, ("joy", "s", "sure"), ("fear", "w", ""))
    write_sheet(path, candidates("joy"))
    path.with_suffix(".xlsx").unlink()
    assert labels(path) == {"fear": "weak", "spite": "weak"}
    assert read_sheet(path).rows[0]["notes"] == "sure"


def test_a_workbook_that_disagrees_is_reported(path):
    write_sheet(path, candidates("joy", label="reject"))
    save_workbook(path, ("joy", "s", ""))
    with pytest.raises(LexbootError, match=r"reject in .*csv but strong in .*xlsx"):
        read_sheet(path)
    path.unlink()
    assert labels(path) == {"joy": "strong"}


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
    write_sheet(path, candidates(*words, label="weak", example='=SUM(1), "he" said', notes="3/4\nsure"))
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
