"""Pass in Lightning Craps, as an absorbing chain whose state is the point, or the net once the bet is decided."""

import icepool
from answers import give

COME_OUT, WON, LOST = 0, 1, -1
WINNERS = {4: range(4, 7), 5: range(3, 7), 6: range(2, 7), 8: range(8, 13), 9: range(8, 12), 10: range(8, 11)}
REROLLS = {(5, 2), (6, 11), (6, 12), (8, 2), (8, 3), (9, 12)}


def after(state, total):
    if state == COME_OUT:
        return total if total in WINNERS else WON if total in (7, 11) else LOST
    if state in (WON, LOST) or (state, total) in REROLLS:
        return state
    return WON if total in WINNERS[state] else LOST


totals = 2 @ icepool.d6
net = icepool.map(after, COME_OUT, totals, repeat="inf")
give({"pass.house_edge": -net.mean(), "pass.expected_length": icepool.mean_time_to_absorb(after, COME_OUT, totals)})
