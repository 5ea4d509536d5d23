"""Which product each row is about, and what `coqe report` says before the model runs."""

import json
import subprocess
import sys

import pytest

from app_coqe.report import Settings, build_report
from app_coqe.report.entries import UNNAMED_PRODUCT
from app_coqe.report.products import show_products


def record(source="a.csv", text="Fine.", **meta):
    return {"row": 0, "source": source, "text": text, "meta": meta, "quintuples": []}


def products(records, **settings):
    reviews = build_report(records, Settings(**settings)).placed.reviews
    return [review.product if review.status == "counted" else None for review in reviews]


def report(folder, *arguments):
    command = [sys.executable, "-c", "from app_coqe.cli import main; main()", "report", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("column", ["app", "Headphone Name", "手机型号", "hotel_name", "遊戲名稱"])
def test_a_column_named_after_a_kind_of_product_is_found(column):
    assert products([record(asin="B01", **{"Reviewer Name": "Ann", column: "G7"})]) == ["G7"]


def test_a_person_is_never_taken_for_the_product():
    row = record(name="Ann", userName="ann", phone="555", 用户名="安", 手机="138")
    assert products([row]) == [UNNAMED_PRODUCT]


def test_a_nested_field_can_name_the_product():
    assert products([record(product={"id": 1, "name": "G7"})]) == ["G7"]
    assert products([record(about={"what": "G7"})], product_column="about.what") == ["G7"]


@pytest.mark.parametrize(
    "source, part, product",
    [
        ("Canon_G6_reviews.csv.gz", "file", "Canon G6"),
        ("Xiaomi 14.5.jsonl", "file", "Xiaomi 14.5"),
        ("小米14的评论.csv", "file", "小米14"),
        ("scraped/G6/reviews.json", "file", "G6"),
        ("G6.xlsx[Page 1]", "file", "G6"),
        ("all.xlsx[Canon G6]", "sheet", "Canon G6"),
        ("G6.xlsx", "sheet", "G6"),
    ],
)
def test_a_file_or_a_sheet_can_name_the_product(source, part, product):
    assert products([record(source)], product_column=part) == [product]


def test_a_real_column_called_file_wins():
    assert products([record(file="G7")], product_column="file") == ["G7"]


def test_a_file_with_no_product_column_is_of_the_chosen_product():
    g7, d70, blank = (record(product=name) for name in ("Canon PowerShot G7", "Nikon D70", ""))
    bare = record("b.csv", "Good.")
    chosen = "Canon PowerShot G7"
    assert products([g7, d70, blank, bare], product="G7") == [chosen, None, None, chosen]
    assert products([d70, bare], product="G7") == [None, "G7"]


def test_only_the_files_that_lack_a_column_are_named(capsys):
    show_products([record(product="G7"), record("b.csv", thing="G6")], Settings())
    shown = capsys.readouterr().err
    assert "from the column 'product'" in shown and "No column of 'b.csv'" in shown


def test_sheets_with_no_product_column_are_not_pooled_in_silence(capsys):
    show_products([record("a.xlsx[G6]"), record("a.xlsx[G7]")], Settings())
    shown = capsys.readouterr().err
    assert "reviews are pooled" in shown and "each sheet's name: 'G6', 'G7'" in shown


def test_the_products_that_names_give_are_shown(capsys):
    show_products([record("G6/data.csv"), record("G7/data.csv")], Settings(product_column="file"))
    assert capsys.readouterr().err == "The file names give 1 product: 'data'.\n"


def test_candidates_are_listed_before_the_model_loads(tmp_path):
    for name in ("G6", "G7"):
        (tmp_path / f"{name}.csv").write_text(f"stars,Gerät,review\n5,{name},It is a fine one.\n")
    shown = report(tmp_path, "G6.csv", "G7.csv", "--model", "./missing").stderr
    assert "--product-column \"Gerät\", which holds 'G6', 'G7'" in shown and "stars" not in shown
    assert "--product-column file, to take each file's name: 'G6', 'G7'" in shown
    assert "no model folder" in shown


def test_a_product_cannot_command_the_terminal(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps(record(product="G7\x1b[2J")))
    shown = report(tmp_path, "a.jsonl", "--product", "Nikon D70").stderr
    assert "closest are: G7\\x1b[2J" in shown and "\x1b" not in shown


def test_a_lower_threshold_is_not_advised_for_a_result(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps(record()))
    shown = report(tmp_path, "a.jsonl").stderr
    assert "No comparisons found" in shown and "--threshold" not in shown


def test_aliases_are_read_in_the_named_encoding(tmp_path):
    (tmp_path / "a.csv").write_bytes("name,product\r\n荣耀,Nikon D70\r\n".encode("gbk"))
    aliases = build_report([record()], Settings(aliases=tmp_path / "a.csv", encoding="gbk")).aliases
    assert {name: side.product for name, side in aliases.items()} == {"荣耀": "Nikon D70"}
