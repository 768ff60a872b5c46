import csv
import json

import pytest
from typer.testing import CliRunner

from bootstrap.cli import app
from patterns.runtime.errors import LexbootError
from tests.runs import FACT_AND_OPINION


def command(*arguments, text=None):
    result = CliRunner().invoke(app, list(map(str, arguments)), input=text, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_commands(folder, tmp_path):
    rows = [json.loads(line) for line in command("classify", folder, text=FACT_AND_OPINION).splitlines()]
    assert [row["label"] for row in rows] == ["objective", "subjective"]
    assert (
        json.loads(command("classify", folder, "-", "--by-document", text=FACT_AND_OPINION))["subjective_share"]
        == 1 / 2
    )
    assert "[absurd]" in command("classify", folder, "--format", "text", text=FACT_AND_OPINION)

    patterns = {
        (r["pattern"], r["role"]) for r in csv.DictReader(command("generated", folder, "patterns").splitlines())
    }
    assert {("<subj> condemned", "subjective"), ("<subj> loaded", "objective")} <= patterns
    command("generated", folder, "sentences", "--out", table := tmp_path / "set.csv")
    assert json.loads(command("evaluate", "sentences", folder, "--labelled", table, "--json"))["rules"]["accuracy"] == 1
    assert "talk, on MPQA" in command("evaluate", "sentences", folder, "--labelled", table)
    table.write_bytes(table.read_bytes().replace(b"objective", b"subjective", 1))
    with pytest.raises(LexbootError, match="edited since"):
        command("generated", folder, "sentences", "--out", table)
    with pytest.raises(LexbootError, match="would be lost"):
        command("classify", folder, "--out", folder / "candidates.csv", text=FACT_AND_OPINION)
