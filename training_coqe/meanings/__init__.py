"""Builds the table of word meanings by which the report groups aspects."""
