"""The strategy chart of a game with splits: kinds of hand down the side, and the other cards in view along the top.

The rows come from the rule set. Of the numbers and conditions that it reads off the hand, the chart uses the number
and the condition that together put hands of the same best choice in one row.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from certify.analysis.figures import Exact
from certify.analysis.playing.strategy.features import single
from certify.analysis.playing.strategy.records import Chart, ChartBlock, ChartCell, ChartRow, Decision
from certify.analysis.playing.strategy.situations import names_in_view
from certify.diagnostics import InputError
from certify.engines.engine import ChoicePoint, Plan
from certify.evaluate.values import TRUE, Card, Truth, Value, identity, show
from certify.play.needs import Need
from certify.play.program import Split
from certify.play.state import FaceDown, State
from certify.rules import syntax
from certify.rules.model import Definition
from certify.rules.syntax import Expression
from certify.rules.vocabulary import RANKS

_MOST_ROWS = 45


class HandMeasure(NamedTuple):
    node: Expression
    text: str
    of: Mapping[Value, Value]  # by hand

    @property
    def is_number(self) -> bool:
        return all(type(value) in (int, Fraction) for value in self.of.values())


def decisions_by_chart(
    plan: Plan, points: Sequence[ChoicePoint], definitions: Mapping[str, Definition]
) -> Iterator[Decision]:
    """One for each phase in which an unsplit hand comes to a choice."""
    by_phase: dict[str, list[ChoicePoint]] = {}
    for each in points:
        by_phase.setdefault(plan.program.phases[each.position.point].name, []).append(each)
    for _, met in sorted(by_phase.items(), key=lambda pair: pair[1][0].position.point):
        if any(one.frequency for one in met):
            yield _Charter(plan, definitions, met).decision()


def order_of_choice(met: Sequence[ChoicePoint]) -> tuple[Value, ...]:
    """The choice that is best on average, then what to do where that is not open, and so on."""

    def worth(some: Sequence[ChoicePoint], choice: Value) -> Fraction:
        return sum((each.frequency * each.values[choice] for each in some if each.frequency), Fraction(0))

    def best(left: Sequence[ChoicePoint]) -> tuple[Fraction, tuple[Value, ...]]:
        found = []
        for choice in dict.fromkeys(choice for each in left for choice in each.values):
            served = [each for each in left if choice in each.values]
            rest, then = best([each for each in left if choice not in each.values])
            # Among orders that are worth the same, the one that opens with what is chosen most.
            votes = sum(each.frequency for each in served), sum(each.chosen == choice for each in served)
            found.append((worth(served, choice) + rest, not then, votes, (choice, *then)))
        if not found:
            return Fraction(0), ()
        value, *_, order = max(found, key=lambda each: each[:3])
        return value, order

    if not any(each.frequency for each in met):
        met = [each._replace(frequency=Fraction(1)) for each in met]
    reached = [each for each in met if each.frequency]
    order = best(reached)[1]
    # Hands that play does not come to can still follow a split, so they too need a choice.
    left = [each for each in met if each.values.keys().isdisjoint(order)]
    return order + order_of_choice(left) if left else order


class _Charter:
    def __init__(self, plan: Plan, definitions: Mapping[str, Definition], met: list[ChoicePoint]) -> None:
        self.definitions, self.met = definitions, met
        self.program, self.layout = plan.program, plan.layout
        self.name = next(each.name for each in self.program.instructions if isinstance(each, Split))
        self.points = {one.position.point for one in met}
        self.needs = self.layout.relevance.before[min(self.points)]
        self.slot = self.layout.slots[self.name]
        self.pairs = {each.position.state[self.slot] for each in met if each.may_split}
        # A strategy hides the splits that it does not make; those pairs keep their rows.
        if self.pairs:
            hands = {one.position.state[self.slot] for one in met}
            self.pairs |= {hand for hand in hands if type(hand) is tuple and len(hand) == 2 and hand[0] == hand[1]}
        others = sorted(self.program.card_names & self.needs.keys() - {self.name})
        self.across = [name for name in others if self.is_in_view(name)]

    def is_in_view(self, name: str) -> bool:
        values = (one.position.state[self.layout.slots[name]] for one in self.met)
        return all(value is not None and type(value) is not FaceDown for value in values)

    def column(self, one: ChoicePoint) -> tuple[Value, ...]:
        return tuple([one.position.state[self.layout.slots[name]] for name in self.across])

    def decision(self) -> Decision:
        chosen: dict[str, Fraction] = {}
        for one in self.met:
            if one.frequency:
                chosen[show(one.chosen)] = chosen.get(show(one.chosen), 0) + one.frequency
        often, point = sum(chosen.values(), Fraction(0)), min(self.points)
        in_view, face_down = names_in_view(self.program, self.points)
        return Decision(
            phase=self.program.phases[point].name,
            name=getattr(self.program.instructions[point], "name", ""),
            in_view=tuple(name for name in in_view if name in self.needs),
            face_down=face_down,
            frequency=Exact(often),
            shares={choice: Exact(chosen[choice] / often) for choice in sorted(chosen, key=lambda c: -chosen[c])},
            advice=(f"always {next(iter(chosen))}",) if len(chosen) == 1 else (),
            columns=(),
            settled=True,
            situations=(),
            chart=self.chart() if len(chosen) > 1 else None,
        )

    def chart(self) -> Chart:
        columns = sorted({self.column(each) for each in self.met}, key=identity)
        pairs: dict[Value, list[ChoicePoint]] = {}
        others: list[ChoicePoint] = []
        for one in self.met:
            hand = one.position.state[self.slot]
            (pairs.setdefault(hand, []) if hand in self.pairs else others).append(one)
        number, condition = self.telling_readings(others)
        blocks = []
        for holds in (False, True):
            rows: dict[Value, list[ChoicePoint]] = {}
            for one in others:
                hand = one.position.state[self.slot]
                if holds == bool(condition and condition.of[hand] is TRUE):
                    rows.setdefault(number.of[hand] if number else "any", []).append(one)
            title = (condition.text if holds else f"not {_bracketed(condition.text)}") if condition else self.name
            found = [self.row(show(value), rows[value], columns) for value in sorted(rows, key=identity)]
            blocks += [ChartBlock(title, number.text if number else self.name, _ends_joined(found))] if found else []
        if pairs:
            found = [self.row(self.spelled(hand), pairs[hand], columns) for hand in sorted(pairs, key=identity)]
            blocks.append(ChartBlock("pairs", "pairs", tuple(found)))
        headings = tuple(" / ".join(map(self.heading, self.across, column)) or "choice" for column in columns)
        return Chart(tuple(self.across), headings, tuple(blocks))

    def heading(self, name: str, value: Value) -> str:
        """A state holds one value for all that the rules read alike."""
        representatives = dict(self.layout.plans[min(self.points)])[self.layout.slots[name]]
        alike = sorted({value, *(real for real, kept in representatives.items() if kept == value)}, key=identity)
        return " ".join(dict.fromkeys(map(self.spelled, alike)))

    def spelled(self, cards: Value) -> str:
        """By rank. Ranks that the rules cannot tell apart go by the lowest."""
        members = cards if type(cards) is tuple else (cards,)
        ranked = [each.rank if type(each) is Card else None for each in members]
        return ",".join(
            RANKS[rank - 2].replace("T", "10") if type(rank) is int else str(rank or show(each))
            for rank, each in zip(ranked, members, strict=True)
        )

    def row(self, label: str, met: Sequence[ChoicePoint], columns: Sequence[Hashable]) -> ChartRow:
        cells: dict[Hashable, list[ChoicePoint]] = {}
        for one in met:
            cells.setdefault(self.column(one), []).append(one)
        return ChartRow(label, tuple(_cell(cells[column]) if column in cells else None for column in columns))

    def telling_readings(self, met: Sequence[ChoicePoint]) -> tuple[HandMeasure | None, HandMeasure | None]:
        states = {one.position.state[self.slot]: one.position.state for one in met}
        numbers: list[HandMeasure | None] = [None]
        conditions: list[HandMeasure | None] = [None]
        for reading in self.readings(states):
            numbers += [reading] if reading.is_number else []
            conditions += [reading] if all(type(value) is Truth for value in reading.of.values()) else []
        reached = [(each.position.state[self.slot], self.column(each), each.chosen) for each in met if each.frequency]
        # Only the layout hangs on these weights, so whole billionths will do.
        weights = [1 + int(each.frequency * 10**9) for each in met if each.frequency]

        def muddle(pair: tuple[HandMeasure | None, HandMeasure | None]) -> tuple[bool, int, bool, int]:
            """How often the choice is not the commonest of its cell; then, how much there is to read."""
            rows = {hand: tuple([each.of[hand] for each in pair if each]) for hand in states}
            cells: dict[Hashable, Counter[Value]] = {}
            for (hand, column, chosen), weight in zip(reached, weights, strict=True):
                cells.setdefault((rows[hand], column), Counter())[chosen] += weight
            odd = sum(cell.total() - max(cell.values()) for cell in cells.values())
            size = len(set(rows.values()))
            return size > _MOST_ROWS, odd, bool(pair[1]), size

        return min(((n, c) for n in numbers for c in _companions(n, conditions)), key=muddle)

    def readings(self, states: Mapping[Value, State]) -> list[HandMeasure]:
        """The numbers and conditions that vary among these hands, but not the steps towards such a number."""
        need = self.needs.get(self.name, Need())

        def read(node: Expression) -> HandMeasure | None:
            alone = syntax.free_names(node) - self.layout.compiler.constants.keys() == {self.name}
            if not alone or not (need.whole or node in need.readings):
                return None
            value = self.layout.compiler.value(node)
            try:
                values = {hand: single(value(state)) for hand, state in states.items()}
            except InputError:
                return None
            return HandMeasure(node, self.text_of(node), values) if len(set(values.values())) > 1 else None

        nodes = dict.fromkeys(node for each in self.program.expressions for node in syntax.walk(each))
        found = [reading for reading in map(read, nodes) if reading]
        steps = {step for reading in found if reading.is_number for step in _steps_of(reading.node)}
        return [reading for reading in found if not (reading.is_number and reading.node in steps)]

    def text_of(self, node: Expression) -> str:
        """Inside a `define` the text speaks of its parameter."""
        text = node.span.text
        for parameter in {each.parameters[0] for each in self.definitions.values() if len(each.parameters) == 1}:
            if not re.search(rf"\b{self.name}\b", text):
                text = re.sub(rf"(?<![\w.]){parameter}\b(?!\()", self.name, text)
        return text


def _companions(number: HandMeasure | None, conditions: list[HandMeasure | None]) -> list[HandMeasure | None]:
    """A number that is worked out in two ways goes with the condition that says which."""
    tests = _tests_in(number.node) if number else []
    return [each for each in conditions if each and each.node in tests] or conditions


def _steps_of(node: Expression) -> Iterator[Expression]:
    """What goes into its value, short of the tests that pick a branch."""
    for child in syntax.children(node)[isinstance(node, syntax.Conditional) :]:
        yield child
        yield from _steps_of(child)


def _tests_in(node: Expression) -> list[Expression]:
    return [each.operands[0] for each in syntax.walk(node) if isinstance(each, syntax.Conditional)]


def _bracketed(text: str) -> str:
    return f"({text})" if " " in text else text


def _cell(met: Sequence[ChoicePoint]) -> ChartCell:
    order, reached = order_of_choice(met), [each for each in met if each.frequency]
    given_up = (
        each.values[each.chosen] - each.values[next(choice for choice in order if choice in each.values)]
        for each in reached
    )
    return ChartCell(
        choices=tuple(map(show, order)),
        by_cards=any(given_up),
        frequency=Exact(sum((each.frequency for each in reached), Fraction(0))),
    )


def _ends_joined(rows: list[ChartRow]) -> tuple[ChartRow, ...]:
    """The lowest rows share a line where they read alike, and so do the highest."""
    runs = [list(run) for _, run in groupby(rows, lambda row: [c and (c.choices, c.by_cards) for c in row.cells])]
    return tuple(row for run in runs for row in ([_joined(run)] if run in (runs[0], runs[-1]) and run[1:] else run))


def _joined(rows: list[ChartRow]) -> ChartRow:
    cells = (
        alike[0] and replace(alike[0], frequency=Exact(sum((c.frequency.value for c in alike if c), Fraction(0))))
        for alike in zip(*(row.cells for row in rows), strict=True)
    )
    return ChartRow(f"{rows[0].label} to {rows[-1].label}", tuple(cells))
