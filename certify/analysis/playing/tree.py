"""A wager's probability tree, with its loops."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import islice

from certify.analysis.playing.illustrations import Tree, TreeBranch, TreeNode
from certify.analysis.playing.strategy.features import features_of, fewest_deciding, listed, single
from certify.analysis.playing.strategy.situations import as_told
from certify.analysis.wagers.pay_lines import event_name
from certify.analysis.wagers.settlement import UNSETTLED, net_of, unlisted_in
from certify.analysis.wagers.study import Study
from certify.diagnostics import InputError
from certify.evaluate.growing import is_growing
from certify.evaluate.numbers import Weight, ratio
from certify.evaluate.values import Card, Truth, Value, show
from certify.markov.chain import ChanceNode
from certify.play.graph import ChoiceNode, EndNode
from certify.play.knowledge import InformationSet
from certify.play.state import FaceDown, Representatives
from certify.rules import syntax
from certify.rules.model import OUTCOME

_MOST_BRANCHES = 40
_MOST_LABELLED = 5_000  # results of one draw; of more, the graph may hold only one for each suit class


def probability_tree(study: Study, wager: str | None = None, most_nodes: int = 60) -> Tree:
    """Of the first wager unless one is named. Branches past `most_nodes` nodes are cut."""
    bets = study.select([wager] if wager else None)
    if wager and len(bets) > 1:
        raise InputError("unknown-wager", f"`{wager}` is a family", None, f"name one of it, such as `{bets[0].id}`")
    return _Grower(study, bets[0].id, most_nodes).tree()


class _Grower:
    def __init__(self, study: Study, wager: str, most_nodes: int) -> None:
        self.study, self.bet, self.most_nodes = study, study.bets[wager], most_nodes
        solved = study.solve_in_detail(self.bet)
        if not (solved.plan.graph and solved.chain):
            hint = "`certify strategy` and `certify analyze` sum it up"
            raise InputError(
                "too-large", "a game with splits, or with so many deals, has no tree", self.bet.wager.span, hint
            )
        self.plan, self.graph, self.chain = solved.plan, solved.plan.graph, solved.chain
        self.player, self.layout = self.plan.player, self.plan.layout
        self.settled = study.settlements(self.bet, self.plan)
        self.places = {key: place for place, key in enumerate(self.graph.keys)}
        self.drawn: dict[Hashable, int] = {}
        self.nodes: dict[int, TreeNode] = {}
        self.expanded = 0

    def tree(self) -> Tree:
        self.grow(0, ())
        return Tree(*self.study.heading, self.bet.id, tuple(node for _, node in sorted(self.nodes.items())))

    def signature(self, place: int) -> Hashable:
        if place not in self.settled:
            return place
        return (self.plan.state(place)[self.layout.slots[OUTCOME]], self.settled[place])

    def grow(self, place: int, above: tuple[int, ...]) -> int:
        here = self.drawn[self.signature(place)] = len(self.drawn)
        node = self.graph.nodes[place]
        if isinstance(node, EndNode):
            self.nodes[here] = self.end(place)
            return here
        assert isinstance(node, ChanceNode | ChoiceNode)
        ways = self.ways_on(place, node) if self.expanded < self.most_nodes else []
        self.expanded += 1
        branches = []
        for label, weight, target in ways[:_MOST_BRANCHES]:
            repeats = self.signature(target) in self.drawn
            there = self.drawn[self.signature(target)] if repeats else self.grow(target, (*above, here))
            chance = self.study.figure(ratio(weight, sum(node.weights))) if isinstance(node, ChanceNode) else None
            branches.append(
                TreeBranch(label, chance, there, repeats and target not in self.settled, there in (*above, here))
            )
        phase = self.player.program.place(self.graph.keys[place][0])
        kind = "choice" if isinstance(node, ChoiceNode) else "chance"
        self.nodes[here] = TreeNode(
            kind, phase, self.state(place), tuple(branches), None, not 0 < len(ways) <= _MOST_BRANCHES
        )
        return here

    def end(self, place: int) -> TreeNode:
        settlement, parts = self.settled[place], self.bet.wager.parts
        pairs = [(part, line) for part, line in zip(parts, settlement, strict=True) if line.rule != UNSETTLED]
        lines = "; ".join(
            event_name(self.bet, part, line) for part, line in pairs if part.pays[line.rule].outcome is None
        )
        outcome = show(self.plan.state(place)[self.layout.slots[OUTCOME]])
        net = None if unlisted_in(settlement) else self.study.figure(net_of(settlement))
        return TreeNode("end", outcome, lines, (), net, False)

    def state(self, place: int) -> str:
        point, worlds, hidden = self.graph.position(place)
        shown = []
        for name in sorted(self.layout.relevance.before[point].keys() & self.layout.slots.keys()):
            value, representatives = worlds[0][0][self.layout.slots[name]], self.layout.representatives(point, name)
            # After the last choice nothing is marked as hidden, though it may not be settled yet.
            unsettled = any(state[self.layout.slots[name]] != value for state, _ in worlds)
            if name in hidden or type(value) is FaceDown or (unsettled and name not in self.layout.shoes):
                shown.append(f"{name} hidden")
            elif is_growing(value):
                shown.append(f"{name} = {value}")
            elif value is not None and isinstance(representatives, Representatives):
                alike = [single(each) for each, representative in representatives.items() if representative == value]
                value = single(value)
                shown.append(
                    f"{name} like {show(value)}" if type(value) is tuple and alike[1:] else f"{name} = {listed(alike)}"
                )
        return "; ".join(shown)

    def ways_on(self, place: int, node: ChanceNode | ChoiceNode) -> list[tuple[str, Weight | None, int]]:
        """Each branch's label, weight and target."""
        if isinstance(node, ChoiceNode):
            taken = next((node.targets.index(each) for each in self.chain.nodes[place].targets), None)
            labels = [show(choice) + (" (taken)" if at == taken else "") for at, choice in enumerate(node.choices)]
            return [(label, None, target) for label, target in zip(labels, node.targets, strict=True)]
        groups: dict[Hashable, tuple[Weight, int]] = {}
        for target, weight in zip(node.targets, node.weights, strict=True):
            before, first = groups.get(self.signature(target), (0, target))
            groups[self.signature(target)] = (before + weight, first)
        labels_by_signature = self.labels(self.graph.position(place))
        return [
            (labels_by_signature.get(signature, "some of many draws"), weight, target)
            for signature, (weight, target) in groups.items()
        ]

    def labels(self, position: InformationSet) -> dict[Hashable, str]:
        turn, (point, worlds, _) = self.player.turn(position), position
        draws = list(islice(turn.moves, _MOST_LABELLED + 1))
        if len(draws) > _MOST_LABELLED:
            return {}
        moves = [
            (move.seen, self.signature(self.places[self.player.key(self.player.advance(*move.position))]))
            for move in draws
        ]
        drawing, signatures = turn.drawing, [signature for _, signature in moves]
        if not drawing or moves[0][0] is None:
            return dict.fromkeys(signatures, "play goes on")
        if drawing.unread:
            return dict.fromkeys(signatures, f"{drawing.verb} {drawing.name}, unread")
        states = [[seen] * len(self.layout.slots) for seen, _ in moves]
        reads = [*self.player.program.expressions, *self.bet.reads, syntax.Name(self.bet.wager.span, drawing.name)]
        features = features_of(reads, {drawing.name}, self.layout.compiler, states)
        plain = [each for each in features if type(each.values[0]) is not Truth and type(each.values[0]) is not tuple]
        deciding = fewest_deciding(plain, signatures, 1)
        deciding = fewest_deciding(features, signatures) if deciding is None else deciding
        if deciding and any(type(each.values[0]) in (Card, tuple) for each in deciding):
            told = self.player.dealer.source(point, worlds[0][0], drawing)[0].attributes
            deciding = [each._replace(values=[as_told(value, told) for value in each.values]) for each in deciding]
        rows: dict[Hashable, list[int]] = {}
        for row, signature in enumerate(signatures):
            rows.setdefault(signature, []).append(row)
        if not deciding:
            return dict.fromkeys(signatures, f"any {drawing.name}")
        return {
            signature: _label([(f.text, [f.values[row] for row in own]) for f in deciding])
            for signature, own in rows.items()
        }


def _label(columns: Sequence[tuple[str, list[Value]]]) -> str:
    def clause(text: str, values: list[Value]) -> str:
        if type(values[0]) is Truth:
            return "" if len(set(values)) > 1 else text if values[0].holds else f"not ({text})"
        return f"{text} = {listed(values)}"

    rows = set(zip(*(values for _, values in columns), strict=True))
    if len(columns) == 2 and len(rows) != len(set(columns[0][1])) * len(set(columns[1][1])):
        return f"({columns[0][0]}, {columns[1][0]}) = " + listed(f"({show(a)}, {show(b)})" for a, b in rows)
    return " and ".join(filter(None, (clause(*column) for column in columns)))
