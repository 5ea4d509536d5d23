"""From the verdict head's scores to names and verdicts over a passage's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .decoding import log_softmax
from .tokenizing import WordSpan

VERDICT_OUTCOMES = ("win", "loss", "tie")
FORMS = ("comparative", "contrast", "advice")
NO_NAME, STARTS_NAME, CONTINUES_NAME = range(3)
# What the head says of each word.
NAME_TAG, OWN, FARES, FORM, TRAITS = slice(0, 3), 3, slice(4, 7), slice(7, 10), 10
# What each word points to. A name set against the unnamed reviewed product points to itself.
AGAINST, CUES, ASPECTS = 0, slice(1, 4), slice(4, 7)

_MIN_SCORE = 0.02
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


def judge(words: Sequence[str], traits: np.ndarray, pointers: np.ndarray) -> Judgement:
    """`traits` and `pointers` are one passage's, without padding."""
    spans = name_spans(traits[:, NAME_TAG])
    mentions: dict[str, list[WordSpan]] = {}
    for first, last in spans:
        mentions.setdefault("".join(words[first : last + 1]).lower(), []).append((first, last))
    names: list[Name] = []
    verdicts: list[Verdict] = []
    for same in mentions.values():
        rows = [word for first, last in same for word in range(first, last + 1)]
        pooled = traits[rows].mean(0)
        names += [Name(span, float(_sigmoid(pooled[OWN]))) for span in same]
        others = [other for other in mentions.values() if other is not same]
        verdicts += _verdicts(same, others, pooled, pointers[rows])
    return Judgement(sorted(names, key=lambda name: name.words), verdicts)


def name_spans(logits: np.ndarray) -> list[WordSpan]:
    inside = log_softmax(logits)[:, NO_NAME] < np.log(0.5)
    return _runs(inside, starts=logits[:, STARTS_NAME] > logits[:, CONTINUES_NAME])


def _verdicts(
    same: list[WordSpan], others: list[list[WordSpan]], traits: np.ndarray, pointers: np.ndarray
) -> Iterator[Verdict]:
    scores = _sigmoid(traits[FARES])
    if scores.max() < _MIN_SCORE:
        return
    pooled, against = pointers.mean(0), _other_side(same, others, pointers[:, AGAINST])
    for index in np.flatnonzero(scores >= _MIN_SCORE):
        cues, aspects = pooled[CUES][index], pooled[ASPECTS][index]
        cue = _best_first(cues, _runs(cues >= min(0, cues.max())))[0]
        yield Verdict(
            _nearest(same, cue),
            VERDICT_OUTCOMES[index],
            _nearest(against, cue) if against else None,
            cue,
            tuple(sorted(_best_first(aspects, _runs(aspects > 0))[:_MAX_ASPECTS])),
            FORMS[int(traits[FORM].argmax())],
            float(scores[index]),
        )


def _other_side(
    same: list[WordSpan], others: list[list[WordSpan]], logits: np.ndarray
) -> list[WordSpan]:
    """The mentions of the name that this one is set against. None stand for the reviewed one."""
    chances = np.exp(log_softmax(logits)).mean(0)

    def chance(mentions: list[WordSpan]) -> float:
        return sum(chances[first : last + 1].sum() for first, last in mentions)

    best = max([same, *others], key=chance)
    return [] if best is same else best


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
