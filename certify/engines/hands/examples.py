"""Has the ordinary dealer play one real deal along a script."""

from __future__ import annotations

from collections.abc import Callable

from certify.diagnostics import InputError
from certify.engines.hands.flow import Script
from certify.engines.hands.terms import Place
from certify.evaluate.values import Card, pool, show
from certify.play.events import Event, Example, told
from certify.play.knowledge import InformationSet, Player
from certify.play.needs import shoe_name
from certify.play.program import Pick


def dealt_by_script(player: Player, script: Script, card: Callable[[Place], Card]) -> Example:
    """To the end of play, or to the first choice that the script does not make."""
    dealer, slots = player.dealer, player.layout.slots
    deals, choices, events = list(script.deals), list(script.choices), list[Event]()
    point, state = player.program.start, dealer.opening(player.given)
    while True:
        try:
            point = dealer.advance(point, state)
        except InputError as error:
            raise error.noting(told(events)) from None
        instruction, phase, drawing = (
            player.program.instructions[point],
            player.program.place(point),
            dealer.drawing(point, state),
        )
        if drawing and drawing.unread:
            _, _, state = next(dealer.results(point, state, drawing))
            events.append(Event(phase, "deal", drawing.name, f"({drawing.size} face down)"))
        elif drawing:
            _, places = deals.pop(next(at for at, (name, _) in enumerate(deals) if name == drawing.name))
            drawn = state[slots[drawing.name]] = pool(map(card, places))
            shoe = slots[shoe_name(drawing.equipment)]
            state[shoe] = state[shoe]._replace(unseen=state[shoe].unseen + drawing.length)
            events.append(Event(phase, "turn up" if drawing.turned_up else "deal", drawing.name, show(drawn)))
        elif isinstance(instruction, Pick) and choices:
            choice = choices.pop(0)
            chosen = state[slots[instruction.name]] = pool(map(card, choice)) if type(choice) is list else choice
            events.append(Event(phase, "choose", instruction.name, show(chosen)))
        else:
            return Example(InformationSet.of(point, state), events)
        point += 1
