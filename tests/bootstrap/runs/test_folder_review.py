import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from bootstrap.review.history import restore_labels
from bootstrap.runs.run import Run
from patterns.runtime.errors import LexbootError
from tests.runs import Spreadsheet, labels_of, set_label


def give(run, **labels):
    for word, label in labels.items():
        set_label(run.folder, ("feeling", word, "NOUN"), label)


def test_a_stale_sheet_adds_its_edits_and_a_current_one_can_clear(run):
    stale = Spreadsheet(run.folder)
    run.resume({"hope": "strong"})
    stale.type(fear="w").save()
    assert labels_of(run.folder) == {"hope": "strong", "fear": "weak"}
    Spreadsheet(run.folder).type(hope="").save()
    assert labels_of(run.folder) == {"fear": "weak"}


def test_the_later_label_stands_and_the_other_can_be_restored(run, warnings):
    stale = Spreadsheet(run.folder)
    give(run, hope="strong")
    stale.type(hope="n").save()
    assert labels_of(run.folder) == {"hope": "reject"}
    assert "hope (was strong, now reject by candidates.csv)" in warnings[0]
    restore_labels(run, run.keys("hope"))
    stale.save()
    assert labels_of(run.folder) == {"hope": "strong"}


def test_a_workbook_does_not_revive_an_undone_label(run):
    give(run, hope="strong")
    book = Spreadsheet(run.folder)
    give(run, hope="")
    book.type(fear="n").save("candidates.xlsx")
    assert labels_of(run.folder) == {"fear": "reject"}


@pytest.mark.parametrize("before", ["", "weak"])
@pytest.mark.parametrize("is_locked", [True, False])
def test_a_spreadsheet_left_open_takes_an_edit_back(run, warnings, is_locked, before):
    give(run, hope=before)
    sheet = Spreadsheet(run.folder)
    if is_locked:
        (run.folder / ".~lock.candidates.csv#").touch()
    sheet.type(hope="strong").save()
    give(run, fear="reject")
    sheet.type(hope=before).save()
    labels = labels_of(run.folder)
    assert (labels.get("hope", ""), labels["fear"]) == (before if is_locked else "strong", "reject")
    assert ["kept: hope" in warning for warning in warnings] == [True] * (not is_locked)


def test_two_commands_at_once(run):
    words = [candidate.term for candidate in run.learned.candidates[:8]]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda word: Run.open(run.folder).resume({word: "s"}), words))
    assert labels_of(run.folder) == dict.fromkeys(words, "strong")


def test_notes_remarks_and_added_rows_outlast_a_stale_save_and_a_rerun(run):
    stale, sheet = Spreadsheet(run.folder), Spreadsheet(run.folder).type("notes", hope="sure").type(hope="w")
    sheet.rows += [{"word": "angst", "category": "feeling"}, {"notes": "stopped here"}]
    sheet.save()
    run.rows()
    stale.type("notes", hope="or not").save()
    run.start()
    rows = {row["word"]: (row["label"], row["notes"]) for row in Spreadsheet(run.folder).rows}
    assert [rows[word] for word in ("hope", "angst", "")] == [("weak", "sure | or not"), ("", ""), ("", "stopped here")]


def test_deleting_a_row_is_no_decision(run):
    give(run, hope="weak")
    sheet = Spreadsheet(run.folder)
    sheet.rows = [row for row in sheet.rows if row["word"] != "hope"]
    sheet.save()
    assert labels_of(run.folder) == {"hope": "weak"}


@pytest.mark.parametrize("ending", [b"", b"\r", b'\n{"category": "fee'])
def test_a_journal_with_no_last_line_end(run, ending):
    give(run, hope="weak")
    run.review.path.unlink()
    (journal := run.folder / "labels.jsonl").write_bytes(journal.read_bytes().rstrip() + ending)
    give(run, fear="reject")
    assert labels_of(run.folder) == {"hope": "weak", "fear": "reject"}


def test_resume_labels_a_word_in_one_category(run):
    with run.review.path.open("a") as file:
        file.write("hope,,food,NOUN\n")
    with pytest.raises(LexbootError, match="both feeling and food"):
        run.resume({"hope": "reject"})
    assert run.resume({("food", "hope"): "reject"}).labels() == {("food", "hope", "NOUN"): "reject"}


def test_a_save_during_our_own_write_is_kept(run, monkeypatch):
    sheet, fsync = Spreadsheet(run.folder), os.fsync
    run.review.label({run.keys("hope")[0]: "strong"}, "a test")

    def slow_fsync(descriptor):
        monkeypatch.setattr(os, "fsync", fsync)
        sheet.type(fear="w").save()

    monkeypatch.setattr(os, "fsync", slow_fsync)
    run.rows()
    assert labels_of(run.folder) == {"hope": "strong", "fear": "weak"}
