from dataclasses import replace
from math import log2

import pytest
from scipy.sparse import csr_array
from typer.testing import CliRunner

from bootstrap.cli import app
from bootstrap.learning.results import Learned
from bootstrap.output.charts import Chart
from bootstrap.output.report import drift, precision_by_rank, report_html, summarize
from bootstrap.runs.run import Run
from tests.runs import Spreadsheet, set_label


def test_precision_counts_only_labelled_words():
    assert precision_by_rank([(4, "accept"), (1, "strong"), (3, "reject")]) == [(1, 1), (3, 1 / 2), (4, 2 / 3)]


def test_drift_is_relative_to_ordinary_words():
    # Word 0 is the seed, and word 1 shares its pattern. The other four share another.
    extractions = csr_array([[5, 1, 0, 0, 0, 0], [0, 0, 1, 1, 1, 1]])
    everyone = 2 / (2 * 2 + 4 * 4)
    expected = [everyone / (1 / 2), everyone / (1 / 6), 1]
    assert drift(extractions, [0], list(range(6)), [[1], [1, 2], [3]]) == pytest.approx(expected)


def test_the_summary_of_a_reviewed_run(run):
    run.learned.candidates[0] = replace(run.learned.candidates[0], found_by={"metaboot": 3, "basilisk": 1})
    first, second = (candidate.term for candidate in run.learned.candidates[:2])
    set_label(run.folder, ("feeling", first, "NOUN"), "strong")
    set_label(run.folder, ("feeling", second, "NOUN"), "reject")
    feeling, food = summarize(run, run.index)
    assert feeling.statuses == {"seed": 2, "accepted": 1, "rejected": 1, "unreviewed": 13}
    assert feeling.precision == [(1, 1), (2, 1 / 2)]
    assert feeling.overlap == [(("basilisk", "metaboot"), 1, 1, 1), (("basilisk",), 14, 1, 0)]
    assert [cycle for cycle, _ in feeling.score] == [1, 2, 3]
    assert [pattern[:4] for pattern in food.patterns] == [
        ("eat <dobj>", 4, 4, 2),
        ("cook <dobj>", 3, 3, pytest.approx(log2(3))),
    ]


@pytest.mark.parametrize("points", [[(1, 0)], [(1, -3.2), (400, 17)], [(2, 0.31), (3, 0.31)]])
def test_a_chart_holds_its_points(points):
    chart = Chart(points)
    assert len(chart.points) == len(points)
    for x, y in chart.points:
        assert chart.x_ticks[0][0] <= x <= chart.x_ticks[-1][0] and chart.y_ticks[-1][0] <= y <= chart.y_ticks[0][0]


def test_words_stay_text_and_an_empty_run_has_a_page(run):
    run.learned.missing.append("<script>")
    page = report_html(run)
    assert "&lt;script&gt;" in page and "<script" not in page
    assert "No words were learned" in report_html(replace(run, learned=Learned(seed_words=run.learned.seed_words)))


def test_the_command_works_without_the_corpus(run, tmp_path):
    (tmp_path / "corpus.conllu").unlink()
    assert CliRunner().invoke(app, ["report", str(run.folder)]).exit_code == 0
    page = (run.folder / "report.html").read_text("utf-8")
    assert "Drift needs the corpus" in page and "dismay" in page


def test_after_a_resume_the_report_keeps_the_ranks_and_finders_and_follows_the_sheet(run):
    CliRunner().invoke(app, ["report", str(run.folder)])
    early, late = (run.learned.candidates[rank - 1] for rank in (2, 12))
    Spreadsheet(run.folder).type(**{early.term: "n", late.term: "y"}).save()
    for _ in range(2):
        assert CliRunner().invoke(app, ["resume", str(run.folder)]).exit_code == 0
        resumed = Run.open(run.folder)
        feeling, _ = summarize(resumed, resumed.index)
        assert feeling.precision == [(2, 0), (12, 1 / 2)]
        assert [row["found_by"] for row in resumed.rows() if row["label"]] == ["basilisk"] * 2
    assert f"<del>{early.term}</del>" in (run.folder / "report.html").read_text("utf-8")
