"""What should the rules and pays be? Validating, comparing and tuning a game."""
