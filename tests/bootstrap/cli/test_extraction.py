import json
from pathlib import Path

from typer.testing import CliRunner

from bootstrap.cli import app


def test_from_two_texts_to_fillers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("yes.txt").write_text("A judge was kidnapped. Two nuns were kidnapped on Monday. The police said nothing.")
    Path("no.txt").write_text("The farmers said nothing.")
    rank = ["patterns", "--relevant", "yes.txt", "--irrelevant", "no.txt", "--out"]
    run = CliRunner().invoke
    assert run(app, [*rank, "p.csv"]).exit_code == 0
    table = Path("p.csv")
    table.write_bytes(table.read_bytes().replace(b"<subj> was kidnapped,,2,2,", b"<subj> was kidnapped,victim,2,2,"))
    saved = table.read_bytes()
    assert run(app, [*rank, "p.csv"]).exit_code == 0
    assert "would be lost" in str(run(app, ["extract", "p.csv", "yes.txt", "--out", "p.csv"]).exception)
    assert "is also input" in str(run(app, [*rank, "no.txt"]).exception)
    assert table.read_bytes() == saved

    rows = map(json.loads, run(app, ["extract", "p.csv", "yes.txt"]).stdout.splitlines())
    assert [(row["doc"], row["start"], row["end"], row["text"], row["role"]) for row in rows] == [
        ("yes.txt", 0, 7, "A judge", "victim"),
        ("yes.txt", 23, 31, "Two nuns", "victim"),
    ]
