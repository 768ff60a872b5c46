import json
import threading
import time
from http.client import HTTPConnection

import pytest

from bootstrap.lexicon.entry import Key, key_of
from bootstrap.review.reranking import reranking
from bootstrap.review.server import ReviewServer
from bootstrap.review.session import Session, guess_pieces
from bootstrap.runs.sheet import set_label
from patterns.runtime.errors import LexbootError


def feeling(word):
    return Key("feeling", word, "NOUN")


def words(view):
    return [card["word"] for card in view["cards"]]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_new_ranking_leaves_the_words_on_screen_in_place(run):
    session = Session(run)
    first = words(session.view())
    assert first == [candidate.term for candidate in run.learned.candidates[:6]]
    session.rank(map(feeling, ["unlisted", "spite", "guilt"]))
    assert words(session.view("feeling", [feeling(word) for word in first])) == first
    assert words(session.view("feeling", [feeling(word) for word in first[2:]])) == [*first[2:], "spite", "guilt"]


def test_skipped_words_come_last_and_a_finished_category_gives_way(run):
    session = Session(run)
    assert words(session.view("food", skipped=[Key("food", "soup", "NOUN")])) == ["cake", "soup"]
    for candidate in run.learned.candidates[:15]:
        session.label(feeling(candidate.term), "reject", "")
    view = session.view()
    assert view["category"] == "food"
    assert view["counts"] == [{"name": "feeling", "reject": 15}, {"name": "food", "open": 2}]


def test_a_label_from_elsewhere_is_not_replaced_unseen(run):
    session = Session(run)
    set_label(run.sheet_path, feeling("hope"), "strong")
    with pytest.raises(LexbootError, match="was labelled strong"):
        session.label(feeling("hope"), "reject", was="")
    assert run.labels() == {feeling("hope"): "strong"}
    assert session.view()["outside_edits"] == 1


def test_labels_rerank_the_words_and_the_corpus_gives_more_examples(run):
    session = Session(run)
    for word in ("spite", "guilt", "grief"):
        session.label(feeling(word), "strong", "")
    before = words(session.view())
    with reranking(session):
        wait_for(lambda: session.ranking == "Ranked with your 3 labels")
    labels = run.labels()
    expected = [c.term for c in run.learn(labels).candidates if key_of(c.category, c.term, c.pos) not in labels]
    assert words(session.view()) == expected[:6] != before
    assert session.examples[feeling("fear")] == [["They voice ", "fears", " <b>"], ["They feel ", "fears", " <b>"]]


def test_without_the_corpus_the_sheet_is_enough(run, tmp_path):
    (tmp_path / "corpus.conllu").unlink()
    session = Session(run)
    with reranking(session):
        wait_for(lambda: "corpus.conllu" in session.ranking)
        session.label(feeling("hope"), "weak", "")
    assert run.labels() == {feeling("hope"): "weak"}
    assert session.view("food")["cards"][0]["examples"][0][1:] == ("soups", " <b>")


@pytest.mark.parametrize(
    ("word", "found"), [("worry", "Worries"), ("war", "war"), ("hope", "hoping"), ("go", ""), ("a+(", "")]
)
def test_a_word_is_found_in_its_example(word, found):
    sentence = "Worries went toward a warm war, hoping."
    pieces = guess_pieces(sentence, word)
    assert (pieces[1], "".join(pieces)) == (found, sentence)


@pytest.fixture
def server(run):
    with ReviewServer(Session(run)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def send(server, method="POST", body=None, **headers):
    body = body or json.dumps({"decision": {"key": feeling("hope"), "label": "weak", "was": ""}})
    connection = HTTPConnection(*server.server_address)
    connection.request(method, "/", body if method == "POST" else None, {"X-Token": server.token} | headers)
    response = connection.getresponse()
    answer = response.status, response.read().decode()
    connection.close()
    return answer


def test_only_our_own_page_can_label(server, run):
    assert server.server_address[0] == "127.0.0.1"
    assert send(server, **{"X-Token": ""})[0] == 403
    assert send(server, Origin="http://other.invalid")[0] == 403
    assert send(server, Origin="null")[0] == 403
    for method in ("GET", "POST"):
        status, text = send(server, method, Host="localhost.other.invalid")
        assert status == 403 and server.token not in text
    assert run.labels() == {}
    assert send(server, Origin=server.url.rstrip("/"))[0] == 200
    assert run.labels() == {feeling("hope"): "weak"}


@pytest.mark.parametrize("body", ["[", "[]", '{"keep": [1]}', '{"decision": {"key": [1, 2, 3], "label": "=1"}}'])
def test_a_malformed_request_is_refused(server, body):
    assert send(server, body=body)[0] == 400


def test_a_busy_port_is_explained(server):
    with pytest.raises(LexbootError, match="--port"):
        ReviewServer(server.session, server.server_port)
