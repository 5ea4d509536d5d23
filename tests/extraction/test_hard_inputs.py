"""Kinds of input that break span extractors, through the pipeline and the fast path alike."""

import json
from pathlib import Path

import pytest

from modeling_coqe.tagging import ELEMENTS

LINES = Path(__file__).with_name("hard_inputs.jsonl").read_text("utf-8").strip().split("\n")
TEXTS = {case["case"]: case["text"] for case in map(json.loads, LINES)}
LIGHTER = ("Z5", "R6", None, "lighter", "better")
FUEL = ("朗逸", "速腾", "油耗", "低很多", "better")


@pytest.fixture(scope="module", params=["pipe", "fast"])
def extract(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def records(extract):
    return dict(zip(TEXTS, extract(list(TEXTS.values())), strict=True))


def found(record):
    return [
        (*(one[name] and one[name]["text"] for name in ELEMENTS), one["preference"])
        for one in record["quintuples"]
    ]


def test_every_offset_points_into_the_unchanged_text(records):
    for case, record in records.items():
        assert record["text"] == TEXTS[case]
        for one in record["quintuples"]:
            for span in filter(None, (one[name] for name in ELEMENTS)):
                assert record["text"][span["start"] : span["end"]] == span["text"]
                assert (
                    one["sentence"]["start"]
                    <= span["start"]
                    < span["end"]
                    <= one["sentence"]["end"]
                )


@pytest.mark.parametrize("case", ["blank", "only spaces", "no comparison"])
def test_nothing_is_found_in(records, case):
    nothing = {"comparative": False, "quintuples": [], "names": [], "verdicts": []}
    assert records[case] == {"text": TEXTS[case], **nothing}


@pytest.mark.parametrize(
    "case",
    [
        "no final stop",
        "uneven spacing",
        "emoji before the spans",
        "letters that change length when normalised",
        "comparison at the end of a long review",
        "one huge word",
        "special token spellings",
        "line and control characters",
    ],
)
def test_the_comparison_is_found_despite(records, case):
    assert found(records[case]) == [LIGHTER]


def test_a_run_on_review_is_read_to_its_end_and_once(records):
    assert found(records["long review with no punctuation"]) == [
        ("z5", "r6", None, "lighter", "better")
    ]


def test_pre_tokenised_text_reads_as_typed_text(extract, records):
    (typed,) = found(extract(["The Z5 isn't as fast as the R6."])[0])
    (spaced,) = found(records["pre-tokenised"])
    assert (*typed[:2], typed[-1]) == (*spaced[:2], spaced[-1]) == ("Z5", "R6", "worse")


def test_abbreviations_and_decimals_do_not_end_a_sentence(records):
    record = records["abbreviations and decimals"]
    assert record["quintuples"]
    assert all(
        one["sentence"] == {"start": 0, "end": len(record["text"])} for one in record["quintuples"]
    )


def test_each_opinion_keeps_its_own_pair(records):
    assert found(records["two comparisons"]) == [
        ("Z5", "R6", None, "cheaper", "better"),
        ("A7", "X4", None, "faster", "better"),
    ]


def test_chinese_needs_no_spaces_and_no_flag(records):
    assert found(records["unspaced Chinese"]) == [FUEL]
    assert found(records["both languages in one review"]) == [LIGHTER, FUEL]


def test_latin_names_in_chinese_stay_whole(records):
    assert found(records["Chinese with Latin names and spaces"]) == [
        ("iPhone 15", "Mate６０", "屏幕", "好", "better")
    ]


def test_html_changes_only_the_offsets(extract):
    (record,) = extract(["Fine<br /><br />The <b>Z5</b> is&nbsp;lighter than the R6."])
    assert found(record) == [LIGHTER]
    assert record["quintuples"][0]["subject"]["start"] == 23


def test_the_example_of_the_papers_table_1(extract):
    (record,) = extract(
        ["G6 has a worse zoom than G7, but G6’s battery was more reliable than G7."]
    )
    assert found(record) == [
        ("G6", "G7", "zoom", "worse", "worse"),
        ("G6", "G7", "battery", "more reliable", "better"),
    ]
