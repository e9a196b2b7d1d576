"""How long work tells whoever is listening how far it has come."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

Listener = Callable[[str, float], None]  # what is being done, and the share of it that is done

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(doing: str, share: float) -> None:
    if listener := _listener.get():
        listener(doing, share)


class Notice(str):
    """Something to be said once and at once, such as how long the work will take."""


class Steady(str):
    """Work that goes at an even pace, so that the time left can be told from the share done."""


def announce(text: str) -> None:
    report(Notice(text), 0)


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
    with listening(
        lambda inner, share: outer(inner if type(inner) is Notice else inner and doing, (position + share) / len(steps))
    ):
        report(doing, 0)
        yield


def telling(function: Callable[P, T]) -> Callable[P, T]:
    """Reports to the function's `progress` argument, which hears of the start and the end too."""

    @wraps(function)
    def told(*arguments: P.args, **keywords: P.kwargs) -> T:
        listener = cast("Listener | None", keywords.get("progress"))
        if listener is None:
            return function(*arguments, **keywords)
        listener("starting", 0.0)
        with listening(lambda doing, share: listener(doing, share) if doing else None):
            result = function(*arguments, **keywords)
        listener("done", 1.0)
        return result

    return told
