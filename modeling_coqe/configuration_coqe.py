"""The model's config."""

from typing import Any, cast

from transformers import AutoConfig, PreTrainedConfig

from .cartesian import SPAN_VECTORS
from .lstm import LSTMConfig
from .settings import FORMAT_VERSION, OUTCOMES, PREFERENCES, check_format

METHODS = ("anchored", "cartesian")


class COQEConfig(PreTrainedConfig):
    """
    Args:
        encoder: The config of a BERT-like encoder, or an LSTMConfig.
        base_encoder: The name of the pretrained encoder that training started from.
        method: How stages 2 and 3 work: `anchored`, or the paper's `cartesian`.
        preferences: The preference labels, which `id2label` repeats.
        outcomes: What each label means for the subject: win, loss, tie or other.
        lowercase: Whether words are put in lower case before they are tokenised.
        common_words: The training text's commonest words, which tell its language from others.
        max_tokens: A longer sentence is read in overlapping windows of this length.
        anchor_layers: How many of the encoder's top layers run again for each opinion.
        max_span_words: The longest subject, object or aspect that `anchored` can return.
        span_vectors: What stands for a span in `cartesian`: `encoder`, `emissions` or `both`.
        sentence_loss_weight: λc in equation 5.
        element_loss_weights: λe in equation 5, for subject, object, aspect and opinion.
        threshold: The default lowest score of a returned quintuple.
        gate_threshold: A sentence with a lower gate logit skips the encoder. None opens the gate.
        calibration: Weights, then a bias, that turn the log odds of a quintuple's decisions into
            its score. With None, the score is the product of their probabilities.
        verdicts: Whether the model also finds names, and gives each its verdict.
        verdict_threshold: The lowest score of a returned verdict.
        verdict_gate_threshold: Like `gate_threshold`, for the sentences in which verdicts are
            looked for.
        context_threshold: Of those, one with a lower logit is read without its neighbours.
        corpus_calibration: For `as_corpus=True`, which asks for the spans that the labellers of
            the COQE corpora would draw. The score is then the chance that all of them are exact.
        corpus_threshold: The default lowest score with `as_corpus=True`.
        training_runs: The runs that made these weights, oldest first, for the card of the next.
    """

    model_type = "coqe"
    sub_configs = {"encoder": AutoConfig}

    def __init__(
        self,
        encoder: PreTrainedConfig | dict[str, Any] | None = None,
        base_encoder: str | None = None,
        method: str = "anchored",
        preferences: list[str] | None = None,
        outcomes: list[str] | None = None,
        lowercase: bool = False,
        common_words: str = "",
        max_tokens: int = 128,
        anchor_layers: int = 3,
        max_span_words: int = 32,
        span_vectors: str = "both",
        sentence_loss_weight: float = 1.0,
        element_loss_weights: list[float] | None = None,
        threshold: float | None = None,
        gate_threshold: float | None = None,
        calibration: list[float] | None = None,
        verdicts: bool = False,
        verdict_threshold: float = 0.2,
        verdict_gate_threshold: float | None = None,
        context_threshold: float | None = None,
        corpus_calibration: list[float] | None = None,
        corpus_threshold: float = 0.0,
        training_runs: list[Any] | None = None,
        format_version: int = FORMAT_VERSION,
        **kwargs: Any,
    ) -> None:
        if method not in METHODS:
            raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
        if span_vectors not in SPAN_VECTORS:
            raise ValueError(f"span_vectors must be one of {', '.join(SPAN_VECTORS)}")
        if isinstance(encoder, dict) and encoder["model_type"] == LSTMConfig.model_type:
            encoder = LSTMConfig(**encoder)
        elif not isinstance(encoder, PreTrainedConfig):
            encoder = AutoConfig.for_model(**(encoder or {"model_type": "bert"}))
        self.encoder = cast(Any, encoder)
        self.base_encoder = base_encoder
        self.method = method
        self.preferences = preferences or list(PREFERENCES)
        self.outcomes = outcomes or [PREFERENCES.get(label, "other") for label in self.preferences]
        if len(self.outcomes) != len(self.preferences) or not set(self.outcomes) <= set(OUTCOMES):
            raise ValueError(f"each preference label needs one outcome: {', '.join(OUTCOMES)}")
        self.lowercase = lowercase
        self.common_words = common_words
        self.max_tokens = max_tokens
        self.anchor_layers = min(anchor_layers, self.encoder.num_hidden_layers)
        self.max_span_words = max_span_words
        self.span_vectors = span_vectors
        self.sentence_loss_weight = sentence_loss_weight
        self.element_loss_weights = element_loss_weights or [1.0] * 4
        self.threshold = (0.2 if method == "anchored" else 0.5) if threshold is None else threshold
        self.gate_threshold = gate_threshold
        self.calibration = calibration
        self.verdicts = verdicts
        self.verdict_threshold = verdict_threshold
        self.verdict_gate_threshold = verdict_gate_threshold
        self.context_threshold = context_threshold
        self.corpus_calibration = corpus_calibration
        self.corpus_threshold = corpus_threshold
        self.format_version = FORMAT_VERSION if verdicts else format_version
        self.training_runs = training_runs or []
        kwargs["id2label"] = dict(enumerate(self.preferences))
        kwargs["label2id"] = {label: index for index, label in enumerate(self.preferences)}
        super().__init__(**kwargs)

    @classmethod
    def from_dict(cls, config_dict: dict[str, Any], **kwargs: Any) -> Any:
        # Otherwise a plain BERT would load, silently, as a model with random weights.
        check_format(config_dict)
        return super().from_dict(config_dict, **kwargs)
