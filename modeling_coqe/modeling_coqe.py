"""The model: an encoder, a gate, the three stages and a head for verdicts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import nn
from torch.nn.functional import cross_entropy
from transformers import AutoModel, PreTrainedModel, PreTrainedTokenizerFast, initialization
from transformers.pipelines import PIPELINE_REGISTRY
from transformers.utils import ModelOutput, cached_file, can_return_tuple

from .anchored import AnchoredLinker, role_loss
from .cartesian import QuadrupleClassifier, word_vectors
from .configuration_coqe import COQEConfig
from .encoder_layers import run_top_layers
from .gate import Gate
from .lstm import LSTMConfig, LSTMEncoder

# Importing the pipeline also makes `save_pretrained` copy its file.
from .pipeline_coqe import TASK, QuintupleExtractionPipeline
from .settings import UNUSED_GATE
from .stage_one import ElementTagger, gather_words, initial_transitions
from .tagging import TAGS
from .tokenizing import AS_CORPUS
from .torch_network import torch_extractor
from .verdict_head import VerdictHead, verdict_loss

_WHERE_FROM = ("cache_dir", "local_files_only", "proxies", "revision", "subfolder", "token")


@dataclass
class COQEOutput(ModelOutput):
    """Stage 1's scores. `extract` decodes them and runs the later stages."""

    loss: torch.Tensor | None = None
    sentence_logits: torch.Tensor | None = None
    emissions: torch.Tensor | None = None
    hidden_states: tuple[torch.Tensor, ...] | None = None
    attentions: tuple[torch.Tensor, ...] | None = None


