import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook
from report_samples import review

from app_coqe.report.counts import VERDICTS

ROOT = Path(__file__).parents[2]
RECORDS = [
    review("=1+1 [s:It] is [p:cheaper] than the [o:D70].", id="5", email="ann@example.com"),
    review("[s:这款]比[o:D70][p:贵]一点", "worse", id="6", email="bo@example.com"),
]


def coqe(*arguments, stdin=None):
    command = [sys.executable, "-c", "from app_coqe.cli import main; main()", "report"]
    return subprocess.run([*command, *arguments], input=stdin, capture_output=True, text=True)


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def sheet(path, name):
    book = CalamineWorkbook.from_path(path)
    header, *rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python()
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.fixture
def result(tmp_path):
    (tmp_path / "result.jsonl").write_text(lines(RECORDS))
    return tmp_path / "result.jsonl"


def test_reviews_become_a_page_and_a_workbook(tmp_path):
    page, book = tmp_path / "report.html", tmp_path / "report.xlsx"
    done = coqe(ROOT / "examples/reviews.csv", "-o", page, "-o", book, "--filter", "rating")
    assert done.returncode == 0, done.stderr
    assert "Products come from the column 'product'" in done.stderr
    products = sheet(book, "products")
    assert sum(row["own_reviews"] for row in products) == 354
    assert sum(row[verdict] for row in products for verdict in VERDICTS) > 200
    assert len(sheet(book, "findings")) > 10
    assert sorted(path.name for path in tmp_path.iterdir()) == ["report.html", "report.xlsx"]


def test_a_result_is_reported_without_its_other_columns(result, tmp_path):
    page, book = tmp_path / "report.html", tmp_path / "report.xlsx"
    assert coqe(result, "-o", page, "-o", book, "--extent").returncode == 0
    english, chinese = sheet(book, "comparisons")
    assert english["sentence"].startswith("=1+1") and chinese["extent_words"] == "一点"
    assert "example.com" not in page.read_text() + str([english, chinese])


def test_results_may_be_piped_or_gzipped(tmp_path):
    (tmp_path / "more.jsonl.gz").write_bytes(gzip.compress(lines(RECORDS[1:]).encode()))
    done = coqe("-", tmp_path / "more.jsonl.gz", "-o", tmp_path / "r.html", stdin=lines(RECORDS))
    assert "3 rows (2 counted, 1 duplicate)" in done.stderr


def test_every_file_of_aliases_and_corrections_applies_or_says_why_not(result, tmp_path):
    files = {
        "--aliases=a.csv": "name,product\nD70,Cannon PowerShot G7 X\n",
        "--aliases=b.csv": "name,product\nnobody,(field)\n",
        "--corrections=c.csv": "id,action,name,product\n,rename,Canon PowerShot G7,Ours\n",
        "--corrections=d.csv": "id,action\nqnothing,flip\n",
    }
    for option, content in files.items():
        (tmp_path / option[-5:]).write_text(content)
    options = (option.replace("=", f"={tmp_path}/") for option in files)
    done = coqe(result, "-o", tmp_path / "r.xlsx", *options)
    assert sheet(tmp_path / "r.xlsx", "products")[0]["product"] == "Ours"
    for message in "mean “Canon PowerShot G7”?", "“nobody” matches nothing", "such as qnothing":
        assert message in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--product", "Cannon G77"], "closest are: Canon PowerShot G7"),
        (["--product-column", "item"], "no column 'item'. The other columns are: 'product'"),
        (["--filter", "stars"], "no column 'stars'"),
        (["-o", "report.pdf"], "end its name in .html or .xlsx"),
    ],
)
def test_mistakes_get_a_message_and_no_file(result, tmp_path, arguments, message):
    done = coqe(result, "-o", tmp_path / "report.html", *arguments)
    assert done.returncode == 1 and message in done.stderr and "Traceback" not in done.stderr
    assert list(tmp_path.iterdir()) == [result]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("edited.jsonl", lines([RECORDS[0] | {"text": "Changed."}]), "run coqe extract again"),
        ("flat.csv", "source,row,subject,object,aspect,opinion,preference,score,sentence\n"
         "a.csv,0,It,G6,,better,better,0.9,It is better than the G6.\n", "a .jsonl result"),
    ],
)  # fmt: skip
def test_a_result_that_would_mislead_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    done = coqe(tmp_path / name, "-o", tmp_path / "report.html")
    assert done.returncode == 1 and message in done.stderr


def test_an_earlier_report_is_kept_unless_asked(result, tmp_path):
    page = tmp_path / "report.html"
    page.write_text("mine")
    assert coqe(result, "-o", page).returncode == 1 and page.read_text() == "mine"
    assert coqe(result, "-o", page, "--overwrite").returncode == 0 and page.read_text() != "mine"


def test_the_audit_of_headings_keeps_no_text(result, tmp_path):
    audit, marks = [sys.executable, ROOT / "benchmarks/aspect_audit.py"], tmp_path / "marks.csv"
    printed = subprocess.check_output([*audit, "sample", result, marks], text=True)
    assert "Price | =1+1 It is [opinion: cheaper] than the D70." in printed
    assert "2 of 2 entries. 2 stand under the largest 1 of 1 headings" in printed
    header, first, second = marks.read_text().splitlines()
    assert re.fullmatch(r"1,\w+,1,", first)
    unread = subprocess.run([*audit, "tally", marks], capture_output=True, text=True)
    assert "needs yes or no" in unread.stderr
    marks.write_text(f"{header}\n{first}yes\n{second}no\n")
    tally = subprocess.check_output([*audit, "tally", marks], text=True)
    assert "1 of 2 fit" in tally and "2 are in the 25 largest columns, 1 both" in tally
