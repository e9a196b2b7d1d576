"""Seals a report with all that it was made from, and checks a sealed report from its own content alone."""
