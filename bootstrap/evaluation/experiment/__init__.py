"""The features and learners of "the report", Munson's 2004 study of tagging one-word ons."""
