"""A real scheduler whose workers go away."""

import json

import pytest

from app_coqe.runs import cluster, runner
from app_coqe.runs.job import Job


def load_counter():
    return lambda texts: [{"length": len(text)} for text in texts]


def test_a_run_that_loses_every_worker_ends_and_can_resume(tmp_path, monkeypatch, capsys):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "NO_WORKER_MINUTES", 0)
    monkeypatch.setattr(runner, "CHUNK_ROWS", 1)
    reviews = [{"row": row, "source": "a.csv", "text": "x" * row} for row in range(9)]
    output = tmp_path / "out.jsonl"
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=tmp_path,
    ) as local:

        def lose_the_worker(summary, records):
            local.sync(local.workers[0].close)

        with monkeypatch.context() as patch, pytest.raises(OSError, match="no worker joined"):
            patch.setattr(runner.Summary, "add", lose_the_worker)  # once a chunk is written
            runner.run(Job(load_counter, scheduler=local.scheduler_address), reviews, output)
    assert "The same command goes on" in capsys.readouterr().err and not output.exists()

    runner.run(Job(load_counter), reviews, output)
    assert "Resuming after" in capsys.readouterr().err
    assert [json.loads(line)["length"] for line in output.read_text().splitlines()] == [*range(9)]
