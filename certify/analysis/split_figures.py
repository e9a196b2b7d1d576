"""The figures of a wager in a game with splits: exact where they add up over hands, and otherwise simulated."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from certify import numerals
from certify.analysis.figures import Estimate, Exact, Figure, Undefined
from certify.analysis.records import Length, NetResult, WagerAnalysis

if TYPE_CHECKING:
    from certify.solve.splits.play import SplitPlay

SPLIT_RULE = (
    "A split hand knows only its own cards and what was in view before the split. It splits again whenever it may, "
    "and otherwise plays as an unsplit hand of the same cards would. That is not quite best play."
)
_SPLIT_ROUNDS, _ROUNDS = 20_000, 20_000
_LEVEL, _DEVIATIONS = Fraction(99, 100), Fraction(2576, 1000)
_BY_SPLITS = f"rounds without a split exactly, and {_SPLIT_ROUNDS:,} simulated rounds with one"
_BY_ROUNDS = f"{_ROUNDS:,} simulated rounds"


@lru_cache(maxsize=2)
def _sampled(play: SplitPlay) -> tuple[Counter[tuple[int, ...]], Counter[int]]:
    from certify.solve.splits.sampling import Sampler

    sampler = Sampler(play)
    return sampler.split_rounds(_SPLIT_ROUNDS), sampler.lengths(_ROUNDS)


def _estimate(
    sample: Mapping[Fraction, int], method: str, share: Fraction = Fraction(1), known: Fraction = Fraction(0)
) -> Estimate:
    """Of `known` plus `share` of the sample's mean. The interval allows for a result that the sample never met."""
    size = sum(sample.values())
    mean = sum((value * times for value, times in sample.items()), Fraction(0)) / size
    spread = sum(((value - mean) ** 2 * times for value, times in sample.items()), Fraction(0)) / size
    margin = (
        _DEVIATIONS * numerals.square_root(spread / size, 12) + 5 * max(max(sample) - min(sample), Fraction(1)) / size
    )
    value, low, high = (numerals.rounded(known + share * each, 9) for each in (mean, mean - margin, mean + margin))
    return Estimate(value, low, high, _LEVEL, method)


def _mapped(sample: Mapping[Fraction, int], function: Callable[[Fraction], Fraction | int]) -> Counter[Fraction]:
    found: Counter[Fraction] = Counter()
    for value, times in sample.items():
        found[Fraction(function(value))] += times
    return found


def _ratio(top: Figure, bottom: Figure, if_zero: str) -> Figure:
    if top.value is None or not bottom.value or (isinstance(bottom, Estimate) and bottom.low <= 0):
        return Undefined(if_zero)
    estimates = [each for each in (top, bottom) if isinstance(each, Estimate)]
    if not estimates:
        return Exact(top.value / bottom.value)
    tops, bottoms = (
        (each.low, each.high) if isinstance(each, Estimate) else (each.value or 0,) for each in (top, bottom)
    )
    corners = [Fraction(a) / b for a in tops for b in bottoms]
    level = 1 - len(estimates) * (1 - _LEVEL)
    return Estimate(top.value / bottom.value, min(corners), max(corners), level, estimates[0].method)


def estimated_length(play: SplitPlay) -> Length:
    sample = {Fraction(length): times for length, times in sorted(_sampled(play)[1].items())}
    mean = _estimate(sample, _BY_ROUNDS)

    def chance(holds: Callable[[Fraction], bool]) -> Estimate:
        found = _estimate(_mapped(sample, holds), _BY_ROUNDS)
        return replace(found, low=max(found.low, Fraction(0)), high=min(found.high, Fraction(1)))

    variance = _estimate(_mapped(sample, lambda length: (length - mean.value) ** 2), _BY_ROUNDS)
    tail = {int(length): chance(length.__lt__) for length in sample}
    low, median, high = (
        next(n for n, beyond in tail.items() if getattr(beyond, end) <= Fraction(1, 2))
        for end in ("low", "value", "high")
    )
    return Length(
        unit="card",
        mean=mean,
        variance=replace(variance, low=max(variance.low, Fraction(0))),
        median=Estimate(Fraction(median), Fraction(low), Fraction(high), _LEVEL, _BY_ROUNDS),
        probabilities=tuple((int(length), chance(length.__eq__)) for length in sample),
        tail=tuple(tail.items()),
    )


def with_length(wager: WagerAnalysis, play: SplitPlay) -> WagerAnalysis:
    length = estimated_length(play)
    per_card = _ratio(wager.house_edge, length.mean, "nothing is dealt")
    return replace(wager, length=length, expected_length=length.mean, edge_per_roll=per_card)


def over_all_hands(wager: WagerAnalysis, play: SplitPlay, nets: Mapping[int, Fraction]) -> WagerAnalysis:
    """Replaces each figure of `wager` that does not add up over hands. `nets` are by end."""
    sample: Counter[Fraction] = Counter()
    for ends, times in _sampled(play)[0].items():
        sample[sum((nets[end] for end in ends), Fraction(0))] += times
    share = 1 - sum(play.unsplit_ends.values(), Fraction(0))

    def mean_of(function: Callable[[Fraction], Fraction | int]) -> Estimate:
        known = sum((function(nets[end]) * chance for end, chance in play.unsplit_ends.items()), Fraction(0))
        found = _estimate(_mapped(sample, function), _BY_SPLITS, share, known)
        return replace(found, low=max(found.low, Fraction(0)))

    mean = wager.expected_net.value or Fraction(0)
    win, loss = mean_of(lambda net: net > 0), mean_of(lambda net: net < 0)
    results = sorted({*sample, *(nets[end] for end in play.unsplit_ends)})
    hands = numerals.decimal(sum(play.every_hand.values()), 6)
    return replace(
        wager,
        variance=mean_of(lambda net: (net - mean) ** 2),
        hit_frequency=win,
        loss_frequency=loss,
        push_frequency=mean_of(lambda net: net == 0),
        house_edge_resolved=_ratio(wager.house_edge, mean_of(lambda net: net != 0), "the wager always pushes"),
        true_odds=_ratio(loss, win, "the wager never wins"),
        distribution=tuple(NetResult(Exact(net), mean_of(net.__eq__)) for net in results),
        notes=(
            *wager.notes,
            f"A pay line's probability is the exact mean number of hands that it settles in a round: {hands} in all.",
            "The mean is exact. The variance, the frequencies, the distribution and the length are simulated in part.",
        ),
    )
