"""The pieces of a gold record, shared by every reader."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

Record = dict[str, Any]
Offsets = tuple[int, int]

ELEMENTS = ("subject", "object", "aspect", "opinion")
# Keys that say where a text came from, and travel with it.
CARRIED = ("row", "source", "meta")


def make_span(text: str, pieces: Collection[Offsets]) -> Record | None:
    """The hull of `pieces`, which lists them under `parts` when there are several."""
    if not pieces:
        return None
    start, end = min(start for start, _ in pieces), max(end for _, end in pieces)
    span: Record = {"text": text[start:end], "start": start, "end": end}
    if len(pieces) > 1:
        span["parts"] = [make_span(text, [piece]) for piece in sorted(pieces)]
    return span


def span_of_tokens(text: str, tokens: Sequence[Offsets], indices: Iterable[int]) -> Record | None:
    """The span of the tokens at `indices`; each run of neighbours is one piece."""
    chosen = set(indices)
    starts = [tokens[index][0] for index in sorted(chosen) if index - 1 not in chosen]
    ends = [tokens[index][1] for index in sorted(chosen) if index + 1 not in chosen]
    return make_span(text, list(zip(starts, ends, strict=True)))
