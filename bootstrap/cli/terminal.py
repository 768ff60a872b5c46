"""Messages and progress, on standard error."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from patterns.runtime.progress import Advance, display, log
from patterns.runtime.shell import command_line

SECONDS_BETWEEN_LINES = 10  # of progress, where there is no terminal for a bar


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # sys.stderr is looked up each time, since a progress bar replaces it.
        print(("Warning: " if record.levelno >= logging.WARNING else "") + record.getMessage(), file=sys.stderr)


def listen() -> None:
    log.handlers, log.propagate = [_Messages()], False
    log.setLevel(logging.INFO)
    display.set(_show_progress)


def suggest(purpose: str, *arguments: object) -> None:
    """End a command by naming the next."""
    log.info(f"Next, {purpose}: {command_line('bootstrap', *arguments)}")


def _be_quiet(quiet: bool) -> None:
    if quiet:
        log.setLevel(logging.WARNING)


Quiet = Annotated[
    bool, typer.Option("--quiet", "-q", help="Print only results, warnings and errors.", callback=_be_quiet)
]


@contextmanager
def _show_progress(description: str, total: int | None) -> Iterator[Advance]:
    if sys.stderr.isatty() and log.isEnabledFor(logging.INFO):
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(description, total=total)
            yield lambda steps: bar.advance(task, steps)
        return

    done, last_line = 0, time.monotonic()

    def advance(steps: int) -> None:
        nonlocal done, last_line
        done += steps
        if time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            log.info(f"{description}: {done:,}" + (f" of {total:,}" if total else ""))

    yield advance
