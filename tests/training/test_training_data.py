import gzip
import json
import random

import pytest

from modeling_coqe.tagging import ELEMENTS
from training_coqe.calibration import audible_threshold
from training_coqe.fine_tuning import sentence_records, split_by_review
from training_coqe.name_swaps import NameSwapper
from training_coqe.recipe import Recipe, Source
from training_coqe.review_labels import read_labelled
from training_coqe.sources import load_data


def strings(record, name):
    spans = (one[name] for one in record["quintuples"])
    return [span and record["text"][span["start"] : span["end"]] for span in spans]


def test_swapping_names_moves_every_other_span_with_its_text(written):
    swap, rng, changed = NameSwapper(written), random.Random(0), 0
    for record in written:
        swapped = swap(record, rng)
        changed += swapped["text"] != record["text"]
        assert strings(swapped, "aspect") == strings(record, "aspect")
        for before, after in zip(
            strings(record, "subject"), strings(swapped, "subject"), strict=True
        ):
            assert after == before or after in swap.names
    assert changed > 500


def test_a_review_is_cut_into_sentences_that_keep_their_spans(written):
    one, other = [
        record for record in written if record["comparative"] and record["text"][-1] == "."
    ][:2]
    shift = len(one["text"]) + 7
    moved = [
        q
        | {
            name: {edge: q[name][edge] + shift for edge in ("start", "end")}
            for name in ELEMENTS
            if q[name]
        }
        for q in other["quintuples"]
    ]
    review = {
        "text": f"{one['text']} Fine. {other['text']}",
        "quintuples": one["quintuples"] + moved,
    }
    sentences = list(sentence_records(review))
    assert [sentence["comparative"] for sentence in sentences] == [True, False, True]
    assert all(strings(sentences[2], name) == strings(other, name) for name in ELEMENTS)


def test_no_review_is_on_both_sides_of_a_split(written):
    records = [record | {"row": number // 3} for number, record in enumerate(written)]
    train, dev = split_by_review(records, seed=0)
    assert len(train) + len(dev) == len(records)
    assert 0.15 < len(dev) / len(records) < 0.25
    assert not {record["row"] for record in train} & {record["row"] for record in dev}
    with pytest.raises(ValueError, match="label at least"):
        split_by_review(records[:3], seed=0)


def test_labels_find_their_reviews_by_name_and_keep_held_out_ones_apart(tmp_path):
    for folder in ("reviews", "labels"):
        (tmp_path / folder).mkdir()
    (tmp_path / "reviews/shoes.csv").write_text(
        "\ufeffid,review\n4,Fine. A is faster.\n5,Held out\n"
    )
    rows = [
        {"id": 4, "sentences": [[0, 5, []], [6, 18, [[[0, 1], None, None, [5, 11], "better"]]]]},
        {"id": 5, "sentences": [[0, 8, []]]},
    ]
    lines = "\n".join(map(json.dumps, rows))
    (tmp_path / "labels/shoes.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    train, held_out = read_labelled(tmp_path / "reviews", tmp_path / "labels")
    assert [(record["text"], strings(record, "opinion")) for record in train] == [
        ("Fine.", []),
        ("A is faster.", ["faster"]),
    ]
    assert [record["text"] for record in held_out] == ["Held out"]


def test_training_sentences_that_recur_in_dev_or_test_are_dropped(data_dir):
    data = load_data(Recipe("car", encoder="any", data=(Source("car"),)), data_dir)
    texts = {record["text"] for record in data.train[0].records}
    assert 2200 < len(data.train[0].records) <= 2269 - 6
    assert not texts & {record["text"] for record in data.dev["car"]}


@pytest.mark.parametrize(
    ("scores", "expected"),
    [([0.9, 0.5, 0.01], 0.25), ([0.9, 0.12, 0.11, 0.01], 0.1), ([0.9], 0.0)],
)
def test_a_small_dev_set_lowers_the_threshold_only_to_keep_the_model_audible(scores, expected):
    found = [{"quintuples": [{"score": score} for score in scores]}]
    assert audible_threshold([(found, [{"quintuples": [{}] * 8}])], 0.25) == expected
