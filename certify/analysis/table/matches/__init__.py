"""Play until a goal is reached or the bankroll cannot cover another round."""
