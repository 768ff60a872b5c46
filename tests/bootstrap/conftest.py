import shutil

import pytest
import spacy

import bootstrap
from bootstrap.api.training import train
from bootstrap.learning.results import Settings
from bootstrap.lexicon.seeds import parse_seeds
from patterns.autoslog.source import TextSource
from patterns.languages import ENGLISH
from patterns.runtime.downloads import fetch
from patterns.runtime.progress import log
from tests.news import FEELINGS, articles
from tests.runs import new_run, opinion_run

OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
OBJECTS = {
    "express": "anger joy dismay regret hope doubt sorrow relief",
    "voice": "anger joy dismay regret fear",
    "feel": "dismay regret hope fear pride shame pity awe envy grief guilt spite",
    "eat": "bread rice soup cake",
    "cook": "bread rice soup",
    "paint": "wall",
}


def sentence(verb, noun):
    rows = [
        ("They", "they", "PRON", "PRP", 2, "nsubj"),
        (verb, verb, "VERB", "VBP", 0, "root"),
        (f"{noun}s", noun, "NOUN", "NNS", 2, "obj"),
        ("<x>", "<x>", "SYM", "SYM", 2, "punct"),
    ]
    lines = ("\t".join(map(str, (n, *row[:4], "_", *row[4:], "_", "_"))) for n, row in enumerate(rows, 1))
    return "\n".join(lines) + "\n\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Basilisk learns 15 feelings and 2 foods from parses that need no parser."""
    monkeypatch.setenv("BOOTSTRAP_CACHE", str(tmp_path / "cache"))
    corpus = tmp_path / "corpus.conllu"
    corpus.write_text("".join(sentence(verb, noun) for verb, nouns in OBJECTS.items() for noun in nouns.split()))
    seeds = parse_seeds("[feeling]\nanger\njoy\n[food]\nbread\nrice", "")
    learned = new_run(TextSource([corpus]), seeds, Settings(4, "basilisk"), tmp_path / "run")
    learned.start()
    return learned


@pytest.fixture(scope="session")
def news_run(tmp_path_factory):
    """The folder of a run on the made-up news, with its trained models."""
    run = bootstrap.learn(articles(150, 6), {"subjective": FEELINGS[:6]}, out=tmp_path_factory.mktemp("api") / "run")
    bootstrap.train(run)
    return run.folder


@pytest.fixture(scope="session")
def nlp():
    return spacy.load(fetch(ENGLISH.spacy_model), exclude=["ner"])


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """A run of opinions and facts, and its classifier."""
    run = opinion_run(tmp_path_factory.mktemp("trained"))
    return run, train(run).classifier


@pytest.fixture
def folder(trained, tmp_path):
    """A copy of that run, for a test to change."""
    return shutil.copytree(trained[0].folder, tmp_path / "run")


@pytest.fixture
def warnings(monkeypatch):
    messages = []
    monkeypatch.setattr(log, "warning", messages.append)
    return messages


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium")
    playwright.expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def page(browser):
    """It fails its test on a script's error, on whatever its policy blocks, and on a request to the network."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "file:")) or faults.append(sent.url))
        yield page
    assert not faults
