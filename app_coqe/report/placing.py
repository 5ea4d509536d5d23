"""From extraction records to entries: every comparison placed in exactly one section."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from rapidfuzz import process

from .aspects import Aspects
from .catalogue import Catalogue
from .counts import FLIPPED
from .entries import (
    HEAD_TO_HEAD,
    PREVIOUS,
    UNNAMED_PRODUCT,
    UNRESOLVED,
    Entry,
    Mention,
    Placed,
    Product,
    Review,
    Side,
)
from .evidence import ROLES, Evidence, words_of
from .names import NameReader
from .reviews import collect
from .settings import Settings
from .sides import Sides, section_of
from .wording import HAN, fold, phrases

OUTCOMES = {"better": "win", "worse": "loss", "equal": "tie"}
FORMER = re.compile(r"\b(old|older|previous|last|former)\b|以前|之前|原来|上一|老款|旧")


def place(
    records: Iterable[dict[str, Any]], settings: Settings, aliases: Mapping[str, Side]
) -> Placed:
    """`aliases` lead from folded wordings to a section, or a product as the analyst wrote it."""
    aspects = Aspects(settings.aspects)
    reviews, columns = collect(records, settings)
    texts = [review.record["text"] for review in reviews if review.record]
    chinese = 2 * sum(bool(HAN.search(text)) for text in texts) > len(texts)
    reviews = _one_spelling(reviews)
    products_of_rows = {review.product for review in reviews}
    titles = sorted(products_of_rows - {UNNAMED_PRODUCT, ""})
    catalogue = Catalogue(titles, NameReader(titles, texts, aspects.specific, chinese))
    if settings.product:
        chosen = _choose(settings.product, titles, catalogue, may_be_new="" in products_of_rows)
        reviews = [
            replace(r, product=chosen)
            if r.product in ("", chosen)
            else replace(r, status="other_product", record=None)
            for r in reviews
        ]
        if chosen not in titles:
            titles = sorted([*titles, chosen])
            catalogue = Catalogue(titles, NameReader(titles, texts, aspects.specific, chinese))
    matched = {
        name: replace(side, product=side.product and catalogue.include(side.product))
        for name, side in aliases.items()
    }
    sides = Sides(catalogue, matched, aspects.specific)
    spans = (q[role] for _, _, q in _comparisons(reviews) for role in ROLES[:2] if q[role])
    catalogue.add_rivals(Counter(map(sides.name, spans)))
    entries = [_place(*found, sides, aspects, settings) for found in _comparisons(reviews)]
    names = {*titles, UNNAMED_PRODUCT, *(side.product for e in entries for side in e.sides)} - {""}
    products = {name: Product(name, catalogue.brand_of.get(name, "")) for name in names}
    mentions = list(_mentions(entries))
    return Placed(reviews, entries, mentions, products, columns, aspects.chinese, chinese)


def _mentions(entries: list[Entry]) -> Iterator[Mention]:
    for entry in entries:
        for role, side in zip(ROLES, entry.sides, strict=False):
            span = entry.evidence.spans.get(role)
            if span and entry.doubt and side.product not in ("", entry.review.product):
                yield Mention(entry.review, side, replace(entry.evidence, spans={"object": span}))


def _comparisons(reviews: list[Review]) -> Iterator[tuple[Review, dict[str, Any], dict[str, Any]]]:
    for review in reviews:
        if review.record:
            yield from ((review, review.record, q) for q in review.record["quintuples"])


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


def _place(
    review: Review,
    record: dict[str, Any],
    quintuple: dict[str, Any],
    sides: Sides,
    aspects: Aspects,
    settings: Settings,
) -> Entry:
    subject, other = both = sides.both(record["text"], quintuple, review.product)
    section = section_of(subject, other, sides.catalogue)
    if subject.product and not other.product and FORMER.search(fold(other.typed)):
        section = PREVIOUS if section == UNRESOLVED else section
    outcome = quintuple.get("outcome") or OUTCOMES.get(quintuple["preference"])
    outcome = outcome if outcome in FLIPPED else "difference"
    if doubt := _doubt(quintuple, section, both, outcome, settings.head_to_head_score):
        section, product, rival = UNRESOLVED, review.product, ""
    elif not subject.product or other.product == review.product:
        product, rival, outcome = other.product, subject.product, FLIPPED[outcome]
    else:
        product, rival = subject.product, other.product
    spans = [quintuple[role] or {"text": "", "start": -1} for role in ROLES[:4]]
    identity = repr([review.voice, *((span["text"], span["start"]) for span in spans)])
    entry_id = "q" + hashlib.blake2b(identity.encode(), digest_size=6).hexdigest()
    aspect = aspects.heading(words_of(quintuple, "aspect"), words_of(quintuple, "opinion"))
    return Entry(
        entry_id,
        review,
        Evidence.of(record, quintuple),
        both,
        section,
        product,
        rival,
        aspect,
        outcome,
        doubt,
        score=quintuple.get("score", 1),
        preference=quintuple["preference"],
    )


def _doubt(
    quintuple: dict[str, Any], section: str, both: tuple[Side, Side], outcome: str, least: float
) -> str:
    if section == UNRESOLVED:
        if all(side.product for side in both):
            return "one_product"
        return "unclear_name" if quintuple["object"] else "no_rival"
    if section != HEAD_TO_HEAD:
        return ""
    if quintuple.get("score", 1) < least:
        return "low_score"
    # The corpora mostly label "bigger" as better, which holds for a screen but not for a camera.
    about, opinion = (fold(words_of(quintuple, role)) for role in ("aspect", "opinion"))
    is_bigger = about in ("", "size", "body") and phrases("bigger").search(opinion)
    return "no_winner" if is_bigger and outcome == "win" else ""
