"""Asks every engine about a round, takes the cheapest plan, and keeps it for the rounds that can share it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from importlib import import_module
from typing import cast

from certify.diagnostics import InputError
from certify.engines.engine import Engine, Obstacle, Plan
from certify.play.knowledge import Player
from certify.play.needs import joined
from certify.play.round import Round

ENGINES = ("chain", "hands", "shoe")  # the folders, the most general first; of equal costs the first wins


class Planner:
    def __init__(self, names: Sequence[str] | None = None) -> None:
        self.engines = [cast(Engine, import_module(f"certify.engines.{name}")) for name in names or ENGINES]
        self._plans: dict[Hashable, list[Plan]] = {}

    def plan(self, round_: Round) -> Plan:
        made = self._plans.setdefault(_key(round_), [])
        for plan in made:
            will_do = plan.lists_states or plan.round.in_detail or not round_.in_detail or plan.cost_for(round_) < 1
            if will_do and plan.serves(round_):
                return plan
        made.append(self._cheapest(round_))
        return made[-1]

    def prepare(self, rounds: Sequence[Round]) -> None:
        """Makes one plan for the rounds that differ only in how they read the same names."""
        together: dict[Hashable, Round] = {}
        for each in rounds:
            first = together.get(key := _key(each), each)
            at_finish = joined(first.at_finish, each.at_finish)
            together[key] = each._replace(at_finish=at_finish, reads=first.reads | each.reads)
        for each in together.values():
            self.plan(each)

    def _cheapest(self, round_: Round) -> Plan:
        player = Player(round_)
        offers = {engine.METHOD: engine.plan(round_, player) for engine in self.engines}
        obstacles = {method: offer for method, offer in offers.items() if isinstance(offer, Obstacle)}
        plans = {method: offer for method, offer in offers.items() if isinstance(offer, Plan)}
        for method in sorted(plans, key=lambda each: plans[each].cost_for(round_)):
            try:
                plans[method].ends  # noqa: B018 (the work is done now, while another plan can still be tried)
            except Obstacle as obstacle:
                obstacles[method] = obstacle
                continue
            except InputError as error:
                if error.diagnostic.code == "too-large":
                    placed = ((name, each.diagnostic) for name, each in obstacles.items() if each.diagnostic.span)
                    error.noting(*(f"{name} cannot be used, because {why.message}" for name, why in placed))
                raise
            later = list(offers)[list(offers).index(method) + 1 :]
            plans[method].passed_over = {name: obstacles.get(name) for name in later}
            plans[method].method = method
            return plans[method]
        raise list(obstacles.values())[-1]  # that of the last plan tried, if any was


def _key(round_: Round) -> Hashable:
    read = frozenset((name, need.attributes) for name, need in round_.at_finish.items())
    settings = (tuple(each.items()) for each in (round_.constants, round_.given, round_.stocks, round_.written_orders))
    return (round_.program, read, round_.named_suits, *settings)
