"""Measuring documents with a lexicon: counts, tone, and their rates by group."""
