import json
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

# The job signals the test's own scheduler, whose id it is given, once the first result is in.
JOB = """
import os, signal, sys, time
from functools import partial
from patterns.runtime.errors import LexbootError
from patterns.runtime.workers import Workers

address, scheduler, name = sys.argv[1:]
try:
    for number, _ in enumerate(Workers(scheduler=address).map((partial(time.sleep, 0.1), True) for _ in range(500))):
        if number == 0:
            os.kill(int(scheduler), getattr(signal, name))
except LexbootError as error:
    sys.exit(str(error))
"""


@pytest.fixture
def cluster(tmp_path):
    pytest.importorskip("distributed")
    file = tmp_path / "scheduler.json"
    options = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0", f"--scheduler-file={file}"]
    with ExitStack() as stack:

        def start(program, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.{program}", *options, *arguments]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        scheduler = start("dask_scheduler", "--port=0")
        start("dask_worker", "--nthreads=1", "--no-nanny")
        while not (file.exists() and file.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        yield json.loads(file.read_text())["address"], str(scheduler.pid)


@pytest.mark.parametrize("signal", ["SIGKILL", "SIGTERM"])
def test_a_scheduler_that_dies_mid_job_gives_one_line(cluster, signal):
    done = subprocess.run([sys.executable, "-c", JOB, *cluster, signal], capture_output=True, text=True, timeout=90)
    assert done.stderr.startswith(f"Lost the Dask scheduler at {cluster[0]}. Start it again"), done.stderr
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
