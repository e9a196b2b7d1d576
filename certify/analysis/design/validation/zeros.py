"""A pay of 0 among "for" odds. On a rack card it is a loss; here it is the net result, and so a push."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from certify.analysis.design.validation.findings import ZERO_AMONG_FOR, Observation
from certify.analysis.design.validation.pays import subject_of
from certify.analysis.design.validation.survey import Survey
from certify.analysis.design.validation.written import written_under
from certify.analysis.wagers.bets import Bet
from certify.rules import syntax
from certify.rules.definitions import written_out
from certify.rules.document import Scalar
from certify.rules.model import CellPath
from certify.rules.syntax import Expression

_FOR_ODDS = re.compile(r"[0-9]\s+for\s+[0-9.]", re.IGNORECASE)
_ZERO = re.compile(r"0(\.0+)?")


def zeros_among_for_odds(survey: Survey) -> Iterator[Observation]:
    texts = [*(source.text for source in survey.rules.files), *(each.written for each in survey.study.settings)]
    for variation, study, solved in survey.trials if any(map(_FOR_ODDS.search, texts)) else ():
        cells = written_under(study)
        for bet, part in ((each, part) for each in solved for part in each.wager.parts if part.kind != "bonus"):
            pays = [written_out(rule.pay, bet.rules.definitions) for rule in part.pays]
            scalars = list(dict.fromkeys(scalar for pay in pays for scalar in _as_written(pay, bet, cells)))
            zeros = [scalar for scalar in scalars if _ZERO.fullmatch(scalar.text)]
            odds = [scalar for scalar in scalars if _FOR_ODDS.search(scalar.text)]
            if zeros and odds:
                detail = f"Beside pays such as {odds[0].text}, a plain 0 reads as a loss, but it is computed as a push"
                detail += f" ({len(zeros)} pays are written so)" if len(zeros) > 1 else ""
                detail += ". Write `lose` or `0 for 1` for a loss, and `push` or `1 for 1` for a push."
                says, say = (f"{verb} a pay of 0 among “for” odds" for verb in ("has", "have"))
                subject = subject_of(bet, part)
                yield Observation(ZERO_AMONG_FOR, says, detail, zeros[0].span, subject, (bet,), variation, say=say)


def _as_written(pay: Expression, bet: Bet, cells: Mapping[CellPath, Scalar], whole: bool = True) -> Iterator[Scalar]:
    """The pays that the expression may come to. Inside arithmetic a number or an option may be a fee, not a pay."""
    if isinstance(pay, syntax.Conditional):
        for branch in pay.operands[1:]:
            yield from _as_written(branch, bet, cells, whole)
    elif isinstance(pay, syntax.Binary):
        for operand in pay.operands:
            yield from _as_written(operand, bet, cells, whole=False)
    elif isinstance(pay, syntax.Number) and (whole or _FOR_ODDS.search(pay.span.text)):
        # A sheet's pay stands in the place of the text that it replaced.
        if not (pay.value and _ZERO.fullmatch(pay.span.text)):
            yield Scalar(pay.span.text, pay.span)
    elif (pattern := _pattern(pay, bet)) and (whole or None in pattern):
        for path, scalar in cells.items():
            if len(path) == len(pattern) and all(key in (None, at) for key, at in zip(pattern, path, strict=True)):
                yield scalar


def _pattern(node: Expression, bet: Bet) -> tuple[object, ...]:
    """The path of the cells read, with None for a key that play decides."""
    if isinstance(node, syntax.Name):
        return () if node.name in bet.chosen else (node.name,)
    if not isinstance(node, syntax.Index) or not (table := _pattern(node.operands[0], bet)):
        return ()
    match node.operands[1]:
        case syntax.Number(value=number):
            return (*table, number)
        case syntax.Word(text=word):
            return (*table, word)
        case syntax.Name(name=name):
            return (*table, bet.chosen.get(name))
    return (*table, None)
