"""Searches several pays at once, for tables that a dealer can pay inside a range of house edges."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import ceil, floor, lcm, log

from certify import numerals, progress
from certify.analysis.design.tuning import payable
from certify.analysis.design.tuning.dial import (
    Aim,
    Dial,
    edge_of,
    has_limits,
    lines_of,
    odds_of,
    play_may_shift,
    unlisted,
    wager_for,
)
from certify.analysis.design.tuning.ladders import Ladders, TooMany
from certify.analysis.design.tuning.records import PayTable, Searched, TableSearch
from certify.analysis.design.tuning.roots import derivative
from certify.analysis.wagers.edges import analyze
from certify.analysis.wagers.settlement import net_of
from certify.analysis.wagers.study import Study
from certify.diagnostics import InputError, nearest
from certify.evaluate.numbers import Number, Quotient, ratio, value_at

RANKS = {
    "hit-frequency": "highest hit frequency first, then the least change from the present table",
    "volatility": "lowest volatility first",
    "high-volatility": "highest volatility first",
}
_WINDOWS = (10**6, 20, 10, 6, 4, 3, 2, 1)  # steps on each side of a present pay, narrowed until the search is quick
_SPARE_TRIES = 5  # for each table wanted, where play may shift


def search_tables(
    study: Study,
    paths: Sequence[str],
    edges: tuple[Fraction, Fraction],
    wager: str | None = None,
    *,
    rank: str = "hit-frequency",
    top: int = 10,
    whole: bool = False,
) -> TableSearch:
    if rank not in RANKS:
        raise InputError("bad-setting", f"tables cannot be ranked by `{rank}`", None, nearest(rank, RANKS))
    if top < 1:
        raise InputError("bad-setting", "ask for at least one table")
    study = unlisted(study, paths)
    dials = [Dial(study, path) for path in paths]
    dials = list({dial.path if dial.is_face else tuple(dial.keys): dial for dial in dials}.values())
    id = wager_for(study, dials, wager)
    search = _Search(study, [Aim(dial, id) for dial in dials], whole)
    window, ladders, found = search.inside(*edges)
    has_choices = play_may_shift(study, id)
    limited = has_limits(study.bets[id])
    shortlist = heapq.nsmallest(top * (_SPARE_TRIES if has_choices or limited else 1), found, key=search.score(rank))
    tables: list[PayTable] = []
    for position, pays in enumerate(shortlist):
        progress.report("confirming tables", position / len(shortlist))
        table = search.analyzed([Fraction(pay, search.scale) for pay in pays])
        if edges[0] <= table.house_edge <= edges[1]:
            tables.append(table)
        if len(tables) == top:
            break
    searched = tuple(
        Searched(aim.dial.path, aim.written(pays[0]), aim.written(pays[-1]), len(pays))
        for aim, pays in zip(search.aims, ladders, strict=True)
    )
    if not tables:
        raise search.unreachable(edges, searched, shifted=bool(found))
    if rank == "hit-frequency":
        tables.sort(key=lambda table: -(table.hit_frequency.value or 0))
    else:
        tables.sort(key=lambda table: table.variance.value or 0, reverse=rank == "high-volatility")
    customary = "" if whole else f", and {', '.join(map(numerals.pay, payable.CUSTOMARY))}"
    notes = [
        f"Pays tried: the present ones, push, {payable.LADDER_IN_WORDS}{customary}.",
        "A line that pays more than another now still does, whether or not the other is searched.",
    ]
    if window != _WINDOWS[0]:
        notes.append(f"There were too many tables, so each pay was kept within {window} steps of the present one.")
    if has_choices:
        notes.append(
            "The search held play fixed as it is now, and may miss a table that needs other play. "
            "Play was solved again for each table shown."
        )
    if limited:
        notes.append(
            "The search held any cap or limit on commission as it binds now. Each table shown applies it anew."
        )
    now = search.analyzed(search.current)
    if study.several_hands(study.bets[id], study.solve(study.bets[id])):
        notes.append(
            "Edges are exact. With splits the tables were picked by the hit frequency and deviation of a single hand, "
            "so close ones may be out of order. Any figure marked ~ is simulated."
        )
    return TableSearch(*study.heading, id, *edges, rank, searched, len(found), now, tuple(tables), tuple(notes))


def _log_distance(ratio: Fraction) -> float:
    """From 1. The ratio may be past a float's range, but the logarithm of a whole number never is."""
    return abs(log(ratio.numerator) - log(ratio.denominator) if not 1e-300 < ratio < 1e300 else log(ratio))


