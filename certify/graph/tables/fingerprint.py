"""Spells out all that a graph depends on, the same in every process, to name it in the cache."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING

from certify.diagnostics import Span
from certify.evaluate.numbers import Quotient
from certify.evaluate.values import Card, Table, Truth

if TYPE_CHECKING:
    from certify.graph.round import Round


def fingerprint(round_: Round) -> str:
    return _spelled((round_.program.instructions, round_.program.start, round_[1:-1]))


def _spelled(thing: object) -> str:
    if isinstance(thing, Span):
        return ""
    if isinstance(thing, Card | Truth | Table | Quotient):
        names = {Card: Card.__slots__, Truth: ("holds",), Table: ("cells",), Quotient: ("text",)}[type(thing)]
        parts = [_spelled(getattr(thing, name)) for name in names]
    elif is_dataclass(thing):
        parts = [_spelled(getattr(thing, field.name)) for field in fields(thing)]
    elif isinstance(thing, Mapping | frozenset):
        parts = sorted(map(_spelled, thing.items() if isinstance(thing, Mapping) else thing))
    elif isinstance(thing, tuple | list):
        parts = list(map(_spelled, thing))
    else:
        return repr(thing)
    return f"{type(thing).__name__}({','.join(parts)})"
