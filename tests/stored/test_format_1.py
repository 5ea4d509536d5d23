"""What release 0.1.0 stored. The model is a tiny one with random weights."""

from pathlib import Path

import pytest

from app_coqe.files.results import read_records
from app_coqe.report import Settings, build_report
from runtime_coqe import load_extractor

STORED = Path(__file__).with_name("format-1")


@pytest.mark.parametrize("backend", ["torch", "onnx"])
def test_a_model_gives_the_records_that_it_gave(backend):
    stored = list(read_records(STORED / "model-records.jsonl"))
    extract = load_extractor(STORED / "model", backend=backend)
    assert stored[0]["quintuples"] and extract([one["text"] for one in stored]) == stored


def test_a_result_opens_with_its_corrections_and_aliases():
    settings = Settings(aliases=STORED / "aliases.csv", corrections=STORED / "corrections.csv")
    report = build_report(read_records(STORED / "result.jsonl"), settings)
    assert [(entry.rival, entry.outcome) for entry in report.entries] == [
        ("Lumora K70", "win"),
        ("Veltro M2", "win"),
        ("Lumora K90", "win"),
    ]
    assert report.left_out["rejected"] == 1 and not report.unused_corrections
