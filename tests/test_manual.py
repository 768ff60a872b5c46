import re
import shutil

import pandas
import pytest

import bootstrap
from tests.annotated import marked_documents, write_mpqa
from tests.manual import ROOT, blocks, follow, run_all, write_texts
from tests.news import articles
from tests.runs import set_label
from tests.test_languages import SAMPLES, texts_of

TEXTS = articles(150, 6)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """What the tutorials leave behind, with made-up files under the names that the other pages use."""
    folder = tmp_path_factory.mktemp("project")
    write_texts(folder / "articles", TEXTS)
    run = bootstrap.learn(folder / "articles", out=folder / "runs/subjective")
    for label in ("strong", "weak"):
        set_label(run.folder, ("subjective", "contempt", "NOUN"), label)
    shutil.copytree(run.folder, folder / "runs/fear")
    rows = [{"date": f"2024-{n % 5 + 1:02}-15", "outlet": "AB"[n % 2], "text": text} for n, text in enumerate(TEXTS)]
    for name in ("news.csv", "speeches.csv"):
        pandas.DataFrame(rows).to_csv(folder / name, index=False)
    for name in ("doclist.dev", "doclist.all"):
        shutil.copy(write_mpqa(folder / "mpqa", marked_documents(30)), folder / "mpqa" / name)
    (folder / "mfd2.0.dic").write_text("%\n1\tcare\n%\nwound*\t1\n")
    (folder / "AFINN-111.txt").write_text("joy\t3\ngrief\t-2\n")
    (folder / "lev-fn-se1.tff").write_text("type=se len=1 word1=say pos1=verb stemmed1=y\n")
    return folder


def test_the_first_tutorial(tmp_path):
    write_texts(tmp_path / "my-texts", TEXTS)
    follow("tutorial.md", tmp_path)
    assert "hatred" in (tmp_path / "subjective.csv").read_text(encoding="utf-8")
    assert len((tmp_path / "shares.csv").read_text(encoding="utf-8").splitlines()) == len(TEXTS) + 1
    assert '"said"' in (tmp_path / "ons.jsonl").read_text(encoding="utf-8")


def test_the_second_tutorial(tmp_path):
    for name, language in (("conflict.txt", "seeds"), ("weapons.txt", "list")):
        (tmp_path / name).write_text(blocks("tutorial-categories.md", language)[0])
    write_texts(tmp_path / "my-texts", TEXTS)
    follow("tutorial-categories.md", tmp_path)
    assert {"revolver", "shotgun"} <= set((tmp_path / "found.txt").read_text().split())


def test_the_third_tutorial(tmp_path, project):
    (tmp_path / "fear.yml").write_text(blocks("tutorial-measuring.md", "yaml")[0])
    shutil.copy(project / "news.csv", tmp_path)
    follow("tutorial-measuring.md", tmp_path)
    assert (tmp_path / "fear.html").read_text(encoding="utf-8").count("<polyline") == 2
    assert pandas.read_csv(tmp_path / "documents.csv").fear.sum() == len(pandas.read_csv(tmp_path / "matches.csv")) > 50


def test_the_readmes_first_table(project, tmp_path):
    write_texts(tmp_path / "texts", TEXTS)
    shutil.copy(project / "news.csv", tmp_path)
    commands = re.findall(r"\| `(bootstrap .*)` \|", (ROOT / "README.md").read_text(encoding="utf-8"))
    printed = run_all(commands, tmp_path)
    assert all(field in printed for field in ('"outlet"', '"p_subjective"', '"attributions"'))


def test_the_review_page(project):
    follow("review.md", project)
    assert bootstrap.Run.open(project / "runs/subjective").labels()[("subjective", "contempt", "NOUN")] == "strong"
    assert "word1=contempt" in (project / "subjective.tff").read_text(encoding="utf-8")


def test_the_measuring_page(project):
    follow("measuring.md", project)
    assert pandas.read_csv(project / "documents.csv").care.sum() == "".join(TEXTS).count("wounded")


def test_the_sentences_page(project):
    assert follow("sentences.md", project).count('"p_subjective"') == 6 * len(TEXTS)


def test_the_ons_page(project):
    assert "said" in follow("ons.md", project)
    assert "nurse" in (project / "speakers.csv").read_text(encoding="utf-8")


def test_the_patterns_page(tmp_path):
    for name, texts in (("attacks", TEXTS), ("other", ["The mayor opened a school."]), ("news", TEXTS[:20])):
        write_texts(tmp_path / name, texts)

    def type_a_role(_):
        table = pandas.read_csv(tmp_path / "patterns.csv")
        table["role"] = table["pattern"].map({"fired <dobj>": "weapon"})
        table.to_csv(tmp_path / "patterns.csv", index=False)

    follow("patterns.md", tmp_path, type_a_role)
    assert set(pandas.read_csv(tmp_path / "fillers.csv").role) == {"weapon"}


def test_the_languages_page(tmp_path):
    write_texts(tmp_path / "meine-texte", texts_of(SAMPLES["de"]))
    follow("languages.md", tmp_path)
    assert "Verzweiflung" in (tmp_path / "runs/subjective/candidates.csv").read_text(encoding="utf-8")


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
