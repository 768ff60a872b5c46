"""Lexicons: their entries, their files, and finding them in a corpus."""
