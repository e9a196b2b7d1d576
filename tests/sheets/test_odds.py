from fractions import Fraction

import pytest

from certify import InputError
from certify.sheets.cells import Cell
from certify.sheets.odds import decimal_mark, read_pay, spelled


def cell(text, kind="text", formula=""):
    return Cell("pays.csv", 4, 1, text, kind, formula)


@pytest.mark.parametrize(
    ("text", "pay"),
    [
        *[
            (text, "3/2")
            for text in ("3 to 2", "3 To 2", "3\xa0to\xa02", "3:2", "3-to-2", "1.5", "1,5", "150%", "'3:2")
        ],
        *[(text, "1000") for text in ("1,000 to 1", "1 000 to 1", "1'000", "1.000,0", "1,000.00", "1E+03")],
        *[(text, "-1") for text in ("lose", "LOSES", "-1", "−1", "(1)")],
        ("30 for 1", "29"),
        ("Push", "0"),
        ("even money", "1"),
        ("lose 1/2", "-1/2"),
        ("0,95 to 1", "19/20"),
        ("11:10", "11/10"),
        ("7/6", "7/6"),
        ("1.16666666666667", "7/6"),
        ("1.1666666666666667", "7/6"),
        ("1.1667", "1.1667"),
        ("1234567.5", "1234567.5"),
        ("0.9765625", "125/128"),
    ],
)
def test_spellings(text, pay):
    assert read_pay(cell(text), ".") == Fraction(pay)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(text, "is a time") for text in ("3:02", "03:02:00", "3:02:00 AM", "35:01:00")],
        *[(text, "is a date") for text in ("6-Jul", "07/06/2026", "2026-07-06", "07. Jun", "Jul-06", "07.06.26")],
        *[(text, "is not a pay") for text in ("1 3/2", "five", "#REF!", "1,2,3", "3 to", "$5", "1e999", "nan")],
        ("7-6", "could be odds"),
        ("1.166666667", "looks like 7/6, rounded"),
        ("1.250", "decimal mark or a thousands mark"),
        ("3 to 0", "stakes nothing"),
        ("9" * 5000, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_unclear_names_the_cell_and_the_cause(text, cause):
    with pytest.raises(InputError, match=rf"pays\.csv, cell B4: .*{cause}"):
        read_pay(cell(text), None)


def test_the_column_settles_what_a_comma_means():
    assert read_pay(cell("1,250"), decimal_mark([cell("1,250"), cell("0,95")], ";")) == Fraction(5, 4)
    assert read_pay(cell("1,250"), decimal_mark([cell("1,250"), cell("0.95")], ";")) == 1250
    assert read_pay(cell("1,250"), decimal_mark([cell("1,250")], ",")) == 1250
    assert decimal_mark([cell("1,250"), cell("2")], ";") is None


def test_formulas_are_not_run():
    assert read_pay(cell("0", "number", "=7/6"), ".") == Fraction(7, 6)
    assert read_pay(cell("0.95", "number", "=1-B2"), ",") == Fraction(19, 20)
    with pytest.raises(InputError, match="saved without its result"):
        read_pay(cell("", "text", "=1-B2"), ".")


@pytest.mark.parametrize("pay", ["7/6", "19/20", "9/8", "1000", "0", "-1", "-1/2", "-2", f"{10**30 + 1}/{10**29}"])
def test_what_is_written_is_read_in_any_country(pay):
    assert {read_pay(cell(spelled(Fraction(pay))), mark) for mark in (".", ",", None)} == {Fraction(pay)}
