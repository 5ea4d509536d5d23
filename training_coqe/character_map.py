"""A table of characters, compiled as SentencePiece does it: a double-array trie over UTF-8.

It is the only normalizer of `tokenizers` that looks up thousands of characters in one pass.
"""

import struct
from collections.abc import Mapping
from itertools import count
from typing import Any

_BLOCK = 256
_HAS_VALUE, _IS_VALUE = 1 << 8, 1 << 31
_OFFSET_SHIFT = 10
_END = 0
"""The label under which a node keeps where its replacement starts."""


def compile_character_map(table: Mapping[str, str]) -> bytes:
    """The argument of `normalizers.Precompiled`."""
    trie: dict[int, Any] = {}
    replacements = bytearray()
    for character, replacement in sorted(table.items()):
        node = trie
        for byte in character.encode():
            node = node.setdefault(byte, {})
        node[_END] = len(replacements)
        replacements += replacement.encode() + b"\0"
    units = _double_array(trie)
    return struct.pack(f"<I{len(units)}I", 4 * len(units), *units) + replacements


def _double_array(trie: dict[int, Any]) -> list[int]:
    """A node's child for the byte `label` stands at `base ^ label`. No two nodes share a base."""
    units = {0: 0}
    nodes, base = [(0, trie)], _BLOCK
    for position, node in nodes:
        base = next(b for b in count(base + 1) if all(b ^ label not in units for label in node))
        units[position] |= (position ^ base) << _OFFSET_SHIFT | _HAS_VALUE * (_END in node)
        for label, child in node.items():
            if label == _END:
                units[base] = child | _IS_VALUE
            else:
                units[base ^ label] = label
                nodes.append((base ^ label, child))
    # A lookup may land anywhere in a base's block.
    return [units.get(index, 0) for index in range((base // _BLOCK + 1) * _BLOCK)]
