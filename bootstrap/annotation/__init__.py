"""Text that people have labelled: the MPQA corpus, and tables of sentences."""
