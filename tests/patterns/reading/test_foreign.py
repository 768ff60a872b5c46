import pytest

from patterns.corpus import Document
from patterns.languages import ENGLISH
from patterns.pipeline import Pipeline
from patterns.reading.documents import read_documents
from patterns.reading.foreign import detect_language, foreign_language, marked_foreign
from patterns.runtime.errors import LexbootError

IN_ENGLISH = "The council said that it would close the bridge, and many of the people who live there were angry. "
IN_GERMAN = "Der Rat teilte mit, dass er die Brücke schließen werde, und viele Anwohner waren darüber verärgert. "


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Das ist eine Schande für unser Land.", "de"),
        ("Этот план ужасен для нашей страны.", "ru"),
        ("市议会表示将关闭这座桥，许多居民对此感到愤怒。", "zh"),
        (IN_GERMAN.upper(), "de"),
        (IN_ENGLISH.upper(), None),
        ("Rio de Janeiro, Sao Paulo, Buenos Aires, Santiago de Chile", None),
        ("omg #wafflehouse @user lol", None),
        ("Q1 12.5 Q2 13.1 EBITDA 4.0", None),
        ("Valproate-induced hyperammonemic encephalopathy", None),
        (IN_ENGLISH * 20 + IN_GERMAN * 7 + IN_ENGLISH * 20, None),
        ("", None),
    ],
)
def test_only_clearly_foreign_text_is_called_so(text, code):
    assert foreign_language(text, ENGLISH) == code


def test_a_foreign_file_is_refused_by_name(tmp_path):
    (tmp_path / "rat.csv").write_text(f'id,text\n7,"{IN_GERMAN}"\n', encoding="utf-8")
    with pytest.raises(LexbootError, match=r"rat\.csv is in German, .* Give English text"):
        next(Pipeline(cached=False).parse(read_documents([tmp_path / "rat.csv"])))


def test_strays_are_named_and_left_out_even_when_they_come_first():
    texts, warnings = [IN_GERMAN * 2000, IN_GERMAN, *[IN_ENGLISH * 100] * 50], []
    documents = [Document(f"d{n}", text) for n, text in enumerate(texts)]
    assert detect_language(documents) is ENGLISH
    marked = list(marked_foreign(documents, ENGLISH, warnings.append, is_chosen=True))
    assert marked == [(document, number < 2) for number, document in enumerate(documents)]
    assert warnings == ["Left out 2 documents that are not in English (German): d0, d1."]


def test_short_texts_tell_their_language_together():
    assert detect_language(Document("", word) for word in IN_GERMAN.split()).code == "de"


def test_a_chosen_language_overrules_the_detector():
    warnings = []
    assert [mark for _, mark in marked_foreign([Document("d", IN_GERMAN)], ENGLISH, warnings.append, True)] == [False]
    assert warnings == ["The text looks like German, and is read as English, as --language says."]


def test_a_cached_verdict_needs_no_detector(monkeypatch, empty_cache):
    documents = [Document("d", IN_GERMAN)]
    assert detect_language(documents).code == "de" and not list(empty_cache.glob("corpora/*"))
    assert detect_language(documents, cached=True).code == "de"
    monkeypatch.setattr("patterns.reading.foreign._detector", None)
    assert detect_language(documents, cached=True).code == "de"
