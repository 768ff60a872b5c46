"""Runs that earlier versions wrote must open whole. Only the command line and the public names are used here."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bootstrap

STORED = Path(__file__).parent / "stored_runs" / "format-1"
SENTENCES = STORED / "sentences.jsonl"
FIELDS = ("category", "word", "pos", "label", "notes")
LABEL_COUNTS = {"reviewed": 9, "trained": 10, "annotated": 0}
MODELS = [("trained", ".", ""), ("annotated", ".", ""), ("annotated", "earlier/1", "earlier-1-")]
STALE = "changed since training"


def copy_of(name, tmp_path):
    folder = shutil.copytree(STORED / name, tmp_path / name)
    if (record := folder / "training.json").exists():
        os.utime(record, (0, 0))  # A checkout gives files any order in time, so their contents must decide.
    return folder


def command(*arguments):
    line = [sys.executable, "-m", "bootstrap", *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, encoding="utf-8", env=os.environ | {"PYTHONUTF8": "1"})
    assert done.returncode == 0, done.stderr
    return done


def resume(folder):
    """The reviewed run names a corpus that is no longer there. The others hold their own."""
    command("resume", folder, *(["--corpus", STORED / "articles.jsonl"] if folder.name == "reviewed" else []))


def recorded(name, file):
    return (STORED / f"{name}.expected" / file).read_text(encoding="utf-8")


def records(lines):
    return [json.loads(line) for line in lines.splitlines()]


def recorded_fields(lines, expected):
    """Today's rows have more."""
    return [{field: row[field] for field in expected[0]} for row in records(lines)]


def table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def cells(rows):
    return [tuple(row.get(field, "") for field in FIELDS) for row in rows]


def opened(folder):
    return cells(bootstrap.Run.open(folder).candidates.astype(object).fillna("").to_dict("records"))


def reviewed_only(rows):
    return sorted(row for row in rows if row[1] and any(row[3:]))


def strength_today(row):
    """Format 1 gave subjective seeds no strength, and made weak any other word that was just accepted."""
    if row["category"] == "feeling" or row["category"].startswith("subjective"):
        return row["strength"] or "strong"
    labels = {word: label for _, word, _, label, _ in cells(records(recorded("reviewed", "sheet.jsonl")))}
    return row["strength"] if labels.get(row["word"]) in ("strong", "weak") else ""


def nearly(value):
    """The last digit of a probability may differ between processors."""
    if isinstance(value, dict):
        return {key: nearly(item) for key, item in value.items()}
    if isinstance(value, list):
        return [nearly(item) for item in value]
    return pytest.approx(value, abs=0.002) if isinstance(value, float) else value


@pytest.mark.parametrize("name", LABEL_COUNTS)
def test_a_stored_run_opens_whole_and_exports_as_recorded(name, tmp_path):
    folder = copy_of(name, tmp_path)
    rows = opened(folder)
    assert rows == cells(records(recorded(name, "sheet.jsonl")))
    assert len(rows) > 10 and sum(bool(label) for *_, label, _ in rows) == LABEL_COUNTS[name]
    expected = [row | {"strength": strength_today(row)} for row in table(recorded(name, "export.csv"))]
    assert table(command("export", folder, "--clues").stdout) == expected
    own = [row for row in expected if row["category"] in ("feeling", "weapon", "subjective")]
    assert table(command("export", folder).stdout) == own
    assert "anger" in {row["word"] for row in own}


@pytest.mark.parametrize("name", LABEL_COUNTS)
def test_resuming_loses_no_label_or_note(name, tmp_path):
    folder = copy_of(name, tmp_path)
    before = cells(records(recorded(name, "sheet.jsonl")))
    resume(folder)
    after = opened(folder)
    assert reviewed_only(after) == reviewed_only(before)
    assert {category for category, *_ in after} >= {category for category, *_ in before}
    assert "delight" in {word for _, word, _, label, _ in after if not label}


def test_a_review_keeps_its_workbook_edits_remark_competitors_and_negative_seed(tmp_path):
    folder = copy_of("reviewed", tmp_path)
    for _ in range(2):
        resume(folder)
        rows = table((folder / "candidates.csv").read_text(encoding="utf-8"))
        written = {row["word"]: (row["label"], row["notes"]) for row in rows}
        assert written["grief"] == ("strong", "from the workbook")
        assert written["contempt"] == ("strong", "not merged yet")
        assert written["despair"] == ("", "")  # The workbook still has the label that was undone in the CSV.
        assert written["halberd"] == ("accept", "not in the corpus")
        assert [row["notes"] for row in rows if not row["word"]] == ["Stopped here on Friday"]
        assert "mortar" in written and not {"bomb", "revolver", "shotgun"} & set(written)
    for file in ("competitors.txt", "candidates.xlsx"):
        assert (folder / file).read_bytes() == (STORED / "reviewed" / file).read_bytes()


@pytest.mark.parametrize("action", ["classify", "tag"])
@pytest.mark.parametrize(("name", "part", "prefix"), MODELS)
def test_stored_models_give_what_was_recorded(name, part, prefix, action, tmp_path):
    folder = copy_of(name, tmp_path) / part
    expected = records(recorded(name, f"{prefix}{action}.jsonl"))
    assert len(expected) > 3
    done = command(action, folder, SENTENCES, "--format", "jsonl")
    assert recorded_fields(done.stdout, expected) == nearly(expected)
    assert STALE not in done.stderr
    field = {"classify": "label", "tag": "kind"}[action]
    found = getattr(bootstrap.Model.open(folder), action)(SENTENCES)
    assert found[["text", field]].to_numpy().tolist() == [[row["text"], row[field]] for row in expected]


@pytest.mark.parametrize("name", ["trained", "annotated"])
def test_a_new_label_makes_the_models_stale_and_resuming_alone_does_not(name, tmp_path):
    folder = copy_of(name, tmp_path)
    resume(folder)
    done = command("classify", folder, SENTENCES, "--format", "jsonl")
    expected = records(recorded(name, "classify.jsonl"))
    assert recorded_fields(done.stdout, expected) == nearly(expected)
    assert STALE not in done.stderr
    bootstrap.Run.open(folder).resume({"delight": "reject"})
    assert STALE in command("classify", folder, SENTENCES).stderr
