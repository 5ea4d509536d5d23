"""The columns of the grid: a file's own words for what is compared, grouped by meaning."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..entries import OVERALL, UNSTATED
from ..wording import fold
from .grouping import group
from .headings import headings_of
from .own import OwnGroups
from .phrases import Phrase, PhraseReader

_LONGEST_ACRONYM = 4


class Aspects:
    """`said` has the aspect words and the opinion words of every comparison in a file."""

    def __init__(self, said: Sequence[tuple[str, str]], own_file: Path | None = None) -> None:
        self._own = OwnGroups(own_file)
        pairs = Counter((fold(aspect), fold(opinion)) for aspect, opinion in said)
        self._reader = PhraseReader(pairs)
        self._places = {pair: self._place(*pair) for pair in pairs}
        counts = Counter[Phrase]()
        for pair, place in self._places.items():
            if isinstance(place, Phrase):
                counts[place] += pairs[pair]
        self._headings: dict[Phrase, str] = {}
        self.chinese = {OVERALL: "总体", UNSTATED: "未指明"}
        spellings = Counter(aspect for aspect, _ in said)
        for members in group(counts):
            names = headings_of({phrase: counts[phrase] for phrase in members})
            heading, chinese = (_in_its_case(name, spellings) for name in names)
            self._headings |= dict.fromkeys(members, heading)
            if chinese not in ("", heading):
                self.chinese.setdefault(heading, chinese)
        self.chinese |= self._own.chinese

    def heading(self, aspect: str, opinion: str) -> str:
        """The column of one of the comparisons in `said`."""
        place = self._places[fold(aspect), fold(opinion)]
        return self._headings[place] if isinstance(place, Phrase) else place

    def _place(self, aspect: str, opinion: str) -> Phrase | str:
        """The words that say on what, or a heading that needs no grouping."""
        about = self._own.heading(aspect) or self._reader.aspect(aspect)
        if about and about != OVERALL:
            return about
        return (
            self._own.heading(opinion)
            or self._reader.opinion(opinion)
            or about
            or (UNSTATED if not aspect and self._reader.is_foreign(opinion) else OVERALL)
        )


def _in_its_case(heading: str, spellings: Counter[str]) -> str:
    """ "Price", but "GPS" if that is how the file has it."""
    usual = spellings[heading] + spellings[heading.capitalize()]
    is_acronym = len(heading) <= _LONGEST_ACRONYM and spellings[heading.upper()] > usual
    return heading.upper() if is_acronym else heading.capitalize()
