import numpy as np
import pytest
from scipy.special import expit

from training_coqe.calibration import logistic_regression
from training_coqe.substance import says_the_same, substance_f1


def test_calibration_finds_true_weights_and_gives_doubt_no_credit():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(5000, 3))
    right = rng.random(5000) < expit(features @ [1.5, 0.5, -1e-9] - 1)
    assert logistic_regression(features, right) == pytest.approx([1.5, 0.5, 0, -1], abs=0.12)
    assert logistic_regression(-features, right)[:2] == [0, 0]


def quintuple(subject, other, preference, opinion=(10, 16)):
    spans = {"subject": subject, "object": other, "aspect": None, "opinion": opinion}
    found = {name: span and {"start": span[0], "end": span[1]} for name, span in spans.items()}
    return found | {"preference": preference}


GOLD = quintuple((0, 6), (20, 26), "better")


@pytest.mark.parametrize(
    ("found", "is_same"),
    [
        (quintuple((4, 6), (18, 30), "better"), True),
        (quintuple(None, (20, 26), "better"), True),
        (quintuple((20, 26), (0, 6), "worse"), True),
        (quintuple((20, 26), (0, 6), "better"), False),
        (quintuple((0, 6), (20, 26), "worse"), False),
        (quintuple((0, 6), None, "better"), False),
        (quintuple((30, 36), (20, 26), "better"), False),
    ],
)
def test_substance_is_the_winner_and_the_sides(found, is_same):
    assert says_the_same(found, GOLD) == is_same


def test_substance_f1_weighs_misses_and_false_alarms_alike():
    none, some = {"quintuples": []}, {"quintuples": [GOLD]}
    assert substance_f1([some, some, none], [some, none, some]) == 0.5
