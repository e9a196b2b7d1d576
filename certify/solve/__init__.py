"""Stage 3: exact probabilities, lengths and best choices on a graph."""
