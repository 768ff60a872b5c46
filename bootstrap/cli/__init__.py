"""The `bootstrap` command. Each command imports what it needs when it runs, so that --help is instant."""

import io
import signal
import sys
from typing import Annotated

import typer

from bootstrap.cli import corpora, extraction, learning, measuring, ons, options, review, sentences, terminal
from patterns.runtime.errors import LexbootError
from patterns.runtime.imports import claim_process

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

for command in (
    *learning.COMMANDS,
    *review.COMMANDS,
    *measuring.COMMANDS,
    *extraction.COMMANDS,
    *sentences.COMMANDS,
    *ons.COMMANDS,
    *corpora.COMMANDS,
):  # fmt: skip
    app.command(cls=options.Command)(options.expand(command))

evaluate = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(
    evaluate,
    name="evaluate",
    help="Score words, sentences or ons against labels.\n\n\b\nExample:\n"
    "  bootstrap evaluate words runs/subjective --reference opinion-words.txt",
)
evaluate.command("words", cls=options.Command)(options.expand(learning.evaluate_words))
evaluate.command("sentences", cls=options.Command)(options.expand(sentences.evaluate_sentences))
evaluate.command("ons", cls=options.Command)(options.expand(ons.evaluate_ons))
evaluate.command("experiment", cls=options.Command)(options.expand(ons.evaluate_experiment))


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"lexboot {version('lexboot')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
    quiet: terminal.Quiet = False,
) -> None:
    """Grow lexicons, extraction patterns and subjectivity classifiers from seed words and unannotated text.

    \b
    Example:
      bootstrap run --seeds subjective --cycles 400
    """


def main() -> None:
    claim_process()
    terminal.listen()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that scratch files are removed
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A pipe on Windows would otherwise refuse most of Unicode.
    try:
        app()
    except (LexbootError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
