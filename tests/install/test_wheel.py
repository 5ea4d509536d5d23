"""The README's code and the recipes, from an installed wheel, in a folder that is no clone."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COQE = "from app_coqe.cli import main; main()"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    # Building in a copy keeps build/ out of the clone, and what is stale there out of the wheel.
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    for folder in (*ROOT.glob("*_coqe"), ROOT / "recipes"):
        shutil.copytree(folder, source / folder.name)
    for name in ("setup.py", "pyproject.toml"):
        shutil.copy(ROOT / name, source)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "wheel", *offline, "."], cwd=source, check=True)
    subprocess.run([*pip, "install", *offline, "--target", site, *source.glob("*.whl")], check=True)
    return site


@pytest.fixture
def python(site, tmp_path):
    paths = os.pathsep.join(filter(None, (str(site), os.environ.get("PYTHONPATH"))))
    environment = os.environ | {"PYTHONPATH": paths, "HF_HUB_OFFLINE": "1"}
    environment |= {"HF_HOME": str(tmp_path / "home"), "COQE_REVIEWS_DIR": "reviews"}
    options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
    return lambda *arguments: subprocess.run([sys.executable, "-c", *arguments], **options)


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_python_of_the_readme_and_the_model_page_runs(python, site):
    shown = "print(modeling_coqe.FOLDER, metrics_coqe.FOLDER, scores['exact_quintuple_f1'])"
    found = "print(record['quintuples'][0]['opinion']['text'], len(records))"
    blocks = [*python_blocks("README.md"), shown, *python_blocks("docs/model.md"), found]
    result = python("\n".join(blocks))
    assert result.returncode == 0, result.stderr
    folders = [str(site / "modeling_coqe"), str(site / "metrics_coqe")]
    assert result.stdout.split() == [*folders, "1.0", "worse", "2"]


def test_recipes_come_with_the_wheel(python, site):
    code = (
        "from training_coqe.recipe import *; print(RECIPES, load_recipe('paper-lstm', 'car').lstm)"
    )
    assert python(code).stdout.split() == [str(site / "training_coqe" / "recipes"), "256"]
    refused = python(COQE, "train", "shipped")
    assert refused.returncode == 1 and "run it from a clone" in refused.stderr


def test_the_dataset_map_example_runs(python, tmp_path):
    from pyarrow.parquet import read_table

    (tmp_path / "reviews.csv").write_text("review\nIt came.\nThe K3 is faster than the K5.\n")
    result = python(python_blocks("docs/clusters.md")[-1])
    assert result.returncode == 0, result.stderr
    rows = read_table(tmp_path / "results.parquet").to_pylist()
    assert [len(row["quintuples"]) for row in rows] == [0, 1] and rows[0]["verdicts"] == []
