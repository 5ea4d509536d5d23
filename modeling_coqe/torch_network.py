"""Extraction on PyTorch."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import torch
from tokenizers import Tokenizer

from .extraction import Extractor
from .settings import Settings
from .stages import Stages

if TYPE_CHECKING:
    from .modeling_coqe import COQEForQuintupleExtraction


class TorchNetwork:
    def __init__(self, model: "COQEForQuintupleExtraction") -> None:
        self.model = model
        self.chains = model.tagger.chains()
        self.on_gpu = model.device.type == "cuda"
        self.batch_tokens, self.length_step = (32768, 32) if self.on_gpu else (1024, 4)

    def run(self, graph: str, **inputs: Any) -> Sequence[Any]:
        device = self.model.device
        tensors = {name: torch.as_tensor(value, device=device) for name, value in inputs.items()}
        half = torch.autocast("cuda", torch.float16) if self.on_gpu else torch.no_grad()
        with torch.no_grad(), half:
            outputs = getattr(self.model, graph)(**tensors)
        # States stay on the device, for the graph that follows.
        kept = {"skim": 1, "tag": 2}.get(graph, len(outputs))
        return [*(output.float().cpu().numpy() for output in outputs[:kept]), *outputs[kept:]]

    def map(self, function: Callable[[Any], Any], batches: Iterable[Any]) -> Iterable[Any]:
        return map(function, batches)


def torch_extractor(model: "COQEForQuintupleExtraction", tokenizer: Any) -> Extractor[Stages]:
    # A copy, because extraction switches padding and truncation off.
    backend = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
    settings = Settings.from_config(model.config.to_dict())
    return Extractor(Stages(TorchNetwork(model.eval()), settings), backend, settings)
