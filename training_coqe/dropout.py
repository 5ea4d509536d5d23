"""Dropout that is cheap on a CPU, where torch's own costs a fifth of a step."""

from functools import lru_cache

import torch
from torch import nn

from .recipe import Recipe

_PERIOD = 2**21


class SlicedDropout(nn.Module):
    """Each mask is a slice, at a random place, of one long mask that is drawn once."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.p = rate

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        if not self.training or not self.p:
            return values
        count, start = values.numel(), int(torch.randint(_PERIOD, ()))
        masks = _masks(self.p, count // _PERIOD + 2, values.dtype, values.device)
        return values * masks[start : start + count].view(values.shape)


@lru_cache(maxsize=8)
def _masks(rate: float, periods: int, dtype: torch.dtype, device: torch.device) -> torch.Tensor:
    kept = torch.rand(_PERIOD, generator=torch.Generator().manual_seed(0)) >= rate
    return (kept / (1 - rate)).repeat(periods).to(device, dtype)


def set_dropout(model: nn.Module, recipe: Recipe) -> None:
    for parent in list(model.modules()):
        is_attention = type(parent).__name__.endswith("SelfAttention")
        for name, child in parent.named_children():
            if isinstance(child, nn.Dropout):
                setattr(
                    parent,
                    name,
                    SlicedDropout(recipe.attention_dropout if is_attention else recipe.dropout),
                )
