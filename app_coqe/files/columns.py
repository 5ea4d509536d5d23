"""Telling which column holds the reviews, by its name and by what is in it."""

import re
from collections.abc import Sequence

_REVIEW_NAME = re.compile(
    r"(customer|user|product|full)?reviews?(text|body|content|comment)?"
    r"|(用户|买家|商品|客户)?(评论|評論|点评)(内容|內容|正文|文本|详情)?|评价(内容|正文|详情)"
)
_TEXT_NAME = re.compile(
    r"(text|body|content|comment|feedback|sentence)s?(text|body|content)?"
    r"|评价|評價|内容|內容|正文|文本|句子|留言|口碑"
)
# These are often as wordy as a review, and are not one.
_OTHER_NAME = re.compile(
    r"(title|name|product|item|model|category|description|address|reply|response|useragent"
    r"|标题|名称|商品|产品|型号|车型|描述|地址|回复)$"
)
_VALUE = re.compile(r"[+$€£¥-]?\d[\d\s.,:/+%TZ年月日-]*|https?://\S+")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
PROSE_WORDS = 4
CLEARLY_LONGER = 2.5


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def names_reviews(name: str, wanted: Sequence[str] = ()) -> bool:
    key = _key(name)
    return bool(_REVIEW_NAME.fullmatch(key) or _TEXT_NAME.fullmatch(key) or _find(wanted, [name]))


def is_value(cell: str) -> bool:
    """Whether the cell is a number, a date or a link."""
    return bool(_VALUE.fullmatch(cell.strip()))


def count_words(cell: object) -> float:
    """Roughly, and so that Chinese and English compare."""
    if not isinstance(cell, str) or is_value(cell):
        return 0
    return len(cell[:2000].split()) + len(_UNSPACED.findall(cell[:2000])) / 2


def is_prose(cell: object) -> bool:
    return count_words(cell) >= PROSE_WORDS


def _find(wanted: Sequence[str], names: Sequence[str]) -> str | None:
    exact = [name for name in wanted if name in names]
    loose = [name for want in wanted for name in names if name.casefold() == want.casefold()]
    return next(iter(exact + loose), None)


def review_columns(sample: dict[str, list], wanted: Sequence[str]) -> list[str]:
    """The columns that may hold the reviews: exactly one where the choice is obvious."""
    if wanted:
        found = _find(wanted, list(sample))
        return [found] if found else []
    words = {name: sum(map(count_words, cells)) for name, cells in sample.items()}
    prose = [name for name, cells in sample.items() if any(map(is_prose, cells))]
    # A "review" column of numbers is a rating or a count.
    usable = [name for name, cells in sample.items() if words[name] or not any(cells)]
    reviews = [name for name in usable if _REVIEW_NAME.fullmatch(_key(name))]
    texts = [name for name in usable if _TEXT_NAME.fullmatch(_key(name))]
    candidates = (
        [name for name in reviews + texts if name in prose]
        or [name for name in reviews if words[name]]
        or [name for name in prose if not _OTHER_NAME.search(_key(name))]
        or reviews
        or texts
        or [name for name in sample if len(sample) == 1 and words[name]]
    )
    if len(candidates) < 2:
        return candidates
    first, second, *_ = sorted(candidates, key=lambda name: -words[name])
    if second in reviews:  # a long reply or comment does not outrank what is called the review
        is_obvious = first in reviews and words[first] >= CLEARLY_LONGER * words[second]
    else:
        is_obvious = first in reviews or words[first] >= CLEARLY_LONGER * words[second]
    return [first] if is_obvious else candidates
