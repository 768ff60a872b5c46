"""The result pages, in real Chromium."""

import pytest

from bootstrap import Model
from bootstrap.api.measuring import Measurement
from bootstrap.output.fillers import write_fillers
from bootstrap.output.measure_page import measure_page
from bootstrap.output.ons import ONS
from bootstrap.output.report import report_html
from bootstrap.output.sentences import SENTENCES
from bootstrap.output.targets import Target
from bootstrap.output.writers import write_results
from bootstrap.runs.run import Run
from patterns.autoslog.role_table import Role
from patterns.autoslog.roles import extract_roles
from patterns.corpus import Document
from patterns.pipeline import Pipeline
from tests.runs import FACT_AND_OPINION

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)></script>"
DOCUMENTS = [
    Document("mixed", FACT_AND_OPINION, columns={"outlet": "Post", "year": 2021}),
    Document(
        MARKUP,
        "Critics mocked the absurd folly with scorn. Voters praised the wonderful plan with anger.",
        columns={"outlet": MARKUP, "year": 999},
    ),
    Document(
        "facts",
        "Workers loaded six boxes on Friday. Drivers moved two crates on Monday.",
        columns={"outlet": "Times", "year": float("nan")},
    ),
]
QUOTES = [
    Document("story 0", '"We lost. It is over," said Lena Ortiz. Omar O\'Neil said that </script> was safe.'),
    Document("story 1", "Dana Holm said no."),
]


@pytest.fixture(scope="module")
def pages(trained, news_run, tmp_path_factory):
    folder, roles = tmp_path_factory.mktemp("pages"), [Role("loaded <dobj>", "cargo"), Role("<subj> loaded", "porter")]
    write_results(trained[1].apply(DOCUMENTS), SENTENCES, None, Target(folder / "classify.html"))
    write_results(Model.open(news_run).tagger.apply(QUOTES), ONS, None, Target(folder / "tag.html"))
    cargo = [*DOCUMENTS, Document(MARKUP, "Then the drivers loaded six boxes again.")]
    write_fillers(extract_roles(roles, cargo), roles, None, Target(folder / "extract.html"))
    job = Measurement.of({"feeling": ["dismay", "scorn"]}, False, ["outlet"], False, "en")
    measured = measure_page("feelings", job.meter, job.tally, job.batches(DOCUMENTS, Pipeline()))
    (folder / "measure.html").write_text(measured, encoding="utf-8")
    (folder / "report.html").write_text(report_html(Run.open(news_run)), encoding="utf-8")
    return {path.stem: path.as_uri() for path in folder.iterdir()}


def test_classified_documents_open_as_a_table_to_sort_search_and_filter(pages, page):
    page.goto(pages["classify"])
    names = page.locator("#lines a")
    expect(page.locator("#lines tr").last.locator("td")).to_contain_text(["facts", "0%", "2", "0", "Times", "Workers"])
    expect(names).to_have_text([MARKUP, "mixed", "facts"])
    page.get_by_role("button", name="year").click()
    expect(names).to_have_text(["mixed", MARKUP, "facts"])
    page.get_by_role("button", name="year").click()
    expect(names).to_have_text([MARKUP, "mixed", "facts"])
    page.get_by_role("button", name="1 from 50%").click()
    expect(names).to_have_text(["mixed"])
    page.get_by_role("button", name="1 from 50%").click()
    page.keyboard.type("/THE WONDERFUL plan")
    expect(names).to_have_text([MARKUP])


def test_a_document_is_shown_from_the_keyboard_with_its_paragraphs(pages, page):
    page.goto(pages["classify"])
    page.get_by_role("link", name="mixed").focus()
    page.keyboard.press("Enter")
    expect(page.locator("#text p")).to_have_text(FACT_AND_OPINION.split("\r\n\r\n"))
    page.keyboard.press("Tab")
    expect(page.locator("#note")).to_contain_text("objective 0.")
    page.keyboard.press("Tab")
    expect(page.locator("#note")).to_contain_text("subjective ")
    marker = "span => getComputedStyle(span, '::before').content"
    assert [span.evaluate(marker) != "none" for span in page.locator("#text p > span").all()] == [False, True]
    line = "marks => marks.map(mark => getComputedStyle(mark).textDecoration.replace(/rgb.*\\)/, ''))"
    styles = page.locator("#legend mark").evaluate_all(line)
    assert len(set(styles)) == len(styles) > 0
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="mixed")).to_be_focused()


def test_one_speakers_words_are_shown_on_request(pages, page):
    page.goto(pages["tag"])
    page.select_option("select", "Lena Ortiz")
    page.locator("#lines a").click()
    expect(page.locator("#text mark.yellow")).to_have_text("We lost. It is over")
    page.select_option("select", "Omar O'Neil")
    expect(page.locator("#text")).to_contain_text("</script> was safe")


def test_fillers_are_grouped_by_role_with_counts_and_sentences(pages, page):
    page.goto(pages["extract"])
    expect(page.locator("h2")).to_have_text(["cargo", "porter"])
    expect(page.locator("#r1 summary")).to_have_text(["six boxes 2×", "six crates 1×"])
    page.get_by_label("Search").fill("again")
    page.locator("#r1 summary:visible").click()
    expect(page.locator("#r1 li:visible").last).to_contain_text(f"Then the drivers loaded six boxes again. {MARKUP}")


@pytest.mark.parametrize("name", ["classify", "tag", "extract", "measure", "report"])
def test_every_page_fits_a_phone_follows_dark_mode_and_keeps_text_as_text(pages, page, name):
    page.set_viewport_size({"width": 360, "height": 640})
    page.emulate_media(color_scheme="dark")
    for place in ("", "#1"):
        page.goto(pages[name] + place)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(23, 25, 29)"
        assert page.locator("img").count() == 0 < page.locator(".card:visible").count()


def test_the_report_shows_where_categories_meet(run, page):
    key = run.keys("soup")[0]._replace(category="feeling")
    run.review.label({key: "accept"}, "a test", new={key: "soup"})
    run.review.label({run.keys("cake")[0]: "reject"}, "a test")
    page.set_content(report_html(run))
    expect(page.locator("#borders tr").nth(1)).to_contain_text("soup")
    expect(page.locator("del")).to_have_text("cake")
    expect(page.get_by_role("cell", name="the reviewer")).to_be_visible()
    expect(page.get_by_role("cell", name="feel <dobj>")).to_be_visible()
