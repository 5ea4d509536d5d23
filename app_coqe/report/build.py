"""From extraction records to a report: every comparison placed in exactly one section."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rapidfuzz import process

from .aspects import Aspects
from .catalogue import Catalogue
from .counts import FLIPPED
from .edits import read_aliases, read_corrections
from .evidence import ROLES, words_of
from .names import NameReader
from .reviews import Review, collect
from .sides import HEAD_TO_HEAD, UNNAMED_PRODUCT, UNRESOLVED, Side, Sides, section_of
from .wording import HAN, fold, phrases

OUTCOMES = {"better": "win", "worse": "loss", "equal": "tie"}


@dataclass(frozen=True)
class Settings:
    product_column: str | None = None  # None finds it, and "" uses none
    product: str | None = None
    filters: Sequence[str] = ()
    aliases: Path | None = None
    corrections: Path | None = None
    aspects: Path | None = None
    threshold: float = 0.0
    min_count: int = 5
    head_to_head_score: float = 0.55  # the lowest at which 9 in 10 pairs read were right


@dataclass(frozen=True, slots=True)
class Entry:
    """One comparison. `outcome` is said of `product`; `rival` is set only head to head."""

    id: str
    review: Review
    record: dict[str, Any]
    quintuple: dict[str, Any]
    sides: tuple[Side, Side]
    section: str
    product: str
    rival: str
    aspect: str
    outcome: str
    doubt: str  # why it is unresolved

    @property
    def inferred(self) -> bool:
        return any(side.inferred for side in self.sides)

    def words(self, role: str) -> str:
        return words_of(self.quintuple, role)


@dataclass(frozen=True)
class Report:
    settings: Settings
    reviews: list[Review]
    product_columns: list[str]
    entries: list[Entry]
    left_out: Counter[str]  # comparisons: below_threshold, rejected
    corrections: dict[str, str]
    unused_corrections: list[str]
    sides: Sides
    aspects: Aspects
    chinese: bool


def build_report(records: Iterable[dict[str, Any]], settings: Settings | None = None) -> Report:
    settings = settings or Settings()
    aspects, corrections = Aspects(settings.aspects), read_corrections(settings.corrections)
    reviews, columns = collect(records, settings.product_column, settings.filters)
    texts = [review.record["text"] for review in reviews if review.record]
    chinese = 2 * sum(bool(HAN.search(text)) for text in texts) > len(texts)
    reviews = _one_spelling(reviews, None if columns else settings.product)
    titles = sorted({review.product for review in reviews} - {UNNAMED_PRODUCT})
    catalogue = Catalogue(titles, NameReader(titles, texts, aspects.specific, chinese))
    if settings.product and columns:
        chosen = _choose(settings.product, titles, catalogue)
        reviews = [
            r if r.product == chosen else replace(r, status="other_product", record=None)
            for r in reviews
        ]
    sides = Sides(catalogue, read_aliases(settings.aliases, catalogue), aspects.specific)
    spans = (q[role] for _, _, q in _comparisons(reviews) for role in ROLES[:2] if q[role])
    catalogue.add_rivals(Counter(map(sides.name, spans)))

    entries, left_out, unused = [], Counter[str](), dict(corrections)
    for review, record, quintuple in _comparisons(reviews):
        entry = _place(review, record, quintuple, sides, aspects, settings)
        unused.pop(entry.id, None)
        if corrections.get(entry.id) == "reject":
            left_out["rejected"] += 1
        elif quintuple.get("score", 1) < settings.threshold:
            left_out["below_threshold"] += 1
        else:
            flip = corrections.get(entry.id) == "flip"
            entries.append(replace(entry, outcome=FLIPPED[entry.outcome]) if flip else entry)
    return Report(
        settings,
        reviews,
        columns,
        entries,
        left_out,
        corrections,
        list(unused),
        sides,
        aspects,
        chinese,
    )


def _comparisons(reviews: list[Review]) -> Iterator[tuple[Review, dict[str, Any], dict[str, Any]]]:
    for review in reviews:
        if review.record:
            yield from ((review, review.record, q) for q in review.record["quintuples"])


def _one_spelling(reviews: list[Review], for_all: str | None) -> list[Review]:
    """A column that has both "Canon G7" and "canon g7" has one product."""
    counts = Counter(review.product for review in reviews)
    usual = {fold(title): title for title, _ in reversed(counts.most_common())}
    title_for = {title: for_all or usual[fold(title)] for title in counts}
    return [
        r if title_for[r.product] == r.product else replace(r, product=title_for[r.product])
        for r in reviews
    ]


def _choose(wanted: str, titles: list[str], catalogue: Catalogue) -> str:
    if (found := catalogue.include(wanted)) in titles:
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
    outcome = quintuple.get("outcome") or OUTCOMES.get(quintuple["preference"])
    outcome = outcome if outcome in FLIPPED else "difference"
    if doubt := _doubt(quintuple, section, both, outcome, settings.head_to_head_score):
        section, product, rival = UNRESOLVED, review.product, ""
    elif not subject.product or other.product == review.product:
        product, rival, outcome = other.product, subject.product, FLIPPED[outcome]
    else:
        product, rival = subject.product, other.product
    spans = [quintuple[role] or {"text": "", "start": -1} for role in ROLES[:4]]
    # The id rests on the words alone, so it outlasts a new row order or an added file.
    identity = repr([review.voice, *((span["text"], span["start"]) for span in spans)])
    entry_id = "q" + hashlib.blake2b(identity.encode(), digest_size=6).hexdigest()
    aspect = aspects.heading(words_of(quintuple, "aspect"), words_of(quintuple, "opinion"))
    return Entry(
        entry_id, review, record, quintuple, both, section, product, rival, aspect, outcome, doubt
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
