"""The ways a wager can be settled, and the names that a record of play may give them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from certify.analysis.wagers.bets import Bet, as_title
from certify.analysis.wagers.edges import settlement_chances, wager_analysis
from certify.analysis.wagers.pay_lines import event_name
from certify.analysis.wagers.settlement import UNSETTLED, Line, Settlement, key_text, net_of
from certify.analysis.wagers.study import Study
from certify.diagnostics import InputError
from certify.evaluate.numbers import Number, value_at
from certify.evaluate.values import show
from certify.rules import syntax
from certify.rules.model import OUTCOME
from certify.sheets.cells import folded


class Way(NamedTuple):
    """One way to settle all the parts."""

    events: tuple[str, ...]
    nets: tuple[Fraction, ...]
    chance: Fraction


def spelling(name: str) -> str:
    """Alike for `Miss-out`, `miss_out` and `MISS OUT`. A minus sign stays."""
    return re.sub(r"(?<=\w)-(?=\w)", " ", folded(name)).replace("'", "").rstrip(".")


class Theory:
    def __init__(self, study: Study, bet: Bet) -> None:
        self.study, self.bet = study, bet
        solution = study.solve(bet)
        if study.several_hands(bet, solution):
            message = (
                f"an audit needs one result a round, and with splits a round may settle `{bet.id}` on several hands"
            )
            hint = "the hands of a round are not independent; name a wager on the first hand with --wager"
            raise InputError("not-exact", message, bet.wager.span, hint)
        self.figures = wager_analysis(study, bet, solution)
        self.parts = [part.name for part in bet.wager.parts]
        self._chances = settlement_chances(study, bet, solution)
        self.ways = [
            Way(self._events(each), tuple(self._exact(net_of((line,))) for line in each), self._exact(chance))
            for each, chance in self._chances.items()
        ]
        # For each part, in the order that `analyze` prints. Lines of one name are one line here.
        self.lines = [
            dict.fromkeys((line.event for line in part.lines), Fraction(0))
            for part in self.figures.parts[: len(self.parts)]
        ]
        self.nets: dict[Fraction, Fraction] = {}
        for way in sorted(self.ways, key=lambda way: sum(way.nets)):
            net = sum(way.nets, Fraction(0))
            self.nets[net] = self.nets.get(net, 0) + way.chance
            for lines, event in zip(self.lines, way.events, strict=True):
                lines[event] += way.chance
        self.mean = sum((net * chance for net, chance in self.nets.items()), Fraction(0))
        self.basis = self.figures.basis.value or Fraction(1)

    def _exact(self, number: Number) -> Fraction:
        return Fraction(value_at(number, self.study.point))

    def _events(self, settlement: Settlement) -> tuple[str, ...]:
        pairs = zip(self.bet.wager.parts, settlement, strict=True)
        return tuple(event_name(self.bet, part, line) for part, line in pairs)

    def unsettled(self, part: int) -> str:
        return event_name(self.bet, self.bet.wager.parts[part], Line(UNSETTLED, (), 0, 0))

    def named(self, part: int, name: str) -> list[str]:
        """The lines that a name may mean. A printed name wins over an outcome, and that over a table's key."""
        if name in self.lines[part]:
            return [name]
        key = spelling(name)
        return self._printed[part].get(key) or self.outcomes[part].get(key) or self._keys[part].get(key) or []

    def is_printed(self, part: int, name: str) -> bool:
        return spelling(name) in self._printed[part]

    def is_outcome(self, part: int, name: str) -> bool:
        return not self.is_printed(part, name) and spelling(name) in self.outcomes[part]

    def _index(self, names: Iterator[tuple[int, str, str]]) -> list[dict[str, list[str]]]:
        found: list[dict[str, list[str]]] = [{} for _ in self.parts]
        for part, name, event in dict.fromkeys(names):
            if event not in (events := found[part].setdefault(spelling(name), [])):
                events.append(event)
        return found

    @cached_property
    def _printed(self) -> list[dict[str, list[str]]]:
        """With the rules that no round meets: to see one is a finding, not a slip of the pen."""

        def names() -> Iterator[tuple[int, str, str]]:
            for part, lines in enumerate(self.lines):
                never = [name for name in self.figures.parts[part].never_reached if name != "otherwise"]
                reached = set(map(spelling, lines))
                for event in (*lines, *(as_title(name) for name in never if spelling(name) not in reached)):
                    yield from ((part, event, event), (part, f"{self.parts[part]}: {event}", event))

        return self._index(names())

    @cached_property
    def _keys(self) -> list[dict[str, list[str]]]:
        return self._index(
            (part, ", ".join(map(key_text, line.keys)), event)
            for settlement, way in zip(self._chances, self.ways, strict=True)
            for part, (line, event) in enumerate(zip(settlement, way.events, strict=True))
            if line.keys
        )

    @cached_property
    def outcomes(self) -> list[dict[str, list[str]]]:
        """A plan keeps the outcome only if it is read, so this may need another plan."""
        study, bet = self.study, self.bet
        solution = study.solve(bet, study.round_of(bet, [syntax.Name(bet.wager.parts[0].span, OUTCOME)]))
        plan = solution.plan
        slot = plan.player.layout.slots[OUTCOME]
        return self._index(
            (part, show(plan.state(end)[slot]), event)
            for end, settlement in study.settlements(bet, plan).items()
            if solution.probabilities.get(end, 0) != 0
            for part, event in enumerate(self._events(settlement))
        )
