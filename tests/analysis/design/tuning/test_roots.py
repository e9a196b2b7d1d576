import random
from fractions import Fraction

import sympy

from certify.analysis.design.tuning.roots import Irrational, zeros
from certify.analysis.figures import Exact
from certify.evaluate.numbers import symbols

(X,) = symbols(["x"])


def test_a_rational_root_is_exact_and_an_irrational_one_is_not():
    third, root_two = zeros((3 * X - 1) * (X * X - 2), 0, None)
    assert third == Exact(Fraction(1, 3))
    assert root_two == Irrational("x**2 - 2", Fraction("1.414213562373"), Fraction("1.414213562374"))


def test_roots_closer_than_the_usual_interval_stay_apart():
    near = (X - 1) * 10**14
    first, second = zeros(near * near - 2)
    assert first.low < first.high <= 1 <= second.low < second.high


def test_roots_agree_with_sympy():
    chance, x = random.Random(4), sympy.Symbol("x")
    for _ in range(25):
        coefficients = [chance.randint(1, 9), *(chance.randint(-9, 9) for _ in range(chance.randint(1, 6)))]
        formula = 0
        for coefficient in coefficients:
            formula = formula * X + coefficient
        expected = sorted(set(sympy.Poly(coefficients, x).real_roots()))
        for found, root in zip(zeros(formula), expected, strict=True):
            assert isinstance(found, Exact) == isinstance(root, sympy.Rational)
            assert abs(float(found.value) - float(root)) < 1e-11
            if isinstance(found, Irrational):
                polynomial = sympy.sympify(found.polynomial)
                assert polynomial.subs(x, found.low) * polynomial.subs(x, found.high) < 0
