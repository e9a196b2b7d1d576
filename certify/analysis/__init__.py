"""Stage 4: from solved graphs to plain frozen records."""
