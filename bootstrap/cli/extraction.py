"""AutoSlog-TS as a tool of its own."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bootstrap.cli import options
from bootstrap.cli.terminal import suggest

ROWS_IN_A_TERMINAL = 25


def patterns(
    relevant: Annotated[list[Path], typer.Option(metavar="PATH", help="Text about your subject. May be repeated.")],
    irrelevant: Annotated[list[Path], typer.Option(metavar="PATH", help="Similar text about anything else.")],
    out: Annotated[Path | None, typer.Option(help="Write to this CSV file, keeping the roles that it has.")] = None,
    force: options.Force = False,
    min_count: Annotated[int, typer.Option(min=1, help="Leave out patterns with fewer relevant occurrences.")] = 2,
    text_column: options.TextColumn = None,
    *,
    parsing: options.Parsing,
) -> None:
    """Rank the extraction patterns that mark relevant text (AutoSlog-TS).

    \b
    Example:
      bootstrap patterns --relevant attacks/ --irrelevant other/ --out patterns.csv
    """
    from bootstrap.output.targets import Target
    from patterns.autoslog.ranking import rank_patterns
    from patterns.autoslog.role_table import earlier_table, write_patterns
    from patterns.reading.documents import read_documents
    from patterns.runtime.errors import LexbootError
    from patterns.runtime.progress import log

    if missing := [path for path in irrelevant if str(path) != "-" and not path.exists()]:
        raise LexbootError(f"{missing[0]} does not exist. Check the path.")  # Said before the long work on the rest.
    # A table of patterns may be replaced, since its roles and notes are carried over.
    target = Target(out, force or earlier_table(out) is not None, [*relevant, *irrelevant])
    inside, pipeline = parsing.read(relevant, text_column)
    ranked = rank_patterns(inside, read_documents(irrelevant, text_column), pipeline, min_count)
    log.info(f"Ranked {len(ranked):,} patterns.")
    if not out and sys.stdout.isatty() and len(ranked) > ROWS_IN_A_TERMINAL:
        ranked = ranked[:ROWS_IN_A_TERMINAL]
        log.info(f"These are the first {ROWS_IN_A_TERMINAL}. Add --out patterns.csv to save them all.")
    with target.open("utf-8-sig") as file:
        write_patterns(file, ranked, earlier_table(out), pipeline.parser)
    suggest("type roles in the role column, then find their fillers", "extract", out or "patterns.csv", *relevant)


def extract(
    table: Annotated[Path, typer.Argument(metavar="PATTERNS.csv", help="A table with the columns pattern and role.")],
    paths: options.Paths,
    format: options.Format = None,
    text_column: options.TextColumn = None,
    *,
    output: options.Output,
    parsing: options.Parsing,
) -> None:
    """List the noun phrases that fill the roles which you gave to patterns.

    \b
    Example:
      bootstrap extract patterns.csv news/ --out fillers.csv
    """
    from bootstrap.output.fillers import write_fillers
    from patterns.autoslog.role_table import read_roles
    from patterns.autoslog.roles import extract_roles

    roles = read_roles(table)
    out = output.target(table, *paths)
    documents, pipeline = parsing.read(paths, text_column)
    write_fillers(extract_roles(roles, documents, pipeline), roles, format, out)
    suggest("grow a lexicon for a role from some of its fillers", "run", "--seeds", "FILE", "--corpus", paths[0])


COMMANDS = (patterns, extract)
