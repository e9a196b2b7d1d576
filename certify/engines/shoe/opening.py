"""Tells the cards of the player's hand from those that lie on the table beside it, such as the dealer's."""

from __future__ import annotations

from certify.play.program import Branch, Draw, Let, Pick, Program, Split, TurnUp
from certify.rules.syntax import free_names


def table_points(program: Program) -> set[int]:
    """The deals and choices that come before any offer of a split, and that the pair is not made from."""
    instructions, sources = program.instructions, _sources_of_the_pair(program)
    later = program.reached(point for point in range(len(instructions)) if _offers_a_split(program, point))
    return {
        point
        for point, here in enumerate(instructions)
        if isinstance(here, Draw | TurnUp | Pick) and point not in later and here.name not in sources[point + 1]
    }


def _offers_a_split(program: Program, point: int) -> bool:
    ahead = [point + 1] if isinstance(program.instructions[point], Pick) else []
    for each in ahead:
        if not isinstance(program.instructions[each], Draw | Pick | Split):
            ahead += [following for following in program.successors[each] if following not in ahead]
    return any(isinstance(program.instructions[each], Split) for each in ahead)


def _sources_of_the_pair(program: Program) -> list[frozenset[str]]:
    """Before each instruction, the names whose values may go into a hand that is split."""
    sources = [frozenset[str]()] * len(program.instructions)

    def through(lets: tuple[Let, ...], names: frozenset[str]) -> frozenset[str]:
        for name, value in reversed(lets):
            names = names - {name} | free_names(value) if name in names else names
        return names

    def before(point: int) -> frozenset[str]:
        here = program.instructions[point]
        if isinstance(here, Branch):
            return frozenset[str]().union(*(through(way.lets, sources[way.target]) for way in here.exits))
        after = sources[point + 1] if point else frozenset()
        match here:
            case Split():
                return free_names(here.hand)
            case Let():
                return through((here,), after)
            case Pick(among=among) if among:
                return through((Let(here.name, among),), after)
            case Draw() | Pick():
                return after - {here.name}
        return after

    earlier = None
    while earlier != sources:
        earlier = sources.copy()
        for point in reversed(range(len(sources))):
            sources[point] = before(point)
    return sources
