import json
import threading
from http.client import HTTPConnection

import pytest

from bootstrap.lexicon.entry import Key, key_of
from bootstrap.review.cards import guess_pieces
from bootstrap.review.reranking import reranking
from bootstrap.review.server import ReviewServer, review_server
from bootstrap.review.session import Edit, Session
from bootstrap.runs.sheet import read_sheet
from patterns.runtime.errors import LexbootError
from tests.runs import set_label
from tests.waiting import wait_for


def feeling(word):
    return Key("feeling", word, "NOUN")


def words(view):
    return [card["word"] for card in view["cards"]]


def test_a_new_ranking_leaves_the_words_on_screen_in_place(run):
    session = Session(run)
    first = words(session.view())
    assert first == [candidate.term for candidate in run.learned.candidates[:6]]
    session.rank(map(feeling, ["unlisted", "spite", "guilt"]))
    assert words(session.view("feeling", [feeling(word) for word in first])) == first
    assert words(session.view("feeling", [feeling(word) for word in first[2:]])) == [*first[2:], "spite", "guilt"]


def test_skipped_words_come_last_and_a_finished_category_gives_way(run):
    session = Session(run)
    session.skip(Key("food", "soup", "NOUN"))
    assert words(session.view("food")) == ["cake", "soup"]
    for candidate in run.learned.candidates[:15]:
        session.label([Edit(feeling(candidate.term), "reject", "")])
    view = session.view()
    assert view["category"] == "food"
    assert view["counts"] == [{"name": "feeling", "reject": 15}, {"name": "food", "open": 2}]


def test_a_label_from_elsewhere_stands_and_the_other_edits_are_made(run):
    session = Session(run)
    set_label(run.folder, feeling("hope"), "strong")
    stale = session.label([Edit(feeling("hope"), "reject", was=""), Edit(feeling("fear"), "weak", was="")])
    assert [(row["word"], row["label"]) for row in stale] == [("hope", "strong")]
    assert run.labels() == {feeling("hope"): "strong", feeling("fear"): "weak"}


def test_the_sheet_follows_the_page_once_the_keys_rest(server, run):
    assert send(server)[0] == 200
    wait_for(lambda: read_sheet(run.review.path).labels == {feeling("hope"): "weak"})


def test_the_sheet_follows_the_page_on_exit(run):
    with review_server(run) as server:
        server.session.label([Edit(feeling("hope"), "weak", "")])
        assert read_sheet(run.review.path).labels == {}
    assert read_sheet(run.review.path).labels == {feeling("hope"): "weak"}


def test_labels_rerank_the_words_and_the_corpus_gives_more_examples(run):
    session = Session(run)
    for word in ("spite", "guilt", "grief"):
        session.label([Edit(feeling(word), "strong", "")])
    before = words(session.view())
    with reranking(session):
        wait_for(lambda: session.ranking == "Ranked with your 3 labels")
    labels = run.labels()
    expected = [c.term for c in run.learn(labels).candidates if key_of(c.category, c.term, c.pos) not in labels]
    assert words(session.view()) == expected[:6] != before
    assert session.examples[feeling("fear")] == [["They voice ", "fears", " <x>"], ["They feel ", "fears", " <x>"]]


def test_without_the_corpus_the_sheet_is_enough(run, tmp_path):
    (tmp_path / "corpus.conllu").unlink()
    session = Session(run)
    with reranking(session):
        wait_for(lambda: "corpus.conllu" in session.ranking)
        session.label([Edit(feeling("hope"), "weak", "")])
    assert run.labels() == {feeling("hope"): "weak"}
    assert session.view("food")["cards"][0]["examples"][0][1:] == ("soups", " <x>")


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


def send(server, method="POST", body=None, path=None, **headers):
    body = body or json.dumps({"edits": [{"key": feeling("hope"), "label": "weak", "was": ""}]})
    connection = HTTPConnection(*server.server_address)
    connection.request(method, path or f"/{server.token}", body if method == "POST" else None, headers)
    response = connection.getresponse()
    answer = response.status, response.read().decode()
    connection.close()
    return answer


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_nothing_is_shown_or_saved_without_the_secret(server, run, method):
    for path in ("/", "/favicon.ico", f"/{server.token[:-1]}", f"/{server.token}x", "/None"):
        status, text = send(server, method, path=path)
        assert status == 403 and server.token not in text and "hope" not in text
    assert run.labels() == {}
    assert send(server, method)[0] == 200


def test_the_address_given_to_a_browser_works_once(server):
    ticket = "/" + server.one_time_url().rpartition("/")[2]
    assert [send(server, method, path=ticket)[0] for method in ("POST", "GET", "GET")] == [403, 303, 403]


def test_only_our_own_page_can_label(server, run):
    assert server.server_address[0] == "127.0.0.1"
    assert send(server, Origin="http://other.invalid")[0] == 403
    assert send(server, Origin="null")[0] == 403
    for method in ("GET", "POST"):
        status, text = send(server, method, Host="localhost.other.invalid")
        assert status == 403 and server.token not in text
    assert run.labels() == {}
    assert send(server, Origin=server.url.rpartition("/")[0])[0] == 200
    assert run.labels() == {feeling("hope"): "weak"}


@pytest.mark.parametrize("body", ["[", "[]", '{"keep": [1]}', '{"edits": [{"key": [1, 2, 3], "label": "=1"}]}'])
def test_a_malformed_request_is_refused(server, body):
    assert send(server, body=body)[0] == 400


def test_a_busy_port_is_explained(server):
    with pytest.raises(LexbootError, match="--port"):
        ReviewServer(server.session, server.server_port)
