import pytest

from bootstrap.annotation.brat import read_annotated
from bootstrap.annotation.mpqa import GoldOn
from patterns.runtime.errors import LexbootError

TEXT = "Zoë said\r\nit rained, and it is feared."
EVENTS = (
    "T1\tSource 0 3\tZoë\nT2\tCue 4 8\tsaid\nT3\tContent 10 12;13 19\tit rained\nT4\tAttribution 4 8\tsaid\n"
    "E1\tAttribution:T4 Source:T1 Cue:T2 Content:T3\n"
    "T5\tCue 31 37\tfeared\nT6\tContent 25 27\tit\nE2\tAttribution-no-source:T4 Cue:T5 Content:T6\n"
)


def read(folder, annotation, text=TEXT):
    (folder / "a.txt").write_bytes(text.encode())
    (folder / "a.ann").write_bytes(annotation.encode())
    return read_annotated(folder)[0].ons


@pytest.mark.parametrize("saved", [EVENTS, "\ufeff" + EVENTS.replace("\n", "\r\n\r\n"), EVENTS.replace("\t", " ")])
def test_events_of_cue_source_and_content(tmp_path, saved):
    assert read(tmp_path, saved) == [GoldOn(4, 8, None, ((0, 3),), ((10, 19),)), GoldOn(31, 37, None, (), ((25, 27),))]


def test_a_folder_without_contents_says_nothing_of_them(tmp_path):
    ours = "T1\tObjective-on 4 8\tsaid\nT2\tAgent 0 3\tZoë\nR1\tSource Arg1:T1 Arg2:T2\n#1\tAnnotatorNotes T1\tsure\n"
    assert read(tmp_path, ours) == [GoldOn(4, 8, "objective", ((0, 3),), None)]


@pytest.mark.parametrize(
    ("annotation", "text", "message"),
    [
        (EVENTS, TEXT.replace("\r\n", "\n"), "Line 3 of .*a.ann does not fit"),
        ("what is this", TEXT, "Line 1 of .*a.ann is no brat annotation"),
        ("T1\tObjective-on 4 8\tsaid\nR1\tSource Arg1:T1 Arg2:T9", TEXT, "refers to T9"),
    ],
)
def test_faults_are_named(tmp_path, annotation, text, message):
    with pytest.raises(LexbootError, match=message):
        read(tmp_path, annotation, text)
