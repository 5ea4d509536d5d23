import json
import random
from itertools import permutations
from pathlib import Path

import pytest
from pytest import approx

from metrics_coqe.errors import find_errors
from metrics_coqe.intervals import bootstrap
from metrics_coqe.matching import one_to_one
from metrics_coqe.scoring import count, exact_quintuple_f1, score
from metrics_coqe.sentences import ELEMENTS, align


def quintuple(subject=None, object=None, aspect=None, opinion=(20, 22), preference="better"):
    spans = [s and {"start": s[0], "end": s[1]} for s in (subject, object, aspect, opinion)]
    return {**dict(zip(ELEMENTS, spans, strict=True)), "preference": preference}


def record(*quintuples, **more):
    return {"quintuples": list(quintuples), **more}


def random_records(seed, size=30):
    rng = random.Random(seed)

    def span():
        start = rng.randrange(3)
        return start, start + rng.randint(1, 3)

    def one():
        elements = [span() if rng.random() < 0.2 else None for _ in range(3)]
        return quintuple(*elements, span(), rng.choice(["better", "worse"]))

    return [record(*(one() for _ in range(rng.randrange(5)))) for _ in range(size)]


def test_keys():
    assert set(score([record()], [record()])) == {"sentence_accuracy"} | {
        f"{matching}_{unit}_{rate}"
        for matching in ("exact", "proportional", "binary")
        for unit in ("subject", "object", "aspect", "opinion", "element", "quintuple")
        for rate in ("precision", "recall", "f1")
    }


def test_a_case_worked_out_on_paper():
    text = "The big G6 has a far worse zoom than G7"
    gold = [record(quintuple((4, 10), (37, 39), (27, 31), (17, 26), "worse"), text=text), record()]
    predicted = [
        record(quintuple((8, 10), (37, 39), (27, 31), (21, 26), "worse")),
        record(quintuple()),
    ]
    scores = score(predicted, gold)
    assert scores["sentence_accuracy"] == 0.5
    assert scores["exact_quintuple_f1"] == 0
    assert scores["binary_quintuple_f1"] == approx(2 / 3)
    # G6 + G7 + zoom + worse, out of the gold's six words.
    assert scores["proportional_quintuple_recall"] == approx(4 / 6)
    assert scores["proportional_quintuple_precision"] == approx(4 / 6 / 2)
    assert scores["proportional_subject_f1"] == 0.5
    assert scores["exact_element_precision"] == approx(2 / 5)
    assert scores["exact_element_recall"] == approx(2 / 4)
    assert scores["proportional_element_recall"] == approx(3 / 4)


def test_chinese_lengths_count_characters():
    gold = record(quintuple((0, 4), opinion=(7, 9)), text="新款甲车比乙车省油")
    predicted = record(quintuple((2, 4), opinion=(6, 9)))
    assert score([predicted], [gold])["proportional_quintuple_f1"] == approx(4 / 6)


@pytest.mark.parametrize(
    "wrong",
    [
        quintuple(),
        quintuple((0, 2), (5, 6)),
        quintuple((2, 4)),
        quintuple((0, 2), preference="worse"),
    ],
)
def test_a_missing_extra_or_disjoint_element_or_another_preference_earns_nothing(wrong):
    assert score([record(wrong)], [record(quintuple((0, 2)))])["binary_quintuple_f1"] == 0


def test_one_prediction_is_credited_once_unless_loose():
    gold, predicted = [record(quintuple((0, 2)), quintuple((3, 5)))], [record(quintuple((0, 5)))]
    assert score(predicted, gold)["binary_quintuple_recall"] == 0.5
    assert score(predicted, gold, loose=True)["binary_quintuple_recall"] == 1


def test_duplicates_count_once_unless_loose():
    gold = [record(quintuple(), quintuple(), quintuple((0, 1)))]
    assert score([record(quintuple())], gold)["exact_quintuple_recall"] == 0.5
    assert score([record(quintuple())], gold, loose=True)["exact_quintuple_recall"] == approx(2 / 3)


def test_the_matching_is_not_greedy():
    gold = [record(quintuple((0, 2)), quintuple((3, 5)))]
    predicted = [record(quintuple((0, 5)), quintuple((0, 1)))]
    assert score(predicted, gold)["binary_quintuple_f1"] == 1


def test_macro_f1_weighs_labels_equally():
    gold = [record(quintuple(preference=label)) for label in ("COM+", "COM+", "COM+", "EQL")]
    scores = score([record(quintuple(preference="COM+"))] * 4, gold, macro=True)
    assert scores["exact_quintuple_f1"] == 0.75
    assert scores["exact_quintuple_macro_f1"] == approx((6 / 7 + 0) / 2)


