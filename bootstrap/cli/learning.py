"""Commands that learn lexicons."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bootstrap.cli import options
from bootstrap.cli.terminal import suggest
from patterns.runtime.progress import log

if TYPE_CHECKING:
    from bootstrap.runs.run import Run

WORDS_SHOWN = 40
Corpus = Annotated[
    list[Path] | None, typer.Option("--corpus", metavar="PATH", help="A file or folder of text. May be repeated.")
]


def run(
    seeds: Annotated[
        list[Path],
        typer.Option(metavar="FILE", help="A seed file, a lexicon, or a bundled list: subjective. May be repeated."),
    ],
    cycles: Annotated[int, typer.Option(min=1, help="Each cycle adds five words to a category.")] = 400,
    corpus: Corpus = None,
    out: Annotated[Path | None, typer.Option(metavar="RUN", help="The run's folder. [default: runs/<seeds>]")] = None,
    algorithm: Annotated[
        str | None, typer.Option(metavar="basilisk|metaboot", help="A published algorithm instead of our default.")
    ] = None,
    scoring: Annotated[str, typer.Option(metavar="diff|simple", help="How Basilisk's categories compete.")] = "diff",
    min_count: Annotated[int | None, typer.Option(min=1, help="Learn only words that occur this often.")] = None,
    phrases: Annotated[
        bool, typer.Option("--phrases", help="Learn terms of several words, even if no seed is one.")
    ] = False,
    competitors: Annotated[
        str | None, typer.Option(metavar="FILE", help="Competing categories, instead of those we would find.")
    ] = None,
    no_vectors: Annotated[bool, typer.Option("--no-vectors", help="Learn from the corpus alone.")] = False,
    extractions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="`noun * pattern` lines, in place of a corpus.")
    ] = None,
    text_column: options.TextColumn = None,
    *,
    parsing: options.Parsing,
) -> None:
    """Learn words from seeds and text. With no --corpus, it uses the demo corpus.

    \b
    Example:
      bootstrap run --seeds seeds/subjective.txt --cycles 400 --corpus my-texts/
    """
    from bootstrap.api.learning import learn

    result = learn(
        corpus or None,
        seeds,
        cycles,
        out=out or True,
        algorithm=algorithm,
        scoring=scoring,
        min_count=min_count,
        phrases=phrases,
        vectors=not no_vectors,
        competitors=competitors,
        text_column=text_column,
        extractions=extractions,
        **vars(parsing),
    )
    _show(result)


def resume(
    folder: options.RunFolder,
    cycles: Annotated[int | None, typer.Option(min=1, help="Cycles to add beyond the reviewed words.")] = None,
    corpus: Corpus = None,
    gpu: options.Gpu = False,
    *,
    computing: options.Computing,
) -> None:
    """Learn on from the reviewer's labels. Give --corpus only if the text has moved or grown.

    \b
    Example:
      bootstrap resume runs/subjective
    """
    from dataclasses import replace

    from bootstrap.runs.run import Run

    result = Run.open(folder, computing.pool())
    if cycles:
        result.task.settings = replace(result.task.settings, cycles=cycles)
    pipeline = result.task.source.pipeline
    result.task.source.pipeline = replace(pipeline, parser=replace(pipeline.parser, gpu=gpu))
    if corpus:
        result.task.source = replace(result.task.source, paths=corpus, extractions=None)
    result.resume()
    _show(result)


def _show(result: Run) -> None:
    import shutil
    import textwrap

    if result.folder and (result.folder / "report.html").exists():  # Most runs have none, and need not import it.
        from bootstrap.output.report import refresh_report

        refresh_report(result)
    waiting: dict[str, list[str]] = {category: [] for category in result.learned.stopped}
    for row in result.rows():
        if not row["label"]:
            waiting.setdefault(row["category"], []).append(row["word"])
    width = min(100, shutil.get_terminal_size().columns)
    for category, words in waiting.items():
        print(f"{category}: {len(words):,} words to review ({result.learned.stopped.get(category, 'added by hand')})")
        if words:
            print(
                textwrap.fill(
                    ", ".join(words[:WORDS_SHOWN]),
                    width,
                    initial_indent="  ",
                    subsequent_indent="  ",
                    break_on_hyphens=False,
                )
            )
    log.info(f"All the words are in {Path(result.folder or '') / 'candidates.csv'}.")
    suggest("fill in its label column, or label from the keyboard", "review", result.folder)


def seeds(
    paths: options.Paths,
    pos: Annotated[str, typer.Option(metavar="NOUN|PROPN|ADJ|VERB|ADV", help="The kind of word.")] = "NOUN",
    top: Annotated[int, typer.Option(min=1, help="How many words.")] = 200,
    text_column: options.TextColumn = None,
    *,
    parsing: options.Parsing,
) -> None:
    """List frequent words as a seed file. Keep about ten that clearly belong to your category.

    \b
    Example:
      bootstrap seeds my-texts/ > weapons.txt
    """
    from bootstrap.learning.frequent import frequent_words
    from patterns.autoslog.source import TextSource

    text = TextSource(paths, text_column, pipeline=parsing.pipeline()).in_language(parsing.language)
    for word in frequent_words(text, pos, top):
        print(f"{word.seed:<24} # {word.occurrences}")
    suggest("save your choice in a file and learn", "run", "--seeds", "FILE", *(f"--corpus={path}" for path in paths))


def evaluate_words(
    lexicon: Annotated[Path, typer.Argument(metavar="RUN_OR_FILE", help="A run, or a lexicon file.")],
    reference: Annotated[Path, typer.Option(metavar="FILE", help="The right words: a list, or any lexicon.")],
    category: Annotated[str | None, typer.Option(help="Which category, if the lexicon has several.")] = None,
) -> None:
    """Score a lexicon against a reference list, by rank.

    \b
    Example:
      bootstrap evaluate words runs/muc4 --category weapon --reference weapons.txt
    """
    from bootstrap.evaluation.words import evaluate_words

    print(json.dumps(evaluate_words(lexicon, reference, category)))
    suggest(
        "read the words too, since a reference list is never complete", "review", lexicon if lexicon.is_dir() else "RUN"
    )


COMMANDS = (run, resume, seeds)
