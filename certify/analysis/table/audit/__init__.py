"""Holds observed results against the exact theory."""
