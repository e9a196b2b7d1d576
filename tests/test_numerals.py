import random
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction as F

import pytest

from certify import numerals


def test_integers_print_past_pythons_limit_of_digits():
    assert numerals.whole(10**5000) == "1" + "0" * 5000
    assert numerals.fraction(F(-1, 10**5000)) == "-1/1" + "0" * 5000
    assert numerals.significant(F(2, 3 * 10**5000), 3) == "6.67e-5001"


def test_whole_numbers_and_fractions():
    assert numerals.whole(-1234567, grouped=True) == "-1,234,567"
    assert [numerals.fraction(n) for n in (F(14, 990), F(6, 2), 0, F(-1, 2))] == ["7/495", "3", "0", "-1/2"]


@pytest.mark.parametrize(
    ("number", "places", "text"),
    [
        (F(1, 8), 2, "0.13"),
        (F(-1, 8), 2, "-0.13"),
        (F(5, 2), 0, "3"),
        (F("2.675"), 2, "2.68"),  # the nearest float rounds down
        (F("0.99995"), 4, "1.0000"),
        (F(1, 200), 4, "0.0050"),
        (0, 2, "0.00"),
        (F(-1, 10**9), 2, "-0.00"),  # a player advantage keeps its sign
    ],
)
def test_halves_round_away_from_zero(number, places, text):
    assert numerals.decimal(number, places) == text
    assert numerals.rounded(number, places) == F(text)


def test_rounding_agrees_with_the_decimal_module():
    chance = random.Random(1)
    with localcontext(prec=60):
        for _ in range(2000):
            top, bottom, places = (
                chance.randint(-(10**7), 10**7),
                chance.choice([7, 16, 495, 2000]),
                chance.randrange(7),
            )
            expected = (Decimal(top) / bottom).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
            assert numerals.decimal(F(top, bottom), places, grouped=True) == f"{expected:,f}"


def test_rounding_to_tens_and_above():
    assert numerals.rounded(5_585_000_000, -7) == 5_590_000_000


def test_percent():
    assert (numerals.percent(F(7, 495)), numerals.percent(F(-1, 36), 2)) == ("1.4141%", "-2.78%")


@pytest.mark.parametrize(
    ("number", "power"), [(1, 0), (F(99, 10), 0), (10, 1), (F(1, 10), -1), (F(99, 1000), -2), (F(-1000, 3), 2)]
)
def test_magnitude(number, power):
    assert numerals.magnitude(number) == power


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (0, "0"),
        (F(2, 3), "0.667"),
        (F(-1, 30000), "-0.0000333"),
        (1234567, "1,234,567"),
        (F(1, 3 * 10**12), "3.33e-13"),
        (9999 * 10**20, "1.00e24"),
    ],
)
def test_significant_digits(number, text):
    assert numerals.significant(number, 3) == text


def test_a_rare_event_does_not_print_as_nothing():
    printed = [numerals.probability(n) for n in (0, F(1, 36), F(1, 10**4), F(1, 3 * 10**7))]
    assert printed == ["0.000000", "0.027778", "0.000100", "0.0000000333"]


def test_plain_numbers_are_never_rounded():
    assert [numerals.plain(n) for n in (3, F(39, 20), F(-1, 16), F(1, 32), F(7, 6))] == [
        "3",
        "1.95",
        "-0.0625",
        "1/32",
        "7/6",
    ]


def test_square_roots_are_cut_off_not_rounded():
    assert numerals.square_root(F(9, 4)) == F(3, 2)
    assert numerals.square_root(2, 7) == F("1.4142135")  # the next digit is 6


def test_a_number_too_large_for_a_float_has_none():
    assert (numerals.to_float(F(1, 4)), numerals.to_float(F(10**400))) == (0.25, None)


@pytest.mark.parametrize(
    ("net", "text"),
    [
        (1, "1 to 1"),
        (F(7, 6), "7 to 6"),
        (F(1, 2), "1 to 2"),
        (F(19, 20), "0.95 to 1"),
        (F(19, 41), "19 to 41"),
        (2000, "2,000 to 1"),
        (0, "push"),
        (-1, "lose"),
        (F(-1, 2), "lose 0.5"),
    ],
)
def test_pays_read_as_on_a_rack_card(net, text):
    assert numerals.pay(net) == text


def test_odds_say_when_they_are_rounded():
    printed = [numerals.odds(n) for n in (F(251, 244), 649739, F(740711, 20049))]
    assert printed == ["251 to 244", "649,739 to 1", "about 36.95 to 1"]


def test_one_in():
    assert [numerals.one_in(n) for n in (1, F(1, 7776), F(7, 495))] == ["1", "7,776", "70.71"]
