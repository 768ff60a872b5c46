"""The real command, in real Chromium."""

import subprocess
import sys

import psutil
import pytest

from bootstrap.output.report import report_html
from tests.runs import set_label

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def review(run, page):
    servers = []

    def start():
        command = [sys.executable, "-m", "bootstrap", "review", str(run.folder), "--quiet"]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        page.goto(servers[-1].stdout.readline())
        expect(page.locator("#word")).not_to_be_empty()
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
        server.communicate()


def labels(run):
    return {key.term: label for key, label in run.labels().items()}


def test_label_skip_undo_and_finish(run, page, review):
    review()
    word = page.locator("#word")
    listed = [word.inner_text(), *page.locator("#next li").all_inner_texts()]
    expect(page.locator("#examples mark").first).to_have_text(f"{listed[0]}s")
    expect(page.locator("#patterns")).to_contain_text("<dobj>")

    page.keyboard.type("sW yn")
    expect(word).to_have_text(listed[5])
    assert labels(run) == {listed[0]: "strong", listed[1]: "weak", listed[3]: "accept", listed[4]: "reject"}
    page.keyboard.type("uuu")
    expect(word).to_have_text(listed[2])
    assert labels(run) == {listed[0]: "strong", listed[1]: "weak"}

    for _ in range(3):
        page.keyboard.down("n")
    page.keyboard.up("n")
    page.locator("#recent button", has_text=listed[0]).click()
    expect(page.locator("#facts")).to_contain_text("labelled strong")
    page.get_by_role("button", name="Weak").first.click()
    expect(word).to_have_text(listed[3])
    assert labels(run) == {listed[0]: "weak", listed[1]: "weak", listed[2]: "reject"}

    page.keyboard.type("y" * 14)
    expect(page.locator("#done")).to_be_visible()
    assert len(labels(run)) == 17


def test_edits_made_meanwhile_are_noticed_and_text_stays_text(run, page, review):
    markup = "<img src=x onerror=alert(1)>"
    review()
    first, second = page.locator("#word").inner_text(), page.locator("#next li").first.inner_text()
    set_label(run.folder, ("feeling", second, "NOUN"), "reject")
    with run.review.path.open("a") as sheet:
        sheet.write(f"{markup},,{markup},NOUN,,,,,,{markup},{markup}\n")
    expect(page.locator("#categories")).to_contain_text(markup)
    expect(page.locator("#tally")).to_contain_text("1 of 15")
    expect(page.locator("#word")).to_have_text(first)

    (run.folder / ".~lock.candidates.csv#").touch()
    page.keyboard.press("s")
    expect(page.locator("#tally")).to_contain_text("2 of 15")

    page.get_by_role("button", name=markup).click()
    expect(page.locator("#word")).to_have_text(markup)
    assert page.locator("img, #examples b").count() == 0
    assert labels(run) == {first: "strong", second: "reject"}


def test_two_tabs_lose_nothing_and_a_conflict_can_be_undone(run, page, review, browser):
    review()
    first, second = page.locator("#word").inner_text(), page.locator("#next li").first.inner_text()
    with browser.new_page() as other:
        other.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")  # so that it does not poll
        other.goto(page.url)
        expect(other.locator("#word")).to_have_text(first)
        page.keyboard.type("sw")
        expect(page.locator("#tally")).to_contain_text("2 of 15")
        other.keyboard.press("n")
        expect(other.locator("#notice")).to_contain_text("labelled strong elsewhere: U restores it")
        expect(page.locator("#notice")).to_contain_text(f"“{first}” is now reject")
        assert labels(run) == {first: "reject", second: "weak"}
        other.keyboard.press("u")
        expect(other.locator("#facts")).to_contain_text("labelled strong")
    assert labels(run) == {first: "strong", second: "weak"}


def test_killing_the_server_loses_nothing_and_leaves_nothing(run, page, review):
    server = review()
    learners = psutil.Process(server.pid).children()
    page.keyboard.type("sss")
    expect(page.locator("#tally")).to_contain_text("3 of 15")
    page.keyboard.type("nnnnn")
    server.kill()
    page.keyboard.press("n")
    expect(page.locator("#notice")).to_contain_text("has stopped")
    shown = dict(text.split("\n") for text in page.locator("#recent button").all_inner_texts())
    assert len(shown) >= 3 and shown.items() <= labels(run).items()
    assert len(run.rows()) == 17

    review()
    expect(page.locator("#tally")).to_contain_text(f"{len(labels(run))} of 15")
    assert page.locator("#word").inner_text() not in labels(run)
    _, alive = psutil.wait_procs(learners, timeout=2)
    assert learners and all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_the_report_needs_nothing_else(run, page):
    set_label(run.folder, ("feeling", "hope", "NOUN"), "weak")
    page.set_content(report_html(run))
    assert page.locator("section").first.locator("svg").count() == 3
    expect(page.get_by_role("cell", name="feel <dobj>")).to_be_visible()