class COQEForQuintupleExtraction(PreTrainedModel):
    config_class = COQEConfig
    _supports_sdpa = True
    accepts_loss_kwargs = False  # so `Trainer` scales the loss when it accumulates gradients
    _tokenizer: Tokenizer | None = None

    def __init__(self, config: COQEConfig) -> None:
        super().__init__(config)
        self.encoder = (
            LSTMEncoder(config.encoder)
            if isinstance(config.encoder, LSTMConfig)
            else AutoModel.from_config(config.encoder, dtype=torch.get_default_dtype())
        )
        if hasattr(self.encoder, "pooler"):
            self.encoder.pooler = None
        size, labels = config.encoder.hidden_size, len(config.preferences)
        embedding_size = self.encoder.get_input_embeddings().embedding_dim
        self.gate = Gate(embedding_size, config.verdicts)
        if config.verdicts:
            # Capitals hint at names. The same input tells the encoder what is asked for.
            self.cases = nn.Embedding(AS_CORPUS + 1, embedding_size, padding_idx=0)
            self.verdict_head = VerdictHead(size)
        self.tagger = ElementTagger(size)
        self.linker = (
            AnchoredLinker(size, labels, config.max_span_words)
            if config.method == "anchored"
            else QuadrupleClassifier(len(TAGS) + size, labels)
        )
        pipeline = f"pipeline_coqe.{QuintupleExtractionPipeline.__name__}"
        config.custom_pipelines = {TASK: {"impl": pipeline, "pt": ["AutoModel"], "type": "text"}}
        self.post_init()

    @classmethod
    def from_pretrained(
        cls, pretrained_model_name_or_path: str | Path | None, *args: Any, **options: Any
    ) -> Any:
        """Also reads the tokenizer that stands beside the weights, for `extract`."""
        loaded = super().from_pretrained(pretrained_model_name_or_path, *args, **options)
        model = loaded[0] if options.get("output_loading_info") else loaded
        where = {name: options[name] for name in _WHERE_FROM if options.get(name) is not None}
        if pretrained_model_name_or_path and (
            file := cached_file(
                pretrained_model_name_or_path,
                "tokenizer.json",
                _raise_exceptions_for_missing_entries=False,
                **where,
            )
        ):
            model._tokenizer = Tokenizer.from_file(file)
        return loaded

    def extract(
        self,
        texts: str | Iterable[str],
        tokenizer: PreTrainedTokenizerFast | None = None,
        *,
        split: bool = True,
        threshold: float | None = None,
        as_corpus: bool = False,
    ) -> Any:
        """A record for a text, or a list of them for several, as the pipeline gives.

        It runs on the model's device and in its dtype. `tokenizer` is needed only if the model
        was not loaded from a folder that holds one.
        """
        if tokenizer is None and self._tokenizer is None:
            raise ValueError("this model came with no tokenizer: use extract(texts, tokenizer)")
        was_training, chosen = self.training, self._tokenizer if tokenizer is None else tokenizer
        try:
            extractor = torch_extractor(self, chosen, as_corpus)
            if isinstance(texts, str):
                return extractor([texts], split, threshold)[0]
            return extractor(texts, split, threshold)
        finally:
            self.train(was_training)

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, AnchoredLinker):
            # A marker must stand out from hidden states, which are far larger than embeddings.
            initialization.normal_(module.marker.weight, std=0.2)
        for crf in module.crfs if isinstance(module, ElementTagger) else ():
            for scores, values in initial_transitions(crf):
                initialization.copy_(scores, values)

    def get_input_embeddings(self) -> nn.Module:
        return self.encoder.get_input_embeddings()

    def gate_logits(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor,
        cases: torch.Tensor | None = None,
    ) -> tuple[torch.Tensor]:
        """The gate's logits."""
        narrowed = self.gate.narrow(self.get_input_embeddings()(input_ids))
        return self.gate(narrowed, attention_mask, cases)[:1]

    def tag(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor,
        word_tokens: torch.Tensor,
        cases: torch.Tensor | None = None,
        **_: Any,
    ) -> tuple[torch.Tensor, ...]:
        """Stage 1: sentence logits, emissions, and the states for `link` and for `judge`."""
        return self._stage_one(self._encode(input_ids, attention_mask, cases), word_tokens)

    def _encode(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor,
        cases: torch.Tensor | None,
        attentions: bool = False,
    ) -> ModelOutput:
        return self.encoder(
            **self._tokens(input_ids, cases),
            attention_mask=attention_mask,
            output_hidden_states=True,
            output_attentions=attentions,
        )

    def _stage_one(self, layers: Any, word_tokens: torch.Tensor) -> tuple[torch.Tensor, ...]:
        states = layers.hidden_states[-1 - self.config.anchor_layers]
        last = layers.last_hidden_state
        words = gather_words(last, word_tokens)  # equation 2
        sentence_logits, emissions = self.tagger(last[:, 0], words)
        if self.config.method == "cartesian":
            states = word_vectors(emissions, words, self.config.span_vectors)
        return sentence_logits, emissions, states, words

    def _tokens(self, input_ids: torch.Tensor, cases: torch.Tensor | None) -> dict[str, Any]:
        if cases is None or not self.config.verdicts:
            return {"input_ids": input_ids}
        return {"inputs_embeds": self.get_input_embeddings()(input_ids) + self.cases(cases)}

    def judge(self, words: torch.Tensor, word_mask: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Names and verdicts."""
        return self.verdict_head(words, word_mask)

    def link(self, states: torch.Tensor, **anchors: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """Stages 2 and 3."""
        if self.config.method == "cartesian":
            return self.linker(states)
        marked = states + self.linker.marker(anchors["markers"])
        mask = anchors.pop("attention_mask")
        states = run_top_layers(self.encoder, self.config.anchor_layers, marked, mask)
        return self.linker(states, **anchors)

    @can_return_tuple
    def forward(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor | None = None,
        word_tokens: torch.Tensor | None = None,
        word_mask: torch.Tensor | None = None,
        labels: dict[str, torch.Tensor] | None = None,
        cases: torch.Tensor | None = None,
        output_hidden_states: bool | None = None,
        output_attentions: bool | None = None,
        **_: Any,
    ) -> COQEOutput:
        """Without `word_tokens`, every token counts as a word."""
        config = self.config
        if input_ids.shape[1] > getattr(config.encoder, "max_position_embeddings", math.inf):
            raise ValueError(
                f"{input_ids.shape[1]} tokens are more than the encoder reads at once: use "
                "`extract`, which reads any length, or tokenize with truncation=True"
            )
        if attention_mask is None:
            attention_mask = torch.ones_like(input_ids)
        if word_tokens is None or word_mask is None:
            word_tokens, word_mask = torch.ones_like(input_ids).cumsum(1) - 1, attention_mask
        if output_hidden_states is None:
            output_hidden_states = config.output_hidden_states
        if output_attentions is None:
            output_attentions = config.output_attentions
        layers = self._encode(input_ids, attention_mask, cases, output_attentions)
        sentence_logits, emissions, states, words = self._stage_one(layers, word_tokens)
        loss = None
        if labels is not None:
            if self.training:  # the exits were set for the weights as they were
                config.update(UNUSED_GATE)
                if cases is None:  # or `as_corpus` would pass by what is being taught
                    config.corpus_calibration = None
            masks = {"attention_mask": attention_mask, "word_mask": word_mask}
            if "name_tags" in labels:
                traits, pointers = self.judge(words, word_mask)
                loss = verdict_loss(traits, pointers, labels)
            else:
                inputs = {"states": states, "word_tokens": word_tokens, **masks}
                loss = self._quintuple_loss(sentence_logits, emissions, inputs, labels)
        hidden_states = layers.hidden_states if output_hidden_states else None
        return COQEOutput(loss, sentence_logits, emissions, hidden_states, layers.attentions)

    def _quintuple_loss(
        self,
        sentence_logits: torch.Tensor,
        emissions: torch.Tensor,
        inputs: dict[str, torch.Tensor],
        labels: dict[str, torch.Tensor],
    ) -> torch.Tensor:
        # Equation 5. The paper's later stages are trained afterwards, over a finished stage 1.
        loss = self.config.sentence_loss_weight * cross_entropy(
            sentence_logits, labels["comparative"]
        )
        loss += self.tagger.element_loss(
            emissions, labels["tags"], inputs["word_mask"], self.config.element_loss_weights
        )
        if self.config.method == "anchored":
            anchors = {name: tensor[labels["rows"]] for name, tensor in inputs.items()}
            roles, preferences = self.link(markers=labels["markers"], **anchors)
            losses = role_loss(roles, labels["roles"])
            losses = losses + cross_entropy(preferences, labels["preferences"], reduction="none")
            loss += (losses * labels["weights"]).sum() / len(emissions)
        return loss


COQEConfig.register_for_auto_class()
COQEForQuintupleExtraction.register_for_auto_class("AutoModel")
# `pipeline` reads a config's `custom_pipelines` only when it is given the model by name.
if TASK not in PIPELINE_REGISTRY.get_supported_tasks():
    PIPELINE_REGISTRY.register_pipeline(TASK, QuintupleExtractionPipeline, AutoModel, type="text")
