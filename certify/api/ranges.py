"""Numbers and ranges as a caller writes them: `2%`, `1/50`, `3 to 2`, `2%..4%`, `1..8:2`."""

from __future__ import annotations

from fractions import Fraction
from typing import TypeAlias

from certify import numerals
from certify.diagnostics import InputError, Source
from certify.rules.spelling import read_number, read_odds, with_point

Amount: TypeAlias = str | int | Fraction
Range: TypeAlias = str | tuple[Amount, Amount]

_MOST_SWEPT = 2_000


def number(given: Amount, flag: str) -> Fraction:
    if type(given) is Fraction or type(given) is int:
        return Fraction(given)
    text = str(given).strip()
    span = Source(flag, text).span
    found = read_number(with_point(text), span)
    found = read_odds(text, span) if found is None else found
    if found is None:
        raise InputError("bad-number", f"`{text}` is not a number", span, "write 2%, 0.02, 1/50 or 3 to 2")
    return Fraction(found)


def is_range(given: Amount | Range) -> bool:
    return isinstance(given, tuple) or ".." in str(given)


def ends(given: Amount | Range, flag: str) -> tuple[Fraction, Fraction]:
    """A single number is both ends."""
    pieces = given.split("..") if isinstance(given, str) else given if isinstance(given, tuple) else [given]
    span = Source(flag, given).span if isinstance(given, str) else None
    if not 1 <= len(pieces) <= 2 or "" in pieces or "..." in str(given):
        raise InputError("bad-range", "a range has two ends", span, "write FROM..TO, as in 2%..4%")
    low, high = number(pieces[0], flag), number(pieces[-1], flag)
    if low > high:
        raise InputError("bad-range", "this range runs backwards", span, "put the lower end first")
    return low, high


def swept(text: str) -> list[str]:
    """The values of `FROM..TO[:STEP]`, or of a list with commas."""
    span = Source("--sweep", text).span
    if ".." not in text:
        return [value.strip() for value in text.split(",")]
    stretch, _, stride = text.partition(":")
    if ".." not in stretch or ":" in stride:
        raise InputError("bad-range", "in a range, `:` comes before the step", span, "write odds as `3 to 2`")
    low, high = ends(stretch, "--sweep")
    in_percent = all(end.strip().endswith("%") or not number(end, "--sweep") for end in stretch.split(".."))
    step = number(stride, "--sweep") if stride else Fraction(1, 100 if in_percent else 1)
    if step <= 0 or (not stride and 0 < high - low < step):
        raise InputError("bad-range", "this range needs a step above 0", span, "write FROM..TO:STEP, as in 0..1:0.1")
    count = (high - low) // step + 1
    if count > _MOST_SWEPT:
        raise InputError("too-large", f"a sweep has at most {_MOST_SWEPT:,} values", span, "take a longer step")
    values = [low + step * at for at in range(count)]
    texts = [numerals.plain(100 * value) for value in values]
    if in_percent and not any("/" in each for each in texts):
        return [f"{each}%" for each in texts]
    return [numerals.plain(value) for value in values]
