"""Absorbing Markov chains and random walks, solved exactly. Nothing here knows of cards or dice."""
