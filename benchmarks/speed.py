"""Every command and its API call, timed beside stock spaCy on the same text. Run it with nothing else running.

Usage: python benchmarks/speed.py DATA [sentence|300|1m|2m|all|annotated|loops]... [--german] [--no-peer]

The sizes are 300 documents, one and two million words, and all of DATA/news-large or the German news.
Each command runs once, in a new process. "raw" starts from a cache that holds only the downloads.
The baseline for the other rows is what a tool that parses each time would pay.
"""

import json
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import numpy as np
from measure import empty_cache, forget_parses, measure

from bootstrap.learning.basilisk import Basilisk
from bootstrap.lexicon.seeds import read_seeds
from bootstrap.vectors.pretrained import Pretrained
from patterns.autoslog.source import TextSource
from patterns.autoslog.utah import read_extractions
from patterns.corpus import Document
from patterns.languages import ENGLISH
from patterns.parsers import Parser
from patterns.reading.documents import read_documents

DATA = Path(sys.argv[1]).resolve()
HERE = Path(__file__).parent
WITH_PEER = "--no-peer" not in sys.argv
PARTS = [part for part in sys.argv[2:] if not part.startswith("--")]
LANGUAGE, CORPUS, SENTENCE, WORD = (
    ("de", "corpora/de-news.jsonl.gz", "Der Minister wies die absurden Vorwürfe wütend zurück.", "Wut")
    if "--german" in sys.argv
    else ("en", "news-large", "The minister angrily denied the absurd claims.", "anger")
)
API = """
import sys, bootstrap
from pathlib import Path
text, run = Path(sys.argv[1]), sys.argv[2]
{}
"""


class Bench:
    def __init__(self, folder, documents):
        self.folder, self.text, self.run = folder, folder / "text.jsonl", folder / "run"
        lines = [json.dumps({"id": d.id, "text": d.text}) + "\n" for d in documents]
        self.text.write_text("".join(lines))
        (folder / "even.jsonl").write_text("".join(lines[::2]))
        (folder / "odd.jsonl").write_text("".join(lines[1::2]))
        (folder / "roles.csv").write_text("pattern,role\n<subj> was killed,victim\n<subj> said,speaker\n")
        (folder / "reference.txt").write_text("anger\njoy\n")
        empty_cache(folder)
        self.stock = self.measure([sys.executable, HERE / "stock_spacy.py", self.text, LANGUAGE]) if WITH_PEER else None
        words = sum(len(json.loads(line)["text"].split()) for line in lines)
        print(f"{len(lines):,} documents, {words:,} words\n\n| Job | Seconds | Peak GB | Times as fast as stock |")
        if self.stock:
            self.show("stock spaCy", self.stock)

    def measure(self, command):
        with (self.folder / "log").open("w") as log:
            return measure(command, self.folder, log)

    def show(self, name, cost):
        ratio = f"{self.stock.seconds / cost.seconds:.1f}" if self.stock else ""
        print(f"| {name} | {cost.seconds:.1f} | {cost.gigabytes:.2f} | {ratio} |", flush=True)

    def command(self, name, *arguments):
        if "raw" in name:
            forget_parses(self.folder)
        self.show(name, self.measure([sys.executable, "-m", "bootstrap", *(arguments or [name, self.run])]))

    def call(self, name, code):
        self.show(f"API: {name}", self.measure([sys.executable, "-c", API.format(code), self.text, self.run]))

    def learning(self):
        run = ("run", "--seeds", "subjective", "--corpus", self.text, "--out", self.run)
        self.command("seeds, raw (parse, extract, index)", "seeds", self.text)
        self.command("run, first on parsed text", *run)
        self.command("run --algorithm basilisk", *run, "--algorithm", "basilisk")
        self.command("run --algorithm metaboot", *run, "--algorithm", "metaboot")
        self.command("run, warm", *run)
        self.command("resume")
        self.call("learn", "bootstrap.learn(text).candidates")
        self.command("parse --conllu", "parse", self.text, "--conllu", self.folder / "trees.conllu")
        self.command("explain", "explain", self.run, WORD)
        self.command("report")
        self.command("export", "export", self.run, "--format", "tff")
        self.command("evaluate words", "evaluate", "words", self.run, "--reference", self.folder / "reference.txt")
        self.command(
            "patterns", "patterns", "--relevant", self.folder / "even.jsonl", "--irrelevant", self.folder / "odd.jsonl"
        )
        self.command("extract", "extract", self.folder / "roles.csv", self.text)
        self.command("train")
        self.call("train", "bootstrap.train(run)")

    def labelling(self):
        for name in ("classify", "tag"):
            self.command(f"{name}, raw", name, self.run, self.text)
            self.command(f"{name}, parsed", name, self.run, self.text)
            self.call(f"{name}, parsed", f"bootstrap.Model.open(run).{name}(text)")


