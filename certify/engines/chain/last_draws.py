"""A draw is *last* when later draws are the same whichever cards it takes. Its results then need only be grouped."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

from certify import limits, progress
from certify.engines.chain import poker_counts, running_totals
from certify.engines.chain.known_steps import KnownSteps
from certify.evaluate.numbers import Weight
from certify.evaluate.rankings import Ranking
from certify.evaluate.values import Value
from certify.play.dealer import Dealer, Drawing
from certify.play.equipment import Classes, Shoe, draws, number_of_draws
from certify.play.needs import Need, shoe_name, totals_of
from certify.play.state import State

if TYPE_CHECKING:
    from certify.engines.chain.last_deal import LastDeal

_MANY_STATES = 8  # that make the same draw, from which its steps are remembered
LARGE_DEAL = 600  # hands, from which numpy repays its start-up
_NUMPY_GAIN = 60  # how many hands numpy weighs in the time of one branch

Groups = list[tuple[Value, Weight]]


class LastDraw:
    """One draw of the program, of one size. It is `repeated` unless it opens the round."""

    def __init__(self, dealer: Dealer, drawing: Drawing, classes: Classes, *, repeated: bool) -> None:
        self.layout, self.drawing, self.classes = dealer.layout, drawing, classes
        self.slot, self.shoe_slot = dealer.slots[drawing.name], dealer.slots.get(shoe_name(drawing.equipment))
        self.shoe_after = self.layout.shoe_classes(drawing.then, drawing.equipment)
        self.need = self.layout.relevance.before[drawing.then].get(drawing.name, Need())
        many = classes.stock.replaced and drawing.size >= running_totals.MANY_DICE and drawing.verb == "roll"
        self.totals = totals_of(drawing.name, self.need) if many else None
        self.singles = [(item,) for item in classes.items]
        self.targets: dict[Hashable, dict[Value, int]] = {}  # by the rest of the state, where each result leads
        self.shortcuts: set[str] = set()
        self._rolls: Groups = []
        self._known: KnownSteps | None = None
        self.dealer, self._drawn = dealer, 0
        self._in_numpy: LastDeal | None = None
        fits = not classes.stock.replaced and sum(classes.full) ** drawing.size < 2**63
        hands = number_of_draws(classes, classes.full, drawing.size) if fits else 0
        self.is_large = repeated and LARGE_DEAL < hands <= limits.BRANCHES.most

    def by_poker_hand(self, left: tuple[Weight, ...]) -> Ranking | None:
        if self.classes.stock.replaced:
            return None
        return poker_counts.ranking_counted(self.classes, left, self.drawing.size, self.drawing.name, self.need)

    def cost(self, left: tuple[Weight, ...]) -> int:
        """For each state that draws, in branches."""
        if self.by_poker_hand(left):
            return 1
        results = number_of_draws(self.classes, left, self.drawing.size)
        if self.classes.stock.replaced and (self.totals is not None or results <= limits.BRANCHES.most):
            return len(self.grouped(left))
        return results // _NUMPY_GAIN if self.is_large else results

    def branches(self, state: State, shoe: Shoe | None, arrive: Callable[[int, State], int]) -> dict[int, Weight]:
        """The number of ways to reach each node. `arrive` gives the node of a state at which play stops."""
        drawing, rest, left = self.drawing, state.copy(), shoe.left if shoe else self.classes.full
        rest[self.slot] = None
        if shoe and self.shoe_slot is not None:
            unseen = shoe.unseen - drawing.size * drawing.turned_up
            rest[self.shoe_slot] = Shoe(self.shoe_after, (sum(left) - drawing.size,), unseen)

        def given(drawn: Value) -> int:
            after = rest.copy()
            after[self.slot] = drawn
            return arrive(self.dealer.advance(drawing.then, after), after)

        found: dict[int, Weight] = {}
        if not shoe and (known := self._known_steps()):
            for (point, changes), ways in known.effects(rest).items():
                after = rest.copy()
                for slot, value in changes:
                    after[slot] = value
                target = arrive(point, after)
                found[target] = found.get(target, 0) + ways
            return found
        if not shoe:
            for drawn, ways in self.grouped(left):
                target = given(drawn)
                found[target] = found.get(target, 0) + ways
            return found
        key = self.layout.key(drawing.then, rest)
        if self.is_large and not self.by_poker_hand(left):
            return self.in_numpy().branches(left, rest, key, given)
        targets = self.targets.setdefault(key, {})
        for drawn, ways in zip(self.singles, left, strict=True) if drawing.size == 1 else self.grouped(left):
            if ways:
                target = targets[drawn] if drawn in targets else targets.setdefault(drawn, given(drawn))
                found[target] = found.get(target, 0) + ways
        return found

    def _known_steps(self) -> KnownSteps | None:
        self._drawn += 1
        if self._drawn == _MANY_STATES:
            self._known = KnownSteps(self.dealer, self.slot, self.drawing.then, self.grouped(self.classes.full))
        if self._known and not self._known.is_worth_it:
            self._known = None
        return self._known

    def grouped(self, left: tuple[Weight, ...]) -> Groups:
        """The results, those with the same readings as one."""
        if self._rolls:
            return self._rolls
        drawing, classes = self.drawing, self.classes
        results = ((drawn, ways) for drawn, ways, _ in draws(classes, left, drawing.size, with_rest=False))
        if ranking := self.by_poker_hand(left):
            self.shortcuts.add("poker_counts")
            results = (each for each in poker_counts.ranked_hands(ranking, classes, drawing.size))
        elif self.totals is not None:
            self.shortcuts.add("running_totals")
            results = (
                each for each in running_totals.rolled_by_totals(self.layout, classes, drawing.size, self.totals)
            )
        representatives = self.layout.representatives(drawing.then, drawing.name)
        groups: dict[Value, Weight] = {}
        for done, (drawn, ways) in enumerate(results, 1):
            value = representatives[drawn[0] if drawing.verb == "spin" else drawn]
            groups[value] = groups.get(value, 0) + ways
            if not done % 20_000:
                progress.report(f"listing each `{drawing.name}`", done / number_of_draws(classes, left, drawing.size))
        if classes.stock.replaced:
            self._rolls = list(groups.items())
        return list(groups.items())

    def in_numpy(self) -> LastDeal:
        if self._in_numpy is None:
            from certify.engines.chain.last_deal import LastDeal

            self._in_numpy = LastDeal(self.layout, self.classes, self.drawing)
            self.shortcuts |= {"last_deal", "showdown"} if self._in_numpy.cases.ladders else {"last_deal"}
        return self._in_numpy
