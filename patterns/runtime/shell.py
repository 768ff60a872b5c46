"""Commands that we print, quoted so that they can be pasted into the user's shell."""

import re
import shlex
import sys

_PLAIN_IN_CMD = re.compile(r"[\w+:./\\-]*")


def command_line(*arguments: object, windows: bool = sys.platform == "win32") -> str:
    """For cmd.exe on Windows, and for a POSIX shell elsewhere."""
    return " ".join(map(_for_cmd if windows else shlex.quote, map(str, arguments)))


def _for_cmd(argument: str) -> str:
    # subprocess.list2cmdline leaves & and | bare. %NAME% expands even in quotes, where ^ escapes nothing.
    return "^%".join(map(_quoted, argument.split("%"))) or '""'


def _quoted(part: str) -> str:
    if _PLAIN_IN_CMD.fullmatch(part):
        return part
    # Backslashes count double before a quote. cmd.exe would take \" for the closing quote, so that is written "".
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", part).replace('"', '""') + '"'
