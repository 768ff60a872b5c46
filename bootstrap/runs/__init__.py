"""A run's folder: its record, labels, sheet and models."""
