import os
import re
import subprocess
import sys
from pathlib import Path

import pandas
import pytest

import bootstrap
from tests.news import articles

ROOT = Path(__file__).parents[1]
TEXTS = articles(150, 6)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


def follow(page, folder):
    (folder / "my-texts").mkdir()
    for number, text in enumerate(TEXTS):
        (folder / "my-texts" / f"{number}.txt").write_text(text)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for line in "".join(blocks(page, "sh")).splitlines():
        if not line.startswith("bootstrap review"):  # It waits for a person, and has tests of its own.
            done = subprocess.run(line, shell=True, cwd=folder, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, f"{line}\n{done.stderr}"


def test_the_first_tutorial(tmp_path):
    follow("tutorial.md", tmp_path)
    assert "hatred" in (tmp_path / "subjective.csv").read_text(encoding="utf-8")
    assert len((tmp_path / "shares.csv").read_text(encoding="utf-8").splitlines()) == len(TEXTS) + 1
    assert '"said"' in (tmp_path / "ons.jsonl").read_text(encoding="utf-8")


def test_the_second_tutorial(tmp_path):
    for name, language in (("conflict.txt", "seeds"), ("weapons.txt", "list")):
        (tmp_path / name).write_text(blocks("tutorial-categories.md", language)[0])
    follow("tutorial-categories.md", tmp_path)
    assert {"revolver", "shotgun"} <= set((tmp_path / "found.txt").read_text().split())


def test_the_third_tutorial(tmp_path):
    (tmp_path / "fear.yml").write_text(blocks("tutorial-measuring.md", "yaml")[0])
    rows = [{"date": f"2024-{n % 5 + 1:02}-15", "outlet": "AB"[n % 2], "text": text} for n, text in enumerate(TEXTS)]
    pandas.DataFrame(rows).to_csv(tmp_path / "news.csv", index=False)
    follow("tutorial-measuring.md", tmp_path)
    assert (tmp_path / "fear.html").read_text(encoding="utf-8").count("<polyline") == 2
    assert pandas.read_csv(tmp_path / "documents.csv").fear.sum() == len(pandas.read_csv(tmp_path / "matches.csv")) > 50


def test_the_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bootstrap.train(bootstrap.learn(TEXTS, out="runs/subjective"))
    names = {"texts": TEXTS}
    exec("\n".join(blocks("python.md", "python")), names)
    assert names["run"].labels()[("subjective", "joy", "NOUN")] == "strong"
    assert names["doc"].spans["ons"][0].text == "said"


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda path: path.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    assert page.name != "README.md" or ("docs/tutorial.md", "") in links
    for target, anchor in links:
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
