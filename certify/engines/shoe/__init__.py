"""Games in which a hand can be split, dealt from one shoe.

The states of play are laid out once with the shoe left out, and runs of cards are then weighed by falling factorials.
"""

from __future__ import annotations

from certify.engines.engine import Obstacle, Plan
from certify.play.knowledge import Player
from certify.play.round import Round

METHOD = "split hands counted one at a time"


def plan(round_: Round, player: Player) -> Plan | Obstacle:
    if not round_.program.splits:
        return Obstacle.because("no hand is split")
    from certify.engines.shoe.solved import ShoePlan

    return ShoePlan(round_, player, METHOD)
