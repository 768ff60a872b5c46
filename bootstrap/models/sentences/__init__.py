"""Classifiers that label sentences subjective or objective, learned from unannotated text."""
