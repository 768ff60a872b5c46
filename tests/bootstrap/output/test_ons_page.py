import pytest

from bootstrap import Model
from bootstrap.output.ons import ONS
from bootstrap.output.targets import Target
from bootstrap.output.writers import write_results
from patterns.corpus import Document

expect = pytest.importorskip("playwright.sync_api").expect


def test_the_page_shows_one_speakers_words_on_request(news_run, browser, tmp_path):
    texts = ['"We lost. It is over," said Lena Ortiz. Omar O\'Neil said that </script> was safe.', "Dana Holm said no."]
    results = Model.open(news_run).tagger.apply(Document(f"story {n}", text) for n, text in enumerate(texts))
    write_results(results, ONS, None, Target(tmp_path / "ons.html"))
    page = browser.new_page()
    page.goto((tmp_path / "ons.html").as_uri())
    page.select_option("select", "Lena Ortiz")
    expect(page.locator("h2:visible")).to_contain_text("story 0")
    expect(page.locator("p:visible mark.yellow")).to_have_text("We lost. It is over")
    page.select_option("select", "Omar O'Neil")
    expect(page.locator("p:visible")).to_contain_text("</script> was safe")
    page.select_option("select", "")
    expect(page.locator("h2:visible")).to_have_count(2)
