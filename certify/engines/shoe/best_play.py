"""Best play before a split, the play of split hands, and how often each end is reached.

A split hand splits again whenever it may. Otherwise it plays as its *twins* do: the unsplit hands of the same cards,
beside the same table, that have all its choices. Twins are found by the cards dealt, not by the names kept.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import NamedTuple

from certify import progress
from certify.diagnostics import InputError
from certify.engines.shoe.resplits import coefficients_of
from certify.engines.shoe.shared_play import SharedPlay, ShoeOrders
from certify.engines.shoe.state_space import StateSpace, refusal
from certify.engines.shoe.states import (
    BITS,
    CHOICE,
    DRAW,
    HANDOVER,
    ROUND,
    SPLIT,
    SPLIT_HAND,
    HandState,
    Node,
    count_in,
)
from certify.engines.shoe.whole_rounds import Rounds, WholeRounds
from certify.evaluate.numbers import in_whole_weights
from certify.evaluate.values import Value
from certify.play.events import told
from certify.play.state import State
from certify.rules.model import Rational

_MOST_NODES_LISTED = 20_000  # beyond which listing whole rounds is not even tried


class Occasion(NamedTuple):
    """A choice before any split."""

    point: int
    state: State
    chance: Fraction  # 0 where best play never comes here
    values: dict[Value, Fraction]  # the round's expected worth after each choice
    chosen: Value


class Weights:
    """What does not depend on the pays: the nodes of an unsplit round, and the shared play's weights for each shoe."""

    def __init__(self, skeleton: StateSpace) -> None:
        self.skeleton, self.shoe = skeleton, ShoeOrders(skeleton)
        self.shared: dict[HandState, SharedPlay] = {}
        self.unsplit = self.nodes_from([(skeleton.root, 0)], self.open_choices)
        self.weigh(self.unsplit)

    def open_choices(self, node: Node) -> Sequence[int]:
        spot = node[0]
        splits = [target.kind == SPLIT for target in spot.targets]
        barred = [
            split and (spot.part == SPLIT_HAND or t.limit < 2) for split, t in zip(splits, spot.targets, strict=True)
        ]
        places = [place for place, no in enumerate(barred) if not no]
        if not places:
            span = self.skeleton.program.phases[spot.key[0]].span
            error = InputError(
                "no-choice", "splitting is the only choice, and the limit is reached", span, "allow another"
            )
            raise error.noting(told(spot.events()))
        return places[:1] if spot.instead and not barred[0] else places

    def nodes_from(self, starts: Iterable[Node], choices: Callable[[Node], Sequence[int]], gone: int = 0) -> list[Node]:
        """Each after all that it leads to. `gone` are other cards that are out."""
        done, order = dict[Node, bool](), list[Node]()
        for start in starts:
            if start not in done:
                self._visit(start, choices, gone, done, order)
        return order

    def _visit(
        self, node: Node, choices: Callable[[Node], Sequence[int]], gone: int, done: dict[Node, bool], order: list[Node]
    ) -> None:
        """Not a closure, whose reference to itself would keep every node until the next full collection."""
        (spot, out), shoe = node, self.shoe
        done[node] = False
        following = [(spot.targets[place], out) for place in choices(node)] if spot.kind == CHOICE else []
        if spot.kind == DRAW:
            lying = bool(spot.unseen and not spot.turns_up)
            if shoe.number_in(out + gone) + len(spot.edges[0].places) + lying > shoe.depth:
                raise shoe.too_long()
            following = [(e.target, out + e.cards) for e in spot.edges if shoe.ways(e.places, out + gone)]
        for each in following:
            if each not in done:
                self._visit(each, choices, gone, done, order)
            elif not done[each]:
                span = self.skeleton.program.phases[spot.key[0]].span
                raise refusal("loop", "choices can go round without a card", span, "deal a card in the loop")
        done[node] = True
        order.append(node)

    def weigh(self, nodes: Iterable[Node]) -> None:
        shoes: defaultdict[HandState, list[int]] = defaultdict(list)
        for spot, out in nodes:
            if spot.kind == HANDOVER:
                shoes[spot.targets[0]].append(out)
        for done, (start, outs) in enumerate(shoes.items()):
            progress.report("weighing the shared play", done / len(shoes))
            if start not in self.shared:
                self.shared[start] = SharedPlay(start, self.shoe)
            self.shared[start].weigh(outs)

    def carried(
        self, order: list[Node], masses: dict[Node, int], choose: Callable[[Node], int], gone: int = 0
    ) -> Counter[int]:
        """Carries `masses` forward, adding to them; and gives the weight that reaches each end."""
        by_spot: dict[HandState, list[int]] = {}
        for node in reversed(order):
            (spot, out), mass = node, masses.get(node)
            if mass and spot.kind == CHOICE:
                after = (spot.targets[choose(node)], out)
                masses[after] = masses.get(after, 0) + mass
            elif mass and spot.kind == DRAW:
                for edge in spot.edges:
                    after = (edge.target, out + edge.cards)
                    masses[after] = masses.get(after, 0) + mass * edge.orders * self.shoe.ways(edge.places, out + gone)
            elif mass and spot.kind == HANDOVER:
                weights = self.shared[spot.targets[0]].weights[out + gone]
                before = by_spot.get(spot) or [0] * len(weights)
                by_spot[spot] = [total + mass * weight for total, weight in zip(before, weights, strict=True)]
        ends: Counter[int] = Counter()
        for spot, totals in by_spot.items():
            for last, total in zip(self.shared[spot.targets[0]].exits, totals, strict=True):
                ends[spot.ends[last]] += total
        return ends


