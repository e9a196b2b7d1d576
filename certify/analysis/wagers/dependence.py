"""Which names of a rule set a bet can depend on, going by the text."""

from __future__ import annotations

from certify.analysis.wagers.bets import Bet
from certify.rules import outline, syntax
from certify.rules.model import Chance, Choose, Phase


def phases_of(bet: Bet) -> list[Phase]:
    return bet.rules.phases_from(bet.wager.start.name)


def equipment_of(bet: Bet) -> list[str]:
    actions = (phase.action for phase in phases_of(bet))
    return list(dict.fromkeys(d.equipment for each in actions if isinstance(each, Chance) for d in each.draws))


def names_read(bet: Bet) -> set[str]:
    """Options, tables and definitions, among other names. Any named strategy counts."""
    rules = bet.rules
    pending = outline.wager_expressions(bet.wager)
    pending += [each for phase in phases_of(bet) for each in outline.phase_expressions(phase)]
    pending += [each for name in equipment_of(bet) for each in outline.equipment_expressions(rules.equipment[name])]
    pending += [choice for strategy in rules.strategies.values() for _, choice in strategy]
    names: set[str] = set()
    for expression in pending:
        called = {node.operator for node in syntax.walk(expression) if isinstance(node, syntax.Call)}
        new = (syntax.free_names(expression) | called) - names
        names |= new
        pending.extend(rules.definitions[name].body for name in new if name in rules.definitions)
    return names


def open_choices(bet: Bet, strategy: str | None) -> list[str]:
    """Those that the named strategy leaves to the player."""
    made = dict(bet.rules.strategies[strategy]) if strategy else {}
    actions = (phase.action for phase in phases_of(bet))
    return list(dict.fromkeys(each.name for each in actions if isinstance(each, Choose) and each.name not in made))
