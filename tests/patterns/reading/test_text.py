import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patterns.reading import text
from patterns.reading.text import decode, read_lines, read_text
from patterns.runtime.errors import LexbootError

CHARACTERS = st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="\ufeff") | st.sampled_from("\r\n a")


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(CHARACTERS), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]), st.sampled_from([8, 12, 64]))
def test_unicode_comes_back_unchanged_wherever_the_blocks_end(original, encoding, block):
    data = original.encode(encoding)
    assert decode(data, "x") == original
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "BLOCK", block)
        assert list(read_lines(io.BytesIO(data), "x")) == list(io.StringIO(original, newline=""))


@pytest.mark.parametrize("original", ["é", "café", "“so” – naïve\r\n", "it’s €5", "\tÉlan"])
def test_windows_1252(original):
    assert decode(original.encode("cp1252"), "x") == original


def test_utf_8_that_looks_garbled_is_still_utf_8():
    assert decode("cafÃ© â€“ Â£".encode(), "x") == "cafÃ© â€“ Â£"


def test_the_first_accent_may_come_late(monkeypatch):
    monkeypatch.setattr(text, "BLOCK", 16)
    lines = ["plain\n"] * 20 + ["café\n"]
    assert list(read_lines(io.BytesIO("".join(lines).encode("cp1252")), "x")) == lines


def test_mixed_encodings_are_refused(monkeypatch):
    monkeypatch.setattr(text, "BLOCK", 16)
    with pytest.raises(LexbootError, match="mixes encodings"):
        list(read_lines(io.BytesIO("café\n".encode() * 20 + b"caf\xe9\n"), "x"))


def test_one_stray_control_character_is_not_binary():
    assert decode(b"a\0b", "x") == "a\0b"
    with pytest.raises(LexbootError, match="binary"):
        decode(b"GIF89a\x01\0\x01\0", "x")


def test_limits_and_missing_files(tmp_path, monkeypatch):
    with pytest.raises(LexbootError, match=r"nothing\.txt: No such file"):
        read_text(tmp_path / "nothing.txt")
    for name, value in {"BLOCK": 8, "MAX_LINE": 40, "MAX_FILE_BYTES": 40}.items():
        monkeypatch.setattr(text, name, value)
    (tmp_path / "big").write_text("a" * 99)
    with pytest.raises(LexbootError, match="over the limit"):
        read_text(tmp_path / "big")
    with pytest.raises(LexbootError, match="line over the limit"):
        list(read_lines(io.BytesIO(b"a" * 99), "x"))
