import random

import pytest

from names_coqe import Catalogue, NameFinder, Use

G7 = "Canon PowerShot G7"
P40 = "华为 HUAWEI P40 5G 麒麟990 8GB+128GB"
HAIER = "海尔（Haier）60升 电热水器 EC6002-MC5"
TITLES = [
    G7,
    "Canon PowerShot G6",
    "Canon PowerShot G7 X Mark II",
    "Canon PowerShot SD10 (Digital IXUS i)",
    "Canon EOS Rebel T6 (EOS 1300D)",
    "Sigma SD10",
    "Sigma SD9",
    "Sony Cyber-shot DSC-P10",
    "Sony Cyber-shot DSC-F707",
    "Sony WH-1000XM4 Wireless Headphones, 30 Hours",
    "Nikon Coolpix 995",
    "Nikon D70",
    "Panasonic Lumix FZ80",
    "Apple iPhone 15 Pro",
    "Lumora Breeze",
    "Tallybank",
    "British Airways",
    "Tesla Model 3",
    "Widget A",
    "Widget B",
    "星澜 C1",
    "云雀蓝牙耳机",
    P40,
    HAIER,
]


def catalogue(typed, reviewed=G7, others=(), own=0.0, texts=()):
    uses = [Use(typed, reviewed, own), *(Use(other, "Widget A") for other in others)]
    return Catalogue(TITLES, uses, texts)


def match(typed, reviewed=G7, **options):
    return catalogue(typed, reviewed, **options).match(typed, reviewed)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("P10", "Sony Cyber-shot DSC-P10"),
        ("sony cybershot p-10", "Sony Cyber-shot DSC-P10"),
        ("DSCP10", "Sony Cyber-shot DSC-P10"),
        ("Ｐ１０", "Sony Cyber-shot DSC-P10"),
        ("Sony 707", "Sony Cyber-shot DSC-F707"),
        ("G6's", "Canon PowerShot G6"),
        ("Cannon G6", "Canon PowerShot G6"),
        ("G7X mk2", "Canon PowerShot G7 X Mark II"),
        ("1300D", "Canon EOS Rebel T6 (EOS 1300D)"),
        ("coolpix995", "Nikon Coolpix 995"),
        ("iphone15pro", "Apple iPhone 15 Pro"),
        ("Model 3", "Tesla Model 3"),
        ("XM4", "Sony WH-1000XM4 Wireless Headphones, 30 Hours"),
        ("Widget B", "Widget B"),
        ("Breeze", "Lumora Breeze"),
        ("Lumora Breze", "Lumora Breeze"),
        ("Tally", "Tallybank"),
        ("tally bank", "Tallybank"),
        ("Talybank", "Tallybank"),
        ("BA", "British Airways"),
        ("星瀾C1", "星澜 C1"),
        ("云雀耳机", "云雀蓝牙耳机"),
        ("haier", "海尔"),
        ("海r", "海尔"),
        ("nikon", "Nikon"),
    ],
)
def test_a_short_or_misspelt_name_finds_its_product(typed, expected):
    assert match(typed) == expected


@pytest.mark.parametrize(
    ("typed", "expected", "brand"),
    [
        ("G5", "Canon G5", "Canon"),
        ("G7X", "Canon G7X", "Canon"),
        ("D70s", "D70s", ""),
        ("D10", "D10", ""),
        ("fz200", "Panasonic FZ200", "Panasonic"),
        ("Huawei P10", "华为 Huawei P10", "华为"),
        ("iPhone 15", "Apple iPhone 15", "Apple"),
        ("Canon Rebel XTi", "Canon Rebel XTi", "Canon"),
        ("Widget C", "Widget C", "Widget"),
        ("星河C1", "星河C1", "星河"),
        ("Kodak Z740", "Kodak Z740", "Kodak"),
        ("Coolpix P90", "Nikon Coolpix P90", "Nikon"),
        ("veltro", "Veltro", "Veltro"),
    ],
)
def test_another_model_keeps_its_name_and_takes_its_brand_from_the_file(typed, expected, brand):
    found = catalogue(typed)
    assert (found.match(typed, G7), found.brand_of[expected]) == (expected, brand)


