"""What a user of transformers tries first."""

import json

import evaluate
import pytest
import torch
from datasets import Dataset
from transformers import AutoModel, pipeline

import metrics_coqe
from app_coqe.commands.score import score as score_command
from datasets_coqe.features import FINDINGS
from modeling_coqe import FOLDER, COQEConfig, COQEForQuintupleExtraction

TEXTS = ["The K3 is faster than the K5.", "It came on Monday.", "新款比老款安静。"]


@pytest.fixture(scope="module")
def model():
    return AutoModel.from_pretrained(FOLDER, trust_remote_code=True)


def test_the_model_extracts_by_itself(model):
    records = model.extract(TEXTS)
    assert [len(record["quintuples"]) for record in records] == [1, 0, 1]
    assert records[0]["quintuples"][0]["opinion"]["text"] == "faster"
    assert model.extract(TEXTS[1]) == records[1]
    assert model.extract(TEXTS[0], threshold=1)["quintuples"] == []


def test_a_pipeline_takes_loaded_objects_and_saves_them(model, tokenizer, tmp_path):
    ids = tokenizer(TEXTS).input_ids
    pipe = pipeline("quintuple-extraction", model=model, tokenizer=tokenizer, device="cpu")
    assert pipe(TEXTS) == model.extract(TEXTS) == model.extract(TEXTS, tokenizer)
    assert tokenizer(TEXTS).input_ids == ids
    pipe.save_pretrained(tmp_path)
    again = pipeline("quintuple-extraction", model=tmp_path, trust_remote_code=True, device="cpu")
    assert again(TEXTS) == again.model.extract(TEXTS) == pipe(TEXTS)
    assert again.tokenizer(TEXTS).input_ids == ids


def test_a_model_saved_alone_asks_for_a_tokenizer(every_head, tokenizer, tmp_path):
    every_head.save_pretrained(tmp_path)
    loaded = COQEForQuintupleExtraction.from_pretrained(tmp_path).train()
    with pytest.raises(ValueError, match=r"extract\(texts, tokenizer\)"):
        loaded.extract(TEXTS)
    assert loaded.extract(TEXTS, tokenizer) == every_head.extract(TEXTS, tokenizer)
    assert loaded.training and not every_head.training


def test_hidden_states_and_attentions_come_when_asked_for(every_head, tokenizer):
    inputs = tokenizer(TEXTS, padding=True, return_tensors="pt")
    assert list(every_head(**inputs)) == ["sentence_logits", "emissions"]
    every_head.set_attn_implementation("eager")
    output = every_head(**inputs, output_hidden_states=True, output_attentions=True)
    assert [one.shape for one in output.hidden_states] == [(*inputs.input_ids.shape, 32)] * 4
    assert len(output.attentions) == 3
    torch.testing.assert_close(every_head(**inputs, return_dict=False), output[:2])


def test_a_text_beyond_the_encoder_is_named_or_truncated(model, tokenizer):
    with pytest.raises(ValueError, match="702 tokens .* truncation=True"):
        model(**tokenizer("good " * 700, return_tensors="pt"))
    cut = tokenizer("good " * 700, truncation=True, return_tensors="pt")
    assert model(**cut).emissions.shape[1] == model.config.max_tokens


def test_labels_are_named(model):
    assert model.config.id2label == {0: "worse", 1: "equal", 2: "better", 3: "different"}
    own = {"preferences": ["up", "down"], "outcomes": ["win", "loss"]}
    assert COQEConfig(**model.config.to_dict() | own).label2id == {"up": 0, "down": 1}


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


def test_names_and_verdicts_pass_through_datasets_and_scoring(
    every_head, tokenizer, tmp_path, capsys
):
    records = pipeline("quintuple-extraction", model=every_head, tokenizer=tokenizer)(TEXTS)
    assert all(any(record[key] for record in records) for key in FINDINGS)
    columns = {key: [record[key] for record in records] for key in FINDINGS}
    rows = Dataset.from_dict(columns, features=FINDINGS)
    assert without_nulls(rows.to_dict()) == without_nulls(columns)

    metric = evaluate.load(metrics_coqe.FOLDER)
    for predictions in (records, rows):
        assert (
            metric.compute(predictions=predictions, references=records)["exact_quintuple_f1"] == 1
        )
    file = tmp_path / "records.jsonl"
    file.write_text("\n".join(map(json.dumps, records)))
    score_command(file, file, as_json=True)
    assert json.loads(capsys.readouterr().out)["scores"]["exact_quintuple_f1"] == 1
