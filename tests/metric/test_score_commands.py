import json

import pytest
import typer
from typer.testing import CliRunner

from app_coqe.commands.evaluate import evaluate
from app_coqe.commands.score import score

GOLD = """text,subject,object,aspect,opinion,preference
Nice box. The G6 is lighter than the G7.,G6,G7,,lighter,better
途观比奇骏省油。\x1b[2J,途观,奇骏,,省油,COM+
It arrived on Monday.,,,,,
"""
LIGHTER = {
    "subject": {"start": 14, "end": 16},
    "object": {"start": 33, "end": 39},
    "opinion": {"start": 20, "end": 27},
    "preference": "better",
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gold.csv").write_text(GOLD, encoding="utf-8")
    lines = [json.dumps({"quintuples": found}) + "\n" for found in ([LIGHTER], [], [])]
    (tmp_path / "mine.jsonl").write_text("".join(lines))
    app = typer.Typer()
    app.command()(score)
    app.command()(evaluate)
    return lambda command: CliRunner().invoke(app, command, catch_exceptions=False).stdout


def test_score_prints_figures_intervals_and_errors(run):
    card = json.loads(run("score mine.jsonl gold.csv --json --errors"))
    assert card["scores"]["binary_quintuple_f1"] == pytest.approx(2 / 3)
    assert card["intervals"]["binary_quintuple_f1"] == [0, 1]
    causes = {c: (row["misses"], row["false_alarms"]) for c, row in card["errors"].items()}
    assert {c: n for c, n in causes.items() if any(n)} == {
        "sentence": (1, 0),
        "object boundary": (1, 1),
    }
    printed = run("score mine.jsonl gold.csv --errors")
    assert "100.00   50.00   66.67  [0.0, 100.0]" in printed
    assert "predicted  G6@14 | the G7@33 | - | lighter@20 | better" in printed
    assert "省油。\\x1b[2J" in printed


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("score mine.jsonl", "give either"),
        ("score mine.jsonl gold.csv --corpus car", "give either"),
        ("score mine.jsonl --corpus vcom", "--data-dir"),
        ("score gold.csv gold.csv", "gold.csv, line 1: predictions must be JSONL"),
        ("evaluate gold.csv -o gold.csv --overwrite", "also an input"),
        ("evaluate gold.csv -o mine.jsonl", "already exists"),
        ("evaluate gold.csv -o out.csv", "written as JSONL"),
    ],
)
def test_bad_arguments(run, command, message):
    with pytest.raises(ValueError, match=message):
        run(command)


@pytest.mark.parametrize("options", ["", "--exact-weights"])
def test_evaluate_and_score_print_the_same(run, tmp_path, options):
    evaluated = json.loads(run(f"evaluate gold.csv -o kept.jsonl --json --errors {options}"))
    assert sum(evaluated.pop("unreachable").values()) == 1  # the model lacks COM+
    assert evaluated == json.loads(run("score kept.jsonl gold.csv --json --errors"))
    assert evaluated["scores"]["binary_opinion_recall"] == 1
    assert '"text"' not in (tmp_path / "kept.jsonl").read_text()
