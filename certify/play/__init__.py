"""What happens at the table: the phases as instructions, the state of play, and what the player knows."""
