import json
from dataclasses import dataclass

import pytest

from app_coqe.runs.job import Job
from app_coqe.runs.journal import open_journal
from app_coqe.runs.runner import CHUNK_ROWS, run

ROWS = 2 * CHUNK_ROWS + 10


@dataclass
class Shouting:
    """Upper-cases texts. It fails on "bad", and is interrupted at the text `stop_at`."""

    stop_at: str | None = None
    fingerprint: str = "one"
    seen: int = 0

    def __call__(self, texts):
        if self.stop_at in texts:
            raise KeyboardInterrupt
        if "bad" in texts:
            raise RuntimeError("no good")
        self.seen += len(texts)
        return [{"text": text, "loud": text.upper()} for text in texts]


def reviews(texts=None):
    texts = texts or [f"review {row}" for row in range(ROWS)]
    return [{"row": n, "source": "a", "text": text, "meta": {}} for n, text in enumerate(texts)]


@pytest.fixture
def output(tmp_path):
    """An output whose run was stopped in its last chunk."""
    with pytest.raises(KeyboardInterrupt):
        run(Job(lambda: Shouting(f"review {ROWS - 1}")), reviews(), tmp_path / "out.jsonl")
    assert not (tmp_path / "out.jsonl").exists()
    return tmp_path / "out.jsonl"


@pytest.mark.parametrize("lost_bytes", [0, 1, 30, 3000])
def test_a_run_resumes_after_its_last_whole_chunk(output, lost_bytes):
    with (output.parent / "out.jsonl.partial" / "records").open("rb+") as file:
        file.truncate(file.seek(0, 2) - lost_bytes)
    function = Shouting()
    summary = run(Job(lambda: function), reviews(), output)
    assert function.seen == 10 + CHUNK_ROWS * bool(lost_bytes)
    assert list(output.parent.iterdir()) == [output]
    assert summary == run(Job(Shouting), reviews(), output.with_name("whole.jsonl"))
    assert output.read_bytes() == output.with_name("whole.jsonl").read_bytes()


@pytest.mark.parametrize(
    "job, rows, changed",
    [
        (Job(Shouting), reviews()[:-1], "input"),
        (Job(lambda: Shouting(fingerprint="two")), reviews(), "model"),
        (Job(Shouting, {"--threshold": 0.5}), reviews(), "--threshold"),
    ],
)
def test_a_changed_run_does_not_resume(output, job, rows, changed):
    with pytest.raises(ValueError, match=f"the {changed} changed"):
        run(job, rows, output)
    assert (output.parent / "out.jsonl.partial" / "records").stat().st_size
    run(job, rows, output, overwrite=True)
    assert len(output.read_bytes().splitlines()) == len(rows)


def test_two_runs_cannot_share_an_output(tmp_path):
    with open_journal(tmp_path / "out.jsonl"), pytest.raises(OSError, match="another run"):
        run(Job(Shouting), reviews(), tmp_path / "out.jsonl")


def test_a_failing_row_is_named_and_the_rest_go_on(capsys):
    rows = reviews(["a", "bad", "too long", "", "b"])
    rows[2]["error"] = "past the limit"
    summary = run(Job(Shouting), rows, None)
    summary.show()
    printed, shown = capsys.readouterr()
    records = list(map(json.loads, printed.splitlines()))
    assert [record["loud"] for record in records] == ["A", "", "", "", "B"]
    assert [record["text"] for record in records] == [row["text"] for row in rows]
    assert "Read 5 rows (1 blank): 2 errors." in shown
    assert "a, row 1: the model failed" in shown and "a, row 2: past the limit" in shown
    assert summary.exit_code == 3


def test_a_model_that_fails_on_everything_leaves_no_result(tmp_path):
    with pytest.raises(ValueError, match="every review"):
        run(Job(Shouting), reviews(["bad", "bad"]), tmp_path / "out.jsonl")
    assert not list(tmp_path.iterdir())
