"""Extraction on PyTorch."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import torch
from tokenizers import Tokenizer
from transformers import PreTrainedTokenizerFast

from .extraction import Extractor
from .settings import Settings
from .stages import Stages

if TYPE_CHECKING:
    from .modeling_coqe import COQEForQuintupleExtraction


class TorchNetwork:
    """It computes in the model's own dtype or, with `half`, in mixed float16."""

    ON_CUDA, ELSEWHERE = (32768, 32), (1024, 4)
    """The tokens of a batch, and the step to which lengths are padded."""

    def __init__(self, model: "COQEForQuintupleExtraction", half: bool = False) -> None:
        self.model, self.half = model, half
        self.chains = model.tagger.chains()
        on_cuda = model.device.type == "cuda"
        self.batch_tokens, self.length_step = self.ON_CUDA if on_cuda else self.ELSEWHERE

    def run(self, graph: str, **inputs: Any) -> Sequence[Any]:
        device = self.model.device
        tensors = {name: torch.as_tensor(value, device=device) for name, value in inputs.items()}
        half = torch.autocast(device.type, torch.float16) if self.half else nullcontext()
        with torch.no_grad(), half:
            outputs = getattr(self.model, graph)(**tensors)
        # States stay on the device, for the graph that follows.
        kept = 2 if graph == "tag" else len(outputs)
        return [*(output.float().cpu().numpy() for output in outputs[:kept]), *outputs[kept:]]

    def map(self, function: Callable[[Any], Any], batches: Iterable[Any]) -> Iterable[Any]:
        return map(function, batches)


def torch_extractor(
    model: "COQEForQuintupleExtraction", tokenizer: Any, as_corpus: bool = False
) -> Extractor[Stages]:
    """For the model as it is now. `tokenizer` is one of transformers, or an `own_tokenizer`."""
    own = tokenizer if isinstance(tokenizer, Tokenizer) else own_tokenizer(tokenizer)
    settings = Settings.from_config(model.config.to_dict(), as_corpus)
    return Extractor(Stages(TorchNetwork(model.eval()), settings), own, settings)


def own_tokenizer(tokenizer: PreTrainedTokenizerFast) -> Tokenizer:
    """A copy, because extraction takes padding, truncation and the word rules off."""
    return Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
