"""The pay table of each part of a bet."""

from __future__ import annotations

from collections.abc import Mapping

from certify.analysis.bets import Bet, as_title
from certify.analysis.figures import Undefined
from certify.analysis.records import PartAnalysis, PayLine
from certify.analysis.settlement import UNSETTLED, Line, Settlement
from certify.analysis.study import Study
from certify.evaluate.numbers import Number, Quotient, common_multiple, divide, total, value_at
from certify.evaluate.values import identity, show
from certify.rules.model import Part


def lines_of(chances: Mapping[Settlement, Number], part: int) -> dict[Line, Number]:
    found: dict[Line, list[Number]] = {}
    for settlement, chance in chances.items():
        found.setdefault(settlement[part], []).append(chance)
    return {line: total(each) for line, each in found.items()}


def event_name(bet: Bet, part: Part, line: Line) -> str:
    if line.rule == UNSETTLED:
        return {"raise": "Not raised", "stake": "Not staked", "bonus": "No bonus in play"}[part.kind]
    rule = part.pays[line.rule]
    name = bet.fill(rule.name)
    if rule.name == "otherwise":
        name = "Anything else" if len(part.pays) > 1 else "Any result"
    elif rule.outcome is not None:
        name = as_title(name)
    return f"{name}: {', '.join(map(show, line.keys))}" if line.keys else name


def combinations_of(tables: list[dict[Line, Number]], ways: int | None) -> tuple[int | None, bool]:
    """What the combinations add up to, and whether that is the number of equally likely ways to play."""
    chances = [chance for table in tables for chance in table.values()]
    if any(isinstance(chance, Quotient) for chance in chances):
        return None, False
    denominator: int = common_multiple(chance.denominator for chance in chances)
    return (ways, True) if ways and ways % denominator == 0 else (denominator, False)


def part_analysis(
    study: Study, bet: Bet, part: Part, table: Mapping[Line, Number], combinations: int | None, handed_back: Number
) -> PartAnalysis:
    def place(line: Line) -> tuple[object, ...]:
        amounts = (-value_at(line.pay, study.point), value_at(line.amount, study.point))
        return (line.rule == UNSETTLED, line.rule, amounts[0], tuple(map(identity, line.keys)), amounts[1])

    def row(line: Line) -> PayLine:
        chance = table[line]
        returned = chance * line.amount * (line.pay + (part.kind != "bonus"))
        nothing = value_at(handed_back, study.point) == 0
        return PayLine(
            event=event_name(bet, part, line),
            pay=study.figure(line.pay),
            amount=study.figure(line.amount),
            probability=study.figure(chance),
            combinations=combinations and chance.numerator * (combinations // chance.denominator),
            contribution=study.figure(chance * line.amount * line.pay),
            share_of_return=Undefined("nothing is returned")
            if nothing
            else study.figure(divide(returned, handed_back)),
        )

    reached = {line.rule for line in table}
    return PartAnalysis(
        name=part.name,
        kind=part.kind,
        lines=tuple(map(row, sorted(table, key=place))),
        expected_net=study.figure(total(chance * line.amount * line.pay for line, chance in table.items())),
        never_reached=tuple(bet.fill(rule.name) for at, rule in enumerate(part.pays) if at not in reached),
    )
