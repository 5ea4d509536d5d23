"""Two cheap looks that let most sentences skip the encoder, and many others most of it."""

import torch
from torch import nn

from .tokenizing import CASES


class Gate(nn.Module):
    """Two small convolutions over the word embeddings, at about 1% of the encoder's cost."""

    def __init__(self, embedding_size: int, verdicts: bool, width: int = 96) -> None:
        super().__init__()
        self.project = nn.Linear(embedding_size, width)
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(2))
        self.classifier = nn.Linear(width, 1 + verdicts)
        self.cases = nn.Embedding(CASES, width) if verdicts else None

    def forward(
        self, embeddings: torch.Tensor, attention_mask: torch.Tensor, cases: torch.Tensor | None
    ) -> torch.Tensor:
        """Per sentence, the logit that it compares, then that it names a side of a verdict."""
        mask = attention_mask[..., None].to(embeddings.dtype)
        states = self.project(nn.functional.layer_norm(embeddings, (self.project.in_features,)))
        states = (states if self.cases is None else states + self.cases(cases)) * mask
        for convolution in self.convolutions:
            padded = nn.functional.pad(states, (0, 0, 1, 1))
            neighbourhoods = torch.cat([padded[:, :-2], states, padded[:, 2:]], dim=-1)
            states = convolution(neighbourhoods).relu() * mask
        return self.classifier(states.amax(1))


class Skimmer(nn.Module):
    """The second look, at what the encoder's first layers make of the text."""

    def __init__(self, hidden_size: int, width: int = 64) -> None:
        super().__init__()
        self.project = nn.Linear(hidden_size, width)
        self.classifier = nn.Linear(width, 2)

    def forward(self, states: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        """The logit that a sentence compares, then that a passage holds a verdict."""
        signs = self.project(states).relu() * attention_mask[..., None]
        return self.classifier(signs.amax(1)).float()


def skim_loss(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    return 0.5 * nn.functional.binary_cross_entropy_with_logits(logits, targets.float())
