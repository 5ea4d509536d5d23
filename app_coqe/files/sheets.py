"""The sheets of a workbook, without what it hides."""

from collections.abc import Iterator, Sequence
from typing import IO, Any

from app_coqe.files.grids import Line, name_cells
from app_coqe.files.layouts import Layout, read_layouts
from app_coqe.files.rows import Table
from app_coqe.terminal import counted, notify


def read_sheets(stream: IO[bytes], name: str, wanted: Sequence[str]) -> Iterator[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    layouts = read_layouts(stream)
    stream.seek(0)
    try:
        with CalamineWorkbook.from_filelike(stream) as book:
            if not layouts:  # calamine does not tell either
                notify(
                    f"{name}: in XLS and XLSB, hidden or filtered rows and hidden columns are read "
                    "too. To leave them out, save it as XLSX."
                )
            for sheet in book.sheets_metadata:
                if sheet.visible != SheetVisibleEnum.Visible:
                    yield Table(iter(()), hidden=f"the hidden sheet {sheet.name!r}")
                    continue
                layout = layouts.get(sheet.name, Layout())
                layout.check_size(sheet.name)
                yield Table(
                    name_cells(_lines(book, sheet.name, layout), wanted, typed=False),
                    sheet=sheet.name if len(book.sheet_names) > 1 else None,
                    is_grid=True,
                    hidden=_hidden_parts(sheet.name, layout),
                )
    except CalamineError as error:
        raise ValueError(f"it is not a workbook that can be read ({error})") from None


def _hidden_parts(name: str, layout: Layout) -> str | None:
    columns = sum(column < layout.width for column in layout.hidden_columns)
    counts = {"hidden or filtered row": len(layout.hidden_rows), "hidden column": columns}
    parts = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
    return f"{parts} of sheet {name!r}; unhide them to have them read" if parts else None


def _lines(book: Any, name: str, layout: Layout) -> Iterator[Line]:
    from python_calamine import CalamineError, MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merges = {start: end[0] for start, end in sheet.merged_cell_ranges}
    except MergedCellsNotSupported:
        sheet, merges = book.get_sheet_by_name(name, load_merged_cells=False), {}
    except CalamineError as error:
        raise ValueError(f"sheet {name!r} is damaged ({error})") from None
    if not sheet.start:
        return
    left = sheet.start[1]
    shown = [i for i in range(sheet.width) if left + i not in layout.hidden_columns]
    merged: dict[int, tuple[int, Any]] = {}  # by column: the last row it covers, and its value
    for row, cells in enumerate(sheet.iter_rows()):
        # A product's name is often merged down over its reviews.
        for index in shown if merges else ():
            if last := merges.get((row, left + index)):
                merged[index] = last, cells[index]
            elif index in merged and row <= merged[index][0]:
                cells[index] = merged[index][1]
        if row not in layout.hidden_rows:
            yield Line(row + 1, [_as_shown(cells[index]) for index in shown])


def _as_shown(cell: Any) -> Any:
    """Excel keeps every number as a float, and shows whole ones without a point."""
    return int(cell) if isinstance(cell, float) and cell % 1 == 0 else cell
