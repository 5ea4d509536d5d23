"""The tagged examples of Park and Yuan (2015)."""

import re
from pathlib import Path

import pytest

from bi_coqe import StructureFinder
from bi_coqe.chunking import chunk
from bi_coqe.rules import TEMPLATES, apply_rules, parse_rule, read_rules
from bi_coqe.words import read_tagged

TABLE_6 = Path(__file__).with_name("table_6.txt")
EXAMPLE_1A = "E1-471/nz ,/wd 声音/n 比/p AS4752/nz 的/ude1 好/a 多/m 了/y 哦/e"
EXAMPLE_1B = "E1-471/sub ,/wd 声音/dim 比/bi AS4752/obj 的/obj 好/res 多/ext 了/y 哦/e"
EXAMPLE_6 = "市场/n 中/f 比/p 它/rr 靓/a 的/ude1 产品/n 很/d 少/a 。/wj"
EXAMPLE_7 = "花冠/nz 比/p 伊兰特/nz 贵/a 近/a 3万/m"


def tokens(tagged):
    return read_tagged(tagged)[0]


def tags(tagged):
    return [token.tag for token in tokens(tagged)]


def test_table_6_turns_1a_into_1b_by_the_rules_that_the_paper_names():
    labelling = apply_rules(read_rules(TABLE_6), tokens(EXAMPLE_1A))
    assert labelling.tags == tags(EXAMPLE_1B)
    assert [int(re.search(r"\d+", line)[0]) for line in labelling.trace] == [1, 2, 3, 5, 7, 8, 9]


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        (
            "VYOU->RES if Word:更@[-1]",
            "比/bi 同价位/obj 机型/obj 更/d 有/vyou 分量/res 。/wj",
            "比/bi 同价位/obj 机型/obj 更/d 有/res 分量/res 。/wj",
        ),
        (
            "EXT->RES if Word:要@[-1]",
            "比/bi 捷达/obj 的/obj 要/v 多/ext 得/ude3 多/ext 。/wj",
            "比/bi 捷达/obj 的/obj 要/v 多/res 得/ude3 多/ext 。/wj",
        ),
        (
            "RZ->OBJ if Word:比@[-1]",
            "诺基亚/sub 5230/sub 同等/b 价位/n 下/f 比/bi 其它/rz 手机/obj 都/d 好/res",
            "诺基亚/sub 5230/sub 同等/b 价位/n 下/f 比/bi 其它/obj 手机/obj 都/d 好/res",
        ),
        (
            "RES->EXT if Word:好@[0]& Pos:RES@[-1]",
            "比/bi 老/obj 天籁/obj 的/ude1 油漆/dim 硬/res 好/res 多/ext 。/wj",
            "比/bi 老/obj 天籁/obj 的/ude1 油漆/dim 硬/res 好/ext 多/ext 。/wj",
        ),
        (
            "RES->A if Word:很@[-1]",
            "市场/n 中/f 比/bi 它/obj 靓/res 的/ude1 产品/n 很/d 少/res 。/wj",
            "市场/n 中/f 比/bi 它/obj 靓/res 的/ude1 产品/n 很/d 少/a 。/wj",
        ),
        (
            "RES->EXT if Word:近@[0]",
            "花冠/nz 比/bi 伊兰特/obj 贵/res 近/res 3万/ext",
            "花冠/nz 比/bi 伊兰特/obj 贵/res 近/ext 3万/ext",
        ),
    ],
    ids=["2", "3", "4", "5", "6b", "7b"],
)
def test_rules_as_the_paper_prints_them(rule, before, after):
    assert apply_rules([parse_rule(rule)], tokens(before)).tags == tags(after)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (EXAMPLE_6, "市场/n 中/f 比/bi 它/obj 靓/obj 的/ude1 产品/obj 很/res 少/res 。/wj"),
        (EXAMPLE_7, "花冠/nz 比/bi 伊兰特/obj 贵/res 近/res 3万/ext"),
        ("比/p 它/rr 好/a 的/ude1 。/wj", "比/bi 它/obj 好/res 的/ude1 。/wj"),
        ("在/p 这/rz 比/p 它/rr 好/a ，/wd 快/a", "在/p 这/rz 比/bi 它/obj 好/res ，/wd 快/a"),
    ],
    ids=["the error of 6a", "the error of 7a", "a final 的", "only the marker's clause"],
)
def test_chunking(sentence, expected):
    assert chunk(tokens(sentence)).tags == tags(expected)


@pytest.mark.parametrize("text", [EXAMPLE_7, "花冠比伊兰特贵近3万"])
def test_the_shipped_rules_avoid_the_error_of_7a(text):
    (structure,) = StructureFinder("tbl")([text])[0]["structures"]
    extent = structure["ext"]
    assert structure["res"]["text"] == "贵"
    assert "".join(part["text"] for part in extent.get("parts", [extent])) == "近3万"


def test_the_template_sets_have_the_papers_sizes():
    sizes = [len(set(TEMPLATES[name])) for name in ("tag", "lexical", "brill", "paper")]
    assert sizes == [11, 15, 26, 10]
