"""Running only some layers of any BERT-like encoder."""

import copy
from typing import Any

import torch
from torch import nn


class _GivenStates(nn.Module):
    """Stands in for the embeddings, whose signature differs from one encoder to the next."""

    def forward(self, *args: Any, **kwargs: Any) -> torch.Tensor:
        tensors = (value for value in (*args, *kwargs.values()) if torch.is_tensor(value))
        return next(tensor for tensor in tensors if tensor.is_floating_point())


def find_layers(encoder: nn.Module) -> tuple[str, nn.ModuleList]:
    for name, module in encoder.named_modules():
        if isinstance(module, nn.ModuleList) and len(module) == encoder.config.num_hidden_layers:
            return name, module
    raise ValueError(f"{type(encoder).__name__} has no stack of layers; use a BERT-like encoder")


def run_top_layers(
    encoder: nn.Module, count: int, states: torch.Tensor, mask: torch.Tensor
) -> torch.Tensor:
    """The encoder's own forward pass builds the masks and positions that its layers expect."""
    name, layers = find_layers(encoder)
    top = _replaced(encoder, name, layers[-count:])
    top = _replaced(top, "embeddings", _GivenStates())
    if hasattr(top, "embeddings_project"):
        top = _replaced(top, "embeddings_project", nn.Identity())
    return top(inputs_embeds=states, attention_mask=mask).last_hidden_state


def _replaced(module: nn.Module, path: str, replacement: nn.Module) -> nn.Module:
    """A view of `module` with one descendant swapped. It shares all weights."""
    name, _, rest = path.partition(".")
    view = copy.copy(module)
    child = _replaced(module._modules[name], rest, replacement) if rest else replacement
    view._modules = {**module._modules, name: child}
    return view
