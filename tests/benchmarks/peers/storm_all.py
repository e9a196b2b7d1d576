"""All of All/Tall/Small. A 7 clears the marks, so that every loss is one state."""

from answers import give
from prism import WAYS, chances_of_reaching

TOTALS = [total for total in WAYS if total != 7]

marks = " + ".join(f"{WAYS[total]}/36 : (seen{total}'=true)" for total in TOTALS)
cleared = " & ".join(f"(seen{total}'=false)" for total in TOTALS)
model = [
    "lost : bool;",
    *(f"seen{total} : bool;" for total in TOTALS),
    f"[] !lost -> {marks} + 6/36 : (lost'=true) & {cleared};",
]
(wins,) = chances_of_reaching([" & ".join(f"seen{total}" for total in TOTALS)], model)
give({"net -1": 1 - wins, "net 150": wins})
