import pytest
import torch
from transformers import AutoConfig, AutoTokenizer

from modeling_coqe import FOLDER, COQEConfig, COQEForQuintupleExtraction


@pytest.fixture(scope="session")
def tokenizer():
    return AutoTokenizer.from_pretrained(FOLDER, trust_remote_code=False)


@pytest.fixture
def every_head(tokenizer):
    """A small model of random weights, which finds something of every kind in any text."""
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 32}
    encoder = AutoConfig.for_model("bert", num_hidden_layers=3, vocab_size=len(tokenizer), **sizes)
    thresholds = {"threshold": 0, "gate_threshold": -99}
    config = COQEConfig(encoder, verdicts=True, anchor_layers=1, **thresholds)
    model = COQEForQuintupleExtraction(config).eval()
    model.tagger.sentence.bias.data[1] = 9
    return model
