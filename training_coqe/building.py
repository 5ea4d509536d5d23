"""The model that a recipe starts with."""

from itertools import chain
from typing import Any

import torch
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from modeling_coqe.configuration_coqe import COQEConfig
from modeling_coqe.encoder_layers import find_layers
from modeling_coqe.lstm import LSTMConfig, LSTMEncoder
from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction
from modeling_coqe.readability import most_common_words
from modeling_coqe.settings import UNUSED_GATE
from modeling_coqe.tagging import OUTSIDE, TAGS

from .dropout import set_dropout
from .narrowing import narrow_feed_forward
from .pruning import prune_vocabulary
from .recipe import Recipe
from .review_labels import is_held_out, read_reviews
from .sources import Data


def build_model(recipe: Recipe, data: Data) -> tuple[COQEForQuintupleExtraction, Any]:
    logging.set_verbosity_error()  # leaving a checkpoint's own heads behind is no news
    logging.disable_progress_bar()
    model, tokenizer = _continued(recipe) if recipe.start_from else _fresh(recipe)
    if recipe.vocabulary:
        tokenizer = _choose_vocabulary(model, tokenizer, recipe, data)
    if recipe.feed_forward:
        narrow_feed_forward(model, tokenizer, data, recipe.feed_forward)
    if recipe.vocabulary or recipe.train_embeddings:  # the gate reads the embeddings
        model.config.update(UNUSED_GATE)
    common = most_common_words(record["text"] for pool in data.train for record in pool.records)
    model.config.common_words = " ".join(sorted({*common, *model.config.common_words.split()}))
    set_dropout(model, recipe)
    _silence_untrained_heads(model)
    model.gate.requires_grad_(False)
    model.linker.requires_grad_(model.config.method == "anchored")
    model.get_input_embeddings().requires_grad_(recipe.train_embeddings)
    if recipe.frozen_layers:
        model.encoder.embeddings.requires_grad_(False)
        find_layers(model.encoder)[1][: recipe.frozen_layers].requires_grad_(False)
    return model, tokenizer


def _fresh(recipe: Recipe) -> tuple[COQEForQuintupleExtraction, Any]:
    encoder_config = AutoConfig.from_pretrained(recipe.encoder)
    encoder_config.num_hidden_layers = recipe.layers or encoder_config.num_hidden_layers
    encoder = AutoModel.from_pretrained(recipe.encoder, config=encoder_config, dtype=torch.float32)
    if recipe.lstm:
        encoder = _lstm_over(encoder.get_input_embeddings(), recipe.lstm)
    tokenizer = AutoTokenizer.from_pretrained(recipe.encoder)
    config = COQEConfig(encoder.config, recipe.encoder, **recipe.model)
    model = COQEForQuintupleExtraction(config)
    pretrained = encoder.state_dict()
    model.encoder.load_state_dict({name: pretrained[name] for name in model.encoder.state_dict()})
    return model, tokenizer


def _choose_vocabulary(
    model: COQEForQuintupleExtraction, tokenizer: Any, recipe: Recipe, data: Data
) -> Any:
    """Prune the base encoder's vocabulary. A piece that the model has keeps its embedding."""
    files = map(read_reviews, recipe.vocabulary_reviews)
    texts = chain(
        (record["text"] for pool in data.train + data.passages for record in pool.records),
        (text for file in files for number, text in file.items() if not is_held_out(number)),
        data.unlabelled,
    )
    base = model.config.base_encoder
    pruned, kept = prune_vocabulary(
        AutoTokenizer.from_pretrained(base), texts, recipe.vocabulary or 0, model.config.lowercase
    )
    table = AutoModel.from_pretrained(base).get_input_embeddings().weight.detach()[kept].float()
    known = tokenizer.get_vocab()
    for piece, index in pruned.get_vocab().items():
        if piece in known:
            table[index] = model.get_input_embeddings().weight.detach()[known[piece]]
    model.encoder.set_input_embeddings(nn.Embedding.from_pretrained(table))
    model.config.encoder.vocab_size = len(kept)
    return pruned


def _lstm_over(embeddings: nn.Embedding, size: int) -> LSTMEncoder:
    encoder = LSTMEncoder(LSTMConfig(embeddings.num_embeddings, embeddings.embedding_dim, size))
    encoder.embeddings = embeddings
    return encoder


def _silence_untrained_heads(model: COQEForQuintupleExtraction) -> None:
    """Without its loss a head would answer at random. It lets all sentences in, or tags nothing."""
    tagger = model.tagger.requires_grad_(False)
    if not model.config.sentence_loss_weight:
        tagger.sentence.weight.zero_()
        tagger.sentence.bias.copy_(torch.tensor([0.0, 1.0]))
    if not any(model.config.element_loss_weights):
        tagger.emissions.weight.zero_()
        tagger.emissions.bias[OUTSIDE :: len(TAGS)] = 1.0
    tagger.requires_grad_()


def _relabelled(
    source: COQEForQuintupleExtraction, model: COQEForQuintupleExtraction
) -> dict[str, torch.Tensor]:
    """A new label starts as the old one that has its outcome, so that "up" knows what wins."""
    known, fresh = source.state_dict(), model.state_dict()
    weights = {name: fresh[name].clone() for name in fresh if ".preference." in name}
    for row, outcome in enumerate(model.config.outcomes):
        for name, value in weights.items() if outcome in source.config.outcomes else ():
            if name in known and known[name].shape[1:] == value.shape[1:]:
                value[row] = known[name][source.config.outcomes.index(outcome)]
    return weights


def _continued(recipe: Recipe) -> tuple[COQEForQuintupleExtraction, Any]:
    source = COQEForQuintupleExtraction.from_pretrained(recipe.start_from)
    model = COQEForQuintupleExtraction(COQEConfig(**source.config.to_dict() | recipe.model))
    weights = source.state_dict()
    if model.config.preferences != source.config.preferences:
        weights |= _relabelled(source, model)
    if model.config.verdicts != source.config.verdicts:
        weights = {name: value for name, value in weights.items() if not name.startswith("gate.")}
    model.load_state_dict(weights, strict=False)
    return model, AutoTokenizer.from_pretrained(recipe.start_from, config=source.config)
