"""The real command, in real Chromium."""

import re
import shutil
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

from bootstrap.runs.run import Run
from tests.runs import set_label
from tests.waiting import has_exited, wait_for

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def review(run, page):
    servers = []

    def start(run=run):
        command = [sys.executable, "-m", "bootstrap", "review", str(run.folder), "--quiet"]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        page.goto(servers[-1].stdout.readline())
        expect(page.locator("#word")).not_to_be_empty()
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
        server.communicate()


def saved(page, run):
    """The labels, once the page has dealt with every key. An awaited word may have been on screen only in passing."""
    page.wait_for_function("() => !busy")
    return run.labels()


def labels(page, run):
    return {key.term: label for key, label in saved(page, run).items()}


def test_label_skip_undo_and_finish(run, page, review):
    review()
    word = page.locator("#word")
    listed = [word.inner_text(), *page.locator("#next li").all_inner_texts()]
    expect(page.locator("#examples mark").first).to_have_text(f"{listed[0]}s")
    expect(page.locator("#patterns")).to_contain_text("<dobj>")

    page.keyboard.type("sW yn")
    expect(word).to_have_text(listed[5])
    assert labels(page, run) == {listed[0]: "strong", listed[1]: "weak", listed[3]: "accept", listed[4]: "reject"}
    page.keyboard.type("uuu")
    expect(word).to_have_text(listed[2])
    assert labels(page, run) == {listed[0]: "strong", listed[1]: "weak"}

    for _ in range(3):
        page.keyboard.down("n")
    page.keyboard.up("n")
    expect(word).to_have_text(listed[3])
    page.locator("#recent button", has_text=listed[0]).click()
    expect(page.locator("#facts")).to_contain_text("labelled strong")
    page.get_by_role("button", name="Weak").first.click()
    expect(word).to_have_text(listed[3])
    assert labels(page, run) == {listed[0]: "weak", listed[1]: "weak", listed[2]: "reject"}


def test_the_end_of_a_category_is_told_and_the_next_is_chosen(run, page, review):
    review()
    page.keyboard.type("y" * 17)
    expect(page.locator("#finished")).to_have_text("You have finished “feeling”")
    assert len(labels(page, run)) == 15
    page.get_by_role("button", name="Go on with food: 2 to label").click()
    expect(page.locator("#word")).to_have_text("soup")
    page.keyboard.type("yn")
    expect(page.locator("#finished")).to_have_text("Every word has a label")


def test_an_old_label_is_found_and_changed(run, page, review):
    for word, label in (("hope", "weak"), ("grief", "strong"), ("guilt", "reject")):
        set_label(run.folder, ("feeling", word, "NOUN"), label)
    review()
    words = page.locator("#rows button")
    page.keyboard.type("/G")
    expect(words).to_have_text(["grief", "guilt", "regret"])
    page.get_by_label("Label", exact=True).select_option("kept")
    expect(words).to_have_text(["grief"])
    page.get_by_label("Label of grief").select_option("reject")
    expect(words).to_have_count(0)
    assert labels(page, run) == {"hope": "weak", "grief": "reject", "guilt": "reject"}

    page.get_by_label("Word", exact=True).fill("")
    page.get_by_label("Label", exact=True).select_option("")
    page.get_by_label("Category", exact=True).select_option("food")
    expect(words).to_have_text(["soup", "cake"])
    score = run.candidates.set_index("word").score["soup"]
    for least, count in ((score + 0.001, 0), (score, 2)):
        page.get_by_label("score from").fill(str(least))
        expect(words).to_have_count(count)
    words.first.click()
    expect(page.locator("#word")).to_have_text("soup")


def test_a_missing_word_is_added_as_the_corpus_has_it(run, page, review):
    review()
    page.keyboard.type("/Paint")
    expect(page.locator("#additions")).to_have_text("Add “paint” (verb) to feeling seen 1×")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#rows button")).to_have_text(["paint"])
    assert saved(page, run) == {("feeling", "paint", "VERB"): "accept"}
    page.keyboard.press("Escape")
    page.keyboard.press("u")
    expect(page.locator("#tally")).to_have_text("0 of 15")
    assert len(run.rows()) == 17


def test_a_row_typed_into_the_sheet_with_no_category_is_placed_on_the_page(run, page, review):
    with run.review.path.open("a") as sheet:
        sheet.write("paint,y,feeling\nwall,y\n")
    review()
    assert [entry.key for entry in run.entries() if entry.status == "accepted"] == [("feeling", "paint", "VERB")]
    page.keyboard.type("/wall")
    expect(page.locator("#rows button")).to_have_text(["wall"])
    page.locator("#rows button").click()
    expect(page.locator("#word")).to_have_text("wall")
    page.keyboard.type("m2")
    expect(page.locator("#categories button")).to_have_count(2)
    assert set(saved(page, run)) == {("feeling", "paint", "VERB"), ("food", "wall", "NOUN")}


