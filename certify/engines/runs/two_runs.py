"""Two long runs, one after the other, each dealt once from the full shoe and then put together.

A run is a polynomial in the shoe's counts. With `a` cards of a kind gone from `n`, the ways to draw `b` more are

    (n - a)_b = (n)_b * sum over k of (-1)^k C(a, k) C(b, k) / C(n, k)        (Chu and Vandermonde)

in falling factorials. So the sum over pairs of hands becomes a sum over what they have in common, for which each run
is added up on its own.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import comb, perm, prod
from typing import NamedTuple, TypeAlias

from certify.engines.runs.course import Course
from certify.engines.runs.dealing import Deal, Failure, Hands, Progress
from certify.engines.runs.kinds import Kinds, Sorter

Results: TypeAlias = dict[tuple[int, int], Fraction]  # the probability of each end and length


class _Overlaps(NamedTuple):
    """For rounds of one length: by sub-hand, its weight at each of several nodes, packed into one integer."""

    progress: Progress
    bytes_each: int
    packed: dict[int, int]


def second_run(course: Course) -> list[int]:
    """The nodes from the last of several loops of cards onwards; none unless all that is drawn there is a seen card."""
    program = course.player.program
    stage_of = {point: at for at, stage in enumerate(program.stages) for point in stage}
    nodes = [node for loop in course.order for node in loop]
    dealing = (course.stops[node].key[0] for node in nodes if course.stops[node].classes)
    loops = sorted({stage_of[point] for point in dealing if point in program.looped})
    later = (
        [n for n in nodes if not course.stops[n].targets or stage_of[course.stops[n].key[0]] >= loops[-1]]
        if loops[1:]
        else []
    )
    drawing = (course.stops[node] for node in later if course.stops[node].targets)
    return later if all(each.classes and each.drawing and not each.drawing.turned_up for each in drawing) else []


def in_two_runs(sorter: Sorter, later: Sequence[int], into: Results) -> Iterator[int]:
    """Yields the work done. Adds no results if the shoe is too short to treat the runs apart."""
    course, needed, after = sorter.course, sorter.by_node(), set(later)
    kinds = reduce(sorter.finest, dict.fromkeys(needed[node] for node in later))
    by_node = sorter.by_node(after, kinds)
    first = Deal(sorter, by_node, 0, after)
    yield from first.run()
    results: Results = defaultdict(Fraction)
    work = first.work
    alike: dict[Hashable, dict[int, list[int]]] = {}
    for (node, progress), hands in first.stopped.items():
        if course.stops[node].targets:
            shape, ends = _shape(course, node)
            alike.setdefault(shape, {})[node] = ends
        else:
            results[node, progress.length] += Fraction(sum(hands.values()), progress.orders)
    for starts in alike.values():
        start, own_ends = next(iter(starts.items()))
        second = Deal(sorter, by_node, start)
        try:
            yield from (work + done for done in second.run())
        except Failure:  # it may take cards that the first run always holds
            return
        work += second.work
        if max(p.seen + p.unseen for _, p in first.stopped) + max(p.seen for _, p in second.stopped) > course.cards:
            return
        reached = [at for at, end in enumerate(own_ends) if any(node == end for node, _ in second.stopped)]
        ones, others = (
            list(_overlaps(first, list(starts), kinds)),
            list(_overlaps(second, [own_ends[at] for at in reached], kinds)),
        )
        work += 10 * sum(len(each.packed) for each in (*ones, *others))
        yield work
        for (one, row, other, column), ways in _paired(ones, len(starts), others, len(reached), kinds).items():
            before, run = ones[one].progress, others[other].progress
            end, orders = (
                list(starts.values())[row][reached[column]],
                before.orders * perm(course.cards - before.seen, run.seen),
            )
            results[end, before.length + run.length] += Fraction(ways, orders)
    into |= {place: chance for place, chance in results.items() if chance}


def _shape(course: Course, start: int) -> tuple[Hashable, list[int]]:
    """Equal for two nodes from which play goes alike but for the names of its ends; and those ends, in order."""
    numbers, nodes = {start: 0}, [start]
    for node in nodes:
        for target in course.stops[node].targets:
            if numbers.setdefault(target, len(numbers)) == len(nodes):
                nodes.append(target)
    stops = [course.stops[node] for node in nodes]
    shape = tuple((e.drawing, e.classes, bool(e.error), tuple(map(numbers.__getitem__, e.targets))) for e in stops)
    return shape, [node for node, stop in zip(nodes, stops, strict=True) if not stop.targets]


def _overlaps(deal: Deal, nodes: Sequence[int], kinds: Kinds) -> Iterator[_Overlaps]:
    by_progress: dict[Progress, dict[int, Hands]] = {}
    for (node, progress), hands in deal.stopped.items():
        if node in nodes:
            by_progress.setdefault(progress, {})[nodes.index(node)] = hands
    for progress, by_place in by_progress.items():
        size, mask = (progress.orders.bit_length() + progress.seen) // 8 + 1, kinds.mask
        packed: dict[int, int] = defaultdict(int)
        for place, hands in by_place.items():
            for hand, ways in hands.items():
                packed[hand] += ways << 8 * size * place
        for shift in kinds.shifts:
            for hand, ways in list(packed.items()):
                for fewer in range(1, (held := hand >> shift & mask) + 1):
                    packed[hand - (fewer << shift)] += comb(held, fewer) * ways
        yield _Overlaps(progress, size, packed)


def _paired(
    ones: Sequence[_Overlaps], rows: int, others: Sequence[_Overlaps], columns: int, kinds: Kinds
) -> Mapping[tuple[int, int, int, int], int]:
    """Sub-hands that occur at the same lengths make two dense matrices, which FLINT multiplies."""
    from flint import fmpz_mat

    lengths: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, runs in enumerate((ones, others)):
        for at, each in enumerate(runs):
            for common in each.packed:
                lengths[common][side].append(at)
    groups: dict[tuple[tuple[int, ...], tuple[int, ...]], list[int]] = {}
    for common, (mine, theirs) in lengths.items():
        if mine and theirs:
            groups.setdefault((tuple(mine), tuple(theirs)), []).append(common)
    found: dict[tuple[int, int, int, int], int] = defaultdict(int)
    for (first, second), commons in groups.items():
        left, right = [], []
        for common in commons:
            counts = kinds.counts(common)
            divisor = (-1) ** sum(counts) * prod(map(comb, kinds.full, counts))
            left += _unpacked([ones[at] for at in first], common, rows)
            right += [ways // divisor for ways in _unpacked([others[at] for at in second], common, columns)]
        product = fmpz_mat(len(commons), rows * len(first), left).transpose() * fmpz_mat(
            len(commons), columns * len(second), right
        )
        places = (
            (a, row, b, column) for a in first for row in range(rows) for b in second for column in range(columns)
        )
        for place, ways in zip(places, product.entries(), strict=True):
            if ways:
                found[place] += ways
    return {place: int(ways) for place, ways in found.items()}


def _unpacked(runs: Sequence[_Overlaps], common: int, nodes: int) -> list[int]:
    found = []
    for _, size, packed in runs:
        data = packed[common].to_bytes(size * nodes, "little")
        found += [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
    return found
