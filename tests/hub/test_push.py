import json
import subprocess
import sys
from pathlib import Path

import pytest
from mock_hub import TOKEN

from app_coqe.hub import metric_files, model_files
from datasets_coqe.builder import build
from datasets_coqe.download import SHA256

SCRIPT = Path(__file__).parents[2] / "push_to_hub.py"
LOAD = """
import json, sys
for package in "app bi datasets metrics modeling runtime training".split():
    sys.modules[package + "_coqe"] = None  # makes importing it an error

import datasets, evaluate, transformers
datasets.config.USE_PARQUET_EXPORT = False
rows = datasets.load_dataset("me/coqe", "camera")["test"]
extract = transformers.pipeline("quintuple-extraction", model="me/model", trust_remote_code=True)
records = extract(list(rows["text"]))
scores = evaluate.load("me/coqe-metric").compute(predictions=records, references=rows)
print(json.dumps([type(extract.model).__name__, scores["binary_quintuple_f1"]]))
"""


@pytest.fixture
def python(hub_environment, tmp_path):
    """Runs Python in a folder that holds a built dataset, with the mock as its only Hub."""
    for file in SHA256:
        path = tmp_path / "corpora" / file
        path.parent.mkdir(parents=True, exist_ok=True)
        gold = "The G6 is better than the G7 .\t1\n[[2&&G6];[7&&G7];[];[4&&better];[1]]\n"
        path.write_text(gold if "Camera" in file else "很好\t0\n", encoding="utf-8")
    build(tmp_path / "coqe", tmp_path / "corpora")

    def run(*arguments, token=TOKEN):
        options = {"cwd": tmp_path, "env": hub_environment | {"HF_TOKEN": token}, "input": ""}
        return subprocess.run(
            [sys.executable, *arguments], capture_output=True, text=True, **options
        )

    return run


def test_all_three_load_by_name_without_this_project(hub, python):
    for kind, name in {"model": "model", "dataset": "coqe", "metric": "coqe-metric"}.items():
        pushed = python(SCRIPT, kind, f"me/{name}")
        assert pushed.returncode == 0, pushed.stderr
    assert [repo["private"] for repo in hub.repos.values()] == [True] * 3
    loaded = python("-c", LOAD)
    assert loaded.returncode == 0, loaded.stderr
    assert json.loads(loaded.stdout) == ["COQEForQuintupleExtraction", 1]


def test_a_public_dataset_needs_consent(hub, python, tmp_path):
    (tmp_path / "coqe/camera/private.parquet").touch()
    refused = python(SCRIPT, "dataset", "me/coqe", "--public")
    assert refused.returncode == 1 and "not ours to redistribute" in refused.stderr
    assert not hub.repos
    assert python(SCRIPT, "dataset", "me/coqe", "--public", "--yes").returncode == 0
    repo = hub.repos["dataset", "me/coqe"]
    assert not repo["private"] and len(repo["files"]) == 10


def test_an_existing_public_repository_is_not_written_unasked(hub, python):
    repo = hub.repos["space", "me/coqe"] = {"private": False, "files": {}}
    assert "exists and is public" in python(SCRIPT, "metric", "me/coqe").stderr
    assert not repo["files"]
    assert python(SCRIPT, "metric", "me/coqe", "--public").returncode == 0
    assert "coqe.py" in repo["files"]


def test_a_refused_login_is_explained(python):
    refused = python(SCRIPT, "metric", "me/coqe", token="hf_wrong")
    assert refused.returncode == 1 and "hf auth login" in refused.stderr
    assert "Traceback" not in refused.stderr


def test_only_model_files_are_pushed(tmp_path):
    model = {"config.json", "model.safetensors", "tokenizer.json", "modeling_coqe.py", "README.md"}
    others = {
        "dev.jsonl",
        "checkpoint.safetensors",
        "checkpoint/model.safetensors",
        "mine.py",
        ".env",
    }
    (tmp_path / "checkpoint").mkdir()
    with pytest.raises(FileNotFoundError, match="not a model"):
        model_files(tmp_path)
    for name in model | others:
        (tmp_path / name).touch()
    assert set(model_files(tmp_path)) == model


def test_a_metric_name_that_evaluate_cannot_load_is_refused():
    with pytest.raises(ValueError, match="choose another name"):
        metric_files("scoring")
