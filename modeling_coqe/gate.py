"""A cheap look that lets most sentences skip the encoder."""

import torch
from torch import nn

from .tokenizing import CASES


class Gate(nn.Module):
    """A few small convolutions over the word embeddings, at 1 to 2% of the encoder's cost.

    A rival's name is harder to spot than a comparison, so with verdicts it is larger.
    """

    def __init__(self, embedding_size: int, verdicts: bool) -> None:
        super().__init__()
        width = 128 if verdicts else 96
        self.reaches = [1, 2, 4] if verdicts else [1, 1]
        self.project = nn.Linear(embedding_size, width)
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, width) for _ in self.reaches)
        self.cases = nn.Embedding(CASES, width) if verdicts else None
        self.classifier = (
            nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 2))
            if verdicts
            else nn.Linear(width, 1)
        )

    def narrow(self, embeddings: torch.Tensor) -> torch.Tensor:
        return self.project(nn.functional.layer_norm(embeddings, (self.project.in_features,)))

    def forward(
        self,
        narrowed: torch.Tensor,
        attention_mask: torch.Tensor,
        cases: torch.Tensor | None = None,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Per sentence, the logit that it compares, then that it names a side of a verdict.

        The tokens' states come second, for training.
        """
        mask = attention_mask[..., None].to(narrowed.dtype)
        states = narrowed if self.cases is None else narrowed + self.cases(cases).to(mask.dtype)
        states = states * mask
        for layer, reach in enumerate(self.reaches):
            padded = nn.functional.pad(states, (0, 0, reach, reach))
            neighbourhoods = [padded[:, : -2 * reach], states, padded[:, 2 * reach :]]
            new = self.convolutions[layer](torch.cat(neighbourhoods, dim=-1)).relu() * mask
            states = states + new if layer and self.cases is not None else new
        return self.classifier(states.amax(1)), states
