import html
import re
from fractions import Fraction
from types import SimpleNamespace

import pytest

from certify.analysis.figures import Exact, Formula
from certify.analysis.submission.dossier.edge_formulas import EdgeTerm, OpenEdge, Symbol
from certify.render.report import formats, formulas


def latex_of(markup):
    pieces = re.findall('aria-label="([^"]*)"', markup)
    return re.sub(r"\\left|\\right|\\,|\{\}| ", "", html.unescape("".join(pieces))).replace("{-}", "-")


def test_the_sum_is_losses_less_wins_over_the_basis():
    wager = SimpleNamespace(house_edge=Exact(Fraction(1, 12)), basis=Exact(Fraction(2)))
    terms = (EdgeTerm(Fraction(1), Fraction(5, 6)), EdgeTerm(Fraction(-4), Fraction(1, 6)))
    assert latex_of(formulas.edge_sum(SimpleNamespace(wager=wager, terms=terms))) == (
        r"h=\frac{1}{2}\times(1\times\frac{5}{6}-4\times\frac{1}{6})=\frac{1}{12}\approx8.3333\%"
    )


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("(5 - top_pay)/6", r"\frac{5-a}{6}"),
        ("-(top_pay + 2*fee)/(3*(fee + 1)**2)", r"\frac{-a-2b}{3(b+1)^{2}}"),
        ("-1*(3*top_pay + fee - 5)/6", r"\frac{5-3a-b}{6}"),
        ("-1*(top_pay - fee - 5)/6", r"\frac{b-a+5}{6}"),
        ("-1*(Symbol('fee') + 5)/6", r"\frac{-a-5}{6}"),
        ("-1*(-3*fee + top_pay - 2)/((fee + 1)*3)", r"\frac{3a-b+2}{3(a+1)}"),
        ("1 - (top_pay - fee)", "1-a+b"),
        ("-fee/6 + 5/6", r"\frac{5}{6}-\frac{a}{6}"),
    ],
)
def test_an_open_formula_gets_letters_and_keeps_its_brackets(text, latex):
    symbols = tuple(Symbol(name, name, Fraction(1)) for name in ("top_pay", "fee"))
    exhibit = SimpleNamespace(open_edge=OpenEdge(Formula(text, "", Fraction(0)), symbols))
    assert latex_of(formulas.edge_in_pays(exhibit).typeset) == f"h={latex}"


def test_rounding_hides_neither_a_tiny_edge_nor_a_rare_event():
    assert formats.number(Fraction(-1, 10**9), "edge") == "−0.00000010%"
    assert formats.number(Fraction(1, 10**6), "chance") == "0.00010%"
    assert formats.number(Fraction(1, 10**200), "one_in") == "1.000e200"
    assert formats.number(Fraction(1, 10**200), "chance") == "1.0e−198%"
    assert formats.number(1 - Fraction(1, 10**6), "chance") == "99.99990%"
