"""Tells how large a graph will be from a few thousand rounds, by how often they come to the same state."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from certify import limits
from certify.diagnostics import InputError
from certify.engines.engine import Forecast
from certify.evaluate.values import pool
from certify.play.equipment import Shoe
from certify.play.knowledge import Player
from certify.play.needs import shoe_name
from certify.play.program import FINISH
from certify.play.state import Key, State
from certify.rules.model import Deck

_MOVES, _LONGEST_ROUND = 12_000, 400
_SURE = 3  # times the limit, before a game is refused on a sample's word


def forecast(player: Player, branches: Callable[[Key], int]) -> Forecast:
    """Chao's estimate of the states at each instruction, which errs low. `player` must not be used again."""
    chance, met, moves = random.Random(0), dict[int, Counter[Key]](), 0
    while moves < _MOVES:
        moves += 1
        with suppress(InputError):  # it is raised, with an example, when the graph comes to it
            state, point, seen = player.dealer.opening(player.given), player.program.start, set[Key]()
            while (point := player.dealer.advance(point, state)) != FINISH and moves % _LONGEST_ROUND:
                if (key := player.key_of(point, state)) not in seen:
                    seen.add(key)
                    met.setdefault(point, Counter())[key] += 1
                point, moves = _at_random(player, point, state, chance), moves + 1
    states = {point: _how_many(keys) for point, keys in met.items()}
    costs = {point: branches(next(iter(keys))) for point, keys in met.items()}
    point = max(met, key=lambda each: states[each] * costs[each], default=FINISH)
    if point == FINISH:
        return Forecast(0, is_least=True)
    steps, place = sum(states[each] * costs[each] for each in met), player.program.phases[point].span
    cause, advice = crowding(player, point, list(met[point]), states[point], costs[point])
    for limit, amount in ((limits.BRANCHES, steps), (limits.STATES, sum(states.values()))):
        if amount > _SURE * limit.most:
            raise limit.refusal(f"this game is too large to finish: {cause}", place, advice)
    # Where most states were met only once, the sample has seen too little to say how many more there are.
    unsure = any(2 * sum(n == 1 for n in keys.values()) > keys.total() for keys in met.values())
    return Forecast(steps, unsure or bool(player.program.looped) or player.program.hides, cause, place)


def _how_many(met: Counter[Key]) -> int:
    once, twice = (sum(times == n for times in met.values()) for n in (1, 2))
    return len(met) + once * (once - 1) // (2 * (twice + 1))


def _at_random(player: Player, point: int, state: State, chance: random.Random) -> int:
    """Each class of card is taken as often as any other, which finds rare states sooner."""
    dealer, slots = player.dealer, player.layout.slots
    if not (drawing := dealer.drawing(point, state)):
        if point not in dealer.picks:
            return point
        state[slots[getattr(player.program.instructions[point], "name", "")]] = chance.choice(
            dealer.picks[point](state)
        )
        return point + 1
    if drawing.unread:
        state[:] = next(dealer.results(point, state, drawing))[2]
        return drawing.then
    classes, counts = dealer.source(point, state, drawing)
    left, drawn = list(counts), []
    for _ in range(drawing.size):
        place = chance.choice([at for at, count in enumerate(left) if count != 0])
        left[place] -= not classes.stock.replaced
        drawn.append(classes.items[place])
    state[slots[drawing.name]] = drawn[0] if drawing.verb == "spin" else pool(drawn)
    if (slot := slots.get(shoe_name(drawing.equipment))) is not None:
        state[slot] = Shoe(classes, tuple(left), state[slot].unseen - drawing.size * drawing.turned_up)
    return drawing.then


def crowding(player: Player, point: int, keys: Sequence[Key], states: int, branches: int) -> tuple[str, str]:
    """What makes a phase large, and advice if a change of writing can help. `keys` are some of its states."""
    layout, phase = player.layout, player.program.phases[point].name
    names = {slot: name for name, slot in layout.slots.items()}
    values = {names[slot]: len({key[at] for key in keys}) for at, (slot, _) in enumerate(layout.plans[point], 1)}
    if states < 2 or not values:
        drawn = getattr(player.program.instructions[point], "name", "")
        return f"in phase `{phase}`, `{drawn}` can fall in about {branches:,} ways that the rules tell apart", ""
    most = max(values.values())
    largest = sorted((name for name, count in values.items() if count**2 >= most), key=lambda name: -values[name])
    own = [name for name in largest if name not in layout.shoes]
    # Cards that are held are also out of the shoe, so the shoe is the cause only where it varies far more.
    shoes = [name for name in largest if name in layout.shoes and all(values[name] > 2 * values[e] for e in own)]
    told = [*(f"the cards left in `{layout.shoes[name]}`" for name in shoes), *(f"`{name}`" for name in own[:3])]
    cause = f"phase `{phase}` is reached in {states:,} or more states, with about {branches:,} results in each"
    endless = shoes and isinstance(player.program.equipment[layout.shoes[shoes[0]]], Deck)
    advice = "with `decks: infinite` the cards left would not matter, though that is another game" if endless else ""
    return f"{cause}; they differ most in {' and '.join(told)}", advice
