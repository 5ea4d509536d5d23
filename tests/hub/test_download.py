import json
import subprocess
import sys

import pytest

FIND = """
import sys
from runtime_coqe.folders import find_model
try:
    print((find_model(sys.argv[1]) / "config.json").read_text())
except ValueError as error:
    sys.exit(str(error))
"""


def model_files(version):
    names = ["model.safetensors", "tokenizer.json", "README.md", "code.py"]
    files = {name: name.encode() for name in names}
    return files | {"config.json": json.dumps(version).encode()}


@pytest.fixture
def repo(hub):
    versions = {"files": model_files("new"), "revisions": {"v1": model_files("old")}}
    return hub.repos.setdefault(("model", "me/model"), {"private": True, **versions})


@pytest.fixture
def python(repo, hub_environment, tmp_path):
    options = {"cwd": tmp_path, "env": hub_environment, "capture_output": True, "text": True}
    return lambda *arguments: subprocess.run([sys.executable, "-c", *arguments], **options)


def test_a_revision_can_be_pinned_and_no_code_is_fetched(python, tmp_path):
    assert json.loads(python(FIND, "me/model").stdout) == "new"
    assert json.loads(python(FIND, "me/model@v1").stdout) == "old"
    assert "me/model@v2 is no folder, and the Hub did not" in python(FIND, "me/model@v2").stderr
    assert list(tmp_path.rglob("README.md")) and not list(tmp_path.rglob("code.py"))


def test_only_a_folder_of_the_whole_name_comes_before_the_hub(python, tmp_path):
    (tmp_path / "me").mkdir()
    found = python(FIND, "me/model")
    assert json.loads(found.stdout) == "new" and "taken as a Hub name" in found.stderr
    assert "no model folder" in python(FIND, "./me/model").stderr
    (tmp_path / "me/model").mkdir()
    for name, content in model_files("local").items():
        (tmp_path / "me/model" / name).write_bytes(content)
    assert json.loads(python(FIND, "me/model").stdout) == "local"


def test_a_download_that_is_cut_off_is_explained_and_can_be_repeated(python, repo):
    repo["cut"] = "model.safetensors"
    command = "from app_coqe.cli import main; main()"
    failed = python(command, "extract", "--text", "Fine.", "--model", "me/model")
    assert failed.returncode == 1 and "broke off; try again" in failed.stderr
    assert "Traceback" not in failed.stderr
    del repo["cut"]
    assert json.loads(python(FIND, "me/model").stdout) == "new"
