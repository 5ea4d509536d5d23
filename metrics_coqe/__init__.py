"""Scores for comparative quintuple extraction."""

from pathlib import Path

FOLDER = str(Path(__file__).parent)
"""For `evaluate.load`, wherever this is installed."""
