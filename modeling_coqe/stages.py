"""The gate and the three stages over batches. PyTorch and ONNX Runtime differ only in `Network`."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, Protocol

import numpy as np

from .batching import batches_by_length, case_array, opinion_markers, token_arrays, word_arrays
from .decoding import (
    Candidate,
    Reading,
    anchored_candidates,
    cartesian_candidates,
    likely_opinions,
    log_softmax,
)
from .settings import Settings
from .tagging import Chain
from .tokenizing import AS_CORPUS, Window
from .verdicts import Judgement, judge

_GATE_STEP = 8
_GATE_BATCHES = 4  # A token costs it so little that it takes this many batches' worth at once.


class Network(Protocol):
    chains: list[Chain]
    batch_tokens: int
    length_step: int

    def run(self, graph: str, **inputs: Any) -> Sequence[Any]:
        """A graph is the model's method `gate_logits`, `tag`, `link` or `judge`.

        All but states is in NumPy.
        """

    def map(self, function: Callable[[Any], Any], batches: Iterable[Any]) -> Iterable[Any]:
        """Like the builtin, on as many threads as suits the network."""


class Stages:
    def __init__(self, network: Network, settings: Settings) -> None:
        self.network = network
        self.settings = settings

    def __call__(self, windows: Sequence[Window]) -> list[Reading]:
        return self._by_length(self._read_batch, windows, self.network.length_step)

    def judge(self, passages: Sequence[Window]) -> list[Judgement]:
        return self._by_length(self._judge_batch, passages, self.network.length_step)

    def gate_scores(self, windows: Sequence[Window]) -> np.ndarray:
        """Logits as [window, for quintuples and then for verdicts]."""

        def gate_logits(batch: list[Window]) -> Sequence[float]:
            arrays = token_arrays(batch, _GATE_STEP) | case_array(batch, _GATE_STEP)
            return self.network.run("gate_logits", **arrays)[0]

        scores = np.array(self._by_length(gate_logits, windows, _GATE_STEP, _GATE_BATCHES))
        return scores.reshape(len(windows), 1 + self.settings.verdicts)

    def _by_length(
        self,
        function: Callable[[list[Window]], Sequence[Any]],
        windows: Sequence[Window],
        step: int,
        scale: int = 1,
    ) -> list[Any]:
        """One result per window. Those with the same content are read once."""
        keys = [window.content for window in windows]
        distinct = list(dict(zip(keys, windows, strict=True)).items())
        tokens = scale * self.network.batch_tokens
        batches = list(batches_by_length([one for _, one in distinct], tokens, step))
        outputs = self.network.map(function, ([distinct[i][1] for i in batch] for batch in batches))
        results: dict[Hashable, Any] = {}
        for batch, output in zip(batches, outputs, strict=True):
            results.update(zip((distinct[i][0] for i in batch), output, strict=True))
        return [results[key] for key in keys]

    def _arrays(self, windows: list[Window]) -> dict[str, Any]:
        return token_arrays(windows, self.network.length_step) | word_arrays(windows)

    def _judge_batch(self, passages: list[Window]) -> list[Judgement]:
        arrays = self._arrays(passages) | case_array(passages, self.network.length_step)
        words = self.network.run("tag", **arrays)[-1]
        logits = self.network.run("judge", words=words, word_mask=arrays["word_mask"])
        return [
            judge(passage.words, traits[:count], pointers[:count, :, :count], passage.line_starts)
            for passage, count, traits, pointers in zip(
                passages, arrays["word_mask"].sum(1), *logits, strict=True
            )
        ]

    def _read_batch(self, windows: list[Window]) -> list[Reading]:
        arrays = self._arrays(windows)
        cases = np.full_like(arrays["input_ids"], AS_CORPUS * self.settings.as_corpus)
        sentence_logits, emissions, states, _ = self.network.run("tag", cases=cases, **arrays)
        certainty = log_softmax(sentence_logits)[:, 1]
        rows = np.flatnonzero(sentence_logits.argmax(1))
        if not len(rows):
            return [None] * len(windows)
        lengths = arrays["word_mask"].sum(1)[rows]
        if self.settings.method == "anchored":
            spans = self.network.chains[-1].span_probabilities(emissions[rows, :, -1], lengths)
            found = self._link(
                windows, dict(zip(rows.tolist(), spans, strict=True)), certainty, states, arrays
            )
        else:
            found = self._combine(rows, emissions[rows], lengths, states, arrays)
        readings: dict[int, list[Candidate]] = {row: [] for row in rows.tolist()}
        for row, candidate in found:
            readings[row].append(candidate)
        return [readings.get(row) for row in range(len(windows))]

    def _link(
        self,
        windows: list[Window],
        span_probabilities: dict[int, np.ndarray],
        certainty: np.ndarray,
        states: Any,
        arrays: dict[str, np.ndarray],
    ) -> Iterator[tuple[int, Candidate]]:
        anchors = [
            (row, *found)
            for row, spans in span_probabilities.items()
            for found in likely_opinions(spans)
            if found[0][0] in windows[row].owned
        ]
        for start in range(
            0, len(anchors), len(windows)
        ):  # a batch's worth at a time bounds memory
            some = anchors[start : start + len(windows)]
            rows = [row for row, _, _ in some]
            markers = opinion_markers(
                [(windows[row], span) for row, span, _ in some], states.shape[1]
            )
            inputs = {
                name: arrays[name][rows] for name in ("attention_mask", "word_tokens", "word_mask")
            }
            logits = self.network.run("link", states=states[rows], markers=markers, **inputs)
            for (row, opinion, likelihood), roles, preference in zip(some, *logits, strict=True):
                for candidate in anchored_candidates(
                    opinion, (float(certainty[row]), likelihood), roles, preference
                ):
                    yield row, candidate

    def _combine(
        self,
        rows: np.ndarray,
        emissions: np.ndarray,
        lengths: np.ndarray,
        states: Any,
        arrays: dict[str, np.ndarray],
    ) -> Iterator[tuple[int, Candidate]]:
        spans = [
            chain.best_spans(emissions[:, :, i], lengths)
            for i, chain in enumerate(self.network.chains)
        ]
        votes, bias = self.network.run("link", states=states[rows])
        for row, word_votes, *found in zip(rows.tolist(), votes, *spans, strict=True):
            for candidate in cartesian_candidates(found, word_votes, bias):
                yield row, candidate
