"""Label Studio's JSON export as records: the inverse of `tasks`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from datasets_coqe.records import CARRIED, Offsets, Record, make_span

from .tasks import LINKED_ROLES, OPINION, shown


@dataclass(frozen=True, order=True)
class Mark:
    """One element: a region, with any regions of the same label that are linked to it."""

    pieces: tuple[Offsets, ...]
    label: str
    ids: tuple[str, ...]


def read_export(tasks: Iterable[tuple[int, Record]], name: str) -> list[Record | None]:
    """`to_record` of every numbered task, or one ValueError that names every faulty task."""
    records, faults = [], []
    for number, task in tasks:
        try:
            records.append(to_record(task))
        except ValueError as error:
            faults.append(f"  task {task.get('id', number)!r}: {error}")
        except (KeyError, TypeError, AttributeError):
            faults.append(f"  task {task.get('id', number)!r}: not in Label Studio's JSON format")
    if faults:
        raise ValueError("\n".join([f"{name} has tasks to correct:", *faults]))
    return records


def to_record(task: Record) -> Record | None:
    """The task's latest submitted annotation, or None if it has none."""
    data = task.get("data") or {}
    if not isinstance(text := data.get("text"), str):
        raise ValueError("expected `data` with a `text`: export as JSON, not JSON-MIN")
    submitted = [a for a in task.get("annotations") or [] if not a.get("was_cancelled")]
    if not submitted:
        return None
    # The sort is stable, so with no dates the last in the list wins.
    submitted.sort(key=lambda a: (bool(a.get("ground_truth")), a.get("updated_at") or ""))
    quintuples = list(_quintuples(submitted[-1].get("result") or [], text))
    carried = {key: data[key] for key in CARRIED if key in data}
    return {**carried, "text": text, "comparative": bool(quintuples), "quintuples": quintuples}


def _quintuples(results: Sequence[Record], text: str) -> Iterator[Record]:
    regions = {r["id"]: _read_region(r["value"], text) for r in results if r["type"] == "labels"}
    links = [(r["from_id"], r["to_id"]) for r in results if r["type"] == "relation"]
    marks = _marks(regions, links)
    # A link means the same whichever way it was drawn.
    linked: dict[Mark, set[Mark]] = defaultdict(set)
    for first, second in ((marks[a], marks[b]) for a, b in links if marks[a] != marks[b]):
        if first.label.startswith(OPINION) == second.label.startswith(OPINION):
            names = f"{_name(first, text)} is linked to {_name(second, text)}"
            raise ValueError(f"{names}: link each opinion to its subject, object and aspect")
        linked[first].add(second)
        linked[second].add(first)
    for mark in sorted(set(marks.values())):
        if mark.label.startswith(OPINION):
            yield from _combinations(mark, sorted(linked[mark]), text)
        elif not linked[mark]:
            raise ValueError(f"{_name(mark, text)} is linked to no opinion: link or delete it")


def _read_region(value: Record, text: str) -> tuple[str, Offsets]:
    start, end, labels = value["start"], value["end"], value["labels"]
    found = text[start:end]
    if not 0 <= start < end <= len(text) or not found.strip():
        raise ValueError(f"the region at {start}:{end} holds none of the text")
    if len(labels) != 1 or not (labels[0] in LINKED_ROLES or labels[0].startswith(OPINION)):
        raise ValueError(f"{found!r} is labelled {labels}: give it one label from the config")
    if _visible(value.get("text") or found) != _visible(found):
        raise ValueError(
            f"the offsets of {value['text']!r} point at {found!r}: "
            "mark it again, using the config that `coqe label export` wrote"
        )
    # A drag or a double click often takes a space along.
    start += len(found) - len(found.lstrip())
    return labels[0], (start, start + len(found.strip()))


def _visible(text: str) -> str:
    """The editor's copy of a region's text merges spaces, and spells a line break as \\n."""
    return "".join(shown(text).replace("\\n", "").split())


def _marks(
    regions: dict[str, tuple[str, Offsets]], links: Sequence[tuple[str, str]]
) -> dict[str, Mark]:
    groups = {name: {name} for name in regions}
    for a, b in links:
        if regions[a][0] == regions[b][0]:
            merged = groups[a] | groups[b]
            groups |= dict.fromkeys(merged, merged)
    return {
        name: Mark(
            pieces=tuple(sorted({regions[member][1] for member in group})),
            label=regions[name][0],
            ids=tuple(sorted(group)),
        )
        for name, group in groups.items()
    }


def _combinations(opinion: Mark, linked: Sequence[Mark], text: str) -> Iterator[Record]:
    choices = (
        [mark.pieces for mark in linked if mark.label == role] or [()] for role in LINKED_ROLES
    )
    for elements in product(*choices):
        spans = (make_span(text, pieces) for pieces in elements)
        yield {
            **dict(zip(LINKED_ROLES, spans, strict=True)),
            "opinion": make_span(text, opinion.pieces),
            "preference": opinion.label.removeprefix(OPINION),
        }


def _name(mark: Mark, text: str) -> str:
    return f"the {mark.label.partition(':')[0]} {text[slice(*mark.pieces[0])]!r}"
