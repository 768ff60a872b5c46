"""The main job: from text and seeds to a run."""

from dataclasses import replace
from pathlib import Path

from bootstrap.api.inputs import Seeds, Texts, as_documents, as_paths, as_seeds, seed_paths
from bootstrap.api.run import Run
from bootstrap.learning.categories import family_of
from bootstrap.learning.results import Settings
from bootstrap.learning.task import Task
from bootstrap.runs.naming import default_folder
from bootstrap.vectors.pretrained import Pretrained
from patterns.autoslog.source import TextSource
from patterns.parsers import Parser
from patterns.pipeline import Pipeline
from patterns.runtime.errors import LexbootError
from patterns.runtime.progress import log
from patterns.runtime.workers import Workers


def learn(
    texts: Texts | None = None,
    seeds: Seeds = "subjective",
    cycles: int = 400,
    *,
    out: str | Path | bool | None = None,
    algorithm: str | None = None,
    scoring: str = "diff",
    min_count: int | None = None,
    phrases: bool = False,
    vectors: bool = True,
    competitors: Seeds | None = None,
    text_column: str | None = None,
    extractions: str | Path | None = None,
    parser: str = "spacy",
    model: str | None = None,
    gpu: bool = False,
    language: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Run:
    """Grow a lexicon for each category of the seeds. The arguments are the options of `bootstrap run`.

    `texts` is a list of strings or parsed documents, a DataFrame, or `Path`s; None is the demo corpus.
    `seeds` is a list of words, a dict of such lists by category, a file, or the name of a bundled list.
    The run is written to a folder only if `out` names one. True has it named after the seed files, under `runs`.
    """
    settings = Settings(cycles, algorithm, scoring, min_count, phrases, vectors)
    pipeline = Pipeline(Parser(parser, model, gpu), Workers(workers, scheduler))
    paths = [] if texts is None else as_paths(texts)
    if isinstance(texts, str) and "\n" not in texts and len(texts) < 200:
        raise LexbootError(f"{texts!r} is too short to be a corpus. If it names a file, give Path({texts!r}).")
    traceless = not out and texts is not None and not paths
    source = TextSource(
        paths,
        text_column,
        None if texts is None or paths else as_documents(texts, text_column),
        None if extractions is None else Path(extractions),
        replace(pipeline, memory={}) if traceless else pipeline,
    ).in_language(language)
    seed_list = as_seeds(seeds, source.pipeline.language)
    rivals = None if competitors is None else as_seeds(competitors, source.pipeline.language)
    for seed in (*seed_list, *(rivals or ())):
        family_of(seed.pos)  # to refuse a tag that cannot be learned before the long work
    if rivals and algorithm:
        raise LexbootError("--algorithm takes no --competitors. Add them to the seed file as further categories.")
    if source.is_demo:
        log.info("No --corpus was given, so this run uses the demo corpus: 3,824 news articles of 2017.")
    names = seed_paths(seeds)
    folder = default_folder(names or [Path("words")], seed_list) if out is True else Path(out) if out else None
    seed_files = [name for name in names if name.is_file() and out is True]
    run = Run(
        Task(
            source,
            seed_list,
            Pretrained(source.pipeline.language, {} if traceless else None) if vectors else None,
            settings,
            rivals,
        ),
        folder=folder,
    )
    return run.start(seed_files)