def test_no_two_numbers_ever_meet():
    rng = random.Random(0)
    names = {f"{rng.choice(['G', 'Lumora X', '星澜'])}{rng.randrange(1, 40)}" for _ in range(80)}
    uses = [Use(name, "Widget A") for name in sorted(names) for _ in range(rng.randrange(1, 20))]
    found = Catalogue(TITLES, uses, [])
    assert len({found.match(name, "Widget A") for name in names}) == len(names)


def test_the_reviewed_product_is_known_by_its_short_names():
    assert [match(name, P40) for name in ("p40", "华为", "huawei", "麒麟990")] == [P40] * 4
    assert match("Cool", "Nikon Coolpix 995") == "Nikon Coolpix 995"
    assert match("p20", P40) == "华为 P20"
    assert match("p40 pro", P40) == "华为 P40 Pro"


def test_a_nickname_is_the_reviewed_product_if_the_model_is_sure():
    assert match("小黑", own=0.95) == G7
    assert match("小黑", own=0.5) == "小黑"


def test_a_code_that_two_brands_use_goes_by_the_review():
    assert match("SD10", "Sigma SD9") == "Sigma SD10"
    assert match("SD10") == "Canon PowerShot SD10 (Digital IXUS i)"
    assert match("Sigma SD10") == "Sigma SD10"
    assert match("SD10", "Nikon D70") == "SD10"


@pytest.mark.parametrize(
    ("typed", "others", "expected"),
    [
        ("lx-7", ["Panasonic Lumix LX7"], "Panasonic Lumix LX7"),
        ("某果", ["苹果"] * 2, "苹果"),
        ("斯密斯", ["史密斯"] * 3, "史密斯"),
        ("moneta", ["Monetta"] * 3, "Monetta"),
        ("monetta", ["Monetta"], "Monetta"),
        ("Monetta Bank", ["Monetta"] * 2, "Monetta"),
        ("Moneta", ["Monetta"], "Moneta"),
        ("Rebel XT", ["Rebel XTi"] * 9, "Canon Rebel XT"),
        ("海信", ["海尔"] * 9, "海信"),
    ],
)
def test_rivals_meet_under_their_usual_spelling(typed, others, expected):
    found = match(typed, others=others, texts=["a good bank"] * 20)
    assert found.removeprefix("Canon ") == expected.removeprefix("Canon ")


def test_what_the_titles_of_many_brands_list_is_no_rival():
    titles = [f"{brand} Book Core i5" for brand in ("Lumora", "Veltro", "Nimbo")] + ["Dravix Pad"]
    assert Catalogue(titles, [], []).match("i5", "Dravix Pad") == ""


def test_long_titles_get_short_names_that_differ():
    titles = [
        f"Lumora Breeze 2 Cordless Stick Vacuum Cleaner, {colour}" for colour in ("Red", "Tan")
    ]
    short = Catalogue([*titles, G7], [], []).short_names
    assert short[G7] == G7
    assert [short[title] for title in titles] == [
        "Lumora Breeze 2 Cordless Stick … Red",
        "Lumora Breeze 2 Cordless Stick … Tan",
    ]


def test_a_name_is_looked_up_in_other_reviews_as_whole_words():
    texts = ["I use MONETTA too", "monettas", "比苹果好", "go Coin-Path"]
    find = NameFinder(["Monetta", "苹果", "coin path", "coin"])
    assert [list(find(text)) for text in texts] == [
        [("Monetta", 6, 13)],
        [],
        [("苹果", 1, 3)],
        [("coin path", 3, 12)],
    ]


@pytest.mark.parametrize("seed", range(20))
def test_any_spelling_matches_without_failing_and_whatever_the_order(seed):
    rng = random.Random(seed)
    pieces = [
        "Canon",
        "tally",
        "bank",
        "s",
        "G",
        "7",
        "Pro",
        "某",
        "果",
        "海",
        "尔",
        "*",
        " ",
        "-",
        "(",
    ]
    names = ["".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(150)]
    titles = [*TITLES, *names[:5]]
    uses = [Use(name, rng.choice(titles), rng.random()) for name in names[:100] * 2]
    one, other = (Catalogue(titles, some, ["bank"] * 50) for some in (uses, uses[::-1]))
    assert [one.match(name, G7) for name in names] == [other.match(name, G7) for name in names]
