"""Plays a rule set with real dice and a real shoe, many rounds at a time.

In reading order: `columns` and `terms` evaluate expressions for a whole batch; `draws` rolls and deals; `history` is
what the player sees; `table` plays the phases, and `splits` those of several hands; `tally` pays the wagers and
counts.
"""
