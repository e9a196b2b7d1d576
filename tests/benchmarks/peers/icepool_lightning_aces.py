"""Lightning Aces: one side's aces are found once, with straights thrown again, and then compared with themselves."""

import icepool
from answers import give


@icepool.multiset_function
def run_and_aces(dice):
    return dice.largest_straight(), dice.keep_outcomes([1]).size()


aces = run_and_aces(icepool.d6.pool(5)).map(lambda run, count: count if run < 4 else icepool.Reroll)
net = (aces > aces).if_else(1, -1)
give({"main.house_edge": -net.mean(), "main.variance": net.variance()})
