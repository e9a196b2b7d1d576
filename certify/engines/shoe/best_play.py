"""Best play before a split, the play of split hands, and how often each end is reached.

A split hand splits again whenever it may. Otherwise it plays as its *twins* do: the unsplit hands of the same cards,
beside the same table, that have all its choices. Twins are found by the cards dealt, not by the names kept.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul

from certify import progress
from certify.diagnostics import InputError
from certify.engines.engine import WholeRounds
from certify.engines.shoe.resplits import coefficients_of
from certify.engines.shoe.shared_play import SharedPlay, ShoeOrders
from certify.engines.shoe.state_space import StateSpace, refusal
from certify.engines.shoe.states import (
    BITS,
    CHOICE,
    DRAW,
    HANDOVER,
    SPLIT,
    SPLIT_HAND,
    HandState,
    Node,
    count_in,
)
from certify.engines.shoe.whole_rounds import RoundLister
from certify.evaluate.numbers import in_whole_weights
from certify.play.events import told
from certify.rules.model import Rational

_MOST_NODES_LISTED = 20_000  # beyond which listing whole rounds is not even tried


class Weights:
    """What does not depend on the pays: the nodes of an unsplit round, and the shared play's weights for each shoe."""

    def __init__(self, space: StateSpace) -> None:
        self.space, self.shoe = space, ShoeOrders(space)
        self.shared: dict[HandState, SharedPlay] = {}
        self.unsplit = self.nodes_from([(space.root, 0)], self.open_choices)
        self.weigh(self.unsplit)

    def open_choices(self, node: Node) -> Sequence[int]:
        hand_state = node[0]
        splits = [target.kind == SPLIT for target in hand_state.targets]
        barred = [
            split and (hand_state.part == SPLIT_HAND or t.limit < 2)
            for split, t in zip(splits, hand_state.targets, strict=True)
        ]
        places = [place for place, no in enumerate(barred) if not no]
        if not places:
            span = self.space.program.phases[hand_state.key[0]].span
            error = InputError(
                "no-choice", "splitting is the only choice, and the limit is reached", span, "allow another"
            )
            raise error.noting(told(hand_state.events()))
        return places[:1] if hand_state.instead and not barred[0] else places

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
        (hand_state, out), shoe = node, self.shoe
        done[node] = False
        following = [(hand_state.targets[place], out) for place in choices(node)] if hand_state.kind == CHOICE else []
        if hand_state.kind == DRAW:
            lying = bool(hand_state.unseen and not hand_state.turns_up)
            if shoe.number_in(out + gone) + len(hand_state.edges[0].places) + lying > shoe.depth:
                raise shoe.too_long()
            following = [(e.target, out + e.cards) for e in hand_state.edges if shoe.ways(e.places, out + gone)]
        for each in following:
            if each not in done:
                self._visit(each, choices, gone, done, order)
            elif not done[each]:
                span = self.space.program.phases[hand_state.key[0]].span
                raise refusal("loop", "choices can go round without a card", span, "deal a card in the loop")
        done[node] = True
        order.append(node)

    def weigh(self, nodes: Iterable[Node]) -> None:
        shoes: defaultdict[HandState, list[int]] = defaultdict(list)
        for hand_state, out in nodes:
            if hand_state.kind == HANDOVER:
                shoes[hand_state.targets[0]].append(out)
        for done, (start, outs) in enumerate(shoes.items()):
            progress.report("weighing the dealer's hands", done / len(shoes))
            if start not in self.shared:
                self.shared[start] = SharedPlay(start, self.shoe)
            self.shared[start].weigh(outs)

    def carried(
        self, order: list[Node], masses: dict[Node, int], choose: Callable[[Node], int], gone: int = 0
    ) -> Counter[int]:
        """Carries `masses` forward, adding to them; and gives the weight that reaches each end."""
        by_state: dict[HandState, list[int]] = {}
        for node in reversed(order):
            (hand_state, out), mass = node, masses.get(node)
            if mass and hand_state.kind == CHOICE:
                after = (hand_state.targets[choose(node)], out)
                masses[after] = masses.get(after, 0) + mass
            elif mass and hand_state.kind == DRAW:
                for edge in hand_state.edges:
                    after = (edge.target, out + edge.cards)
                    masses[after] = masses.get(after, 0) + mass * edge.orders * self.shoe.ways(edge.places, out + gone)
            elif mass and hand_state.kind == HANDOVER:
                weights = self.shared[hand_state.targets[0]].weights[out + gone]
                before = by_state.get(hand_state) or [0] * len(weights)
                by_state[hand_state] = [total + mass * weight for total, weight in zip(before, weights, strict=True)]
        ends: Counter[int] = Counter()
        for hand_state, totals in by_state.items():
            for last, total in zip(self.shared[hand_state.targets[0]].exits, totals, strict=True):
                ends[hand_state.ends[last]] += total
        return ends


