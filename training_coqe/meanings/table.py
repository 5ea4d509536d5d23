"""The arrays that app_coqe/report/aspects/meanings.py reads."""

from collections.abc import Callable, Container, Mapping, Sequence

import numpy as np

from .topics import NOTHING, Topic, inflections, topics_by_word
from .tuning import prepare, tune

_LEVELS = 18  # A unit vector is stored as whole numbers this many times as large.
_SAME_WORD = 0.45  # the teacher's least similarity between a word and its inflection
_ON_TOPIC = 0.5


def build_table(
    is_noun: Mapping[str, bool],
    topics: Sequence[Topic],
    embed: Callable[[Sequence[str]], np.ndarray],
) -> dict[str, np.ndarray]:
    given = topics_by_word(topics)
    words = sorted({*given, *(word for word in is_noun if not _is_compound(word, given))})
    row_of = {word: row for row, word in enumerate(words)}
    taught = prepare(words, embed(words))
    labels = {
        row_of[form]: numbers
        for word, numbers in given.items()
        for form in inflections(word, row_of)
        if taught[row_of[form]] @ taught[row_of[word]] > _SAME_WORD
    } | {row_of[word]: numbers for word, numbers in given.items()}
    vectors, nearest, sureness = tune(taught, labels, len(topics))

    labelled = np.isin(range(len(words)), list(labels))
    titles = {title for topic in topics for title in topic.titles}
    nouns = np.array([is_noun.get(word, False) or word in titles for word in words])
    characters = np.array([len(word) == 1 for word in words])
    by_topic = np.array([0.45 if topic.is_quality else 1 for topic in topics])
    by_topic[NOTHING] = 0
    alone = np.select([characters, nouns], [0.5, 0.85], 0.6)
    weights = sureness * by_topic[nearest] + (1 - sureness) * alone
    weights[characters | ~nouns] *= 0.8
    return {
        "words": _lines(words),
        "vectors": np.rint(_LEVELS * vectors).astype(np.int8),
        "weights": np.rint(100 * weights).astype(np.uint8),
        "nouns": nouns,
        "general": np.array([word in titles for word in words]),
        "labelled": labelled,
        "ambiguous": np.array([len(labels.get(row, ())) > 1 for row in range(len(words))]),
        "topics": np.where(sureness >= _ON_TOPIC, nearest, NOTHING).astype(np.uint8),
        "english_titles": _lines([topic.title(english=True) for topic in topics]),
        "chinese_titles": _lines([topic.title(english=False) for topic in topics]),
    }


def _is_compound(word: str, given: Container[str]) -> bool:
    """不喜欢 and 反应速度 are better read as their labelled parts."""
    halves = ((word[:at], word[at:]) for at in range(1, len(word)))
    return (
        len(word) > 2 and not word.isascii() and any(a in given and b in given for a, b in halves)
    )


def _lines(texts: Sequence[str]) -> np.ndarray:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)
