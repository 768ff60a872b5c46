"""Commands that parse text and look after the cache."""

from pathlib import Path
from typing import Annotated

import typer

from bootstrap.cli import options
from bootstrap.cli.terminal import suggest


def parse(
    paths: options.Paths,
    conllu: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the trees as CoNLL-U.")] = None,
    force: options.Force = False,
    text_column: options.TextColumn = None,
    *,
    parsing: options.Parsing,
) -> None:
    """Parse text into the cache, so that later commands need not.

    \b
    Example:
      bootstrap parse my-texts/ --conllu trees.conllu
    """
    from bootstrap.output.targets import Target
    from bootstrap.output.trees import parse_files

    target = Target(conllu, force, paths) if conllu else None
    size = parse_files(*parsing.read(paths, text_column), target)
    print(f"{size.documents:,} documents, {size.sentences:,} sentences, {size.tokens:,} tokens")
    suggest("find frequent words to use as seeds", "seeds", *paths)


def cache(
    clear: Annotated[bool, typer.Option("--clear", help="Delete it. Runs and labels are not touched.")] = False,
) -> None:
    """Show or clear the cache. BOOTSTRAP_CACHE moves it.

    \b
    Example:
      bootstrap cache --clear
    """
    from patterns.runtime.cache import PARTS, cache_folder, cache_sizes, clear_cache

    if clear:
        clear_cache()
    print(cache_folder())
    for part, size in cache_sizes().items():
        print(f"{size / 1e6:10,.1f} MB  {PARTS[part]}")
    if clear:
        suggest("fill it again", "parse", "PATH")
    else:
        suggest("to free the space", "cache", "--clear")


COMMANDS = (parse, cache)
