"""Says which cards a draw keeps, as a strategy card would: `pair`, `4 to a flush`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from certify.evaluate.values import Card

_TEN, _ACE = 10, 14
_MATCHED = {(2,): "pair", (2, 2): "two pair", (3,): "three of a kind", (4,): "four of a kind"}


def holding(kept: Sequence[Card], dealt: int) -> str:
    if len(kept) in (0, dealt):
        return "all" if kept else "none"
    natural = [card for card in kept if isinstance(card.rank, int) and not card.wild.holds]
    groups = tuple(sorted(n for n in Counter(card.rank for card in natural).values() if n > 1))
    if groups:
        others = len(natural) - sum(groups)
        words = [_MATCHED.get(groups, f"{sum(groups)} matched"), *[f"{others} more"] * (others > 0)]
    else:
        words = [_unmatched(natural, len(kept), dealt)] if natural else []
    wild = len(kept) - len(natural)
    return " with ".join([*words, *[f"{wild} wild"] * (wild > 0)])


def _unmatched(cards: Sequence[Card], kept: int, dealt: int) -> str:
    """`kept` counts the wild cards too."""
    ranks, suited = [int(card.rank) for card in cards], len({card.suit for card in cards}) == 1
    high = ", T or higher" * (min(ranks) >= _TEN)
    if len(cards) == 1:
        return f"1 card{high}"
    ace_low = [1 if rank == _ACE else rank for rank in ranks]
    connected = any(max(each) - min(each) < dealt for each in (ranks, ace_low))
    if 2 * kept <= dealt or not (suited or connected):
        return f"{len(cards)} {'suited' if suited else 'unsuited'}{high}"
    if suited and connected:
        return f"{kept} to a {'royal' if high and dealt == 5 else 'straight'} flush"
    return f"{kept} to a {'flush' if suited else 'straight'}"
