"""The command that measures documents with a lexicon."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bootstrap.cli import options
from patterns.runtime.progress import log


def measure(
    lexicon: Annotated[Path, typer.Argument(metavar="LEXICON_OR_RUN", help="A dictionary file, or a run's folder.")],
    paths: options.InputPaths = None,
    unreviewed: Annotated[bool, typer.Option("--unreviewed", help="Count a run's likely words too, by score.")] = False,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Give rates by group. A date may be date:month. May be repeated."),
    ] = None,
    hits: Annotated[bool, typer.Option("--hits", help="List every match in its context.")] = False,
    further: Annotated[
        list[Path] | None, typer.Option("--lexicon", metavar="FILE", help="A further lexicon. May be repeated.")
    ] = None,
    format: options.Format = None,
    text_column: options.TextColumn = None,
    language: options.LanguageCode = None,
    *,
    output: options.Output,
    computing: options.Computing,
) -> None:
    """Count a lexicon's categories in each document or group, and give the tone.

    \b
    Example:
      bootstrap measure mfd2.0.dic speeches.csv --by party --by date:year --out morals.html
    """
    from bootstrap.api.measuring import Measurement
    from bootstrap.output.writers import CONTROLS, chosen_format, write_results
    from patterns.parsers import Parser
    from patterns.reading.documents import peeked

    lexicons = [lexicon, *(further or ())]
    out = output.target(*(path for path in lexicons if path.is_file()), *paths or ())
    format = chosen_format(format, out)
    documents, pipeline = options.read_input(paths, text_column, computing.pipeline(Parser()))
    ahead, documents = peeked(documents)
    job = Measurement.of(lexicons, unreviewed, by or (), hits, language, ahead)
    pipeline = replace(pipeline, parser=job.parser)
    if format == "html" and not hits:
        from bootstrap.output.measure_page import measure_page

        out.write(measure_page(lexicon.name, job.meter, job.tally, job.batches(documents, pipeline)))
    else:
        write_results(job.results(documents, pipeline), job.layout, format, out)
    for line in job.summary():
        log.info(CONTROLS.sub("\ufffd", line))


COMMANDS = (measure,)
