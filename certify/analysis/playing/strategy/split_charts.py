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
from typing import TYPE_CHECKING, NamedTuple

from certify.analysis.figures import Exact
from certify.analysis.playing.strategy.features import single
from certify.analysis.playing.strategy.records import Chart, ChartBlock, ChartCell, ChartRow, Decision
from certify.analysis.playing.strategy.situations import names_in_view
from certify.diagnostics import InputError
from certify.engines.shoe.states import CHOICE, ROUND, SPLIT
from certify.evaluate.values import Card, Truth, Value, identity, show
from certify.play.needs import Need
from certify.play.state import FaceDown, State
from certify.rules import syntax
from certify.rules.model import Definition
from certify.rules.syntax import Expression
from certify.rules.vocabulary import RANKS

if TYPE_CHECKING:
    from certify.engines.shoe.best_play import Occasion, SplitPlay

_MOST_ROWS = 45


class HandMeasure(NamedTuple):
    node: Expression
    text: str
    of: Mapping[Value, Value]  # by hand

    @property
    def is_number(self) -> bool:
        return all(type(value) in (int, Fraction) for value in self.of.values())


def decisions_by_chart(play: SplitPlay, definitions: Mapping[str, Definition]) -> Iterator[Decision]:
    """One for each phase in which an unsplit hand comes to a choice."""
    by_phase: dict[str, list[Occasion]] = {}
    for occasion in play.occasions():
        by_phase.setdefault(play.skeleton.program.phases[occasion.point].name, []).append(occasion)
    for _, occasions in sorted(by_phase.items(), key=lambda pair: pair[1][0].point):
        if any(occasion.chance for occasion in occasions):
            yield _Charter(play, definitions, occasions).decision()


def order_of_choice(occasions: Sequence[Occasion]) -> tuple[Value, ...]:
    """The choice that is best on average, then what to do where that is not open, and so on."""

    def worth(some: Sequence[Occasion], choice: Value) -> Fraction:
        return sum((each.chance * each.values[choice] for each in some if each.chance), Fraction(0))

    def best(left: Sequence[Occasion]) -> tuple[Fraction, tuple[Value, ...]]:
        found = []
        for choice in dict.fromkeys(choice for each in left for choice in each.values):
            served = [each for each in left if choice in each.values]
            rest, then = best([each for each in left if choice not in each.values])
            # Among orders that are worth the same, the one that opens with what is chosen most.
            votes = sum(each.chance for each in served), sum(each.chosen == choice for each in served)
            found.append((worth(served, choice) + rest, not then, votes, (choice, *then)))
        if not found:
            return Fraction(0), ()
        value, *_, order = max(found, key=lambda each: each[:3])
        return value, order

    if not any(each.chance for each in occasions):
        occasions = [each._replace(chance=Fraction(1)) for each in occasions]
    reached = [each for each in occasions if each.chance]
    order = best(reached)[1]
    # Hands that play does not come to can still follow a split, so they too need a choice.
    left = [each for each in occasions if each.values.keys().isdisjoint(order)]
    return order + order_of_choice(left) if left else order


