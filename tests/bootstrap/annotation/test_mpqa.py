import pytest

from bootstrap.annotation.mpqa import read_mpqa
from patterns.runtime.errors import LexbootError
from tests.annotated import write_mpqa


@pytest.fixture
def doclist(tmp_path):
    return write_mpqa(tmp_path, [["Zoë\nslept.", "<Ana> [said] <she> left.", "<Bo> {is afraid}."], ["It rained."]])


def add_marks(doclist, *lines):
    with (doclist.parent / "man_anns/day/0/gateman.mpqa.lre.2.0").open("a") as file:
        file.writelines(f"9\t{span}\tstring\tGATE_{rest}\n" for span, rest in lines)


def test_offsets_count_characters_of_the_rebuilt_text(doclist):
    first, _ = read_mpqa(doclist)
    text = first.document.text
    assert text == "Zoë slept.\n\nAna said she left.\n\nBo is afraid.\n\n"
    assert [(text[on.start : on.end], on.kind, [text[a:b] for a, b in on.agents]) for on in first.ons] == [
        ("said", "objective", ["Ana", "she"]),
        ("is afraid", "subjective", ["Bo"]),
    ]
    assert first.sentences == [(0, 10, "objective", ()), (12, 30, "objective", ()), (32, 45, "subjective", ((35, 44),))]


@pytest.mark.parametrize(
    ("mark", "label"),
    [
        ('expressive-subjectivity\tintensity="medium"', "subjective"),
        ('expressive-subjectivity\tintensity="low"', "objective"),
        ("expressive-subjectivity", "objective"),
        ('direct-subjective\t implicit="true" intensity="high"', "subjective"),
        ('direct-subjective\tintensity="high" insubstantial="c1"', "objective"),
    ],
)
def test_a_sentence_is_subjective_as_the_readme_defines_it(doclist, mark, label):
    add_marks(doclist, ("0,0", mark))
    assert read_mpqa(doclist)[0].sentences[0].label == label


def test_implicit_ons_and_spans_past_the_end_are_not_ons(doclist):
    add_marks(
        doclist,
        ("0,1", "objective-speech-event"),
        ("0,3", 'objective-speech-event\timplicit="true"'),
        ("40,900", "direct-subjective"),
    )
    assert len(read_mpqa(doclist)[0].ons) == 2


@pytest.mark.parametrize(
    "listing", ["# dev\r\n\r\n day\\0 \r\nday/1\r\nday/0", "topic=a file=day/0\ntopic=b file=day/1"]
)
def test_a_doclist_as_people_save_it(doclist, listing):
    doclist.write_text(listing, encoding="utf-16")
    assert [document.document.id for document in read_mpqa(doclist)] == ["day/0", "day/1"]


@pytest.mark.parametrize("mark", [("three", "agent"), ("0,3", 'agent\t"id=""w"""')])
def test_faults_are_named(doclist, mark):
    add_marks(doclist, mark)
    with pytest.raises(LexbootError, match="line 6: not an MPQA annotation"):
        read_mpqa(doclist)
    for listing, message in (("day/7", "names 'day/7', which is not in"), ("\n\n", "names no documents")):
        doclist.write_text(listing)
        with pytest.raises(LexbootError, match=message):
            read_mpqa(doclist)
