"""Finds the roles for a game's deals that make the smallest tables, or what stands in the way."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import comb
from typing import Literal, NamedTuple

from certify.diagnostics import InputError
from certify.engines.engine import Obstacle
from certify.engines.hands.flow import Flow, Stage
from certify.engines.hands.terms import COLUMN, LAST, ROW, Reading, has_role, uses_of
from certify.evaluate.rankings import RANKINGS, USUAL
from certify.evaluate.values import TRUE, Card, Value, cards_among
from certify.play.knowledge import Player
from certify.play.program import Draw
from certify.rules.syntax import Expression

MOST_LISTED = 5  # cards in a hand of which every one is listed
MOST_RANKED = 7
_MOST_NAMES = 6
_MOST_CELLS = 250_000_000

Method = Literal["sweep", "listing"]


class Roles(NamedTuple):
    flow: Flow
    cells: int
    deals: int  # that a graph of nodes would have to tell apart


def is_plain(cards: Sequence[Value]) -> bool:
    return not any(card.wild is TRUE or card.rank == "joker" for card in cards_among(cards))


def cheapest_count(stage: Stage, deck: int) -> tuple[int, Method]:
    """The work for each row, and the way, to count the stage's last hand."""
    assert stage.last_hand
    (reading, own, compared), columns = stage.last_hand, comb(deck, stage.columns)
    hand, ways = len(reading.cards), list[tuple[int, Method]]()
    if own <= 2 and not has_role(reading.cards, COLUMN):
        ways.append((4 * (columns + comb(deck, own)), "listing"))
    if hand <= MOST_LISTED and not (compared and has_role(compared[1].cards, COLUMN)):
        table = comb(deck, hand) * 2**hand * 24 // comb(deck, stage.rows) // 16  # other showdowns may share it
        ways.append((table + columns * 2 ** (stage.rows + stage.columns - hand + own), "sweep"))
    if not ways:
        raise Obstacle.because("the last hand has more than five cards, more than two of them its own")
    return min(ways)


def cheapest_roles(player: Player, reads: Sequence[Expression]) -> Roles:
    """Raises `Obstacle` where tables cannot be used."""
    dealer, program, stocks = player.dealer, player.program, list(player.layout.stocks.values())
    if len(stocks) != 1 or stocks[0].replaced or type(stocks[0].items[0]) is not Card or set(stocks[0].counts) != {1}:
        raise Obstacle.because("play does not use just one deck, with each card once")
    if program.looped:
        raise Obstacle.because("play loops", program.phases[min(program.looped)].span)
    if not any("suit" in need.attributes for needs in dealer.relevance.before for need in needs.values()):
        raise Obstacle.because("suits are not read")
    draws = ((point, each) for point, each in enumerate(program.instructions) if isinstance(each, Draw))
    names = list(dict.fromkeys(draw.name for point, draw in draws if not dealer.relevance.is_burnt(point)))
    if len(names) > _MOST_NAMES:
        raise Obstacle.because(f"cards are dealt to more than {_MOST_NAMES} names")
    plans, obstacles = [], []
    for roles in product((ROW, COLUMN, LAST), repeat=len(names)):
        try:
            flow = Flow(dealer, player.given, reads, dict(zip(names, roles, strict=True)))
            plans.append(_costed(flow, len(list(player.symmetry.renamings())), is_plain(stocks[0].items)))
        except Obstacle as obstacle:
            obstacles.append(obstacle)
        except InputError as error:
            raise Obstacle.because(error.diagnostic.message, error.diagnostic.span) from None
    if not plans:
        raise min(obstacles, key=lambda obstacle: "two pools" in obstacle.diagnostic.message)
    return min(plans, key=lambda plan: plan.cells)._replace(deals=min(plan.deals for plan in plans))


def _costed(flow: Flow, renamings: int, plain: bool) -> Roles:
    size, work, deals = flow.deck_size, dict[object, int](), 1
    for stage in flow.stages:
        rows, columns = comb(size, stage.rows), comb(size, stage.columns)
        cells = -(-rows // renamings) * columns
        if max(stage.rows, stage.columns) > MOST_LISTED or cells > _MOST_CELLS or columns > 30_000:
            raise Obstacle.because("the cards in view form more than two pools that are small enough to list")
        readings = list(stage.readings)
        work[stage] = cells + rows
        deals = max(deals, rows * columns)
        if stage.last_hand:
            reading, own, compared = stage.last_hand
            hand = len(reading.cards)
            readings += [reading, *(compared or ())]
            work[stage.last_hand] = cells // columns * cheapest_count(stage, size)[0]
            # A graph counts a small last hand of its own in numpy too.
            apart = hand == own <= 3 and stage.rows + stage.columns
            deals = max(deals, rows * columns * (1 if apart else comb(size, own)))
        for reading in readings:
            _check_readable(reading, plain)
    return Roles(flow, sum(work.values()), deals)


def _check_readable(reading: Reading, plain: bool) -> None:
    size = len(reading.cards)
    if size > MOST_LISTED and not (
        size <= MOST_RANKED and plain and {*map(RANKINGS.get, uses_of(reading.terms))} <= {USUAL}
    ):
        raise Obstacle.because(
            f"a pool of {size} cards is read other than as a poker hand of up to seven, without wild cards"
        )
