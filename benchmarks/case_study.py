"""The paper's Table 8 as a model reads it: `python -m benchmarks.case_study [MODEL ...]`."""

import sys
from collections.abc import Iterator, Sequence

from app_coqe.models import load_model
from modeling_coqe.tagging import ELEMENTS

from .common import table

# Quoted from Liu, Xia and Yu (2021), Table 8.
_EXAMPLES = (
    "The G6's battery was more powerful than the G7's battery.",
    "The D200 autofocus performs similarly to the D80 but a stronger autofocus motor on the D200.",
)


def _rows(models: Sequence[str]) -> Iterator[list[object]]:
    for model in models:
        for number, record in enumerate(load_model(model, backend="torch")(_EXAMPLES), 1):
            for one in record["quintuples"]:
                texts = (one[name]["text"] if one[name] else "" for name in ELEMENTS)
                yield [f"`{model}`", number, *texts, one["preference"]]


if __name__ == "__main__":
    header = ["Model", "Example", *map(str.capitalize, ELEMENTS), "Preference"]
    print(table(header, _rows(sys.argv[1:] or ["modeling_coqe"])))
