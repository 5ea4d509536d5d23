"""Dropping the feed-forward units of a BERT that reviews need least."""

import random

import torch
from torch import nn

from modeling_coqe.batching import batches_by_length, token_arrays
from modeling_coqe.encoder_layers import find_layers
from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction
from modeling_coqe.torch_network import torch_extractor

from .sources import Data

_TEXTS_PER_POOL = 80
_UNITS_AT_ONCE = 32


@torch.no_grad()
def narrow_feed_forward(
    model: COQEForQuintupleExtraction, tokenizer: object, data: Data, size: int
) -> None:
    """In each layer, the units that stay are refitted to give what all of them gave."""
    if model.config.encoder.intermediate_size <= size:
        return
    layers = find_layers(model.encoder)[1]
    for layer, moments in zip(layers, _moments(model, tokenizer, data), strict=True):
        into, out_of = layer.intermediate.dense, layer.output.dense
        weights = torch.cat([out_of.weight, out_of.bias[:, None]], 1).double()
        kept, fitted = _choose(moments, weights, size)
        into.weight, into.bias = nn.Parameter(into.weight[kept]), nn.Parameter(into.bias[kept])
        out_of.weight = nn.Parameter(fitted[:, :-1].float().contiguous())
        out_of.bias = nn.Parameter(fitted[:, -1].float().contiguous())
        into.out_features = out_of.in_features = size
    model.config.encoder.intermediate_size = size


def _moments(
    model: COQEForQuintupleExtraction, tokenizer: object, data: Data
) -> list[torch.Tensor]:
    """Per layer, the sum of outer products of the units' values, with a 1 for the bias."""
    rng, tokenize = random.Random(0), torch_extractor(model, tokenizer).tokenize
    pools = [pool.records for pool in data.train + 4 * data.passages if pool.records]
    texts = [one["text"] for pool in pools for one in rng.choices(pool, k=_TEXTS_PER_POOL)]
    windows = [window for text in texts for window in tokenize(text, split=False).windows]
    sums: dict[nn.Module, torch.Tensor] = {}

    def add(module: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        values = nn.functional.pad(inputs[0].flatten(0, 1), (0, 1), value=1)
        sums[module] = sums.get(module, 0) + (values.T @ values).double()

    layers = find_layers(model.encoder)[1]
    hooks = [layer.output.dense.register_forward_pre_hook(add) for layer in layers]
    for batch in batches_by_length(windows, tokens=2048, step=1):  # one length, so no padding
        model.encoder(torch.as_tensor(token_arrays([windows[i] for i in batch])["input_ids"]))
    for hook in hooks:
        hook.remove()
    return list(sums.values())


def _choose(
    moments: torch.Tensor, weights: torch.Tensor, size: int
) -> tuple[torch.Tensor, torch.Tensor]:
    """Optimal Brain Surgeon: drop the units whose loss the others can best make up for."""
    moments = moments + 1e-3 * moments.diagonal().mean() * torch.eye(len(moments))
    targets, kept = weights @ moments, torch.arange(len(moments))
    while True:
        inverse = torch.cholesky_inverse(torch.linalg.cholesky(moments[kept][:, kept]))
        fitted = targets[:, kept] @ inverse
        if not (excess := len(kept) - 1 - size):
            return kept[:-1], fitted
        cost = (fitted.square().sum(0) / inverse.diagonal())[:-1]
        staying = cost.argsort()[min(excess, _UNITS_AT_ONCE) :].sort().values
        kept = torch.cat([kept[staying], kept[-1:]])
