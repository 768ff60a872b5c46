import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patterns.reading.tables import format_cell, read_table, write_table
from patterns.runtime.errors import LexbootError


def read(tmp_path, content, encoding="utf-8", **options):
    path = tmp_path / "table.csv"
    path.write_bytes(content.encode(encoding))
    return read_table(path, ["word", "label"], **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", "])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_separators_encodings_and_titles(tmp_path, encoding, separator, end):
    lines = ["My review, March", "", "Word~ LABEL~Notes", 'café~s~"a, b; c"', "~~", "null~~"]
    table = read(tmp_path, end.join(lines).replace("~", separator), encoding)
    assert table.columns == ["word", "label", "Notes"]
    assert table.rows == [
        (4, {"word": "café", "label": "s", "Notes": "a, b; c"}),
        (6, {"word": "null", "label": "", "Notes": ""}),
    ]


def test_rows_are_numbered_as_a_spreadsheet_does(tmp_path):
    assert [row.number for row in read(tmp_path, 'word,label\n"two\nlines",a\nb,c\n').rows] == [2, 3]


def test_no_cell_is_dropped_for_want_of_a_heading(tmp_path):
    table = read(tmp_path, "word,label,,note,note\na,b,c,d,e,f\n")
    assert table.rows[0].cells == dict(zip(table.columns, "abcdef", strict=True))
    assert table.columns[2:] == ["column 3", "note", "note (2)", "column 6"]


def test_optional_columns_and_aliases(tmp_path):
    table = read(tmp_path, "Term,label\na,b\n", optional=["pos"], aliases={"term": "word"})
    assert table.rows[0].cells == {"word": "a", "label": "b", "pos": ""}


def test_tabs_without_quoting(tmp_path):
    table = read(tmp_path, 'word\tlabel\n"Go," he said\ta\n"Open\tb\n')
    assert [row.cells["word"] for row in table.rows] == ['"Go," he said', '"Open']


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('word,label\na,b\n"open,c\nd,e\n', "row 3: a quote is not closed"),
        ("a,b\n", "no header row names word and label"),
        ("word,label,Label\n", "two columns named label"),
    ],
)
def test_refusals(tmp_path, content, message):
    with pytest.raises(LexbootError, match=message):
        read(tmp_path, content)


def test_workbook_under_any_name(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    sheet = book.create_sheet("Words")
    for row in [[], [None, "Word", "Label"], [None, True, 1], [None, 2.5, None]]:
        sheet.append(row)
    book.save(tmp_path / "table.csv")
    rows = read_table(tmp_path / "table.csv", ["word", "label"]).rows
    assert [(number, cells["word"], cells["label"]) for number, cells in rows] == [(3, "true", "1"), (4, "2.5", "")]


@pytest.mark.parametrize(
    "cell", ["=1+1", "+x", "-ism", "@me", " =A1", "1e5", "may 5", "9/11", "007", "5 pm", "50%", "'=x"]
)
def test_guarded_cells(cell):
    assert format_cell(cell) == "'" + cell


@pytest.mark.parametrize("cell", ["march", "true", "null", "'tis", "g20", "covid-19", "b-52", "-0.25", "12", "1e-05"])
def test_ordinary_cells_stay_bare(cell):
    assert format_cell(cell) == cell


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("=+-@'\",;\t\r\n 01e/mayé").map(str.strip), min_size=1, max_size=8))
def test_what_is_written_is_read_back(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "round.csv"
    write_table(path, ["n", "cell"], [{"n": n, "cell": cell} for n, cell in enumerate(cells)])
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row.cells["cell"] for row in read_table(path, ["n", "cell"]).rows] == cells


def test_writing_to_a_stream():
    stream = io.StringIO()
    write_table(stream, ["a", "b"], [{"a": 'x;"y"', "b": None}])
    assert stream.getvalue() == 'a,b\n"x;""y""",\n'


@pytest.mark.parametrize("cell", ["P12", "A1", "e5", "T-72", "12a", "market12", "2e"])
def test_ids_stay_bare_and_lose_a_stored_apostrophe(tmp_path, cell):
    assert format_cell(cell) == cell
    assert read(tmp_path, f"word,label\n'{cell},a\n").rows[0].cells["word"] == cell


def test_an_id_column_is_guarded_only_against_formulas():
    stream = io.StringIO()
    write_table(stream, ["doc"], [{"doc": name} for name in ("007", "2020-01-05", "1234567890123456789", "=A1")])
    assert stream.getvalue().split() == ["doc", "007", "2020-01-05", "1234567890123456789", "'=A1"]
