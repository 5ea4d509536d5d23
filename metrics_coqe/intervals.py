"""Bootstrap intervals: how far a score could move on another sample of the same size."""

from collections.abc import Sequence

import numpy as np

from .scoring import Counts, summarise

RESAMPLES = 1000


def bootstrap(counts: Sequence[Counts], macro: bool = False) -> dict[str, list[float]]:
    """The 95% percentile interval of every score, resampling records with a fixed seed."""
    keys = sorted(set().union(*counts))
    # Records with equal counts are drawn together. That is quicker, and ignores their order.
    table = np.array([[record.get(key, 0) for key in keys] for record in counts], dtype=float)
    kinds, frequencies = np.unique(table, axis=0, return_counts=True)
    random = np.random.default_rng(0)
    samples = []
    for _ in range(RESAMPLES):
        total = random.multinomial(len(counts), frequencies / len(counts)) @ kinds
        samples.append(summarise(dict(zip(keys, total.tolist(), strict=True)), macro))
    return {
        name: np.percentile([sample[name] for sample in samples], [2.5, 97.5]).tolist()
        for name in samples[0]
    }
