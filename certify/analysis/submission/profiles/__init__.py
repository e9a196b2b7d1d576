"""Profiles: what a regulator or a house asks of a game, set against what the analysis shows."""
