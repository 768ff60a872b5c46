import json
import os
import shutil
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest
import typer

from bootstrap.cli import app
from bootstrap.runs.record import read_record
from bootstrap.runs.sheet import read_sheet
from tests.news import FEELINGS, WEAPONS, articles, write_corpus
from tests.runs import set_label
from tests.waiting import has_exited, wait_for

RUN = "run --seeds weapons.txt --corpus news.jsonl --cycles 5"


def commands(group, prefix=""):
    for name, command in group.commands.items():
        yield prefix + name
        yield from commands(command, f"{name} ") if hasattr(command, "commands") else ()


@pytest.mark.parametrize("command", list(commands(typer.main.get_command(app))))
def test_every_help_has_an_example(cli, command):
    assert f"bootstrap {command} " in cli(f"{command} --help").out.partition("Example")[2]


def test_the_command_line_starts_without_the_heavy_libraries():
    script = "import sys, bootstrap.cli; print({'numpy', 'spacy', 'sklearn', 'pandas'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_run_prints_words_and_the_next_step(cli):
    output = cli(RUN)
    assert "shotgun" in output.out
    assert output.err.endswith("bootstrap review runs/weapons\n")
    assert cli(f"{RUN} --quiet").err == ""
    assert cli("--version").out.startswith("lexboot ")


def test_labels_survive_reruns_a_move_and_a_cleared_cache(cli, tmp_path, empty_cache):
    cli(RUN)
    set_label(tmp_path / "runs/weapons", ("weapons", "cannon", "NOUN"), "reject")
    cli(f"{RUN} --algorithm metaboot")
    cli(RUN)
    shutil.move("runs/weapons", "moved")
    for part in ("parsed", "corpora"):
        shutil.rmtree(empty_cache / part)
    offered = cli("resume moved").out
    assert "shotgun" in offered and "cannon" not in offered
    assert read_sheet(tmp_path / "moved/candidates.csv").labels == {("weapons", "cannon", "NOUN"): "reject"}


def test_a_moved_corpus_can_be_pointed_to(cli):
    cli(RUN)
    shutil.move("news.jsonl", "other.jsonl")
    assert "--corpus PATH" in cli("resume runs/weapons", 1).err
    cli("resume runs/weapons --corpus other.jsonl")
    assert "shotgun" in cli("resume runs/weapons").out


def test_edited_competitors_are_used_and_kept(cli, tmp_path):
    assert "revolver" in cli(RUN).out
    path = tmp_path / "runs/weapons/competitors.txt"
    edited = "[handguns]\nrevolver\nshotgun\n[people]\nnurse\ndoctor\n"
    path.write_text(edited)
    offered = cli("resume runs/weapons").out
    assert "cannon" in offered and "revolver" not in offered
    assert path.read_text() == edited


def test_a_newer_format_is_refused_and_left_alone(cli, tmp_path):
    cli(RUN)
    record = tmp_path / "runs/weapons/run.json"
    record.write_text('{"format": 99}')
    for line in (RUN, "resume runs/weapons"):
        assert "Upgrade" in cli(line, 1).err
    assert record.read_text() == '{"format": 99}'


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("run --seeds absent.txt", "absent.txt"),
        ("run --seeds empty.txt", "empty.txt"),
        ("run --seeds weapons.txt --corpus absent", "absent"),
        ("run --seeds weapons.txt --corpus empty.txt", "empty.txt"),
        ("run --seeds weapons.txt --corpus binary.txt", "binary.txt"),
        ("run --seeds weapons.txt --extractions empty.txt", "empty.txt"),
        ("run --seeds unheard.txt --corpus news.jsonl", "halberd"),
        (f"{RUN} --algorithm best", "basilisk"),
        (f"{RUN} --out news.jsonl", "is a file"),
        ("parse weapons.txt --conllu news.jsonl", "--force"),
        ("resume nowhere", "nowhere"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_run(cli, tmp_path, line, named):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)))
    (tmp_path / "unheard.txt").write_text("halberd")
    [message] = cli(f"{line} --quiet", 1).err.splitlines()
    assert named in message
    assert not (tmp_path / "runs").exists()


def test_seeds_parse_and_evaluate(cli, tmp_path):
    frequent = cli("seeds news.jsonl --top 60").out
    assert {"rifle", *FEELINGS[:3]} <= set(frequent.split())
    cli("parse news.jsonl --conllu trees.conllu")
    assert cli("seeds trees.conllu --top 60").out == frequent
    cli(RUN)
    (tmp_path / "reference.txt").write_text("\n".join(WEAPONS))
    assert json.loads(cli("evaluate words runs/weapons --reference reference.txt").out)["at_25"] == 6 / 25


def test_clearing_the_cache_touches_nothing_else(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("BOOTSTRAP_CACHE", str(tmp_path))
    for folder in ("parsed", "lexboot-cache/parsed"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "file").write_bytes(bytes(300_000))
    assert "0.3 MB" in cli("cache").out
    assert "0.3 MB" not in cli("cache --clear").out
    assert (tmp_path / "parsed/file").exists()


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
def test_an_interrupted_run_leaves_no_worker_and_picks_up_where_it_stopped(cli, tmp_path, use_new_cache, monkeypatch):
    write_corpus(tmp_path / "news.jsonl", articles(210, 100))
    line = f"{RUN} --algorithm basilisk --workers 2"
    command = [sys.executable, "-m", "bootstrap", *line.split()]
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job inherits deafness to it.
    for sent in (signal.SIGINT, signal.SIGKILL):
        cache = use_new_cache(monkeypatch)
        with psutil.Popen(command, stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c) as process:
            while not list(cache.glob("parsed/*/*.npz")) and process.poll() is None:
                time.sleep(0.01)
            workers = process.children(recursive=True)
            process.send_signal(sent)
            errors = process.communicate(timeout=60)[1]
        assert sent == signal.SIGKILL or b"Traceback" not in errors
        assert workers
        for worker in workers:
            wait_for(partial(has_exited, worker))
        assert not (tmp_path / "runs/weapons").exists()

    assert "Parsed 210 of" not in cli(line).err
    use_new_cache(monkeypatch)
    cli(f"{line} --out undisturbed")
    assert "shotgun" in {row["word"] for row in read_sheet(tmp_path / "undisturbed/candidates.csv").rows}
    first, second = (tmp_path / name for name in ("runs/weapons", "undisturbed"))
    assert (first / "candidates.csv").read_bytes() == (second / "candidates.csv").read_bytes()
    assert read_record(first)["learned"] == read_record(second)["learned"]
