"""Names and verdicts in results: written, shown, counted, read back and checked."""

import csv
import json

import pyarrow.parquet
import pytest
from python_calamine import CalamineWorkbook

from app_coqe.files.results import JSONL_SUFFIXES, TABLE_SUFFIXES
from app_coqe.files.tables import read_table
from app_coqe.report.sources import is_result, read_results
from app_coqe.runs.job import Job
from app_coqe.runs.runner import run
from app_coqe.terminal import describe
from datasets_coqe.labelled import build_records

TEXT = "Fine. The =K5 has a better zoom and grip. Get a D70 instead."


def span(words):
    return {"text": words, "start": TEXT.index(words), "end": TEXT.index(words) + len(words)}


QUINTUPLE = {
    "subject": span("=K5"), "object": None, "aspect": span("zoom"), "opinion": span("better"),
    "preference": "better", "score": 0.8, "sentence": {"start": 6, "end": 41},
}  # fmt: skip
COMPARED = {
    "name": span("=K5"), "outcome": "win", "against": None, "aspects": [span("zoom"), span("grip")],
    "cue": span("better"), "form": "comparative", "score": 0.9, "evidence": {"start": 6, "end": 41},
}  # fmt: skip
ADVISED = COMPARED | {
    "outcome": "loss", "against": span("D70"), "aspects": [], "cue": None, "form": "advice",
    "evidence": {"start": 42, "end": len(TEXT)},
}  # fmt: skip
RECORD = {
    "text": TEXT,
    "quintuples": [QUINTUPLE],
    "names": [span("=K5") | {"own": 0.1}, span("D70") | {"own": 0.0}],
    "verdicts": [COMPARED, ADVISED],
}
REVIEW = {"row": 0, "source": "a.csv", "text": TEXT, "meta": {"name": "Ann"}}
FIRST_ROW = {
    "source": "a.csv", "row": 0, "name": "=K5", "outcome": "win",
    "against": "(the reviewed product)", "aspects": "zoom; grip", "cue": "better",
    "form": "comparative", "score": 0.9, "evidence": TEXT[6:41], "meta.name": "Ann",
}  # fmt: skip


def write(path, record=RECORD, **options):
    job = Job(lambda: lambda texts: [record] * len(texts))
    return run(job, [REVIEW], path, suffixes=JSONL_SUFFIXES + TABLE_SUFFIXES, **options)


def test_a_result_is_read_back_as_it_was_written(tmp_path, capsys):
    write(tmp_path / "a.jsonl").show()
    assert "Read 1 row: 1 comparison, 2 verdicts, 0 errors." in capsys.readouterr().err
    assert list(read_results([tmp_path / "a.jsonl"], extent=False)) == [REVIEW | RECORD]


def test_a_model_with_no_verdict_head_leaves_no_trace_of_verdicts(tmp_path, capsys):
    for name in "a.csv", "a.jsonl", "a.xlsx":
        write(tmp_path / name, {"text": TEXT, "quintuples": [QUINTUPLE]}).show()
    assert "verdict" not in capsys.readouterr().err and len(list(tmp_path.iterdir())) == 3
    assert CalamineWorkbook.from_path(tmp_path / "a.xlsx").sheet_names == ["Quintuples"]
    [record] = read_results([tmp_path / "a.jsonl"], extent=False)
    assert record.keys().isdisjoint({"names", "verdicts"})


def test_a_workbook_has_a_sheet_of_verdicts_and_still_serves_as_labels(tmp_path):
    write(tmp_path / "a.xlsx")
    book = CalamineWorkbook.from_path(tmp_path / "a.xlsx")
    header, first, second = book.get_sheet_by_name("Verdicts", load_merged_cells=False).to_python()
    assert dict(zip(header, first, strict=True)) == FIRST_ROW
    assert second[3:8] == ["loss", "D70", "", "", "advice"]
    [labelled] = build_records(read_table(tmp_path / "a.xlsx"), "a.xlsx")
    assert len(labelled["quintuples"]) == 1


def test_a_flat_format_has_its_verdicts_in_a_file_beside_it(tmp_path):
    write(tmp_path / "a.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "a.verdicts.parquet").to_pylist()[0] == FIRST_ROW
    write(tmp_path / "a.csv")
    beside = tmp_path / "a.verdicts.csv"
    rows = list(csv.DictReader(beside.read_text("utf-8-sig").splitlines()))
    assert [(row["name"], row["outcome"]) for row in rows] == [("'=K5", "win"), ("'=K5", "loss")]
    with pytest.raises(ValueError, match="a .jsonl result"):
        is_result(beside, None)


def test_the_file_beside_is_replaced_only_when_asked_and_never_left_stale(tmp_path):
    (tmp_path / "a.verdicts.csv").write_text("mine\nof old")
    with pytest.raises(ValueError, match="a.verdicts.csv already exists"):
        write(tmp_path / "a.csv")
    write(tmp_path / "a.csv", {"text": TEXT, "quintuples": []}, overwrite=True)
    [header] = (tmp_path / "a.verdicts.csv").read_text().splitlines()
    assert "against" in header


def test_verdicts_are_described_for_a_person():
    assert describe(RECORD | {"quintuples": []}).splitlines() == [
        "The =K5 has a better zoom and grip.",
        "  verdict     =K5 wins against (the reviewed product) (score 0.90)",
        "  aspects     zoom; grip",
        "  cue         better",
        "  form        comparative",
        "",
        "Get a D70 instead.",
        "  verdict     =K5 loses to D70 (score 0.90)",
        "  aspects     -",
        "  cue         -",
        "  form        advice",
    ]


FAULTY_VERDICTS = [
    {"name": None}, {"name": span("D70") | {"text": "D80"}}, {"outcome": "better"}, {"against": {}},
    {"aspects": None}, {"aspects": ["zoom"]}, {"cue": "better"}, {"form": "hint"}, {"score": 2},
    {"evidence": {"start": 0, "end": 999}}, {"evidence": {"start": 0.5, "end": 9}},
]  # fmt: skip


@pytest.mark.parametrize(
    "change",
    [{"verdicts": [COMPARED | fault]} for fault in FAULTY_VERDICTS]
    + [{"verdicts": None}, {"verdicts": [{}]}, {"names": {}}, {"names": [span("D70")]}]
    + [{"names": [span("D70") | {"own": 0.5, "start": 0}]}, {"names": [span("D70") | {"own": 9}]}],
)
def test_a_faulty_name_or_verdict_is_refused(tmp_path, change):
    (tmp_path / "a.jsonl").write_text(json.dumps(REVIEW | RECORD | change))
    with pytest.raises(ValueError, match="a.csv, row 0: this is not a record"):
        list(read_results([tmp_path / "a.jsonl"], extent=False))
