"""Scores, their intervals and the causes of errors: as plain data, and laid out for a person."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from app_coqe.terminal import counted, harmless
from metrics_coqe.errors import CAUSES, Error, find_errors
from metrics_coqe.intervals import bootstrap
from metrics_coqe.scoring import MATCHINGS, UNITS, add, count, summarise
from metrics_coqe.sentences import ELEMENTS, Quintuple, Record, align

EXAMPLES = 3
KINDS = {"misses": "miss", "false_alarms": "false alarm"}

Scorecard = dict[str, Any]


def make_scorecard(
    predictions: Sequence[Record], references: Sequence[Record], loose: bool, errors: bool
) -> Scorecard:
    pairs = list(align(predictions, references))
    counts = [count(predicted, gold, loose) for predicted, gold in pairs]
    card: Scorecard = {
        "records": len(pairs),
        "counting": "loose" if loose else "one-to-one",
        "scores": summarise(add(counts), macro=True),
        "intervals": bootstrap(counts, macro=True),
    }
    if errors:
        found = list(find_errors(pairs))
        card["errors"] = {
            cause: _summarise_cause([error for error in found if error.faults[0] == cause])
            for cause in CAUSES
        }
    return card


def _summarise_cause(errors: list[Error]) -> dict[str, Any]:
    # A miss and a false alarm often describe one fault, so each record is shown once at most.
    distinct = list({error.record: error for error in errors}.values())
    examples = random.Random(0).sample(distinct, min(EXAMPLES, len(distinct)))
    return {
        **{key: sum(error.kind == kind for error in errors) for key, kind in KINDS.items()},
        "only_fault": sum(len(error.faults) == 1 for error in errors),
        "examples": [
            {
                "record": error.record,
                "kind": error.kind,
                "text": error.text,
                "gold": _spell(error.gold, error.text or ""),
                "predicted": _spell(error.predicted, error.text or ""),
            }
            for error in examples
        ],
    }


def _spell(quintuple: Quintuple | None, text: str) -> str:
    if quintuple is None:
        return "none"
    spans = (f"{text[slice(*span)]}@{span[0]}" if span else "-" for span in quintuple.spans)
    return " | ".join([*spans, quintuple.preference])


def lay_out(card: Scorecard) -> str:
    lines = list(_score_lines(card))
    if "errors" in card:
        lines += _error_lines(card["errors"])
    if "unreachable" in card:
        lines += [
            "",
            f"Gold quintuples the model cannot reach: {sum(card['unreachable'].values())}",
        ]
        lines += [f"{number:6}  {reason}" for reason, number in card["unreachable"].items()]
    return "\n".join(map(harmless, lines))


def _score_lines(card: Scorecard) -> Iterator[str]:
    def with_interval(key: str) -> str:
        low, high = card["intervals"][key]
        return f"{100 * card['scores'][key]:6.2f}  [{100 * low:.1f}, {100 * high:.1f}]"

    yield f"{counted(card['records'], 'record')}, {card['counting']} counting, in percent"
    for matching in MATCHINGS:
        yield ""
        yield f"{matching:14}precision  recall      F1  95% interval"
        for unit in UNITS:
            key = f"{matching}_{unit}"
            precision, recall = (
                100 * card["scores"][f"{key}_{r}"] for r in ("precision", "recall")
            )
            yield f"  {unit:12}{precision:9.2f}{recall:8.2f}  {with_interval(f'{key}_f1')}"
    yield ""
    yield f"{'sentence accuracy':33}{with_interval('sentence_accuracy')}"
    yield f"{'exact quintuple F1, label macro':33}{with_interval('exact_quintuple_macro_f1')}"


def _error_lines(causes: dict[str, Any]) -> Iterator[str]:
    ranked = sorted(causes.items(), key=lambda item: -sum(item[1][key] for key in KINDS))
    yield ""
    yield f"{'cause':18}  misses  false alarms  only fault"
    for cause, row in ranked:
        yield f"{cause:18}{row['misses']:8}{row['false_alarms']:14}{row['only_fault']:12}"
    yield ""
    yield f"Examples read {' | '.join(ELEMENTS)} | preference, with each start offset after @."
    for cause, row in ranked:
        for example in row["examples"]:
            yield ""
            yield f"{cause}, {example['kind']} in record {example['record']}: {example['text']}"
            yield f"  gold       {example['gold']}"
            yield f"  predicted  {example['predicted']}"
