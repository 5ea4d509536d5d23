import random
from pathlib import Path

import numpy as np
import pytest

from app_coqe.report.aspects import Aspects
from app_coqe.report.aspects.meanings import Meanings, meanings
from training_coqe.meanings.table import build_table
from training_coqe.meanings.topics import read_topics, topics_by_word

TOPICS = Path(__file__).parents[2] / "labels/aspect-topics.toml"


def headings(*said, own_file=None):
    """Each is an aspect, or "aspect|opinion"."""
    pairs = [one.partition("|")[::2] for one in said]
    aspects = Aspects(pairs, own_file)
    return [aspects.heading(*pair) for pair in pairs]


@pytest.mark.parametrize(
    ("heading", "said"),
    [
        ("Price", ["cheaper", "cheaper", "|more expensive", "Prices", "price|lower", "fees"]),
        ("Speed", ["|quickest", "slow"]),
        ("Clarity", ["|clearer"]),
        ("Stiff", ["|much stiffer", "|more stiff"]),
        ("Cost", ["cost", "|way cheaper"]),
        ("Price", ["|cheaper"]),
        ("Weight", ["|much lighter", "heavy"]),
        ("Pictures", ["pictures", "Pcitures", "pictures", "picture quality", "sharper"]),
        ("Customer service", ["customer service", "customer service", "staff", "rude"]),
        ("Reliability", ["crashes", "buggy", "results|more reliable"]),
        ("Battery", ["battery", "battery size", "charging speed"]),
        ("Strap", ["the strap|longer", "strap"]),
        ("GPS", ["GPS", "GPS", "gps"]),
        ("价格", ["|便宜多了", "|貴", "价格"]),
        ("售后", ["售后", "售后", "客服态度", "保修"]),
        ("屏幕", ["屏幕", "幕"]),
        ("外观", ["|不如…好看"]),
        ("过滤", ["过滤效果|好", "过滤"]),
    ],
)
def test_words_on_one_topic_share_a_neutral_heading(heading, said):
    assert set(headings(*said)) == {heading}


def test_topics_stay_apart():
    said = ["Price", "Battery", "Screen", "Size", "Weight", "Speed", "Service", "Taste", "Strap"]
    assert headings(*said) == said


def test_headings_are_words_of_the_file_and_of_no_other_domain():
    assert headings("tracking", "tracking", "delivery", "price")[0] == "Tracking"
    assert headings("省电", "耗电", "制冷", "噪音")[:2] == ["耗电", "耗电"]
    assert headings("charges", "fees", "price")[0] == "Price"
    assert headings("charges", "battery")[0] == "Battery"


@pytest.mark.parametrize(
    "said",
    ["|", "|better", "|instead", "|never", "|light years ahead", "|feels like", "|outperforms"]
    + [
        "|forget",
        "|不如",
        "|好",
        "|好多了",
        "|差远了",
        "|不喜欢",
        "experience|worse",
        "使用感受|好",
        "200|!",
    ],
)
def test_a_judgement_on_nothing_specific_is_overall(said):
    assert headings(said, "weight", "feel")[0] == "Overall"


def test_an_unknown_opinion_counts_only_if_the_file_has_it_as_an_aspect():
    assert headings("|günstiger") == ["Not stated"]
    assert headings("|günstiger", "günstiger") == ["Günstiger"] * 2


def test_other_languages_group_by_spelling():
    said = ["Akkulaufzeit", "akkulaufzeit", "Akkulaufziet", "màn hình", "Màn hình", "बैटरी", "цена"]
    assert headings(*said) == ["Akkulaufzeit"] * 3 + ["Màn hình"] * 2 + ["बैटरी", "Цена"]


def test_a_mixed_file_has_one_heading_for_both_languages():
    said = [("screen", ""), ("display", ""), ("屏幕", ""), ("price", ""), ("", "贵")]
    aspects = Aspects(said)
    assert [aspects.heading(*one) for one in said] == ["Screen"] * 3 + ["Price"] * 2
    assert (aspects.chinese["Screen"], aspects.chinese["Price"]) == ("屏幕", "价格")


def test_row_order_does_not_matter_and_no_phrase_is_lost_among_many():
    shuffler = random.Random(0)
    words = shuffler.sample(sorted(meanings().rows), 1500)
    said = [" ".join(shuffler.sample(words, shuffler.randint(1, 2))) for _ in range(3000)]
    first = dict(zip(said, headings(*said), strict=True))
    shuffler.shuffle(said)
    assert dict(zip(said, headings(*said), strict=True)) == first
    assert all(first.values()) and len(set(first.values())) > 500


def test_a_file_with_no_comparison_has_only_the_fixed_headings():
    assert Aspects([]).chinese == {"Overall": "总体", "Not stated": "未指明"}


def test_own_groups_win(tmp_path):
    path = tmp_path / "aspects.toml"
    groups = '[Reach]\nzh = "焦距"\nwords = "zoom，长焦, cheaper"\n[Overall]\nwords = "camera"'
    path.write_text(groups, "utf-8-sig")
    said = ["长焦", "optical zooms", "|cheaper", "price|cheaper", "cameras", "camera|cheaper"]
    assert headings(*said, own_file=path) == ["Reach"] * 3 + ["Price", "Overall", "Reach"]
    assert Aspects([], path).chinese["Reach"] == "焦距"
    path.write_text('Reach = "zoom"')
    with pytest.raises(ValueError, match="needs a line like"):
        Aspects([], path)


def test_the_table_was_built_from_these_topics():
    table = meanings()
    topics = read_topics(TOPICS)
    for text, numbers in topics_by_word(topics).items():
        word = table.word(text)
        assert word.is_labelled and word.is_ambiguous == (len(numbers) > 1), text
        assert (word.weight == 0) == (numbers[0] == 0), text


def test_tuning_brings_a_topic_together_whatever_the_teacher_says(tmp_path):
    def embed(words):
        return np.random.default_rng(0).normal(size=(len(words), 128))

    np.savez(tmp_path / "table.npz", **build_table({"zebra": True}, read_topics(TOPICS), embed))
    words = map(Meanings(tmp_path / "table.npz").word, ["cheap", "贵", "battery", "zebra"])
    cheap, dear, battery, zebra = (word.vector for word in words)
    assert cheap @ dear > 0.8 and max(cheap @ battery, cheap @ zebra) < 0.5
