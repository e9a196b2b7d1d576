"""A Lightning Aces match for 1,000 chips, in which a lead of one, two, or three or more aces wins as many chips.

Storm is given the chances of one round ready made, and is not timed on them.
"""

from collections import Counter
from fractions import Fraction
from itertools import product

from answers import give
from prism import chances_of_reaching

CHIPS = 1000
STRAIGHTS = ({1, 2, 3, 4}, {2, 3, 4, 5}, {3, 4, 5, 6})

throws = (dice for dice in product(range(1, 7), repeat=5) if not any(run.issubset(dice) for run in STRAIGHTS))
aces = Counter(dice.count(1) for dice in throws)
nets = Counter()
for player, banker in product(aces, aces):
    nets[min(player - banker, 3) if player > banker else -1] += Fraction(aces[player] * aces[banker], aces.total() ** 2)

moves = " + ".join(f"{chance} : (held'=min(held{net:+}, {CHIPS}))" for net, chance in sorted(nets.items()))
model = [f"held : [0..{CHIPS}] init {CHIPS // 2};", f"[] held>0 & held<{CHIPS} -> {moves};"]
(wins,) = chances_of_reaching([f"held={CHIPS}"], model)
give({"reach_goal": wins})
