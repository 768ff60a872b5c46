"""Everything that touches labels, in random order, against a plain dict. LEXBOOT_TEST_SEEDS=100 tries more orders."""

import os
import random
import signal
import traceback
from itertools import count

import pytest

from bootstrap.api.training import train
from bootstrap.review.session import Edit, Session
from bootstrap.runs.run import Run
from bootstrap.runs.sheet import read_sheet, row_key
from tests.runs import Spreadsheet, labels_of, new_run

LABELS = ["strong", "weak", "accept", "reject"]


class Reviewer:
    def __init__(self, run, seed):
        self.task, self.folder, self.random = run.task, run.folder, random.Random(seed)
        self.keys = {key.term: key for key in list(run.review.sheet().by_key)[:5]}
        self.page, self.undoable, self.model = Session(run), [], {}
        self.sheets, self.typed = {}, set()

    def pick(self):
        listed = Run.open(self.folder).review.sheet(write=False).by_key
        return self.random.choice([word for word, key in self.keys.items() if key in listed]), self.random.choice(
            LABELS
        )

    def label(self):
        word, label = self.pick()
        self.undoable.append((word, label, was := self.model.get(word, "")))
        assert not self.page.label([Edit(self.keys[word], label, was)])
        self.model[word] = label

    def undo(self):
        word, label, was = self.undoable.pop() if self.undoable else ("", None, "")
        if self.model.get(word, "") == label:
            assert not self.page.label([Edit(self.keys[word], was, label)])
            self.model[word] = was

    def rest(self):
        self.page.write_sheet()

    def save(self):
        """A sheet is opened now, or has been open since an earlier step."""
        name = self.random.choice(["candidates.csv", "candidates.xlsx"])
        self.page.view()
        if name not in self.sheets or self.random.random() < 0.3:
            self.rest()
            self.sheets[name] = Spreadsheet(self.folder)
        row = self.random.choice([row for row in self.sheets[name].rows if row_key(row) in self.keys.values()])
        word, label = row["word"], self.random.choice([*LABELS, ""])
        # To type one cell twice at one revision looks like a rival copy, which test_folder_review.py covers.
        if label != row["label"] and (cell := (row["revision"].partition("_")[2], word)) not in self.typed:
            self.typed.add(cell)
            if label or self.model.get(word, "") == row["label"]:
                self.model[word] = label
            row["label"] = label
        self.sheets[name].save(name)

    def resume(self):
        word, label = self.pick()
        Run.open(self.folder).resume({self.keys[word]: label})
        self.model[word] = label

    def run(self):
        new_run(self.task.source, self.task.seeds, self.task.settings, self.folder).start()

    def train(self):
        train(self.folder)

    def tear(self):
        with (self.folder / "labels.jsonl").open("a") as file:
            file.write('{"category": "subjective", "word": "sco')

    def kill(self):
        """A command dies just before one of its writes is synced or moved into place."""
        (word, label), last, writes = self.pick(), self.random.randrange(9), count()
        if not (child := os.fork()):

            def dying(write):
                return lambda *given: os.kill(os.getpid(), signal.SIGKILL) if next(writes) == last else write(*given)

            try:
                os.fsync, os.replace = dying(os.fsync), dying(os.replace)
                Run.open(self.folder).resume({self.keys[word]: label})
                os._exit(0)
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        found = labels_of(self.folder).get(word, "")
        assert found == label or (status and found == self.model.get(word, ""))
        self.model[word], self.page = found, Session(Run.open(self.folder))

    def check(self, labels):
        assert labels == {word: label for word, label in self.model.items() if label}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks the command that it kills")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("seed", range(int(os.environ.get("LEXBOOT_TEST_SEEDS", 3))))
def test_no_decision_is_lost(folder, seed):
    run = Run.open(folder)
    reviewer = Reviewer(run, seed)
    weights = {"label": 12, "undo": 8, "rest": 4, "save": 20, "resume": 3, "run": 2, "tear": 3, "kill": 7, "train": 1}
    steps = [step for step, weight in weights.items() for _ in range(weight)]
    reviewer.random.shuffle(steps)
    for step in steps:
        getattr(reviewer, step)()
        if reviewer.random.random() < 0.3:  # To look is also to merge, which must not be needed.
            reviewer.check(labels_of(run.folder))
    reviewer.run()
    reviewer.check(labels_of(run.folder))
    reviewer.check({key.term: label for key, label in read_sheet(run.review.path).labels.items()})
    assert not list(run.folder.glob(".*.part"))
