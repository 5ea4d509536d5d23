"""Our training beside the bare encoder, padded to the longest sentence as the authors train."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch

from modeling_coqe.torch_network import torch_extractor
from runtime_coqe.folders import SHIPPED
from training_coqe.building import build_model
from training_coqe.epochs import Epochs
from training_coqe.loop import Loop, make_accelerator
from training_coqe.recipe import Recipe, Source
from training_coqe.sources import load_data

from .timing import seconds

_STEPS = 20


def training(folder: Path) -> Iterator[Sequence[object]]:
    yield [
        "A training epoch",
        "Padded float32 encoder, s",
        "Padded, at our precision, s",
        "Ours, s",
        "Faster by",
    ]
    for corpus in ("camera", "car"):
        yield _row(corpus)


def _row(corpus: str) -> Sequence[object]:
    recipe = Recipe("speed", start_from=str(SHIPPED), data=(Source(corpus),))
    data, accelerator = load_data(recipe), make_accelerator()
    model, tokenizer = build_model(recipe, data)
    batches = Epochs(data, recipe, torch_extractor(model, tokenizer).tokenize).batches(0)
    longest = max(len(example.window.ids) for batch in batches for example in batch)
    loop = Loop(model.train(), recipe, accelerator)
    ours = sum(seconds(loop.step, batch, 0.5) for batch in batches[:_STEPS]) / _STEPS
    optimizer = torch.optim.Adam(model.encoder.requires_grad_().parameters())

    def padded_step(mixed: bool) -> None:
        ids = torch.full((recipe.batch_size, longest), 5, device=model.device)
        with accelerator.autocast() if mixed else torch.enable_grad():
            loss = model.encoder(input_ids=ids).last_hidden_state.mean()
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()

    plain, mixed = (min(seconds(padded_step, mixed) for _ in range(2)) for mixed in (False, True))
    epochs = (f"{step * len(batches):.0f}" for step in (plain, mixed, ours))
    return [corpus, *epochs, f"{plain / ours:.1f}× and {mixed / ours:.1f}×"]
