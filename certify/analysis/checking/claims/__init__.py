"""Published figures, held against exact ones."""
