"""A run's state on disk, so that it goes on after a kill."""

import hashlib
import json
import shutil
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import torch

from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction

from .recipe import Recipe
from .sources import Data


@dataclass
class Progress:
    epoch: int = 0
    batch: int = 0
    seconds: float = 0.0
    dev_scores: list[float] = field(default_factory=list)
    best_weights: dict[str, torch.Tensor] = field(default_factory=dict)


class Checkpoint:
    def __init__(self, output: Path, recipe: Recipe, data: Data) -> None:
        self.path = output / "checkpoint" / "state.pt"
        # The data counts by its content, so that a run can move to another folder or machine.
        settings = asdict(replace(recipe, data=(), vocabulary_reviews=()))
        plan = json.dumps([settings, [vars(pool) for pool in data.train + data.passages], data.dev])
        self.plan = hashlib.sha256(plan.encode()).hexdigest()

    def save(self, progress: Progress, model: COQEForQuintupleExtraction, optimizer: Any) -> None:
        state = {"plan": self.plan, "progress": vars(progress)}
        state |= {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = self.path.with_suffix(".partial")
        torch.save(state, unfinished)
        unfinished.replace(self.path)

    def restore(self, model: COQEForQuintupleExtraction, optimizer: Any) -> Progress:
        if not self.path.exists():
            return Progress()
        state = torch.load(self.path, map_location="cpu", weights_only=True)
        if state["plan"] != self.plan:
            raise ValueError(
                f"{self.path.parent} is from a run with another recipe or other data; "
                "delete it, or choose another output folder"
            )
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        return Progress(**state["progress"])

    def discard(self) -> None:
        if self.path.exists():  # a run of no epochs saves none
            shutil.rmtree(self.path.parent)
