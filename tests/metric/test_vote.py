from benchmarks.vote import vote


def record(*scored):
    absent = dict.fromkeys(["subject", "object", "aspect"])
    quintuples = [
        absent | {"opinion": {"start": 0, "end": end}, "preference": "better", "score": score}
        for end, score in scored
    ]
    return {"comparative": bool(scored), "quintuples": quintuples}


def test_a_vote_averages_equal_quintuples_and_counts_a_missing_one_as_zero():
    voted = vote([record((2, 0.3), (4, 0.3)), record((2, 0.2), (6, 0.9))])
    assert [(one["opinion"]["end"], one["score"]) for one in voted["quintuples"]] == [
        (2, 0.25),
        (6, 0.45),
    ]
