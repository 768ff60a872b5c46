"""The pattern index of a corpus, and AutoSlog-TS as a tool: ranking patterns and giving them roles."""
