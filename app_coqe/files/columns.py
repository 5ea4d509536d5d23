"""Telling which column holds the reviews, by its name and by what is in it."""

import re
from collections.abc import Sequence

_REVIEW_NAME = re.compile(
    r"(customer|user|product|full)?reviews?(list)?(text|body|content|comment)?"
    r"|(用户|买家|商品|客户)?(评论|評論|点评)(内容|內容|正文|文本|详情)?"
    r"|(用户|买家|客户|初次|首次)(评价|評價)(内容|內容)?|(评价|評價|初评)(内容|內容|正文|详情)|初评"
)
_TEXT_NAME = re.compile(
    r"(text|body|content|comment|feedback|sentence)s?(text|body|content)?"
    r"|评价|評價|内容|內容|正文|文本|句子|留言|口碑"
)
_NOT_BY_REVIEWER = re.compile(
    r"repl(y|ies)|response|seller|merchant|developer|回复|回覆|回评|商家|卖家|店家|掌柜|客服"
)
# These are often as wordy as a review, and are not one.
_OTHER_NAME = re.compile(
    r"(title|headline|name|product|item|model|category|description|about|address|useragent"
    rf"|标题|名称|商品|产品|型号|车型|描述|简介|地址)$|{_NOT_BY_REVIEWER.pattern}"
)
_HEADING = re.compile(
    r"(user|customer|review|reviewer|product|item)?"
    r"(id|name|title|date|time|rating|stars|score|product|item|model|brand|app|author|user|pros|cons)"
    r"|(用户|买家|商品|产品|评论|评价)?(名称|标题|型号|编号|日期|时间)"
    r"|商品|产品|车型|品牌|序号|评分|星级|用户名?|昵称|优点|缺点"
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


def is_heading(cell: str) -> bool:
    """Whether the cell is a usual name for a column."""
    return bool(_HEADING.fullmatch(_key(cell)) or names_reviews(cell))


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
    # A stock reply or a blurb counts once, however many rows repeat it.
    texts = {name: {c for c in cells if isinstance(c, str)} for name, cells in sample.items()}
    words = {name: sum(map(count_words, cells)) for name, cells in texts.items()}
    prose = [name for name, cells in texts.items() if any(map(is_prose, cells))]
    # A "review" column of numbers is a rating or a count.
    usable = [name for name, cells in sample.items() if words[name] or not any(cells)]
    reviews = [name for name in usable if _is_called(name, _REVIEW_NAME)]
    others = [name for name in usable if name not in reviews and _is_called(name, _TEXT_NAME)]
    candidates = (
        [name for name in reviews + others if name in prose]
        or [name for name in reviews if words[name]]
        or [name for name in prose if not _OTHER_NAME.search(_key(name))]
        or reviews
        or others
        or [name for name in sample if len(sample) == 1 and words[name]]
    )
    if len(candidates) < 2:
        return candidates
    first, second, *_ = sorted(candidates, key=lambda name: -words[name])
    is_longer = words[first] >= CLEARLY_LONGER * words[second]
    if first in reviews:
        is_obvious = is_longer or second not in reviews
    else:  # length alone does not tell reviews from replies, only from names and labels
        is_terse = words[second] < PROSE_WORDS * sum(map(bool, texts[second]))
        is_obvious = is_longer and is_terse and second not in reviews
    return [first] if is_obvious else candidates


def _is_called(name: str, pattern: re.Pattern[str]) -> bool:
    """`data.reviews.text` is called both `text` and `reviews text`, but `reply.text` is neither."""
    *parents, last = name.split(".")
    keys = map(_key, [name, last, "".join(parents[-1:]) + last])
    return any(map(pattern.fullmatch, keys)) and not _NOT_BY_REVIEWER.search(_key(name))
