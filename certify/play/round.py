"""The round that an engine is given."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from certify.evaluate.values import Value, from_constant
from certify.play.equipment import Stock
from certify.play.needs import Needs
from certify.play.program import Program
from certify.rules.model import Constant
from certify.rules.syntax import Expression, Index

# By table that choices are made from: each of its pools, in the order written, which breaks ties.
WrittenOrders: TypeAlias = Mapping[str, tuple[tuple[Value, ...], ...]]


class Round(NamedTuple):
    """All that a plan depends on. The engines are given nothing else, and the cache's key is all of it."""

    program: Program
    constants: Mapping[str, Value]
    given: Mapping[str, Value]
    stocks: Mapping[str, Stock]
    written_orders: WrittenOrders
    at_finish: Needs
    named_suits: frozenset[str]
    reads: frozenset[Expression]  # from which `at_finish` comes
    in_detail: bool = False  # a node for each state is wanted, even where tables would be quicker


def table_read_by(among: Expression) -> str:
    """The name that the choices come straight from, or none."""
    while isinstance(among, Index):
        among = among.operands[0]
    return getattr(among, "name", "")


def pools_as_written(constant: Constant) -> Iterator[tuple[Value, ...]]:
    if isinstance(constant, tuple):
        yield tuple(map(from_constant, constant))
    elif isinstance(constant, Mapping):
        for cell in constant.values():
            yield from pools_as_written(cell)
