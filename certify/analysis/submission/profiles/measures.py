"""The figures that a profile may ask for or put limits on."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from certify import numerals
from certify.analysis.design.validation.findings import percent
from certify.analysis.figures import Estimate, Figure, Undefined
from certify.analysis.records import NetResult, WagerAnalysis


class Measure(NamedTuple):
    words: str  # with its convention, where several are in use
    read: Callable[[WagerAnalysis], Figure]
    style: Callable[[Fraction], str]
    is_share: bool = True
    square_of: str = ""  # what is read, where that is the square of the figure: a root cannot be compared exactly

    def shown(self, figure: Figure) -> str:
        if isinstance(figure, Undefined):
            return f"undefined ({figure.reason})"
        return f"{'an estimated ' if isinstance(figure, Estimate) else ''}{self.style(figure.value)}"


def _top(read: Callable[[NetResult], Figure]) -> Callable[[WagerAnalysis], Figure]:
    def figure(wager: WagerAnalysis) -> Figure:
        if wager.tail:
            return Undefined("the result has no bound")
        if not wager.distribution:
            return Undefined("the distribution is not known")
        top = wager.distribution[-1]
        if isinstance(top.probability, Estimate):
            return Undefined("the distribution is simulated, and may lack the best result")
        return read(top) if (top.net.value or 0) > 0 else Undefined("the wager never wins")

    return figure


def _units(net: Fraction) -> str:
    return f"{numerals.plain(net)} {'unit' if net == 1 else 'units'}"


def _deviation(variance: Fraction) -> str:
    return f"{numerals.decimal(numerals.square_root(variance), 4, grouped=True)} units"


MEASURES = {
    "house_edge": Measure("house advantage per bet made", attrgetter("house_edge"), percent),
    "house_edge_resolved": Measure("house advantage per bet resolved", attrgetter("house_edge_resolved"), percent),
    "element_of_risk": Measure("element of risk", attrgetter("element_of_risk"), percent),
    "return_to_player": Measure("return to player", attrgetter("return_to_player"), percent),
    "hit_frequency": Measure("chance of a net win", attrgetter("hit_frequency"), percent),
    "true_odds": Measure("true odds", attrgetter("true_odds"), numerals.odds, is_share=False),
    "standard_deviation": Measure(
        "standard deviation of a round", attrgetter("variance"), _deviation, is_share=False, square_of="variance"
    ),
    "top_award": Measure("top award", _top(attrgetter("net")), _units, is_share=False),
    "top_award_chance": Measure(
        "chance of the top award", _top(attrgetter("probability")), lambda chance: f"1 in {numerals.one_in(chance)}"
    ),
}
PAYOUT_ODDS = "payout_odds"  # one for each winning line, so it can be asked for but has no limit
