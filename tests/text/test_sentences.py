import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling_coqe.markup import PlainText
from modeling_coqe.sentences import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "It works.| I like it!| Do you?",
        "it works.| i like it",
        "Good lens.|The body is not.|I sent it back",
        "K3 vs. K5: the f/1.8 lens is sharper, e.g. at 2.5 m.",
        "Bought on shop.com for $19.99 in the U.S. last May.",
        "Lens, strap etc. are fine.| Bag, cap etc.| They are not.",
        "I waited... and waited...| Nothing came.",
        'He said "fine."| I said no.',
        "很好。|比旧的快！|真的吗？？|真的",
        "1.6L的比2.0T省油.|动力差点",
        "很好。。。|就是贵",
        "Fine.| 很好。|Fine too.",
        "one|\r\ntwo|\u2028three",
        "First|<br /><br />Second",
        "The D40 is 4 oz. lighter than the D80.| It focuses 0.5 sec. faster, too.",
        "It is 2 in. shorter, 1.5lbs. (700 g) lighter and lasts ten min. longer.",
        "The 3 in. LCD beats the 15 in. MacBook's, a few lbs. heavier.",
        "It weighs 4 oz.| The D80 is 6 in.| I like it.| 重4 oz.|很轻",
        "STRAP, CAP ETC.| THE BAG IS EXTRA",
        "I plugged it in.| it works",
        "Wow!!!| Really?!| Yes.",
    ],
)
def test_sentences_end_at_the_bars(marked):
    text = marked.replace("|", "")
    expected = [part.replace("<br />", "").strip() for part in marked.split("|")]
    assert [text[start:end] for start, end in split_sentences(text)] == expected


@pytest.mark.parametrize(
    ("original", "plain"),
    [
        ("a <b>bold</b> claim", "a bold claim"),
        ('<a href="x?y=1">link</a>', "link"),
        ("isn&#39;t &amp; won&amp;#39;t", "isn't & won't"),
        ("&lt;p class=x&gt;one&lt;/p&gt;two", "\none\ntwo"),
        ('<p title="a&gt;b" >one<br / >', "\none<br / >"),
        ("one&lt;br /&gt;two", "one\ntwo"),
        ("a <b and c> d <mask> AT&T; &bogus;", "a <b and c> d <mask> AT&T; &bogus;"),
        ("\ufeffsoft\u00adware", "software"),
    ],
)
def test_markup_is_read_as_a_browser_shows_it(original, plain):
    assert PlainText(original).text == plain


@pytest.mark.parametrize("unit", ["a", "<a ", "比", "&lt;p a=", "<a b=" + " " * 1990], ids=range(5))
def test_the_longest_degenerate_row_is_one_sentence(unit):
    text = (unit * (1_000_000 // len(unit))).strip()
    assert split_sentences(text) == [(0, len(text))]


PIECES = ["a", "比", " ", "<i>", "</i>", "<br>", "&amp;", "&#x1F44D;", "&bogus;", "\u200b", "."]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_each_plain_character_maps_back_to_what_it_came_from(pieces):
    original = "".join(pieces)
    plain = PlainText(original)
    for position, character in enumerate(plain.text):
        start, end = plain.original_span(position, position + 1)
        source = original[start:end]
        assert source == character or (source in PIECES and PlainText(source).text == character)
