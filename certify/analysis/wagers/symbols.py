"""Leaves options, table cells and face weights open as symbols, and writes the figures that result."""

from __future__ import annotations

import keyword
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from certify.analysis.figures import Exact, Figure, Formula
from certify.diagnostics import InputError, Source, nearest
from certify.evaluate.numbers import Number, Point, Quotient, Weight, symbols, value_at
from certify.evaluate.values import Value, from_constant, show
from certify.play.equipment import Adjustments, stock_of
from certify.rules.model import Constant, Die, Rational, RuleSet, Wheel
from certify.rules.settings import cell_of, locate, spell, with_cell
from certify.rules.spelling import read_key

_MOST_TYPESET = 60  # terms


class Opened(NamedTuple):
    constants: dict[str, Value]
    weights: Adjustments
    point: Point  # the current value of each symbol
    paths: dict[str, str]  # what each symbol stands for


def opened(rules: RuleSet, constants: Mapping[str, Constant], paths: Sequence[str]) -> Opened:
    names: dict[str, str] = {}
    for path in dict.fromkeys(paths):
        name = re.sub(r"[^A-Za-z0-9_]", "_", path)
        names[name + "_" * sum(other.rstrip("_") == name for other in names)] = path
    changed: dict[str, Any] = dict(constants)
    weights: dict[tuple[str, Value], Number] = {}
    point: dict[str, Rational] = {}
    for (name, path), symbol in zip(names.items(), symbols(list(names)) if names else (), strict=True):
        span = Source("--symbolic", path).span
        equipment, _, face = path.partition(".")
        if equipment not in constants and isinstance(rules.equipment.get(equipment), Die | Wheel):
            stock = stock_of(rules, equipment, {key: from_constant(value) for key, value in constants.items()}, {})
            label = from_constant(read_key(face, span))
            if label not in stock.items:
                hint = nearest(path, (f"{equipment}.{show(item)}" for item in stock.items))
                raise InputError("unknown-option", f"`{equipment}` has no face `{face}`", span, hint)
            current, weights[equipment, label] = stock.counts[stock.items.index(label)], symbol
        else:
            table, *keys = locate(constants, path, span)
            assert isinstance(table, str)
            current, changed[table] = cell_of(constants[table], keys), with_cell(changed[table], keys, symbol)
        if type(current) not in (int, Fraction):
            hint = "name an option or one cell of a table that holds a number"
            raise InputError("not-symbolic", f"`{path}` is {spell(current)}, not a number", span, hint)  # type: ignore[arg-type]
        point[name] = value_at(current, {})
    return Opened({name: _value(_Same(value)) for name, value in changed.items()}, weights, point, names)


class _Same:
    """Equal only to a holder of the very same constant, which it keeps alive. A table cannot be hashed."""

    def __init__(self, constant: Constant) -> None:
        self.constant = constant

    def __hash__(self) -> int:
        return id(self.constant)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.constant is self.constant


@lru_cache(maxsize=256)
def _value(held: _Same) -> Value:
    """Varied studies share most of their tables."""
    return from_constant(held.constant)


def figure(number: Number, point: Point) -> Figure:
    if not isinstance(number, Quotient):
        return _whole(number) if isinstance(number, int) else Exact(number)
    return Formula(*_written(number), Fraction(value_at(number, point)))


@lru_cache(maxsize=256)
def _whole(number: int) -> Exact:
    return Exact(Fraction(number))


@lru_cache(maxsize=256)
def _written(number: Quotient) -> tuple[str, str]:
    """As text, and as LaTeX if it is short enough to factor and typeset."""
    if len(number.numerator) + len(number.denominator) > _MOST_TYPESET:
        return _readable(number.text.replace("^", "**"), number), ""
    import sympy

    (top_scale, top), (bottom_scale, bottom) = _factored(number.numerator), _factored(number.denominator)
    factors = [*top, *(sympy.Pow(each, -1) for each in bottom)]
    scale = sympy.Rational(top_scale, bottom_scale)
    # Evaluated, a lone sum would have the scale multiplied into each term.
    formula = sympy.Mul(scale, *factors, evaluate=len(factors) > 1 or abs(scale) == 1)
    plain = {each: r"\mathrm{" + each.name.replace("_", r"\_") + "}" for each in formula.free_symbols}
    return _readable(sympy.sstr(formula), number), sympy.latex(formula, symbol_names=plain)


def _factored(polynomial: Weight) -> tuple[int, list[Any]]:
    import sympy

    variables = [sympy.Symbol(name) for name in polynomial.context().names()]
    scale, factors = polynomial.factor()
    terms = [({tuple(map(int, powers)): int(c) for powers, c in f.to_dict().items()}, power) for f, power in factors]
    return int(scale), [sympy.Poly.from_dict(each, *variables).as_expr() ** int(power) for each, power in terms]


def _readable(text: str, number: Quotient) -> str:
    """sympy would take `gamma` or `N` for its own."""
    import builtins

    import sympy

    for name in {*sympy.__all__, *dir(builtins), *keyword.kwlist}.intersection(number.numerator.context().names()):
        text = re.sub(rf"(?<![\w']){name}(?![\w'(])", f"Symbol('{name}')", text)
    return text
