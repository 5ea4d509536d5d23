"""Results of a model with no verdict head, as in format 1: names are told by their look."""

import pytest
from report_samples import catalogue, placed, review, tables

G7 = "Canon PowerShot G7"
SHOP = catalogue(
    G7,
    "Canon PowerShot G6",
    "Canon PowerShot G7 X Mark II",
    "Canon PowerShot SD10 (Digital IXUS i)",
    "Canon EOS Rebel T6 (EOS 1300D)",
    "Sigma SD10",
    "Sigma SD9",
    "Sony Cyber-shot DSC-P10",
    "Sony Cyber-shot DSC-F707",
    "Nikon Coolpix 995",
    "Nikon D70",
    "Apple iPhone 15 Pro",
    "Sony WH-1000XM4 Wireless Headphones, 30 Hours",
    "Lumora Breeze",
    "星澜 C1",
    "Tesla Model 3",
    "华为 Mate 60",
    "Widget A",
    "Widget B",
    "云雀蓝牙耳机",
)


def rival(typed, product=G7, others=()):
    record = review(f"[s:This one] is [p:better] than [o:{typed}].", product=product)
    return placed([record, *SHOP, *others])[2]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("sony cybershot p-10", "Sony Cyber-shot DSC-P10"),
        ("my old G6's 4x zoom", "Canon PowerShot G6"),
        ("1300D", "Canon EOS Rebel T6 (EOS 1300D)"),
        ("Breeze", "Lumora Breeze"),
        ("iPhone 15", "Apple iPhone 15"),
        ("Pixel 7", "Pixel 7"),
        ("Veltro", "Veltro"),
        ("星瀾C1", "星澜 C1"),
        ("星河C1", "星河C1"),
        ("云雀耳机", "云雀蓝牙耳机"),
    ],
)
def test_a_short_name_finds_its_product_and_no_other(typed, expected):
    assert rival(typed) == expected


@pytest.mark.parametrize(
    "typed",
    ["my old one", "35mm film", "5 megapixel", "the 300", "D70 and P10", "原装的", "AA cells"],
)
def test_what_names_no_single_product_is_no_rival(typed):
    assert rival(typed) == ""


def test_spellings_of_an_unreviewed_rival_join():
    fuller = review("[s:It] is [p:faster] than a [o:Panasonic Lumix LX7].")
    assert rival("lx-7", others=[fuller]) == "Panasonic Lumix LX7"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[p:Better] than the [o:D70].", ("head_to_head", G7, "Nikon D70", "win")),
        ("The [s:D70] is [p:better] than [o:it].", ("head_to_head", G7, "Nikon D70", "loss")),
        ("[s:D70]比[o:这款][p:好]", ("head_to_head", G7, "Nikon D70", "loss")),
        (
            "The [s:pictures] are [p:better] than a [o:D70].",
            ("head_to_head", G7, "Nikon D70", "win"),
        ),
        ("The [s:Canon] is [p:better] than my [o:Nikon].", ("head_to_head", G7, "Nikon", "win")),
        ("The [s:D70] [p:beats] the [o:SD9].", ("head_to_head", "Nikon D70", "Sigma SD9", "win")),
        ("The [p:best] I've owned.", ("field", G7, "", "win")),
        ("The [p:smallest] [o:camera] I have seen.", ("field", G7, "", "win")),
        ("[s:Newer models] are [p:faster] than [o:this].", ("field", G7, "", "loss")),
        ("[s:It] [p:beats] any other [o:Nikon].", ("field", G7, "", "win")),
        ("比[o:想象的][p:好]", ("expectation", G7, "", "win")),
        ("[s:It] is [p:lighter] than I expected.", ("expectation", G7, "", "win")),
        ("[s:它]比[o:这款][p:好]", ("unresolved", G7, "", "")),
        ("[s:It] is [p:better] than the [o:G7].", ("unresolved", G7, "", "")),
        ("[s:It] is [p:better] than my old [o:Canon].", ("previous", G7, "", "win")),
        ("[s:It] is [p:faster] than my last [o:one].", ("previous", G7, "", "win")),
        ("比之前的[p:好]", ("previous", G7, "", "win")),
        ("[p:Worst] [s:purchase].", ("unresolved", G7, "", "")),
        ("The [p:largest] [o:camera] I've owned.", ("unresolved", G7, "", "")),
        ("I had a P10, and [s:it] was [p:better] than the [o:D70].", ("unresolved", G7, "", "")),
        ("[s:It] is [p:lighter].", ("unresolved", G7, "", "")),
    ],
)
def test_each_comparison_goes_to_its_section(marked, expected):
    assert placed([review(marked), *SHOP]) == expected


@pytest.mark.parametrize(
    ("marked", "score", "reason"),
    [
        ("[s:It] is [p:lighter] than the [o:D70].", 0.55, ""),
        ("[s:It] is [p:lighter] than the [o:D70].", 0.5, "low_score"),
        ("[s:It] is [p:bigger] than the [o:D70].", 0.9, "no_winner"),
        ("[s:It] has a [p:bigger] [a:screen] than the [o:D70].", 0.9, ""),
        ("[s:It] is [p:lighter].", 0.9, "no_rival"),
        ("A [s:camera] [p:like] the [o:D70].", 0.9, "unclear_name"),
        ("[s:This camera] is [p:lighter] than the [o:G7].", 0.9, "one_product"),
    ],
)
def test_what_is_unresolved_says_why(marked, score, reason):
    row = tables([review(marked, score=score)])["comparisons"][0]
    assert row["why_unresolved"] == reason
    assert row["section"] == ("unresolved" if reason else "head_to_head")


def test_inferred_names_are_marked():
    records = [review(f"[s:{name}] is [p:better] than the [o:D70].") for name in ("It", "G7")]
    assert [row["inferred"] for row in tables(records)["comparisons"]] == [True, False]


@pytest.mark.parametrize("column", ["Product Name", "productTitle", "商品名称", "商品名稱"])
def test_an_obvious_product_column_is_found(column):
    record = review("[p:Better] than the [o:D70].", product=None, **{column: "G7"})
    assert placed([record])[1] == "G7"


def test_a_category_is_not_a_product():
    record = review("比[o:星澜C1][p:好]", product=None, category="平板")
    assert placed([record])[1:3] == ("The reviewed products", "星澜C1")
    assert placed([record], product="小米平板")[1] == "小米平板"
    assert placed([record], product_column="category")[1] == "平板"


def test_one_product_can_be_chosen_by_a_short_name():
    records = [review("[p:Better] than [o:Kodak].", product=p) for p in (G7, "Nikon D70")]
    assert [row["product"] for row in tables(records, product="d70")["products"]] == ["Nikon D70"]
    with pytest.raises(ValueError, match="closest are: Nikon D70"):
        tables(records, product="Nikkon D700")


def test_aliases_override_and_are_suggested(tmp_path):
    records = [review(f"[s:It] is [p:better] than [o:{n}].") for n in ("小灰", "G6", "Lumora Brz")]
    suggested = tables([*records, *SHOP])["suggested_aliases"]
    assert {row["name"]: row["suggestion"] for row in suggested} == {
        "小灰": "",
        "Lumora Brz": "Lumora Breeze",
    }
    aliases = tmp_path / "aliases.csv"
    aliases.write_text("Name,Product\n小灰,D70\ng6,(unresolved)\nLumora Brz,\n", "utf-8-sig")
    rows = tables([*records, *SHOP], aliases=aliases)["comparisons"]
    assert [row["rival"] for row in rows] == ["Nikon D70", "", "Lumora Brz"]
