"""Puts off the opening draws that only the pays read, so that play need not carry them.

A pool that is then only asked what it holds, as in `card in lucky`, is drawn as far as the answer and no further.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice, repeat

from certify.evaluate.compiler import Compiler, Evaluator
from certify.evaluate.numbers import Weight
from certify.evaluate.values import Card, Pool, Table, Value, cards_among, identity, pool
from certify.play.dealer import Dealer, FewerDraws
from certify.play.equipment import Classes, Stock, draws
from certify.play.needs import Need, Needs, joined, needs_of
from certify.play.program import FINISH, SKIP, Arm, Branch, Draw, Let, Shuffle, expressions_of
from certify.play.round import Asking, Round
from certify.play.state import State, attempt
from certify.rules import syntax
from certify.rules.syntax import Expression

LATE = "draws put off until they are read"


def drawn_late(round_: Round) -> Round | None:
    program = round_.program
    if program.choice_ahead or round_.coarser or any(each.face_down for each in program.draws):
        return None
    late = _movable(round_)
    moved = [each for point in late if isinstance(each := program.instructions[point], Draw)]
    only_asked = (each for each in moved if sum(other.equipment == each.equipment for other in program.draws) == 1)
    read = frozenset[str]().union(
        *(syntax.free_names(e) for p in late for e in expressions_of(program.instructions[p]))
    )
    pools = [
        (each, _askings(each.name, round_.reads))
        for each in only_asked
        if each.verb == "deal" and each.name not in read
    ]
    last, askings = next(
        (pair for pair in pools if pair[1] is not None and not round_.stocks[pair[0].equipment].replaced), (None, None)
    )
    if not moved or (last is None and len(moved) == len(program.draws)):
        return None
    late.sort(key=lambda point: program.instructions[point] is last)
    first = len(program.instructions)

    def kept(point: int) -> object:
        here = program.instructions[point]
        if isinstance(here, Branch):
            return here._replace(exits=tuple(arm._replace(target=arm.target or first) for arm in here.exits))
        return SKIP if point in late else here

    closing = Branch((Arm(None, (), FINISH),), False, moved[0].span)
    rewritten = replace(
        program,
        instructions=[*map(kept, range(first)), *(program.instructions[point] for point in late), closing],  # type: ignore[list-item]
        phases=[*program.phases, *(program.phases[point] for point in (*late, late[-1]))],
        returns={**program.returns, **{first + at: program.returns[point] for at, point in enumerate(late)}},
    )
    told = f"`{'`, `'.join(each.name for each in moved)}`" + (f"; of `{last.name}`, only what is asked" if last else "")
    round_ = round_._replace(program=rewritten, shortcuts=(*round_.shortcuts, (LATE, told)))
    if last is None or askings is None:
        return round_
    point = first + len(late) - 1
    return round_._replace(asked={point: askings}, coarser={point: _by_pattern(round_, last)})


def _movable(round_: Round) -> list[int]:
    program = round_.program
    settings = Counter([each.name for each in program.lets] + [each.name for each in program.draws])
    late = [
        p
        for p in program.opening_steps
        if isinstance(e := program.instructions[p], Draw | Let) and settings[e.name] == 1
    ]
    while True:
        others = [each for point, each in enumerate(program.instructions) if point not in late]
        read = frozenset[str]().union(*(syntax.free_names(e) for each in others for e in expressions_of(each)))
        shoes = {e.equipment for e in others if isinstance(e, Draw | Shuffle) and e.equipment in round_.stocks}
        shoes = {name for name in shoes if not round_.stocks[name].replaced}
        steady, can_move = set[str](), []
        for point in program.opening_steps:
            here = program.instructions[point]
            inputs = frozenset[str]().union(*map(syntax.free_names, expressions_of(here))) & program.assigned
            name = getattr(here, "name", "")
            if point in late and name not in read and getattr(here, "equipment", "") not in shoes and inputs <= steady:
                can_move.append(point)
            steady |= {name} if settings[name] == 1 and name not in round_.given else set()
        if can_move == late:
            return late
        late = can_move


def _question(node: Expression, name: str) -> tuple[Expression, str | None] | None:
    """If the node asks the pool about some values: those, and the attribute."""
    operator, operands = getattr(node, "operator", ""), syntax.children(node)
    orders = [(0, 1)] if operator in ("in", "not in") else [(0, 1), (1, 0)] if operator == "count" else []
    for other, own in ((operands[a], operands[b]) for a, b in orders):
        whole = own.target if isinstance(own, syntax.Attribute) else own
        if whole == syntax.Name(node.span, name) and name not in syntax.free_names(other):
            return other, None if whole is own else getattr(own, "name", None)
    return None


def _askings(name: str, reads: frozenset[Expression]) -> list[Asking] | None:
    """None if the pool is read in any other way than by a question, or for its size."""
    found: list[Asking] = []

    def only_asks(node: Expression, inside: Sequence[syntax.Comprehension]) -> bool:
        if name not in syntax.free_names(node) or node == syntax.Call(
            node.span, "len", (syntax.Name(node.span, name),)
        ):
            return True
        if question := _question(node, name):
            values = question[0]
            for each in reversed(inside):
                values = replace(each, element=values, condition=syntax.Boolean(node.span, True), joins=False)
            found.append(Asking(values, question[1]))
            return name not in syntax.free_names(values)
        if isinstance(node, syntax.Comprehension):
            return only_asks(node.source, inside) and all(
                only_asks(e, [*inside, node]) for e in syntax.children(node)[1:]
            )
        return not isinstance(node, syntax.Name) and all(only_asks(each, inside) for each in syntax.children(node))

    return found if all(only_asks(each, ()) for each in reads) else None


def _by_pattern(round_: Round, draw: Draw) -> Needs:
    """Where any card is as likely to be in the pool, and a hand's are only counted in it, only repeats matter."""
    own, program = round_.stocks[draw.equipment], round_.program
    held = {each.order for each in cards_among(own.items)}
    if len(set(own.counts)) > 1 or any(
        c.order not in held for s in round_.stocks.values() for c in cards_among(s.items)
    ):
        return {}
    repeats: dict[str, Expression] = {}
    lucky = syntax.Name(draw.span, draw.name)

    def pattern(node: Expression) -> Expression:
        operator, operands = getattr(node, "operator", ""), syntax.children(node)
        hand = (
            next((each for each in operands if each != lucky), None)
            if operator == "count" and lucky in operands
            else None
        )
        if operator in ("len", "any", "all") and isinstance(each := operands[0], syntax.Comprehension):
            card = syntax.Name(node.span, each.variable)
            asks = [syntax.Comparison(node.span, sign, (card, lucky)) for sign in ("in", "not in")]
            counted = each.condition in asks and each.element == card
            hand = (
                each.source
                if counted or (each.element in asks and isinstance(each.condition, syntax.Boolean))
                else None
            )
        if not (isinstance(hand, syntax.Name) and hand.name in program.card_names):
            return syntax.with_children(node, pattern)
        copies = syntax.Call(node.span, "count", (hand, syntax.Name(node.span, "#0")))
        repeats[hand.name] = syntax.Comprehension(node.span, copies, "#0", hand, syntax.Boolean(node.span, True))
        return syntax.Name(node.span, "#")  # unknown, so that no reading of the hand spans it

    reads = list(map(pattern, round_.reads))
    if (
        len(repeats) != 1
        or any(draw.name in syntax.free_names(each) for each in reads)
        or repeats.keys() & syntax.free_names(draw.size)
    ):
        return {}
    needs = joined(*(needs_of(each, program, fixed=False) for each in (*reads, *repeats.values())))
    return {name: needs.get(name, Need()) for name in repeats}


