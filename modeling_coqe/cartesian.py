"""Stages 2 and 3 of the paper: a linear filter and a linear preference classifier."""

import torch
from torch import nn
from torch.nn.functional import cross_entropy

from .tagging import ELEMENTS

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

    def forward(self, words: torch.Tensor) -> tuple[torch.Tensor]:
        """Each word's share in both classifiers' logits: see `decoding.cartesian_candidates`."""
        weight = torch.cat([self.filter.weight, self.preference.weight])
        bias = torch.cat([self.filter.bias, self.preference.bias])
        weight = weight.reshape(len(bias), len(ELEMENTS), -1)
        votes = torch.einsum("swef,lef->swel", words.to(weight.dtype), weight)
        return (torch.cat([votes, bias.expand_as(votes[:, :, :1])], dim=2).float(),)


def word_vectors(emissions: torch.Tensor, words: torch.Tensor) -> torch.Tensor:
    """[hᵉ; h] as [sentence, word, element, feature]. Equation 7 averages these over a span."""
    shared = words.float()[:, :, None].expand(-1, -1, len(ELEMENTS), -1)
    return torch.cat([emissions, shared], dim=-1)
