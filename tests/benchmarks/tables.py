"""The benchmark's Markdown tables."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from tests.benchmarks.measuring import Failure


class Row(NamedTuple):
    group: str
    work: str
    measure: Callable  # given a Bench, the cells after the first


class Table(NamedTuple):
    title: str
    note: str
    headings: list[str]
    rows: list[Row]

    def show(self, bench):
        """Prints each row as it is measured, and gives the number that failed."""
        print(f"\n## {self.title}\n\n{self.note}\n")
        self._line(self.headings)
        self._line(["---"] * len(self.headings))
        failures = 0
        for row in self.rows:
            try:
                cells = row.measure(bench)
            except Failure as failure:
                print(f"FAILED: {row.work}: {failure}", file=sys.stderr)
                cells, failures = ["**failed**"], failures + 1
            self._line([row.work, *cells])
        return failures

    def _line(self, cells):
        print("|", " | ".join([*cells, *[""] * (len(self.headings) - len(cells))]), "|", flush=True)


def seconds(amount):
    return f"{amount:.{3 if amount < 1 else 2 if amount < 10 else 1}f}"


def megabytes(run):
    return f"{run.megabytes:,.0f}"


def verdict(is_met):
    return "yes" if is_met else "**no**"
