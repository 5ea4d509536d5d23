"""Texts in, records of 比-structures out."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path

from datasets_coqe.records import Record, make_span

from .combined import Claims, claim, combine
from .corrections import AMOUNTS, Retaggings, retag
from .labels import Mark
from .rules import apply_rules, read_rules
from .structures import Analysis, Structure, assemble, is_comparison
from .tokens import MARKER, Token, sentences_with_marker
from .words import Tagger, read_tagged

METHODS = ("chunking", "tbl", "combined")
# A marker all but proves a comparison, so we trust lower scores than `coqe extract` does.
THRESHOLD = 0.05


def shipped_rules(method: str) -> Path:
    return Path(__file__).with_name("learned") / f"{method}.txt"


class StructureFinder:
    """`StructureFinder()(texts)` gives `{"text", "structures"}` for each text, in order."""

    def __init__(
        self,
        method: str = "combined",
        *,
        rules: str | Path | None = None,
        lexicon: str | Path | None = None,
        model: str | None = None,
        explain: bool = False,
        threads: int | None = None,
    ) -> None:
        if method not in METHODS:
            raise ValueError(f"Unknown method {method!r}: choose from {', '.join(METHODS)}")
        if rules and method == "chunking":
            raise ValueError("Chunking has its own five rules: a rule file is for tbl or combined")
        if model and method != "combined":
            raise ValueError(f"The method {method} uses no model: only combined does")
        self.method, self.explain = method, explain
        self.rules = [] if method == "chunking" else read_rules(rules or shipped_rules(method))
        self.tagger = Tagger(lexicon)
        # The shipped rules were learned on our tags for 多, 好 and 近, which another tagger lacks.
        self._retaggings = AMOUNTS if self.rules and not rules else {}
        self.extractor = None
        if method == "combined":
            from runtime_coqe import load_extractor

            self.extractor = load_extractor(model, threads=threads, as_corpus=True)
            self.extractor.settings = replace(self.extractor.settings, verdicts=False)

    @property
    def fingerprint(self) -> str:
        """Changes with the rules, the lexicon or the model, so that no run resumes across that."""
        parts = (self.rules, self.tagger.entries, self.extractor and self.extractor.fingerprint)
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    def __call__(self, texts: Iterable[str]) -> list[Record]:
        if isinstance(texts, str):
            raise TypeError("Give a list of texts, as in finder([text])")
        sources = [_Source(text, self.tagger, self._retaggings) for text in texts]
        marked = [source for source in sources if any(token.is_marker for token in source.tokens)]
        claims: dict[_Source, Claims] = {}
        if self.extractor and marked:
            records = self.extractor([source.words for source in marked], threshold=THRESHOLD)
            for source, record in zip(marked, records, strict=True):
                claims[source] = claim(source.tokens, record["quintuples"])
        return [self._record(source, claims.get(source, {})) for source in sources]

    def _record(self, source: "_Source", claims: Claims) -> Record:
        structures: list[Record] = []
        explanation = []
        for tokens in sentences_with_marker(source.tokens):
            analysis = self._analyse(tokens, claims)
            structures += map(source.spans, filter(is_comparison, analysis.structures))
            words = " ".join(f"{token.word}/{token.tag}" for token in tokens)
            explanation += [f"Words: {words}", *analysis.trace]
        record = {"text": source.text, "structures": structures}
        return record | {"explanation": explanation} if self.explain else record

    def _analyse(self, tokens: list[Token], claims: Claims) -> Analysis:
        if self.method == "combined":
            return combine(self.rules, tokens, claims)
        if self.method == "tbl":
            labelling = apply_rules(self.rules, tokens)
        else:
            from .chunking import chunk  # NLTK is slow to import

            labelling = chunk(tokens)
        # A marker that another follows at once has no object and no result to look for.
        pairs = enumerate(pairwise(labelling.tags))
        markers = [index for index, (tag, following) in pairs if tag == "BI" != following]
        structures = [assemble(tokens, labelling.tags, marker) for marker in markers]
        return Analysis(structures, labelling.trace)


class _Source:
    """A user's text, plain or `word/tag`. The tokens' offsets point into `words`."""

    def __init__(self, text: str, tagger: Tagger, retaggings: Retaggings) -> None:
        self.text = self.words = text
        self.tokens: list[Token] = []
        self._positions: list[int] | range = range(len(text))
        if tagged := read_tagged(text):
            tokens, self._positions = tagged
            self.tokens = retag(tokens, retaggings)
            self.words = "".join(text[position] for position in self._positions)
        elif MARKER in text or "&" in text:  # an HTML entity can spell the marker
            self.tokens = tagger(text)

    def spans(self, structure: Structure) -> Record:
        return {
            label.lower(): make_span(self.text, [p for mark in marks for p in self._pieces(mark)])
            for label, marks in structure.items()
        }

    def _pieces(self, mark: Mark) -> Iterator[tuple[int, int]]:
        """In `word/tag` text the tags part an element's words."""
        positions = enumerate(self._positions[mark.start : mark.end])
        for _, pairs in groupby(positions, key=lambda pair: pair[1] - pair[0]):
            run = [position for _, position in pairs]
            yield run[0], run[-1] + 1
