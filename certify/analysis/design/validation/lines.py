"""Pay lines that no round comes to: for no wager of a family, under no variation, however the player chooses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from certify.analysis.design.validation import findings
from certify.analysis.design.validation.findings import Observation
from certify.analysis.design.validation.foresight import foreseen
from certify.analysis.design.validation.survey import Survey
from certify.analysis.wagers.bets import Bet
from certify.analysis.wagers.families import joint_title
from certify.analysis.wagers.settlement import fixed_names
from certify.diagnostics import Span
from certify.evaluate.operators import item
from certify.evaluate.values import Pool, Table, Value, show
from certify.rules import outline, syntax
from certify.rules.definitions import written_out
from certify.rules.model import RuleSet
from certify.rules.quoting import quoted
from certify.rules.syntax import Expression


def unreached_lines(survey: Survey) -> Iterator[Observation]:
    families: dict[str, dict[str, Bet]] = {}
    reached: set[tuple[str, int, int]] = set()
    for trial, bet, solution in survey.distinct_solutions():
        families.setdefault(bet.wager.id, {}).setdefault(bet.id, bet)
        for settlement in set(trial.study.settlements(bet, solution.plan).values()):
            reached.update((bet.wager.id, place, line.rule) for place, line in enumerate(settlement))
    for id, wager in survey.rules.wagers.items():
        bets = tuple(families.get(id, {}).values())
        if not bets and not survey.ids:
            detail = f"Its `where` does not hold{survey.under_any}."
            yield Observation(findings.WAGER_NEVER_OFFERED, f"Wager `{id}` is never offered", detail, wager.span)
        # A line may be there for a member of the family that was not asked for.
        if not bets or (survey.ids and wager.each and id not in survey.ids):
            continue
        subject = f"{joint_title([bet.title for bet in bets])}:"
        for place, part in enumerate(wager.parts):
            of_part = f" of part `{part.name}`" if len(wager.parts) > 1 else ""
            for rule in (rule for at, rule in enumerate(part.pays) if (id, place, at) not in reached):
                name = quoted(rule.name, survey.rules, survey.study.constants)
                says = f"the pay line “{name}”{of_part} is never reached"
                detail = f"No round is settled by it{survey.under_any}."
                yield Observation(findings.LINE_NEVER_REACHED, says, detail, rule.span, subject, bets)


def unreached_cells(survey: Survey) -> Iterator[Observation]:
    """A pay read from a table is one line for each key, so a key that play never gives is a line never reached."""
    unread: dict[tuple[Any, ...], tuple[Span, dict[str, Bet]]] = {}
    read: set[tuple[Value, ...]] = set()
    elsewhere = _tables_read_outside_pays(survey.rules)
    for (_, study, _), bet, solution in survey.distinct_solutions():
        known, settled = fixed_names(bet, solution.plan), set(study.settlements(bet, solution.plan).values())
        for place, part in enumerate(bet.wager.parts):
            for at, rule in enumerate(part.pays):
                lines = [each[place] for each in settled if each[place].rule == at]
                for above, table, key in _look_ups(written_out(rule.pay, bet.rules.definitions), known):
                    read.update((*above, each) for each in key or [key for line in lines for key in line.keys])
                    for cell in table.cells if lines and not key and above[0] not in elsewhere else ():
                        unread.setdefault((*above, cell), (rule.pay.span, {}))[1].setdefault(bet.id, bet)
    for path, (span, bets) in unread.items():
        if path not in read:
            says = f"the pay line for `{'.'.join(map(show, path))}` is never reached"
            detail = f"No round is paid from this cell of the table{survey.under_any}."
            span = survey.rules.written[path].span if path in survey.rules.written else span
            subject = f"{joint_title([bet.title for bet in bets.values()])}:"
            yield Observation(findings.LINE_NEVER_REACHED, says, detail, span, subject, (*bets.values(),), cause=path)


def _look_ups(pay: Expression, known: dict[str, Value]) -> Iterator[tuple[Pool, Table, list[Value]]]:
    """Each table that is known before play, with the key that is read, if that is known too."""

    def value(node: Expression) -> Any:
        return foreseen(node, known)

    def path(node: Expression) -> Pool:
        if isinstance(node, syntax.Index) and (above := path(node.operands[0])):
            return (*above, item(value(node.operands[1])))
        return (node.name,) if isinstance(node, syntax.Name) else ()

    for node in syntax.walk(pay):
        if isinstance(node, syntax.Index) and type(table := value(node.operands[0])) is Table:
            key = value(node.operands[1])
            if found := path(node.operands[0]):
                yield found, table, [] if key is None else [key]


def _tables_read_outside_pays(rules: RuleSet) -> set[str]:
    """Their cells have another use. Asking whether a key is `in` a table reads no cell."""
    pays = {id(rule.pay) for wager in rules.wagers.values() for part in wager.parts for rule in part.pays}
    pays |= {id(definition.body) for definition in rules.definitions.values()}
    others = (written_out(each, rules.definitions) for each in outline.expressions(rules) if id(each) not in pays)
    names: set[str] = set()
    pending = list(others)
    while pending:
        node = pending.pop()
        if isinstance(node, syntax.Comparison) and node.operator in ("in", "not in"):
            pending.append(node.operands[0])
        else:
            names |= {node.name} if isinstance(node, syntax.Name) else set()
            pending.extend(syntax.children(node))
    return names
