"""Says which cards a draw keeps, as a strategy card would: `pair`, `4 to a flush`."""

from __future__ import annotations

from certify.evaluate.rankings import Holding

_MATCHED = {(2,): "pair", (2, 2): "two pair", (3,): "three of a kind", (4,): "four of a kind"}


def in_words(holding: Holding) -> str:
    kept, dealt, wild, groups, *_ = holding
    if holding.made:
        return holding.made
    if kept in (0, dealt):
        return "all" if kept else "none"
    if groups:
        others = kept - wild - sum(groups)
        words = [_MATCHED.get(groups, f"{sum(groups)} matched"), *[f"{others} more"] * (others > 0)]
    else:
        words = [_unmatched(holding)] if kept > wild else []
    return " with ".join([*words, *[f"{wild} wild"] * (wild > 0)])


def _unmatched(holding: Holding) -> str:
    kept, dealt, wild, _, is_high, suited, connected, _ = holding
    high = ", T or higher" * is_high
    if kept - wild == 1:
        return f"1 card{high}"
    if 2 * kept <= dealt or not (suited or connected):
        return f"{kept - wild} {'suited' if suited else 'unsuited'}{high}"
    if suited and connected:
        return f"{kept} to a {'royal' if high and dealt == 5 else 'straight'} flush"
    return f"{kept} to a {'flush' if suited else 'straight'}"
