"""Records written by hand, so that these tests do not depend on a model's weights."""

import re

from app_coqe.report import Settings, build_report, report_tables

ROLES = {"s": "subject", "o": "object", "a": "aspect", "p": "opinion", "e": "extent"}


def review(marked, preference="better", product="Canon PowerShot G7", score=0.9, **meta):
    """`marked` is like "[s:It] is [p:lighter] than the [o:G6]."."""
    text, quintuple = "", dict.fromkeys(["subject", "object", "aspect", "opinion"])
    for piece in re.split(r"(\[[soape]:.*?\])", marked):
        if re.fullmatch(r"\[[soape]:.*\]", piece):
            role, piece = ROLES[piece[1]], piece[3:-1]
            quintuple[role] = {"text": piece, "start": len(text), "end": len(text) + len(piece)}
        text += piece
    quintuple |= {"preference": preference, "score": score}
    quintuple["sentence"] = {"start": 0, "end": len(text)}
    quintuples = [quintuple] if quintuple["opinion"] else []
    meta = ({"product": product} if product else {}) | meta
    return {"row": 0, "source": "shop.csv", "text": text, "meta": meta, "quintuples": quintuples}


def joined(*records):
    """One review that says all that `records` say."""
    whole = records[0] | {"text": "", "quintuples": []}
    for record in records:
        shift = len(whole["text"])
        whole["text"] += record["text"] + " "
        for quintuple in record["quintuples"]:
            whole["quintuples"].append(
                {
                    key: value | {end: value[end] + shift for end in ("start", "end")}
                    if isinstance(value, dict)
                    else value
                    for key, value in quintuple.items()
                }
            )
    return whole


def catalogue(*products):
    return [review("Arrived on time.", product=product) for product in products]


def tables(records, **settings):
    return report_tables(build_report(records, Settings(**settings)))


def placed(records, **settings):
    """Where the first comparison went."""
    row = tables(records, **settings)["comparisons"][0]
    return row["section"], row["product"], row["rival"], row["outcome"]


def random_reviews(random, count):
    products = ["Canon PowerShot G7", "Canon PowerShot G6", "Nikon D70", "Sony DSC-P10"]
    names = ["G7", "G6", "D70", "P10", "it", "this camera", "Kodak", "other cameras", "I expected"]
    aspects = ["price", "zoom", "battery life", "strap", "屏幕"]

    def sentence(product, row):
        subject, other = random.choices(names, k=2)
        marked = (
            f"{row}: [s:{subject}] has [p:better] [a:{random.choice(aspects)}] than [o:{other}]."
        )
        preference = random.choices(["better", "worse", "equal", "different"], [6, 2, 1, 1])[0]
        return review(marked, preference, product, round(random.random(), 2))

    return [
        joined(*(sentence(product, row) for _ in range(random.randint(1, 3)))) | {"row": row}
        for row, product in enumerate(random.choices(products, k=count))
    ]
