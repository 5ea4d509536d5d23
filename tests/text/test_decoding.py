from itertools import product

import numpy as np
import pytest

from modeling_coqe.decoding import (
    anchored_candidates,
    cartesian_product,
    likely_opinions,
    role_fillers,
)
from modeling_coqe.tagging import CONTINUES, OPENS, TAGS, Chain, spans_to_tags, tags_to_spans


def every_path(chain, emissions):
    paths = np.array(list(product(TAGS, repeat=len(emissions))))
    scores = chain.start[paths[:, 0]] + chain.end[paths[:, -1]]
    scores += emissions[np.arange(len(emissions)), paths].sum(1)
    scores += chain.step[paths[:, :-1], paths[:, 1:]].sum(1)
    return paths.tolist(), np.exp(scores) / np.exp(scores).sum()


@pytest.mark.parametrize("seed", range(5))
def test_crf_decoding_agrees_with_enumerating_every_path(seed):
    rng = np.random.default_rng(seed)
    chain = Chain(rng.normal(size=5), rng.normal(size=(5, 5)), rng.normal(size=5))
    emissions, lengths = rng.normal(size=(4, 5, 5)), np.array([5, 1, 2, 4])
    best, marginals = (
        chain.best_spans(emissions, lengths),
        chain.span_probabilities(emissions, lengths),
    )
    for row, length in enumerate(lengths):
        paths, chances = every_path(chain, emissions[row, :length])
        expected = np.zeros((5, 5))
        for path, chance in zip(paths, chances, strict=True):
            for span in tags_to_spans(path):
                expected[span] += chance
        assert best[row] == tags_to_spans(paths[chances.argmax()])
        np.testing.assert_allclose(marginals[row], expected, atol=1e-9)


@pytest.mark.parametrize("seed", range(20))
def test_spans_survive_tagging(seed):
    edges = np.sort(np.random.default_rng(seed).choice(13, 6, replace=False))
    spans = [(first, end - 1) for first, end in edges.reshape(3, 2).tolist()]
    tags = spans_to_tags(spans, 12)
    assert tags_to_spans(tags) == spans
    assert (OPENS[tags[:-1]] == CONTINUES[tags[1:]]).all()


def logits(width, scores):
    table = np.full(width * width + 1, -9.0, dtype=np.float32)
    for span, value in scores.items():
        table[-1 if span is None else span[0] * width + span[1]] = value
    return table


def test_a_role_takes_every_positive_span_that_overlaps_no_better_one():
    found = role_fillers(logits(6, {(0, 1): 4, (1, 1): 3, (3, 3): 2, (5, 5): -1}))
    assert [span for span, _ in found] == [(0, 1), (3, 3)]


def test_absent_excludes_spans():
    assert [span for span, _ in role_fillers(logits(3, {None: 2, (0, 0): 1}))] == [None]


def test_one_opinion_can_carry_several_quintuples():
    roles = np.stack(
        [logits(7, {(0, 0): 5, (2, 2): 5}), logits(7, {(6, 6): 5}), logits(7, {None: 5})]
    )
    found = list(anchored_candidates((4, 4), (), roles, np.array([0.0, 0, 3, 0])))
    assert [one.elements for one in found] == [
        ((0, 0), (6, 6), None, (4, 4)),
        ((2, 2), (6, 6), None, (4, 4)),
    ]
    assert {one.preference for one in found} == {2}


def test_of_overlapping_opinions_the_likelier_stays():
    chances = np.zeros((5, 5))
    chances[1, 2], chances[2, 2], chances[4, 4], chances[0, 0] = 0.6, 0.3, 0.2, 0.01
    assert [span for span, _ in likely_opinions(chances)] == [(1, 2), (4, 4)]


def test_the_cartesian_product_leaves_an_element_without_spans_absent():
    assert cartesian_product([[(0, 0)], [], [(1, 1), (2, 2)], [(3, 3)]]) == [
        ((0, 0), None, (1, 1), (3, 3)),
        ((0, 0), None, (2, 2), (3, 3)),
    ]
    assert cartesian_product([[], [], [], []]) == []
