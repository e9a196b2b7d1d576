"""Stage 2: unfolds phases into chance, choice and end nodes. Equal states merge, so a re-roll is an edge back."""
