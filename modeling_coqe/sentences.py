"""Sentence splitting for reviews in English, Chinese or both, as people type them."""

import re

from .markup import PlainText

_HAN = "[\u3400-\u9fff]"
_ABBREVIATIONS = "vs|v|cf|mr|mrs|dr|st|approx|esp|incl|e.g|i.e|eg|ie|u.s|u.k|a.m|p.m"
_NOT_ABBREVIATED = "".join(
    rf"(?<!\b(?i:{re.escape(word)})\.)" for word in _ABBREVIATIONS.split("|")
)
_BOUNDARY = re.compile(
    rf"""
    (?=[.。｡．!?！？…\n-\r\x85\u2028\u2029])  # lets the search skip ahead
    (?:
        [\n-\r\x85\u2028\u2029]
      | (?:
            [。｡!?！？][。｡!?！？.]*+
          | (?<![.…])(?:\.{{2,}}+|…++)(?=\s*[A-Z][a-z]|\s*{_HAN})  # else a pause in a sentence
          | (?<![.．])[.．]{_NOT_ABBREVIATED}
            (?:
                (?<!\betc\.)(?=["'”’)\]]*\s)
              | (?=\s+[A-Z])
              | (?<=[a-z]{{2}}\.)(?=[A-Z][a-z]|I\b)  # "great.The", but not "f/1.8" or "amazon.com"
              | (?<={_HAN}.)(?!\d) | (?<![\d０-９].)(?={_HAN})
            )
        )
        ["'”’」』)）\]]*
    )
    """,
    re.VERBOSE,
)


def sentence_spans(plain: str) -> list[tuple[int, int]]:
    """The sentences of a text that has no markup, without the space around them."""
    ends = [match.end() for match in _BOUNDARY.finditer(plain)]
    spans = (
        trim(plain, start, end) for start, end in zip([0, *ends], [*ends, len(plain)], strict=True)
    )
    return [(start, end) for start, end in spans if start < end]


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The sentences of a review, as offsets into it."""
    plain = PlainText(text)
    return [plain.original_span(start, end) for start, end in sentence_spans(plain.text)]


def trim(text: str, start: int, end: int) -> tuple[int, int]:
    stripped = text[start:end].lstrip()
    start = end - len(stripped)
    return start, start + len(stripped.rstrip())
