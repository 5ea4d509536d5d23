"""A review as a reader sees it, without HTML, and the way back to the original's offsets."""

import html
import re
from bisect import bisect_right

_BLOCK_TAGS = "blockquote|body|br|div|h[1-6]|hr|html|li|ol|p|pre|table|tbody|td|th|tr|ul"
_INLINE_TAGS = "a|b|big|center|code|em|font|i|img|mark|small|span|strong|sub|sup|u"
# Nothing is given back, and no tag runs past the start of another, so the time stays linear.
_ATTRIBUTES = r"(?:\s++[\w:-]++\s*+=[^<>]{0,2000}+)?\s*+/?"
_ESCAPED_ATTRIBUTES = r"(?:\s++[\w:-]++\s*+=(?:[^<>&]|&(?![lg]t;)){0,2000}+)?\s*+/?"
# Scrapers often leave a line break as its two characters. "C:\new" has none.
_ESCAPED_BREAK = r"(?:\\r)?\\n(?-i:(?![a-z]))"
# Only known tags count: "price <b and c> d" and "<mask>" are text.
MARKUP = re.compile(
    rf"(?P<block></?(?:{_BLOCK_TAGS}){_ATTRIBUTES}>"
    rf"|(?:<|&lt;)/?(?:{_BLOCK_TAGS}){_ESCAPED_ATTRIBUTES}(?:>|&gt;)|{_ESCAPED_BREAK})"
    rf"|</?(?:{_INLINE_TAGS}){_ATTRIBUTES}>"
    r"|(?P<entity>&(?:amp;)?(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z]\w{1,9});)"
    "|[\u00ad\u200b\u2060\ufeff]",
    re.IGNORECASE,
)
# Most reviews have none of these, and looking for them alone is ten times as fast.
_OPENS_MARKUP = re.compile(r"[<&\\\u00ad\u200b\u2060\ufeff]")


class PlainText:
    """`text` has line breaks for block tags, characters for entities, and no other markup."""

    def __init__(self, original: str) -> None:
        pieces: list[str] = []
        # The two lists hold each place where the texts fall in step again.
        self._plain, self._original = [0], [0]
        self._replaced_ends: dict[int, int] = {}
        for match in MARKUP.finditer(original) if _OPENS_MARKUP.search(original) else ():
            kept, replacement = original[self._original[-1] : match.start()], _replacement(match)
            if replacement == match[0]:
                continue
            pieces += [kept, replacement]
            self._plain.append(self._plain[-1] + len(kept) + len(replacement))
            self._original.append(match.end())
            if replacement:
                self._replaced_ends[self._plain[-1]] = match.end()
        self.text = "".join([*pieces, original[self._original[-1] :]])

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        return self._offset(start), self._replaced_ends.get(end) or self._offset(end - 1) + 1

    def _offset(self, position: int) -> int:
        step = bisect_right(self._plain, position) - 1
        return self._original[step] + position - self._plain[step]


def _replacement(match: re.Match[str]) -> str:
    if match["entity"]:
        # Shops often escape twice.
        character = html.unescape(html.unescape(match[0]))
        return character if len(character) == 1 else match[0]
    return "\n" if match["block"] else ""
