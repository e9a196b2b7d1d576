"""Every way that the cards in view can fall, with all that the rules read of each.

A cell is a row and a column. Where no more cards come into view, cells that read alike are merged into one line, so
that the rest of the work is done on far fewer. Otherwise each cell is a line.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from math import comb
from typing import NamedTuple

import numpy as np

from certify import progress
from certify.cluster import cluster_map, cores
from certify.engines.engine import Obstacle
from certify.engines.hands.compiled import Array, count_type
from certify.engines.hands.counting import Dealing
from certify.engines.hands.flow import LastHand
from certify.engines.hands.numbering import Numbering
from certify.engines.hands.readings import Deals, Reader, blocks
from certify.engines.hands.terms import Feature

_CELLS = 120_000  # in a block
_TASKS = 16  # for a cluster
_WORTH_SENDING = 20_000  # cells


class Level:
    """`ways`, `codes` and `counts` are by line. `ways` is the number of ways to deal the column; 0 if it cannot be."""

    def __init__(
        self, view: Deals, features: Sequence[Feature], counters: Mapping[LastHand, Dealing], *, merges: bool
    ) -> None:
        self.rows, self.columns, self.counters = view.rows, view.columns, counters
        self.shape = (len(self.rows), len(self.columns))
        self.line_of = np.empty(self.shape, np.int32) if merges else None
        work = _Tabulation(view.reader, self.columns, features, list(counters.values()), merges)
        order = work.order(view)
        lines, self._firsts = self._gathered(order, _in_parts(work, self.rows[order]))
        self.size, self.ways = len(lines), lines["ways"].copy()
        self.codes = {each: lines[f"feature {at}"].copy() for at, each in enumerate(features)}
        self.counts = {each: lines[f"counts {at}"].T.copy() for at, each in enumerate(counters)}  # by case first
        for last, counter in counters.items():
            counts = self.counts[last]
            if counts.min(initial=0) < 0 or np.any(counts.sum(axis=0) != (self.ways > 0) * counter.hands):
                raise ArithmeticError("the last hands counted are not all the last hands")

    def _gathered(self, order: Array, parts: list[_Part]) -> tuple[Array, Array | None]:
        width, done = self.shape[1], 0
        if self.line_of is None:
            lines = np.empty(self.shape, parts[0].lines[0].dtype)
            while parts:  # each is let go as soon as it is copied
                for block in parts.pop(0).lines:
                    lines[order[done : done + len(block)]] = block
                    done += len(block)
            return lines.ravel(), None
        firsts, found = [], list[Array]()
        while parts:
            (own,), line_of, cells = parts.pop(0)
            rows, before = order[done:], sum(map(len, found))
            for block in line_of:
                self.line_of[order[done : done + len(block)]] = block + before
                done += len(block)
            firsts.append(rows[cells // width] * width + cells % width)
            found.append(own)
        return np.concatenate(found), np.concatenate(firsts)

    def cell(self, line: int) -> tuple[int, int]:
        """The first of the line's."""
        return divmod(line if self._firsts is None else int(self._firsts[line]), self.shape[1])

    def line(self, row: int, column: int) -> int:
        return row * self.shape[1] + column if self.line_of is None else int(self.line_of[row, column])


class _Part(NamedTuple):
    lines: list[Array]  # by block, row and column; or one array, if cells are merged
    line_of: list[Array]  # by block, row and column, if cells are merged
    firsts: Array  # the first cell of each line, likewise


class _Tabulation(NamedTuple):
    reader: Reader
    columns: Array
    features: Sequence[Feature]
    counters: Sequence[Dealing]
    merges: bool

    def order(self, view: Deals) -> Array:
        """Of the rows: as a count needs them, and then by their ranks, which brings like lines together."""
        keys = [key for each in self.counters if (key := each.order(view)) is not None]
        if any(not np.array_equal(key, keys[0]) for key in keys):
            raise Obstacle.because("two showdowns compare the last hand with different things")
        keys = [*self.reader.deck.ranks.take(view.rows).T[::-1], *keys] if self.merges else keys
        return np.lexsort(keys) if keys else np.arange(len(view.rows))

    def whole(self, rows: Array) -> _Part:
        return next(part for part in self.steps(rows) if part)

    def blocks(self, rows: int) -> list[slice]:
        most = _CELLS // len(self.columns) // max([1, *(each.width for each in self.counters)])
        return blocks(rows, max(1, min([most, *(each.most_rows for each in self.counters)])))

    def steps(self, rows: Array) -> Iterator[_Part | None]:
        """None after each block, and then the part."""
        deck, counters = self.reader.deck, [each.for_a_part() for each in self.counters]
        most_ways = comb(int(deck.copies.max()) * self.columns.shape[1], self.columns.shape[1])
        fields = np.dtype(
            [
                *((f"counts {at}", each.kind, (each.cases,)) for at, each in enumerate(counters)),
                *((f"feature {at}", count_type(self.reader.sizes[each])) for at, each in enumerate(self.features)),
                ("ways", count_type(most_ways)),
            ]
        )
        words = -(-fields.itemsize // 8)
        line = np.dtype([*fields.descr, ("spare", np.uint8, (8 * words - fields.itemsize,))]) if self.merges else fields
        numbering, found, firsts = Numbering(words), [], [np.zeros(0, np.int64)]
        every = self.blocks(len(rows))
        room = np.empty((every[0].stop, len(self.columns), line.itemsize), np.uint8)  # fresh memory is slow to touch
        for block in every:
            deals = Deals(self.reader, rows[block], self.columns)
            ways = deck.ways(deals.rows, self.columns)
            room.fill(0)
            lines, possible = room[: len(ways)].view(line)[:, :, 0], ways > 0
            lines["ways"] = ways
            for at, feature in enumerate(self.features):
                lines[f"feature {at}"] = deals.codes(feature)[:, :, 0] * possible
            for at, counter in enumerate(counters if len(rows) else ()):
                counter.count(deals, possible, lines[f"counts {at}"])
            if self.merges:
                numbers, new = numbering.numbers(lines.ravel().view(np.int64).reshape(-1, words))
                firsts.append(new + block.start * len(self.columns))
            found.append(numbers.reshape(ways.shape) if self.merges else lines.copy())
            yield None
        del counters
        if self.merges:
            yield _Part([numbering.rows.copy().ravel().view(line)], found, np.concatenate(firsts))
        yield _Part(found, [], firsts[0])


def _in_parts(work: _Tabulation, rows: Array) -> list[_Part]:
    doing = "counting the last hands" if work.counters else "reading the cards in view"
    spread = cluster_map.get() if work.counters and len(rows) * len(work.columns) > _WORTH_SENDING else None
    count = _TASKS if spread else min([cores(), *(most for each in work.counters if (most := each.most_parts()))])
    shares, parts = np.array_split(rows, min(count, len(rows) if spread else len(work.blocks(len(rows)))) or 1), []
    if spread:
        for found in spread(work.whole, shares):
            parts.append(found)
            progress.report(doing, len(parts) / len(shares))
        return parts
    done, stopped = [0], threading.Event()

    def run(share: Array) -> _Part | None:
        for part in work.steps(share):
            done[0] += 1
            if part or stopped.is_set():
                break
        return part

    with ThreadPoolExecutor(len(shares)) as threads:
        futures = [threads.submit(run, share) for share in shares]
        try:
            while wait(futures, timeout=0.2).not_done:
                progress.report(doing, min(1, done[0] / len(work.blocks(len(rows)))))
        finally:
            stopped.set()
    return [part for each in futures if (part := each.result())]
