"""Holds simulated rounds against the exact figures."""
