"""The round that a graph is built for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from certify.evaluate.values import Value
from certify.graph.equipment import Stock
from certify.graph.needs import Needs
from certify.graph.program import Program
from certify.rules.syntax import Expression


class Round(NamedTuple):
    """All that a graph depends on."""

    program: Program
    constants: Mapping[str, Value]
    given: Mapping[str, Value]
    stocks: Mapping[str, Stock]
    at_finish: Needs
    named_suits: frozenset[str]
    reads: frozenset[Expression]  # from which `at_finish` comes
    in_detail: bool = False  # a node for each state is wanted, even where tables would be quicker
