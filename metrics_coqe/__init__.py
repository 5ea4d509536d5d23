"""Scores for comparative quintuple extraction."""
