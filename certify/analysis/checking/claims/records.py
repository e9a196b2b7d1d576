"""The verdict on a published figure."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from certify.analysis.answers import Answer, Row
from certify.analysis.figures import Figure


@dataclass(frozen=True)
class ClaimCheck:
    """One printed figure against the exact one."""

    id: str
    about: str
    source: str
    printed: str
    computed: Figure
    as_printed: str  # the computed figure in the printed style, to the printed digits
    verdict: str  # "exact", "rounded" (right to the printed digits), "rounded_inputs" or "wrong"
    explanation: str  # for "rounded_inputs", the sum that gives the printed figure


class ClaimChecks(Answer, tuple[ClaimCheck, ...]):
    title = ""

    @property
    def claims(self) -> tuple[ClaimCheck, ...]:
        return tuple(self)

    def _rows(self) -> Iterable[Row]:
        return zip(self)
