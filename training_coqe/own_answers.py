"""Keeping names and verdicts while a model learns from labels that have only quintuples.

All heads share one encoder, so the model's answers from before the run are taught beside them.
"""

import random

from modeling_coqe.extraction import Extractor
from modeling_coqe.records import Record

from .sources import Data, Pool

_MAX_TEXTS = 2000
_SURE = 0.5


def own_answers(extractor: Extractor, data: Data) -> Pool:
    texts = [record["text"] for pool in data.train for record in pool.records]
    texts = random.Random(0).sample(texts, min(len(texts), _MAX_TEXTS))
    passages = list(map(as_passage, extractor(texts)))
    return Pool("own answers", "the starting model's verdicts", passages, 0.5, 0.1)


def as_passage(record: Record) -> Record:
    """An extracted record in the shape of a labelled passage."""
    names: dict[str, Record] = {}
    for name in record["names"]:
        new = {"spans": [], "own": name["own"] >= _SURE}
        names.setdefault(name["text"].lower(), new)["spans"].append(_offsets(name))
    index = {text: number for number, text in enumerate(names)}
    verdicts = []
    for one in (one for one in record["verdicts"] if one["score"] >= _SURE):
        sides = [span and index.get(span["text"].lower()) for span in (one["name"], one["against"])]
        verdicts.append(
            {
                "sides": sides[::-1] if one["outcome"] == "loss" else sides,
                "tie": one["outcome"] == "tie",
                "form": one["form"],
                "required": True,
                "cue": _offsets(one["cue"]),
                "aspects": list(map(_offsets, one["aspects"])),
            }
        )
    passage = {"text": record["text"], "names": list(names.values()), "verdicts": verdicts}
    return passage | {"comparative": bool(verdicts)}


def _offsets(span: Record) -> list[int]:
    return [span["start"], span["end"]]
