"""Stage 1: is the sentence comparative, and which spans are its elements (equations 3-5)."""

from collections.abc import Sequence

import torch
from torch import nn

from .tagging import CONTINUES, ELEMENTS, OPENS, TAGS, Chain

try:
    from torchcrf import CRF
except ImportError as error:  # transformers would suggest `torchcrf`, which is another package
    raise ImportError("coqe models need pytorch-crf: pip install pytorch-crf") from error

_FORBIDDEN = -10.0


def gather_words(states: torch.Tensor, word_tokens: torch.Tensor) -> torch.Tensor:
    """A word's state is that of its first token."""
    rows = torch.arange(states.shape[0], device=states.device)[:, None] * states.shape[1]
    return states.flatten(0, 1)[rows + word_tokens]


class ElementTagger(nn.Module):
    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.1)
        self.sentence = nn.Linear(hidden_size, 2)
        self.emissions = nn.Linear(hidden_size, len(ELEMENTS) * len(TAGS))
        self.crfs = nn.ModuleList(CRF(len(TAGS), batch_first=True) for _ in ELEMENTS)

    def forward(
        self, opening: torch.Tensor, words: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Sentence logits (equation 3) and emissions as [sentence, word, element, tag] (4)."""
        emissions = self.emissions(self.dropout(words))
        shape = (words.shape[0], -1, len(ELEMENTS), len(TAGS))
        return self.sentence(self.dropout(opening)).float(), emissions.reshape(shape).float()

    def element_loss(
        self,
        emissions: torch.Tensor,
        tags: torch.Tensor,
        word_mask: torch.Tensor,
        weights: Sequence[float],
    ) -> torch.Tensor:
        return -sum(
            weight * crf(emissions[:, :, element], tags[:, :, element], word_mask.bool(), "mean")
            for element, (crf, weight) in enumerate(zip(self.crfs, weights, strict=True))
        )

    def chains(self) -> list[Chain]:
        scores = [
            (crf.start_transitions, crf.transitions, crf.end_transitions) for crf in self.crfs
        ]
        return [Chain(*(part.detach().float().cpu().numpy() for part in parts)) for parts in scores]


def initial_transitions(crf: CRF) -> list[tuple[nn.Parameter, torch.Tensor]]:
    """pytorch-crf has no constraints, so sequences that BMESO forbids start out unlikely."""
    forbidden = (
        (crf.start_transitions, CONTINUES),
        (crf.transitions, OPENS[:, None] != CONTINUES),
        (crf.end_transitions, OPENS),
    )
    return [(scores, torch.from_numpy(mask) * _FORBIDDEN) for scores, mask in forbidden]
