"""Learning from the labels while they arrive, in a process of its own so that it never delays a keystroke.

The page's process writes a line when the sheet has changed. This one answers with JSON, and ends when the pipe closes.
"""

import json
import os
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import numpy as np

from bootstrap.learning.default import USED_UP
from bootstrap.learning.neighbours import similarities
from bootstrap.learning.results import Learned
from bootstrap.lexicon.entry import Key
from bootstrap.review.cards import example_pieces
from bootstrap.review.session import Session
from bootstrap.runs.folder_review import FolderReview
from bootstrap.runs.run import Run
from bootstrap.runs.sheet import row_key
from patterns.autoslog.index import Index
from patterns.runtime.errors import LexbootError
from patterns.runtime.workers import ONE_THREAD, Workers

WORDS_PER_MESSAGE = 500  # Decoding a longer message would hold up a keystroke.
NEXT_WORDS, LIKELIEST, NEIGHBOURS = 60, 150, 30  # Each of the next has so many neighbours, from among the likeliest.
REST = 2  # Idle for twice as long as learning took, to spare a laptop's fan.


@contextmanager
def reranking(session: Session) -> Iterator[None]:
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(session.folder)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        env=os.environ | ONE_THREAD,
        process_group=0,  # Ctrl-C is for the page's process.
    ) as learner:
        listener = threading.Thread(target=_listen, args=(session, learner.stdout), daemon=True)
        listener.start()
        threading.Thread(target=_announce, args=(session, learner.stdin), daemon=True).start()
        try:
            yield
        finally:
            learner.kill()
            listener.join()


def _announce(session: Session, pipe: IO[bytes]) -> None:
    with suppress(OSError, ValueError):
        while session.changed.wait():
            session.changed.clear()
            pipe.write(b"\n")


def _listen(session: Session, pipe: IO[bytes]) -> None:
    with suppress(ValueError), open(pipe.fileno(), "rb", closefd=False) as lines:
        for message in map(json.loads, lines):
            session.examples.update((Key(*key), examples) for key, examples in message.get("examples", ()))
            session.parents.update((Key(*key), parents) for key, parents in message.get("parents", ()))
            session.neighbours.update((Key(*k), [Key(*n) for n in near]) for k, near in message.get("neighbours", ()))
            session.left = message.get("left", session.left)
            if "order" in message:
                session.rank(Key(*key) for key in message["order"])
            session.ranking = message.get("status", session.ranking)
    session.ranking = "Re-ranking has stopped. Labels are still saved."


def _learn(folder: Path, changed: threading.Event) -> Iterator[dict[str, Any]]:
    run, opened = None, 0
    sent: set[Key] = set()
    while changed.wait():
        changed.clear()
        try:
            if (written := (folder / "run.json").stat().st_mtime_ns) != opened or run is None:
                run, opened, sent = Run.open(folder, Workers(1)), written, set()
                run.review = FolderReview(folder, read_only=True)
                yield {"parents": [(c.key, c.parents) for c in run.learned.candidates]}
            rows, index = {row_key(row): row["label"] for row in run.rows()}, run.index
            new = [(key, word) for key in rows if key not in sent and (word := index.number(*key[1:])) is not None]
            sent.update(rows)
            for first in range(0, len(new), WORDS_PER_MESSAGE):
                part = new[first : first + WORDS_PER_MESSAGE]
                yield {"examples": [(key, [example_pieces(*e) for e in index.examples(word)]) for key, word in part]}

            labels, started = {key: label for key, label in rows.items() if label}, time.process_time()
            learned = run.learn(labels)  # Also with no labels yet, since the first time is the slowest.
            status = f"Ranked with your {len(labels):,} label{'s' * (len(labels) > 1)}"
            yield _outlook(learned, index, rows)
            yield {
                "order": [c.key for c in learned.candidates],
                "status": status if labels else "Your labels will re-rank the words",
            }
            time.sleep(REST * min(time.process_time() - started, 5))
        except (LexbootError, OSError) as error:
            yield {"status": f"Labels are saved, but the words are not re-ranked. {error}"}


def _outlook(learned: Learned, index: Index, labels: Mapping[Key, str]) -> dict[str, Any]:
    """For each category, the neighbours of its next words among its likeliest, and how many words it has left."""
    waiting = defaultdict(list)
    for key in (candidate.key for candidate in learned.candidates):
        if labels.get(key) == "":
            waiting[key.category].append(key)
    neighbours = []
    for keys in (own[:LIKELIEST] for own in waiting.values()):
        for place, alike in enumerate(similarities(keys, learned, index)[:NEXT_WORDS]):
            nearest = [n for n in np.argsort(-alike, kind="stable").tolist() if n != place and alike[n] > 0]
            neighbours.append((keys[place], [keys[n] for n in nearest[:NEIGHBOURS]]))
    settled = [*(seed.key for seed in learned.seed_words), *(key for key, label in labels.items() if label)]
    left = {}
    for name, chances in learned.affinity.items():
        words = [index.number(key.term, key.pos) for key in settled if key.category == name.lower()]
        chances = np.delete(chances, [word for word in words if word is not None])
        left[name.lower()] = round(float(chances[chances >= USED_UP].sum()))
    return {"neighbours": neighbours, "left": left}


def _watch(pipe: int, changed: threading.Event) -> None:
    while os.read(pipe, 4096):
        changed.set()
    os._exit(0)


def _main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    changed = threading.Event()
    # On Windows, loading SciPy's libraries waits for any read of standard input, so the pipe takes another number.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_watch, args=(pipe, changed), daemon=True).start()
    with suppress(BrokenPipeError):
        for message in _learn(Path(sys.argv[1]), changed):
            print(json.dumps(message), flush=True)


if __name__ == "__main__":
    _main()
