"""Sentence splitting for reviews in English, Chinese or both, as people type them."""

import re

import regex

from .markup import PlainText

_HAN = "[\u3400-\u9fff]"
_UNITS = "oz|lbs?|kg|ft|yds?|mm|cm|secs?|mins?|hrs?|wks?|mos?|yrs?|gal|qt|ml|pts?|sq|cu|fl"
_AMOUNT = r"(?:[\d½¼¾]|\b(?:half|two|three|four|five|six|seven|eight|nine|ten))[ -]?"
# These two match backwards from a full stop. After the first, it never ends a sentence.
_ABBREVIATION = regex.compile(
    r"(?ri)\b(?:vs|v|cf|mr|mrs|dr|st|approx|esp|incl|e\.g|i\.e|eg|ie|u\.s|u\.k|a\.m|p\.m)"
    r"|\b(?:an?|the|my|its|this|their) \d[\d./]{0,4}[ -]?in"  # the 15 in. MacBook
)
# After this one, it does if a sentence opens next. A bare "in" is no unit: "plug it in. it works".
_SHORTENED = regex.compile(rf"(?ri)\b(?:etc|avg|{_UNITS})|{_AMOUNT}(?:in|{_UNITS})")
_OPENING = re.compile(rf"\s*+(?:[\"'“‘(]?(?:[A-Z][a-z]|[AI]\b|[A-Z]++ [A-Z]{{2}})|{_HAN})")
_BOUNDARY = re.compile(
    rf"""
    (?=[.。｡．!?！？…\n-\r\x85\u2028\u2029])  # lets the search skip ahead
    (?:
        [\n-\r\x85\u2028\u2029]
      | (?:
            [。｡!?！？][。｡!?！？.]*+
          | (?<![.…])(?:\.{{2,}}+|…++)(?=\s*[A-Z][a-z]|\s*{_HAN})  # else a pause in a sentence
          | (?<![.．])(?P<stop>[.．])
            (?:
                (?=["'”’)\]]*+\s)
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
    ends = [match.end() for match in _BOUNDARY.finditer(plain) if _ends_sentence(match)]
    spans = (
        trim(plain, start, end) for start, end in zip([0, *ends], [*ends, len(plain)], strict=True)
    )
    return [(start, end) for start, end in spans if start < end]


def _ends_sentence(boundary: re.Match[str]) -> bool:
    text, stop = boundary.string, boundary.start("stop")
    if stop < 1 or not text[stop - 1].isalpha():
        return True
    if _ABBREVIATION.match(text, 0, stop):
        return False
    return not _SHORTENED.match(text, 0, stop) or bool(_OPENING.match(text, boundary.end()))


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The sentences of a review, as offsets into it."""
    plain = PlainText(text)
    return [plain.original_span(start, end) for start, end in sentence_spans(plain.text)]


def trim(text: str, start: int, end: int) -> tuple[int, int]:
    stripped = text[start:end].lstrip()
    start = end - len(stripped)
    return start, start + len(stripped.rstrip())
