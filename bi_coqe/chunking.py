"""The five chunk rules of the paper's Table 2, applied as in its section 4.1."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from nltk import Tree
from nltk.chunk.regexp import RegexpChunkParser, RegexpChunkRule

from .labels import REACH, Labelling
from .tokens import CLAUSE_ENDS, Token

RULES = [
    RegexpChunkRule.fromstring(rule)
    for rule in (
        "{<P><.*>*}  # Rule 1, the 比-chunk",
        "<.*>}{<V>|<A[DN]*>|<D>  # Rule 2, split before a predicate",
        "<D>|<V>|<VSHI>|<VYOU>|<A[DN]*>{}<V>|<A[DN]*>|<D>  # Rule 3, merge the predicate",
        # Printed as `[^<WJ>][^$]`, which NLTK would read as two character classes.
        "<.*>{}<.*>*?<UDE1>(?!<WJ>)  # Rule 4, merge a 的-modifier",
    )
]
EXTENT_RULE = RegexpChunkRule.fromstring(
    "<A>|<V[N]*>|<Y>{(<MQ>|<M>|<Q>|<RY>|<X>|<D>)<.*>*}  # Rule 5, the extent"
)

Leaf = tuple[int, str]  # a token's distance from the marker, and its tag


def chunk(tokens: list[Token]) -> Labelling:
    tags = [token.tag for token in tokens]
    trace = []
    for marker, clause in _clauses(tokens):
        trees, labels = _parse(tuple(token.tag for token in clause))
        trace += [f"{rule}: {_bracketed(tree, clause)}" for rule, tree in trees]
        tags[marker : marker + len(clause)] = labels
    return Labelling(tags, trace)


def _clauses(tokens: list[Token]) -> Iterator[tuple[int, list[Token]]]:
    """From each marker to the end of its clause."""
    for marker in (index for index, token in enumerate(tokens) if token.is_marker):
        rest = takewhile(
            lambda token: token.tag not in CLAUSE_ENDS and not token.is_marker,
            tokens[marker + 1 : marker + REACH],
        )
        yield marker, [tokens[marker], *rest]


@lru_cache(maxsize=1024)  # NLTK is slow, and a text of nothing but markers asks the same each time
def _parse(clause: tuple[str, ...]) -> tuple[list[tuple[str, Tree]], list[str]]:
    """The tree after each rule, and the labels, for the tags of one clause."""
    leaves = [*enumerate(clause), (-1, "WJ")]  # Rule 4 needs a full stop at the end
    trees = [
        (rule.descr(), RegexpChunkParser(RULES[:count]).parse(Tree("S", leaves)))
        for count, rule in enumerate(RULES, start=1)
    ]
    labels = list(clause)
    phrase, *others = trees[-1][1]
    _label(labels, phrase, "OBJ")
    labels[phrase[0][0]] = "BI"
    for predicate in others[:1]:
        _label(labels, predicate, "RES")
        tree = RegexpChunkParser([EXTENT_RULE]).parse(predicate)
        trees.append((EXTENT_RULE.descr(), tree))
        for extent in tree:
            if isinstance(extent, Tree):
                _label(labels, extent, "EXT")
    return trees, labels


def _label(tags: list[str], leaves: list[Leaf], label: str) -> None:
    for index, tag in leaves:
        # 的 and punctuation keep their tags, as in the paper's example 6a.
        if tag != "UDE1" and not tag.startswith("W"):
            tags[index] = label


def _bracketed(tree: Tree, tokens: list[Token]) -> str:
    def words(leaves: list[Leaf]) -> str:
        return " ".join(f"{tokens[index].word}/{tag}" for index, tag in leaves if index >= 0)

    parts = (f"[{words(part)}]" if isinstance(part, Tree) else words([part]) for part in tree)
    return " ".join(parts).strip()
