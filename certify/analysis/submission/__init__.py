"""What goes to the regulator? The report's contents, and the game held against a jurisdiction's rules."""
