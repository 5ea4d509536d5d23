"""Reviews that name a rival and give it no verdict."""

from collections import Counter
from collections.abc import Iterator, Mapping

from modeling_coqe.sentences import split_sentences
from names_coqe import NameFinder

from .entries import HEAD_TO_HEAD, Entry, Mention, Review
from .evidence import Evidence
from .sides import Sides, Span


def find_mentions(
    read: list[tuple[Review, Sides]], entries: list[Entry], brand_of: Mapping[str, str]
) -> Iterator[Mention]:
    """A rival is whatever has a verdict somewhere in the file, which a shop or a host has not."""
    pairs = [entry for entry in entries if entry.section == HEAD_TO_HEAD]
    rivals = {side.product for entry in pairs for side in entry.sides}
    judged = {(id(entry.review), side.product) for entry in pairs for side in entry.sides}
    spellings = Counter(
        name["text"]
        for _, sides in read
        for name in sides.names
        if sides.named(name).product in rivals
    )
    places = NameFinder(spellings)([sides.text for _, sides in read])
    for (review, sides), found in zip(read, places, strict=True):
        done = {review.product, brand_of.get(review.product)}
        for start, end in found:
            span = {"text": sides.text[start:end], "start": start, "end": end}
            rival = sides.named(span)
            if (
                rival.product in rivals
                and rival.product not in done
                and (id(review), rival.product) not in judged
            ):
                done.add(rival.product)
                yield Mention(review, rival, _evidence(review.record or {}, span))


def _evidence(record: dict, name: Span) -> Evidence:
    sentences = split_sentences(record["text"])
    start, end = next((one for one in sentences if name["start"] < one[1]), sentences[-1])
    sentence = {"start": min(start, name["start"]), "end": max(end, name["end"])}
    return Evidence.of(record, {"object": name, "sentence": sentence})
