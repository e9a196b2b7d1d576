"""Each command's result as text."""
