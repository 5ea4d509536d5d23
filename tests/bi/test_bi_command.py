import json
import subprocess
import sys
from pathlib import Path

import pytest

COQE = [str(Path(sys.executable).with_name("coqe")), "bi"]
TOOLS = [sys.executable, "-m", "bi_coqe"]
IOB = "它 rr B-SUB\n比 p B-BI\n旧 a B-OBJ\n款 n I-OBJ\n贵 a B-RES\n了 y O\n\n"


@pytest.fixture
def run(tmp_path):
    return lambda *words: subprocess.run(words, cwd=tmp_path, capture_output=True, encoding="utf-8")


def test_a_file_gives_one_record_for_each_row(run, tmp_path):
    rows = (
        "车型,评论\n速腾,速腾比捷达贵两万，不过开起来很舒服\n朗逸,\n捷达,性价比很高，油耗也不错\n"
    )
    (tmp_path / "in.csv").write_text(rows, encoding="gbk")
    assert run(*COQE, "in.csv", "-o", "out.jsonl", "--encoding", "gbk").returncode == 0
    records = list(map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines()))
    assert [(r["row"], r["meta"]["车型"], len(r["structures"])) for r in records] == [
        (0, "速腾", 1),
        (1, "朗逸", 0),
        (2, "捷达", 0),
    ]
    (structure,) = records[0]["structures"]
    assert list(structure) == ["sub", "dim", "bi", "obj", "res", "ext"]
    assert structure["ext"] == {"text": "两万", "start": 6, "end": 8}


@pytest.mark.parametrize(
    ("method", "line"), [("chunking", "Rule 5, the extent"), ("tbl", "P->BI if Word:比@[0]: 比")]
)
def test_explain_shows_the_rules_that_fired_and_no_escape_sequence(run, method, line):
    shown = run(*COQE, "--text", "\x1b[31m比捷达贵两万", "--method", method, "--explain").stdout
    assert "EXT  两万" in shown and line in shown and "\x1b" not in shown


def test_rules_learned_from_an_iob_file_can_be_used(run, tmp_path):
    (tmp_path / "mine.iob").write_text(IOB * 2, encoding="utf-8")
    assert run(*TOOLS, "train", "mine.iob", "-o", "rules.txt").returncode == 0
    text = "它/rr 比/p 旧/a 款/n 贵/a"
    shown = run(*COQE, "--text", text, "--method", "tbl", "--rules", "rules.txt").stdout
    assert "SUB  它" in shown and "OBJ  旧 款" in shown and "RES  贵" in shown


@pytest.mark.parametrize(
    ("words", "content", "message"),
    [
        ([*COQE, "--text", "比", "--rules", "f"], "A->RES if Word:更@[9]", "f, line 1"),
        ([*COQE, "--text", "比", "--rules", "f"], "", "has no rules"),
        ([*COQE, "--text", "比", "--lexicon", "f"], "好\n宝来 是 车", "f, line 2"),
        ([*COQE, "--text", "比", "--method", "chunking", "--rules", "f"], "", "five rules"),
        ([*COQE], "", "give either"),
        ([*TOOLS, "train", "f", "-o", "r"], IOB + "贵 a B-RESULT", "f, line 8"),
        ([*TOOLS, "train", "f", "-o", "r"], IOB, "label more sentences"),
        ([*TOOLS, "train", "f", "-o", "f", "--overwrite"], IOB * 2, "is the training file"),
    ],
)
def test_bad_input_gets_a_message_and_loses_nothing(run, tmp_path, words, content, message):
    (tmp_path / "f").write_text(content, encoding="utf-8")
    result = run(*words)
    assert result.returncode == 1 and message in result.stderr and "Traceback" not in result.stderr
    assert (tmp_path / "f").read_text(encoding="utf-8") == content
