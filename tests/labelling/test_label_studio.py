import json
import random
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from app_coqe.commands.label import app
from app_coqe.labelling.annotations import read_export, to_record
from app_coqe.labelling.tasks import certainty, labelling_config, to_task
from datasets_coqe.corpus import read_corpus
from datasets_coqe.records import ELEMENTS, make_span

TEXT = "👨‍🚒A and B\r\nare lighter than C😀"


def submitted(task, result=None):
    result = task["predictions"][0]["result"] if result is None else result
    return {"id": 41, "data": task["data"], "annotations": [{"result": result}]}


def round_trip(record):
    scored = {**record, "quintuples": [q | {"score": 1} for q in record["quintuples"]]}
    back = to_record(submitted(json.loads(json.dumps(to_task(scored, 0.5)))))
    return [
        {**row, "quintuples": {json.dumps(q, sort_keys=True) for q in row["quintuples"]}}
        for row in (record, back)
    ]


def region(word, label, shift=0):
    start = TEXT.index(word) + shift
    value = {"start": start, "end": start + len(word), "text": word, "labels": [label]}
    return {"id": word, "type": "labels", "value": value}


def link(source, target):
    return {"type": "relation", "from_id": source, "to_id": target, "direction": "right"}


def corrected(*result):
    return submitted({"data": {"text": TEXT}}, list(result))


def test_the_round_trip_loses_nothing():
    rng = random.Random(0)
    choices = [[], [(3, 4)], [(9, 10)], [(3, 4), (9, 10)], [(29, 31)]]
    for row in range(300):
        quintuples = [
            {role: make_span(TEXT, rng.choice(choices[: 2 + row % 4])) for role in ELEMENTS}
            | {"opinion": make_span(TEXT, rng.choice([[(16, 23)], [(12, 15), (16, 23)]]))}
            | {"preference": rng.choice(["better", "better", "COM+"])}
            for _ in range(rng.randrange(7))
        ]
        record = {"row": row, "source": "a.csv", "meta": {"stars": 5}, "text": TEXT}
        before, after = round_trip(
            record | {"comparative": bool(quintuples), "quintuples": quintuples}
        )
        assert after == before


@pytest.mark.parametrize("name", ["camera", "car", "ele"])
def test_the_corpora_survive_the_round_trip(data_dir, name):
    for record in read_corpus(name, "validation", data_dir):
        before, after = round_trip(record)
        assert after == before


def test_tasks_fit_the_config_and_count_the_same_in_utf16():
    quintuple = dict.fromkeys(ELEMENTS, make_span(TEXT, [(29, 31)])) | {
        "preference": 'a<"b',
        "score": 1,
    }
    task = to_task({"text": TEXT, "quintuples": [quintuple]}, 0.5)
    config = ElementTree.fromstring(labelling_config(['a<"b']))
    shown = task["data"][config.find("Text").get("value").removeprefix("$")]
    assert len(shown.encode("utf-16-le")) == 2 * len(TEXT)
    regions = [r for r in task["predictions"][0]["result"] if r["type"] == "labels"]
    assert {r["value"]["labels"][0] for r in regions} == {
        x.get("value") for x in config.iter("Label")
    }
    assert {(r["from_name"], r["to_name"]) for r in regions} == {
        (config.find("Labels").get("name"), config.find("Text").get("name"))
    }


def test_a_near_miss_lowers_the_certainty_and_is_not_filled_in():
    record = {"text": TEXT, "quintuples": [{"score": 0.4}]}
    assert certainty(record, 0.5) == pytest.approx(0.6)
    assert certainty(record, 0.4) == 0.5 < certainty({"quintuples": []}, 0.4)
    assert certainty({"quintuples": [], "verdicts": [{"form": "comparative"}]}, 0.4) == 0.5
    assert to_task(record, 0.5)["predictions"][0]["result"] == []


def test_a_correction_drawn_in_the_editor():
    task = corrected(
        region("A ", "subject"),
        region("B", "subject"),
        region("C", "object"),
        region("lighter", "opinion: better"),
        link("A ", "lighter"),
        link("lighter", "B"),
        link("lighter", "C"),
    )
    task["annotations"][0]["updated_at"] = "2026-02-01"
    task["annotations"].append({"result": [], "updated_at": "2026-01-01"})
    found = [[q[r] and q[r]["text"] for r in ELEMENTS] for q in to_record(task)["quintuples"]]
    assert found == [["A", "C", None, "lighter"], ["B", "C", None, "lighter"]]


def test_one_error_names_every_faulty_task():
    tasks = [
        corrected(region("A", "subject")),
        corrected(region("A", "subject"), region("C", "object"), link("A", "C")),
        corrected(region("lighter", "opinion: better", shift=2)),
        corrected(region("A", "PERSON")),
        corrected(link("A", "C")),
        {"text": TEXT, "label": []},
    ]
    expected = [
        "linked to no opinion",
        "is linked to the",
        "point at",
        "one label",
        "format",
        "MIN",
    ]
    with pytest.raises(ValueError) as raised:
        read_export(enumerate(tasks, 1), "export.json")
    for line, words in zip(str(raised.value).splitlines()[1:], expected, strict=True):
        assert words in line and line.startswith(("  task 41:", "  task 6:"))


def test_export_then_import(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reviews = ["It arrived on Monday.", "", "😀 The G6 is lighter than the G7.", "途观比奇骏省油。"]
    lines = [json.dumps({"review": text, "stars": row}) for row, text in enumerate(reviews)]
    (tmp_path / "reviews.jsonl").write_text("\n".join(lines))

    def run(command):
        return CliRunner().invoke(app, command, catch_exceptions=False)

    assert run("export reviews.jsonl -o tasks.json --label best").exit_code == 0
    tasks = json.loads((tmp_path / "tasks.json").read_bytes())
    scores = [task["predictions"][0]["score"] for task in tasks]
    assert len(tasks) == 3 and scores == sorted(scores)
    assert "opinion: best" in (tmp_path / "tasks.xml").read_text()
    with pytest.raises(ValueError, match="has been submitted"):
        run("import tasks.json -o labelled.jsonl")

    skipped = {"data": {"text": "Later."}, "annotations": [{"was_cancelled": True, "result": []}]}
    (tmp_path / "export.json").write_text(json.dumps([*map(submitted, tasks), skipped]))
    assert "Left out 1 task" in run("import export.json -o labelled.jsonl").output
    records = list(map(json.loads, (tmp_path / "labelled.jsonl").read_bytes().splitlines()))
    assert all(record["text"] == reviews[record["meta"]["stars"]] for record in records)
    assert {q["opinion"]["text"] for r in records for q in r["quintuples"]} >= {"lighter"}
