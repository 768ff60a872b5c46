"""Where runs go, what they hold and what commands may replace."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bootstrap.runs.run import Run
from patterns.parsers import Parser
from patterns.runtime.files import write_text
from tests.news import FACT, FEELINGS, OPINION, WEAPONS, articles, write_corpus
from tests.runs import labels_of, set_label

RUN = "run --corpus news.jsonl --cycles 2 --no-vectors --seeds"


def test_each_seed_file_has_its_own_run(cli):
    for name, words in {"a/seeds.txt": WEAPONS, "b/seeds.txt": FEELINGS}.items():
        write_text(Path(name), "\n".join(words[:4]))
    folders = [cli(f"{RUN} {name}/seeds.txt").err.split()[-1] for name in "abab"]
    assert folders == ["runs/seeds", "runs/seeds-2"] * 2
    cli(f"{RUN} b/seeds.txt --seeds weapons.txt --out both")
    assert {seed.category for seed in Run.open("both").task.seeds} == {"seeds", "weapons"}
    assert "takes one value" in cli(f"{RUN} weapons.txt --out x --out y", 1).err


@pytest.mark.parametrize("order", [1, -1])
def test_the_bundled_list_and_its_file_share_a_run(cli, order):
    shutil.copytree(Path(__file__).parents[3] / "seeds", "seeds")
    for seeds in ["seeds/subjective.txt", "subjective"][::order]:
        assert cli(f"{RUN} {seeds}").err.split()[-1] == "runs/subjective"


@pytest.mark.parametrize("out", ["", "--out runs/weapons"])
def test_labels_follow_a_renamed_seed_file(cli, out):
    cli(f"{RUN} weapons.txt {out}")
    Run.open("runs/weapons").resume({"cannon": "reject"})
    Path("weapons.txt").rename("arms.txt")
    cli(f"{RUN} arms.txt {out}")
    assert Run.open("runs/weapons").labels() == {("arms", "cannon", "NOUN"): "reject"}
    assert {row["category"] for row in Run.open("runs/weapons").rows()} == {"arms"}


def test_history_shows_and_restores_a_conflict(cli, run):
    for label in ("strong", "reject"):
        set_label(run.folder, ("feeling", "hope", "NOUN"), label)
    word, *lines = cli("history run").out.splitlines()
    assert (word, [line.split()[1] for line in lines]) == ("hope (NOUN, feeling)", ["strong", "reject"])
    cli("history run hope --restore")
    assert labels_of(run.folder) == {"hope": "strong"}


def test_the_gpu_is_not_remembered(tmp_path):
    stored = Parser("stanza", gpu=True).stored()
    assert [stored.gpu, stored.restored(tmp_path).gpu, stored.restored(tmp_path, True).gpu] == [False, False, True]


def test_a_changed_corpus_is_told_once(cli):
    cli(f"{RUN} weapons.txt")
    write_corpus(Path("news.jsonl"), articles(61))
    assert ["has changed" in cli("resume runs/weapons").err for _ in range(2)] == [True, False]


@pytest.mark.parametrize("category", ["weapons", "speech", "subjective"])
def test_training_does_not_change_the_export(cli, category):
    write_text(Path("own.txt"), "\n".join([f"[{category}]", *WEAPONS[:4]]))
    cli(f"{RUN} own.txt")
    for word, label in {"cannon": "accept", "bomb": "reject"}.items():
        set_label(Path("runs/own"), (category, word, "NOUN"), label)

    def exports():
        return [cli(f"export runs/own {more}").out for more in ("", "--unreviewed")]

    before, scores = exports(), Run.open("runs/own").learned.candidates
    cli("train runs/own")
    assert exports() == before and len(before[0].splitlines()) == 6
    assert Run.open("runs/own").learned.candidates[: len(scores)] == scores
    assert "say,speech" in cli("export runs/own --clues").out
    cli(f"{RUN} own.txt")
    assert exports() == before
    assert ("strongsubj" in cli("export runs/own --format tff").out) == (category == "subjective")


def test_a_trained_run_remembers_its_options_keeps_secrets_and_can_move(cli, tmp_path, tmp_path_factory):
    write_corpus(Path("news.jsonl"), [*articles(60), "Zed whispered 1 2 3 4 5 6 7 8 9 10 11."])
    for name, text, label in (("a", OPINION, "subjective"), ("b", FACT, "objective")):
        write_text(Path(f"{name}.csv"), "text,label\n" + "".join(f'"{text} {n}",{label}\n' for n in range(20)))
    cli(f"{RUN} weapons.txt --out run")
    cli("train run --labelled a.csv --labelled b.csv")
    assert "Keeping --labelled" in cli("train run").err
    given = json.loads(Path("run/training.json").read_text())["given"]
    assert [path.partition("#")[0] for path in given.pop("labelled")] == ["../a.csv", "../b.csv"] and not given
    for text in (str(tmp_path), "8 9 10", '"gpu": true'):
        assert [path.name for path in Path("run").iterdir() if text.encode() in path.read_bytes()] == [], text
    alone = shutil.copytree("run", tmp_path_factory.mktemp("elsewhere") / "run")
    assert "shotgun" in cli(f"resume {alone}").out
    project = tmp_path_factory.mktemp("project")
    for path in list(tmp_path.iterdir()):
        shutil.move(path, project)
    assert "Keeping --labelled" in cli(f"train {project}/run").err
    assert "Keeping" not in cli(f"train {project}/run --fresh").err


@pytest.mark.parametrize(
    "line",
    [
        "report run --out",
        "export run --out",
        "explain run --graphml",
        "classify run story.txt --out",
        "tag run story.txt --out",
        "generated run patterns --out",
        "parse story.txt --conllu",
        "extract roles.csv story.txt --out",
    ],
)
def test_only_our_own_unedited_output_is_replaced(cli, folder, line):
    for name, text in {"story.txt": OPINION, "roles.csv": "pattern,role\ncondemned <dobj>,x", "x.txt": "mine"}.items():
        write_text(Path(name), text)
    out = Path("x.txt")
    assert "--force" in cli(f"{line} {out}", 1).err and out.read_text() == "mine"
    cli(f"{line} {out} --force")
    cli(f"{line} {out}")
    out.write_bytes(edited := out.read_bytes() + b"note")
    assert "edited since" in cli(f"{line} {out}", 1).err and out.read_bytes() == edited
    assert "--force" in cli(f"{line} story.txt", 1).err and Path("story.txt").read_text() == OPINION
    for name in ("candidates.csv", "labels.jsonl --force", "run.json --force"):
        assert "belongs to a run" in cli(f"{line} run/{name}", 1).err
    cli(f"{line} story.txt --force")
    assert Path("story.txt").read_text("utf-8") != OPINION and labels_of(folder) == {}


def test_patterns_replace_only_a_table_of_patterns(cli):
    write_text(out := Path("x.csv"), "text,label\nMine.,objective\n")
    write_text(Path("other.txt"), FACT)
    line = f"patterns --relevant news.jsonl --irrelevant other.txt --out {out}"
    assert "--force" in cli(line, 1).err and "Mine." in out.read_text()
    cli(f"{line} --force")
    assert out.read_text("utf-8-sig").startswith("pattern,role")


def test_text_from_memory_is_kept_beside_the_run(news_run):
    assert json.loads(news_run.with_name("run.corpus.jsonl").read_text().splitlines()[0])["text"] == articles(1, 6)[0]
    assert not (news_run / "corpus.jsonl").exists()


def test_an_export_goes_by_its_suffix(cli, folder):
    cli("export run --out x.tff")
    assert Path("x.tff").read_text().startswith("type=strongsubj len=1 word1=disdain")


def test_a_kill_leaves_no_part_file(tmp_path):
    script = (
        "import sys, pathlib; from bootstrap.output.targets import Target\n"
        "with Target(pathlib.Path('x.csv')).open() as file: file.write('half'); print(flush=True); sys.stdin.read()"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stdin=-1, stdout=-1) as process:
        assert process.stdout.readline()
        process.kill()
    assert list(tmp_path.iterdir()) == []
