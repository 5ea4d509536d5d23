import json

import pytest

from datasets_coqe.vcom import read_vcom

QUINTUPLE = {
    "subject": ["1&&Máy", "2&&A"],
    "object": ["7&&B\xa0Pro"],
    "aspect": [],
    "predicate": ["5&&nhẹ", "6&&hơn"],
    "label": "COM+",
}


def write_reviews(folder, quintuple=QUINTUPLE):
    for number in range(10):
        (folder / f"{number}.txt").write_text(
            f"Máy A/{number}  nhẹ hơn B\xa0Pro.\tMáy A / {number} nhẹ hơn B\xa0Pro .\n"
            f"{json.dumps(quintuple)}\n\nXem thêm:\tXem thêm :\n",
            encoding="utf-8",
        )


def test_offsets_point_into_the_text_as_typed(tmp_path):
    write_reviews(tmp_path)
    assert read_vcom(tmp_path, "test")[0]["quintuples"] == [
        {
            "subject": {"text": "Máy A", "start": 0, "end": 5},
            "object": {"text": "B\xa0Pro", "start": 17, "end": 22},
            "aspect": None,
            "opinion": {"text": "nhẹ hơn", "start": 9, "end": 16},
            "preference": "COM+",
        }
    ]


def test_reviews_are_split_whole_and_held_out_sentences_are_not_trained_on(tmp_path):
    write_reviews(tmp_path)
    train, validation, test = (
        [record["text"] for record in read_vcom(tmp_path, split)]
        for split in ("train", "validation", "test")
    )
    assert (len(train), len(validation), len(test)) == (6, 4, 4)
    assert set(validation) & set(test) == {"Xem thêm:"}
    assert not set(train) & set(validation + test)


@pytest.mark.parametrize("change", [{"label": "BEST"}, {"aspect": ["3&&pin"]}, {"object": None}])
def test_a_malformed_quintuple_is_named(tmp_path, change):
    write_reviews(tmp_path, QUINTUPLE | change)
    with pytest.raises(ValueError, match=r"\.txt, line 2: "):
        read_vcom(tmp_path, "train")
