"""What calamine does not tell about XLSX and ODS sheets: their size before loading, what is hidden.

It loads a sheet as one rectangle, so a small file can ask for gigabytes.
"""

import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import IO
from xml.parsers import expat

MAX_EMPTY_CELLS = 5_000_000  # or ten for each filled cell, if that is more
MAX_PACKING = 100  # real workbooks unpack to 5 to 30 times their size
ANY_PACKING_BYTES = 30_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
_MAX_ROWS, _MAX_COLUMNS = 1_048_576, 16_384

Attributes = dict[str, str]


@dataclass
class Layout:
    """Rows and columns count from 0, at A1."""

    height: int = 0
    width: int = 0
    filled: int = 0
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)

    def fill(self, rows: range, columns: range, is_hidden: bool) -> None:
        self.filled += 1
        self.height, self.width = max(self.height, rows.stop), max(self.width, columns.stop)
        if is_hidden:
            self.hidden_rows.update(rows[:_MAX_ROWS])

    def check_size(self, name: str) -> None:
        if self.height * self.width - self.filled > max(MAX_EMPTY_CELLS, 10 * self.filled):
            raise ValueError(
                f"sheet {name!r} reaches row {self.height:,} and column {self.width:,}, which is "
                f"past the limit of {MAX_EMPTY_CELLS:,} empty cells; delete the stray cells "
                "(Ctrl+End goes to the last), or save it as CSV"
            )


def read_layouts(stream: IO[bytes]) -> dict[str, Layout]:
    """By sheet name. Empty for the binary formats, XLS and XLSB."""
    if stream.read(2) != b"PK":
        return {}
    try:
        with zipfile.ZipFile(stream) as archive:
            _check_packing(archive)
            if "xl/workbook.xml" in archive.namelist():
                return _xlsx_layouts(archive)
            return _ods_layouts(archive) if "content.xml" in archive.namelist() else {}
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, KeyError, RuntimeError) as error:
        raise ValueError(f"it is not a workbook that can be read ({error})") from None


def _check_packing(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    size = sum(part.file_size for part in parts)
    dense = sum(p.file_size for p in parts if p.file_size > MAX_PACKING * p.compress_size)
    if size > MAX_UNPACKED_BYTES or dense > ANY_PACKING_BYTES:
        raise ValueError(
            f"it unpacks to {size // 10**6:,} MB, and the limit is {MAX_UNPACKED_BYTES // 10**6:,} "
            f"MB, or {ANY_PACKING_BYTES // 10**6} MB if packed over {MAX_PACKING} to 1; "
            "save it as CSV"
        )


def _scan(archive: zipfile.ZipFile, part: str, visit: Callable[[str, Attributes], None]) -> None:
    """Call `visit` at the start of each element, with its name less any prefix."""
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, values: visit(tag.rpartition(":")[2], values)
    with archive.open(part) as file:
        while block := file.read(1 << 20):
            parser.Parse(block)


def _elements(archive: zipfile.ZipFile, part: str, wanted: str) -> list[Attributes]:
    found: list[Attributes] = []
    _scan(archive, part, lambda tag, values: found.append(values) if tag == wanted else None)
    return [{key.rpartition(":")[2]: value for key, value in one.items()} for one in found]


def _xlsx_layouts(archive: zipfile.ZipFile) -> dict[str, Layout]:
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    targets = {link["Id"]: link["Target"].lstrip("/").removeprefix("xl/") for link in links}
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    layouts = {}
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        if sheet.get("state", "visible") == "visible":
            scanner = _XlsxScanner()
            _scan(archive, parts[f"xl/{targets[sheet['id']]}".lower()], scanner.visit)
            layouts[sheet["name"]] = scanner.layout
    return layouts


class _XlsxScanner:
    def __init__(self) -> None:
        self.layout = Layout()
        self._row = self._column = -1
        self._is_hidden = False

    def visit(self, tag: str, values: Attributes) -> None:
        if tag == "c":
            letters = values.get("r", "").rstrip("0123456789")
            self._column = _column_number(letters) if letters else self._column + 1
            self._row = int(values["r"][len(letters) :]) - 1 if letters else self._row
        elif tag in ("v", "is"):
            row, column = self._row, self._column
            self.layout.fill(range(row, row + 1), range(column, column + 1), self._is_hidden)
        elif tag == "row":
            self._row, self._column = int(values.get("r", self._row + 2)) - 1, -1
            self._is_hidden = values.get("hidden") in ("1", "true")
        elif tag == "col" and values.get("hidden") in ("1", "true"):
            columns = range(int(values["min"]) - 1, int(values["max"]))
            self.layout.hidden_columns.update(columns[:_MAX_COLUMNS])


@cache
def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**at for at, letter in enumerate(letters[::-1].upper())) - 1


def _ods_layouts(archive: zipfile.ZipFile) -> dict[str, Layout]:
    scanner = _OdsScanner()
    _scan(archive, "content.xml", scanner.visit)
    for name, layout in scanner.layouts.items():
        layout.check_size(name)  # calamine loads every sheet of an ODS file as it opens
    return scanner.layouts


class _OdsScanner:
    """ODS gives no addresses: each element follows the last, and may stand for many alike."""

    def __init__(self) -> None:
        self.layouts: dict[str, Layout] = {}
        self._layout = Layout()
        self._rows = self._columns = range(0)
        self._is_hidden = False

    def visit(self, tag: str, values: Attributes) -> None:
        is_hidden = values.get("table:visibility", "visible") != "visible"
        if tag == "table":
            self._layout = self.layouts[values.get("table:name", "")] = Layout()
            self._rows = self._columns = range(0)
        elif tag == "table-row":
            self._rows = _following(self._rows, values.get("table:number-rows-repeated"))
            self._columns, self._is_hidden = range(0), is_hidden
        elif tag in ("table-column", "table-cell", "covered-table-cell"):
            self._columns = _following(self._columns, values.get("table:number-columns-repeated"))
            if is_hidden:
                self._layout.hidden_columns.update(self._columns[:_MAX_COLUMNS])
            if "office:value-type" in values:
                self._layout.fill(self._rows, self._columns, self._is_hidden)


def _following(last: range, count: str | None) -> range:
    return range(last.stop, last.stop + int(count or 1))
