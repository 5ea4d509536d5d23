"""What reading the records yields. Everything that is counted or shown starts from these types."""

from dataclasses import dataclass
from typing import Any

from .evidence import Evidence

HEAD_TO_HEAD = "head_to_head"  # against a named rival
FIELD = "field"  # against many products at once
PREVIOUS = "previous"  # against the reviewer's previous, unnamed product or version
EXPECTATION = "expectation"
UNRESOLVED = "unresolved"
SECTIONS = (HEAD_TO_HEAD, FIELD, PREVIOUS, EXPECTATION, UNRESOLVED)

# In advice, the winner is what the reviewer recommends.
COMPARATIVE, CONTRAST, ADVICE = FORMS = ("comparative", "contrast", "advice")

UNNAMED_PRODUCT = "The reviewed products"
OVERALL = "Overall"  # the heading of a verdict on the product as a whole
UNSTATED = "Not stated"  # the heading of one that does not say on what


@dataclass(frozen=True, slots=True)
class Review:
    status: str  # counted, duplicate, blank, unreadable, failed or other_product
    product: str
    voice: str  # Equal texts have one voice, even when they are filed under two products.
    filters: tuple[str, ...]
    record: dict[str, Any] | None  # kept only if the review is counted
    date: str = ""  # as the file has it


@dataclass(frozen=True, slots=True)
class Product:
    short: str  # what the page calls it
    brand: str = ""  # "" if unknown. A brand that is named with no model is its own brand.


@dataclass(frozen=True, slots=True)
class Side:
    """A product, or else the section that a comparison with this side goes to."""

    product: str = ""
    section: str = HEAD_TO_HEAD
    inferred: bool = False
    typed: str = ""  # the reviewer's words, where they were read as a name or could be one
    alias: str = ""  # the key of the analyst's alias that decided it, if one did


@dataclass(frozen=True, slots=True)
class Entry:
    """One comparison. `outcome` is said of `product`; `rival` is set only head to head."""

    id: str  # It rests on the words alone, so it outlasts a new row order or an added file.
    review: Review
    evidence: Evidence
    sides: tuple[Side, Side]  # those of the subject and the object span
    section: str
    product: str
    rival: str
    aspect: str
    outcome: str  # win, loss, tie or difference
    doubt: str = ""  # why it is unresolved
    form: str = COMPARATIVE
    score: float = 1.0
    preference: str = ""  # the model's own label

    @property
    def inferred(self) -> bool:
        return any(side.inferred for side in self.sides)


@dataclass(frozen=True, slots=True)
class Mention:
    """A rival that a review names without a verdict. The evidence's object is the name."""

    review: Review
    rival: Side
    evidence: Evidence


@dataclass(frozen=True)
class Placed:
    """A file's reviews and what they say, before any threshold or correction."""

    reviews: list[Review]
    entries: list[Entry]
    mentions: list[Mention]
    products: dict[str, Product]  # by every name that a review, an entry or a mention has
    product_columns: list[str]
    chinese_aspects: dict[str, str]  # headings that read differently on the Chinese page
    chinese: bool  # whether the page opens in Chinese
