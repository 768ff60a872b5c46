"""Commands that review, examine and export a run's words."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bootstrap.cli import options
from bootstrap.cli.terminal import suggest


def review(
    run: options.RunFolder,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1. 0 takes a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser, when run from a terminal.")] = True,
) -> None:
    """Label the words on a local page, one key a word.

    \b
    Example:
      bootstrap review runs/subjective
    """
    from bootstrap.review.server import review_server
    from bootstrap.runs.run import Run
    from patterns.runtime.progress import log

    with review_server(Run.open(run), port) as server, suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        log.info(f"Review the words at that address. Each label is saved to {server.session.path}. Ctrl-C stops.")
        if browser and sys.stdout.isatty():
            typer.launch(server.url)
        server.serve_forever()
    suggest("learn more words from your labels", "resume", run)


def explain(
    run: options.RunFolder,
    word: Annotated[str | None, typer.Argument(help="Any form of a word. word/ADJ gives a part of speech.")] = None,
    graphml: Annotated[Path | None, typer.Option(help="Write the graph of all the run's words to this file.")] = None,
) -> None:
    """Say why a word was learned or was not, and where it came from.

    \b
    Example:
      bootstrap explain runs/subjective contempt
    """
    from bootstrap.output.targets import write_result
    from bootstrap.review.explain import explain_word
    from bootstrap.review.provenance import format_graphml, word_graph
    from bootstrap.runs.run import Run

    if word is None and not graphml:
        raise typer.BadParameter("Give a WORD, or --graphml FILE.")
    opened = Run.open(run)
    if graphml:
        write_result(graphml, format_graphml(word_graph(opened)))
    if word is not None:
        typer.echo("\n\n".join(map(str, explain_word(opened, word))))
    suggest("label the words", "review", run)


def report(
    run: options.RunFolder,
    out: Annotated[Path | None, typer.Option(help="The page to write. [default: RUN/report.html]")] = None,
) -> None:
    """Write one HTML page with the run's score, drift, precision and best patterns.

    \b
    Example:
      bootstrap report runs/subjective
    """
    from bootstrap.output.report import report_html
    from bootstrap.output.targets import write_result
    from bootstrap.runs.run import Run

    out = out or run / "report.html"
    write_result(out, report_html(Run.open(run)))
    print(out)
    suggest("open that page, then label the words", "review", run)


def export(
    run: options.RunFolder,
    format: Annotated[str, typer.Option(metavar="NAME", help="Such as csv, tff, list, liwc or spacy.")] = "csv",
    out: options.OutFile = None,
    unreviewed: Annotated[bool, typer.Option("--unreviewed", help="Add the words that have no label yet.")] = False,
    category: Annotated[list[str] | None, typer.Option(help="Only this category. May be repeated.")] = None,
) -> None:
    """Write the seeds and accepted words as a lexicon.

    \b
    Example:
      bootstrap export runs/subjective --format tff --out subjective.tff
    """
    from bootstrap.output.export import export_lexicon
    from bootstrap.runs.run import Run

    text = export_lexicon(Run.open(run), format, out, unreviewed, category or ())
    if not out:
        typer.echo(text.encode(), nl=False)
    suggest("train the classifiers", "train", run)


COMMANDS = (review, explain, report, export)
