from benchmarks.verdict_cases import CASES, failing
from runtime_coqe import load_extractor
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


def test_a_name_is_read_with_a_neighbour_that_compares(pipe):
    (verdict,) = pipe("I also own a Dravix. This one is far easier to clean.")["verdicts"]
    assert (verdict["name"]["text"], verdict["outcome"]) == ("Dravix", "loss")


def test_what_the_exits_let_through_is_read_as_it_is_without_them():
    texts = [f"It came on Monday. {case['review']} The box was blue." for case in read_rows(CASES)]
    fast, ungated = (load_extractor(gate=gate)(texts) for gate in (True, False))
    for key in ("quintuples", "verdicts"):
        kept = [
            one in every[key]
            for some, every in zip(fast, ungated, strict=True)
            for one in some[key]
        ]
        assert len(kept) > 10 and all(kept)
