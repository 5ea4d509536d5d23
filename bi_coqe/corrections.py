"""Where jieba goes wrong around a comparison: words that it joins, and tags that need context."""

import re
from dataclasses import replace
from itertools import product

from .tokens import MARKER, Token

Retaggings = dict[tuple[str, str], tuple[str, list[str]]]  # word and tag: new tag, and when

ADJECTIVES = "好差大小多少高低快慢长短轻重厚薄贵强弱"
# Entries of jieba's dictionary that straddle two elements, such as 好多, 更好 and 价格比.
STRADDLERS = [
    *map("".join, product(ADJECTIVES, [*"多些点远", "一点", "得多", "得远", "远了", "不了"])),
    *map("".join, product("更还要稍较略", ADJECTIVES)),
    *(word + MARKER for word in ["价格", "性能", "几率", "亮度", "产量", "实力", "并不", "绝不"]),
    *(word + MARKER for word in "能可总没性排卡大中速宽德奥比"),
    *(MARKER + word for word in [*"高少美亚奥达德奇托索尼西罗金国本人", "我强", "你早"]),
    *["要好看", "舒服些", "跑的快", "做得好", "有所增加", "有所提高"],
    *["价格低", "价格便宜", "成本低", "成本高", "速度快", "速度慢"],
]

# Each pattern is matched against ` word/TAG word/TAG `, and `@` stands before the word in doubt.
PHRASE = r"(?:\S+/(?!V |D |W[^ ])\w+ ){1,5}"  # no verb, adverb or stop
WITH = r"[和跟与]/\w+ "
NOT_THAN = [
    r" (?:没法|无法|一)/\w+ @",
    r"@比/P (?:[来对]/\w+ )?(?:$|\S+/(?:W\w|Y|UDE1) )",  # no object follows
    r"@比/P (?:不[了过]|起来|来比|一比|一下|下来|的话)",
    rf"(?:^|/W\w|/[CDV]) {WITH}{PHRASE}@",  # 但和捷达比, where 和 has nothing to join
    rf" {WITH}{PHRASE}@比/P (?:差|\S+/(?:C|D|VSHI|VYOU) )",  # 它和捷达比差远了
    r" \d+/M @比/P \d+/M (?:$|的/|\S+/W\w)",  # a ratio
]
MANY_AS_HEAD = [r" (?:还?要|还|更|都)/\w+ @", r"(?<!/[AM])(?<!UDE3) @多/M (?:了/Y )?\S+/M "]
VERBS: Retaggings = {("比", "P"): ("V", NOT_THAN)}
# 多 is the head in 还多 and 多两个. 好 and 近 open the amounts of 硬好多 and 贵近3万.
AMOUNTS: Retaggings = {
    ("多", "M"): ("A", MANY_AS_HEAD),
    ("好", "A"): ("M", [r"/A (?:了/Y )?@好/A 多/"]),
    ("近", "A"): ("M", [r"/(?:[AVY]|VN) @近/A \S+/M "]),
}
WINDOW = 8


def retag(tokens: list[Token], retaggings: Retaggings) -> list[Token]:
    corrected = list(tokens)
    for index, token in enumerate(tokens):
        if (token.word, token.tag) in retaggings:
            tag, patterns = retaggings[token.word, token.tag]
            before, after = tokens[max(0, index - WINDOW) : index], tokens[index : index + WINDOW]
            if re.search("|".join(patterns), f" {_written(before)}@{_written(after)}"):
                corrected[index] = replace(token, tag=tag)
    return corrected


def _written(tokens: list[Token]) -> str:
    return "".join(f"{token.word.replace('@', '*')}/{token.tag} " for token in tokens)
