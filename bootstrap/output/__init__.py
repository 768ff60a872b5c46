"""Tables, text and HTML pages. `writers.py` lists the formats."""
