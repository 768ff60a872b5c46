"""A run's trained models on disk. They are replaced together, and those trained another way are kept."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, TypeVar

from bootstrap.models.annotator import Annotator
from bootstrap.runs.folder import changing
from bootstrap.runs.record import read_record
from patterns.parsers import Parser
from patterns.runtime.errors import LexbootError
from patterns.runtime.files import DamagedFileError, digest, write_text
from patterns.runtime.places import UNKNOWN
from patterns.runtime.progress import log

if TYPE_CHECKING:
    from bootstrap.runs.review import Review

RECORD, EARLIER = "training.json", "earlier"

Model = TypeVar("Model", bound=Annotator)


def replace_models(
    folder: Path,
    options: Mapping[str, str],
    given: Mapping[str, Any],
    lexicon: str,
    save: Callable[[Path], None],
    review: Review | None = None,
) -> None:
    """`save` writes the models into an empty folder. `given` has the options, and `options` a digest of what each held.

    `lexicon` is the `lexicon_digest` from before the training, during which a reviewer may have gone on labelling.
    """
    with changing(folder), TemporaryDirectory(prefix=".models.", suffix=".part", dir=folder) as scratch:
        save(Path(scratch))
        earlier = _read(folder)
        # The names come from a file that someone else may have written, so only the folder's own are believed.
        old = [path for path in sorted(folder.iterdir()) if path.name in earlier.get("files", ()) and _is_model(path)]
        if old and earlier.get("options") not in (options, {}):
            kept = next(path for n in count(1) if not (path := folder / EARLIER / str(n)).exists())
            kept.mkdir(parents=True)
            shutil.copy(folder / "run.json", kept)
            for path in old:
                path.rename(kept / path.name)
            flags = " ".join(f"--{name}" for name in earlier["options"])
            log.warning(f"The earlier models, trained with {flags}, are now in {kept}. Give that as RUN to use them.")
        elif old:
            log.info("Replacing the earlier classifier and tagger.")
        new = sorted(Path(scratch).iterdir(), key=lambda path: (path.is_file(), path.name))  # The encoder goes first.
        record = {"options": options, "given": given, "files": [path.name for path in new], "lexicon": lexicon}
        for path in new:
            shutil.rmtree(folder / path.name, ignore_errors=True)
            path.replace(folder / path.name)
        write_text(folder / RECORD, json.dumps(record, indent=1) + "\n")
        if lexicon_digest(folder, review) != lexicon:
            os.utime(folder / RECORD, (0, 0))  # `warn_if_stale` looks only at files newer than this one.
            warn_if_stale(folder)


def remembered_options(folder: Path) -> dict[str, Any]:
    return dict(_read(folder).get("given", {}))


def open_model(kind: type[Model], folder: Path, gpu: bool = False) -> Model:
    if not (folder / kind.FILE).is_file():
        read_record(folder)
        raise LexbootError(f"{folder} has no {kind.NAME} yet. Run: bootstrap train {folder}")
    warn_if_stale(folder)
    model = kind.open(folder, gpu)
    if (model.parser.model or "").startswith(UNKNOWN):  # On another machine, the record's path is the better guess.
        model.parser = Parser(**read_record(folder)["parser"]).restored(folder, gpu)
    return model


def warn_if_stale(folder: Path) -> None:
    if not (trained_on := _read(folder).get("lexicon")):
        return
    sources = [path for names in ("run.json", "labels.jsonl", "candidates.*") for path in folder.glob(names)]
    touched = any(path.stat().st_mtime > (folder / RECORD).stat().st_mtime for path in sources)
    if touched and lexicon_digest(folder) != trained_on:
        log.warning(f"The words or labels of {folder} have changed since training. Repeat: bootstrap train {folder}")


def _is_model(path: Path) -> bool:
    return path.suffix == ".npz" or (path / "config.json").is_file()


def _read(folder: Path) -> dict[str, Any]:
    path = folder / RECORD
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError) as error:
        raise DamagedFileError(f"{path} is damaged ({error}). Delete it and run the command again.") from error


def lexicon_digest(folder: Path, review: Review | None = None) -> str:
    """`review` is the folder's own, if it is open already."""
    from bootstrap.runs.folder_review import FolderReview  # It is slow to import, and seldom needed.

    record, labels = read_record(folder), (review or FolderReview(folder, read_only=True)).sheet().labels
    return digest(
        json.dumps([record["corpus"]["fingerprint"], record["seeds"], record["settings"], sorted(labels.items())])
    )
