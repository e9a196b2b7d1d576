"""Which shortcuts the engine took for each wager, and what stood in the way of the others."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from certify.analysis.wagers.bets import Bet
from certify.analysis.wagers.study import Study
from certify.diagnostics import BeyondExact
from certify.engines.engine import Mechanism, Plan
from certify.evaluate.values import Card
from certify.play.needs import Need
from certify.play.program import Draw
from certify.play.round import Round


def mechanisms_of(study: Study, ids: Sequence[str] | None = None) -> Mapping[str, tuple[Mechanism, ...]]:
    def of(bet: Bet) -> tuple[Mechanism, ...]:
        try:
            return tuple(_mechanisms(study.solve(bet).plan, study.round_of(bet)))
        except BeyondExact as error:
            return (Mechanism("simulation", True, error.diagnostic.message),)

    return {bet.id: of(bet) for bet in study.select(ids)}


def _mechanisms(plan: Plan, round_: Round) -> Iterator[Mechanism]:
    layout, program = plan.layout, plan.program
    needs = [pair for before in layout.relevance.before for pair in before.items()]
    yield Mechanism("equal states merged", True, f"{plan.size:,} nodes, by {plan.method}")
    yield from (Mechanism(name, True, detail) for name, detail in plan.round.shortcuts)
    if growing := plan.round.unbounded:
        sizes = (f"`{name}`" + (f", listed below {size:,}" if size else "") for name, size in growing.items())
        yield Mechanism("means carried in place of values", True, "; ".join(sizes))
    unread = sorted({let.name for let in program.lets} - {name for name, _ in needs})
    yield Mechanism("unread names dropped", bool(unread), ", ".join(unread) or "every name that is set is read")
    texts = {each.span.text for name, need in needs for each in need.readings if name in each.span.text}
    read = sorted(texts, key=lambda text: (len(text), text))
    yield Mechanism("values merged by their readings", bool(read), "; ".join(read[:3]) or "each name is read whole")
    has_cards = any(type(stock.items[0]) is Card for stock in layout.stocks.values())
    yield from _of_cards(plan, round_, needs) if has_cards else ()
    yield from plan.mechanisms()
    for method, obstacle in plan.passed_over.items():
        if not obstacle or obstacle.diagnostic.span:
            yield Mechanism(
                method, False, obstacle.diagnostic.message if obstacle else "the game is quick without them"
            )


def _of_cards(plan: Plan, round_: Round, needs: list[tuple[str, Need]]) -> Iterator[Mechanism]:
    layout, program = plan.layout, plan.program
    attributes = sorted({name for _, need in needs for name in need.attributes} - {"wild", "label"})
    merged = not {"rank", "suit"} <= {*attributes}
    yield Mechanism("cards merged", merged, f"cards are read by {' and '.join(attributes) or 'number'}")
    symmetry = plan.player.symmetry
    yield Mechanism("suit classes", bool(symmetry.points), _of_suits(plan, round_, attributes))
    late = sorted({draw.name for draw in program.draws if draw.face_down})
    draws = (point for point, each in enumerate(program.instructions) if isinstance(each, Draw))
    late += ["burnt cards"] * any(layout.relevance.is_burnt(point) for point in draws)
    yield Mechanism("cards drawn only when read", bool(late), ", ".join(late) or "every card is read as it is dealt")


def _of_suits(plan: Plan, round_: Round, attributes: list[str]) -> str:
    symmetry = plan.player.symmetry
    if symmetry.points:
        return "; ".join(f"{', '.join(group)} are interchangeable" for group in symmetry.groups)
    if "suit" not in attributes:
        return "suits are not read, so they are merged outright"
    if round_.named_suits:
        return f"the rules name {', '.join(sorted(round_.named_suits))}"
    return "the shoe is infinite" if symmetry.groups else "the suits differ in the shoe, or a tie is broken by suit"
