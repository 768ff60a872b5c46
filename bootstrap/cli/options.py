"""Arguments that several commands share, so that a flag means the same everywhere."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from bootstrap.cli.terminal import Quiet
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log

if TYPE_CHECKING:
    from bootstrap.output.targets import Target
    from patterns.corpus import Document
    from patterns.parsers import Parser
    from patterns.pipeline import Pipeline
    from patterns.runtime.workers import Workers

RunFolder = Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder, such as runs/subjective.")]
Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders of text; - is standard input.")]
TextColumn = Annotated[str | None, typer.Option(help="The column or JSON field that holds the text.")]
InputPaths = Annotated[
    list[Path] | None, typer.Argument(metavar="[PATH]...", help="Files or folders of text. [default: standard input]")
]
Gpu = Annotated[bool, typer.Option("--gpu", help="Run Stanza or an encoder on a CUDA GPU.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that is not lexboot's own unedited output.")]
Format = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="Such as csv or html. [default: by --out's suffix; text in a terminal; or jsonl]"
    ),
]
LanguageCode = Annotated[
    str | None, typer.Option("--language", metavar="CODE", help="The text's language, such as de. [default: detected]")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and not a table.")]


@dataclass
class Computing:
    """A group of options. A command names the group as one argument, and `expand` spells it out for Typer."""

    workers: Annotated[int | None, typer.Option(min=1, help="Local processes. [default: one a core]")] = None
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask scheduler's cluster.")] = (
        None
    )

    def pool(self) -> "Workers":
        from patterns.runtime.workers import Workers

        return Workers(self.workers, self.scheduler)

    def pipeline(self, parser: "Parser") -> "Pipeline":
        from patterns.pipeline import Pipeline

        return Pipeline(parser, self.pool())


@dataclass
class Parsing(Computing):
    parser: Annotated[str, typer.Option(metavar="spacy|stanza", help="Which parser to use.")] = "spacy"
    model: Annotated[
        str | None, typer.Option(metavar="NAME_OR_FOLDER", help="The parser's model, if not the default.")
    ] = None
    gpu: Gpu = False
    language: LanguageCode = None

    def pipeline(self, parser: "Parser | None" = None) -> "Pipeline":
        from patterns.parsers import Parser

        return super().pipeline(parser or Parser(self.parser, self.model, self.gpu))

    def read(self, paths: list[Path], text_column: str | None) -> tuple[Iterator["Document"], "Pipeline"]:
        """The documents, and a pipeline for their language."""
        from patterns.reading.documents import peeked

        documents, pipeline = read_input(paths, text_column, self.pipeline())
        ahead, documents = peeked(documents)
        return documents, pipeline.in_language(self.language, ahead)


@dataclass
class Output:
    out: Annotated[Path | None, typer.Option(help="Write to this file instead of standard output.")] = None
    force: Force = False

    def target(self, *inputs: Path) -> "Target":
        from bootstrap.output.targets import Target

        return Target(self.out, self.force, inputs)


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Click would silently keep the last value of an option that takes one."""
        for option in self.params:
            single = option.param_type_name == "option" and not (option.multiple or getattr(option, "is_flag", False))
            if single and sum(arg.partition("=")[0] in option.opts for arg in args) > 1:
                raise LexbootError(f"{option.opts[0]} takes one value, and was given several. Keep one.")
        return super().parse_args(ctx, args)


def expand(command: Callable[..., None]) -> Callable[..., None]:
    """The command with its groups spelled out as options, and with --quiet."""
    own = signature(command, eval_str=True).parameters.values()
    groups = {p.name: p.annotation for p in own if p.annotation in (Computing, Parsing, Output)}
    parameters = [
        part for p in own for part in (signature(p.annotation).parameters.values() if p.name in groups else [p])
    ]
    parameters.append(Parameter("quiet", Parameter.KEYWORD_ONLY, default=False, annotation=Quiet))

    @wraps(command)
    def expanded(quiet: bool, **given: Any) -> None:
        grouped = {name: group(**{f.name: given.pop(f.name) for f in fields(group)}) for name, group in groups.items()}
        command(**given, **grouped)

    expanded.__signature__ = Signature([p.replace(kind=Parameter.KEYWORD_ONLY) for p in parameters])  # type: ignore[attr-defined]
    expanded.__annotations__ = {p.name: p.annotation for p in parameters}
    return expanded


def read_input(
    paths: list[Path] | None, text_column: str | None, pipeline: "Pipeline"
) -> tuple[Iterator["Document"], "Pipeline"]:
    """No paths means standard input, whose parses stay out of the cache."""
    from patterns.reading.documents import STANDARD_INPUT, read_documents

    paths = paths or [Path(STANDARD_INPUT)]
    piped = any(str(path) == STANDARD_INPUT for path in paths)
    if piped and sys.stdin.isatty():
        log.info("Reading standard input. Type some text and then Ctrl-D, or press Ctrl-C and give a file.")
    return read_documents(paths, text_column), replace(pipeline, cached=not piped)
