"""Variants, settings and rule sets side by side."""
