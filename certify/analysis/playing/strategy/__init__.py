"""Best play as a person would want it."""
