"""Words and their tags: jieba's segmentation, with the ICTCLAS tags that the paper uses."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

import rjieba

from modeling_coqe.markup import PlainText

from .corrections import AMOUNTS, STRADDLERS, VERBS, retag
from .tokens import MARKER, Token, normalise

LEXICON = Path(__file__).with_name("lexicon.txt")

# Where jieba's tag set differs from ICTCLAS's, or is finer than the paper's.
TAG_OF_JIEBA = {
    "uj": "ude1", "uv": "ude2", "ud": "ude3", "ul": "y", "uz": "uzhe", "ug": "uguo",
    "nr": "nz", "nrt": "nz", "nrfg": "nz", "ns": "nz", "nt": "nz", "j": "n", "ng": "n",
    "ag": "a", "vg": "v", "dg": "d", "zg": "d", "g": "n", "r": "rz", "eng": "x", "x": "w",
}  # fmt: skip
WORDS_OF_TAG = {
    "vshi": "是", "vyou": "有 没有", "rr": "我 你 他 她 它 我们 你们 他们 它们",
    "ry": "多少 什么 哪 哪里 哪儿", "wj": "。 .", "wt": "!", "ww": "?", "wd": ",", "wf": ";",
    "wm": ":", "ws": "… ~", "wn": "、",
}  # fmt: skip

# A number or a model's name is one word: 1,500, 10%~15%, e1-471.
CODE = r"[a-z0-9]+(?:(?:[-./*]|%?[-~](?=\d)|(?<=\d),(?=\d{3}(?![\da-z])))[a-z0-9]+)*[%+]?"
QUANTITY = r"\d[\d.,/%~-]*(?:mm|cm|kg|km|kw|w|g|l)?"
# Many reviewers type a space for a comma. Spaces around single words are only spacing.
SPACE_FOR_COMMA = re.compile(r"(?<=[\u4e00-\u9fff])(?<!比) (?= *[\u4e00-\u9fff]{4})")


class Tagger:
    """Cuts text into tagged words. Entries of a user's lexicon win over the shipped ones.

    `corrected=False` leaves jieba's dictionary as it is, to measure what the corrections bring.
    """

    def __init__(self, lexicon: str | Path | None = None, corrected: bool = True) -> None:
        self.entries = read_lexicon(LEXICON) if corrected else {}
        self.entries |= read_lexicon(Path(lexicon)) if lexicon else {}
        self._jieba = rjieba.Jieba()
        for word in STRADDLERS if corrected else []:
            self._jieba.add_word(word, 0, None)
        self._tags = {word: tag for tag, words in WORDS_OF_TAG.items() for word in words.split()}
        for word, (frequency, tag) in self.entries.items():
            # add_word does not change the tag of a word that jieba already has.
            self._jieba.add_word(word, frequency, None)
            self._tags[word] = tag

    def __call__(self, text: str) -> list[Token]:
        plain = PlainText(text)
        folded = SPACE_FOR_COMMA.sub(",", normalise(plain.text))
        # jieba's model of unknown words is off: it glues 比 to names, and heads to extents.
        pairs = self._jieba.tag(folded, False)
        jieba_tags = dict(pairs)
        cuts = {0, *accumulate(len(word) for word, _ in pairs)}
        for code in re.finditer(CODE, folded):
            cuts.difference_update(range(code.start() + 1, code.end()))
        tokens = []
        for start, end in pairwise(sorted(cuts)):
            if word := folded[start:end].strip():
                tag = self._tag(word, jieba_tags.get(word, "x"))
                tokens.append(Token(word, tag.upper(), *plain.original_span(start, end)))
        return retag(tokens, VERBS | AMOUNTS)

    def _tag(self, word: str, jieba_tag: str) -> str:
        if word in self._tags:
            return self._tags[word]
        if re.fullmatch(CODE, word):
            return "m" if re.fullmatch(QUANTITY, word) else "x"
        return TAG_OF_JIEBA.get(jieba_tag, jieba_tag)


def read_lexicon(path: Path) -> dict[str, tuple[int | None, str]]:
    """Lines of `word frequency tag`, as jieba has them. Only the word is required."""
    entries = {}
    for number, line in numbered_lines(path):
        entry = re.fullmatch(r"(\S+?)(?:\s+(\d{1,9}))?(?:[\s/]+([a-z]+\d?))?", normalise(line))
        if line and not entry:
            raise ValueError(f"{path}, line {number}: expected a word and its tag, as in `宝来 nz`")
        if entry:
            entries[entry[1]] = (int(entry[2]) if entry[2] else None, entry[3] or "nz")
    return entries


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The stripped lines of a lexicon, rule or IOB file, without comment lines."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text: save it as UTF-8") from None
    for number, line in enumerate(lines, start=1):
        if not line.startswith("# "):
            yield number, line.strip()


def read_tagged(text: str) -> tuple[list[Token], list[int]] | None:
    """The tokens of `花冠/nz 比/p ...`, or None for ordinary text.

    Their offsets count the words' characters alone; the list says where `text` has each one.
    """
    tokens: list[Token] = []
    positions: list[int] = []
    for item in re.finditer(r"\S+", text):
        word, _, tag = item[0].rpartition("/")
        if not (word and re.fullmatch(r"[A-Za-z]+\d?", tag)):
            return None
        start = len(positions)
        tokens.append(Token(normalise(word), tag.upper(), start, start + len(word)))
        positions += range(item.start(), item.start() + len(word))
    return (tokens, positions) if any(token.word == MARKER for token in tokens) else None
