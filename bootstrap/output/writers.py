"""Results as highlighted text, JSON Lines, CSV or HTML, written as they come. `FORMATS` lists the writers."""

import json
import re
import sys
import tempfile
from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import NamedTuple, TextIO

from bootstrap.output.layout import Layout
from bootstrap.output.targets import Target
from patterns.corpus.results import DocumentResult, Result
from patterns.reading.tables import format_lines, format_row
from patterns.runtime.errors import LexbootError

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Writer(NamedTuple):
    write: Callable[[Iterable[DocumentResult], Layout, TextIO], None]
    suffixes: tuple[str, ...]
    encoding: str = "utf-8"


def chosen_format(format: str | None, out: Target) -> str:
    """With no format: a file's suffix decides, a terminal gets text, and all else gets JSON Lines."""
    usual = "text" if not out.path and sys.stdout.isatty() else "jsonl"
    format = format or next((name for name, writer in FORMATS.items() if out.suffix in writer.suffixes), usual)
    if (format := format.lower()) not in FORMATS:
        raise LexbootError(f"There is no format {format!r}. Choose one of: {', '.join(FORMATS)}.")
    return format


def write_results(results: Iterable[DocumentResult], layout: Layout, format: str | None, out: Target) -> None:
    write, _, encoding = FORMATS[chosen_format(format, out)]
    results = iter(results)
    results = chain(list(islice(results, 1)), results)  # Unreadable input fails before a header is written.
    with out.open(encoding) as file:
        write(results, layout, file)


def _write_json_lines(results: Iterable[DocumentResult], layout: Layout, file: TextIO) -> None:
    for result in results:
        own = layout.corpus_columns(result)
        file.write("".join([json.dumps(row | own) + "\n" for row in result.rows]))


def _write_csv(results: Iterable[DocumentResult], layout: Layout, file: TextIO) -> None:
    """The rows wait in a scratch file, since a later document may bring a column that the header must have."""
    columns: Result = {}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
        for result in results:
            columns |= (own := layout.corpus_columns(result))
            rows = (
                {name: _cell(cells.get(name)) for name in layout.columns} for cells in map(layout.cells, result.rows)
            )
            waiting.write(json.dumps([list(format_lines(layout.columns, rows, layout.keys)), own]) + "\n")
        waiting.seek(0)
        file.write(format_row([*layout.columns, *columns]))
        for lines, own in map(json.loads, waiting):
            [ending] = format_lines(["", *columns], [own | {"": ""}], columns)
            file.write("".join([f"{line}{ending}\n" for line in lines]))


def _cell(value: object) -> object:
    if isinstance(value, list):
        return " | ".join(str(_cell(item)) for item in value)
    return value["text"] if isinstance(value, dict) else value


def _write_text(results: Iterable[DocumentResult], layout: Layout, file: TextIO) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(file=file, soft_wrap=True)
    plain = console.color_system is None or console.no_color
    for result in results:
        lines = [Text.assemble((_printable(result.document.id), "bold"), "  ", (layout.summary(result), "dim"))]
        for passage in layout.passages(result):
            line = Text.assemble((passage.label and f"{passage.label}  ", layout.colours.get(passage.kind, "dim")))
            for piece, mark in passage.pieces(result.document.text):
                piece = _printable(piece)
                line.append(
                    f"[{piece}]" if mark and plain else piece, mark and f"underline {layout.colours[mark.kind]}"
                )
            lines.append(line)
            if passage.note:
                lines.append(Text(f"    {_printable(passage.note)}", "dim"))
        console.print(Text("\n").join(lines), end="\n\n")


def _printable(text: str) -> str:
    """One line, with nothing that a terminal would obey."""
    return CONTROLS.sub("\ufffd", re.sub(r"\s+", " ", text))


def _write_html(results: Iterable[DocumentResult], layout: Layout, file: TextIO) -> None:
    from bootstrap.output.results_page import results_page  # Jinja is slow to import.

    file.writelines(results_page(results, layout))


FORMATS = {
    "text": Writer(_write_text, (".txt",)),
    "jsonl": Writer(_write_json_lines, (".jsonl",)),
    "csv": Writer(_write_csv, (".csv",), "utf-8-sig"),
    "html": Writer(_write_html, (".html", ".htm")),
}
