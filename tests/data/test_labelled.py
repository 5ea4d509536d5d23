import pytest

from app_coqe.files.results import json_line, write_quintuples
from app_coqe.files.tables import read_table
from datasets_coqe.elements import read_element
from datasets_coqe.labelled import build_records

TEXT = "😀 With its zoom, it beats the G7 and the G7X, but the G7 is lighter."
LABELS = ("worse", "equal", "better", "different")
ROW = {"text": TEXT, "subject": "it", "object": "G7X", "opinion": "beats", "preference": "better"}


def span(word, after="", text=TEXT):
    start = text.index(after + word) + len(after)
    return {"text": word, "start": start, "end": start + len(word)}


BEATS = {
    "subject": span("it", ", "),
    "object": span("G7X"),
    "aspect": None,
    "opinion": span("beats"),
    "preference": "better",
}
RECORD = {"text": TEXT, "comparative": True, "quintuples": [BEATS]}


def build(*rows, labels=LABELS):
    return build_records(enumerate(rows, 2), "mine.csv", labels)


def test_offsets_strings_and_table_rows_give_the_same_record():
    typed = {" Text": TEXT, "Subject": " it ", "Object": "G7X", "Aspect": "-", "Opinion": "beats"}
    for row in (RECORD, {"text": TEXT, "quintuples": [ROW]}, ROW, typed | {"Preference": "Better"}):
        assert build(row) == build(row, labels=None) == [RECORD]


def test_rows_of_one_text_are_one_record_and_empty_cells_mean_no_comparison():
    plain = {"text": "Nice.", "opinion": "", "preference": ""}
    both, none = build(ROW, plain, ROW | {"object": "G7#1", "text": f" {TEXT} "}, ROW)
    assert both["quintuples"] == [BEATS, BEATS | {"object": span("G7")}]
    assert none == {"text": "Nice.", "comparative": False, "quintuples": []}


@pytest.mark.parametrize(
    ("written", "text", "offsets"),
    [
        ("G7 #2", "G7 or G7X or G7", (13, 15)),
        ("Pen #2", "Pen #2 or Pen", (0, 6)),
        ("G7", "两台G7s", (2, 4)),
        ("G7", "G7比G7X轻", (0, 2)),
        (5, "The 5 beats the 500", (4, 5)),
        ("not as", "It is not\xa0 as good", (6, 13)),
    ],
)
def test_a_string_is_found(written, text, offsets):
    found = read_element(written, text)
    assert (found["start"], found["end"], found["text"]) == (*offsets, text[slice(*offsets)])


def test_parts_are_kept():
    opinion = {**span("beats the G7 and"), "parts": [span("beats"), span("and")]}
    assert read_element(opinion, TEXT) == opinion


def test_one_error_names_every_faulty_row():
    with pytest.raises(ValueError) as raised:
        build(
            ROW,
            ROW | {"object": "G7", "preference": "best"},
            {"text": TEXT, "quintuples": [BEATS | {"subject": span("it") | {"start": 0}}]},
            ROW | {"aspect": {"start": 5, "end": 500}},
            ROW | {"aspect": "lens"},
            ROW | {"opinion": ""},
            ROW | {"text": ""},
            ROW | {"aspekt": "zoom"},
            ROW | {"outcome": "good"},
            *[{"text": TEXT}] * 4,
        )
    expected = [
        "mine.csv has rows to correct",
        "row 3: object: 'G7' is ambiguous",
        "row 3: preference: unknown label 'best'",
        "row 4: subject: bad offsets",
        "row 5: aspect: bad offsets",
        "row 6: aspect: 'lens' is not in the text",
        "row 7: opinion: it is empty",
        "row 8: it needs its text",
        "row 9: aspect: it is missing; rename 'aspekt'",
        "row 10: outcome: 'good'",
        "rows 11-14: it needs `quintuples`",
    ]
    for line, start in zip(str(raised.value).splitlines(), expected, strict=True):
        assert line.strip().startswith(start)


def test_any_label_is_accepted_when_none_are_given():
    [record] = build(ROW | {"preference": "COM+", "outcome": "Win"}, labels=None)
    assert record["quintuples"] == [BEATS | {"preference": "COM+", "outcome": "win"}]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".parquet"])
def test_the_spreadsheets_of_coqe_extract_are_read_back(tmp_path, suffix):
    text = "- The =A1 is lighter than the 500"
    gold = {
        "subject": span("=A1", text=text),
        "object": span("500", text=text),
        "aspect": None,
        "opinion": span("lighter", text=text),
        "preference": "better",
    }
    found = gold | {"score": 0.9, "sentence": {"start": 0, "end": len(text)}}
    meta = {"Subject": "an email's subject line", "text": "another column"}
    record = {"row": 7, "source": "a.csv", "text": text, "meta": meta, "quintuples": [found]}
    (tmp_path / "out.jsonl").write_bytes(json_line(record))
    write_quintuples(tmp_path / "out.jsonl", tmp_path / f"out{suffix}", suffix)
    [back] = build_records(read_table(tmp_path / f"out{suffix}"), "out")
    assert (back["text"], back["quintuples"], str(back["row"])) == (text, [gold], "7")
