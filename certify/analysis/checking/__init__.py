"""Are these figures right? Published claims, the literal interpreter and simulation."""
