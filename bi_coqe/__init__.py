"""The six elements of the Chinese 比-structure, after Park and Yuan (2015)."""

from importlib.util import find_spec

if not (find_spec("nltk") and find_spec("rjieba")):
    raise ModuleNotFoundError('比-structures need an extra: pip install ".[bi]"')

from .finder import StructureFinder

__all__ = ["StructureFinder"]
