"""How well a model gives names their verdicts, on labelled passages."""

from collections.abc import Sequence

from modeling_coqe.extraction import Extractor
from modeling_coqe.records import Record
from modeling_coqe.tagging import overlap
from modeling_coqe.verdicts import VERDICT_OUTCOMES, Verdict

from .passage_features import GoldName, make_passage_examples

_SURE = 0.5


def verdict_scores(extractor: Extractor, records: Sequence[Record]) -> dict[str, float]:
    """Over names other than the reviewed product's. Optional verdicts count neither way."""
    examples = list(make_passage_examples(records, extractor.tokenize))
    judgements = extractor.read.judge([example.window for example in examples])
    right = wrong = required = 0
    for example, judgement in zip(examples, judgements, strict=True):
        rivals = [name for name in example.names if not name.own]
        required += sum(target == 1 for name in rivals for target in name.fares.values())
        found = {
            (_index_of(one, example.names), VERDICT_OUTCOMES.index(one.outcome))
            for one in judgement.verdicts
            if one.score >= _SURE
        }
        for index, outcome in found:
            if index is None or not example.names[index].own:
                target = 0 if index is None else example.names[index].fares.get(outcome, 0)
                right, wrong = right + (target == 1), wrong + (target == 0)
    return {
        "precision": right / max(1, right + wrong),
        "recall": right / max(1, required),
        "f1": 2 * right / max(1, right + wrong + required),
    }


def _index_of(verdict: Verdict, names: list[GoldName]) -> int | None:
    hits = (any(overlap(verdict.name, span) for span in name.mentions) for name in names)
    return next((index for index, hit in enumerate(hits) if hit), None)
