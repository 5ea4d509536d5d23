"""Whether a quintuple is right in substance: the same winner and sides, wherever its spans end."""

from statistics import harmonic_mean

from modeling_coqe.records import Record

_OPPOSITE = {"better": "worse", "worse": "better"}


def says_the_same(found: Record, gold: Record) -> bool:
    """ "A is better than B" also says that B is worse than A."""
    subject, other, preference = found["subject"], found["object"], found["preference"]
    if _overlap(subject, gold["object"]) or _overlap(other, gold["subject"]):
        subject, other, preference = other, subject, _OPPOSITE.get(preference, preference)
    # A subject that is left out is the reviewed product, and so is "it".
    same_subject = _overlap(subject, gold["subject"]) or not (subject and gold["subject"])
    same_object = _overlap(other, gold["object"]) or (
        not (other or gold["object"]) and _overlap(found["opinion"], gold["opinion"])
    )
    return preference == gold["preference"] and same_subject and same_object


def substance_f1(predictions: list[Record], references: list[Record]) -> float:
    return harmonic_mean(substance_rates(predictions, references))


def substance_rates(predictions: list[Record], references: list[Record]) -> tuple[float, float]:
    """Precision and recall."""
    right = found = recalled = wanted = 0
    for record, reference in zip(predictions, references, strict=True):
        ours, theirs = record["quintuples"], reference["quintuples"]
        right += sum(any(says_the_same(one, gold) for gold in theirs) for one in ours)
        recalled += sum(any(says_the_same(one, gold) for one in ours) for gold in theirs)
        found, wanted = found + len(ours), wanted + len(theirs)
    return right / max(1, found), recalled / max(1, wanted)


def _overlap(one: Record | None, other: Record | None) -> bool:
    return bool(one and other and one["start"] < other["end"] and other["start"] < one["end"])
