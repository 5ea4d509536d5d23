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
        ("one&lt;br /&gt;two", "one\ntwo"),
        ("a <b and c> d <mask> AT&T; &bogus;", "a <b and c> d <mask> AT&T; &bogus;"),
        ("\ufeffsoft\u00adware", "software"),
    ],
)
def test_markup_is_read_as_a_browser_shows_it(original, plain):
    assert PlainText(original).text == plain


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
