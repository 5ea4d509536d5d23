import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from safetensors.numpy import load_file

from app_coqe.models import load_model
from datasets_coqe.corpus import read_corpus
from metrics_coqe.scoring import exact_quintuple_f1, score
from training_coqe.recipe import RECIPES, load_recipe

TRAIN = [sys.executable, str(Path(__file__).parents[2] / "train.py")]


def run(*arguments):
    return subprocess.run([*TRAIN, *map(str, arguments)], capture_output=True, text=True)


def test_a_killed_run_resumes_to_the_weights_of_an_unbroken_one(
    write_recipe, tiny_corpora, tmp_path
):
    arguments = [write_recipe("epochs = 3\nswap_names = 0.5"), "--data-dir", tiny_corpora, "-o"]
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    result = run(*arguments, whole)
    assert result.returncode == 0, result.stderr
    with subprocess.Popen([*TRAIN, *map(str, arguments), broken]) as process:
        while not (broken / "checkpoint" / "state.pt").exists() and process.poll() is None:
            time.sleep(0.02)
        process.kill()
    assert not (broken / "config.json").exists()
    assert "another recipe" in run(*arguments, broken, "--seed", 1).stderr
    resumed = run(*arguments, broken)
    assert "Epoch 1/3" not in resumed.stderr and "Epoch 3/3" in resumed.stderr
    assert (broken / "model.safetensors").read_bytes() == (whole / "model.safetensors").read_bytes()
    assert not (broken / "checkpoint").exists()
    assert "not empty" in run(*arguments, whole).stderr

    dev = read_corpus("camera", "validation", tiny_corpora)
    found = load_model(str(whole))([record["text"] for record in dev], split=False)
    assert score(found, dev)["exact_element_f1"] > 0.1
    printed = result.stdout.split("exact element f1")[1].split()[0]
    assert f"| {printed} |" in (whole / "README.md").read_text()
    assert json.loads((whole / "tokenizer_config.json").read_text())["model_max_length"] == 128


def test_two_processes_end_with_equal_weights(write_recipe, tiny_corpora, tmp_path):
    launch = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    script = Path(__file__).with_name("two_processes.py")
    subprocess.run(
        [sys.executable, *launch, script, write_recipe(), tiny_corpora, tmp_path],
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo", "CUDA_VISIBLE_DEVICES": ""},
        check=True,
    )
    start, first, second = (
        load_file(tmp_path / f"{name}.safetensors") for name in ("start-0", "end-0", "end-1")
    )
    assert all((first[name] == second[name]).all() for name in first)
    assert (start["linker.absent.weight"] != first["linker.absent.weight"]).any()


@pytest.mark.parametrize(
    ("top", "model"),
    [
        ("epochs = 4", 'method = "cartesian"'),
        ("epochs = 8\nlstm = 256\nhead_learning_rate = 1e-2", 'method = "cartesian"'),
        ('classical = "csr-crf"', ""),
        ('classical = "joint-crf"', ""),
    ],
    ids=["transformer", "lstm", "csr-crf", "joint-crf"],
)
def test_each_system_of_the_paper_learns_and_loads(
    top, model, write_recipe, tiny_corpora, tmp_path
):
    result = run(write_recipe(top, model), "--data-dir", tiny_corpora, "-o", tmp_path / "model")
    assert result.returncode == 0, result.stderr
    gold = read_corpus("camera", "train", tiny_corpora)
    fast, exact = (
        load_model(str(tmp_path / "model"), backend=backend)([r["text"] for r in gold], split=False)
        for backend in ("onnx", "torch")
    )
    assert exact_quintuple_f1(fast, gold) > 0.1
    assert exact_quintuple_f1(fast, exact) > 0.9
    assert json.loads((tmp_path / "model" / "config.json").read_text())["method"] == "cartesian"
    assert not {file.suffix for file in (tmp_path / "model").rglob("*")} & {".pt", ".bin", ".pkl"}


def test_no_epochs_retrain_the_later_stages_alone(write_recipe, tiny_corpora, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    recipes = {
        first: write_recipe("epochs = 3", 'method = "cartesian"'),
        second: write_recipe(
            f"epochs = 0\nstart_from = '{first}'", 'span_vectors = "emissions"', "spans"
        ),
    }
    for folder, recipe in recipes.items():
        result = run(recipe, "--data-dir", tiny_corpora, "-o", folder)
        assert result.returncode == 0, result.stderr
    before, after = (load_file(folder / "model.safetensors") for folder in recipes)
    changed = {name.split(".")[0] for name in before if (before[name] != after[name]).any()}
    assert changed == {"linker"}


@pytest.mark.parametrize("path", sorted(RECIPES.glob("*.toml")), ids=lambda path: path.stem)
def test_every_committed_recipe_reads(path, monkeypatch):
    monkeypatch.setenv("COQE_REVIEWS_DIR", "reviews")
    monkeypatch.setenv("COQE_VCOM_DIR", "vcom")
    recipe = load_recipe(
        path.stem, "car" if path.stem.startswith(("paper-", "anchored-")) else None
    )
    files = [file for source in recipe.data for file in (source.written, source.labels) if file]
    assert recipe.data and all(Path(file).exists() for file in files)


@pytest.mark.parametrize(
    ("name", "message"), [("nothing", "no recipe 'nothing'"), ("paper-bert", "choose --corpus")]
)
def test_a_wrong_recipe_is_one_line(name, message):
    result = run(name)
    assert result.returncode == 1 and message in result.stderr and "Traceback" not in result.stderr
