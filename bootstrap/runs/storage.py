"""A task and what was learned from it, to and from a run's record."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from bootstrap.learning.results import Candidate, Learned, Settings
from bootstrap.learning.task import Task
from bootstrap.lexicon.entry import Entry, dictionary_entry
from bootstrap.runs.record import FORMAT, damaged, earlier_record, read_record, write_record
from bootstrap.vectors.pretrained import Pretrained
from patterns.autoslog.source import TextSource
from patterns.parsers import Parser
from patterns.pipeline import Pipeline
from patterns.runtime.files import replacing
from patterns.runtime.places import found_path, stored_path
from patterns.runtime.progress import log
from patterns.runtime.workers import Workers

EVIDENCE = ("cycle", "count", "found_by", "patterns", "parents", "example")


def load_run(folder: Path, workers: Workers) -> tuple[Task, Learned]:
    record = read_record(folder)
    try:
        corpus, settings = record["corpus"], Settings(**record["settings"])
        source = TextSource(
            [found_path(path, folder) for path in corpus["paths"]],
            corpus["text_column"],
            extractions=corpus["extractions"] and found_path(corpus["extractions"], folder),
            pipeline=Pipeline(Parser(**record["parser"]).restored(folder), workers, is_chosen=True),
        )
        competitors = record["competitors"] and seeds_of(record["competitors"])
        vectors = Pretrained(source.pipeline.language) if settings.vectors else None
        return Task(source, seeds_of(record["seeds"]), vectors, settings, competitors, record["added_lists"]), _learned(
            record
        )
    except (KeyError, TypeError) as error:
        raise damaged(folder, error) from error


def candidates_of(record: dict[str, Any]) -> list[Candidate] | None:
    """None if the record is missing or damaged. The labels do not depend on it."""
    try:
        return _learned(record).candidates
    except (KeyError, TypeError):
        return None


def save_run(target: Path, folder: Path, task: Task, learned: Learned, seed_files: Sequence[Path] | None) -> None:
    """`target` is where `changing(folder)` says to write. `seed_files` is None where the record has them already."""
    source, earlier = task.source, earlier_record(folder)
    paths = source.paths if source.in_memory is None else [_save_text(folder, source)]
    salt = earlier.get("corpus", {}).get("salt") or ""
    parser = source.pipeline.parser.stored(folder)
    learned.clue_categories |= set(earlier.get("clue_categories", ())) - {seed.category.lower() for seed in task.seeds}
    record = {
        "format": FORMAT,
        "versions": {name: version(name) for name in ("lexboot", "spacy", "numpy", "scipy")},
        "settings": asdict(task.settings),
        "parser": {"name": parser.name, "model": parser.model, "language_code": parser.language_code},
        "corpus": {
            "paths": [stored_path(path, folder) for path in paths],
            "text_column": source.text_column,
            "extractions": source.extractions and stored_path(source.extractions, folder),
            "salt": salt,
            "fingerprint": source.fingerprint(salt),
        },
        "seed_files": earlier.get("seed_files", [])
        if seed_files is None
        else [stored_path(path, folder) for path in seed_files],
        "seeds": _stored(task.seeds),
        "competitors": task.competitors and _stored(task.competitors),
    }
    write_record(target, record | _learned_record(task, learned))


def save_clues(folder: Path, task: Task, fresh: Learned) -> Learned:
    """Replace the clue words, and leave the user's own as the record has them."""
    record = read_record(folder)
    learned = _learned(record).with_clues_of(fresh)
    write_record(folder, record | _learned_record(task, learned))
    return learned


def warn_if_corpus_changed(folder: Path, source: TextSource) -> None:
    corpus = earlier_record(folder).get("corpus", {})
    if corpus.get("salt") is not None and corpus["fingerprint"] != source.fingerprint(corpus["salt"]):
        log.warning(f"The corpus of {folder} has changed since its words were last learned. Using it as it is now.")


def _text_copy(folder: Path) -> Path:
    """Text from memory or standard input is kept beside the run, so that it is not passed on with it."""
    path = folder.resolve().with_name(f"{folder.resolve().name}.corpus.jsonl")
    ours = [found_path(stored, folder) for stored in earlier_record(folder).get("corpus", {}).get("paths", ())]
    return next(
        p for p in (path, *(path.with_suffix(f".{n}.jsonl") for n in range(2, 1000))) if p in ours or not p.exists()
    )


def _save_text(folder: Path, source: TextSource) -> Path:
    path = _text_copy(folder)
    with replacing(path) as scratch:
        scratch.touch(0o600)
        scratch.write_text("".join(json.dumps({"id": d.id, "text": d.text}) + "\n" for d in source.in_memory or ()))
    log.info(f"Later commands will read the text from {path}.")
    return path


def _learned(record: dict[str, Any]) -> Learned:
    candidates = [
        Candidate(
            c["word"],
            c["category"],
            strength=c["suggested"] or None,
            pos=c["pos"],
            weight=c["score"],
            rank=c.get("rank", 0),
            **{name: c[name] for name in EVIDENCE},
        )
        for c in record["learned"]["candidates"]
    ]
    seed_words = [seed if seed.pos else dictionary_entry(seed) for seed in seeds_of(record["learned"]["seed_words"])]
    return Learned(candidates, record["stopped"], seed_words, record["missing_seeds"], set(record["clue_categories"]))


def _learned_record(task: Task, learned: Learned) -> dict[str, Any]:
    candidates = [
        {"word": c.term, "category": c.category, "pos": c.pos, "score": c.weight, "suggested": c.strength or ""}
        | {name: getattr(c, name) for name in EVIDENCE}
        | ({"rank": c.rank} if c.rank else {})
        for c in learned.candidates
    ]
    return {
        "stopped": learned.stopped,
        "missing_seeds": learned.missing,
        "added_lists": task.added_lists,
        "clue_categories": sorted(learned.clue_categories),
        "learned": {"seed_words": _stored(learned.seed_words), "candidates": candidates},
    }


def _stored(seeds: list[Entry]) -> list[dict[str, Any]]:
    return [{"word": s.term, "category": s.category, "pos": s.pos, "negative": s.negative} for s in seeds]


def seeds_of(stored: list[dict[str, Any]]) -> list[Entry]:
    return [Entry(s["word"], s["category"], s["pos"], status="rejected" if s["negative"] else "listed") for s in stored]
