"""The five chunk rules of the paper's Table 2, applied as in its section 4.1."""

from collections.abc import Iterator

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

Leaf = tuple[int, str]  # a token's index and tag


def chunk(tokens: list[Token]) -> Labelling:
    tags = [token.tag for token in tokens]
    trace = []
    for clause in _clauses(tokens):
        for count, rule in enumerate(RULES, start=1):
            tree = RegexpChunkParser(RULES[:count]).parse(Tree("S", clause))
            trace.append(f"{rule.descr()}: {_bracketed(tree, tokens)}")
        phrase, *others = tree
        _label(tags, phrase, "OBJ")
        tags[phrase[0][0]] = "BI"
        for predicate in others[:1]:
            _label(tags, predicate, "RES")
            tree = RegexpChunkParser([EXTENT_RULE]).parse(predicate)
            trace.append(f"{EXTENT_RULE.descr()}: {_bracketed(tree, tokens)}")
            for extent in tree:
                if isinstance(extent, Tree):
                    _label(tags, extent, "EXT")
    return Labelling(tags, trace)


def _clauses(tokens: list[Token]) -> Iterator[list[Leaf]]:
    """From each marker to the end of its clause, which is marked by a full stop for Rule 4."""
    for marker in (index for index, token in enumerate(tokens) if token.is_marker):
        clause = [(marker, "P")]
        for index, token in enumerate(tokens[marker + 1 : marker + REACH], start=marker + 1):
            if token.tag in CLAUSE_ENDS or token.is_marker:
                break
            clause.append((index, token.tag))
        yield [*clause, (-1, "WJ")]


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
