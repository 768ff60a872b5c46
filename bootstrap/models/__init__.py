"""The sentence classifier and the on tagger. `annotator.py` is the interface that they share."""
