"""The model: an encoder, a gate, the three stages and a head for verdicts."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import nn
from torch.nn.functional import cross_entropy
from transformers import AutoModel, PreTrainedModel, initialization
from transformers.utils import ModelOutput

from .anchored import AnchoredLinker, role_loss
from .cartesian import QuadrupleClassifier, word_vectors
from .configuration_coqe import COQEConfig
from .encoder_layers import bottom_layers, run_layers
from .gate import Gate, Skimmer, skim_loss
from .lstm import LSTMConfig, LSTMEncoder

# Importing the pipeline also makes `save_pretrained` copy its file.
from .pipeline_coqe import TASK, QuintupleExtractionPipeline
from .stage_one import ElementTagger, gather_words, initial_transitions
from .tagging import TAGS
from .tokenizing import CASES
from .verdict_head import VerdictHead, verdict_loss


@dataclass
class COQEOutput(ModelOutput):
    """Stage 1's scores. The pipeline decodes them and runs the later stages."""

    loss: torch.Tensor | None = None
    sentence_logits: torch.Tensor | None = None
    emissions: torch.Tensor | None = None


class COQEForQuintupleExtraction(PreTrainedModel):
    config_class = COQEConfig
    _supports_sdpa = True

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
            # Capitals hint at names. The same input tells the encoder that verdicts are asked for.
            self.cases = nn.Embedding(CASES, embedding_size, padding_idx=0)
            self.verdict_head = VerdictHead(size)
        if config.skim_layers:
            self.skimmer = Skimmer(size)
        self.tagger = ElementTagger(size)
        self.linker = (
            AnchoredLinker(size, labels, config.max_span_words)
            if config.method == "anchored"
            else QuadrupleClassifier(len(TAGS) + size, labels)
        )
        pipeline = f"pipeline_coqe.{QuintupleExtractionPipeline.__name__}"
        config.custom_pipelines = {TASK: {"impl": pipeline, "pt": ["AutoModel"], "type": "text"}}
        self.post_init()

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
        return (self.gate(self.get_input_embeddings()(input_ids), attention_mask, cases),)

    def skim(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor,
        cases: torch.Tensor | None = None,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The first `skim_layers`: logits as the gate's, and the states that `tag` goes on from."""
        bottom = bottom_layers(self.encoder, self.config.skim_layers)
        states = bottom(**self._tokens(input_ids, cases), attention_mask=attention_mask)[0]
        return self.skimmer(states, attention_mask), states

    def tag(
        self,
        attention_mask: torch.Tensor,
        word_tokens: torch.Tensor,
        input_ids: torch.Tensor | None = None,
        cases: torch.Tensor | None = None,
        skimmed: torch.Tensor | None = None,
        **_: Any,
    ) -> tuple[torch.Tensor, ...]:
        """Stage 1: sentence logits, emissions, and the states for `link` and for `judge`."""
        top = self.config.anchor_layers
        if skimmed is None:
            layers = self.encoder(
                **self._tokens(input_ids, cases),
                attention_mask=attention_mask,
                output_hidden_states=True,
            )
            states, last = layers.hidden_states[-1 - top], layers.last_hidden_state
        else:
            middle = slice(self.config.skim_layers, -top)
            states = run_layers(self.encoder, middle, skimmed, attention_mask)
            last = run_layers(self.encoder, slice(-top, None), states, attention_mask)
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
        top = slice(-self.config.anchor_layers, None)
        return self.linker(run_layers(self.encoder, top, marked, mask), **anchors)

    def forward(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor | None = None,
        word_tokens: torch.Tensor | None = None,
        word_mask: torch.Tensor | None = None,
        labels: dict[str, torch.Tensor] | None = None,
        cases: torch.Tensor | None = None,
        **_: Any,
    ) -> COQEOutput:
        """Without `word_tokens`, every token counts as a word."""
        if attention_mask is None:
            attention_mask = torch.ones_like(input_ids)
        if word_tokens is None or word_mask is None:
            word_tokens, word_mask = torch.ones_like(input_ids).cumsum(1) - 1, attention_mask
        guesses, skimmed = (
            self.skim(input_ids, attention_mask, cases) if self.config.skim_layers else (None, None)
        )
        sentence_logits, emissions, states, words = self.tag(
            attention_mask, word_tokens, input_ids, cases, skimmed
        )
        if labels is None:
            return COQEOutput(None, sentence_logits, emissions)
        is_passage = "name_tags" in labels
        loss = (
            0 if guesses is None else skim_loss(guesses[:, int(is_passage)], labels["comparative"])
        )
        if is_passage:
            traits, pointers = self.judge(words, word_mask)
            return COQEOutput(loss + verdict_loss(traits, pointers, labels))
        # Equation 5. The paper's later stages are trained afterwards, over a finished stage 1.
        loss = loss + self.config.sentence_loss_weight * cross_entropy(
            sentence_logits, labels["comparative"]
        )
        loss += self.tagger.element_loss(
            emissions, labels["tags"], word_mask, self.config.element_loss_weights
        )
        if self.config.method == "anchored":
            inputs = {
                "states": states,
                "attention_mask": attention_mask,
                "word_tokens": word_tokens,
                "word_mask": word_mask,
            }
            anchors = {name: tensor[labels["rows"]] for name, tensor in inputs.items()}
            roles, preferences = self.link(markers=labels["markers"], **anchors)
            losses = role_loss(roles, labels["roles"])
            losses = losses + cross_entropy(preferences, labels["preferences"], reduction="none")
            loss += (losses * labels["weights"]).sum() / len(input_ids)
        return COQEOutput(loss, sentence_logits, emissions)


COQEConfig.register_for_auto_class()
COQEForQuintupleExtraction.register_for_auto_class("AutoModel")
