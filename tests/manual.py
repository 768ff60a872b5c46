"""Following the manual's examples, as a reader would."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
# The first waits for a person, and has tests of its own. The others need the network or the public corpora.
NOT_RUN = ("bootstrap review", "pip install", "python benchmarks/")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


def write_texts(folder, texts):
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")


def follow(page, folder, by_hand=None):
    return run_all("".join(blocks(page, "sh")).splitlines(), folder, by_hand)


def run_all(lines, folder, by_hand=None):
    """Gives what the commands printed. `by_hand` does what a comment line tells the reader to."""
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = ""
    for line in lines:
        if line.startswith("#"):
            by_hand(line)
        elif not line.startswith(NOT_RUN):
            done = subprocess.run(line, shell=True, cwd=folder, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, f"{line}\n{done.stderr}"
            printed += done.stdout
    return printed
