import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bootstrap.output.layout import Layout, Mark, Passage
from bootstrap.output.targets import Target
from bootstrap.output.writers import write_results
from patterns.corpus import Document
from patterns.corpus.results import DocumentResult
from patterns.runtime.errors import LexbootError

TEXT = "=1+1 <script>é\x1b[2J\r\n[red]"
ROW = {"text": TEXT, "marks": [{"text": "a"}, {"text": "b"}]}
RESULTS = [DocumentResult(Document("<b>", TEXT), [ROW])]
PASSAGE = Passage(0, len(TEXT), [Mark(5, 13, "tag", '"><i>')], "label", "tag", "<u>")
LAYOUT = Layout(
    "Title",
    ["text", "marks"],
    {"tag": "red"},
    lambda result: [PASSAGE],
    lambda result: "summary",
    figures=lambda result: {},
)


def written(path):
    write_results(RESULTS, LAYOUT, None, Target(path))
    return path.read_bytes().decode()


def test_text_stays_text_in_every_format(tmp_path):
    assert json.loads(written(tmp_path / "out.jsonl")) == ROW
    assert written(tmp_path / "out.csv") == f'\ufefftext,marks\n"\'{TEXT}",a | b\n'
    assert written(tmp_path / "out.txt").splitlines()[:3] == [
        "<b>  summary",
        "label  =1+1 [<script>]é\ufffd[2J [red]",
        "    <u>",
    ]
    page = written(tmp_path / "out.HTML")
    assert '["\\u003cscript\\u003e","tag","\\"\\u003e\\u003ci\\u003e"]' in page
    assert not any(tag in page for tag in ("<b>", "<u>", "<i>"))


def test_a_failure_leaves_the_earlier_file(tmp_path):
    def failing():
        yield from RESULTS
        raise LexbootError("unreadable")

    before = written(path := tmp_path / "out.jsonl")
    with pytest.raises(LexbootError, match="unreadable"):
        write_results(failing(), LAYOUT, None, Target(path))
    assert (path.read_text(), list(tmp_path.iterdir())) == (before, [path])


def test_input_is_never_the_target(tmp_path):
    (path := tmp_path / "story.txt").write_text("Text.")
    for source in (path, tmp_path):
        with pytest.raises(LexbootError, match="is also input"):
            Target(path, inputs=[source])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12))))
@example([(3, 5)])
def test_pieces_make_up_the_passage_whatever_the_marks(spans):
    text = "abcdefghijkl"
    pieces = list(Passage(2, 10, [Mark(start, end, "") for start, end in spans]).pieces(text))
    assert "".join(piece for piece, _ in pieces) == text[2:10]
    assert all(piece == text[mark.start : mark.end] for piece, mark in pieces if mark)
    if len(spans) == 1 and 2 <= spans[0][0] < spans[0][1] <= 10:
        assert [(mark.start, mark.end) for _, mark in pieces if mark] == spans
