"""A corpus in the counts of the paper's Table 2."""

from collections.abc import Sequence

from .records import ELEMENTS, Record


def describe(records: Sequence[Record]) -> dict[str, int]:
    sizes = [len(record["quintuples"]) for record in records]
    return {
        "comparative sentences": sum(size > 0 for size in sizes),
        "other sentences": sizes.count(0),
        "with several comparisons": sum(size > 1 for size in sizes),
        **{f"{role}s": sum(_distinct(record, role) for record in records) for role in ELEMENTS},
        "quintuples": sum(sizes),
    }


def _distinct(record: Record, role: str) -> int:
    """As in the paper, an opinion counts once for each preference that it carries."""
    return len(
        {
            (span["start"], span["end"], quintuple["preference"] if role == "opinion" else None)
            for quintuple in record["quintuples"]
            if (span := quintuple[role])
        }
    )
