"""Numbers and ranges as a caller writes them: `2%`, `1/50`, `3 to 2`, `2%..4%`, `1..8:2`."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import TypeAlias

from certify import cautions, numerals
from certify.diagnostics import InputError, Source
from certify.rules.separators import as_meant
from certify.rules.spelling import read_number, read_odds

Amount: TypeAlias = str | int | Fraction
Range: TypeAlias = str | tuple[Amount, Amount]

_MOST_SWEPT = 2_000
# In a list, a comma that may be inside a number: `1,000`, `2,5%`, `1,5, 2` or `1,5,2,5`.
_DOUBTFUL_COMMA = re.compile(
    r"[0-9],0[0-9]|(?<![^,])[1-9][0-9]*,[0-9]+%|[0-9],[0-9]+, |, [0-9]+,[0-9]|[0-9],([0-9]+),(?:.*,)?\1(?:,|$)"
)


def number(given: Amount, flag: str, *, odds: bool = False) -> Fraction:
    if type(given) is Fraction or type(given) is int:
        return Fraction(given)
    span, text = Source(flag, str(given).strip()).span, as_meant(str(given), flag)
    found = read_number(text, span)
    found = read_odds(text, span) if found is None and odds else found
    if found is None:
        hint = "write 2%, 0.02, 1/50 or 3 to 2" if odds else "write 2%, 0.02 or 1/50"
        raise InputError("bad-number", f"`{span.text}` is not a number", span, hint)
    return Fraction(found)


def quantity(given: Amount, flag: str, *, whole: bool = False) -> Fraction:
    """Of rounds or of money, and so neither a percentage nor odds."""
    if type(given) is Fraction or type(given) is int:
        return Fraction(given)
    span, text = Source(flag, str(given).strip()).span, as_meant(str(given), flag, whole=whole)
    if "%" in text or (found := read_number(text, span)) is None:
        raise InputError("bad-number", f"`{span.text}` is not a number", span, "write it in plain digits, as in 1000")
    return Fraction(found)


def is_range(given: Amount | Range) -> bool:
    return isinstance(given, tuple) or ".." in str(given)


def ends(given: Amount | Range, flag: str, *, odds: bool = True) -> tuple[Fraction, Fraction]:
    """A single number is both ends."""
    pieces = given.split("..") if isinstance(given, str) else given if isinstance(given, tuple) else [given]
    span = Source(flag, given).span if isinstance(given, str) else None
    if not 1 <= len(pieces) <= 2 or "" in pieces or "..." in str(given):
        raise InputError("bad-range", "a range has two ends", span, "write FROM..TO, as in 2%..4%")
    if len(pieces) == 1 and span and read_odds(span.text, span) is not None:
        raise InputError("bad-range", f"`{span.text}` is odds, not a range", span, "write FROM..TO, as in 1..10")
    low, high = (number(end, flag, odds=odds) for end in (pieces[0], pieces[-1]))
    if "%" in str(pieces[-1]) and "%" not in str(pieces[0]) and (low <= -1 or low > high):
        raise InputError("bad-range", "only one end is a percentage", span, "give each end its %, as in 2%..4%")
    if low > high:
        raise InputError("bad-range", "this range runs backwards", span, "put the lower end first")
    return low, high


def swept(text: str) -> list[str]:
    """The values of `FROM..TO[:STEP]`, or of a list with commas or semicolons."""
    span = Source("--sweep", text).span
    if ".." not in text:
        values = [value.strip() for value in text.split(";" if ";" in text else ",")]
        if ";" in text:
            return [as_meant(value, "--sweep") for value in values]
        if _DOUBTFUL_COMMA.search(text) or len(values) == 1:
            hint = "a range is FROM..TO, and numbers with commas in them go between semicolons"
            cautions.warn("ambiguous-number", f"--sweep is read as the list {'; '.join(values)} ({hint})")
        return values
    stretch, _, stride = text.partition(":")
    if ".." not in stretch or ":" in stride:
        raise InputError("bad-range", "in a range, `:` comes before the step", span, "write odds as `3 to 2`")
    low, high = ends(stretch, "--sweep")
    in_percent = all(end.strip().endswith("%") or not number(end, "--sweep", odds=True) for end in stretch.split(".."))
    step = number(stride, "--sweep", odds=True) if stride else Fraction(1, 100 if in_percent else 1)
    if step <= 0 or (not stride and 0 < high - low < step):
        raise InputError("bad-range", "this range needs a step above 0", span, "write FROM..TO:STEP, as in 0..1:0.1")
    if in_percent and "%" not in stride and 0 < high - low < step:
        raise InputError("bad-range", "the ends are percentages, and the step is not", span, "write 1%..5%:0.5%")
    count = (high - low) // step + 1
    if count > _MOST_SWEPT:
        raise InputError("too-large", f"a sweep has at most {_MOST_SWEPT:,} values", span, "take a longer step")
    steps = [low + step * at for at in range(count)]
    texts = [numerals.plain(100 * value) for value in steps]
    if in_percent and not any("/" in each for each in texts):
        return [f"{each}%" for each in texts]
    return [numerals.plain(value) for value in steps]
