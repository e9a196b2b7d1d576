"""The engine against the literal interpreter, on generated rule sets."""

import sys
from collections import Counter
from fractions import Fraction

import pytest

import certify
from certify import crosscheck
from certify.rules.settings import parse_setting
from tests.crosscheck.agreement import as_if_large, attempt, compare
from tests.crosscheck.generator import GENRES, as_text, document, rule_set


def batches(quick, slow):
    return [
        pytest.param(range(quick), id="quick"),
        pytest.param(range(100, 100 + slow), marks=pytest.mark.slow, id="more"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seeds", batches(5, 50))
@pytest.mark.parametrize("genre", GENRES)
def test_they_agree(genre, seeds):
    verdicts = Counter()
    for seed in seeds:
        written = document(genre, seed)
        text, strategies = as_text(written), list(written.get("strategies", ()))
        try:
            verdicts[compare(text, variant="other" if seed % 5 == 4 else None)] += 1
            if strategies and seed % 2:
                compare(text, strategy=strategies[seed // 2 % len(strategies)])
        except AssertionError as error:
            error.add_note(f"{genre}, seed {seed}:\n{text}")
            raise
    assert verdicts["varies"] + verdicts["constant"] > len(seeds) / 2, verdicts
    assert verdicts["varies"] > verdicts["constant"], verdicts


def test_the_last_deal_is_counted_in_bulk_when_forced():
    from certify.engines.chain import last_deal

    rules, called = certify.loads(rule_set("last_hand", 0)), set()
    with as_if_large():
        sys.setprofile(lambda frame, *_: called.add(frame.f_code.co_filename))
        try:
            certify.analyze(rules)
        finally:
            sys.setprofile(None)
    assert last_deal.__file__ in called


@pytest.mark.parametrize("seeds", batches(8, 40))
@pytest.mark.parametrize("genre", ["choices", "stopping", "secrets", "showdown"])
def test_best_play_is_never_worse_than_a_named_strategy(genre, seeds):
    gains = []
    for seed in seeds:
        rules = certify.loads(rule_set(genre, seed))
        best, *named = (
            attempt(certify.analyze, rules, wagers=["main"], strategy=name) for name in (None, *rules.strategies)
        )
        for other in named:
            if not isinstance(best, certify.InputError) and not isinstance(other, certify.InputError):
                gains.append(best.wagers["main"].expected_net.value - other.wagers["main"].expected_net.value)
                assert gains[-1] >= 0, seed
    assert any(gains)


@pytest.mark.parametrize("seeds", batches(5, 40))
def test_formulas_hold_at_other_values(seeds):
    import sympy

    elsewhere = {"bias": Fraction(7), "prize": Fraction(11, 3), "ladder.1": Fraction(9, 2)}
    settings = [parse_setting(name, str(value)) for name, value in elsewhere.items()]
    formulas = 0
    for seed in seeds:
        rules = certify.loads(rule_set("dice", seed))
        try:
            crosscheck.interpret(rules, "main", budget=20_000)
            literal = crosscheck.interpret(rules, "main", settings=settings)
        except (certify.InputError, crosscheck.OutOfReach):
            continue
        analysis = certify.analyze(rules, wagers=["main"], symbolic=tuple(elsewhere))
        values = {symbol: sympy.Rational(elsewhere[name]) for symbol, name in analysis.symbols.items()}
        # The other figures hold fixed which results count as wins.
        for name in ("expected_net", "house_edge", "element_of_risk", "variance", "expected_length"):
            figure = getattr(analysis.wagers["main"], name)
            formulas += hasattr(figure, "text")
            found = sympy.sympify(getattr(figure, "text", figure.value), locals=values)
            assert found == literal.figures[name], (seed, name)
    assert formulas >= len(seeds)
