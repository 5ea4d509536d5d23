"""The analyst's own groups, from `--aspects`."""

from pathlib import Path

from ..entries import OVERALL
from ..wording import any_of, fold, read_toml, split_list


class OwnGroups:
    def __init__(self, path: Path | None) -> None:
        self.chinese: dict[str, str] = {}
        self._group_of: dict[str, str] = {}
        for heading, group in read_toml(path).items() if path else ():
            if not isinstance(group, dict) or not isinstance(group.get("words"), str):
                raise ValueError(f'{path}: [{heading}] needs a line like words = "a, b, c".')
            if "zh" in group:
                self.chinese[heading] = str(group["zh"])
            self._group_of |= {fold(word): heading for word in split_list(group["words"])}
        self._group_of.pop("", None)
        overall = [word for word, heading in self._group_of.items() if heading == OVERALL]
        specific = [word for word, heading in self._group_of.items() if heading != OVERALL]
        self._overall, self._specific = (words and any_of(words) for words in (overall, specific))

    def heading(self, words: str) -> str:
        """The group of the first listed word among the folded `words`, if there is one."""
        if self._specific and (found := self._specific.search(words)):
            return self._group_of[found[1]]
        # "camera strap" is about the strap, even where "camera" alone is overall.
        if self._overall and words and not self._overall.sub("", words).strip(" s的"):
            return OVERALL
        return ""
