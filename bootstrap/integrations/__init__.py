"""lexboot inside spaCy and scikit-learn."""
