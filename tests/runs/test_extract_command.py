"""`coqe extract` as a user runs it: real processes, and the shipped model."""

import csv
import json
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from importlib.metadata import version
from itertools import takewhile
from pathlib import Path

import pytest

from app_coqe.runs.runner import CHUNK_ROWS

BIN = Path(sys.executable).parent
ROWS = 9000
COMPARISON = "The G6 has a worse zoom than the G7."


def extract(*arguments, **options):
    command = [BIN / "coqe", "extract", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)
    assert "Traceback" not in done.stderr
    return done


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None
        time.sleep(0.02)


def whole_chunks(output):
    """A kill can cut a write short, and only whole chunks are resumed from."""
    records = Path(f"{output}.partial") / "records"
    return records.read_bytes().count(b"\n") // CHUNK_ROWS if records.exists() else 0


def start_writing(source, output, *arguments):
    """Start a run, and return once it has written a chunk more than was there."""
    before = whole_chunks(output)
    command = [BIN / "coqe", "extract", source, "-o", output, *arguments]
    process = subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        # A test suite run in the background inherits a deaf ear to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for(lambda: whole_chunks(output) > before, process)
    return process


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("extract") / "reviews.csv"
    kinds = ["The G{} is lighter than the R6.", "It came in {} days.", "A{}的油耗比速腾低很多。"]
    lines = [f"{row:05},{kinds[row % 3].format(row)}\n" for row in range(ROWS)]
    path.write_text("id,review\n" + "".join(lines), "utf-8")
    return path


@pytest.fixture(scope="module")
def unbroken(source):
    done = extract(source, "-o", source.with_name("whole.jsonl"))
    assert done.returncode == 0 and f"Read {ROWS:,} rows" in done.stderr
    return source.with_name("whole.jsonl").read_bytes()


def test_each_row_gets_a_record(unbroken):
    records = list(map(json.loads, unbroken.splitlines()))
    assert [(r["row"], r["meta"]["id"]) for r in records] == [(n, f"{n:05}") for n in range(ROWS)]
    assert any(record["quintuples"] for record in records)


def test_text_is_described_for_a_person():
    assert "  preference  " in extract("--text", COMPARISON).stdout
    assert "cannot read" in extract("--text", "Эта камера намного лучше, чем старая.").stdout


def test_redirected_windows_output_takes_any_text():
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "比" in extract("--help", env=windows).stdout
    assert "速腾" in extract("--text", "朗逸的油耗比速腾低很多。", env=windows).stdout


def test_the_version_is_that_of_the_package():
    printed = subprocess.check_output([BIN / "coqe", "--version"], text=True)
    assert printed == f"coqe {version('coqe')}\n"


def test_threads_leave_the_result_alone():
    one, three = (extract("-", "--threads", count, input=COMPARISON).stdout for count in "13")
    assert json.loads(one)["quintuples"] and one == three


def test_standard_input_goes_to_standard_output():
    done = extract("-", input=f"{COMPARISON}\nЭта камера лучше.\n{'x' * 1_000_001}\n")
    good, foreign, long = map(json.loads, done.stdout.splitlines())
    assert good["quintuples"] and foreign["unreadable"] and "limit" in long["error"]
    assert "Unreadable: 1 row" in done.stderr and "stdin, row 2" in done.stderr
    assert done.returncode == 3


def test_a_spreadsheet_shows_the_extent(tmp_path):
    extract("--text", "朗逸的油耗比速腾低很多。", "--extent", "-o", tmp_path / "a.csv")
    row, *_ = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert row["extent"] == "很多"


@pytest.mark.parametrize(
    "arguments, message",
    [
        ([], "either files"),
        (["missing.csv", "-o", "new.jsonl"], "missing.csv: No such file"),
        (["a.csv", "-o", "a.csv", "--overwrite"], "also an input"),
        (["a.csv", "-o", "new.docx"], "end its name in .jsonl"),
    ],
)
def test_a_mistake_gets_a_message_and_changes_nothing(tmp_path, arguments, message):
    (tmp_path / "a.csv").write_text(COMPARISON)
    done = extract(*arguments, cwd=tmp_path)
    assert done.returncode == 1 and message in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [COMPARISON]


def test_a_run_survives_ctrl_c_a_kill_and_a_full_disk(source, unbroken, tmp_path):
    output = tmp_path / "out.jsonl"
    process = start_writing(source, output)
    process.send_signal(signal.SIGINT)
    shown = process.communicate()[1]
    assert process.returncode == 130 and "goes on" in shown and "Traceback" not in shown

    process = start_writing(source, output)
    process.kill()
    process.communicate()

    limit = len(unbroken) * 3 // 4
    full = extract(
        source, "-o", output,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )  # fmt: skip
    assert full.returncode == 1 and "goes on" in full.stderr and not output.exists()

    assert "--no-split changed" in extract(source, "-o", output, "--no-split").stderr
    assert "Resuming after" in extract(source, "-o", output).stderr
    assert output.read_bytes() == unbroken
    assert list(tmp_path.iterdir()) == [output]


@pytest.fixture
def cluster(tmp_path):
    """The address of a scheduler, its two workers, and a way to start another."""
    distributed = pytest.importorskip("distributed")
    contact = tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def dask(*arguments):
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [BIN / "dask", *arguments, *local, "--scheduler-file", contact]
            environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
            process = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        dask("scheduler", "--port", "0")
        start_worker = partial(dask, "worker", "--nthreads", "1", "--no-nanny")
        workers = [start_worker(), start_worker()]
        with distributed.Client(scheduler_file=str(contact), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, workers, start_worker


def test_a_cluster_that_loses_its_workers_says_so_and_goes_on(source, unbroken, cluster, tmp_path):
    address, workers, start_worker = cluster
    output = tmp_path / "out.jsonl"
    process = start_writing(source, output, "--scheduler", address)
    process.kill()
    process.communicate()

    process = start_writing(source, output, "--scheduler", address)
    for worker in workers:
        worker.kill()
    shown = takewhile(lambda line: "No worker is connected" not in line, process.stderr)
    assert "Resuming after" in "".join(shown)
    assert process.poll() is None and not output.exists()
    start_worker()
    process.communicate(timeout=600)
    assert process.returncode == 0
    assert output.read_bytes() == unbroken
