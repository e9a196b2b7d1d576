"""What `verify` found."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from certify.analysis.answers import Answer, Row
from certify.analysis.figures import Figure
from certify.diagnostics import InputError
from certify.render.json_output import as_json, plain

PASSED, FAILED, NOT_CHECKED = "passed", "failed", "not checked"


@dataclass(frozen=True)
class Difference:
    what: str  # the figure, by its place in the report; or the attachment
    problem: str
    page: int | None = None
    found: str | None = None
    expected: str | None = None


@dataclass(frozen=True)
class Check:
    name: str
    route: str  # what was held against what, and by which means
    result: str  # PASSED, FAILED or NOT_CHECKED
    differences: tuple[Difference, ...] = ()


@dataclass(frozen=True)
class Signature:
    signer: str  # as the certificate names them, which proves nothing unless it is trusted
    fingerprint: str  # SHA-256 of the certificate
    valid: bool  # made with the certificate's key, over bytes that have not changed
    covers_whole_file: bool
    trusted: bool | None  # None where no certificate was given to trust


@dataclass(frozen=True)
class RecomputedEdge:
    """A wager's house edge, as computed again from the attached rule set."""

    wager: str
    title: str
    house_edge: Figure


@dataclass(frozen=True)
class Verification(Answer):
    title: str
    made_with: str  # the version of certify, as the report states it
    checked_with: str
    word_for_word: bool  # the text was held to what its release writes; false if it could not be computed
    checks: tuple[Check, ...]
    signatures: tuple[Signature, ...]
    not_checked: tuple[str, ...]
    edges: tuple[RecomputedEdge, ...] = ()
    later_findings: tuple[str, ...] = ()  # what this release finds, and the release that made the report did not

    @property
    def verified(self) -> bool:
        return all(check.result != FAILED for check in self.checks)

    @property
    def skipped(self) -> tuple[str, ...]:
        """The names of the checks that were not made, or not made in full."""
        return tuple(dict.fromkeys(check.name for check in self.checks if check.result == NOT_CHECKED))

    @property
    def differences(self) -> tuple[Difference, ...]:
        return tuple(difference for check in self.checks for difference in check.differences)

    def to_json(self) -> str:
        return as_json({"verified": self.verified, "skipped": self.skipped, **plain(self)})

    def _rows(self) -> Iterable[Row]:
        return zip(self.checks)


def judged(name: str, route: str, differences: list[Difference]) -> Check:
    return Check(name, route, FAILED if differences else PASSED, tuple(differences))


def damaged(why: str) -> InputError:
    return InputError("bad-report", f"this report is damaged: {why}", None, "ask its author for another copy")
