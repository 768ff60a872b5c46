"""Who said what: each on's content, the on that holds it, and its speaker."""