def asked_draws(round_: Round, dealer: Dealer) -> tuple[dict[int, FewerDraws], dict[str, Value]]:
    """And the constants that the questions read."""
    names = {name for each in round_.asked.values() for asking in each for name in syntax.free_names(asking.values)}
    constants = {name: round_.read_constants[name] for name in sorted(names - dealer.slots.keys())}
    compiler = Compiler(dealer.slots, constants)
    return {
        point: partial(_answers, [(compiler.value(each.values), each.attribute) for each in askings])
        for point, askings in round_.asked.items()
    }, constants


def _singles(value: Value | None) -> Iterator[Hashable]:
    if type(value) is tuple or type(value) is Table:
        yield from chain.from_iterable(map(_singles, value.cells if type(value) is Table else value))
    elif value is not None:
        yield identity(value)


def _answers(
    questions: Sequence[tuple[Evaluator, str | None]],
    state: State,
    classes: Classes,
    left: tuple[Weight, ...],
    size: int,
) -> Iterator[tuple[Pool, Weight, tuple[Weight, ...]]]:
    asked = [(set(_singles(attempt(values, state))), attribute) for values, attribute in questions]
    kinds: dict[Hashable, list[tuple[Value, int]]] = {}
    for item, count in zip(classes.stock.items, classes.stock.counts, strict=True):
        shown = (identity(getattr(item, name) if name and type(item) is Card else item) for _, name in asked)
        answers = tuple(each if each in values else None for each, (values, _) in zip(shown, asked, strict=True))
        kinds.setdefault(answers, []).append((item, count.numerator))
    members = list(kinds.values())
    counts = tuple(sum(count for _, count in each) for each in members)
    numbered = Classes(Stock(tuple(range(len(members))), counts, False, None), frozenset({"label"}))
    for drawn, ways, _ in draws(numbered, counts, size, with_rest=False):
        copies = (
            (chain.from_iterable(repeat(*each) for each in members[at]), drawn.count(at)) for at in range(len(members))
        )
        yield pool(item for items, number in copies for item in islice(items, number)), ways, left
