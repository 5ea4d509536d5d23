"""From the verdict head's scores to names and verdicts over a passage's words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .decoding import log_softmax
from .tokenizing import WordSpan
from .words import is_emoji

VERDICT_OUTCOMES = ("win", "loss", "tie")
FORMS = ("comparative", "contrast", "advice")
NO_NAME, STARTS_NAME, CONTINUES_NAME = range(3)
# What the head says of each word.
NAME_TAG, OWN, FARES, FORM, TRAITS = slice(0, 3), 3, slice(4, 7), slice(7, 10), 10
# What each word points to. A name set against the unnamed reviewed product points to itself.
AGAINST, CUES, ASPECTS = 0, slice(1, 4), slice(4, 7)

_OPPOSITE = (1, 0, 2)
_NAME = 0.5
_MIN_SCORE = 0.1
_MAX_ASPECTS = 3


@dataclass(frozen=True)
class Name:
    words: WordSpan
    own: float
    """The chance that it names the reviewed product."""


@dataclass(frozen=True)
class Verdict:
    name: WordSpan
    outcome: str
    against: WordSpan | None
    cue: WordSpan
    aspects: tuple[WordSpan, ...]
    form: str
    score: float


@dataclass(frozen=True)
class Judgement:
    names: list[Name]
    verdicts: list[Verdict]


@dataclass(frozen=True)
class _Product:
    """All mentions of one name in a passage, with the mean of their words' logits."""

    mentions: list[WordSpan]
    rows: list[int]
    traits: np.ndarray
    scores: np.ndarray
    """Per outcome, the chance that this is a name and fares so."""


def judge(
    words: Sequence[str], traits: np.ndarray, pointers: np.ndarray, line_starts: Sequence[int] = ()
) -> Judgement:
    """`traits` and `pointers` are one passage's, without padding."""
    tags = traits[:, NAME_TAG]
    is_name = 1 - np.exp(log_softmax(tags)[:, NO_NAME])
    if is_name.max() <= _NAME:
        return Judgement([], [])
    emoji = [index for index, word in enumerate(words) if is_emoji(word)]
    is_name[emoji] = 0
    pointers[:, ASPECTS, emoji] = -1
    starts = tags[:, STARTS_NAME] > tags[:, CONTINUES_NAME]
    starts[list(line_starts)] = True
    mentions: dict[str, list[WordSpan]] = {}
    for first, last in _runs(is_name > _NAME, starts):
        mentions.setdefault("".join(words[first : last + 1]).lower(), []).append((first, last))
    products = []
    for same in mentions.values():
        rows = [word for first, last in same for word in range(first, last + 1)]
        pooled = traits[rows].mean(0)
        products.append(_Product(same, rows, pooled, _sigmoid(pooled[FARES]) * is_name[rows].max()))
    names = [
        Name(span, float(_sigmoid(one.traits[OWN]))) for one in products for span in one.mentions
    ]
    verdicts = [
        _verdict(one, int(outcome), products, pointers[one.rows])
        for one in products
        for outcome in np.flatnonzero(one.scores >= _MIN_SCORE)
    ]
    return Judgement(sorted(names, key=lambda name: name.words), verdicts)


def _verdict(
    product: _Product, outcome: int, products: list[_Product], pointers: np.ndarray
) -> Verdict:
    cues, aspects = (pointers[:, which][:, outcome].mean(0) for which in (CUES, ASPECTS))
    cue = _best_first(cues, _runs(cues >= min(0, cues.max())))[0]
    chances = np.exp(log_softmax(pointers[:, AGAINST])).mean(0)

    def chance(other: _Product) -> float:
        """In "A and B are better", both win, and so neither is the other's opponent."""
        return chances[other.rows].sum() * (
            1 if other is product else other.scores[_OPPOSITE[outcome]]
        )

    against = max(products, key=chance)
    return Verdict(
        _nearest(product.mentions, cue),
        VERDICT_OUTCOMES[outcome],
        None if against is product else _nearest(against.mentions, cue),
        cue,
        tuple(sorted(_best_first(aspects, _runs(aspects > 0))[:_MAX_ASPECTS])),
        FORMS[int(product.traits[FORM].argmax())],
        float(product.scores[outcome]),
    )


def _runs(inside: np.ndarray, starts: np.ndarray | None = None) -> list[WordSpan]:
    runs: list[WordSpan] = []
    for word in np.flatnonzero(inside).tolist():
        if runs and runs[-1][1] == word - 1 and (starts is None or not starts[word]):
            runs[-1] = (runs[-1][0], word)
        else:
            runs.append((word, word))
    return runs


def _best_first(logits: np.ndarray, spans: list[WordSpan]) -> list[WordSpan]:
    return sorted(spans, key=lambda span: -logits[span[0] : span[1] + 1].max())


def _nearest(spans: list[WordSpan], to: WordSpan) -> WordSpan:
    return min(spans, key=lambda span: abs(span[0] - to[0]))


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -logits))
