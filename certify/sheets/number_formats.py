"""What a workbook's number format writes beside a cell's value, as `0" for 1"` and `"$"#,##0` do."""

from __future__ import annotations

import operator
import re

from certify.sheets.cells import CURRENCY, VALUE

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|e[+-]|(?<=[?#])/[0-9]+|.', re.IGNORECASE | re.DOTALL)
_OF_THE_VALUE = re.compile(r"general|e[+-]|/[0-9]+|[0#?@]", re.IGNORECASE)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) ?(-?[0-9]+(?:\.[0-9]+)?)\]")
_TESTS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "<>": operator.ne, ">=": operator.ge, ">": operator.gt}


def wording(code: str, value: float | str) -> str:
    """With `VALUE` where the value stands; empty if the format only lays out its digits."""
    tokens = _section(code[:255], value)  # a spreadsheet allows no longer format
    shown = " ".join("".join(map(_shown, tokens)).split())
    shown = re.sub(f"{VALUE}[{VALUE} ',.]*{VALUE}", VALUE, shown)
    if re.search(r"[0#],+(?![0#?,])", "".join(token[0] for token in tokens)):  # 5000 is shown as `5K`
        shown = re.sub(f"(?<={VALUE}) ?[km]\\b", "", shown, flags=re.IGNORECASE)
    if not isinstance(value, str) and value < 0:  # a loss, however it is dressed
        shown = "".join(CURRENCY.findall(shown.lower())[:1]) + VALUE
    return "" if shown == VALUE or not (VALUE in shown or re.search(r"\w", shown)) else shown


def _section(code: str, value: float | str) -> list[str]:
    """A format has up to four: for numbers above 0, below 0 and 0, or by their own conditions, and for text."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if isinstance(value, str):
        return sections[-1] if "@" in sections[-1] else []
    usual = [value > 0 or len(sections) == 1 or (value == 0 and len(sections) == 2), value < 0 or len(sections) == 2]
    for section, applies in zip(sections, [*usual, True], strict=False):
        condition = next(filter(None, map(_CONDITION.fullmatch, section)), None)
        if _TESTS[condition[1]](value, float(condition[2])) if condition else applies:
            return section
    return []


def _shown(token: str) -> str:
    if _OF_THE_VALUE.fullmatch(token):
        return VALUE
    if token.startswith("[$"):  # a currency and its locale
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*.,/%" else token[1:] if token[0] == "\\" else token.strip('"')
