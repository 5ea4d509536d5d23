"""Matching the names that reviewers type to a file's products and to each other.

No brand is listed here. What is known of a name comes from the file's titles and reviews.
"""

from .catalogue import Catalogue, Use
from .guessing import NameGuesser
from .lookup import NameFinder
from .parts import fold

__all__ = ["Catalogue", "NameFinder", "NameGuesser", "Use", "fold"]
