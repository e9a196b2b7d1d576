"""Deals rounds at random, for the figures that depend on all of a round's hands at once. These are estimates."""

from __future__ import annotations

import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate

from certify.engines.shoe.best_play import SplitPlay
from certify.engines.shoe.states import BITS, CHOICE, DRAW, SPLIT, HandState, Node, Transition, count_in

_SEED = 1  # the same rule set always gives the same estimates


class Sampler:
    def __init__(self, play: SplitPlay) -> None:
        self.play, self.shoe, self.random = play, play.shoe, random.Random(_SEED)
        self.firsts = [0, *accumulate(self.shoe.counts)]  # where each class begins, with the shoe in order
        self.edges: Callable[[HandState], dict[int, Transition]] = cache(
            lambda hand_state: {edge.cards: edge for edge in hand_state.edges}
        )
        self.limit_of = cache(play.limit_of)
        self.taken: list[int] = []  # by class
        self.length = 0
        self.hidden: int | None = None  # the class of the card that was peeked at

    def lengths(self, rounds: int) -> Counter[int]:
        found: Counter[int] = Counter()
        for _ in range(rounds):
            self.taken, self.length, self.hidden = [0] * len(self.shoe.counts), 0, None
            self.ends((self.play.space.root, 0))
            found[self.length] += 1
        return found

    def split_rounds(self, rounds: int) -> Counter[tuple[int, ...]]:
        """The ends of the hands, in rounds that are split."""
        nodes = list(self.play.splits)
        share = sum(map(self.play.chance_of, nodes))
        chances = list(accumulate(float(self.play.chance_of(node) / share) for node in nodes))
        return Counter(
            self._from_split(node)
            for node in (self.random.choices(nodes, cum_weights=chances, k=rounds) if nodes else ())
        )

    def _from_split(self, node: Node) -> tuple[int, ...]:
        self.hidden = None
        while True:
            self.taken = [count_in(node[1], place) for place in range(len(self.shoe.counts))]
            if not node[0].unseen or (hidden := self.card()) in node[0].unseen[1]:
                self.hidden = hidden if node[0].unseen else None
                return tuple(sorted(self.ends(node)))

    def card(self) -> int:
        while True:
            at = self.random.randrange(self.shoe.size)
            place = bisect_right(self.firsts, at) - 1
            if not self.shoe.step or at - self.firsts[place] >= self.taken[place]:
                self.taken[place] += 1
                return place

    def drawn(self, hand_state: HandState) -> Transition:
        self.length += hand_state.length
        if not hand_state.turns_up:
            return self.edges(hand_state)[sum([1 << BITS * self.card() for _ in hand_state.edges[0].places])]
        if self.hidden is None:
            self.hidden = self.card()
        seen = self.edges(hand_state).get(1 << BITS * self.hidden)
        return seen or next(e for e in hand_state.edges if e.target.unseen and self.hidden in e.target.unseen[1])

    def hands(self, node: Node) -> Iterator[HandState]:
        """Where each hand stops."""
        waiting, hands, limit = [node], 1, 2
        while waiting:
            hand_state, out = waiting.pop()
            while hand_state.kind in (DRAW, CHOICE, SPLIT):
                if hand_state.kind == DRAW:
                    edge = self.drawn(hand_state)
                    hand_state, out = edge.target, out + edge.cards
                elif hand_state.kind == SPLIT:
                    hands, limit = hands + 1, self.limit_of(hand_state) if hands == 1 else limit
                    hand_state, out = hand_state.targets[0], out - hand_state.edges[0].cards
                    waiting.append((hand_state, out))
                else:
                    hand_state = self.play.after_choosing((hand_state, out), splits_again=1 < hands < limit)
            yield hand_state

    def ends(self, node: Node) -> list[int]:
        """Hands that join the shared play at different places still meet the same cards there."""
        found, shared = [], dict[tuple[str, int], int]()
        for stop in list(self.hands(node)):
            hand_state, times = stop.targets[0], dict[str, int]()
            while hand_state.kind == DRAW:
                name = self.play.space.draw_name(hand_state)
                which = (name, times.get(name, 0))
                times[name] = which[1] + 1
                edge = (
                    self.edges(hand_state)[shared[which]]
                    if which in shared and not hand_state.turns_up
                    else self.drawn(hand_state)
                )
                hand_state, shared[which] = edge.target, edge.cards
            found.append(stop.ends[hand_state])
        return found
