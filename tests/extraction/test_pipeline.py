import pytest
from datasets import Dataset
from transformers.pipelines.pt_utils import KeyDataset

TEXTS = ["The K3 is faster than the K5.", "It came on Monday.", "新款比老款安静。"]


def test_every_kind_of_input_gives_the_same_records(pipe):
    expected = pipe(TEXTS)
    dataset = Dataset.from_dict({"text": TEXTS})
    assert [record["comparative"] for record in expected] == [True, False, True]
    assert pipe(TEXTS[0]) == expected[0]
    assert pipe(dataset) == pipe(dataset["text"]) == pipe(KeyDataset(dataset, "text")) == expected
    assert list(pipe(text for text in TEXTS)) == pipe(TEXTS, batch_size=8) == expected
    assert pipe([]) == []


def test_the_threshold_drops_lower_scores(pipe):
    (quintuple,) = pipe(TEXTS[0])["quintuples"]
    assert pipe(TEXTS[0], threshold=quintuple["score"])["quintuples"] == [quintuple]
    assert pipe(TEXTS[0], threshold=quintuple["score"] + 0.001)["quintuples"] == []


def test_without_splitting_a_text_is_one_sentence(pipe):
    text = f"{TEXTS[1]} {TEXTS[0]}"
    assert pipe(text)["quintuples"][0]["sentence"]["start"] == len(TEXTS[1]) + 1
    assert pipe(text, split=False)["quintuples"][0]["sentence"]["start"] == 0


def test_a_discontinuous_opinion_lists_its_parts(pipe):
    (quintuple,) = pipe("新款没有老款安静。")["quintuples"]
    assert [part["text"] for part in quintuple["opinion"]["parts"]] == ["没有", "安静"]


def test_bad_input_is_named(pipe):
    with pytest.raises(TypeError, match="text 1 is int"):
        pipe(["fine", 3])
    with pytest.raises(ValueError, match="between 0 and 1"):
        pipe("fine", threshold=50)
    with pytest.raises(TypeError, match="treshold"):
        pipe("fine", treshold=0.5)