class SplitPlay:
    """`worth` is by end node, for each hand. A value is a worth times the orders of the cards still to come."""

    def __init__(self, weights: Weights, worth: Mapping[int, Rational]) -> None:
        self.weights, self.skeleton, self.shoe = weights, weights.skeleton, weights.shoe
        numerators, self.scale = in_whole_weights(list(worth.values()))
        self.worth = dict(zip(worth, numerators, strict=True))
        self.values: dict[Node, int] = {}
        self.chosen: dict[Node, int] = {}
        self.tied: set[Node] = set()
        self._worths: dict[HandState, list[int]] = {}
        self._split_ends: dict[Node, tuple[Counter[int], Counter[int]]] = {}  # of every hand, and of the first
        self._step_back(weights.unsplit, with_splits=False)
        self._play_splits([node for node in weights.unsplit if node[0].kind == SPLIT])
        self._step_back(weights.unsplit, with_splits=True)
        self.masses = {(self.skeleton.root, 0): 1}
        unsplit = weights.carried(weights.unsplit, self.masses, self.chosen.__getitem__)
        self.splits = {node: self.masses[node] for node in self._split_ends if self.masses.get(node)}
        every, first = (self._with_splits(unsplit, which) for which in (0, 1))
        self.unsplit_ends, self.first_hand = self._chances(unsplit), self._chances(first)
        self.every_hand = self._chances(every)  # the expected number of hands at each end
        if sum(self.first_hand.values()) != 1 or min(self.every_hand.values()) < 0:
            raise ArithmeticError("the probabilities of the first hand's ends do not sum to 1")

    def _with_splits(self, unsplit: Counter[int], which: int) -> Counter[int]:
        ends = unsplit.copy()
        for node, mass in self.splits.items():
            ends.update({end: mass * weight for end, weight in self._split_ends[node][which].items()})
        return ends

    def _chances(self, ends: Counter[int]) -> dict[int, Fraction]:
        return {end: Fraction(weight, self.shoe.rest[0]) for end, weight in sorted(ends.items()) if weight}

    def chance_of(self, node: Node) -> Fraction:
        """That an unsplit round comes here."""
        return Fraction(self.masses.get(node, 0) * self.orders_left(node), self.shoe.rest[0])

    def orders_left(self, node: Node) -> int:
        return self.shoe.orders_left(node[1], node[0].unseen[1] if node[0].unseen else None)

    @cached_property
    def whole_rounds(self) -> Rounds | None:
        """None where they are too many to list."""
        rounds = WholeRounds(self).chances() if len(self.weights.unsplit) <= _MOST_NODES_LISTED else None
        hands: dict[int, Fraction] = defaultdict(Fraction)
        for (ends, _), chance in (rounds or {}).items():
            for end in ends:
                hands[end] += chance
        if rounds and hands != self.every_hand:
            raise ArithmeticError("the hands of whole rounds are not those that were counted one at a time")
        return rounds

    @property
    def tie_broken(self) -> bool:
        return any(self.masses.get(node) for node in self.tied)

    def _step_back(self, order: list[Node], *, with_splits: bool) -> None:
        """A split has no value until the unsplit hands have theirs; then only what leads to one is done again."""
        values, shoe, changed = self.values, self.shoe, set[HandState]()
        for node in order:
            spot, out = node
            if (
                with_splits
                and spot.kind != SPLIT
                and changed.isdisjoint([*spot.targets, *[e.target for e in spot.edges]])
            ):
                continue
            changed.add(spot)
            if spot.kind == HANDOVER:
                shared = self.weights.shared[spot.targets[0]]
                if spot not in self._worths:
                    self._worths[spot] = [self.worth[spot.ends[last]] for last in shared.exits]
                values[node] = sum(map(mul, self._worths[spot], shared.weights[out]))
            elif spot.kind == DRAW:
                ways = ((edge, edge.orders * shoe.ways(edge.places, out)) for edge in spot.edges)
                values[node] = sum([n * values.get((edge.target, out + edge.cards), 0) for edge, n in ways if n])
            elif spot.kind == CHOICE:
                options = {
                    p: values[spot.targets[p], out]
                    for p in self.weights.open_choices(node)
                    if (spot.targets[p], out) in values
                }
                if options:
                    self.chosen[node] = best = max(options, key=options.__getitem__)
                    values[node] = options[best]
                    self.tied.discard(node)
                    if any(
                        value == options[best] and spot.targets[p] is not spot.targets[best]
                        for p, value in options.items()
                    ):
                        self.tied.add(node)
            elif with_splits:
                values[node] = sum(self.worth[end] * weight for end, weight in self._split_ends[node][0].items())

    @cached_property
    def _twins(self) -> dict[Hashable, list[HandState]]:
        twins: dict[Hashable, list[HandState]] = defaultdict(list)
        for spot, out in self.weights.unsplit:
            if spot.kind == CHOICE:
                twins[self._facing(spot), out].append(spot)
        return twins

    def _facing(self, spot: HandState) -> Hashable:
        return getattr(self.skeleton.program.instructions[spot.key[0]], "name", ""), spot.unseen, spot.opening.table

    def after_choosing(self, node: Node, *, splits_again: bool) -> HandState:
        spot = node[0]
        again = [each for each in spot.targets if each.kind == SPLIT] if splits_again else []
        return again[0] if again else spot.targets[self.choice_at(node)]

    def choice_at(self, node: Node) -> int:
        """The choice made, short of splitting again. A split hand's cards are its own and those before it."""
        if node not in self.chosen:
            self.chosen[node] = self._as_unsplit(node)
        return self.chosen[node]

    def _as_unsplit(self, node: Node) -> int:
        (spot, out), places = node, self.weights.open_choices(node)
        if len(places) == 1:
            return places[0]
        if len(made_by_twins := self._made_by_twins(spot, out - spot.opening.given, places)) == 1:
            return made_by_twins.pop()
        # It has no twin, or they differ, so the hand does what is best for itself, as if it were alone.
        order = self.weights.nodes_from([node], self.weights.open_choices)
        self.weights.weigh(order)
        made = self.chosen
        self.chosen = {}
        self._step_back(order, with_splits=False)
        best, self.chosen = self.chosen[node], made
        return best

    def _made_by_twins(self, spot: HandState, out: int, places: Sequence[int]) -> set[int]:
        """Of the nearest: those in the same phase, and then those with the fewest other choices."""
        made: dict[tuple[bool, int], set[int]] = defaultdict(set)
        for twin in self._twins.get((self._facing(spot), out), ()):
            targets = {twin.choices[place]: twin.targets[place] for place in self.weights.open_choices((twin, out))}
            worth = {
                c: self.values[to, out] for c, to in targets.items() if to.kind != SPLIT and (to, out) in self.values
            }
            if all(spot.choices[place] in worth for place in places):
                best = max(places, key=[worth.get(choice, 0) for choice in spot.choices].__getitem__)
                made[twin.key[0] != spot.key[0], len(worth)].add(best)
        return made[min(made)] if made else set()

    def limit_of(self, split: HandState) -> int:
        """2 where the hand cannot be split again. Checks that splitting again makes hands like the first two."""
        hand, (place,) = split.targets[0], split.edges[0].places
        reached, seen, again = [hand], {hand}, []
        for spot in reached:
            again += [(spot, target) for target in spot.targets if target.kind == SPLIT and target.limit > 2]
            onward = [*spot.targets, *(edge.target for edge in spot.edges)] if spot.kind in (DRAW, CHOICE) else []
            fresh = [each for each in dict.fromkeys(onward) if each not in seen and each.kind != SPLIT]
            seen.update(fresh)
            reached += fresh
        paired = [edge.target for edge in hand.edges if edge.places == (place,)] if hand.kind == DRAW else []
        others = {edge.target for edge in hand.edges if edge.places != (place,)}
        for spot, target in again:
            if spot not in paired or spot in others or target.targets[0] is not hand or target.limit != split.limit:
                message = (
                    "a hand can split again other than on a second card of the pair, or into hands unlike the first two"
                )
                hint = (
                    "deal one card, then allow the same split; do not count splits in a name, since `limit` does that"
                )
                raise refusal("unlike-resplit", message, self.skeleton.split.span, hint).noting(told(target.events()))
        return self.skeleton.most_hands(split.limit, place) if again else 2

    def _play_splits(self, splits: list[Node]) -> None:
        weights, shoe, plans, doubtful = self.weights, self.shoe, [], []
        for done, (split, out) in enumerate(splits):
            progress.report("playing split hands", done / len(splits))
            (other, (place,), _, hand), limit = split.edges[0], self.limit_of(split)
            if count_in(out, place) < bool(other):
                message = f"`{self.skeleton.split.name}` is not made of the cards that were dealt to it"
                raise refusal("unlike-hands", message, self.skeleton.split.span, "split the cards themselves")
            every, first = (coefficients_of(limit, first_only=each) for each in (False, True))
            self._split_ends[split, out] = (Counter(), Counter())
            start, own = (hand, out - other), 0
            longest = max(each.longest for each in weights.shared.values())
            # The emptiest shoe first, so that a round too long is refused soon.
            for more in sorted({*every.unpaired, *every.any_card}, reverse=True):
                if ways := shoe.ways((place,) * more, out):
                    gone = other + (more << BITS * place)
                    if shoe.number_in(out) + more > shoe.depth:
                        raise shoe.too_long()
                    order = weights.nodes_from([start], lambda node: [self.choice_at(node)], gone)
                    plans.append(((split, out), more, ways, start, gone, order, (every, first)))
                    own = max(own, *(shoe.number_in(each - start[1]) + 1 for _, each in order))
            if shoe.step and shoe.number_in(out) + limit * own - 2 + longest > shoe.size:
                doubtful.append((split, out))
        weights.weigh((spot, out + gone) for *_, gone, order, _ in plans for spot, out in order)
        if doubtful and not WholeRounds(self).never_run_out(doubtful):
            raise shoe.too_long()
        for node, more, ways, start, gone, order, both in plans:
            whole = weights.carried(order, {start: ways}, self.choice_at, gone)
            # The hands whose second card is of the pair, to take from the whole.
            masses = {
                (e.target, start[1] + e.cards): ways * shoe.ways(e.places, start[1] + gone)
                for e in start[0].edges
                if e.places == node[0].edges[0].places
            }
            paired = (
                weights.carried(order, masses, self.choice_at, gone)
                if any(t.unpaired[more] for t in both)
                else Counter[int]()
            )
            for ends, terms in zip(self._split_ends[node], both, strict=True):
                for end, weight in whole.items():
                    ends[end] += terms.any_card[more] * weight + terms.unpaired[more] * (weight - paired[end])

    def occasions(self) -> Iterator[Occasion]:
        for node in self.weights.unsplit:
            spot, out = node
            if spot.kind == CHOICE and spot.part == ROUND and (orders := self.orders_left(node) * self.scale):
                values = {
                    spot.choices[p]: Fraction(self.values[spot.targets[p], out], orders)
                    for p in self.weights.open_choices(node)
                }
                yield Occasion(
                    spot.key[0],
                    self.skeleton.layout.state(spot.key),
                    self.chance_of(node),
                    values,
                    spot.choices[self.chosen[node]],
                )
