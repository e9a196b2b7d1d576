"""What is this wager worth? Its house edge, variance, pay table and length."""
