"""Stages 2 and 3 of the paper: a linear filter and a linear preference classifier."""

import torch
from torch import nn
from torch.nn.functional import cross_entropy

from .tagging import ELEMENTS

SPAN_VECTORS = ("both", "encoder", "emissions")
"""The three representations of the paper's Table 7."""
INVALID_WEIGHT = 0.4
"""λ in equation 10."""


class QuadrupleClassifier(nn.Module):
    def __init__(self, span_size: int, preferences: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.1)
        self.filter = nn.Linear(len(ELEMENTS) * span_size, 2)
        self.preference = nn.Linear(len(ELEMENTS) * span_size, preferences)

    def loss(self, quadruples: torch.Tensor, preferences: torch.Tensor) -> torch.Tensor:
        """Equations 9-11 over equation 8's vectors. An invalid quadruple has preference -1."""
        valid, quadruples = preferences >= 0, self.dropout(quadruples)
        weights = quadruples.new_tensor([INVALID_WEIGHT, 1.0])
        filtering = cross_entropy(self.filter(quadruples), valid.long(), weights, reduction="sum")
        ranking = cross_entropy(
            self.preference(quadruples[valid]), preferences[valid], reduction="sum"
        )
        return (filtering + ranking) / len(quadruples)

    def per_element(self) -> tuple[torch.Tensor, torch.Tensor]:
        """Both classifiers as one weight, [logit, element, feature], and one bias."""
        weight = torch.cat([self.filter.weight, self.preference.weight])
        bias = torch.cat([self.filter.bias, self.preference.bias])
        return weight.reshape(len(bias), len(ELEMENTS), -1), bias

    def forward(self, words: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each word's votes, and the bias: see `decoding.cartesian_candidates`."""
        weight, bias = self.per_element()
        return torch.einsum("swef,lef->swel", words.to(weight.dtype), weight), bias


def word_vectors(emissions: torch.Tensor, words: torch.Tensor, kind: str) -> torch.Tensor:
    """[hᵉ; h] as [sentence, word, element, feature]. Equation 7 averages these over a span."""
    shared = words.float()[:, :, None].expand(-1, -1, len(ELEMENTS), -1)
    return torch.cat(
        [emissions * float(kind != "encoder"), shared * float(kind != "emissions")], dim=-1
    )
