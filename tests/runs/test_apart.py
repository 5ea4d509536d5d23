"""A job in a process of its own, as a large report runs its model."""

import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil
import pytest

from app_coqe.report.job import LARGE_BYTES
from app_coqe.runs.extraction import Options, extraction_job
from app_coqe.runs.job import Job
from app_coqe.runs.runner import run

REVIEWS = [{"row": 0, "source": "a", "text": "The G6 has a worse zoom than the G7.", "meta": {}}]


def test_the_result_is_the_same(tmp_path):
    job = extraction_job(Options())
    run(job, REVIEWS, tmp_path / "here.jsonl")
    run(replace(job, apart=True), REVIEWS, tmp_path / "apart.jsonl")
    assert (tmp_path / "apart.jsonl").read_bytes() == (tmp_path / "here.jsonl").read_bytes()
    assert json.loads((tmp_path / "apart.jsonl").read_bytes())["quintuples"]


@pytest.mark.parametrize(
    "load, error, message",
    [(partial(int, "bad"), ValueError, "bad"), (partial(os._exit, 1), OSError, "was killed")],
)
def test_a_failure_there_is_raised_here(tmp_path, load, error, message):
    with pytest.raises(error, match=message):
        run(Job(load, apart=True), REVIEWS, tmp_path / "out.jsonl")


@pytest.mark.parametrize(
    "stop",
    [lambda pid: os.killpg(pid, signal.SIGINT), lambda pid: os.kill(pid, signal.SIGKILL)],
    ids=["ctrl-c", "kill"],
)
def test_a_large_report_that_is_stopped_leaves_no_process(tmp_path, stop):
    lines = (f"The G{row} has a worse zoom than the G7." for row in range(LARGE_BYTES // 40))
    (tmp_path / "reviews.csv").write_text("\n".join(["review", *lines]))
    process = subprocess.Popen(
        [Path(sys.executable).with_name("coqe"), "report", "reviews.csv"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.default_int_handler),
    )
    records = tmp_path / "report.html.partial" / "records"
    while not (records.exists() and records.stat().st_size):
        assert process.poll() is None
        time.sleep(0.05)
    assert psutil.Process(process.pid).children()
    stop(process.pid)
    # The pipe closes only when every process that inherited it has ended.
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode and records.stat().st_size
