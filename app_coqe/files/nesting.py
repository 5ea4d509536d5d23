"""Fields inside fields, which go by dotted names such as `review.text`."""

from collections.abc import Iterator
from typing import Any

MAX_DEPTH = 100
ABSENT = object()  # the value of a field that a row does not have


def is_too_deep(value: Any) -> bool:
    """Found level by level, since whatever recurses into such a value runs out of stack."""
    level = [value]
    for _ in range(MAX_DEPTH):
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
        if not level:
            return False
    return True


def flattened(cells: dict[str, Any]) -> dict[str, Any]:
    """The cells, with those of each object under dotted names."""
    flat: dict[str, Any] = {}
    for name, cell in cells.items():
        if isinstance(cell, dict):
            flat |= {f"{name}.{key}": value for key, value in flattened(cell).items()}
        else:
            flat[name] = cell
    return flat


def fields(cells: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Like `flattened`, but a name comes once for each item of a list."""
    for name, cell in cells.items():
        for item in _items(name, cell):
            if isinstance(item, dict):
                yield from ((f"{name}.{key}", value) for key, value in fields(item))
            else:
                yield name, item


def take(cells: dict[str, Any], column: str) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Each value of `column`, with the cells around it. A list of reviews gives several."""
    name = column if column in cells else _parent(cells, column)
    if name is None:
        yield ABSENT, cells
        return
    others = {key: cell for key, cell in cells.items() if key != name}
    for item in _items(name, cells[name]):
        if name == column:
            yield item, others
        elif isinstance(item, dict):
            for value, rest in take(item, column[len(name) + 1 :]):
                yield value, others | {name: rest} if rest else others
        else:
            yield ABSENT, others | {name: item}


def _parent(cells: dict[str, Any], column: str) -> str | None:
    return next((name for name in cells if column.startswith(f"{name}.")), None)


def _items(name: str, cell: Any) -> list:
    """Texts listed under `reviews` are several reviews. Under `review` they are pieces of one."""
    if not isinstance(cell, list):
        return [cell]
    is_plural = name.lower().endswith(("s", "list")) or not name.isascii()
    return cell if is_plural or any(isinstance(item, dict) for item in cell) else [cell]
