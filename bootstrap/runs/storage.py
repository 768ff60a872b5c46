"""A task and what was learned from it, to and from a run's record."""

import json
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from bootstrap.learning.results import Candidate, Learned, Settings
from bootstrap.learning.task import Task
from bootstrap.lexicon.entry import Entry
from bootstrap.runs.record import FORMAT, damaged, read_record
from bootstrap.vectors.minilm import MiniLM
from patterns.autoslog.source import TextSource
from patterns.parsers import Parser
from patterns.pipeline import Pipeline
from patterns.runtime.files import write_text
from patterns.runtime.workers import Workers

CORPUS_COPY = "corpus.jsonl"
EVIDENCE = ("cycle", "count", "found_by", "patterns", "parents", "example")


def load_run(folder: Path, workers: Workers) -> tuple[Task, Learned]:
    record = read_record(folder)
    try:
        corpus, settings = record["corpus"], Settings(**record["settings"])
        source = TextSource(
            [folder / path for path in corpus["paths"]],
            corpus["text_column"],
            extractions=corpus["extractions"] and Path(corpus["extractions"]),
            pipeline=Pipeline(Parser(**record["parser"]), workers),
        )
        competitors = record["competitors"] and _seeds(record["competitors"])
        vectors = MiniLM() if settings.vectors else None
        task = Task(source, _seeds(record["seeds"]), vectors, settings, competitors, record["added_lists"])
        candidates = [
            Candidate(
                c["word"],
                c["category"],
                strength=c["suggested"] or None,
                pos=c["pos"],
                weight=c["score"],
                **{name: c[name] for name in EVIDENCE},
            )
            for c in record["learned"]["candidates"]
        ]
        return task, Learned(
            candidates, record["stopped"], _seeds(record["learned"]["seed_words"]), record["missing_seeds"]
        )
    except (KeyError, TypeError) as error:
        raise damaged(folder, error) from error


def save_run(folder: Path, task: Task, learned: Learned) -> None:
    source = task.source
    # The run's own copy of the text moves with the folder.
    paths = [CORPUS_COPY if path == folder / CORPUS_COPY else str(path.resolve()) for path in source.paths]
    if source.in_memory is not None:  # It has no other home where a later command could find it.
        write_text(
            folder / CORPUS_COPY, "".join(json.dumps({"id": d.id, "text": d.text}) + "\n" for d in source.in_memory)
        )
        paths = [CORPUS_COPY]
    candidates = [
        {"word": c.term, "category": c.category, "pos": c.pos, "score": c.weight, "suggested": c.strength or ""}
        | {name: getattr(c, name) for name in EVIDENCE}
        for c in learned.candidates
    ]
    record = {
        "format": FORMAT,
        "versions": {name: version(name) for name in ("lexboot", "spacy", "numpy", "scipy")},
        "settings": asdict(task.settings),
        "parser": asdict(source.pipeline.parser),
        "corpus": {
            "paths": paths,
            "text_column": source.text_column,
            "extractions": source.extractions and str(source.extractions.resolve()),
            "fingerprint": source.fingerprint,
        },
        "stopped": learned.stopped,
        "missing_seeds": learned.missing,
        "seeds": _stored(task.seeds),
        "competitors": task.competitors and _stored(task.competitors),
        "added_lists": task.added_lists,
        "learned": {"seed_words": _stored(learned.seed_words), "candidates": candidates},
    }
    write_text(folder / "run.json", json.dumps(record, indent=1) + "\n")


def _stored(seeds: list[Entry]) -> list[dict[str, Any]]:
    return [{"word": s.term, "category": s.category, "pos": s.pos, "negative": s.negative} for s in seeds]


def _seeds(stored: list[dict[str, Any]]) -> list[Entry]:
    return [Entry(s["word"], s["category"], s["pos"], status="rejected" if s["negative"] else "listed") for s in stored]
