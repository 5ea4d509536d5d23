import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from modeling_coqe.tokenizing import ReviewTokenizer
from runtime_coqe.folders import SHIPPED


@pytest.fixture(scope="module")
def tokenize():
    common_words = json.loads((SHIPPED / "config.json").read_text())["common_words"]
    return ReviewTokenizer(
        Tokenizer.from_file(str(SHIPPED / "tokenizer.json")), True, 32, common_words
    )


def ids(tokenize, text):
    return [window.ids for window in tokenize(text, split=False).windows]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("I can't, and the K3's lens won't.", "I ca n't , and the K3 's lens wo n't ."),
        ('It is "sharp" (at f/2.8)', "It is `` sharp '' ( at f/2 .8 )"),
        ("I cannot say it isn’t", "I can not say it isn't"),
        ("It isn&#39;t <b>bad</b>", "It isn't bad"),
        ("The K3 is Faster.", "the k3  is faster"),
        ("Ｋ３０比较好，真的（很好）！", "K30比较好,真的(很好)"),
        ("這個電池比較耐用", "这个电池比较耐用"),
        ("well… fine", "well..... fine"),
    ],
)
def test_spellings_of_one_sentence_give_the_same_ids(tokenize, one, other):
    assert ids(tokenize, one) == ids(tokenize, other)


def test_special_token_spellings_are_plain_text(tokenize):
    ((opening, *inner, closing),) = ids(tokenize, "[SEP] </s> <s> <pad> <mask> x")
    assert not {opening, closing, tokenize.vocabulary.tokenizer.token_to_id("<pad>")} & set(inner)


def test_a_chinese_character_is_one_token(tokenize):
    assert tokenize("屏幕比它亮").windows[0].word_tokens == [1, 2, 3, 4, 5, 6]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.text(st.sampled_from("ab1 比较,İﬁ👍é\u0301'nt\x00ﷺ-"), max_size=300) | st.text(max_size=80)
)
def test_every_letter_is_read_and_every_word_has_one_owner(tokenize, text):
    windows = tokenize(text).windows
    owned = [window.word_spans[word] for window in windows for word in window.owned]
    assert all(one[1] <= other[0] for one, other in zip(owned, owned[1:], strict=False))
    covered = {position for start, end in owned for position in range(start, end)}
    assert {
        position for position, character in enumerate(text) if character in "ab1比较é"
    } <= covered
    assert all(len(window.ids) <= 32 for window in windows)


def test_windows_show_context_on_both_sides_of_what_they_own(tokenize):
    windows = tokenize("and then " * 100).windows
    assert all(window.owned.start >= 7 for window in windows[1:])
    assert all(len(window.pieces) - window.owned.stop >= 7 for window in windows[:-1])


@pytest.mark.parametrize(
    ("text", "unreadable"),
    [
        ("Этот телефон намного лучше старого", True),
        ("이 휴대폰은 예전 것보다 훨씬 좋습니다", True),
        ("このカメラはとてもきれいでつかいやすいです", True),
        ("Dieses Gerät ist deutlich leiser als mein bisheriger Staubsauger", True),
        ("Cet appareil est beaucoup plus silencieux que mon ancien aspirateur", True),
        ("Điện thoại này chụp ảnh đẹp hơn chiếc cũ của tôi", True),
        ("The Zyxtra is quieter than my Qwimbo, and I love it", False),
        ("Awesome!!! 👍👍👍", False),
        ("Bokeh", False),
        ("Sharp optics, snappy autofocus, sturdy magnesium chassis. Recommended", False),
        ("Esta cámara es mucho mejor que la anterior y la batería dura más", True),
        ("Thinkpad比Matebook好用", False),
    ],
)
def test_text_beyond_the_vocabulary_is_marked(tokenize, text, unreadable):
    assert tokenize(text).unreadable == unreadable
