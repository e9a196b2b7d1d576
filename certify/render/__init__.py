"""Stage 5: formats records, and computes nothing."""
