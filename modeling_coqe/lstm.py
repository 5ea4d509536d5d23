"""The encoder of the paper's LSTM system."""

from typing import Any

import torch
from torch import nn
from transformers import PreTrainedConfig, PreTrainedModel
from transformers.modeling_outputs import BaseModelOutput

from .stage_one import gather_words


class LSTMConfig(PreTrainedConfig):
    model_type = "coqe-lstm"
    num_hidden_layers = 1

    def __init__(
        self, vocab_size: int = 1, embedding_size: int = 1, hidden_size: int = 2, **kwargs: Any
    ) -> None:
        self.vocab_size = vocab_size
        self.embedding_size = embedding_size
        self.hidden_size = hidden_size
        super().__init__(**kwargs)


class LSTMEncoder(PreTrainedModel):
    """One bidirectional layer. The opening token's state is the maximum over the sentence."""

    config_class = LSTMConfig
    _supports_sdpa = True  # it has no attention, so any setting will do

    def __init__(self, config: LSTMConfig) -> None:
        super().__init__(config)
        self.embeddings = nn.Embedding(config.vocab_size, config.embedding_size)
        self.dropout = nn.Dropout(0.1)
        self.directions = nn.ModuleList(
            nn.LSTM(config.embedding_size, config.hidden_size // 2, batch_first=True)
            for _ in range(2)
        )
        self.post_init()

    def get_input_embeddings(self) -> nn.Module:
        return self.embeddings

    def forward(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, **_: Any
    ) -> BaseModelOutput:
        vectors = nn.functional.layer_norm(
            self.embeddings(input_ids), (self.config.embedding_size,)
        )
        vectors = self.dropout(vectors)
        # Each sentence is reversed within its own length, so that padding never comes first.
        mirrored = attention_mask.sum(1, keepdim=True) - attention_mask.cumsum(1)
        forwards, _state = self.directions[0](vectors)
        backwards, _state = self.directions[1](gather_words(vectors, mirrored))
        states = torch.cat([forwards, gather_words(backwards, mirrored)], dim=-1)
        sentence = states.masked_fill(attention_mask[..., None] == 0, -1).amax(1, keepdim=True)
        last = torch.cat([sentence, states[:, 1:]], dim=1)
        return BaseModelOutput(last_hidden_state=last, hidden_states=(vectors, last))
