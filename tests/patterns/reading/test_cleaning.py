import logging

from patterns.corpus import Document
from patterns.languages import ENGLISH
from patterns.reading.cleaning import distinct


def kept(texts):
    return [document.id for document in distinct((Document(str(n), text) for n, text in enumerate(texts)), ENGLISH)]


def test_empty_and_repeated_documents_are_dropped_and_counted(caplog):
    caplog.set_level(logging.INFO, "lexboot")
    assert kept(["One.\nTwo.", "", "ONE.\r\nTwo. ", " \n", "Three."]) == ["0", "4"]
    assert caplog.messages == ["Left out 2 empty and 1 repeated documents."]


def test_a_copy_in_html_is_a_repeat():
    assert kept(["One & two.", "<p>One &amp; <b>two</b>.</p>", "<p></p>"]) == ["0"]
