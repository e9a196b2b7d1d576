"""Pay tables as people lay them out. Each expected pay is what a player would read from the sheet."""

from fractions import Fraction as F

import pytest

from certify import InputError
from certify.sheets.pay_tables import read_pay_tables
from tests.sheets.workbooks import write_either, write_workbook


def pays(path):
    return [table.pay_of(entry) for table in read_pay_tables(path) for entry in table.entries if entry.is_paid]


# Each pays 20 to 1 and 3 to 2, and then loses.
ALIKE = [
    *(
        f"{heading} / Top|20 / Next|1.5 / Miss|lose"
        for heading in (
            *("Winning hand|Payouts", "Winning Hands|Pay-out", "Combination|Prize", "Bet|Pays", "Dice|Odds paid"),
            *(
                "Hand|Pays (for table A)",
                "Hand|Pays (for 1 deck)",
                "Hand|Pays (for 2 players)",
                "Hand|Pays (up to 500)",
            ),
            *("Hand|Pays (x to 1)", "Hand|Payout per unit", "Hand|Pays (not including the stake)", "Hand|Pays (x:1)"),
            *("Row Labels|Sum of Pays", "Winning|Odds / roll|paid", "Hand|Pays / |(to 1)"),
            *(
                "Lucky 7 bet / Prepared for / Hand|Pays (Lucky 7 bet)",
                "Hand|Pays (min. $5 bet)",
                "Hand|Pays (table: 2)",
            ),
            *("Minimum $5 bet / Hand|Pays", "Prizes are for 1 / Hand|Pays (to 1)", "Hand|Pay table B"),
        )
    ),
    *(
        f"{heading} / Top|21 / Next|2.5 / Miss|0"
        for heading in (
            *("Hand|Pays (for 1)", "Hand|Pays for one", "Hand|Pays (includes the stake)", "Hand|Payout (X-for-1)"),
            *("Hand|Pays / |for 1", "Hand|Decimal odds", "Hand|Pays (for 1, table A)", "Hand|Pays (for)"),
        )
    ),
    *(
        f"Hand|{heading} / Top|$200 / Next|15 / Miss|-10"
        for heading in ("Pays (per $10 bet)", "Pays on a €10 wager", "Pays ($10 bet)", "Pays (for $10)", "Pays to 10")
    ),
    "Hand|Pays (per $10 bet, stake included) / Top|210 / Next|25 / Miss|0",
    'Hand|Pays (per $2) / Top|40 @"$"#,##0 / Next|3 @[$€-407]\\ 0.00 / Miss|-2 @"$"0;("$"0)',
    "Hand|Stake|Pays / Top|$10|$200 / Next||$15 / Miss||lose",
    "Hand|Bet|Pays / Top|$10|$200 / Next|$2|$3 / Miss|$10|lose",
    'Hand|Pays / Top|21 @0" for 1" / Next|3 @0\\ \\t\\o\\ \\2 / Miss|-1 @0" to 1"',
    'Hand|Pays / Top|20 @0":1" / Next|1.5 @# ?/?" to 1" / Miss|0 @0" to 1";0;"lose"',
    'Hand|Pays / Top|21 @[=1]"evens";General" for 1" / Next|1.5 @0% / Miss|-1 @0.00_);[Red]\\(0.00\\)',
    "Hand|Pays / Top|20|to|1 / Next|3|to|2 / Miss|lose",
    "Hand|Pays / Top|21|for 1 / Next|3|:|2 / Miss|lose",
    "Hand|Pays|Basis / Top|21|for 1 / Next|1.5|to 1 / Miss|lose",
    "Hand|Pays|To / Top|20|1 / Next|3|2 / Miss|lose",
    "Hand|Pays / Top|$100 to $5 / Next|1½ / Miss|lose",
    "Hand|Pays / Top|Pays 20 to 1 / Next|1 1/2 to 1 / Miss|lose",
    "Hand|Pays / Top|20 to one / Next|2½ for 1 / Miss|lose",
    "Hand|Pays / Top|20 / Next|1-1/2:1 / Miss|lose",
    "Hand|Pays / Top|20 / Hand|Pays (for 1) / Next|2.5 / Miss|lose",
    "Hand|True odds|Payouts|Payout % / Top|35 to 1|20|58% / Next|5 to 1|1.5|41% / Miss||lose",
    "Hand|Pays|Payout on $10 / Top|20|200 / Next|3 to 2|15 / Miss|lose",
]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("text", ALIKE)
def test_a_table_is_read_as_it_is_meant(tmp_path, caplog, kind, text):
    assert pays(write_either(tmp_path, kind, text)) == [20, F(3, 2), -1]
    assert caplog.messages == []


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('Hand|Pays / Top|100 @"$"0', "B2: `\\$100` is not a pay but money"),
        ("Hand|Pays ($) / Top|100", "B2: `Pays \\(\\$\\)` in B1"),
        ("Hand|Pays for 2026 / Top|20", "in B1 leaves it unclear"),
        ("Hand|Pays (at $5 tables) / Top|20", "in B1 leaves it unclear"),
        ("Hand|Pays|Note / Top|1|000 to 1", "in C2 leaves it unclear"),
        ("Hand|Pays (%) / Top|150", "in B1 leaves it unclear"),
        ("Hand|Total payout / Top|21", "in B1 leaves it unclear"),
        ("All pays are for 1 / Hand|Pays / Top|21", "in A1 leaves it unclear"),
        ("Hand|Pays / Top|100 / Shown for a $5 bet", "in A3 leaves it unclear"),
        ("Hand|Pays|Note / Top|21|includes the stake", "in C2 leaves it unclear"),
        ("Hand|Stake|Pays / Top|5|100", "in B2 leaves it unclear"),
        ("Hand|Pays / Top|3|2", "in C2 leaves it unclear"),
        ("Hand|||Pays / Top|3|to|2", "D2: `2` follows `to`"),
        ("Hand|Pays / Top|3|to", "B2: `3 to` is not a pay"),
        ("Hand|Pays / Top|3|-|2", "B2: `3 - 2`"),
        ("Hand|Pays (per $5) / Miss|-1", "B2: `-1` could be money"),
        ("Hand|Pays (for 1) / Top|20:1", "B2: `20:1` means `to`"),
        ('Hand|Pays / Top|32 @0" to "0', "B2: a number format"),
        ('Hand|Pays / Top|20 @0"x"', "B2: `20x` is not a pay"),
        ("Hand|Pays / Top|0.834027777777778", "B2: .* the odds 20:1"),
        ("Hand|Pays / Top|0.126389", "B2: .* the odds 3:2"),
        ("Hand|Pays / Top|1.459027777777778 @[h]:mm:ss", "B2: .* is a time"),
        ("Hand|Pays / Top|46209", "B2: `46209` is a date"),
        ("Hand|Pays / Top|71/2 to 1", "B2: .* lost the space"),
        ("Hand|Pays / Top|1.000 to 1", "B2: .* thousands mark"),
        ("Hand|Pays|New pays / Top|20|25", "C1: `New pays` heads other pays"),
        ("Hand|Pays / |Table A|Table B / Top|20|25", "A2: the pay `Table A` has no line"),
    ],
)
def test_what_is_unclear_names_the_cell(tmp_path, kind, text, cause):
    with pytest.raises(InputError, match=cause):
        pays(write_either(tmp_path, kind, text))


def test_a_column_with_decimal_commas_settles_its_odds(tmp_path):
    (path := tmp_path / "pays.csv").write_text("Hand;Pays\nA;3,500 to 1\nB;0,95 to 1\nC;1.000 to 1\n")
    assert pays(path) == [F(7, 2), F(19, 20), 1000]


def test_what_is_hidden_or_not_read_gets_a_warning(tmp_path, caplog):
    def hide(book):
        book["Sheet1"].row_dimensions[4].hidden = True

    first = "Royal|90 to 1 / Hand|Pays|Table B / Top|20|25 to 1 / Next|2 / ||see over"
    assert pays(write_workbook(tmp_path / "pays.xlsx", first, "Main|Mise / Top|9", change=hide)) == [20, 2]
    named = [
        "`90 to 1` in B1",
        "`see over` in C5",
        "`Table B` in C2",
        "`Sheet2` is not read",
        "B4: the pay `2` is hidden",
    ]
    assert [words in message for words, message in zip(named, caplog.messages, strict=True)] == [True] * 5
