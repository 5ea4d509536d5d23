"""Stages 2 and 3, anchored: given one opinion, find its roles and its preference."""

import torch
from torch import nn
from torch.nn.functional import softplus

from .batching import INSIDE
from .stage_one import gather_words
from .tagging import ROLES

_IMPOSSIBLE = -1e4
_POINTER_SIZE = 64


class AnchoredLinker(nn.Module):
    def __init__(self, hidden_size: int, preferences: int, max_span_words: int) -> None:
        super().__init__()
        self.marker = nn.Embedding(3, hidden_size)
        self.dropout = nn.Dropout(0.1)
        # For each role, a word as a span's start and as its end: a vector and a score of its own.
        self.pointers = nn.Linear(hidden_size, len(ROLES) * 2 * (_POINTER_SIZE + 1))
        self.length = nn.Embedding(max_span_words, len(ROLES))
        self.summary = nn.Sequential(nn.Linear(2 * hidden_size, hidden_size), nn.GELU())
        self.absent = nn.Linear(hidden_size, len(ROLES))
        self.preference = nn.Linear(hidden_size, preferences)

    def forward(
        self,
        states: torch.Tensor,
        markers: torch.Tensor,
        word_tokens: torch.Tensor,
        word_mask: torch.Tensor,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Role logits as [opinion, role, each span then "absent"], and preference logits."""
        states = self.dropout(states)
        inside = (markers == INSIDE)[..., None].to(states.dtype)
        opinion = (states * inside).sum(1) / inside.sum(1)
        summary = self.summary(torch.cat([states[:, 0], opinion], dim=-1))
        spans = self._span_logits(gather_words(states, word_tokens), word_mask)
        roles = torch.cat([spans.flatten(2), self.absent(summary)[..., None].float()], dim=-1)
        return roles, self.preference(summary).float()

    def _span_logits(self, words: torch.Tensor, word_mask: torch.Tensor) -> torch.Tensor:
        shape = (words.shape[0], -1, len(ROLES), 2, _POINTER_SIZE + 1)
        starts, ends = self.pointers(words).reshape(shape).permute(3, 0, 2, 1, 4).unbind()
        fit = starts[..., 1:] @ ends[..., 1:].transpose(-1, -2) / _POINTER_SIZE**0.5
        logits = fit.float() + starts[..., :1] + ends[..., 0].unsqueeze(2)
        positions = torch.arange(words.shape[1], device=words.device)
        distance = positions - positions[:, None]
        allowed = distance.clamp(0, self.length.num_embeddings - 1)
        possible = (distance == allowed) & word_mask.bool()[:, None, None]
        return torch.where(possible, logits + self.length(allowed).permute(2, 0, 1), _IMPOSSIBLE)


def role_loss(logits: torch.Tensor, gold: torch.Tensor) -> torch.Tensor:
    """Each gold filler must beat all wrong ones, and zero must separate the two kinds.

    The first term ranks. The second lets the decoder tell how many fillers a role has.
    """
    wrong = logits.masked_fill(gold, _IMPOSSIBLE).logsumexp(-1)
    ranking = (softplus(wrong[..., None] - logits) * gold).sum(-1) / gold.sum(-1).clamp(min=1)
    missed = (-logits).masked_fill(~gold, _IMPOSSIBLE).logsumexp(-1)
    return (ranking + (softplus(wrong) + softplus(missed)) / 2).sum(-1)
