"""Remembers where each roll takes play, by just the names that the rules read on the way.

Most rolls of a long game read one name or none, and leave a large score alone.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex

from certify.evaluate.compiler import Slot
from certify.evaluate.numbers import Weight
from certify.evaluate.values import Value
from certify.play.dealer import Dealer
from certify.play.state import State

_TRIAL = 150  # misses, after which the hits must outnumber them


class _Effect(NamedTuple):
    point: int  # where play next stops
    changes: tuple[tuple[int, Slot], ...]  # to the slots that are needed there


class _Fork(dict[Slot, Any]):
    """What follows, by the value in one slot."""

    slot: int


class _Watched(list[Slot]):
    def __init__(self, state: State, drawn: int) -> None:
        super().__init__(state)
        self.read: list[int] = []
        self.written = {drawn}

    def __getitem__(self, slot: Any) -> Any:
        if slot not in self.written and slot not in self.read:
            self.read.append(slot)
        return list.__getitem__(self, slot)

    def __setitem__(self, slot: SupportsIndex | slice, value: Any) -> None:
        self.written.add(slot)  # type: ignore[arg-type]
        list.__setitem__(self, slot, value)


class KnownSteps:
    """For one draw with replacement."""

    def __init__(self, dealer: Dealer, slot: int, then: int, results: Sequence[tuple[Value, Weight]]) -> None:
        self.dealer, self.slot, self.then = dealer, slot, then
        self.results = [(drawn, ways, dict[None, Any]()) for drawn, ways in results]
        self.tried = self.missed = 0

    @property
    def is_worth_it(self) -> bool:
        return self.missed < _TRIAL or 3 * self.missed < 2 * self.tried

    def effects(self, state: State) -> dict[_Effect, Weight]:
        """In the order of the first result that has each."""
        found: dict[_Effect, Weight] = {}
        for drawn, ways, root in self.results:
            known = root.get(None)
            while type(known) is _Fork:
                known = known.get(state[known.slot])
            known = known or self._played(state, drawn, root)
            found[known] = found.get(known, 0) + ways
        self.tried += len(self.results)
        return found

    def _played(self, state: State, drawn: Value, root: dict[Any, Any]) -> _Effect:
        self.missed += 1
        after = _Watched(state, self.slot)
        list.__setitem__(after, self.slot, drawn)
        point = self.dealer.advance(self.then, after)
        fork, value = root, None
        for slot in after.read:
            if value not in fork:
                fork[value] = _Fork()
                fork[value].slot = slot
            fork, value = fork[value], state[slot]
        needed = (slot for slot, _ in self.dealer.layout.plans[point] if slot in after.written)
        effect = fork[value] = _Effect(point, tuple([(slot, list.__getitem__(after, slot)) for slot in needed]))
        return effect
