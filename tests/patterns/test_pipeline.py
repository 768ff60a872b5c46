import errno
import logging
import os
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from patterns import pipeline
from patterns.corpus import Document
from patterns.pipeline import Pipeline
from patterns.reading.conllu import format_conllu
from patterns.runtime.errors import LexbootError
from patterns.runtime.workers import Workers
from tests.faults import die_once
from tests.news import articles

DOCUMENTS = [Document(f"d{number}", text) for number, text in enumerate(articles(12))]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch, empty_cache, caplog):
    monkeypatch.setattr(pipeline, "BATCH_CHARACTERS", 1000)
    monkeypatch.setattr(pipeline, "WORTH_A_PROCESS", 1)
    caplog.set_level(logging.INFO, "lexboot")


def trees(documents=DOCUMENTS, job=format_conllu, **workers):
    return "".join(Pipeline(workers=Workers(**workers or {"count": 1})).map(job, documents))


@pytest.fixture
def expected():
    conllu = "".join(Pipeline(workers=Workers(1), cached=False).map(format_conllu, DOCUMENTS))
    assert conllu.count("# newdoc") == len(DOCUMENTS) and "\tnsubj\t" in conllu
    return conllu


def test_only_new_text_is_parsed(caplog, expected):
    trees(DOCUMENTS[:0:-1])
    assert trees() == expected
    assert "Parsed 1 of 12 documents" in caplog.text


@pytest.mark.parametrize("damage", [lambda data: data[:100], lambda data: data[:3000] + b"\xff" * 50 + data[3050:]])
def test_a_damaged_shard_is_parsed_again(damage, empty_cache, caplog, expected):
    trees()
    shard = max(empty_cache.glob("parsed/*/*.npz"), key=lambda path: path.stat().st_size)
    shard.write_bytes(damage(shard.read_bytes()))
    assert trees() == expected
    assert "damaged" in caplog.text


def test_a_full_disk_keeps_the_finished_shards(monkeypatch, caplog, empty_cache, expected):
    written = []

    def fsync(descriptor):
        written.append(descriptor)
        if len(written) == 3:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(LexbootError, match="No space left"):
        trees()
    assert len(list(empty_cache.glob("parsed/*/*"))) == 2
    assert trees() == expected
    assert "Parsed 8 of 12" in caplog.text


def test_workers_give_the_same_trees_even_if_one_dies(tmp_path, caplog, expected):
    assert trees(job=partial(die_once, tmp_path / "died"), count=2) == expected
    assert "worker process died" in caplog.text


def test_a_cluster_gives_the_same_trees_even_if_a_worker_is_killed(tmp_path, expected):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 0, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster, ExitStack() as stack:
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--nthreads=1", "--no-nanny"]
        for _ in range(2):
            worker = subprocess.Popen([*command, "--no-dashboard", "--host=127.0.0.1"], cwd=Path(__file__).parents[2])
            stack.enter_context(worker)
            stack.callback(worker.kill)
        cluster.get_client().wait_for_workers(2, timeout=60)
        assert trees(job=partial(die_once, tmp_path / "died"), scheduler=address) == expected
    assert (tmp_path / "died").exists()
