"""Which shortcuts the engine took for each wager, and what stood in the way of the others."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from certify.analysis.records import Mechanism
from certify.analysis.wagers.study import Study
from certify.engines.hands.roles import cheapest_count
from certify.evaluate.values import Card
from certify.play.graph import StateGraph
from certify.play.program import Draw
from certify.play.round import Round


def mechanisms_of(study: Study, ids: Sequence[str] | None = None) -> Mapping[str, tuple[Mechanism, ...]]:
    return {bet.id: tuple(_mechanisms(study.solve(bet).graph, study.round_of(bet))) for bet in study.select(ids)}


def _mechanisms(graph: StateGraph, round_: Round) -> Iterator[Mechanism]:
    layout, program = graph.player.layout, graph.player.program
    needs = [pair for before in layout.outlook.before for pair in before.items()]
    yield Mechanism("equal states merged", True, f"{len(graph.splits.spots if graph.splits else graph.nodes):,} nodes")
    unread = sorted({let.name for let in program.lets} - {name for name, _ in needs})
    yield Mechanism("unread names dropped", bool(unread), ", ".join(unread) or "every name that is set is read")
    texts = {each.span.text for name, need in needs for each in need.readings if name in each.span.text}
    read = sorted(texts, key=lambda text: (len(text), text))
    yield Mechanism("values merged by their readings", bool(read), "; ".join(read[:3]) or "each name is read whole")
    if not any(type(stock.items[0]) is Card for stock in layout.stocks.values()):
        return
    attributes = sorted({name for _, need in needs for name in need.attributes} - {"wild", "label"})
    merged = not {"rank", "suit"} <= {*attributes}
    yield Mechanism("cards merged", merged, f"cards are read by {' and '.join(attributes) or 'number'}")
    symmetry = graph.player.symmetry
    yield Mechanism("suit classes", bool(symmetry.points), _of_suits(graph, round_, attributes))
    late = sorted({draw.name for draw in program.draws if draw.face_down})
    draws = (point for point, each in enumerate(program.instructions) if isinstance(each, Draw))
    late += ["burnt cards"] * any(layout.outlook.is_burnt(point) for point in draws)
    yield Mechanism("cards drawn only when read", bool(late), ", ".join(late) or "every card is read as it is dealt")
    if graph.splits:
        yield Mechanism("split hands counted one at a time", True, "means add up over hands")
        return
    if graph.tables:
        yield from _of_tables(graph)
        return
    for module, name, condition in (
        ("last_deal", "last deal counted in numpy", "no deal after the first is both large and the last that matters"),
        (
            "showdown",
            "last hand counted as below, level or above",
            "no large last hand is only compared with a known one",
        ),
        (
            "poker_counts",
            "poker hands counted by ranks and flushes",
            "no deal from a whole deck is read only by poker()",
        ),
    ):
        yield Mechanism(name, module in graph.shortcuts, "" if module in graph.shortcuts else condition)
    yield Mechanism("tables of deals", False, graph.obstacle or "the game is quick without them")


def _of_suits(graph: StateGraph, round_: Round, attributes: list[str]) -> str:
    symmetry = graph.player.symmetry
    if symmetry.points:
        return "; ".join(f"{', '.join(group)} are interchangeable" for group in symmetry.groups)
    if "suit" not in attributes:
        return "suits are not read, so they are merged outright"
    if round_.named_suits:
        return f"the rules name {', '.join(sorted(round_.named_suits))}"
    return "the shoe is infinite" if symmetry.groups else "the suits differ in the shoe, or a tie is broken by suit"


def _of_tables(graph: StateGraph) -> Iterator[Mechanism]:
    tables = graph.tables
    assert tables
    widest = max(tables.stages, key=lambda stage: (stage.rows, stage.columns))
    columns = f", by each hand of {widest.columns}" if widest.columns else ""
    yield Mechanism(
        "tables of deals", True, f"{len(tables.stages)} stages; suit classes of {widest.rows} cards{columns}"
    )
    ways = {"sweep": "from a table of the hands that hold each set of cards", "listing": "from a list for each row"}
    used = sorted({ways[cheapest_count(stage, tables.deck.size)[1]] for stage in tables.stages if stage.last_hand})
    yield Mechanism(
        "last hand by inclusion and exclusion", bool(used), "; ".join(used) or "every card is in the tables"
    )
