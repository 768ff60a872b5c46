"""Small runs for the tests of the later stages."""

import csv
import json
import os
import random
import time

import openpyxl

from bootstrap.learning.results import Settings
from bootstrap.learning.task import Task
from bootstrap.lexicon.entry import Key
from bootstrap.lexicon.seeds import parse_seeds
from bootstrap.models.data import TrainingData
from bootstrap.models.ons.training import fit_tagger
from bootstrap.models.ons.unlabelled_training import SEED_LIST
from bootstrap.runs.folder_review import FolderReview
from bootstrap.runs.run import Run
from bootstrap.vectors.pretrained import Pretrained
from patterns.autoslog.source import TextSource
from patterns.corpus import Document
from patterns.reading.tables import read_table, write_table

OPINION = "{} {} the {} {} with {}."
OPINION_WORDS = (
    "Critics Voters Residents",
    "condemned denounced praised mocked",
    "absurd outrageous shameful wonderful silly",
    "plan nonsense hypocrisy folly",
    "disdain dismay outrage scorn anger",
)
FACT = "{} {} {} {} on {}."
FACT_WORDS = (
    "Workers Soldiers Drivers",
    "loaded carried delivered moved",
    "two six twelve",
    "rifles grenades pistols boxes crates",
    "Monday Friday",
)
FACT_AND_OPINION = "Soldiers loaded six crates on Monday.\r\n\r\nCafé owners 😀 condemned the absurd plan with dismay."


def new_run(source, seeds, settings, folder=None, **task):
    """Nothing is learned until `start`."""
    return Run(Task(source, seeds, Pretrained() if settings.vectors else None, settings, **task), folder=folder)


def speech_run(texts, folder=None):
    text = TextSource(in_memory=[Document(str(number), text) for number, text in enumerate(texts)])
    run = new_run(
        text,
        parse_seeds("[subjective]\nanger\ndismay", ""),
        Settings(2, vectors=False),
        folder,
        added_lists=[SEED_LIST],
    )
    run.start()
    return run


def train_tagger(run, annotated=()):
    """On the run as it stands, without the classifier or its seed lists."""
    return fit_tagger(TrainingData(run.task, run.learned, run.entries(), run.labels(), annotated=annotated))


def opinion_run(folder, seeds="[subjective]\ndisdain\ndismay\noutrage\nhypocrisy"):
    choose = random.Random(0).choice
    kinds = [(OPINION, OPINION_WORDS), (FACT, FACT_WORDS)] * 20
    texts = [" ".join(form.format(*(choose(s.split()) for s in slots)) for _ in range(4)) for form, slots in kinds]
    (corpus := folder / "corpus.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    run = new_run(TextSource([corpus]), parse_seeds(seeds, ""), Settings(5, vectors=False), folder / "run")
    run.start()
    return run


def label(folder, **labels):
    """Type these labels of subjective words into the CSV file, and clear all others."""
    rows = [cells for _, cells in read_table(folder / "candidates.csv", ["word"]).rows]
    listed = {row["word"] for row in rows if row["category"] == "subjective"}
    rows += [{"word": word, "category": "subjective", "pos": "NOUN"} for word in labels if word not in listed]
    for row in rows:
        row["label"] = labels.get(row["word"], "") if row["category"] == "subjective" else ""
    write_table(folder / "candidates.csv", list(rows[0]), rows)


def set_label(folder, key, label):
    """As another command would."""
    review = FolderReview(folder)
    review.label({Key(*key): label}, "another command")
    review.sheet()


def labels_of(folder):
    return {key.term: label for key, label in FolderReview(folder).sheet().labels.items()}


class Spreadsheet:
    """A program that read candidates.csv once, and knows nothing of what happens to it afterwards."""

    def __init__(self, folder):
        self.folder = folder
        with (folder / "candidates.csv").open(encoding="utf-8-sig", newline="") as file:
            self.rows = list(csv.DictReader(file))

    def type(self, column="label", **cells):
        for word, cell in cells.items():
            next(row for row in self.rows if row["word"] == word)[column] = cell
        return self

    def save(self, name="candidates.csv"):
        columns = list(dict.fromkeys(column for row in self.rows for column in row))
        table = [columns, *([row.get(column, "") for column in columns] for row in self.rows)]
        path = self.folder / name
        if path.suffix == ".csv":
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(table)
        else:
            book = openpyxl.Workbook()
            for row in table:
                book.active.append(row)
            book.save(path)
        os.utime(path, ns=(time.time_ns(),) * 2)  # A test saves faster than the file system's clock ticks.
        return self


def rows_of(model, documents, pipeline=None, option=None):
    return [row for result in model.apply(documents, pipeline, option) for row in result.rows]
