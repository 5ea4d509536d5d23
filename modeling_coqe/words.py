"""Words: the units on whose boundaries spans start and end.

Typed text ("can't", "G6's") and Treebank text ("ca n't", "G6 's") give the same words, and so do
full- and half-width forms, and traditional and simplified characters.
"""

import unicodedata

import opencc
import regex

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_APOSTROPHE = "['’´＇]"
WORD_START = rf"[[\p{{L}}\p{{N}}]&&[^{_UNSPACED}]]"
# tokenizer.json holds this pattern too, so it keeps to what Oniguruma reads the same way.
WORD = regex.compile(
    rf"""
      [\p{{Han}}]
    | [nN]{_APOSTROPHE}[tT]\b
    | (?i:can(?=not\b))
    | {WORD_START}[[\p{{L}}\p{{M}}\p{{N}}]&&[^{_UNSPACED}]]{{0,23}}
      (?!(?<=[nN]){_APOSTROPHE}[tT]\b)
    | {_APOSTROPHE}(?i:s|re|ve|ll|d|m)\b
    | \.++ | !++ | \?++ | -++ | \*++ | ~++ | 。++ | …++ | ！++ | ？++ | `` | ''
    | [^\s\p{{C}}\p{{M}}]\p{{M}}{{0,4}}
    """,
    regex.VERBOSE | regex.VERSION1,
)
# A sentence reads the same with and without its final stop.
STOPS = frozenset(".。．｡!！")

PUNCTUATION = str.maketrans("。、“”„「」『』‘’´`–—【】〔〕", '.,"""""""\'\'\'\'--[][]')
_TO_SIMPLIFIED = opencc.OpenCC("t2s")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]")
_UNSPACED_CHARACTER = regex.compile(f"[{_UNSPACED}]")


def normalise(word: str, lowercase: bool) -> str:
    word = unicodedata.normalize("NFKC", word.translate(PUNCTUATION)).translate(PUNCTUATION)
    if len(word) > 1 and len(set(word)) == 1 and not word.isalnum():
        return {".": "...", "'": '"'}.get(word[0], word[0])
    if is_unspaced(word):
        return _TO_SIMPLIFIED.convert(word)
    return word.lower() if lowercase else word


def starts_word(form: str) -> bool:
    """Whether a tokenizer would expect a space before this normalised word."""
    return form[:1].isalnum() and not is_unspaced(form)


def is_unspaced(word: str) -> bool:
    """Whether the word is a character of a script that is written without spaces."""
    return _UNSPACED_CHARACTER.match(word) is not None


def is_emoji(word: str) -> bool:
    return not word.isalnum() and _EMOJI.match(word) is not None
