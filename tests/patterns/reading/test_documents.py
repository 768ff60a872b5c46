import bz2
import csv
import gzip
import io
import json
import lzma
import tarfile
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patterns.reading import archives, documents, text
from patterns.reading.documents import read_documents
from patterns.runtime.errors import LexbootError

ONE, TWO = "The café closed, and we’re sad.", "Nobody came to the last night of it."
TREE = "# text = Go.\r\n1\tGo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\r\n2\t.\t.\tPUNCT\t.\t_\t1\tpunct\t_\t_\r\n\r\n"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(name, content=None, column=None):
    path = Path(name) if content is None else save(name, content)
    return [(document.id, document.text) for document in read_documents([path], column)]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("repeats", [1, 500])
def test_text_is_unchanged(encoding, repeats):
    original = f" {ONE}\r\n\r\n{TWO}\n" * repeats
    assert read("a.txt", original.encode(encoding)) == [("a.txt", original)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", f'{{"id": 0, "text": "{ONE}"}}\n\n{{"id": "b", "Text": "{TWO}"}}'),
        ("a.txt", f'{{"id": 0, "text": "{ONE}"}}\n{{"id": "b", "text": "{TWO}"}}\n'),
        ("a.json", json.dumps([{"id": 0, "body": ONE}, {"id": "b", "body": TWO}], indent=2)),
        ("a.json", json.dumps({"count": 2, "items": [{"id": 0, "text": ONE}, {"id": "b", "text": TWO}]})),
        ("a.csv", f'id,text\n0,"{ONE}"\nb,{TWO}\n'),
        (
            "a.CSV",
            f"Export, 2020\r\n\r\nID;Title;Body\r\n0;Sad news of a café;{ONE}\r\n;;\r\nb;The end of it;{TWO}\r\n",
        ),
        ("a.csv", f"sep=;\nid;remarks;stars\n0;{ONE};1\nb;{TWO};2\n"),
        ("a.txt", f"id\ttext\r\n0\t{ONE}\r\nb\t{TWO}\r\n".encode("utf-16")),
        ("a.tsv.gz", gzip.compress(f"id\ttext\n0\t{ONE}\nb\t{TWO}\n".encode())),
        ("a.tsv.bz2", bz2.compress(f"id\ttext\n0\t{ONE}\nb\t{TWO}\n".encode())),
        ("a.tsv.xz", lzma.compress(f"id\ttext\n0\t{ONE}\nb\t{TWO}\n".encode())),
    ],
    ids=lambda value: str(value)[:12],
)
def test_every_form_of_the_same_records(name, content):
    assert read(name, content) == [("0", ONE), ("b", TWO)]


@pytest.mark.parametrize("heading", ["text", "remarks"])
def test_one_column_keeps_its_commas_and_rows_are_the_ids(heading):
    assert read("a.csv", f"{heading}\n{ONE}\n\n{TWO}\n") == [("a.csv:2", ONE), ("a.csv:4", TWO)]


def test_workbook():
    book = openpyxl.Workbook()
    for row in [["Survey"], ["n", "Comment"], [1, ONE]]:
        book.active.append(row)
    book.create_sheet("More").append(["text"])
    book["More"].append([TWO])
    book.save("a.xlsx")
    assert read("a.xlsx") == [("a.xlsx:3", ONE), ("a.xlsx[More]:2", TWO)]


