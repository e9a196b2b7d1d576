"""The game in words and worked rounds, for a reader who does not program."""
