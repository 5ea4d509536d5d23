"""What a workbook hides stays out, and a small one cannot take gigabytes."""

import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from app_coqe.files.reviews import read_reviews
from app_coqe.files.tables import read_table

A, B = "The G6 has a worse zoom than the G7", "It is lighter than my old camera"
SECRET = "Our margin is better than theirs, so keep this quiet"


def ods(path, rows, columns=""):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<table:table table:name="S">{columns}{"".join(rows)}</table:table>'
        archive.writestr("content.xml", f"<office:spreadsheet>{table}</office:spreadsheet>")
    return path


def ods_row(*texts, attributes="", start=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = "".join(map(cell.format, texts))
    return f"<table:table-row {attributes}>{start}{cells}</table:table-row>"


def test_hidden_sheets_are_skipped_and_named(tmp_path, capsys):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("Shown").write_column("A1", ["review", A])
        for name, hide in ("Internal", "hide"), ("Macro", "very_hidden"):
            sheet = book.add_worksheet(name)
            sheet.write_column("A1", ["review", SECRET])
            getattr(sheet, hide)()
    assert [review["text"] for review in read_reviews([tmp_path / "a.xlsx"])] == [A]
    shown = capsys.readouterr().err
    assert "skipped the hidden sheet 'Internal'" in shown and "hidden sheet 'Macro'" in shown
    assert list(read_table(tmp_path / "a.xlsx")) == [(2, {"review": A})]


def test_hidden_rows_and_columns_are_skipped_and_counted(tmp_path, capsys):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet("S")
        sheet.write("B2", "product")
        sheet.merge_range("B3:B5", "G6")
        sheet.write_column("C2", ["review", SECRET, SECRET, SECRET])
        sheet.write_column("D2", ["text", SECRET, A, B])
        sheet.set_row(2, options={"hidden": True})
        sheet.set_column("C:C", options={"hidden": True})
        sheet.set_column("F:XFD", options={"hidden": True})
    reviews = [(r["text"], r["meta"]) for r in read_reviews([tmp_path / "a.xlsx"])]
    assert reviews == [(A, {"product": "G6"}), (B, {"product": "G6"})]
    assert "1 hidden or filtered row and 1 hidden column of sheet 'S'" in capsys.readouterr().err


def test_ods_hides_rows_and_columns_too(tmp_path):
    hidden = 'table:visibility="filter" table:number-rows-repeated="2"'
    rows = [ods_row("text", "review"), ods_row(B, SECRET, attributes=hidden), ods_row(SECRET, A)]
    path = ods(tmp_path / "a.ods", rows, '<table:table-column table:visibility="collapse"/>')
    assert list(read_table(path)) == [(4, {"review": A})]


def test_an_xls_file_says_that_its_hidden_rows_are_read(capsys):
    reviews = read_reviews([Path(__file__).with_name("hidden.xls")])
    assert [r["text"] for r in reviews] == ["It is lighter than the G7.", "This row is hidden."]
    shown = capsys.readouterr().err
    assert "hidden columns are read too" in shown and "the hidden sheet 'Internal'" in shown


def test_a_stray_cell_far_away_is_refused_before_the_sheet_loads(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["review", A])
        sheet.write("Z1048576", " ")
    gap = ods_row(attributes='table:number-rows-repeated="1048574"')
    last = ods_row("x", start='<table:table-cell table:number-columns-repeated="25"/>')
    for path in tmp_path / "a.xlsx", ods(tmp_path / "a.ods", [ods_row(A), gap, last]):
        with pytest.raises(ValueError, match="row 1,048,576 and column 26, .* 5,000,000 empty"):
            list(read_reviews([path]))


def test_formatting_far_away_is_no_obstacle(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["review", A])
        sheet.write_blank("Z1048576", None, book.add_format({"bold": True}))
    assert list(read_table(tmp_path / "a.xlsx")) == [(2, {"review": A})]


def test_a_workbook_that_unpacks_to_a_huge_cell_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b"<sst><si><t>" + b"a" * 31_000_000)
    with pytest.raises(ValueError, match="unpacks to 31 MB, and the limit"):
        list(read_reviews([tmp_path / "a.xlsx"]))
