"""How long work tells whoever is listening how far it has come."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float], None]  # what is being done, and the share of it that is done

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(doing: str, share: float) -> None:
    if listener := _listener.get():
        listener(doing, share)


def pause() -> None:
    """Something else is about to be printed."""
    report("", 0)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def step(doing: str, position: int, steps: Sequence[object]) -> Iterator[None]:
    """Reports what happens inside as one of several equal steps."""
    outer = _listener.get() or (lambda _doing, _share: None)
    with listening(lambda inner, share: outer(inner and doing, (position + share) / len(steps))):
        report(doing, 0)
        yield
