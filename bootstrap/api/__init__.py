"""The public functions, which join the stages."""
