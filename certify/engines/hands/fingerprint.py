"""Spells out a round, the same in every process, to name it in the cache.

Nothing is picked out: every field of everything in the round is spelled, in its order. Only places in the file are not.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache

from certify.diagnostics import Span
from certify.evaluate.numbers import Quotient
from certify.evaluate.values import Card, Hand, Table, Truth

_FIELDS = {Card: Card.__slots__, Hand: Hand.__slots__, Truth: ("holds",), Table: ("cells",), Quotient: ("text",)}


def fingerprint(thing: object) -> str:
    if thing is None or isinstance(thing, int | str | Fraction):
        return repr(thing)
    if isinstance(thing, Span):
        return ""
    if isinstance(thing, frozenset):
        parts = sorted(map(fingerprint, thing))
    elif isinstance(thing, Mapping | tuple | list):
        parts = list(map(fingerprint, thing.items() if isinstance(thing, Mapping) else thing))
    else:
        parts = [fingerprint(getattr(thing, name)) for name in _field_names(type(thing))]  # type: ignore[arg-type]
    return f"{type(thing).__name__}({','.join(parts)})"


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else _FIELDS[kind]
