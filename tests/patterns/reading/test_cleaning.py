import logging

import pytest

from patterns.corpus import Document
from patterns.languages import ENGLISH
from patterns.reading.cleaning import distinct

IN_ENGLISH = "The council said that it would close the bridge, and many of the people who live there were angry. "
IN_GERMAN = "Der Rat teilte mit, dass er die Brücke schließen werde, und viele Anwohner waren darüber verärgert. "


def kept(texts):
    return [document.id for document in distinct((Document(str(n), text) for n, text in enumerate(texts)), ENGLISH)]


def test_empty_and_repeated_documents_are_dropped_and_counted(caplog):
    caplog.set_level(logging.INFO, "lexboot")
    assert kept(["One.\nTwo.", "", "ONE.\r\nTwo. ", " \n", "Three."]) == ["0", "4"]
    assert caplog.messages == ["Left out 2 empty and 1 repeated documents."]


@pytest.mark.parametrize(
    ("texts", "warnings"),
    [
        ([IN_ENGLISH * 9], 0),
        ([IN_ENGLISH.upper() * 9], 0),
        ([IN_ENGLISH * 90, IN_GERMAN * 5], 0),
        ([IN_ENGLISH * 9, IN_GERMAN * 9, IN_GERMAN * 8], 1),
        ([f"{IN_GERMAN}{n}" for n in range(20)], 1),
        (["市议会表示将关闭这座桥，许多居民对此感到愤怒。" * 30], 1),
    ],
)
def test_one_warning_when_much_is_not_english(caplog, texts, warnings):
    assert len(kept(texts)) == len(texts)
    assert caplog.text.count("does not look like English") == warnings
