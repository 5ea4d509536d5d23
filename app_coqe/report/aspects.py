"""Folds the many ways to name an aspect into a few groups with neutral headings."""

from pathlib import Path

from .entries import OVERALL, UNSTATED
from .wording import WORDS, any_of, fold, read_toml, split_list


class Aspects:
    def __init__(self, own_file: Path | None = None) -> None:
        self.chinese = {UNSTATED: "未指明"}
        self._group_of: dict[str, str] = {}
        for path in filter(None, [WORDS / "aspects.toml", own_file]):
            for heading, group in read_toml(path).items():
                if not isinstance(group, dict) or not isinstance(group.get("words"), str):
                    raise ValueError(f'{path}: [{heading}] needs a line like words = "a, b, c".')
                self.chinese[heading] = str(group.get("zh", self.chinese.get(heading, heading)))
                self._group_of |= {fold(word): heading for word in split_list(group["words"])}
        self.specific = any_of(word for word, group in self._group_of.items() if group != OVERALL)
        self._overall = any_of(word for word, group in self._group_of.items() if group == OVERALL)

    def heading(self, aspect: str, opinion: str) -> str:
        """The group of a comparison. An aspect that is in no group is its own heading."""
        aspect, opinion = fold(aspect), fold(opinion)
        if found := self.specific.search(aspect or opinion):
            return self._group_of[found[1]]
        if not aspect:
            return OVERALL if self._overall.search(opinion) else UNSTATED
        # "过滤效果" is about filtering, though 效果 alone is overall.
        if self._overall.sub("", aspect).strip(" s的"):
            return aspect.capitalize()
        return self.heading("", opinion) if self.specific.search(opinion) else OVERALL
