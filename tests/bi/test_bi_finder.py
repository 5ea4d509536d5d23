import random

import pytest

from bi_coqe import StructureFinder
from bi_coqe.extent import add_extents
from bi_coqe.words import Tagger


@pytest.fixture(scope="module", params=["chunking", "tbl", "combined"])
def finder(request):
    return StructureFinder(request.param)


def elements(finder, text, *names):
    structures = finder([text])[0]["structures"]
    return [tuple(s[name] and s[name]["text"] for name in names) for s in structures]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "The G6 is better than the G7.",
        "这车比较省油",
        "比如说屏幕很好",
        "对比了一下，还是它好",
        "性价比高",
        "百分比很高",
        "相比之下它更好",
        "比亚迪不错",
        "跟捷达没法比",
        "但和捷达比差远了",
        "朗逸比不过速腾",
        "综合素质比的话还是它好",
        "16比9的屏幕很好",
    ],
)
def test_other_uses_of_the_character_are_no_markers(finder, text):
    assert finder([text]) == [{"text": text, "structures": []}]


@pytest.mark.parametrize(
    "text",
    [
        "价格比捷达高",
        "性价比比捷达高",
        "比亚迪比比亚迪高",
        "绝对比捷达高",
        "照相比小米好",
        "比尼康好",
    ],
)
def test_a_marker_is_found_beside_words_that_could_swallow_it(finder, text):
    assert elements(finder, text, "bi", "res") == [("比", text[-1])]


def test_a_sentence_can_hold_several_structures(finder):
    found = elements(finder, "速腾比捷达贵两万，油耗比朗逸高一点。", "obj", "res", "ext")
    assert found == [("捷达", "贵", "两万"), ("朗逸", "高", "一点")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("螢幕比三星大一點", ("三星", "大", "一點")),
        ("速腾比<b>捷达</b>贵两万<br/>不错", ("捷达", "贵", "两万")),
        ("速腾 比 捷达 贵 两万", ("捷达", "贵", "两万")),
        ("😀油耗比捷达高１０％", ("捷达", "高", "１０％")),
        ("速腾比捷达贵1,500元", ("捷达", "贵", "1,500元")),
        ("速腾比捷达贵两万 不过值得购买", ("捷达", "贵", "两万")),
    ],
)
def test_text_as_people_type_it(finder, text, expected):
    assert elements(finder, text, "obj", "res", "ext") == [expected]


def test_spans_always_point_at_their_text(finder):
    pieces = [
        *"比比比的了，。 \n它好多😀İ㎏@",
        "捷达",
        "3万",
        "<br>",
        "&amp;",
        "比/p ",
        "贵/a ",
        "\0",
    ]
    choices = random.Random(0).choices
    records = finder(["".join(choices(pieces, k=12)) for _ in range(150)])
    spans = [(r["text"], s) for r in records for x in r["structures"] for s in x.values() if s]
    assert len(spans) > 100
    for text, span in spans:
        for part in [span, *span.get("parts", [])]:
            assert text[part["start"] : part["end"]] == part["text"] != ""


def test_no_structure_of_a_long_unpunctuated_text_is_lost():
    for method in ("chunking", "tbl"):
        assert len(StructureFinder(method)(["速腾比捷达贵两万" * 300])[0]["structures"]) == 300


def test_a_lexicon_adds_words_and_changes_tags(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("# mine\r\n海豹\r\n绝绝子 a\r\n拉胯 50 a\r\n好/v\r\n", encoding="utf-8-sig")
    tokens = Tagger(path)("海豹绝绝子拉胯好")
    assert [f"{t.word}/{t.tag}" for t in tokens] == ["海豹/NZ", "绝绝子/A", "拉胯/A", "好/V"]
    assert StructureFinder("tbl", lexicon=path).fingerprint != StructureFinder("tbl").fingerprint


def test_combined_takes_subject_and_dimension_from_the_model():
    (result,) = StructureFinder(explain=True)(["速腾的油耗比捷达高一点。"])
    (structure,) = result["structures"]
    assert (structure["sub"]["text"], structure["dim"]["text"]) == ("速腾", "油耗")
    assert any(line.startswith("Model: SUB 速腾") for line in result["explanation"])


def test_combined_finds_a_head_that_no_rule_knows():
    assert elements(StructureFinder(), "速腾比捷达更坑", "obj", "res") == [("捷达", "坑")]


def record(text, *pairs):
    def span(words):
        start = words and text.index(words)
        return words and {"text": words, "start": start, "end": start + len(words)}

    quintuples = [
        {"subject": None, "object": span(other), "aspect": None, "opinion": span(opinion)}
        for other, opinion in pairs
    ]
    return {"text": text, "quintuples": quintuples}


@pytest.mark.parametrize(
    ("result", "extents"),
    [
        (record("花冠比伊兰特贵近3万", ("伊兰特", "贵")), ["近3万"]),
        (record("比捷达贵两万，油耗也高", ("捷达", "贵两万"), ("捷达", "高")), ["两万", "no key"]),
        (record("比捷达贵两万，比朗逸低一点", ("捷达", "贵"), ("朗逸", "低")), ["两万", "一点"]),
        (record("比捷达,朗逸都贵两万", ("捷达", "贵"), ("朗逸", "贵")), ["两万", "两万"]),
        (record("比捷达贵两万", (None, "贵")), ["两万"]),
        (record("油耗比捷达高", ("捷达", "高")), [None]),
        (record("不如朗逸。比捷达贵两万", ("朗逸", "不如")), ["no key"]),
        (record("It is cheaper than the G7", ("G7", "cheaper")), ["no key"]),
    ],
)
def test_an_extent_goes_to_the_quintuples_that_its_structure_states(result, extents):
    add_extents([result, {"text": "比", "error": "broken"}])
    found = [q.get("extent", {"text": "no key"}) for q in result["quintuples"]]
    assert [span and span["text"] for span in found] == extents
