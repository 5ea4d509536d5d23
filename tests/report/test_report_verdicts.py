"""From a model's names and verdicts to entries."""

import pytest
from report_samples import review

from app_coqe.report import Settings, build_report

X5 = "Lumora X5"


def span(text, words):
    start = text.index(words)
    return {"text": words, "start": start, "end": start + len(words)}


def judged(text, *verdicts, product=X5, names=(), base=None):
    """Each verdict is (name, outcome, against, cue, aspects, score), the last two optional."""
    found = []
    for name, outcome, against, cue, *rest in verdicts:
        aspects, score = [*rest, *[(), 0.9][len(rest) :]]
        found.append(
            {
                "name": span(text, name),
                "outcome": outcome,
                "against": against and span(text, against),
                "aspects": [span(text, aspect) for aspect in aspects],
                "cue": span(text, cue),
                "form": "advice" if cue == "instead" else "comparative",
                "score": score,
                "evidence": {"start": 0, "end": len(text)},
            }
        )
    typed = {*names, *(name for one in verdicts for name in (one[0], one[2]) if name)}
    named = sorted((span(text, name) | {"own": 0.1} for name in typed), key=lambda s: s["start"])
    record = base or {"text": text, "meta": {"product": product}, "quintuples": []}
    return record | {"names": named, "verdicts": found}


def entries(*records, **settings):
    report = build_report(records, Settings(**settings))
    return [(e.section, e.product, e.rival, e.outcome) for e in report.entries]


def test_advice_is_a_loss_that_keeps_its_form_and_evidence():
    record = judged("Do not bother. Get veltro instead.", ("veltro", "win", None, "instead"))
    (entry,) = build_report([record]).entries
    assert (entry.product, entry.rival, entry.outcome) == (X5, "Veltro", "loss")
    assert (entry.form, entry.evidence.quote()) == ("advice", record["text"])


def test_the_verdicts_on_both_names_of_a_pair_are_one_entry():
    both = ("X5", "win", "Veltro", "beats"), ("Veltro", "loss", "X5", "beats")
    assert entries(judged("The X5 beats Veltro.", *both)) == [("head_to_head", X5, "Veltro", "win")]


def test_a_result_rebuilds_under_another_product():
    both = ("X5", "win", "Veltro", "beats"), ("Veltro", "loss", "X5", "beats")
    record = judged("The X5 beats Veltro.", *both)
    rebuilt = entries(record, product_column="", product="Veltro")
    assert rebuilt == [("head_to_head", "Veltro", "X5", "loss")]


def test_two_other_products_are_no_verdict_on_the_reviewed_one():
    record = judged("Nimbo beats Veltro.", ("Nimbo", "win", "Veltro", "beats"))
    assert entries(record) == [("head_to_head", "Nimbo", "Veltro", "win")]


def test_each_aspect_is_an_entry_with_an_id_of_its_own():
    win, loss = (
        ("Veltro", "loss", None, "beats", ["zoom", "price"]),
        ("Veltro", "win", None, "beats"),
    )
    found = build_report([judged("It beats Veltro on zoom and price only.", win, loss)]).entries
    assert [(e.evidence.words("aspect"), e.outcome) for e in found] == [
        ("zoom", "win"),
        ("price", "win"),
        ("", "loss"),
    ]
    assert len({entry.id for entry in found}) == 3


def test_a_quintuple_that_agrees_adds_its_words_and_keeps_its_id():
    base = review("[s:It] has a [p:sharper] [a:lens] than the [o:D70].", product=X5)
    record = judged(base["text"], ("D70", "loss", None, "sharper"), base=base)
    (entry,), (old,) = (build_report([one]).entries for one in (record, base))
    assert (entry.id, entry.evidence.words("aspect"), entry.outcome) == (old.id, "lens", "win")


def test_the_verdict_overrules_a_quintuple_that_disagrees():
    base = review("[s:It] is [p:louder] than the [o:D70].", product=X5)
    record = judged(base["text"], ("D70", "win", None, "louder"), base=base)
    assert entries(record) == [("head_to_head", X5, "D70", "loss")]


@pytest.mark.parametrize(
    ("text", "name", "score", "section"),
    [
        ("It beats Veltro.", "Veltro", 0.35, "unresolved"),
        ("It beats my old Lumora.", "Lumora", 0.9, "previous"),
        ("Nothing beats Lumora.", "Lumora", 0.9, "unresolved"),
    ],
)
def test_what_is_doubtful_or_the_products_own_name_is_no_head_to_head(text, name, score, section):
    assert entries(judged(text, (name, "loss", None, "beats", (), score)))[0][0] == section


def test_an_alias_renames_a_verdict(tmp_path):
    (tmp_path / "aliases.csv").write_text("name,product\nvelt,Veltro M2\n")
    record = judged("It beats velt.", ("velt", "loss", None, "beats"))
    assert entries(record, aliases=tmp_path / "aliases.csv")[0][2] == "Veltro M2"


def test_a_rival_named_without_a_verdict_is_a_mention_and_a_shop_is_not():
    records = [
        judged("It beats Veltro.", ("Veltro", "loss", None, "beats")),
        judged("Fine. I also have a VELTRO. Thanks."),
        judged("Bought at Shopmart.", names=["Shopmart"]),
    ]
    (mention,) = build_report(records).placed.mentions
    assert (mention.rival.product, mention.evidence.quote()) == ("Veltro", "I also have a VELTRO.")
