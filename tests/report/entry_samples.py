"""Reports made straight from entries, so that their tests do not depend on how names are read."""

import hashlib
from itertools import count

from report_samples import review

from app_coqe.report import Settings
from app_coqe.report.build import assemble
from app_coqe.report.edits import read_corrections
from app_coqe.report.entries import UNNAMED_PRODUCT, Entry, Mention, Placed, Product, Review, Side
from app_coqe.report.evidence import ROLES, Evidence

X5, X3, M2, Z7 = "Lumora X5 Mirrorless Camera with 18-55 Kit", "Lumora X3", "Veltro M2", "Norvik Z7"
PRODUCTS = {
    X5: Product("Lumora X5", "Lumora"),
    X3: Product(X3, "Lumora"),
    M2: Product(M2, "Veltro"),
    Z7: Product(Z7, "Norvik"),
}
_numbers = count()


def said(owned, rival, aspect="Battery", outcome="win", text="", filters=(), date="", **fields):
    """An entry in a review of its own. `rival` may be a section in brackets."""
    marked = text or f"No. {next(_numbers)}: [s:it] is [p:unlike] the [o:other]."
    record = review(marked + "[p:]" * ("[p:" not in marked))
    spans = {
        role: s for role, s in record["quintuples"][0].items() if s and role in ROLES and s["text"]
    }
    voice = fields.pop("voice", None) or hashlib.sha256(record["text"].encode()).hexdigest()
    section, rival = (rival[1:-1], "") if rival[0] == "(" else ("head_to_head", rival)
    product = fields.pop("product", owned)
    return Entry(
        "q" + hashlib.sha256(marked.encode()).hexdigest()[:12],
        Review("counted", owned, voice, tuple(map(str, filters)), None, date),
        Evidence(record["text"], 0, len(record["text"]), spans, "shop.csv", 0),
        (Side(product, inferred=fields.pop("inferred", False)), Side(rival, typed=rival)),
        *(section, product, rival, aspect, outcome),
        **fields,
    )


def record(owned, rival, aspect, wins, losses, **fields):
    outcomes = ["win"] * wins + ["loss"] * losses
    return [said(owned, rival, aspect, outcome, **fields) for outcome in outcomes]


def named(owned, rival, **fields):
    entry = said(owned, rival, **fields)
    return Mention(entry.review, entry.sides[1], entry.evidence)


def loyal(products=(X5, M2, Z7), aspects=("Price", "Screen"), **fields):
    """Every product wins 9 in 10 of its own reviews."""
    pairs = [(a, b) for a in products for b in products if a != b]
    return [e for a, b in pairs for aspect in aspects for e in record(a, b, aspect, 9, 1, **fields)]


def report_of(entries, mentions=(), other_rows=(), **choices):
    settings = Settings(**choices)
    reviews = {(one.review.voice, one.review.product): one.review for one in (*entries, *mentions)}
    names = {name for e in entries for name in (e.product, e.rival)} | {p for _, p in reviews}
    names |= {mention.rival.product for mention in mentions} | {UNNAMED_PRODUCT}
    products = {name: PRODUCTS.get(name, Product(name)) for name in names - {""}}
    rows = [*reviews.values(), *other_rows]
    placed = Placed(rows, list(entries), list(mentions), products, ["product"], {}, False)
    return assemble(placed, settings, {}, read_corrections(settings.corrections))


def random_entries(random, reviews, owners=(X5, X3, M2, Z7)):
    """Loyal owners, with a few real leads, several verdicts to a review, and every section."""
    rivals = [X5, X3, M2, Z7, "Lumora", "FZ200", "(field)", "(previous)", "(expectation)"]
    aspects = ["Battery", "Price", "屏幕", "Overall", "Not stated"]
    merit = {(M2, "Battery"): 0.6, (Z7, "Price"): -0.6, ("FZ200", "屏幕"): 0.6}
    entries = []
    for number in range(reviews):
        owned, voice = random.choice(owners), f"voice {number - (random.random() < 0.05)}"
        for _ in range(random.randint(1, 3)):
            product = owned if random.random() < 0.9 else random.choice([M2, Z7])
            rival, aspect = (
                random.choice([r for r in rivals if r != product]),
                random.choice(aspects),
            )
            lead = merit.get((product, aspect), 0) - merit.get((rival, aspect), 0)
            outcome = "win" if random.random() < 0.7 + lead else "loss"
            outcome = random.choices([outcome, "tie", "difference"], [8, 1, 1])[0]
            form = random.choice(["comparative", "contrast", "advice"])
            fields = {
                "voice": voice,
                "product": product,
                "form": form,
                "score": round(random.random(), 2),
            }
            entries.append(said(owned, rival, aspect, outcome, **fields))
    return entries
