"""Wall time and peak memory of a command, with all of its processes."""

import os
import shutil
import subprocess
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

from patterns.runtime.cache import cache_folder


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak of the resident sizes added up, so shared libraries count once for each process."""
    output: str


def empty_cache(folder):
    """Makes the folder a cache that holds only the downloads."""
    (folder / "lexboot-cache").mkdir()
    (folder / "lexboot-cache" / "downloads").symlink_to(cache_folder() / "downloads")
    return folder


def forget_parses(folder):
    for part in ("parsed", "corpora", "vectors"):
        shutil.rmtree(folder / "lexboot-cache" / part, ignore_errors=True)


def measure(command, cache, log, stdin=os.devnull):
    """Standard error goes to the open file `log`. The start of standard output is returned."""
    environment = os.environ | {"BOOTSTRAP_CACHE": str(cache)}
    with open(stdin, "rb") as source, (cache / "stdout").open("w+") as output:  # noqa: PTH123
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(list(map(str, command)), stdin=source, stdout=output, stderr=log, env=environment)
        while True:
            with suppress(psutil.Error):  # A process may end between the listing and the reading.
                peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True))))
            try:
                status = process.wait(0.02 if time.perf_counter() - started < 5 else 0.2)
                break
            except psutil.TimeoutExpired:
                continue
        seconds = time.perf_counter() - started
        if status:
            raise subprocess.CalledProcessError(status, command)
        output.seek(0)
        return Cost(seconds, peak / 1e9, output.read(2000))
