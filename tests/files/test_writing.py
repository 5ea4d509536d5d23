import csv
import json
import zipfile

import pyarrow.parquet
import pytest
from python_calamine import CalamineWorkbook

from app_coqe.files import workbook
from app_coqe.files.outputs import atomic_output
from app_coqe.files.results import COLUMNS, json_line, write_quintuples
from app_coqe.terminal import describe

TEXT = "好。=朗逸比速腾低很多\x1b[2J\x9b"
QUINTUPLE = {
    "subject": {"text": "=朗逸", "start": 2, "end": 5},
    "object": {"text": "速腾", "start": 6, "end": 8},
    "aspect": None,
    "opinion": {"text": "低", "start": 8, "end": 9},
    "extent": {"text": "很多", "start": 9, "end": 11},
    "preference": "better",
    "score": 0.9,
    "sentence": {"start": 2, "end": len(TEXT)},
}
META = {"id": "007", "score": -5, "order": 2**60 + 1, "@tags": ["a"]}
RECORDS = [
    {"row": 0, "source": "a.csv", "text": "Fine.", "quintuples": [], "meta": META},
    {"row": 1, "source": "a.csv", "text": TEXT, "quintuples": [QUINTUPLE], "meta": META},
    {"row": 0, "source": "b.csv", "text": TEXT, "quintuples": [QUINTUPLE], "meta": {"shop": "X"}},
]


def table(folder, suffix, records=RECORDS):
    (folder / "records").write_bytes(b"".join(map(json_line, records)))
    write_quintuples(folder / "records", folder / f"out{suffix}", suffix)
    return folder / f"out{suffix}"


def sheets(path):
    book = CalamineWorkbook.from_path(path)
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }


def test_csv_opens_in_excel_and_runs_no_formula(tmp_path):
    content = table(tmp_path, ".csv").read_bytes().decode()
    assert content[0] == "\ufeff"
    first, second = csv.DictReader(content[1:].splitlines())
    assert first == {
        "source": "a.csv", "row": "1", "subject": "'=朗逸", "object": "速腾", "aspect": "",
        "opinion": "低", "preference": "better", "score": "0.9", "extent": "很多",
        "sentence": "'" + TEXT[2:], "id": "007", "meta.score": "-5", "order": str(2**60 + 1),
        "'@tags": '["a"]', "shop": "",
    }  # fmt: skip
    assert (second["id"], second["shop"]) == ("", "X")


def test_xlsx_and_parquet_hold_the_same_unchanged_values(tmp_path):
    header, *rows = sheets(table(tmp_path, ".xlsx"))["Quintuples"]
    expected = pyarrow.parquet.read_table(table(tmp_path, ".parquet")).to_pylist()
    for row, same in zip(rows, expected, strict=True):
        assert {k: None if v == "" else v for k, v in zip(header, row, strict=True)} == same
    keys = ("subject", "id", "meta.score", "order")
    assert [expected[0][key] for key in keys] == ["=朗逸", "007", -5, str(2**60 + 1)]


def test_a_table_with_no_comparisons_still_has_its_header(tmp_path):
    assert sheets(table(tmp_path, ".xlsx", RECORDS[:1])) == {"Quintuples": [list(COLUMNS)]}
    assert pyarrow.parquet.read_schema(table(tmp_path, ".parquet", [])).names == list(COLUMNS)


def test_text_stays_text_in_a_workbook(tmp_path):
    texts = ["=1+1", "{=A1}", "http://example.com", "a\0_x0041_\r\nb"]
    texts += ["<r><t>a</t></r>", "<r>a & b</r>"]
    workbook.write_workbook(tmp_path / "a.xlsx", {"a/b": [{"=x": text} for text in texts]})
    assert sheets(tmp_path / "a.xlsx") == {"a b": [["=x"], *([text] for text in texts)]}
    markup = zipfile.ZipFile(tmp_path / "a.xlsx").read("xl/worksheets/sheet1.xml")
    assert b"<f" not in markup and b"hyperlink" not in markup


def test_excels_limits_lose_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 2)
    long = "a" * 40_000 + "😀" * 30_000
    rows = [{"text": text, "n": n} for n, text in enumerate(["x", "y", long])]
    workbook.write_workbook(tmp_path / "a.xlsx", {"Rows": iter(rows)})
    found = sheets(tmp_path / "a.xlsx")
    assert [row[0] for row in found["Rows"]] == ["text", "x", "y"]
    header, (*pieces, number) = found["Rows (2)"]
    assert header[1] == "text (continued 1)" and number == 2
    assert "".join(pieces) == long
    assert max(len(piece.encode("utf-16-le")) for piece in pieces) <= 2 * 32_767


def test_an_output_spares_inputs_and_other_files(tmp_path):
    source, link = tmp_path / "in.csv", tmp_path / "link.csv"
    source.write_text("kept")
    link.symlink_to(source)
    refusals = [([source], True, "also an input"), ([], False, "--overwrite")]
    for inputs, overwrite, message in refusals:
        with pytest.raises(ValueError, match=message), atomic_output(link, inputs, overwrite):
            pass
    with pytest.raises(KeyboardInterrupt), atomic_output(source, [], True) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert source.read_text() == "kept"
    assert sorted(tmp_path.iterdir()) == [source, link]


def test_a_replaced_file_stays_private(tmp_path):
    (tmp_path / "a").touch(mode=0o600)
    with atomic_output(tmp_path / "a", [], True) as draft:
        draft.write_text("new")
    assert (tmp_path / "a").read_text() == "new"
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o600


def test_terminals_are_sent_no_control_characters():
    assert describe(RECORDS[1]).splitlines() == [
        "=朗逸比速腾低很多\\x1b[2J\\x9b",
        "  subject     =朗逸",
        "  object      速腾",
        "  aspect      -",
        "  opinion     低",
        "  extent      很多",
        "  preference  better (score 0.90)",
    ]
    record = {"text": TEXT + "\u2028\u202e"}
    assert json_line(record).decode()[:-1].isprintable()
    assert json.loads(json_line(record)) == record
