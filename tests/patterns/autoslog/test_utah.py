import pytest

from patterns.autoslog.utah import read_extractions
from patterns.languages import ENGLISH
from patterns.runtime.errors import LexbootError


def test_utah_extractions(tmp_path):
    (tmp_path / "lines").write_text(
        "Bomb * <subj> exploded\r\n\r\ncar bomb * <subj> exploded\r\ngun * fired <dobj>\r\n"
    )
    index = read_extractions(tmp_path / "lines", ENGLISH)
    assert (index.words, index.patterns) == (["bomb", "gun"], ["<subj> exploded", "fired <dobj>"])
    assert index.extractions.toarray().tolist() == [[2, 0], [0, 1]]
    (tmp_path / "lines").write_text("bomb * P1\nno star\n")
    with pytest.raises(LexbootError, match="line 2"):
        read_extractions(tmp_path / "lines", ENGLISH)
