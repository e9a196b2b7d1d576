"""Lists the sets of cards that each hand may keep. Each becomes a row of its own, with the kept cards first."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from certify.engines.engine import Obstacle
from certify.engines.hands.bulk import Bulk, Found
from certify.engines.hands.compiled import Array, compiled
from certify.engines.hands.flow import Keeping, Stage
from certify.engines.hands.readings import Deals, Evaluations, Reader
from certify.engines.hands.terms import ROW, Contest, Reading, places_of, readings_in

_MOST_UNPRUNED = 20_000_000
_MOST_ROWS = 64_000_000


class Holds(NamedTuple):
    """In the order of their hands."""

    hands: Array  # the row that each is kept from
    rows: Array
    pruned: bool  # a set is left out where another is stronger in every comparison


def holds(evaluations: Evaluations, reader: Reader, hands: Array, kept: Keeping, after: Sequence[Stage]) -> Holds:
    """A hand whose choices cannot be worked out gets none."""
    size, none = hands.shape[1], reader.deck.none
    compared = _all_that_matters(after) if len(hands) * comb(size, kept.size) > _MOST_UNPRUNED else []
    beaten = {each: _beaten(*reader.strengths[each], each.cuts) for each in compared}
    arranged = np.zeros((1 << size, size), np.intp)
    for places in combinations(range(size), kept.size):
        arranged[sum(1 << place for place in places)] = [*places, *(at for at in range(size) if at not in places)]

    def of_block(bulk: Bulk, block: slice) -> Holds:
        among, *wanted = bulk.read([kept.among, *[kept.strategy] * bool(kept.strategy)], own := hands[block])  # type: ignore[list-item]
        (items, owners, _), _ = bulk.catalogue.as_items(among.column)
        sets = _places(own, owners, _cards(bulk, Found(items)), none)
        allowed = (np.bitwise_count(sets) == kept.size) & (sets >= 0)
        for each in (among, *wanted):
            allowed &= True if each.failed is None else ~each.failed.take(owners)
        for each in wanted:
            allowed &= sets == _places(own, np.arange(len(own)), _cards(bulk, each), none).take(owners)
        listed = np.sort((owners << size | sets)[allowed])
        owners, sets = np.divmod(listed[np.diff(listed, prepend=-1) > 0], 1 << size)
        rows, pruned = np.take_along_axis(own.take(owners, axis=0), arranged.take(sets, axis=0), axis=1), False
        if compared:
            deals, best = Deals(reader, rows, reader.deck.hands(0)), np.ones(len(rows), bool)
            keys = [deals.by_class(own, each.second.cards).ravel() for each, own in beaten.items()]
            pruned = _prune(owners, np.stack(keys, axis=1).astype(np.int64), best)
            owners, rows = owners[best], rows[best]
        return Holds((owners + block.start).astype(np.int32), rows, pruned)

    found, count = [], 0
    for _, each in evaluations.over(hands, of_block, "listing the cards that may be kept"):
        found.append(each)
        if (count := count + len(each.rows)) > _MOST_ROWS:
            raise Obstacle.because("there are too many ways to choose among the cards")
    owners, rows, pruned = zip(*found, strict=True)
    return Holds(np.concatenate(owners), np.concatenate(rows), any(pruned))


def _all_that_matters(after: Sequence[Stage]) -> list[Contest]:
    """The comparisons with the last hand, if the cards kept bear on nothing else."""
    ends = [stage for stage in after if not stage.is_deal]
    if len(ends) != 1 or not ends[0].last_hand:
        return []
    compared = [each for each in ends[0].last_hand.features if isinstance(each, Contest)]
    others: list[Reading] = readings_in([each for each in ends[0].all_features if each not in compared])
    others += [each.first for each in compared]
    return compared if all(len(places_of(cards, ROW)) in (0, ends[0].rows) for cards, _ in others) else []


def _beaten(lasts: Array, own: Array, cuts: Sequence[int]) -> Array:
    """Hands are equally strong if no last hand falls between them."""
    met = np.unique(lasts)
    return np.asarray(sum(np.searchsorted(met, own.astype(np.int64) + cut) for cut in cuts))


def _cards(bulk: Bulk, found: Found) -> Array:
    if pools := bulk.catalogue.as_pools(found.column):
        return pools.cards
    items, _ = bulk.catalogue.as_items(found.column)
    if pools := bulk.catalogue.as_pools(items):
        return pools.cards
    raise Obstacle.because("a strategy gives something other than cards")


@compiled
def _places(hands: Array, owners: Array, cards: Array, none: int) -> Array:
    """Of each row of cards in its owner's hand, as bits; of cards alike, the first. -1 where it does not hold them."""
    found = np.empty(len(cards), np.int64)
    for row in range(len(cards)):
        bits = matched = 0
        for place in range(hands.shape[1]):
            if matched < cards.shape[1] and cards[row, matched] == hands[owners[row], place]:
                bits, matched = bits | 1 << place, matched + 1
        found[row] = bits if matched == cards.shape[1] or cards[row, matched] == none else -1
    return found


@compiled
def _prune(hands: Array, strengths: Array, best: Array) -> bool:
    """Of sets that are equally strong the first stays. Gives whether any went that was weaker."""
    first, weaker = 0, False
    for at in range(len(hands)):
        first = at if hands[at] != hands[first] else first
        for rival in range(first, at):
            above = below = False
            for key in range(strengths.shape[1]):
                above |= strengths[at, key] > strengths[rival, key]
                below |= strengths[at, key] < strengths[rival, key]
            if not above or not below:
                best[rival if above else at] = False
                weaker |= above or below
    return weaker
