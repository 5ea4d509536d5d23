"""From extraction records to entries: every comparison placed in exactly one section."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rapidfuzz import process

from names_coqe import Catalogue, NameGuesser, Use

from .aspects import Aspects
from .claims import Claim, claims_of
from .counts import FLIPPED
from .entries import HEAD_TO_HEAD, UNNAMED_PRODUCT, UNRESOLVED, Entry, Placed, Product, Review, Side
from .evidence import ROLES, Evidence, plain, words_of
from .reviews import collect
from .rivals import Rivals
from .settings import Settings
from .sides import Sides, Span, section_of
from .wording import HAN, fold, phrases


def place(
    records: Iterable[dict[str, Any]], settings: Settings, aliases: Mapping[str, Side]
) -> Placed:
    """`aliases` lead from folded wordings to a section, or a product as the analyst wrote it."""
    reviews, columns = collect(records, settings)
    reviews = _one_spelling(reviews)
    titles = sorted({review.product for review in reviews} - {UNNAMED_PRODUCT, ""})
    if settings.product:
        may_be_new = any(not review.product for review in reviews)
        chosen = _choose(settings.product, titles, Catalogue(titles, [], []), may_be_new)
        titles = sorted({*titles, chosen})
        reviews = [
            replace(r, product=chosen)
            if r.product in ("", chosen)
            else replace(r, status="other_product", record=None)
            for r in reviews
        ]
    counted = [(review, review.record) for review in reviews if review.record]
    texts = [record["text"] for _, record in counted]
    names = _names([record for _, record in counted], titles)
    uses = [
        Use(plain(name["text"]), review.product, name.get("own", 0))
        for (review, _), found in zip(counted, names, strict=True)
        for name in found
    ]
    catalogue = Catalogue(titles, uses, texts)
    matched = {
        name: replace(side, product=side.product and catalogue.include(side.product))
        for name, side in aliases.items()
    }
    read = [
        (review, Sides(catalogue, matched, review.product, record["text"], found))
        for (review, record), found in zip(counted, names, strict=True)
    ]
    rivals = Rivals(read)
    read = [
        (review, replace(sides, bystanders=rivals.bystanders))
        for (review, sides), (_, record) in zip(read, counted, strict=True)
        if record.get("quintuples") or record.get("verdicts")
    ]
    claims = [
        (review, claim)
        for review, sides in read
        for claim in claims_of(review.record or {}, sides, rivals.credit)
    ]
    aspects = Aspects([_said(claim) for _, claim in claims], settings.aspects)
    entries = [_place(*one, catalogue, aspects, settings) for one in claims]
    mentions = list(rivals.mentions(entries))
    used = {*titles, UNNAMED_PRODUCT, *(side.product for e in entries for side in e.sides)} - {""}
    products = {
        name: Product(catalogue.short_names.get(name, name), catalogue.brand_of.get(name, ""))
        for name in used
    }
    chinese = 2 * sum(bool(HAN.search(text)) for text in texts) > len(texts)
    return Placed(reviews, entries, mentions, products, columns, aspects.chinese, chinese)


def _names(records: list[dict[str, Any]], titles: list[str]) -> list[list[Span]]:
    """Each record's names. Where the model has no head for them, they are told by their look."""
    unread = [one["text"] for one in records if "names" not in one and one.get("quintuples")]
    guess = NameGuesser(titles, unread)

    def guessed(record: dict[str, Any]) -> list[Span]:
        spans = (one[role] for one in record["quintuples"] for role in ROLES[:2])
        found = guess(record["text"], [(span["start"], span["end"]) for span in spans if span])
        return [{"text": record["text"][a:b], "start": a, "end": b} for a, b in found]

    return [
        one["names"] if "names" in one else guessed(one) if one.get("quintuples") else []
        for one in records
    ]


def _one_spelling(reviews: list[Review]) -> list[Review]:
    """A column that has both "Canon G7" and "canon g7" has one product."""
    counts = Counter(review.product for review in reviews)
    usual = {fold(title): title for title, _ in reversed(counts.most_common())}
    title_for = {title: usual[fold(title)] for title in counts}
    return [
        r if title_for[r.product] == r.product else replace(r, product=title_for[r.product])
        for r in reviews
    ]


def _choose(wanted: str, titles: list[str], catalogue: Catalogue, may_be_new: bool) -> str:
    if (found := catalogue.include(wanted)) in titles or may_be_new:
        return found
    closest = [title for title, *_ in process.extract(wanted, titles, processor=fold, limit=3)]
    raise ValueError(
        f"No single product is called {wanted!r}. The closest are: {', '.join(closest)}. "
        "If every review is of that product, add --product-column '' to ignore the column."
    )


def _said(claim: Claim) -> tuple[str, str]:
    return words_of(claim.spans, "aspect"), words_of(claim.spans, "opinion")


def _place(
    review: Review, claim: Claim, catalogue: Catalogue, aspects: Aspects, settings: Settings
) -> Entry:
    record, (subject, other), outcome = review.record or {}, claim.sides, claim.outcome
    section = section_of(subject, other, catalogue)
    if doubt := _doubt(claim, section, "verdicts" in record, settings.head_to_head_score):
        section, product, rival = UNRESOLVED, review.product, ""
    elif not subject.product or other.product == review.product:
        product, rival, outcome = other.product, subject.product, FLIPPED[outcome]
    else:
        product, rival = subject.product, other.product
    return Entry(
        _entry_id(review, claim),
        review,
        Evidence.of(record, claim.spans),
        claim.sides,
        section,
        product,
        rival,
        aspects.heading(*_said(claim)),
        outcome,
        doubt,
        claim.form,
        claim.score,
        claim.spans["preference"],
    )


def _entry_id(review: Review, claim: Claim) -> str:
    spans = [claim.spans[role] or {"text": "", "start": -1} for role in ROLES[:4]]
    identity = [review.voice, *((span["text"], span["start"]) for span in spans)]
    # A name may win and lose by the same words. A quintuple has one preference.
    identity += [claim.outcome] * ("aspects" in claim.spans)
    return "q" + hashlib.blake2b(repr(identity).encode(), digest_size=6).hexdigest()


def _doubt(claim: Claim, section: str, has_verdicts: bool, least: float) -> str:
    if section == UNRESOLVED:
        if all(side.product for side in claim.sides):
            return "one_product"
        return "unclear_name" if claim.spans["object"] or claim.is_verdict else "no_rival"
    # The verdict head read this name too, and found no winner.
    is_overruled = has_verdicts and not claim.is_verdict and claim.outcome != "difference"
    if section == HEAD_TO_HEAD and (claim.score < least or is_overruled):
        return "low_score"
    # The corpora mostly label "bigger" as better, which holds for a screen but not for a camera.
    about, opinion = (fold(words_of(claim.spans, role)) for role in ("aspect", "opinion"))
    is_bigger = about in ("", "size", "body") and phrases("bigger").search(opinion)
    return "no_winner" if is_bigger and claim.outcome == "win" and not claim.is_verdict else ""
