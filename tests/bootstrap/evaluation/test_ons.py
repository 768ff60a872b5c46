import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from bootstrap.annotation.mpqa import read_mpqa
from bootstrap.evaluation.ons import MEASURES, score_ons
from tests.annotated import write_mpqa

SHARED = Path(__file__).parents[4] / "shared"


def test_scores_by_hand(tmp_path):
    [gold] = read_mpqa(write_mpqa(tmp_path, [["<Ana> [said], today.", "<Bo> {is afraid}.", "All {hope} went."]]))

    def row(words, kind, source=None):
        def span(words):
            return {"start": (start := gold.document.text.index(words)), "end": start + len(words)}

        return {"doc": "day/0", **span(words), "kind": kind, "source": source and span(source)}

    rows = [row("said, ", "objective", "Ana"), row("afraid", "objective", "Ana"), row("went", "objective")]
    scores = score_ons([gold], rows)
    assert scores["single_word"] == pytest.approx({"precision": 1 / 3, "recall": 1 / 2, "f": 2 / 5}, abs=1e-4)
    assert scores["exact"]["f"] == pytest.approx(1 / 3, abs=1e-4)
    assert scores["overlap"]["f"] == pytest.approx(2 / 3, abs=1e-4)
    assert scores["kind"] == {"ons": 2, "accuracy": 1 / 2, "always_subjective": 1 / 2}
    assert scores["source"] == {"ons": 2, "recall": 1 / 2, "precision": 1 / 2}


@pytest.mark.skipif(not (SHARED / "score.py").exists(), reason="needs ../shared/score.py and ../shared/data/mpqa")
def test_agrees_with_the_outside_scorer(tmp_path):
    doclist, choose = SHARED / "data/mpqa/doclist.dev", random.Random(0).choice
    gold = read_mpqa(doclist)
    rows = [
        {"doc": d.document.id, "start": on.start + choose([0, 0, -9, 7]), "end": on.end + choose([0, 0, 1, 60])}
        for d in gold
        for on in d.ons[::2]
    ]
    (predictions := tmp_path / "ons.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    theirs = subprocess.check_output([sys.executable, SHARED / "score.py", "ons", doclist, predictions])
    ours = score_ons(gold, [row | {"kind": "objective", "source": None} for row in rows])
    assert 0 < ours["exact"]["f"] < ours["overlap"]["f"] < 1
    assert {name: ours[name] for name in MEASURES} == json.loads(theirs)