@pytest.mark.parametrize("seed", range(10))
def test_properties(seed):
    predicted, gold = random_records(seed), random_records(seed + 100)
    scores = score(predicted, gold)
    assert set(score(gold, gold).values()) == {1}
    assert exact_quintuple_f1(predicted, gold) == exact_quintuple_f1(gold, predicted)
    for key in (key.removeprefix("exact") for key in scores if key.startswith("exact")):
        ladder = [0, *(scores[m + key] for m in ("exact", "proportional", "binary")), 1]
        assert ladder == approx(sorted(ladder))

    def reorder(records):
        return [record(*row["quintuples"][::-1], *row["quintuples"]) for row in records[::-1]]

    assert score(reorder(predicted), reorder(gold)) == approx(scores)


def test_the_matching_has_the_greatest_weight():
    rng = random.Random(0)
    for _ in range(100):
        weights = [[rng.choice([0, 0, rng.random()]) for _ in range(4)] for _ in range(3)]
        totals = (sum(map(list.__getitem__, weights, p)) for p in permutations(range(4), 3))
        assert one_to_one(weights) == approx(max(totals))


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("text", "list under `quintuples`"),
        (record(quintuple((3, 3))), "subject's offsets 3:3"),
        (record(quintuple(opinion=(0, 99))), "opinion's offsets 0:99"),
        (record({**quintuple(), "aspect": "zoom"}), "aspect must be null"),
        (record(quintuple(preference=1)), "needs a label"),
        (record(text="another text"), "not the reference's"),
        (record(comparative="no"), "not true or false"),
    ],
)
def test_a_bad_record_is_named(bad, message):
    with pytest.raises(ValueError, match=f"Prediction 2: .*{message}"):
        score([record(), bad], [record(text="x" * 30)] * 2)


def test_lists_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="1 predictions for 2 references"):
        score([record()], [record()] * 2)


def test_the_interval_of_an_accuracy_is_the_binomial_one():
    predicted = [record(comparative=index % 2 == 0) for index in range(400)]
    counts = [count(*pair) for pair in align(predicted, [record()] * 400)]
    assert bootstrap(counts)["sentence_accuracy"] == approx([0.451, 0.549], abs=0.008)
    assert bootstrap(counts) == bootstrap(counts[::-1])


@pytest.mark.parametrize(
    ("predicted", "faults"),
    [
        ([], ["sentence"]),
        ([quintuple((0, 2), opinion=(10, 12))], ["opinion span"]),
        ([quintuple((0, 2), opinion=(20, 21))], ["opinion boundary"]),
        ([quintuple((0, 1))], ["subject boundary"]),
        ([quintuple((5, 6))], ["subject span"]),
        ([quintuple((0, 2), (5, 6))], ["object span"]),
        ([quintuple(), quintuple((0, 2), opinion=(10, 12))], ["linking"]),
        ([quintuple((0, 2), preference="worse")], ["preference"]),
        ([quintuple((0, 1), aspect=(7, 8))], ["aspect span", "subject boundary"]),
    ],
)
def test_a_miss_is_put_down_to_its_cause(predicted, faults):
    miss = next(find_errors(align([record(*predicted)], [record(quintuple((0, 2)))])))
    assert (miss.kind, miss.faults) == ("miss", faults)


def test_errors_account_for_all_lost_precision_and_recall():
    pairs = list(align(random_records(1), random_records(2)))
    counts = [count(*pair) for pair in pairs]
    kinds = [error.kind for error in find_errors(pairs)]
    for kind, side in (("miss", "gold"), ("false alarm", "predicted")):
        lost = (c.get(("quintuple", side), 0) - c.get(("quintuple", "exact"), 0) for c in counts)
        assert kinds.count(kind) == sum(lost) > 0


def test_evaluate_gives_the_same_scores_and_checks_every_record(tmp_path, monkeypatch):
    import evaluate

    monkeypatch.chdir(Path(__file__).parents[2])
    metric = evaluate.load("metrics_coqe", cache_dir=str(tmp_path))
    predicted, gold = random_records(1), random_records(2)
    predicted[3] |= {"row": 3, "meta": {"product": "G6"}}
    options = {"loose": True, "macro": True}
    scores = metric.compute(predictions=predicted, references=gold, **options)
    assert json.loads(json.dumps(scores)) == score(predicted, gold, **options)

    with pytest.raises(ValueError, match="Prediction 31"):
        metric.compute(
            predictions=[*predicted, record(quintuple((2, 1)))], references=gold + [record()]
        )
    metric.add(prediction=predicted[0], reference=gold[0])
    metric.add_batch(predictions=predicted[1:], references=gold[1:])
    assert metric.compute() == score(predicted, gold)
