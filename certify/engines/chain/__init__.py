"""Any game that is small enough for a node for each state, with or without loops."""

from __future__ import annotations

from certify.engines.chain.solved import ChainPlan
from certify.engines.engine import Obstacle, Plan
from certify.play.knowledge import Player
from certify.play.round import Round

METHOD = "a graph of states"


def plan(round_: Round, player: Player) -> Plan | Obstacle:
    return Obstacle.because("a hand may be split") if round_.program.splits else ChainPlan(round_, player)
