"""Names and their verdicts, for all the names of a passage in one pass."""

import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from .verdicts import AGAINST, ASPECTS, CUES, FARES, FORM, NAME_TAG, OWN, TRAITS, VERDICT_OUTCOMES

_IMPOSSIBLE = -1e4
_POINTER_SIZE = 32
_REACH = 48
# Each outcome asks for its own cue and aspects, but a word is a cue or an aspect whoever wins.
_KEY_OF_POINTER = [0, *[1] * len(VERDICT_OUTCOMES), *[2] * len(VERDICT_OUTCOMES)]


class VerdictHead(nn.Module):
    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.1)
        self.traits = nn.Sequential(
            nn.Linear(hidden_size, hidden_size // 2), nn.GELU(), nn.Linear(hidden_size // 2, TRAITS)
        )
        self.queries = nn.Linear(hidden_size, len(_KEY_OF_POINTER) * _POINTER_SIZE)
        self.keys = nn.Linear(hidden_size, len(set(_KEY_OF_POINTER)) * _POINTER_SIZE)
        self.distance = nn.Embedding(2 * _REACH + 1, len(_KEY_OF_POINTER))

    def forward(
        self, words: torch.Tensor, word_mask: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Logits as [passage, word, trait] and [passage, word, pointer, word pointed to]."""
        words = self.dropout(words)
        shape = (words.shape[0], words.shape[1], -1, _POINTER_SIZE)
        queries = self.queries(words).reshape(shape).transpose(1, 2)
        keys = self.keys(words).reshape(shape)[:, :, _KEY_OF_POINTER].permute(0, 2, 3, 1)
        positions = torch.arange(words.shape[1], device=words.device)
        distance = self.distance((positions - positions[:, None]).clamp(-_REACH, _REACH) + _REACH)
        pointers = (queries @ keys).float() / _POINTER_SIZE**0.5 + distance.permute(2, 0, 1)
        pointers = torch.where(word_mask.bool()[:, None, None], pointers, _IMPOSSIBLE)
        return self.traits(words).float(), pointers.transpose(1, 2)


def verdict_loss(
    traits: torch.Tensor, pointers: torch.Tensor, labels: dict[str, torch.Tensor]
) -> torch.Tensor:
    """The mean over passages. But for `name_tags`, labels have one row per word of a name."""
    tagging = cross_entropy(
        traits[..., NAME_TAG].flatten(0, 1), labels["name_tags"].flatten(), reduction="sum"
    )
    traits, pointers = (one[labels["rows"], labels["words"]] for one in (traits, pointers))
    fares, judged = labels["fares"], labels["fares"].amax(1)
    own = _binary(traits[:, OWN], labels["own"])
    outcomes = _binary(traits[:, FARES], fares).sum(1)
    form = cross_entropy(traits[:, FORM], labels["forms"], reduction="none") * judged
    sides = pointers[:, AGAINST].log_softmax(-1)
    against = -sides.masked_fill(~labels["against"], _IMPOSSIBLE).logsumexp(-1) * judged
    marks = sum(
        (_marking(pointers[:, which], labels[name]) * fares).sum(1)
        for which, name in ((CUES, "cues"), (ASPECTS, "aspects"))
    )
    per_word = 2 * outcomes + 0.7 * against + 0.3 * (own + form + marks)
    return (0.5 * tagging + (per_word * labels["weights"]).sum()) / len(labels["name_tags"])


def _marking(logits: torch.Tensor, gold: torch.Tensor) -> torch.Tensor:
    """Gold words must score above zero and all others below, however few the gold ones are."""
    wrong = logits.masked_fill(gold, _IMPOSSIBLE).logsumexp(-1)
    missed = (-logits).masked_fill(~gold, _IMPOSSIBLE).logsumexp(-1)
    return nn.functional.softplus(wrong) + nn.functional.softplus(missed)


def _binary(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    return binary_cross_entropy_with_logits(logits, targets, reduction="none")
