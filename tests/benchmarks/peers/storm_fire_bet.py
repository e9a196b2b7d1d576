"""The Fire Bet: the chance of each number of different points. Rolls that change nothing are one branch."""

from answers import give
from prism import WAYS, chances_of_reaching

POINTS = (4, 5, 6, 8, 9, 10)
COME_OUT, SEVEN_OUT = 0, 1

sets_point = " + ".join(f"{WAYS[point]}/36 : (point'={point})" for point in POINTS)
model = [
    f"point : [0..10] init {COME_OUT};",
    *(f"made{point} : [0..1];" for point in POINTS),
    f"[] point={COME_OUT} -> {sets_point} + 12/36 : true;",
    *(
        f"[] point={point} -> {WAYS[point]}/36 : (point'={COME_OUT}) & (made{point}'=1)"
        f" + 6/36 : (point'={SEVEN_OUT}) + {30 - WAYS[point]}/36 : true;"
        for point in POINTS
    ),
]
made = "+".join(f"made{point}" for point in POINTS)
*losing, four, five, six = chances_of_reaching([f"point={SEVEN_OUT} & {made}={count}" for count in range(7)], model)
give({"net -1": sum(losing), "net 24": four, "net 249": five, "net 999": six})
