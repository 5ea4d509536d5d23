"""The topic labels of words. labels/aspect-topics.toml explains its format."""

import tomllib
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

NOTHING = 0  # the number of the topic of words that do not say on what


@dataclass(frozen=True)
class Topic:
    titles: list[str]
    words: list[str]
    is_quality: bool

    def title(self, english: bool) -> str:
        return next((title for title in self.titles if title.isascii() == english), "")


def read_topics(path: Path) -> list[Topic]:
    tables = tomllib.loads(path.read_text("utf-8"))
    return [
        Topic(_terms(table.get("titles", "")), _terms(table["words"]), table.get("quality", False))
        for table in (tables.pop("nothing"), *tables.values())
    ]


def _terms(line: str) -> list[str]:
    return [term.replace("_", " ") for term in line.split()]


def topics_by_word(topics: Sequence[Topic]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for number, topic in enumerate(topics):
        for word in dict.fromkeys(topic.titles + topic.words):
            found[word].append(number)
    return dict(found)


def inflections(word: str, vocabulary: Container[str]) -> Iterator[str]:
    """Spellings that may be forms of `word`, though "flower" is no form of "flow"."""
    stems = word, word.removesuffix("e"), word + word[-1], word.removesuffix("y") + "i"
    forms = (stem + end for stem in stems for end in ("s", "es", "ed", "ing", "er", "est", "ly"))
    return (form for form in forms if form in vocabulary)
