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
    from bootstrap.output.report import refresh_report
    from bootstrap.review.server import review_server
    from bootstrap.runs.run import Run
    from patterns.runtime.progress import log

    with review_server(Run.open(run), port) as server, suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        log.info(
            "Review the words at that address. Keep it to yourself: whoever has it can read and label. Ctrl-C stops."
        )
        if browser and sys.stdout.isatty():
            typer.launch(server.one_time_url())
        server.serve_forever()
    refresh_report(Run.open(run))
    suggest("learn more words from your labels", "resume", run)


def explain(
    run: options.RunFolder,
    word: Annotated[str | None, typer.Argument(help="Any form of a word. word/ADJ gives a part of speech.")] = None,
    graphml: Annotated[Path | None, typer.Option(help="Write the graph of all the run's words to this file.")] = None,
    force: options.Force = False,
) -> None:
    """Say why a word was learned or was not, and where it came from.

    \b
    Example:
      bootstrap explain runs/subjective contempt
    """
    from bootstrap.output.targets import Target
    from bootstrap.review.explain import explain_word
    from bootstrap.review.provenance import format_graphml, word_graph
    from bootstrap.runs.run import Run

    if word is None and not graphml:
        raise typer.BadParameter("Give a WORD, or --graphml FILE.")
    opened = Run.open(run)
    if graphml:
        Target(graphml, force).write(format_graphml(word_graph(opened)))
    if word is not None:
        typer.echo("\n\n".join(map(str, explain_word(opened, word))))
    suggest("label the words", "review", run)


def report(
    run: options.RunFolder,
    out: Annotated[Path | None, typer.Option(help="The page to write. [default: RUN/report.html]")] = None,
    force: options.Force = False,
) -> None:
    """Write one HTML page with the run's score, drift, precision and best patterns.

    \b
    Example:
      bootstrap report runs/subjective
    """
    from bootstrap.output.report import report_html
    from bootstrap.output.targets import Target
    from bootstrap.runs.run import Run

    out = out or run / "report.html"
    Target(out, force).write(report_html(Run.open(run)))
    print(out)
    suggest("open that page, then label the words", "review", run)


def export(
    run: options.RunFolder,
    format: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Such as tff, list, liwc or spacy. [default: by --out's suffix, or csv]"),
    ] = None,
    unreviewed: Annotated[bool, typer.Option("--unreviewed", help="Add the words that have no label yet.")] = False,
    category: Annotated[list[str] | None, typer.Option(help="Only this category. May be repeated.")] = None,
    clues: Annotated[bool, typer.Option("--clues", help="Add the categories that `train` grew.")] = False,
    *,
    output: options.Output,
) -> None:
    """Write the seeds and accepted words as a lexicon.

    \b
    Example:
      bootstrap export runs/subjective --out subjective.tff
    """
    from bootstrap.output.export import export_lexicon
    from bootstrap.runs.run import Run

    export_lexicon(Run.open(run), output.target(), format, unreviewed, category or (), clues)
    suggest("count them in any text", "measure", run, "PATH")


def history(
    run: options.RunFolder,
    word: Annotated[str | None, typer.Argument(help="[default: every word whose labels have been in conflict]")] = None,
    category: Annotated[str | None, typer.Option(help="The word's category, if it is in several.")] = None,
    restore: Annotated[bool, typer.Option("--restore", help="Give the word its previous label again.")] = False,
) -> None:
    """Show every label that a word has had, or put the previous one back.

    \b
    Example:
      bootstrap history runs/subjective contempt --restore
    """
    from bootstrap.review.history import label_history, restore_labels
    from bootstrap.runs.run import Run

    if restore and not word:
        raise typer.BadParameter("Give the WORD to restore.")
    opened = Run.open(run)
    keys = opened.keys((category, word) if category else word) if word else []
    if restore:
        restore_labels(opened, keys)
    print("\n".join(label_history(opened, keys)) or "No labels have been in conflict.")
    suggest("label the words", "review", run)


COMMANDS = (review, history, explain, report, export)
