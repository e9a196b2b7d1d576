"""Finds the roles for a game's deals that make the smallest tables, or what stands in the way."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from math import comb, prod
from typing import Literal, NamedTuple

from certify.diagnostics import InputError
from certify.engines.engine import Obstacle
from certify.engines.hands.flow import Flow, Miscast, Stage
from certify.engines.hands.terms import COLUMN, LAST, ROW, Contest, has_role, readings_in
from certify.evaluate.values import Card
from certify.play.knowledge import Player
from certify.play.program import Draw
from certify.rules import syntax
from certify.rules.syntax import Expression

MOST_READ = 7  # cards in one pool
_MOST_NAMES = 6
_MOST_IN_A_ROW = 10  # cards
_MOST_ROWS, _MOST_COLUMNS, _MOST_CELLS = 12_000_000, 30_000, 260_000_000
_MOST_CELLS_DEALT_TO = 40_000_000  # those from which more cards are dealt cannot be merged
_MOST_WORK = 3 * 10**10
_CLASS, _CELL = 200, 8  # units of work, each of about ten nanoseconds
_MOST_DISTINCT = 2500  # parts of the expressions that read a pool; beyond that they mostly repeat

Method = Literal["sweep", "listing", "dealing"]


class Roles(NamedTuple):
    flow: Flow
    work: int
    deals: int  # that a graph of nodes would have to tell apart


def hands_of(flow: Flow, size: int) -> int:
    """That can be told apart; for several decks, a few too many."""
    distinct = len(flow.copies)
    return max(comb(distinct, size), min(comb(flow.deck_size, size), comb(distinct + size - 1, size)))


def ways_to_count(flow: Flow, stage: Stage) -> dict[Method, int]:
    """Those that suit the stage's last hand, each with its work for one row."""
    assert stage.last_hand
    ((reading, *others), own), ways = stage.last_hand, dict[Method, int]()
    columns, hands, cards = hands_of(flow, stage.columns), hands_of(flow, own), readings_in([reading])[0].cards
    if hands <= _MOST_COLUMNS:
        ways["dealing"] = columns * hands * (1 + len(others)) // 6
    against = [each.second.cards for each in others if isinstance(each, Contest)]
    if len(against) == len(others) and not any(has_role(each, LAST) for each in against):
        if own <= 2 and 0 < stage.columns <= 2 and len(against) <= 1 and not has_role(cards, COLUMN):
            ways["listing"] = 5 * (columns + hands)
        if len(against) <= 2 and not any(has_role(each, COLUMN) for each in against):
            out = stage.rows + stage.columns - len(cards) + own
            entering = 3 * hands_of(flow, len(cards)) * 2 ** len(cards) // hands_of(flow, stage.rows)
            ways["sweep"] = entering + columns * sum(comb(out, size) for size in range(own + 1))
    if not ways:
        raise Obstacle.because("the last cards dealt are read in several hands, or compared in over two ways")
    return ways


def cheapest_count(flow: Flow, stage: Stage) -> Method:
    ways = ways_to_count(flow, stage)
    return min(ways, key=ways.__getitem__)


def cheapest_roles(player: Player, reads: Sequence[Expression]) -> Roles:
    """Raises `Obstacle` where tables cannot be used."""
    dealer, program, stocks = player.dealer, player.program, list(player.layout.stocks.values())
    if len(stocks) != 1 or stocks[0].replaced or type(stocks[0].items[0]) is not Card:
        raise Obstacle.because("play does not use just one shoe")
    if program.looped:
        raise Obstacle.because("play loops", program.phases[min(program.looped)].span)
    if not any("suit" in need.attributes for needs in dealer.relevance.before for need in needs.values()):
        raise Obstacle.because("suits are not read")
    draws = ((point, each) for point, each in enumerate(program.instructions) if isinstance(each, Draw))
    names = list(dict.fromkeys(draw.name for point, draw in draws if not dealer.relevance.is_burnt(point)))
    if len(names) > _MOST_NAMES:
        raise Obstacle.because(f"cards are dealt to more than {_MOST_NAMES} names")
    plans, obstacles, renamings = [], [], len(list(player.symmetry.renamings()))
    for roles in product((ROW, COLUMN, LAST), repeat=len(names)):
        try:
            with suppress(Miscast):
                plans.append(
                    _costed(Flow(dealer, player.given, reads, dict(zip(names, roles, strict=True))), renamings)
                )
        except Obstacle as obstacle:
            obstacles.append(obstacle)
        except InputError as error:
            raise Obstacle.because(error.diagnostic.message, error.diagnostic.span) from None
    if not plans:
        raise min(obstacles, key=lambda obstacle: "too many ways" in obstacle.diagnostic.message)
    return min(plans, key=lambda plan: plan.work)._replace(deals=min(plan.deals for plan in plans))


def _costed(flow: Flow, renamings: int) -> Roles:
    work, deals = dict[object, int](), 1
    for stage in flow.stages:
        for size in {len(reading.cards) for reading in readings_in(stage.all_features)}:
            if size > MOST_READ or hands_of(flow, size) // renamings > _MOST_ROWS:
                raise Obstacle.because(
                    f"a pool of {size} cards is read, and the most that can be listed is {MOST_READ}"
                )
            work[size] = _CLASS * hands_of(flow, size) // renamings
        sizes = Counter(flow.pools(stage.rows)).values()
        rows, columns = prod(hands_of(flow, size) for size in sizes), hands_of(flow, stage.columns)
        classes = -(-rows // renamings)
        dealt_to = stage.is_deal and stage.following[0].rows > stage.rows
        if (
            max(classes / _MOST_ROWS, columns / _MOST_COLUMNS, stage.rows / _MOST_IN_A_ROW) > 1
            or classes * columns > (_MOST_CELLS_DEALT_TO if dealt_to else _MOST_CELLS)
            or prod(comb(flow.deck_size, size) for size in sizes) >= 2**62
        ):
            raise Obstacle.because("the cards in view can fall in too many ways to list")
        work[ROW, stage.rows] = _CLASS * classes // 2
        classes *= comb(stage.rows, stage.kept.size) if stage.kept else 1
        work[stage.level], work[stage] = _CELL * classes * columns, classes * columns // 4
        deals = max(deals, rows * columns)
        if stage.last_hand:
            features, own = stage.last_hand
            # Sets of cards that no one would keep are not counted for.
            asked = min(classes, _MOST_ROWS * 2)
            work[stage.level, stage.last_hand] = asked * min(ways_to_count(flow, stage).values())
            # A graph counts a small last hand of its own in numpy too.
            apart = len(readings_in(features)[0].cards) == own <= 3 and stage.rows + stage.columns
            deals = max(deals, rows * columns * (1 if apart else hands_of(flow, own)))
    if sum(work.values()) > _MOST_WORK:
        raise Obstacle.because("the last hands would take too long to count")
    return Roles(flow, sum(work.values()), deals)


def reading_work(flow: Flow, renamings: int) -> int:
    """More for long expressions. It is much the same in any roles, so only a forecast needs it."""
    terms = {
        (len(cards), term) for stage in flow.stages for cards, own in readings_in(stage.all_features) for term in own
    }
    nodes = Counter(size for size, term in terms for _ in syntax.walk(term))
    return sum(min(count, _MOST_DISTINCT) * hands_of(flow, size) // renamings for size, count in nodes.items())
