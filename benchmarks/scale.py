"""Time and peak memory on news-large, and on a generated corpus some times its size. Run it with nothing else running.

Usage: python benchmarks/scale.py DATA COPIES...

Each copy after the first swaps a third of the content words for words of the same shape and frequency, so its sentences
and pairs are new. It also respells as many rare words as Heaps' law, fitted on the real text, says would be new.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

import numpy as np
from measure import empty_cache, measure

from patterns.reading.documents import read_documents

FUNCTION_WORDS = 200  # the commonest, which are never swapped
SWAPPED, REACH, RARE = 1 / 3, 20, 3


def copies_of(texts, copies):
    """Each copy's texts, and the size of the vocabulary so far."""
    pieces = re.split(r"([^\W\d_]+)", "\0".join(texts))
    numbers = {}
    tokens = np.array([numbers.setdefault(word, len(numbers)) for word in pieces[1::2]])
    words, counts, random = np.array(list(numbers), object), np.bincount(tokens), np.random.default_rng(0)
    growth = np.log2(len(words) / (tokens[: len(tokens) // 2].max() + 1))
    order = np.array(sorted(range(len(words)), key=lambda n: (words[n][0].isupper(), words[n][-2:], counts[n])))
    place, is_content = np.argsort(order), counts[tokens] < np.sort(counts)[-FUNCTION_WORDS]
    rare, spelled, seen = np.flatnonzero(counts <= RARE), words.copy(), set(numbers)
    yield texts, len(seen)
    for copy in range(2, copies + 1):
        for word in random.choice(rare, min(len(rare), int(len(words) * copy**growth) - len(seen)), replace=False):
            spelled[word] = words[word][:3] + words[random.choice(rare)].lower()[:4] + words[word][-3:]
        near = order[(place[tokens] + random.integers(-REACH, REACH + 1, len(tokens))).clip(0, len(words) - 1)]
        pieces[1::2] = spelled[np.where(is_content & (random.random(len(tokens)) < SWAPPED), near, tokens)]
        seen.update(pieces[1::2])
        yield "".join(pieces).split("\0"), len(seen)


def main(data, *sizes):
    texts = [document.text.replace("\0", "") for document in read_documents([Path(data) / "news-large"])]
    print("| Words | Distinct | Job | Seconds | Peak GB |")
    for copies in map(int, sizes):
        with tempfile.TemporaryDirectory() as name:
            folder, words = empty_cache(Path(name)), 0
            with (folder / "text.jsonl").open("w") as corpus:
                for own, distinct in copies_of(texts, copies):  # noqa: B007
                    corpus.writelines(json.dumps({"text": text}) + "\n" for text in own)
                    words += sum(len(text.split()) for text in own)
            run = ["run", "--seeds", "subjective", "--corpus", corpus.name, "--out", folder / "run"]
            for job, arguments in (("Parse and index", ["seeds", corpus.name]), ("First run", run), ("Warm run", run)):
                cost = measure([sys.executable, "-m", "bootstrap", *arguments], folder, sys.stderr)
                print(f"| {words:,} | {distinct:,} | {job} | {cost.seconds:.0f} | {cost.gigabytes:.2f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
