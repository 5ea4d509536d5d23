"""The Arrow types of gold records, and of what a model finds."""

from datasets import Features, List, Value

from .bi import BI_ELEMENTS
from .records import ELEMENTS

_NUMBER, _STRING, _CHANCE = Value("int32"), Value("string"), Value("float64")
_OFFSETS = {"start": _NUMBER, "end": _NUMBER}
_PIECE = {"text": _STRING, **_OFFSETS}
_SPAN = {**_PIECE, "parts": List(_PIECE)}
_QUINTUPLE = {**dict.fromkeys(ELEMENTS, _SPAN), "preference": _STRING}

GOLD_FEATURES = Features(text=_STRING, comparative=Value("bool"), quintuples=List(_QUINTUPLE))
BI_FEATURES = Features(
    corpus=_STRING, index=_NUMBER, text=_STRING, structures=List(dict.fromkeys(BI_ELEMENTS, _SPAN))
)
FINDINGS = Features(
    quintuples=List({**_QUINTUPLE, "outcome": _STRING, "score": _CHANCE, "sentence": _OFFSETS}),
    names=List({**_PIECE, "own": _CHANCE}),
    verdicts=List(
        {
            "name": _PIECE,
            "outcome": _STRING,
            "against": _PIECE,
            "aspects": List(_PIECE),
            "cue": _PIECE,
            "form": _STRING,
            "score": _CHANCE,
            "evidence": _OFFSETS,
        }
    ),
)
"""The columns that `Dataset.map` needs for a model's records."""