class _Charter:
    def __init__(self, play: SplitPlay, definitions: Mapping[str, Definition], occasions: list[Occasion]) -> None:
        self.play, self.definitions, self.occasions = play, definitions, occasions
        self.program, self.layout, self.name = play.skeleton.program, play.skeleton.layout, play.skeleton.split.name
        self.points = {occasion.point for occasion in occasions}
        self.needs = self.layout.outlook.before[min(self.points)]
        self.slot = self.layout.slots[self.name]
        spots = {spot for spot, _ in play.weights.unsplit if spot.kind == CHOICE and spot.part == ROUND}
        self.pairs = {
            self.layout.state(spot.key)[self.slot]
            for spot in spots
            if spot.key[0] in self.points and any(target.kind == SPLIT and target.limit > 1 for target in spot.targets)
        }
        # A strategy hides the splits that it does not make; those pairs keep their rows.
        if self.pairs:
            hands = {occasion.state[self.slot] for occasion in occasions}
            self.pairs |= {hand for hand in hands if type(hand) is tuple and len(hand) == 2 and hand[0] == hand[1]}
        others = sorted(self.program.card_names & self.needs.keys() - {self.name})
        self.across = [name for name in others if self.is_in_view(name)]

    def is_in_view(self, name: str) -> bool:
        values = (occasion.state[self.layout.slots[name]] for occasion in self.occasions)
        return all(value is not None and type(value) is not FaceDown for value in values)

    def column(self, occasion: Occasion) -> tuple[Value, ...]:
        return tuple([occasion.state[self.layout.slots[name]] for name in self.across])

    def decision(self) -> Decision:
        chosen: dict[str, Fraction] = {}
        for occasion in self.occasions:
            if occasion.chance:
                chosen[show(occasion.chosen)] = chosen.get(show(occasion.chosen), 0) + occasion.chance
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
        columns = sorted({self.column(each) for each in self.occasions}, key=identity)
        pairs: dict[Value, list[Occasion]] = {}
        others: list[Occasion] = []
        for occasion in self.occasions:
            hand = occasion.state[self.slot]
            (pairs.setdefault(hand, []) if hand in self.pairs else others).append(occasion)
        number, condition = self.telling_readings(others)
        blocks = []
        for holds in (False, True):
            rows: dict[Value, list[Occasion]] = {}
            for occasion in others:
                hand = occasion.state[self.slot]
                if holds == bool(condition and condition.of[hand].holds):
                    rows.setdefault(number.of[hand] if number else "any", []).append(occasion)
            title = (condition.text if holds else f"not {_bracketed(condition.text)}") if condition else self.name
            found = [self.row(show(value), rows[value], columns) for value in sorted(rows)]
            blocks += [ChartBlock(title, number.text if number else self.name, _ends_joined(found))] if found else []
        if pairs:
            found = [self.row(self.spelled(hand), pairs[hand], columns) for hand in sorted(pairs, key=identity)]
            blocks.append(ChartBlock("pairs", "pairs", tuple(found)))
        headings = tuple(" / ".join(map(self.heading, self.across, column)) or "choice" for column in columns)
        return Chart(tuple(self.across), headings, tuple(blocks))

    def heading(self, name: str, value: Value) -> str:
        """A state holds one value for all that the rules read alike."""
        stand_ins = dict(self.layout.plans[min(self.points)])[self.layout.slots[name]]
        alike = sorted({value, *(real for real, kept in stand_ins.items() if kept == value)}, key=identity)
        return " ".join(dict.fromkeys(map(self.spelled, alike)))

    def spelled(self, cards: Value) -> str:
        """By rank. Ranks that the rules cannot tell apart go by the lowest."""
        members = cards if type(cards) is tuple else (cards,)
        ranked = [each.rank if type(each) is Card else None for each in members]
        return ",".join(
            RANKS[rank - 2].replace("T", "10") if type(rank) is int else str(rank or show(each))
            for rank, each in zip(ranked, members, strict=True)
        )

    def row(self, label: str, occasions: Sequence[Occasion], columns: Sequence[Hashable]) -> ChartRow:
        cells: dict[Hashable, list[Occasion]] = {}
        for occasion in occasions:
            cells.setdefault(self.column(occasion), []).append(occasion)
        return ChartRow(label, tuple(_cell(cells[column]) if column in cells else None for column in columns))

    def telling_readings(self, occasions: Sequence[Occasion]) -> tuple[HandMeasure | None, HandMeasure | None]:
        states = {occasion.state[self.slot]: occasion.state for occasion in occasions}
        numbers: list[HandMeasure | None] = [None]
        conditions: list[HandMeasure | None] = [None]
        for reading in self.readings(states):
            numbers += [reading] if reading.is_number else []
            conditions += [reading] if all(type(value) is Truth for value in reading.of.values()) else []
        reached = [(each.state[self.slot], self.column(each), each.chosen) for each in occasions if each.chance]
        # Only the layout hangs on these weights, so whole billionths will do.
        weights = [1 + int(each.chance * 10**9) for each in occasions if each.chance]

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


def _cell(occasions: Sequence[Occasion]) -> ChartCell:
    order, reached = order_of_choice(occasions), [each for each in occasions if each.chance]
    given_up = (
        each.values[each.chosen] - each.values[next(choice for choice in order if choice in each.values)]
        for each in reached
    )
    return ChartCell(
        choices=tuple(map(show, order)),
        by_cards=any(given_up),
        frequency=Exact(sum((each.chance for each in reached), Fraction(0))),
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
