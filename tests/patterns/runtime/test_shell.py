import subprocess
import sys
from pathlib import PurePosixPath

import pytest

from patterns.runtime.shell import command_line


@pytest.mark.parametrize(
    ("argument", "expected"),
    [
        (r"runs\café", r"runs\café"),
        (r"C:\My texts\a.txt", r'"C:\My texts\a.txt"'),
        ("My texts\\", r'"My texts\\"'),
        ("R&D", '"R&D"'),
        ("<subj>|x^", '"<subj>|x^"'),
        ("it's", '"it\'s"'),
        ('say "a&b"', '"say ""a&b"""'),
        ("%PATH%", "^%PATH^%"),
        ("top 5% only", '"top 5"^%" only"'),
        ("", '""'),
    ],
)
def test_quoting_for_cmd(argument, expected):
    assert command_line("bootstrap", argument, windows=True) == f"bootstrap {expected}"


def test_quoting_for_posix():
    assert command_line("train", PurePosixPath("my runs/a"), 4, windows=False) == "train 'my runs/a' 4"


def test_this_systems_shell_gives_the_arguments_back():
    arguments = ["a b", "it's", 'say "a&b"', "$HOME", "%PATH%", "a b\\", "", "*"]
    line = command_line(sys.executable, "-c", "import sys; print(sys.argv[1:])", *arguments)
    assert subprocess.check_output(line, shell=True, text=True).strip() == str(arguments)
