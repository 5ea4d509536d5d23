from benchmarks.verdict_cases import CASES, failing
from training_coqe.review_labels import read_rows


def test_the_shipped_model_gives_the_report_its_verdicts():
    cases = list(read_rows(CASES))
    assert len(failed := failing(cases)) <= len(cases) // 10, failed


def test_the_pipeline_gives_verdicts_with_their_form_and_evidence(pipe):
    text = "Arrived late. It keeps freezing. Get a Veltro instead."
    (verdict,) = pipe(text)["verdicts"]
    assert (verdict["name"]["text"], verdict["outcome"]) == ("Veltro", "win")
    assert (verdict["form"], verdict["against"]) == ("advice", None)
    assert text[verdict["evidence"]["start"] : verdict["evidence"]["end"]].endswith("instead.")