class SplitPlay:
    """`worth` is by end node, for each hand. A value is a worth times the orders of the cards still to come."""

    def __init__(self, weights: Weights, worth: Mapping[int, Rational]) -> None:
        self.weights, self.space, self.shoe = weights, weights.space, weights.shoe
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
        self.masses = {(self.space.root, 0): 1}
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
    def whole_rounds(self) -> WholeRounds | None:
        """None where they are too many to list."""
        rounds = RoundLister(self).chances() if len(self.weights.unsplit) <= _MOST_NODES_LISTED else None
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
            hand_state, out = node
            if (
                with_splits
                and hand_state.kind != SPLIT
                and changed.isdisjoint([*hand_state.targets, *[e.target for e in hand_state.edges]])
            ):
                continue
            changed.add(hand_state)
            if hand_state.kind == HANDOVER:
                shared = self.weights.shared[hand_state.targets[0]]
                if hand_state not in self._worths:
                    self._worths[hand_state] = [self.worth[hand_state.ends[last]] for last in shared.exits]
                values[node] = sum(map(mul, self._worths[hand_state], shared.weights[out]))
            elif hand_state.kind == DRAW:
                ways = ((edge, edge.orders * shoe.ways(edge.places, out)) for edge in hand_state.edges)
                values[node] = sum([n * values.get((edge.target, out + edge.cards), 0) for edge, n in ways if n])
            elif hand_state.kind == CHOICE:
                options = {
                    p: values[hand_state.targets[p], out]
                    for p in self.weights.open_choices(node)
                    if (hand_state.targets[p], out) in values
                }
                if options:
                    self.chosen[node] = best = max(options, key=options.__getitem__)
                    values[node] = options[best]
                    self.tied.discard(node)
                    if any(
                        value == options[best] and hand_state.targets[p] is not hand_state.targets[best]
                        for p, value in options.items()
                    ):
                        self.tied.add(node)
            elif with_splits:
                values[node] = sum(self.worth[end] * weight for end, weight in self._split_ends[node][0].items())

    @cached_property
    def _twins(self) -> dict[Hashable, list[HandState]]:
        twins: dict[Hashable, list[HandState]] = defaultdict(list)
        for hand_state, out in self.weights.unsplit:
            if hand_state.kind == CHOICE:
                twins[self._facing(hand_state), out].append(hand_state)
        return twins

    def _facing(self, hand_state: HandState) -> Hashable:
        return (
            getattr(self.space.program.instructions[hand_state.key[0]], "name", ""),
            hand_state.unseen,
            hand_state.opening.table,
        )

    def after_choosing(self, node: Node, *, splits_again: bool) -> HandState:
        hand_state = node[0]
        again = [each for each in hand_state.targets if each.kind == SPLIT] if splits_again else []
        return again[0] if again else hand_state.targets[self.choice_at(node)]

    def choice_at(self, node: Node) -> int:
        """The choice made, short of splitting again. A split hand's cards are its own and those before it."""
        if node not in self.chosen:
            self.chosen[node] = self._as_unsplit(node)
        return self.chosen[node]

    def _as_unsplit(self, node: Node) -> int:
        (hand_state, out), places = node, self.weights.open_choices(node)
        if len(places) == 1:
            return places[0]
        if len(made_by_twins := self._made_by_twins(hand_state, out - hand_state.opening.given, places)) == 1:
            return made_by_twins.pop()
        # It has no twin, or they differ, so the hand does what is best for itself, as if it were alone.
        order = self.weights.nodes_from([node], self.weights.open_choices)
        self.weights.weigh(order)
        made = self.chosen
        self.chosen = {}
        self._step_back(order, with_splits=False)
        best, self.chosen = self.chosen[node], made
        return best

    def _made_by_twins(self, hand_state: HandState, out: int, places: Sequence[int]) -> set[int]:
        """Of the nearest: those in the same phase, and then those with the fewest other choices."""
        made: dict[tuple[bool, int], set[int]] = defaultdict(set)
        for twin in self._twins.get((self._facing(hand_state), out), ()):
            targets = {twin.choices[place]: twin.targets[place] for place in self.weights.open_choices((twin, out))}
            worth = {
                c: self.values[to, out] for c, to in targets.items() if to.kind != SPLIT and (to, out) in self.values
            }
            if all(hand_state.choices[place] in worth for place in places):
                best = max(places, key=[worth.get(choice, 0) for choice in hand_state.choices].__getitem__)
                made[twin.key[0] != hand_state.key[0], len(worth)].add(best)
        return made[min(made)] if made else set()

    def limit_of(self, split: HandState) -> int:
        """2 where the hand cannot be split again. Checks that splitting again makes hands like the first two."""
        hand, (place,) = split.targets[0], split.edges[0].places
        reached, seen, again = [hand], {hand}, []
        for hand_state in reached:
            again += [
                (hand_state, target) for target in hand_state.targets if target.kind == SPLIT and target.limit > 2
            ]
            onward = (
                [*hand_state.targets, *(edge.target for edge in hand_state.edges)]
                if hand_state.kind in (DRAW, CHOICE)
                else []
            )
            fresh = [each for each in dict.fromkeys(onward) if each not in seen and each.kind != SPLIT]
            seen.update(fresh)
            reached += fresh
        paired = [edge.target for edge in hand.edges if edge.places == (place,)] if hand.kind == DRAW else []
        others = {edge.target for edge in hand.edges if edge.places != (place,)}
        for hand_state, target in again:
            if (
                hand_state not in paired
                or hand_state in others
                or target.targets[0] is not hand
                or target.limit != split.limit
            ):
                message = (
                    "a hand can split again other than on a second card of the pair, or into hands unlike the first two"
                )
                hint = (
                    "deal one card, then allow the same split; do not count splits in a name, since `limit` does that"
                )
                raise refusal("unlike-resplit", message, self.space.split.span, hint).noting(told(target.events()))
        return self.space.most_hands(split.limit, place) if again else 2

    def _play_splits(self, splits: list[Node]) -> None:
        weights, shoe, plans, doubtful = self.weights, self.shoe, [], []
        for done, (split, out) in enumerate(splits):
            progress.report("playing split hands", done / len(splits))
            (other, (place,), _, hand), limit = split.edges[0], self.limit_of(split)
            if count_in(out, place) < bool(other):
                message = f"`{self.space.split.name}` is not made of the cards that were dealt to it"
                raise refusal("unlike-hands", message, self.space.split.span, "split the cards themselves")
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
        weights.weigh((hand_state, out + gone) for *_, gone, order, _ in plans for hand_state, out in order)
        if doubtful and not RoundLister(self).never_run_out(doubtful):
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
