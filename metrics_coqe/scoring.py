"""Equations 12-17 of Liu, Xia and Yu (2021), as counts that add up over sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from .matching import Length, coverage, first_fit, one_to_one
from .sentences import ELEMENTS, Quintuple, Record, Sentence, align, is_chinese

MATCHINGS = ("exact", "proportional", "binary")
UNITS = (*ELEMENTS, "element", "quintuple")
LABEL = "label "

# Keyed by what is counted (a unit or a label) and how (predicted, gold or a matching).
Counts = dict[tuple[str, str], float]


def score(
    predictions: Iterable[Record],
    references: Iterable[Record],
    loose: bool = False,
    macro: bool = False,
) -> dict[str, float]:
    """Sentence accuracy, and precision, recall and F1 per matching and unit, as fractions.

    `loose` counts quintuples as the authors' code does. `macro` adds `exact_quintuple_macro_f1`,
    the mean over the preference labels that occur in either list.
    """
    return score_pairs(align(predictions, references), loose, macro)


def score_pairs(
    pairs: Iterable[tuple[Sentence, Sentence]], loose: bool = False, macro: bool = False
) -> dict[str, float]:
    return summarise(add(count(predicted, gold, loose) for predicted, gold in pairs), macro)


def exact_quintuple_f1(predictions: Iterable[Record], references: Iterable[Record]) -> float:
    return score(predictions, references)["exact_quintuple_f1"]


def count(predicted: Sentence, gold: Sentence, loose: bool = False) -> Counts:
    counts: Counts = {
        ("sentence", "gold"): 1,
        ("sentence", "exact"): predicted.comparative == gold.comparative,
    }
    if not predicted.quintuples and not gold.quintuples:
        return counts
    length = _length_in(gold.text)
    for index, role in enumerate(ELEMENTS):
        counts |= _compare(role, _elements(predicted, index), _elements(gold, index), length)
    guesses, truths = predicted.quintuples, gold.quintuples
    if not loose:
        guesses, truths = list(dict.fromkeys(guesses)), list(dict.fromkeys(truths))
    counts |= _compare("quintuple", guesses, truths, length, loose)
    counts.update(Counter(_label_events(guesses, truths)))
    return counts


def add(all_counts: Iterable[Counts]) -> Counts:
    total: Counts = {}
    for counts in all_counts:
        for key, value in counts.items():
            total[key] = total.get(key, 0) + value
    return total


def summarise(total: Mapping[tuple[str, str], float], macro: bool = False) -> dict[str, float]:
    scores = {"sentence_accuracy": total["sentence", "exact"] / total["sentence", "gold"]}
    for matching, unit in product(MATCHINGS, UNITS):
        rates = _rates(total, ELEMENTS if unit == "element" else [unit], matching)
        scores |= {f"{matching}_{unit}_{name}": rate for name, rate in rates.items()}
    if macro:
        labels = sorted({name for (name, _), n in total.items() if n and name.startswith(LABEL)})
        f1s = [_rates(total, [label], "exact")["f1"] for label in labels]
        scores["exact_quintuple_macro_f1"] = sum(f1s) / max(len(f1s), 1)
    return scores


def _rates(
    total: Mapping[tuple[str, str], float], names: Sequence[str], matching: str
) -> dict[str, float]:
    """Equations 12-14, micro-averaged over `names`."""
    correct, predicted, gold = (
        sum(total.get((name, kind), 0) for name in names)
        for kind in (matching, "predicted", "gold")
    )
    return {
        "precision": correct / max(predicted, 1),
        "recall": correct / max(gold, 1),
        "f1": 2 * correct / max(predicted + gold, 1),
    }


def _compare(
    unit: str,
    guesses: Sequence[Quintuple],
    truths: Sequence[Quintuple],
    length: Length,
    loose: bool = False,
) -> Counts:
    """Equations 15-17."""
    exact = sum(truth in guesses for truth in truths)
    proportional = binary = float(exact)
    if loose or (guesses and truths and guesses != truths):
        credit = first_fit if loose else one_to_one
        weights = [[coverage(guess, truth, length) for guess in guesses] for truth in truths]
        proportional = credit(weights)
        binary = credit([[float(weight > 0) for weight in row] for row in weights])
    return {
        (unit, "predicted"): len(guesses),
        (unit, "gold"): len(truths),
        (unit, "exact"): exact,
        (unit, "proportional"): proportional,
        (unit, "binary"): binary,
    }


def _elements(sentence: Sentence, index: int) -> list[Quintuple]:
    """A role's distinct spans, each as a tuple of one element, so that one rule scores both."""
    spans = dict.fromkeys([quintuple.spans[index] for quintuple in sentence.quintuples])
    return [Quintuple((span,), "") for span in spans if span]


def _label_events(
    guesses: Sequence[Quintuple], truths: Sequence[Quintuple]
) -> Iterator[tuple[str, str]]:
    yield from ((LABEL + guess.preference, "predicted") for guess in guesses)
    yield from ((LABEL + truth.preference, "gold") for truth in truths)
    yield from ((LABEL + truth.preference, "exact") for truth in truths if truth in guesses)


def _length_in(text: str | None) -> Length:
    if text is None or is_chinese(text):
        return lambda start, end: end - start
    return lambda start, end: len(text[start:end].split())
