import json

import pytest
import torch
from transformers import AutoConfig, AutoModel

from modeling_coqe import COQEConfig, COQEForQuintupleExtraction
from modeling_coqe.anchored import role_loss
from modeling_coqe.cartesian import QuadrupleClassifier
from modeling_coqe.decoding import cartesian_candidates
from modeling_coqe.encoder_layers import run_top_layers
from runtime_coqe.folders import SHIPPED
from training_coqe.features import Example
from training_coqe.pairing import quadruples

SMALL = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2, "vocab_size": 50}


def small_encoder(kind="bert"):
    return AutoConfig.for_model(kind, pad_token_id=1, **SMALL)


@pytest.mark.parametrize(
    "kind", ["bert", "roberta", "xlm-roberta", "distilbert", "electra", "mpnet", "modernbert"]
)
def test_running_the_top_layers_again_gives_the_encoders_own_output(kind):
    encoder = AutoModel.from_config(small_encoder(kind)).eval()
    ids, mask = torch.randint(2, 50, (2, 9)), (torch.arange(9) < torch.tensor([[9], [6]])).long()
    whole = encoder(input_ids=ids, attention_mask=mask, output_hidden_states=True)
    again = run_top_layers(encoder, 2, whole.hidden_states[-3], mask)
    torch.testing.assert_close(again[mask.bool()], whole.last_hidden_state[mask.bool()])


@pytest.mark.parametrize("method", ["anchored", "cartesian"])
def test_a_saved_model_loads_whole(method, tmp_path):
    model = COQEForQuintupleExtraction(COQEConfig(small_encoder(), method=method)).eval()
    with torch.no_grad():
        for weight in model.parameters():
            weight.normal_(std=0.1)
    model.save_pretrained(tmp_path)
    loaded = COQEForQuintupleExtraction.from_pretrained(tmp_path)
    torch.testing.assert_close(loaded.state_dict(), model.state_dict())
    ids = torch.randint(2, 50, (2, 7))
    torch.testing.assert_close(loaded(ids).emissions, model(ids).emissions)
    assert (tmp_path / "pipeline_coqe.py").exists()
    assert json.loads((tmp_path / "config.json").read_text())["format_version"] == 2


def test_a_plain_encoder_is_refused(tmp_path):
    AutoModel.from_config(small_encoder()).save_pretrained(tmp_path)
    with pytest.raises(ValueError, match="not a coqe model"):
        COQEForQuintupleExtraction.from_pretrained(tmp_path)


def test_a_newer_format_is_refused(tmp_path):
    COQEConfig(small_encoder(), format_version=99).save_pretrained(tmp_path)
    with pytest.raises(ValueError, match="upgrade coqe"):
        COQEConfig.from_pretrained(tmp_path)


def test_the_shipped_model_is_small_and_loads_as_float32():
    model = AutoModel.from_pretrained(SHIPPED, trust_remote_code=True)
    assert type(model).__name__ == "COQEForQuintupleExtraction"
    assert {weight.dtype for weight in model.parameters()} == {torch.float32}
    assert sum(file.stat().st_size for file in SHIPPED.iterdir() if file.is_file()) < 50e6


def test_summed_word_votes_equal_the_papers_classifiers_over_span_vectors():
    torch.manual_seed(0)
    classifier, words = QuadrupleClassifier(6, 4), torch.randn(1, 8, 4, 6)
    spans = [[(0, 1), (3, 3)], [], [(4, 6)], [(2, 2), (7, 7)]]
    vectors, _ = quadruples(Example(None, True, []), spans, words[0], [])
    votes, bias = (tensor.detach().numpy() for tensor in classifier(words))
    found = list(cartesian_candidates(spans, votes[0], bias))
    valid = classifier.filter(vectors).log_softmax(1)[:, 1].tolist()
    assert [one.evidence[0] for one in found] == pytest.approx(valid, abs=1e-5)
    assert [one.preference for one in found] == classifier.preference(vectors).argmax(1).tolist()


def test_the_filter_weighs_invalid_quadruples_by_lambda():
    classifier = QuadrupleClassifier(1, 4)
    for weight in classifier.parameters():
        torch.nn.init.zeros_(weight)
    loss = classifier.loss(torch.ones(2, 4), torch.tensor([-1, 2]))
    two, four = torch.tensor([2.0, 4.0]).log()
    torch.testing.assert_close(loss, (0.4 * two + two + four) / 2)


def test_the_role_loss_wants_every_gold_filler_above_zero():
    gold = torch.tensor([[True, True, False]])
    assert role_loss(torch.tensor([[9.0, 9, -9]]), gold) < 0.01
    assert role_loss(torch.tensor([[9.0, -3, -9]]), gold) > 1
