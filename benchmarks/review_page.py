"""Time from a keystroke to the next word on the review page, in Chromium, while re-ranking runs.

Usage: python benchmarks/review_page.py RUN [--candidates 10000] [--keys 200]

It works on a copy of the run, whose sheet is filled up with other nouns of the corpus.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

from bootstrap.runs.run import Run
from bootstrap.runs.storage import save_run

SECONDS_A_WORD = 0.3
STOPWATCH = """() => {
  window.times = [];
  let pressed;
  document.addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => requestAnimationFrame(() => times.push(performance.now() - pressed)))
    .observe(document.getElementById("word"), { childList: true });
}"""


def fill_sheet(run: Run, size: int) -> int:
    assert run.folder
    candidates, index = {candidate.term: candidate for candidate in run.learned.candidates}, run.index
    model = run.learned.candidates[0]
    for number, word in enumerate(index.words):
        if len(candidates) < size and index.pos[number] == "NOUN" and (examples := index.examples(number)):
            candidates.setdefault(word, replace(model, term=word, pos="NOUN", example=examples[0].sentence))
    save_run(run.folder, run.folder, run.task, replace(run.learned, candidates=list(candidates.values())), None)
    return len(run.rows())


def time_keys(url: str, keys: int) -> list[float]:
    with sync_playwright() as driver:
        offline = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        page = driver.chromium.launch(executable_path=shutil.which("chromium"), args=offline).new_page()
        page.goto(url)
        page.wait_for_selector("#examples li")
        page.evaluate(STOPWATCH)
        for number in range(keys):
            page.keyboard.press("swn"[number % 3])
            page.wait_for_timeout(1000 * SECONDS_A_WORD)
        print(page.inner_text("#ranking"))
        return page.evaluate("times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--candidates", type=int, default=10_000)
    parser.add_argument("--keys", type=int, default=200)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(arguments.run, Path(scratch) / "run")
        size = fill_sheet(Run.open(folder), arguments.candidates)
        command = [sys.executable, "-m", "bootstrap", "review", str(folder), "--quiet"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                times = time_keys(server.stdout.readline(), arguments.keys)
            finally:
                server.kill()
        saved = len(Run.open(folder).labels())
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"{size:,} candidates, {len(times)} keys, {saved} labels kept after kill -9")
    print(f"median {statistics.median(times):.0f} ms, 95th percentile {slow:.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