def test_two_text_columns_need_the_option():
    path = save("a.csv", f"pros;cons\n{ONE};{TWO}\n")
    with pytest.raises(LexbootError, match=r"'pros', 'cons'.*--text-column"):
        read(path)
    assert read(path, column="Cons") == [("a.csv:2", TWO)]
    with pytest.raises(LexbootError, match=r"no column 'other'.*'pros', 'cons'"):
        read(path, column="other")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("missing.txt", None, "does not exist"),
        ("a.txt", "", "it is empty"),
        ("a.txt", " \n", "No text in a.txt"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("a.doc", "x", "not a format"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": \n', "line 3: not valid JSON"),
        ("a.csv", f"id,text\n1,{TWO}\n2,{TWO}\n3,{ONE}\n", "row 4: more cells than headings"),
        ("a.csv", f"1;{ONE}\n2;{TWO}\n", "no header"),
        ("a.csv", "x,y\n1,2\n", "no column holds sentences.*--text-column"),
        ("a.txt.gz", gzip.compress(ONE.encode())[:-12], "Cannot read a.txt.gz"),
        ("a.zip", zipped({"a.txt": ONE})[:-30], "Cannot read a.zip"),
        ("a.xlsx", zipped({"a.txt": ONE}), "not a workbook"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_one_clear_line(name, content, message):
    with pytest.raises(LexbootError, match=message) as error:
        read(name, content)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("container", ["c", "c.zip", "c.tgz"])
def test_folders_and_archives_give_the_same_order_and_name_what_is_skipped(container, caplog):
    files = {
        "b.txt": "3",
        "a/z.txt.gz": gzip.compress(b"1"),
        "a.zip": zipped({"x": "2"}),
        ".notes": "no",
        "p": b"\0" * 9,
    }
    for name, content in files.items():
        save(f"c/{name}", content)
    save("c.zip", zipped(files))
    with tarfile.open("c.tgz", "w:gz") as archive:
        archive.add("c", ".")
    names = ["a/z.txt.gz", "a.zip/x", "b.txt"]
    assert read(container) == [(f"{container}/{name}", str(n)) for n, name in enumerate(names, 1)]
    assert f"Skipped 1 file (it is hidden): {container}/.notes." in caplog.messages
    assert any("binary" in message and f"{container}/p" in message for message in caplog.messages)


def test_the_option_need_not_fit_every_file_of_a_folder():
    save("c/a.csv", f"pros;cons\n{ONE};{TWO}\n"), save("c/b.jsonl", json.dumps({"text": ONE}))
    assert read("c", column="cons") == [("c/a.csv:2", TWO), ("c/b.jsonl:1", ONE)]
    Path("c/a.csv").unlink()
    with pytest.raises(LexbootError, match="no column 'cons'"):
        read("c", column="cons")


def test_link_loops_and_run_folders_are_passed_over(caplog):
    save("c/a.txt", ONE), save("c/run/run.json", "{}"), save("c/run/candidates.csv", f"word,example\na,{TWO}\n")
    Path("c/loop").symlink_to(".")
    Path("c/broken").symlink_to("nowhere")
    assert read("c") == [("c/a.txt", ONE)]
    assert len(caplog.messages) == 3


@pytest.mark.parametrize(
    ("content", "expected"),
    [(ONE, ("-", ONE)), (json.dumps({"id": "a", "text": ONE}), ("a", ONE)), (f"id,text\na,{TWO}\n", ("a", TWO))],
)
def test_standard_input(monkeypatch, content, expected):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert read("-") == [expected]


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
def test_conllu_comes_with_its_parse(name):
    (document,) = read_documents([save(name, TREE.encode("utf-16"))])
    assert document.parse.decode(document.parse.lemma) == ["go", "."]


def test_half_an_emoji_and_records_without_text(caplog):
    assert read("a.jsonl", '{"text": "ha \\ud83d!"}\n{"text": null}\n') == [("a.jsonl:1", "ha \ufffd!")]
    assert "with no 'text': 1, first on line 2" in caplog.text


def test_limits(monkeypatch):
    monkeypatch.setattr(documents, "MAX_DOCUMENT", 5000)
    with pytest.raises(LexbootError, match="limit of 5,000 characters"):
        read("a.txt", "a" * 5001)
    monkeypatch.setattr(archives, "ALWAYS_ALLOWED", 1000)
    lines = b'{"text": "a"}\n' * 50_000
    for name, content in {"a.zip": zipped({"a.jsonl": lines}), "a.jsonl.gz": gzip.compress(lines)}.items():
        with pytest.raises(LexbootError, match="expands past the limit"):
            read(name, content)
    nested = b"a"
    for _ in range(6):
        nested = gzip.compress(nested)
    with pytest.raises(LexbootError, match="layers deep"):
        read("a.gz", nested)


@pytest.mark.parametrize(
    ("name", "header", "row"), [("a.csv", "id,text\n", "1,{}\n"), ("a.jsonl", "", '{{"text":"{}"}}\n')]
)
def test_memory_does_not_grow_with_the_file(monkeypatch, name, header, row):
    monkeypatch.setattr(text, "BLOCK", 1 << 14)
    path = save(name, header + row.format(TWO * 30) * 5000)
    tracemalloc.start()
    count = sum(1 for _ in read_documents([path]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 5000
    assert peak < path.stat().st_size / 3


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab é’,;\t|\"'=\r\n\u2028").map("x{}".format), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_offsets_can_trust_the_text_of_a_cell(tmp_path_factory, texts, separator):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    lines = "".join(json.dumps({"id": n, "text": t}, ensure_ascii=False) + "\n" for n, t in enumerate(texts))
    for name, content in {"a.csv": table.getvalue(), "a.jsonl": lines}.items():
        assert read(tmp_path_factory.getbasetemp() / name, content) == [(str(n), t) for n, t in enumerate(texts)]


def test_word():
    document = pytest.importorskip("docx").Document()
    document.add_paragraph("The café closed, ").add_run("and we’re sad.").bold = True
    document.add_table(1, 1).cell(0, 0).text = TWO
    document.save("a.docx")
    assert read("a.docx") == [("a.docx", f"{ONE}\n\n{TWO}")]


def test_html():
    pytest.importorskip("html_text")
    page = (
        "<!DOCTYPE html><script>x()</script><nav>Home</nav><div>News</div>"
        f"<div>The caf&eacute; <b>closed</b>, and we’re sad.</div><ul><li>{TWO}</ul>"
    )
    assert read("page", page) == [("page", f"News\n\n{ONE}\n\n{TWO}")]


def test_pdf_and_a_damaged_one(caplog):
    pytest.importorskip("pypdfium2")
    save("c/damaged.pdf", "%PDF-1.4 and no more")
    save(
        "c/a.pdf",
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
        f"4 0 obj<<>>stream\nBT /F 12 Tf 50 700 Td ({TWO}) Tj ET\nendstream endobj\ntrailer<</Root 1 0 R>>",
    )
    assert read("c") == [("c/a.pdf", TWO)]
    assert "c/damaged.pdf" in caplog.text
