"""`measure` against quanteda (totals and time), against people's ratings (tone), and its intervals' coverage.

Usage: python benchmarks/dictionaries.py DATA [quanteda|tone|coverage]...   The first needs Rscript with quanteda.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pandas
from measure import measure

import bootstrap
from bootstrap.measuring.intervals import ratio_intervals

DATA = Path(sys.argv[1])
COMMAND = [sys.executable, "-m", "bootstrap", "--quiet"]
QUANTEDA = """
suppressMessages(library(quanteda)); a <- commandArgs(TRUE)
lines <- unlist(lapply(list.files(a[2], full.names = TRUE), readLines))
texts <- jsonlite::fromJSON(paste0("[", paste(lines, collapse = ","), "]"))$text
counts <- dfm(tokens_lookup(tokens(texts), dictionary(file = a[1])))
cat(jsonlite::toJSON(as.list(colSums(counts)), auto_unbox = TRUE))
"""


def quanteda():
    corpus = DATA / "news-large"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "peer.R").write_text(QUANTEDA)
        for name in ("Loughran_and_McDonald_2014.cat", "Laver_and_Garry_2000.cat", "mfd2.0.dic"):
            path = DATA / "dictionaries" / name
            peer = measure(["Rscript", folder / "peer.R", path, corpus], folder, subprocess.DEVNULL)
            ours = measure([*COMMAND, "measure", path, corpus], folder, sys.stderr)
            totals = Counter()
            for line in (folder / "stdout").read_text().splitlines():
                totals.update(json.loads(line)["counts"])
            gaps = {c: totals[c] / n - 1 for c, n in json.loads(peer.output.lower()).items() if n}
            print(
                f"{name}: {ours.seconds:.2f} s, {ours.gigabytes:.2f} GB; "
                f"quanteda {peer.seconds:.1f} s, {peer.gigabytes:.2f} GB"
            )
            print("  ", ", ".join(f"{category} {gap:+.2%}" for category, gap in gaps.items()))


def tone():
    seeds = DATA / "tasks" / "polarity" / "seeds.txt"
    run = bootstrap.learn(None, seeds)
    for name in ("tweets", "products"):
        rated = pandas.read_json(DATA / "ratings" / f"{name}.jsonl.gz", lines=True)
        for title, lexicon in (("VADER's lexicon", DATA / "dictionaries" / "vader_lexicon.txt"), ("20 seeds", run)):
            tones = bootstrap.measure(lexicon, rated, unreviewed=lexicon is run).tone
            print(f"{name}, {title}: r {tones.corr(rated.rating):.3f}, odd half {tones[1::2].corr(rated.rating):.3f}")


def coverage():
    """Documents of uneven length, whose own rates vary widely."""
    random = np.random.default_rng(1)
    for documents in (20, 50, 200, 2000):
        for rate in (0.5, 5, 30):
            covered = []
            for _ in range(1000):
                words = random.lognormal(6, 0.8, documents).round() / 1000
                low, high = ratio_intervals(
                    random.poisson(words * random.gamma(1, rate, documents))[:, None] * 1.0, words
                )
                covered.append(low[0] <= rate <= high[0])
            print(f"{documents} documents, {rate} in 1,000 words: {np.mean(covered):.3f}", flush=True)


if __name__ == "__main__":
    for part in sys.argv[2:] or ("quanteda", "tone", "coverage"):
        globals()[part]()
