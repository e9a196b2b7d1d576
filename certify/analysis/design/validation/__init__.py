"""Examines a game under all its variations, for `validate` and for the report."""
