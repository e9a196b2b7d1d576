"""A table that is read by `.kind`, and pays more for a lower kind which the same cards can hold."""

from __future__ import annotations

import random
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from certify import numerals
from certify.analysis.design.validation.findings import LOWER_KIND_PAYS_MORE, Observation
from certify.analysis.design.validation.foresight import Known, foreseen, foreseen_number
from certify.analysis.design.validation.survey import Survey
from certify.analysis.wagers.bets import Bet
from certify.evaluate.numbers import value_at
from certify.evaluate.rankings import ranking_for
from certify.evaluate.values import Card, Pool, Table, cards_among, pool, show
from certify.play.equipment import Stock
from certify.play.program import Program
from certify.play.round import Round
from certify.rules import syntax
from certify.rules.hand_kinds import RankingRules, alone
from certify.rules.syntax import Expression

_TRIES, _MOST_CARDS = 6000, 20


def outpaid_kinds(survey: Survey) -> Iterator[Observation]:
    for variation, study, _ in survey.trials:
        for bet in map(study.bets.__getitem__, variation.wagers):
            for each in _of_bet(bet, study.round_of(bet)):
                yield each._replace(subject=bet.title, bets=(bet,), variation=variation)


def _of_bet(bet: Bet, round_: Round) -> Iterator[Observation]:
    program, envy = round_.program, bet.terms.envy
    known = {name: value for name, value in {**bet.constants, **bet.starting}.items() if name not in program.assigned}
    rules = [rule for part in (*bet.terms.parts, *([envy.part] if envy else ())) for rule in part.pays]
    asked = {syntax.ranking_applied(node) for rule in rules if rule.when for node in syntax.walk(rule.when)}
    for node in (node for rule in rules for each in (rule.pay, rule.prize) if each for node in _cells_paid(each)):
        key = _as_set(node.operands[1], program)
        if not (isinstance(key, syntax.Attribute) and key.name == "kind"):
            continue
        hand, table = _as_set(key.target, program), foreseen(node.operands[0], known)
        if not (ranking := syntax.ranking_applied(hand)) or type(table) is not Table:
            continue
        size = _size(syntax.children(hand)[0], program, known) or ranking.size
        # Any cards hold the last kind, so a pay for it is for making nothing better.
        pays = [(name, pay) for name in ranking.names[:-1] if isinstance(pay := table.cells.get(name), int | Fraction)]
        for (high, pay), (low, more) in combinations(pays, 2):
            sought = alone(ranking, ranking.kinds[ranking.names.index(low)])
            if more <= pay or sought in asked:  # a line that asks whether it `holds` has seen to it
                continue
            deals = (_holding_both(ranking, high, sought, size, each) for each in round_.stocks.values())
            if cards := next(filter(None, deals), None):
                says = f"{low} above {high}, but not when the cards hold both"
                detail = (
                    f"{show(cards)} is paid {numerals.pay(pay)} as “{high}”, though it holds “{low}”, which pays "
                    f"{numerals.pay(more)}. If the highest win is paid, write "
                    f"`highest_paid({ranking.name}(...), {node.operands[0].span.text})` in place of `.kind`."
                )
                yield Observation(
                    LOWER_KIND_PAYS_MORE, f"pays {says}", detail, node.span, cause=(high, low), say=f"pay {says}"
                )


def _cells_paid(pay: Expression) -> Iterator[syntax.Index]:
    if isinstance(pay, syntax.Index):
        yield pay
    elif isinstance(pay, syntax.Conditional | syntax.Binary):
        yield from (cell for each in pay.operands[-2:] for cell in _cells_paid(each))


def _as_set(node: Expression, program: Program) -> Expression:
    """What a name stands for, if one `let` says so."""
    for _ in program.lets:
        values = {let.value for let in program.lets if node == syntax.Name(node.span, let.name)}
        if len(values) != 1:
            break
        (node,) = values
    return node


def _size(cards: Expression, program: Program, known: Known, depth: int = 0) -> int | None:
    """Of pools that are dealt and joined; None for any other."""
    cards = _as_set(cards, program)
    if isinstance(cards, syntax.Binary) and depth < 8:
        left, right = (_size(each, program, known, depth + 1) for each in cards.operands)
        return left and right and left + right
    dealt = (each.size for each in program.draws if cards == syntax.Name(cards.span, each.name))
    return int(max((foreseen_number(each, known) or 0 for each in dealt), default=0)) or None


@lru_cache(maxsize=256)
def _holding_both(ranking: RankingRules, best: str, lower: RankingRules, size: int, stock: Stock) -> Pool | None:
    """A deal that shows it. They are drawn from a few neighbouring ranks and suits, where such hands are common."""
    counts = dict(zip(stock.items, stock.counts, strict=True))
    usable = [card for card in cards_among(stock.items) if card.wild.holds or isinstance(card.rank, int)]
    deck = [c for c in usable for _ in range(3 if stock.replaced else min(3, int(value_at(counts[c], {}))))]
    whole, one = ranking_for(ranking), ranking_for(lower)
    chance, suits = random.Random(0), sorted({card.suit for card in usable})

    def near(card: Card, first: int, width: int, sets: int) -> bool:
        place = (card.order // 4 - first) % 13
        return card.wild.holds or (place < width and (card.suit == suits[0] or (sets >> place) & 1 == 1))

    for _ in range(_TRIES if size <= _MOST_CARDS else 0):
        shape = (int(13 * chance.random()), 2 + int(10 * chance.random()), chance.getrandbits(13))
        few = sorted((card for card in deck if near(card, *shape)), key=lambda _: chance.random())
        cards = pool(few[:size])
        if len(cards) == size and (whole.best(cards).kind, one.best(cards).kind) == (best, lower.names[0]):
            return cards
    return None
