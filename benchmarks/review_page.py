"""The review page in Chromium: the time of a keystroke and of a search, or the actions that a simulated reviewer needs.

Usage: python benchmarks/review_page.py RUN [--candidates 10000] [--keys 200] [--reference WORDS.txt]
It works on a copy of the run. For the timings, its sheet is filled up with other nouns of the corpus.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from bootstrap.runs.run import Run
from bootstrap.runs.storage import save_run

SECONDS_A_WORD = 0.3
WANTED = 500  # accepted words
STOPWATCH = """(watched) => {
  const times = (window.times = []);
  let pressed;
  document.addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => requestAnimationFrame(() => times.push(performance.now() - pressed)))
    .observe(document.getElementById(watched), { childList: true });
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


@contextmanager
def opened(folder):
    command = [sys.executable, "-m", "bootstrap", "review", str(folder), "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as driver:
        try:
            offline = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
            page = driver.chromium.launch(executable_path=shutil.which("chromium"), args=offline).new_page()
            page.goto(server.stdout.readline())
            page.wait_for_selector("#examples li")
            yield page
        finally:
            server.kill()


def time_keys(page, keys, watched):
    page.evaluate(STOPWATCH, watched)
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(1000 * SECONDS_A_WORD)
    times = page.evaluate("times")
    slow = statistics.quantiles(times, n=20)[-1]
    return f"median {statistics.median(times):.0f} ms, 95th percentile {slow:.0f} ms, slowest {max(times):.0f} ms"


def simulate(page, listed):
    """The reviewer accepts the listed words, by whichever of the group's keys needs fewer exceptions."""
    accepted = actions = labelled = 0
    page.wait_for_selector("#group span")
    print(f"At first: {page.inner_text('#left')}")
    while accepted < WANTED and page.is_visible("#card"):
        page.wait_for_timeout(1000 * SECONDS_A_WORD)
        first, group = page.evaluate("[view.cards[0].word, group.map((card) => card.word)]")
        belongs = [word.lower() in listed for word in group or [first]]
        is_good = 2 * sum(belongs) >= len(belongs)
        exceptions = "".join(str(place) for place, own in enumerate(belongs, 1) if own != is_good)
        page.keyboard.type(keys := exceptions + ("xg" if group else "ny")[is_good])
        expect(page.locator("#word:visible", has_text=re.compile(f"^{re.escape(first)}$"))).to_have_count(0)
        accepted, actions, labelled = accepted + sum(belongs), actions + len(keys), labelled + len(belongs)
    print(f"{accepted} words accepted, of {labelled} labelled, in {actions} actions. {page.inner_text('#left')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--candidates", type=int, default=10_000)
    parser.add_argument("--keys", type=int, default=200)
    parser.add_argument("--reference", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(arguments.run, Path(scratch) / "run")
        if arguments.reference:
            with opened(folder) as page:
                return simulate(page, set(arguments.reference.read_text(encoding="utf-8").split()))
        print(f"{fill_sheet(Run.open(folder), arguments.candidates):,} candidates")
        with opened(folder) as page:
            print("Next word:", time_keys(page, ("swn"[number % 3] for number in range(arguments.keys)), "word"))
            page.keyboard.press("/")
            typed = [key for word in ("ang", "con", "est", "rea", "tio") * 2 for key in (*word, *["Backspace"] * 3)]
            print("Search:", time_keys(page, typed, "rows"))
        print(f"{len(Run.open(folder).labels())} labels kept after kill -9")


if __name__ == "__main__":
    main()
