"""Spells out a round, the same in every process, to name it in the cache.

Nothing is picked out: every field of everything in the round is spelled, in its order. Only places in the file are not.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction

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
        names = [field.name for field in fields(thing)] if is_dataclass(thing) else _FIELDS[type(thing)]
        parts = [fingerprint(getattr(thing, name)) for name in names]
    return f"{type(thing).__name__}({','.join(parts)})"