def test_a_word_moves_to_another_category_and_back(run, page, review):
    review()
    word = page.locator("#word").inner_text()
    page.keyboard.type("m1")
    expect(page.locator("#word")).not_to_have_text(word)
    assert saved(page, run) == {("feeling", word, "NOUN"): "reject", ("food", word, "NOUN"): "accept"}
    page.keyboard.press("u")
    expect(page.locator("#word")).to_have_text(word)
    assert (saved(page, run), len(run.rows())) == ({}, 17)


def test_a_double_click_labels_one_word_and_redo_follows_undo(run, page, review):
    review()
    listed = [page.locator("#word").inner_text(), *page.locator("#next li").all_inner_texts()]
    page.get_by_role("button", name="Strong").dblclick()
    page.keyboard.type("wu")
    assert labels(page, run) == {listed[0]: "strong"}
    expect(page.locator("#word")).to_have_text(listed[1])
    page.keyboard.press("Control+Shift+Z")
    assert labels(page, run) == {listed[0]: "strong", listed[1]: "weak"}
    expect(page.locator("#word")).to_have_text(listed[2])


def test_a_group_is_labelled_at_once_but_for_its_exceptions(run, page, review):
    review()
    members = page.locator("#group span")
    expect(members.nth(2)).to_be_visible()
    group = members.all_inner_texts()
    page.keyboard.type("233g")
    expect(page.locator("#word")).not_to_have_text(group[0])
    assert labels(page, run) == dict.fromkeys(group, "accept") | {group[1]: "reject"}
    page.keyboard.press("u")
    expect(members).to_have_text(group)
    page.keyboard.type("1x")
    expect(page.locator("#word")).not_to_have_text(group[0])
    assert labels(page, run) == dict.fromkeys(group, "reject") | {group[0]: "accept"}


def test_more_contexts_more_words_and_what_is_left(news_run, page, review, tmp_path):
    folder = shutil.copytree(news_run, news_run.with_name(tmp_path.name))
    run = Run.open(folder)
    run.task.settings = replace(run.task.settings, cycles=1)
    review(run.start())
    expect(page.locator("#left")).to_have_text(re.compile(r"About \d+ more to find"))
    expect(page.locator("#examples li")).to_have_count(3)
    page.keyboard.press("e")
    expect(page.locator("#examples li").nth(9)).to_contain_text(page.locator("#word").inner_text())
    page.keyboard.type("yyyyyl")
    expect(page.locator("#learning")).to_have_text(re.compile(r"Learned [1-5] new words"))
    expect(page.locator("#card")).to_be_visible()
    assert len(labels(page, run)) == 5 and page.locator("#word").inner_text() not in labels(page, run)


@pytest.mark.parametrize("width", [800, 360])
def test_everything_is_reachable_in_a_narrow_window(run, page, review, width):
    page.set_viewport_size({"width": width, "height": 640})
    review()
    word = page.locator("#word").inner_text()
    page.get_by_role("button", name="Strong").click()
    page.locator("#recent button", has_text=word).click()
    expect(page.locator("#facts")).to_contain_text("labelled strong")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert all(button.is_visible() for button in page.locator("#work [data-action], header button").all())


def test_the_warning_of_a_failed_save_goes_with_the_next_that_works(run, page, review):
    review()
    word = page.locator("#word").inner_text()
    page.route("**/*", lambda route: route.abort() if "edits" in route.request.post_data_json else route.continue_())
    page.keyboard.press("s")
    expect(page.locator("#notice")).to_contain_text("Not saved")
    page.unroute("**/*")
    page.keyboard.press("s")
    expect(page.locator("#notice")).to_be_hidden()
    assert labels(page, run) == {word: "strong"}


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
    assert labels(page, run) == {first: "strong", second: "reject"}


def test_two_tabs_show_the_same_word(run, page, review):
    review()
    other = page.context.new_page()
    other.goto(page.url)
    listed = [page.locator("#word").inner_text(), *page.locator("#next li").all_inner_texts()]
    for tab, key, following in ((page, "s", 1), (other, " ", 2), (other, "n", 3), (page, "w", 4)):
        expect(tab.locator("#word")).to_have_text(listed[following - 1])
        tab.keyboard.press(key)
        for own in (page, other):
            expect(own.locator("#word")).to_have_text(listed[following])
    assert labels(page, run) == {listed[0]: "strong", listed[2]: "reject", listed[3]: "weak"}


def test_a_tab_that_is_behind_replaces_no_label(run, page, review):
    page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")  # so that it does not poll
    review()
    first = page.locator("#word").inner_text()
    set_label(run.folder, ("feeling", first, "NOUN"), "strong")
    page.keyboard.press("n")
    expect(page.locator("#notice")).to_contain_text(f"labelled elsewhere: “{first}” (strong)")
    assert labels(page, run) == {first: "strong"}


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
    assert len(shown) >= 3 and shown.items() <= labels(page, run).items()
    assert len(run.rows()) == 17

    review()
    expect(page.locator("#tally")).to_contain_text(f"{len(labels(page, run))} of 15")
    assert page.locator("#word").inner_text() not in labels(page, run)
    wait_for(lambda: learners and all(map(has_exited, learners)))