def documents_of(size):
    documents = list(islice(read_documents([DATA / CORPUS]), 300 if size == "300" else None))
    words = np.cumsum([len(document.text.split()) for document in documents])
    return documents[: np.searchsorted(words, int(size[0]) * 1e6)] if size.endswith("m") else documents


def corpus(size):
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), documents_of(size))
        bench.learning()
        bench.labelling()


def sentence():
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), [Document("1", SENTENCE)])
        small = Path(folder) / "small.jsonl"
        small.write_text("".join(json.dumps({"text": d.text}) + "\n" for d in documents_of("300")))
        for arguments in (
            ["run", "--seeds", "subjective", "--corpus", small, "--out", bench.run],
            ["train", bench.run],
        ):
            bench.measure([sys.executable, "-m", "bootstrap", *arguments])
        bench.command("--help", "--help")
        bench.command("parse, raw", "parse", bench.text)
        bench.labelling()


def annotated():
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), documents_of("1m"))
        bench.command("run", "run", "--seeds", "subjective", "--corpus", bench.text, "--out", bench.run)
        bench.command("train --annotated", "train", bench.run, "--annotated", DATA / "mpqa" / "doclist.train")
        bench.labelling()


def recomputing_basilisk(matrix, seeds, cycles):
    """The baseline: every score afresh in each cycle, with SciPy."""
    by_word, size = matrix.T.tocsr(), np.diff(matrix.indptr)
    member = np.isin(np.arange(matrix.shape[1]), seeds).astype(float)
    for cycle in range(cycles):
        members = matrix @ member
        rlogf = np.where((members > 0) & (members < size), members / size.clip(1) * np.log2(members.clip(1)), -1)
        words = np.unique(matrix[np.argpartition(-rlogf, 20 + cycle)[: 20 + cycle]].indices)
        words = words[member[words] == 0]
        avglog = (by_word @ np.log2(members + 1))[words] / np.diff(by_word.indptr)[words]
        member[words[np.argsort(-avglog)[:5]]] = 1


def loops():
    for name, index in (
        ("Utah's extractions", read_extractions(DATA / "news-extractions.txt.gz", ENGLISH)),
        ("demo", TextSource().index()),
    ):
        nouns = np.flatnonzero(index.tags == "NOUN")
        matrix = (index.extractions[index.is_autoslog][:, nouns] > 0).astype(float)
        matrix = matrix[np.diff(matrix.indptr) > 0]
        found = [index.look_up(seed.term, "NOUN") for seed in read_seeds("subjective", ENGLISH)]
        seeds = np.searchsorted(nouns, [word for word in found if word is not None])
        started = time.perf_counter()
        Basilisk(matrix, [seeds]).grow(400)
        middle = time.perf_counter()
        recomputing_basilisk(matrix, seeds, 400)
        print(f"400 cycles, {name}: ours {middle - started:.2f} s, recomputing {time.perf_counter() - middle:.2f} s")


if __name__ == "__main__":
    Parser(language_code=LANGUAGE).download()
    Pretrained()([str(time.time())])  # so that the encoder is downloaded before any clock starts
    for part in PARTS or ("sentence", "300", "1m", "2m", "all", "annotated", "loops"):
        print(f"\n## {part}\n", flush=True)
        {"sentence": sentence, "annotated": annotated, "loops": loops}.get(part, lambda: corpus(part))()  # noqa: B023
