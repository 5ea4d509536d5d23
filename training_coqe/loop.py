"""The Accelerate loop, with selection on dev."""

import os
import time
from collections.abc import Callable, Sequence
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import DistributedDataParallelKwargs, send_to_device
from tqdm.auto import tqdm

from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction

from .checkpoints import Checkpoint, Progress
from .epochs import Batch, Epochs
from .features import collate
from .passage_features import PassageExample, collate_passages
from .recipe import Recipe

_WARMUP = 0.06
_SECONDS_BETWEEN_CHECKPOINTS = 300


def make_accelerator() -> Accelerator:
    """Mixed precision is on where the hardware has it, and would only slow down the rest."""
    # A batch of sentences leaves the verdict head unused, and one of passages the other heads.
    handlers = [DistributedDataParallelKwargs(find_unused_parameters=True)]
    if torch.cuda.is_available():
        return Accelerator(mixed_precision=gpu_precision(), kwargs_handlers=handlers)
    # oneDNN compiles a kernel for each batch shape. It keeps 1,024, at about 0.5 MB each.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "3072")
    capabilities = torch.cpu.get_capabilities()
    has_bf16 = capabilities.get("avx512_bf16") or capabilities.get("amx_bf16")
    return Accelerator(
        cpu=True, mixed_precision="bf16" if has_bf16 else "no", kwargs_handlers=handlers
    )


def gpu_precision() -> str:
    """A T4 or a V100 can emulate bf16, but far more slowly than it runs fp16."""
    return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"


def make_optimizer(model: COQEForQuintupleExtraction, recipe: Recipe) -> torch.optim.Optimizer:
    groups: dict[tuple[float, float], list[Any]] = {}
    for name, weight in model.named_parameters():
        if weight.requires_grad:
            rate = (
                recipe.learning_rate if name.startswith("encoder.") else recipe.head_learning_rate
            )
            groups.setdefault((rate, recipe.weight_decay * (weight.ndim > 1)), []).append(weight)
    return torch.optim.AdamW(
        [
            {"params": weights, "peak": rate, "weight_decay": decay}
            for (rate, decay), weights in groups.items()
        ],
        fused=True,
    )


class Loop:
    def __init__(
        self, model: COQEForQuintupleExtraction, recipe: Recipe, accelerator: Accelerator
    ) -> None:
        self.model, self.recipe, self.accelerator = model, recipe, accelerator
        model.to(accelerator.device)
        if accelerator.device.type == "cpu":  # where fused attention has a slow backward pass
            model.encoder.set_attn_implementation("eager")
        self.parallel, self.optimizer = accelerator.prepare(model, make_optimizer(model, recipe))

    def run(self, epochs: Epochs, judge: Callable[[], float], checkpoint: Checkpoint) -> Progress:
        """Train, and leave the model with the weights that `judge` scored highest."""
        progress = checkpoint.restore(self.model, self.optimizer)
        if self.recipe.start_from and not progress.dev_scores:
            self._keep_if_best(judge(), progress)  # training must not leave a model worse off
        while progress.epoch < self.recipe.epochs:
            self._run_epoch(epochs.batches(progress.epoch), progress, checkpoint)
            self._keep_if_best(judge(), progress)
            progress.epoch, progress.batch = progress.epoch + 1, 0
            self._save(progress, checkpoint)
        self.model.load_state_dict(progress.best_weights)
        return progress

    def _keep_if_best(self, score: float, progress: Progress) -> None:
        if score >= max(progress.dev_scores, default=0):
            weights = self.model.state_dict()
            progress.best_weights = {name: weights[name].to("cpu", copy=True) for name in weights}
        progress.dev_scores.append(score)

    def _run_epoch(self, batches: list[Batch], progress: Progress, checkpoint: Checkpoint) -> None:
        self.model.train()
        bar = tqdm(
            batches[progress.batch :],
            f"Epoch {progress.epoch + 1}/{self.recipe.epochs}",
            total=len(batches),
            initial=progress.batch,
            mininterval=2,
            disable=not self.accelerator.is_main_process,
        )
        saved_at = progress.seconds
        for batch in bar:
            started = time.monotonic()
            # Seeding each step spares the checkpoint every process's random state.
            torch.manual_seed(
                hash(
                    (
                        self.recipe.seed,
                        progress.epoch,
                        progress.batch,
                        self.accelerator.process_index,
                    )
                )
            )
            loss = self.step(
                batch, (progress.epoch + (progress.batch + 0.5) / len(batches)) / self.recipe.epochs
            )
            bar.set_postfix(loss=f"{loss:.2f}", refresh=False)
            progress.batch += 1
            progress.seconds += time.monotonic() - started
            if progress.seconds - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
                self._save(progress, checkpoint)
                saved_at = progress.seconds

    def step(self, batch: Sequence[Any], done: float) -> float:
        """One update. `done` is the share of the whole run that is behind us."""
        factor = (
            1.0 if self.recipe.constant_rate else min(done / _WARMUP, (1 - done) / (1 - _WARMUP))
        )
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * factor
        share = batch[self.accelerator.process_index :: self.accelerator.num_processes] or batch[:1]
        is_passages = isinstance(share[0], PassageExample)
        inputs = collate_passages(share) if is_passages else collate(share, self.model.config)
        loss = self.parallel(**send_to_device(inputs, self.accelerator.device)).loss
        self.accelerator.backward(loss)
        self.accelerator.clip_grad_norm_(self.model.parameters(), 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()
        return loss.item()

    def _save(self, progress: Progress, checkpoint: Checkpoint) -> None:
        if self.accelerator.is_main_process:
            checkpoint.save(progress, self.model, self.optimizer)