class _Search:
    """With play held, the edge and every net result are straight lines in the pays."""

    def __init__(self, study: Study, aims: Sequence[Aim], whole: bool) -> None:
        self.study, self.aims, self.id = study, aims, aims[0].wager
        for aim in aims:
            if aim.offset is None:
                message = f"`{aim.dial.path}` is not a pay of `{self.id}`"
                hint = "a range searches pays; tune anything else alone, for one edge"
                raise InputError("not-a-pay", message, aim.dial.span, hint)
        try:
            self.opened = study.varied(symbolic=[aim.dial.path for aim in aims])
            edge = edge_of(self.opened, self.id)
        except InputError as error:
            raise self.not_straight().noting(error.diagnostic.message) from None
        self.current = [Fraction(value) for value in self.opened.point.values()]
        self.base, slopes = self.straight(edge)
        self.costs = [-slope for slope in slopes]
        for aim, cost in zip(aims, self.costs, strict=True):
            if cost <= 0:
                message = f"a higher `{aim.dial.path}` does not lower the house edge of `{self.id}`"
                raise InputError("no-effect", message, aim.dial.span, "leave it out")
        self.ladders = [self.ladder(aim, now, whole) for aim, now in zip(aims, self.current, strict=True)]
        self.scale = lcm(*(pay.denominator for pays in self.ladders for pay in pays))

    def not_straight(self) -> InputError:
        hint = "tune one pay at a time for one edge, or use `certify compare --sweep`"
        return InputError("not-linear", f"the edge of `{self.id}` is not a straight line in these pays", None, hint)

    def straight(self, formula: Number) -> tuple[Fraction, list[Fraction]]:
        """The value where every pay is 0, and the slope in each."""
        slopes = [derivative(formula, symbol) for symbol in range(len(self.aims))]
        if any(isinstance(slope, Quotient) for slope in slopes):
            raise self.not_straight()
        origin = dict.fromkeys(self.opened.point, 0)
        return Fraction(value_at(formula, origin)), [Fraction(value_at(slope, {})) for slope in slopes]

    def ladder(self, aim: Aim, now: Fraction, whole: bool) -> list[Fraction]:
        """The pays to try, between those of the lines beside it that are not searched."""
        offset = aim.offset or Fraction(0)
        parts = {part.name for part, line in lines_of(aim.dial.opened, self.id) if isinstance(odds_of(line), Quotient)}
        others = (odds_of(line) for part, line in lines_of(self.opened, self.id) if part.name in parts)
        fixed = {pay - offset for pay in others if not isinstance(pay, Quotient) and pay > 0}
        pays = [pay for pay in payable.ladder(whole=whole) if pay + offset >= 0]
        pays += [pay - offset for pay in payable.LOSING] if now + offset < 0 else []
        return sorted(p for p in {now, *pays} if all(f == now or (p - f) * (now - f) > 0 for f in fixed))

    def inside(self, low: Fraction, high: Fraction) -> tuple[int, list[list[Fraction]], list[tuple[int, ...]]]:
        """The window used, the pays in it, and each table in the range, in units of 1 / `scale`."""
        unit = lcm(*(cost.denominator for cost in self.costs))
        least, most = ((self.base - edge) * unit * self.scale for edge in (high, low))
        for window in _WINDOWS:
            places = [pays.index(now) for pays, now in zip(self.ladders, self.current, strict=True)]
            near = [p[max(0, at - window) : at + window + 1] for p, at in zip(self.ladders, places, strict=True)]
            scaled = [[int(pay * self.scale) for pay in pays] for pays in near]
            ladders = Ladders(scaled, [int(cost * unit) for cost in self.costs], self.current)
            try:
                return window, near, ladders.tables(ceil(least), floor(most))
            except TooMany:
                continue
        raise InputError("too-large", "there are too many tables to search", None, "search fewer pays at once")

    def score(self, rank: str) -> Callable[[tuple[int, ...]], tuple[int, float]]:
        """Lower is better. In whole numbers, as it is called for every table."""
        bet = self.opened.bets[self.id]
        nets: dict[Number, Fraction] = {}
        weights, scale = self.opened.weighed(bet, self.opened.solve(bet), for_means=True)
        for settlement, weight in weights.items():
            chance = ratio(weight, scale)
            if isinstance(chance, Quotient):
                raise self.not_straight()
            nets[net_of(settlement)] = nets.get(net_of(settlement), Fraction(0)) + chance
        lines = [self.straight(net) for net in nets]
        hands = sum(nets.values())  # above 1 with splits, where tables are ranked by the result of one hand
        nets = {net: chance / hands for net, chance in nets.items()}
        ways = lcm(*(chance.denominator for chance in nets.values()))
        unit = lcm(*(each.denominator for base, slopes in lines for each in (base, *slopes)))
        results = [
            (
                int(chance * ways),
                int(base * unit * self.scale),
                [(at, int(s * unit)) for at, s in enumerate(slopes) if s],
            )
            for chance, (base, slopes) in zip(nets.values(), lines, strict=True)
        ]
        # Only breaks ties: how many times more or less a line hands back than now.
        changes = [
            {int(pay * self.scale): _log_distance((abs(pay + 1) + 1) / (abs(now + 1) + 1)) for pay in pays}
            for pays, now in zip(self.ladders, self.current, strict=True)
        ]

        def scored(pays: tuple[int, ...]) -> tuple[int, float]:
            hits = mean = square = 0
            for weight, net, slopes in results:
                for at, slope in slopes:
                    net += slope * pays[at]
                hits, mean, square = hits + weight * (net > 0), mean + weight * net, square + weight * net * net
            spread = square * ways - mean * mean
            first = -hits if rank == "hit-frequency" else spread if rank == "volatility" else -spread
            return first, sum(map(dict.__getitem__, changes, pays))

        return scored

    def analyzed(self, pays: Sequence[Fraction]) -> PayTable:
        chosen = list(zip(self.aims, pays, strict=True))
        settings = (*self.study.settings, *(aim.dial.setting(pay) for aim, pay in chosen))
        wager = analyze(self.study.varied(settings=settings), [self.id]).wagers[self.id]
        assert wager.house_edge.value is not None
        written = tuple(aim.written(pay) for aim, pay in chosen)
        by_path = {aim.dial.path: pay for aim, pay in chosen}
        return PayTable(by_path, written, wager.house_edge.value, wager.hit_frequency, wager.variance)

    def unreachable(self, edges: tuple[Fraction, Fraction], searched: Sequence[Searched], shifted: bool) -> InputError:
        wanted = " to ".join(dict.fromkeys(map(numerals.percent, edges)))
        notes = [f"`{each.option}` was tried from {each.lowest} to {each.highest}" for each in searched]
        notes += ["the best tables leave the range once play, or a cap, is worked out again"] if shifted else []
        notes += self.beside(*edges) if not shifted else []
        message = f"no table that a dealer can pay was found that gives `{self.id}` a house edge of {wanted}"
        return InputError(
            "unreachable-edge", message, None, "widen the range of --edge, or search more pays", tuple(notes)
        )

    def beside(self, low: Fraction, high: Fraction) -> Iterator[str]:
        """A table that can be had on each side of the range, looking ever further out."""
        for side, end, sign in (("below", low, -1), ("above", high, 1)):
            widths = (Fraction(4**power, 10**4) for power in range(20))
            found = next(filter(None, (self.inside(*sorted((end, end + sign * w)))[2] for w in widths)), None)
            if found:
                pays = max(found, key=lambda table: sign * sum(c * p for c, p in zip(self.costs, table, strict=True)))
                table = self.analyzed([Fraction(pay, self.scale) for pay in pays])
                yield f"the nearest edge {side} is {numerals.percent(table.house_edge)}, at {', '.join(table.written)}"
