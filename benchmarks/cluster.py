"""Every corpus command on a two-worker Dask cluster, with one worker killed, against the same command run alone.

Usage: python benchmarks/cluster.py DATA
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from distributed import LocalCluster
from measure import empty_cache, forget_parses

from patterns.reading.documents import read_documents

COMMANDS = {
    "run --seeds subjective --corpus all.jsonl --out run": "run/candidates.csv",
    "resume run": "run/candidates.csv",
    "train run": "run/classifier.npz run/tagger.npz",
    "classify run all.jsonl --out sentences.csv": "sentences.csv",
    "tag run all.jsonl --out ons.csv": "ons.csv",
    "measure run all.jsonl --unreviewed --out counts.csv": "counts.csv",
    "patterns --relevant even.jsonl --irrelevant odd.jsonl --out patterns.csv": "patterns.csv",
    "extract roles.csv all.jsonl --out fillers.csv": "fillers.csv",
    "parse all.jsonl --conllu trees.conllu": "trees.conllu",
    "seeds all.jsonl": "stdout",
}


def prepare(folder, lines):
    folder.mkdir()
    for name, own in (("all", lines), ("even", lines[::2]), ("odd", lines[1::2])):
        (folder / f"{name}.jsonl").write_text("".join(own))
    (folder / "roles.csv").write_text("pattern,role\n<subj> said,speaker\n")
    return empty_cache(folder)


def start(command, folder):
    environment = os.environ | {"BOOTSTRAP_CACHE": str(folder)}
    with (folder / "stdout").open("w") as output, (folder / "log").open("w") as log:
        return subprocess.Popen(
            [sys.executable, "-m", *command], cwd=folder, env=environment, stdout=output, stderr=log
        )


def main(data):
    documents = islice(read_documents([Path(data) / "news-large"]), 200)
    lines = [json.dumps({"id": document.id, "text": document.text}) + "\n" for document in documents]
    with (
        tempfile.TemporaryDirectory() as name,
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
    ):
        alone, shared, remote = (prepare(Path(name) / part, lines) for part in ("alone", "shared", "remote"))
        address, workers = cluster.scheduler_address, {}
        worker = ["distributed.cli.dask_worker", address, "--nthreads=1", "--no-nanny", "--no-dashboard"]
        try:
            for number, (command, outputs) in enumerate(COMMANDS.items()):
                for label in ("kept", "killed") if not number else ("killed",):
                    workers[label] = start([*worker, "--host=127.0.0.1", f"--name={label}{number}"], remote)
                assert start(["bootstrap", *command.split()], alone).wait() == 0, (alone / "log").read_text()
                cluster.get_client().wait_for_workers(2, timeout=60)
                forget_parses(shared)
                job = start(["bootstrap", *command.split(), "--scheduler", address], shared)
                doomed = next(w for w in cluster.scheduler.workers.values() if w.name == f"killed{number}")
                while not doomed.processing and job.poll() is None:
                    time.sleep(0.01)
                when = "at work" if doomed.processing else "idle"
                workers["killed"].kill()
                assert job.wait() == 0, (shared / "log").read_text()
                same = all((alone / path).read_bytes() == (shared / path).read_bytes() for path in outputs.split())
                print(f"{command.split()[0]}: killed {when}, {'the same' if same else 'OTHER'} files", flush=True)
        finally:
            for process in workers.values():
                process.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
