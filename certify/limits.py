"""Limits that turn a runaway input into a quick refusal. An environment variable raises each."""

from __future__ import annotations

import os
from functools import cached_property

from certify.diagnostics import BeyondExact, InputError, Span


class Limit:
    def __init__(self, name: str, default: int, counts: str, *, of_method: bool = False) -> None:
        self.variable = f"CERTIFY_MAX_{name}"
        self.default = default
        self.counts = counts
        self._error = BeyondExact if of_method else InputError

    @cached_property
    def most(self) -> int:
        text = os.environ.get(self.variable, str(self.default))
        if not (text.isascii() and text.isdigit() and len(text) < 30):
            raise InputError("bad-setting", f"{self.variable} must be a whole number, not `{text}`")
        return int(text)

    @property
    def raising(self) -> str:
        return f"to allow more than {self.most:,} {self.counts}, set the environment variable {self.variable}"

    def refusal(self, what: str, span: Span | None = None, advice: str = "", code: str = "too-large") -> InputError:
        return self._error(code, what, span, f"{advice}; {self.raising}" if advice else self.raising)

    def check(self, amount: int, what: str, span: Span | None = None) -> None:
        if amount > self.most:
            raise self.refusal(what, span)


FILE_BYTES = Limit("FILE_BYTES", 2_000_000, "bytes in a rule set")
NESTING = Limit("NESTING", 60, "levels of nesting")
NODES = Limit("NODES", 200_000, "values in a rule set, or in a pool of pools")
TERMS = Limit("TERMS", 20_000, "terms in an expression")
PHASES = Limit("PHASES", 1_000, "phases")
DIGITS = Limit("DIGITS", 1_000, "digits in a number that a rule computes, or in the ways of one draw")
POOL = Limit("POOL", 1_000, "items in a pool or faces on a piece of equipment")
SUBSETS = Limit("SUBSETS", 100_000, "sub-pools or steps of a comprehension")
WAGERS = Limit("WAGERS", 5_000, "wagers")
COUNTER = Limit("COUNTER", 20_000, "values of one name inside a loop", of_method=True)
KNOWLEDGE = Limit("KNOWLEDGE", 150, "digits in the odds on what is hidden, inside a loop", of_method=True)
STATES = Limit("STATES", 1_200_000, "states", of_method=True)
BRANCHES = Limit("BRANCHES", 25_000_000, "branches", of_method=True)
LOOP = Limit("LOOP", 30_000, "states in one loop", of_method=True)
LOOP_EFFORT = Limit("LOOP_EFFORT", 20, "million steps of arithmetic in one loop", of_method=True)
RESULTS = Limit("RESULTS", 50_000, "different results of one wager", of_method=True)
DENOMINATOR = Limit("DENOMINATOR", 2_000, "digits in the common denominator of a wager's results", of_method=True)
OUTPUT_BYTES = Limit("OUTPUT_BYTES", 200_000_000, "bytes of output")
LAYOUT_ROWS = Limit("LAYOUT_ROWS", 20_000, "rows of tables in a PDF")

MATCH_EFFORT = Limit("MATCH_EFFORT", 10_000, "million steps of arithmetic in a match")
MATCH_DIGITS = Limit("MATCH_DIGITS", 1_000_000, "digits in the working of a match")
SIZING_HOLDINGS = Limit("SIZING_HOLDINGS", 1_000, "holdings or sizes of bet")
SIZING_EFFORT = Limit("SIZING_EFFORT", 40_000, "million steps of arithmetic in bet sizing")

PAY_SHEET_BYTES = Limit("PAY_SHEET_BYTES", 20_000_000, "bytes in a pay sheet, once unpacked")
TRIAL_BYTES = Limit("TRIAL_BYTES", 400_000_000, "bytes in a trial's results, once unpacked")
TRIAL_ROWS = Limit("TRIAL_ROWS", 300_000, "different rows in a trial's results")
LOGO_BYTES = Limit("LOGO_BYTES", 10_000_000, "bytes in a logo")
REPORT_BYTES = Limit("REPORT_BYTES", 100_000_000, "bytes in a report, once unpacked")
ESTIMATE_ROUNDS = Limit("ESTIMATE_ROUNDS", 100_000_000, "rounds behind the estimates of a report that is verified")
PAGE_BYTES = Limit("PAGE_BYTES", 4_000_000, "bytes of drawing on a page of a report")
KEY_BYTES = Limit("KEY_BYTES", 2_000_000, "bytes in a key or certificate file")
