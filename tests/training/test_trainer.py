import re
from pathlib import Path

import pytest
import torch
from transformers import AutoTokenizer, Trainer, TrainingArguments

from datasets_coqe.builder import build
from datasets_coqe.download import SHA256
from modeling_coqe import FOLDER, COQEConfig, COQEForQuintupleExtraction
from modeling_coqe.tokenizing import ReviewTokenizer
from modeling_coqe.torch_network import own_tokenizer
from training_coqe import COQECollator, preprocess
from training_coqe.features import collate, make_examples

PAGE = Path(__file__).parents[2] / "docs" / "fine-tuning.md"
# No model would take 新款 for the aspect untaught.
CAR = "新款比老款安静。\t1\n[[];[3&老 4&款];[0&新 1&款];[5&安 6&静];[-1]]\n"


@pytest.fixture(scope="module")
def tokenizer():
    return AutoTokenizer.from_pretrained(FOLDER, trust_remote_code=False)


def test_the_example_of_the_docs_learns_and_scores(tmp_path, monkeypatch):
    for file in SHA256:
        path = tmp_path / "corpora" / file
        path.parent.mkdir(parents=True, exist_ok=True)
        copies = 400 if "train" in file else 1
        path.write_text(CAR * copies if "Car" in file else "x\t0\n", "utf-8")
    build(tmp_path / "coqe", tmp_path / "corpora")
    monkeypatch.chdir(tmp_path)
    (example,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    names = {}
    exec(example, names)
    untaught = COQEForQuintupleExtraction.from_pretrained(FOLDER)
    assert untaught.extract("新款比老款安静。")["quintuples"][0]["preference"] == "better"
    assert names["scores"]["exact_quintuple_f1"] == 1
    saved = COQEForQuintupleExtraction.from_pretrained("my-car-model")
    assert saved.extract(names["car"]["validation"]["text"], split=False) == names["found"]
    assert untaught.config.gate_threshold is not None and saved.config.gate_threshold is None
    assert saved.extract(
        car := names["car"]["validation"]["text"], as_corpus=True
    ) == saved.extract(car)


def test_rows_collate_to_the_batches_of_our_own_loop(written, tokenizer):
    config = COQEConfig(lowercase=True, max_tokens=16)
    records = written[::40]
    tokenize = ReviewTokenizer(own_tokenizer(tokenizer), True, 16)
    rows = preprocess(records, tokenizer, config, split=False)
    assert len(rows) > len(records)
    expected = collate(make_examples(records, tokenize), config)
    assert not expected.pop("cases").any()
    torch.testing.assert_close(COQECollator(config)(list(rows)), expected)


def test_evaluation_gives_a_loss_and_leaves_the_gate(written, tokenizer, tmp_path):
    model = COQEForQuintupleExtraction.from_pretrained(FOLDER)
    trainer = Trainer(model, TrainingArguments(tmp_path), COQECollator(model.config))
    assert trainer.evaluate(preprocess(written[:12], tokenizer, model.config))["eval_loss"] > 0
    assert model.config.gate_threshold is not None


def test_what_trainer_cannot_teach_is_refused(written, tokenizer):
    with pytest.raises(ValueError, match="coqe train"):
        COQECollator(COQEConfig(method="cartesian"))
    with pytest.raises(ValueError, match="knows only up"):
        preprocess(written, tokenizer, COQEConfig(preferences=["up"]))
