"""Readers for the COQE corpora and for users' labelled data."""
