"""What can be told of an expression while only some of its names have values."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from certify.diagnostics import InputError
from certify.evaluate.compiler import evaluate
from certify.evaluate.values import FALSE, TRUE, Value
from certify.rules import syntax
from certify.rules.model import Rational
from certify.rules.syntax import Expression

Known = Mapping[str, Value]


def foreseen(node: Expression, known: Known) -> Value | None:
    """Its value; None if play decides it. Definitions must be written out."""
    if syntax.free_names(node) <= known.keys():
        try:
            return evaluate(node, known, lambda value: value)
        except InputError:
            return None  # if play comes to it, a solve says what is wrong
    if isinstance(node, syntax.Logical):
        values, deciding = [foreseen(each, known) for each in node.operands], TRUE if node.operator == "or" else FALSE
        return deciding if deciding in values else None if None in values else values[0]
    if isinstance(node, syntax.Unary) and node.operator == "not":
        value = foreseen(node.operands[0], known)
        return FALSE if value is TRUE else TRUE if value is FALSE else None
    if isinstance(node, syntax.Conditional):
        values = [foreseen(each, known) for each in branches(node, known)]
        return values[0] if all(each == values[0] for each in values) else None
    if isinstance(node, syntax.Binary) and node.operator == "*":
        return 0 if any(foreseen_number(each, known) == 0 for each in node.operands) else None
    return None


def foreseen_number(node: Expression, known: Known) -> Rational | None:
    value = foreseen(node, known)
    return value if isinstance(value, int | Fraction) else None


def branches(node: Expression, known: Known) -> Iterator[Expression]:
    """The expressions that an `if` may come to."""
    if not isinstance(node, syntax.Conditional):
        yield node
        return
    test = foreseen(node.operands[0], known)
    for branch, ruled_out in zip(node.operands[1:], (FALSE, TRUE), strict=True):
        if test is not ruled_out:
            yield from branches(branch, known)


def possible(tests: Sequence[Expression | None], known: Known, *, first: bool) -> list[int]:
    """The places of the cases or pay lines that may be taken. None is `otherwise`."""
    values = [None if test is None else foreseen(test, known) for test in tests]
    if TRUE not in values:
        return [at for at, value in enumerate(values) if value is not FALSE]
    sure = values.index(TRUE)
    return [*(at for at in range(sure) if first and values[at] is None), sure]
