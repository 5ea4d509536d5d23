import random
from pathlib import Path

import pytest
import torch
from transformers import AutoTokenizer, BertConfig

from modeling_coqe.configuration_coqe import COQEConfig
from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction
from modeling_coqe.settings import UNUSED_GATE
from modeling_coqe.torch_network import torch_extractor
from runtime_coqe.folders import SHIPPED
from training_coqe import exits, gate_lessons
from training_coqe.features import collate, make_examples
from training_coqe.narrowing import narrow_feed_forward
from training_coqe.own_answers import as_passage
from training_coqe.passage_features import collate_passages, make_passage_examples
from training_coqe.passage_scoring import verdict_scores
from training_coqe.passage_swaps import PassageSwapper
from training_coqe.review_labels import passage_record, read_rows
from training_coqe.sources import Data, Pool

WRITTEN = Path(__file__).parents[2] / "labels" / "written"


@pytest.fixture(scope="module")
def passages():
    files = sorted(WRITTEN.glob("verdicts-*.jsonl"))
    return [passage_record(row) for file in files for row in read_rows(file)]


@pytest.fixture(scope="module")
def tokenizer():
    return AutoTokenizer.from_pretrained(SHIPPED, trust_remote_code=True)


def tiny_model(tokenizer):
    torch.manual_seed(0)
    encoder = BertConfig(
        vocab_size=len(tokenizer),
        hidden_size=48,
        num_hidden_layers=3,
        num_attention_heads=2,
        intermediate_size=96,
    )
    settings = {"lowercase": True, "verdicts": True, "anchor_layers": 1}
    return COQEForQuintupleExtraction(COQEConfig(encoder, **settings)).eval()


def words(record, spans):
    return [record["text"][start:end].lower() for start, end in spans]


def test_swapping_names_keeps_every_label_on_its_words(passages):
    swap, rng, changed = PassageSwapper(passages), random.Random(0), 0
    for record in passages[::10]:
        swapped = swap(record, rng)
        changed += swapped["text"].lower() != record["text"].lower()
        names = [span for name in record["names"] for span in name["spans"]]
        named = [index for index, name in enumerate(swapped["names"]) if name["spans"]]
        kept = [one for one in record["verdicts"] if set(one["sides"]) <= {None, *named}]
        for before, after in zip(kept, swapped["verdicts"], strict=True):
            if not any(a < end and start < b for a, b in before["aspects"] for start, end in names):
                assert words(swapped, after["aspects"]) == words(record, before["aspects"])
    assert changed > len(passages) / 20


def test_the_verdict_head_learns_its_labels_and_its_answers_read_back(passages, tokenizer):
    model, taught = tiny_model(tokenizer), [one for one in passages if one["verdicts"]][::150][:24]
    extractor = torch_extractor(model, tokenizer)
    assert verdict_scores(extractor, taught)["f1"] < 0.3
    batch = collate_passages(list(make_passage_examples(taught, extractor.tokenize)))
    optimizer = torch.optim.AdamW(model.parameters(), 5e-3)
    for _ in range(90):
        model(**batch).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    assert verdict_scores(extractor, taught)["f1"] > 0.9
    answers = list(map(as_passage, extractor([one["text"] for one in taught])))
    assert verdict_scores(extractor, answers)["f1"] > 0.9


def test_narrowing_drops_constant_units_and_moves_them_into_the_bias(passages, tokenizer):
    model, ids = tiny_model(tokenizer), torch.randint(5, 999, (2, 9))
    with torch.no_grad():
        for layer in model.encoder.encoder.layer:
            layer.output.dense.weight.normal_(std=0.5)
            layer.intermediate.dense.weight.normal_(std=0.2)[::2] = 0
            layer.intermediate.dense.bias.fill_(1)
        before = model(ids).emissions
        narrow_feed_forward(model, tokenizer, Data([], {}, [Pool("", "", passages)]), 48)
        assert model.encoder.encoder.layer[0].output.dense.weight.shape == (48, 48)
        torch.testing.assert_close(model(ids).emissions, before, atol=0.03, rtol=0)


def test_a_trained_gate_keeps_unseen_comparisons_and_stops_other_sentences(written, tokenizer):
    model = COQEForQuintupleExtraction.from_pretrained(SHIPPED)
    model.config.update(UNUSED_GATE | {"verdicts": False})
    model.gate = type(model.gate)(model.config.encoder.hidden_size, verdicts=False)
    extractor, dev = torch_extractor(model, tokenizer), written[::2]
    data = Data([Pool("", "", written[1::2])], {"dev": dev})
    threshold = exits.set_exits(model, extractor, data, 0, UNUSED_GATE)["gate_threshold"]

    def passed(comparative):
        texts = [one["text"] for one in dev if one["comparative"] == comparative]
        windows = [extractor.tokenize(text, False).windows[0] for text in texts]
        return (extractor.read.gate_scores(windows)[:, 0] >= threshold).mean()

    assert passed(True) >= exits.GATE_RECALL and passed(False) < 0.9


def test_with_little_data_the_exits_are_inherited_and_open_for_the_labels(written, tokenizer):
    model = tiny_model(tokenizer)
    extractor, few = torch_extractor(model, tokenizer), written[:40]
    data = Data([Pool("", "", few)], {"dev": few})
    shut = {"gate_threshold": 9.0, "verdict_gate_threshold": -1.0}
    found = exits.set_exits(model, extractor, data, 0, shut)
    assert found["verdict_gate_threshold"] == -1.0 and found["gate_threshold"] < 1


def test_gate_lessons_mark_the_judged_name_and_teach_only_its_sentence(tokenizer):
    text = "It broke twice. Get a Veltro instead."
    verdict = {"sides": [0, None], "required": True, "cue": [29, 36]}
    record = {"text": text, "names": [{"spans": [[22, 28]], "own": False}], "verdicts": [verdict]}
    tokenize = torch_extractor(tiny_model(tokenizer), tokenizer).tokenize
    first, second = gate_lessons.passage_lessons([record], tokenize)
    assert (first.targets[1], second.targets[1]) == (0, 1)
    for mark, wanted in ((gate_lessons.JUDGED, "veltro"), (gate_lessons.CUE, "instead")):
        assert tokenizer.decode(second.ids[second.marks[:, mark] == 1].tolist()).strip() == wanted


def test_the_flag_lets_one_model_learn_two_conventions(tokenizer):
    model, text = tiny_model(tokenizer), "It is the best."
    empty = dict.fromkeys(["subject", "object", "aspect"])
    quintuple = empty | {"opinion": {"start": 10, "end": 14}, "preference": "better"}
    records = [
        {"text": text, "comparative": True, "quintuples": [quintuple], "as_corpus": True},
        {"text": text, "comparative": False, "quintuples": []},
    ]
    examples = make_examples(records, torch_extractor(model, tokenizer).tokenize)
    optimizer = torch.optim.AdamW(model.parameters(), 3e-3)
    for _ in range(60):
        model(**collate(examples, model.config)).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    assert not model.extract(text, tokenizer, as_corpus=True)["quintuples"]  # not calibrated for it
    model.config.corpus_calibration = [0.2] * 6 + [0.0]
    (found,) = model.extract(text, tokenizer, as_corpus=True)["quintuples"]
    assert found["opinion"]["text"] == "best"
    assert not model.extract(text, tokenizer)["quintuples"]
