"""Picks the one case or pay line that holds."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from certify.diagnostics import InputError, Span
from certify.evaluate.compiler import State, Test


def selector(
    tests: Sequence[Test | None], spans: Sequence[Span], first: bool, what: str, span: Span
) -> Callable[[State], int]:
    """A function that gives the place of the test that holds. `None` is `otherwise`."""
    numbered = [(place, test) for place, test in enumerate(tests) if test]
    otherwise = next((place for place, test in enumerate(tests) if not test), -1)

    def select(state: State) -> int:
        chosen = -1
        for place, test in numbered:
            if test(state):
                if first:
                    return place
                if chosen >= 0:
                    message = f"more than one {what} holds: this one, and the one on line {spans[chosen].line}"
                    hint = "make the conditions exclusive, or add `match: first` to let the earlier one win"
                    raise InputError("overlap", message, spans[place], hint)
                chosen = place
        if chosen < 0 and otherwise < 0:
            raise InputError("gap", f"no {what} holds", span, "add one for this, or `otherwise` for all the rest")
        return chosen if chosen >= 0 else otherwise

    return select
