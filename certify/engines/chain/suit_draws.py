"""Lists a large deal once for each suit class, not once for each of its up to 24 forms.

Applies while nothing tells the interchangeable suits apart: no card is held, and the shoe has the same of each.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, groupby
from math import comb, factorial, prod

from certify.evaluate.values import Card, Pool, cards_among, pool
from certify.play.equipment import Classes
from certify.play.state import State
from certify.play.symmetry import SuitSymmetry

MANY_DRAWS = 5_000  # from which it is worth it

Holding = tuple[tuple[int, ...], int]  # places within one suit, and the ways to draw them


def suits_alike(symmetry: SuitSymmetry, point: int, state: State, classes: Classes) -> list[list[list[int]]] | None:
    """The places of the shoe's classes by suit, the suits in their groups; None if this does not apply."""
    if point not in symmetry.points or "suit" not in classes.attributes or type(classes.items[0]) is not Card:
        return None
    if any(symmetry.moves(state[slot]) for slot, _ in symmetry.layout.plans[point]):
        return None
    suits = list(dict.fromkeys(card.suit for card in cards_among(classes.items)))
    groups = [group for group in symmetry.groups if group[0] in suits]
    groups += [[suit] for suit in suits if not any(suit in group for group in groups)]
    return [
        [[at for at, card in enumerate(cards_among(classes.items)) if card.suit == suit] for suit in group]
        for group in groups
    ]


def draws_by_suit_class(
    classes: Classes, left: Sequence[int], size: int, groups: list[list[list[int]]]
) -> Iterator[tuple[Pool, int, list[int]]]:
    """One deal of each class, the ways to draw any of the class, and the places that the deal takes."""
    suits = [(number, places) for number, group in enumerate(groups) for places in group]
    holdings = [[_holdings([left[at] for at in group[0]], n) for n in range(size + 1)] for group in groups]

    def onward(
        at: int, wanted: int, chosen: tuple[tuple[int, int, int], ...]
    ) -> Iterator[tuple[tuple[int, int, int], ...]]:
        if at == len(suits) or not wanted:
            if not wanted:
                yield (*chosen, *((number, 0, 0) for number, _ in suits[at:]))
            return
        number = suits[at][0]
        # Within a group, holdings never rise from one suit to the next.
        _, most, last = chosen[-1] if chosen and chosen[-1][0] == number else (number, wanted + 1, 0)
        for n in range(wanted if at == len(suits) - 1 else 0, min(wanted, most) + 1):
            for which in range(last + 1 if n == most else len(holdings[number][n])):
                yield from onward(at + 1, wanted - n, (*chosen, (number, n, which)))

    orders = prod(factorial(len(group)) for group in groups)
    for chosen in onward(0, size, ()):
        ways, taken = orders // prod([factorial(len(list(same))) for _, same in groupby(chosen)]), []
        for (number, n, which), (_, places) in zip(chosen, suits, strict=True):
            within, more = holdings[number][n][which]
            ways *= more
            taken += [places[each] for each in within]
        yield pool([classes.items[place] for place in taken]), ways, taken


def _holdings(counts: list[int], size: int) -> list[Holding]:
    multisets = combinations_with_replacement(range(len(counts)), size)
    counted = ((some, prod(comb(counts[at], n) for at, n in Counter(some).items())) for some in multisets)
    return [holding for holding in counted if holding[1]]
