"""Records as Label Studio tasks.

Each element is a region. An opinion's region carries the preference and is linked to the regions
of its subjects, objects and aspects, and stands for every combination of them. Linked regions
with the same label are the pieces of one discontinuous element.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from math import prod
from xml.sax.saxutils import quoteattr

from datasets_coqe.records import CARRIED, Offsets, Record

LINKED_ROLES = ("subject", "object", "aspect")
OPINION = "opinion: "
COLOURS = {"subject": "#0072b2", "object": "#d55e00", "aspect": "#009e73"}

Element = tuple[Offsets, ...]  # its pieces; none if it is absent


def labelling_config(preferences: Sequence[str]) -> str:
    colours = COLOURS | {OPINION + preference: "#cc79a7" for preference in preferences}
    labels = "".join(
        f'    <Label value={quoteattr(label)} background="{colour}"/>\n'
        for label, colour in colours.items()
    )
    return f"""<View>
  <Header size="5" value="Mark each opinion. Link it to its subject, object and aspect (Alt+R)."/>
  <Labels name="label" toName="review">
{labels}  </Labels>
  <Text name="review" value="$shown" granularity="symbol" saveTextResult="yes"/>
</View>
"""


def shown(text: str) -> str:
    """The text with one stand-in for each character that Label Studio's editor miscounts.

    It stores offsets in code points but selects and highlights in UTF-16 units, and a browser
    drops NUL. Without emoji and NUL, every way of counting agrees.
    """
    return re.sub("[\0\U00010000-\U0010ffff]", "□", text)


def certainty(record: Record, threshold: float) -> float:
    """How far the model's closest call is from the threshold: 0.5 on it, and 1 at either end."""
    scores = [quintuple["score"] for quintuple in record["quintuples"]]
    # A comparative verdict with no quintuple is most likely a quintuple that was missed.
    forms = {verdict["form"] for verdict in record.get("verdicts", ())}
    if "comparative" in forms and max(scores, default=-1) < threshold:
        return 0.5
    gaps = (
        (score - threshold) / max(1e-9, 1 - threshold if score >= threshold else threshold)
        for score in scores
    )
    return 0.5 + min(map(abs, gaps), default=1.0) / 2


def to_task(record: Record, threshold: float) -> Record:
    """`record` holds every candidate. Those below `threshold` only lower its certainty."""
    kept = [quintuple for quintuple in record["quintuples"] if quintuple["score"] >= threshold]
    data = {"text": record["text"], "shown": shown(record["text"])}
    prediction = {
        "model_version": "coqe",
        "score": round(certainty(record, threshold), 3),
        "result": _results(kept, data["shown"]),
    }
    data |= {key: record[key] for key in CARRIED if key in record}
    return {"data": data, "predictions": [prediction]}


def _results(quintuples: Sequence[Record], text: str) -> list[Record]:
    regions: list[Record] = []
    links: list[Record] = []
    ids = (f"r{number}" for number in count())
    drawn: dict[tuple[str, Element], str] = {}

    def link(source: str, target: str) -> None:
        links.append({"type": "relation", "from_id": source, "to_id": target, "direction": "right"})

    def draw(label: str, element: Element) -> str:
        first, *others = pieces = [_region(next(ids), label, text, piece) for piece in element]
        regions.extend(pieces)
        for other in others:
            link(first["id"], other["id"])
        return first["id"]

    for group in _groups(quintuples):
        opinion = draw(OPINION + group[0]["preference"], _element(group[0]["opinion"]))
        for role in LINKED_ROLES:
            for element in dict.fromkeys(_element(q[role]) for q in group if q[role]):
                if (role, element) not in drawn:
                    drawn[role, element] = draw(role, element)
                link(opinion, drawn[role, element])
    return regions + links


def _groups(quintuples: Sequence[Record]) -> Iterator[list[Record]]:
    """The quintuples of each opinion: together if they are all its combinations, else apart."""
    by_opinion: dict[tuple, dict[tuple, Record]] = defaultdict(dict)
    for q in quintuples:
        linked = tuple(_element(q[role]) for role in LINKED_ROLES)
        by_opinion[_element(q["opinion"]), q["preference"]][linked] = q
    for group in by_opinion.values():
        choices = [set(column) for column in zip(*group, strict=True)]
        sometimes_absent = any(() in choice and len(choice) > 1 for choice in choices)
        if len(group) == prod(map(len, choices)) and not sometimes_absent:
            yield list(group.values())
        else:
            yield from ([quintuple] for quintuple in group.values())


def _element(span: Record | None) -> Element:
    return tuple((p["start"], p["end"]) for p in span.get("parts") or [span]) if span else ()


def _region(name: str, label: str, text: str, piece: Offsets) -> Record:
    start, end = piece
    value = {"start": start, "end": end, "text": text[start:end], "labels": [label]}
    return {"id": name, "type": "labels", "from_name": "label", "to_name": "review", "value": value}
