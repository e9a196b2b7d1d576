"""Tabulates the play that all hands share once, as sets of cards, and weighs it for any shoe by falling factorials."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

import numpy as np

from certify.diagnostics import InputError
from certify.engines.shoe.state_space import StateSpace
from certify.engines.shoe.states import BITS, EXIT, MOST_CARDS, HandState, count_in


class ShoeOrders:
    """Every probability is a number of orders in which the first `depth` cards can lie, out of `rest[0]`."""

    def __init__(self, space: StateSpace) -> None:
        self.counts, self.step, self.span = space.counts, int(space.dwindles), space.split.span
        self.size = sum(self.counts)
        self.depth = min(self.size, MOST_CARDS) if self.step else MOST_CARDS
        self.rest = [prod(self.size - n * self.step for n in range(out, self.depth)) for out in range(self.depth + 1)]

    def ways(self, places: Sequence[int], out: int) -> int:
        """To draw these in one order, with the cards `out` gone."""
        if len(places) == 1:
            left = self.counts[places[0]] - self.step * (out >> BITS * places[0] & (1 << BITS) - 1)
            return left if left > 0 else 0
        ways = 1
        for place in places:
            ways *= max(0, self.counts[place] - self.step * count_in(out, place))
            out += 1 << BITS * place
        return ways

    def number_in(self, cards: int) -> int:
        return cards % ((1 << BITS) - 1)  # as with nines, the digits' sum

    def orders_left(self, out: int, allowed: frozenset[int] | None) -> int:
        """Those that agree with a peek."""
        gone = self.number_in(out)
        return self.rest[gone] if allowed is None else self.rest[gone + 1] * sum(self.ways((p,), out) for p in allowed)

    def too_long(self) -> InputError:
        if self.depth == self.size and self.step:
            return InputError("out-of-cards", "the shoe may run out", self.span, "use more cards, or fewer hands")
        return InputError(
            "split-long-round", f"a round may take more than {MOST_CARDS} cards", self.span, "end it sooner"
        )


class SharedPlay:
    def __init__(self, start: HandState, shoe: ShoeOrders) -> None:
        self.shoe, self.allowed = shoe, start.unseen[1] if start.unseen else None
        found: defaultdict[int, dict[HandState, int]] = defaultdict(dict)
        level = {(start, 0): 1}
        for _ in range(4 * MOST_CARDS):
            following: defaultdict[tuple[HandState, int], int] = defaultdict(int)
            for (hand_state, cards), orders in level.items():
                if hand_state.kind == EXIT:
                    found[cards][hand_state] = found[cards].get(hand_state, 0) + orders
                if hand_state.edges and shoe.number_in(cards) + len(hand_state.edges[0].places) > shoe.depth:
                    raise shoe.too_long()
                for edge in hand_state.edges:
                    if shoe.ways(edge.places, cards):
                        following[edge.target, cards + edge.cards] += orders * edge.orders
            level = following
        if level:
            raise shoe.too_long()
        self.exits = list(dict.fromkeys(hand_state for by_exit in found.values() for hand_state in by_exit))
        self.longest = max(map(shoe.number_in, found), default=0)
        # In this order each set of cards shares most of its product with the one before.
        places = range(len(shoe.counts))
        self.terms = sorted(
            (
                tuple((p, n) for p in places if (n := count_in(cards, p))),
                shoe.number_in(cards),
                self.exits.index(hand_state),
                orders,
            )
            for cards, by_exit in found.items()
            for hand_state, orders in by_exit.items()
        )
        # No shoe has more of a card than the full one, so its sums bound all others.
        self.fits = max([shoe.size, *(int(each[0]) for each in self._sums([0], object).values())]) < 2**63
        self.weights: dict[int, list[int]] = {}  # by the cards out, of each exit

    def _sums(self, outs: list[int], kind: Any) -> dict[tuple[int, int], Any]:
        """By exit and number of cards, for each shoe."""
        shoe = self.shoe
        packed = np.array(outs, dtype=np.int64 if BITS * len(shoe.counts) < 64 else object)
        left = [n - shoe.step * (packed >> BITS * p & (1 << BITS) - 1).astype(kind) for p, n in enumerate(shoe.counts)]
        falling: dict[tuple[int, int], Any] = {}
        sums: dict[tuple[int, int], Any] = {}
        before: tuple[tuple[int, int], ...] = ()
        products = [np.ones(len(outs), dtype=kind)]
        for factors, size, exit_, orders in self.terms:
            same = next(
                (at for at, pair in enumerate(zip(before, factors, strict=False)) if pair[0] != pair[1]),
                min(len(before), len(factors)),
            )
            del products[same + 1 :]
            for place, n in factors[same:]:
                if (place, n) not in falling:
                    falling[place, n] = prod(np.maximum(left[place] - shoe.step * taken, 0) for taken in range(n))
                products.append(products[-1] * falling[place, n])
            sums[exit_, size] = sums.get((exit_, size), 0) + products[-1] * orders
            before = factors
        return sums

    def weigh(self, shoes: Iterable[int]) -> None:
        outs, shoe = [out for out in set(shoes) if out not in self.weights], self.shoe
        if not outs:
            return
        if not self.longest:
            self.weights.update({out: [shoe.rest[shoe.number_in(out)]] for out in outs})
            return
        gone = np.array(list(map(shoe.number_in, outs)))
        by_size: dict[int, dict[int, Any]] = defaultdict(dict)
        for (exit_, size), sums in self._sums(outs, np.int64 if self.fits else object).items():
            by_size[size][exit_] = sums
        # Horner's rule keeps the numbers short until one last product.
        totals = np.zeros((len(self.exits), len(outs)), dtype=object)
        last = np.minimum(gone + self.longest, shoe.depth)
        for size in range(self.longest + 1):
            totals *= np.where(gone + size <= last, shoe.size - shoe.step * (gone + size - 1).astype(object), 1)
            for exit_, sums in by_size[size].items():
                totals[exit_] += np.where(gone + size <= last, sums, 0).astype(object)
        totals *= np.array(shoe.rest, dtype=object)[last]
        for out, weights in zip(outs, totals.T.tolist(), strict=True):
            if sum(weights) != shoe.orders_left(out, self.allowed):
                raise shoe.too_long()
            self.weights[out] = weights
