"""The round that an engine is given."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from certify.evaluate.values import Value, from_constant
from certify.play.equipment import Stock
from certify.play.needs import Needs
from certify.play.program import Program
from certify.rules.model import Constant
from certify.rules.syntax import Expression, Index

# By table that choices are made from: each of its pools, in the order written, which breaks ties.
WrittenOrders: TypeAlias = Mapping[str, tuple[tuple[Value, ...], ...]]

_NONE: Mapping[Any, Any] = MappingProxyType({})


class Asking(NamedTuple):
    """Whether, or how often, a pool holds each of some values."""

    values: Expression
    attribute: str | None  # of the pool's cards, if it is not about the cards themselves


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
    # The constants in `reads`. A plan that looks at any of them says so in `relies_on`.
    read_constants: Mapping[str, Value] = _NONE
    # The rest is set by the rewritings of a round that is not quick as it stands.
    is_slice: bool = False
    shortcuts: tuple[tuple[str, str], ...] = ()  # each that changed the program, and what it did
    coarser: Mapping[int, Needs] = _NONE  # by instruction: all that is needed of a name, though later steps read more
    asked: Mapping[int, Sequence[Asking]] = _NONE  # by a draw's instruction: all that will be asked of it
    interchanging: bool = False
    for_these_reads: bool = False  # the program was changed in a way that other pays might notice
    unbounded: Mapping[str, int | None] = _NONE  # names that grow: below what size each is listed; None for either sign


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
