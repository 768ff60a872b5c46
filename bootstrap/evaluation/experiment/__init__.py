"""The experiment of the report on tagging one-word ons: its features and its learners."""
