"""Builds the graph, one stage of the program after another, and refuses early what would not finish."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from certify import limits, progress
from certify.diagnostics import InputError
from certify.evaluate.numbers import Number, Weight, in_whole_weights, ratio
from certify.evaluate.values import Value
from certify.graph import poker_counts
from certify.graph.dealer import Dealer, Drawing
from certify.graph.equipment import Classes, Shoe, Stock, draws, number_of_draws
from certify.graph.knowledge import Belief, Player, Position
from certify.graph.needs import Need, Needs, Outlook, shoe_name
from certify.graph.nodes import Chance, Choice, End, Graph, Node
from certify.graph.program import FINISH, Program
from certify.graph.replay import Replay, path_to
from certify.graph.state import Key, Layout, State
from certify.graph.symmetry import SuitSymmetry
from certify.rules.syntax import Expression

if TYPE_CHECKING:
    from certify.graph.last_deal import LastDeal

_LARGE_DEAL = 600  # hands, from which numpy repays its start-up
_NUMPY_GAIN = 60  # how many hands numpy weighs in the time of one branch
_END = End()


class Round(NamedTuple):
    """All that a graph depends on."""

    program: Program
    constants: Mapping[str, Value]
    given: Mapping[str, Value]
    stocks: Mapping[str, Stock]
    at_finish: Needs
    named_suits: frozenset[str]
    reads: frozenset[Expression]  # from which `at_finish` comes


def unfold(round_: Round) -> Graph:
    """A node for each state; or tables of deals, where the game needs them and they can hold it."""
    unfolder = _Unfolder(round_)
    if not round_.program.card_names:
        return unfolder.run()
    from certify.graph.tables.plan import plan_for
    from certify.graph.tables.terms import Obstacle

    obstacle = None
    try:
        if not unfolder.counts_poker_hands() and (
            plan := plan_for(unfolder.dealer, unfolder.symmetry, round_.given, list(round_.reads))
        ):
            from certify.graph.tables.build import Tables
            from certify.graph.tables.fingerprint import fingerprint

            return Tables(plan.flow, unfolder.player, round_.given, fingerprint(round_)).graph()
    except Obstacle as found:
        obstacle = str(found)
    try:
        return replace(unfolder.run(), obstacle=obstacle, shortcuts=frozenset(unfolder.shortcuts))
    except InputError as error:
        if obstacle and error.diagnostic.code == "too-large":
            error.noting(f"tables of deals cannot be used, because {obstacle}")
        raise


class _Unfolder:
    def __init__(self, round_: Round) -> None:
        self.program = program = round_.program
        self.layout = Layout(Outlook(program, round_.at_finish), round_.stocks, round_.constants)
        self.dealer = Dealer(self.layout)
        self.symmetry = SuitSymmetry(self.layout, round_.named_suits)
        self.player = Player(self.dealer, self.symmetry)
        opening = self.player.advance(program.start, [(self.dealer.opening(round_.given), 1)], {})
        self.graph = Graph([], [], self.player, opening)
        self.places: dict[Hashable, int] = {}
        self.waiting: list[list[int]] = [[] for _ in program.stages]
        self.waiting_at = {p: self.waiting[at] for at, stage in enumerate(program.stages) for p in stage}
        self.costs: dict[int, int] = {}  # by instruction: the branches of the first node there
        self.planned = self.done = 0
        self.shortcuts: set[str] = set()
        self.rolls: dict[Hashable, list[tuple[Value, Weight]]] = {}
        self.rows: dict[Hashable, dict[Value, int]] = {}  # by the rest of the state, where each last draw leads
        self.last_deals: dict[Hashable, LastDeal | None] = {}

    def run(self) -> Graph:
        graph = self.graph
        self.node_at(graph.opening)
        for waiting in self.waiting:
            # Depth first inside a loop, so that a counter without bound soon shows itself.
            while waiting:
                node = waiting.pop()
                point = graph.keys[node][0]
                try:
                    graph.nodes[node] = self.expanded(graph.keys[node])
                except InputError as error:
                    raise self.with_example(error, node) from None
                self.done += self.costs[point]
                if self.costs[point] > 200 or not node % 256:
                    progress.report(f"phase {self.program.phases[point].name}", self.done / self.planned)
        return graph

    def with_example(self, error: InputError, node: int) -> InputError:
        if error.diagnostic.code in ("too-large", "endless-counter", "endless-knowledge"):
            problem = error.diagnostic
            return InputError(problem.code, problem.message, problem.span, problem.hint)
        replay = Replay(self.graph, path_to(self.graph, node))
        return (replay.failure() or error).noting(replay.note())

    def node_at(self, position: Position) -> int:
        key = self.player.key(position)
        return self.places[key] if key in self.places else self.added(key)

    def follow(self, point: int, state: State) -> int:
        """The node that a state with nothing hidden comes to."""
        key = self.symmetry.key(self.dealer.advance(point, state), state)
        node = self.places.get(key)
        return self.added(key) if node is None else node

    def added(self, key: Key | Belief) -> int:
        node = self.places[key] = len(self.places)
        self.graph.keys.append(key)
        self.graph.nodes.append(_END)
        point = key[0]
        if point == FINISH and type(key) is tuple:
            return node
        if point not in self.costs:
            self.costs[point] = self.cost(key)
        self.planned += self.costs[point]
        self.waiting_at[point].append(node)
        if self.planned > limits.BRANCHES.most or node > limits.STATES.most:
            raise self.too_large(limits.STATES if node > limits.STATES.most else limits.BRANCHES)
        return node

    def cost(self, key: Key | Belief) -> int:
        point, worlds, _ = self.player.position(key)
        try:
            drawing = self.dealer.drawing(point, worlds[0][0])
        except InputError:
            return 1  # it is raised again, with an example, in its turn
        if not drawing or drawing.unread:
            return len(worlds)
        classes, left = self.dealer.source(point, worlds[0][0], drawing)
        if len(worlds) == 1 and self.is_poker_deal(drawing, classes, left):
            return 1
        results = number_of_draws(classes, left, drawing.size)
        if self.costs and len(worlds) == 1 and self.is_last(drawing) and not classes.stock.replaced:
            return results // _NUMPY_GAIN if _LARGE_DEAL < results <= limits.BRANCHES.most else results
        if classes.stock.replaced and self.costs and len(worlds) == 1:
            self.planned += results  # listed once, and then used in groups
            self.done += results
            return len(self.grouped(point, worlds[0][0], drawing)) if results <= limits.BRANCHES.most else results
        return max(1, results * len(worlds))

    def too_large(self, limit: limits.Limit) -> InputError:
        nodes = dict.fromkeys(self.costs, 0)
        for key in self.graph.keys:
            nodes[key[0]] = nodes.get(key[0], 0) + 1
        weights = {p: n * (self.costs.get(p, 0) if limit is limits.BRANCHES else p != FINISH) for p, n in nodes.items()}
        point = max(weights, key=weights.__getitem__)
        phase = self.program.phases[point]
        names = sorted(name for name in self.layout.outlook.before[point] if not name.startswith("<"))
        message = (
            f"this game is too large to finish: phase `{phase.name}` is reached in {nodes[point]:,} or more states, "
            f"with about {self.costs[point]:,} results in each"
        )
        advice = f"the states differ in `{'`, `'.join(names)}`; keep less of them" if names else "draw less at once"
        return limit.refusal(message, phase.span, advice)

    def expanded(self, key: Key | Belief) -> Node:
        point = key[0]
        if type(key) is tuple:
            state = self.layout.state(key)
            drawing = self.dealer.drawing(point, state)
            if drawing and not drawing.unread:
                branches = self.branches(point, state, drawing)
                return Chance(tuple(branches), tuple(branches.values()), drawing.length, drawing.ways)
        turn = self.player.turn(self.player.position(key))
        if turn.pick:
            moves = list(turn.moves)
            return Choice(
                [self.node_at(self.player.advance(*move.position)) for move in moves], [move.seen for move in moves]
            )
        chances: dict[int, Number] = {}
        for move in turn.moves:
            target = self.node_at(self.player.advance(*move.position))
            weight = move.weight if hasattr(move.weight, "numerator") else ratio(move.weight, 1)
            chances[target] = chances.get(target, 0) + weight
        length, ways = (turn.drawing.length, turn.drawing.ways) if turn.drawing else (0, 1)
        return Chance(tuple(chances), in_whole_weights(list(chances.values()))[0], length, ways)

    def is_last(self, drawing: Drawing) -> bool:
        """Whether later draws are the same whichever cards this one takes."""
        if self.layout.stocks[drawing.equipment].replaced:
            return True
        return len(self.layout.shoe_classes(drawing.then, drawing.equipment).items) == 1

    def is_poker_deal(self, drawing: Drawing, classes: Classes, left: tuple[Weight, ...]) -> bool:
        need = self.layout.outlook.before[drawing.then].get(drawing.name, Need())
        return (
            not classes.stock.replaced
            and self.is_last(drawing)
            and poker_counts.applies(classes, left, drawing.size, drawing.name, need)
        )

    def counts_poker_hands(self) -> bool:
        """Whether the round's first deal is counted by poker hand."""
        point, worlds, _ = self.graph.opening
        drawing = self.dealer.drawing(point, worlds[0][0])
        return bool(
            drawing
            and not drawing.unread
            and self.is_poker_deal(drawing, *self.dealer.source(point, worlds[0][0], drawing))
        )

    def branches(self, point: int, state: State, drawing: Drawing) -> dict[int, Weight]:
        found: dict[int, Weight] = {}
        follow, then = self.follow, drawing.then
        if not self.is_last(drawing):
            for _, ways, after in self.dealer.results(point, state, drawing):
                target = follow(then, after)
                found[target] = found.get(target, 0) + ways
            return found
        classes, left = self.dealer.source(point, state, drawing)
        slot, rest = self.layout.slots[drawing.name], self.without(state, drawing)

        def given(drawn: Value) -> int:
            after = rest.copy()
            after[slot] = drawn
            return follow(then, after)

        rest[slot] = None
        mark = (drawing.size, self.layout.key(then, rest))
        if not self.is_poker_deal(drawing, classes, left) and (last_deal := self.last_deal(drawing, classes)):
            self.shortcuts.update(["last_deal", "showdown"] if last_deal.cases.ladders else ["last_deal"])
            return last_deal.branches(left, rest, mark, given)
        targets = {} if classes.stock.replaced else self.rows.setdefault(mark, {})
        for drawn, ways in self.grouped(point, state, drawing):
            target = targets[drawn] if drawn in targets else targets.setdefault(drawn, given(drawn))
            found[target] = found.get(target, 0) + ways
        return found

    def without(self, state: State, drawing: Drawing) -> State:
        """The state after a last draw, but for what was drawn."""
        rest = state.copy()
        if (slot := self.layout.slots.get(shoe_name(drawing.equipment))) is not None:
            shoe, classes = state[slot], self.layout.shoe_classes(drawing.then, drawing.equipment)
            rest[slot] = Shoe(classes, (sum(shoe.left) - drawing.size,), shoe.unseen - drawing.size * drawing.turned_up)
        return rest

    def grouped(self, point: int, state: State, drawing: Drawing) -> list[tuple[Value, Weight]]:
        """The results of a last draw, those with the same readings as one."""
        classes, left = self.dealer.source(point, state, drawing)
        if drawing.size == 1 and not classes.stock.replaced:
            return [((item,), count) for item, count in zip(classes.items, left, strict=True) if count]
        mark = (drawing.then, drawing.name, drawing.size, classes)
        if mark in self.rolls:
            return self.rolls[mark]
        stand_ins = self.layout.stand_ins(drawing.then, drawing.name)
        groups: dict[Value, Weight] = {}
        results = ((drawn, ways) for drawn, ways, _ in draws(classes, left, drawing.size, with_rest=False))
        by_hand = self.is_poker_deal(drawing, classes, left)
        self.shortcuts.update(["poker_counts"] * by_hand)
        for done, (drawn, ways) in enumerate(
            poker_counts.poker_hands(classes, drawing.size) if by_hand else results, 1
        ):
            value = stand_ins[drawn[0] if drawing.verb == "spin" else drawn]
            groups[value] = groups.get(value, 0) + ways
            if not done % 20_000:
                progress.report(f"phase {self.program.phases[point].name}", (self.done + done) / (self.planned + 1))
        if classes.stock.replaced:
            self.rolls[mark] = list(groups.items())
        return list(groups.items())

    def last_deal(self, drawing: Drawing, classes: Classes) -> LastDeal | None:
        mark = (drawing.then, drawing.name, drawing.size, classes)
        if mark not in self.last_deals:
            self.last_deals[mark] = None
            fits = not classes.stock.replaced and sum(classes.full) ** drawing.size < 2**63
            if (
                fits
                and self.done
                and _LARGE_DEAL < number_of_draws(classes, classes.full, drawing.size) <= limits.BRANCHES.most
            ):
                from certify.graph.last_deal import LastDeal

                self.last_deals[mark] = LastDeal(self.layout, classes, drawing)
        return self.last_deals[mark]
