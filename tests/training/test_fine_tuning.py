import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from app_coqe.report import build_report
from modeling_coqe.tagging import ELEMENTS
from runtime_coqe import load_extractor

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent


def before_and_after(printed):
    return [*map(float, re.search(r"exact quintuple f1 +([\d.]+) +([\d.]+)", printed).groups())]


def test_the_commands_of_the_docs_page_run(hub, hub_environment, tmp_path):
    for name in ("examples", "push_to_hub.py"):
        (tmp_path / name).symlink_to(ROOT / name)
    page = (ROOT / "docs" / "fine-tuning.md").read_text("utf-8").split("## How much")[0]
    environment = hub_environment | {
        "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
        "CUDA_VISIBLE_DEVICES": "",
    }
    printed = ""
    for command in "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).splitlines():
        if "label import" in command:  # in Label Studio's place, accept each prediction
            tasks = json.loads((tmp_path / "tasks.json").read_bytes())
            accepted = [task | {"annotations": task["predictions"]} for task in tasks]
            (tmp_path / "export.json").write_text(json.dumps(accepted))
        result = subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, f"{command}\n{result.stderr}"
        printed += result.stdout
    assert min(before_and_after(printed)) > 65
    assert "'text': 'lighter'" in printed
    assert (tmp_path / "report.html").stat().st_size > 10_000
    card = (tmp_path / "my-model" / "README.md").read_text("utf-8")
    assert "| labelled |" in card and "| camera |" in card and "apache-2.0" not in card
    assert re.search(r"exact_element_f1 at threshold 0:", printed)
    assert [repo["private"] for repo in hub.repos.values()] == [True]


@pytest.fixture
def own_labels(written, tmp_path):
    """A spreadsheet whose labels are `up` and `down`, and which never marks an aspect."""
    names = {"better": "up", "worse": "down"}
    rows = [
        [
            record["text"],
            *(one[name]["text"] if one[name] and name != "aspect" else "" for name in ELEMENTS),
            names[one["preference"]],
        ]
        for record in written
        for one in record["quintuples"]
        if one["preference"] in names
        and all(
            record["text"].lower().count(one[name]["text"].lower()) == 1
            for name in ELEMENTS
            if one[name]
        )
    ]
    with (tmp_path / "own.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["text", *ELEMENTS, "preference"], *rows[:120]])
    return [BIN / "coqe", "train", tmp_path / "own.csv", "-o", tmp_path / "model", "--epochs", "4"]


def test_an_unknown_label_is_named_before_training(own_labels, tmp_path):
    result = subprocess.run([*own_labels, "--label", "up=win"], capture_output=True, text=True)
    assert result.returncode == 1
    assert "unknown label 'down'" in result.stderr and "--label" in result.stderr
    assert not (tmp_path / "model").exists()


def test_own_labels_are_learned_and_reach_the_records_and_the_report(own_labels, tmp_path):
    command = [*own_labels, "--label", "up=win", "--label", "down=loss"]
    before, after = before_and_after(subprocess.check_output(command, text=True))
    assert after > before + 15
    config = json.loads((tmp_path / "model" / "config.json").read_text())
    assert config["gate_threshold"] is not None
    texts = ["The K30 is better than the K50.", "The K30 is worse than the K70."]
    records = load_extractor(tmp_path / "model")(texts)
    found = [
        (one["preference"], one["outcome"]) for record in records for one in record["quintuples"]
    ]
    assert found == [("up", "win"), ("down", "loss")]
    assert [entry.outcome for entry in build_report(records).entries if entry.rival] in (
        ["win", "loss"],
        ["loss", "win"],
    )
    assert all(record["verdicts"] for record in records)
