"""The tagger of ons: speech events and explicit private states."""
