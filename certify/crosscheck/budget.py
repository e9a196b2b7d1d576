"""A limit on work, counted in steps and not in seconds, so that a game is within reach everywhere or nowhere."""

from __future__ import annotations


class OutOfReach(Exception):
    """The interpreter cannot finish this game. That says nothing against the rule set."""


class Budget:
    def __init__(self, steps: float) -> None:
        self.left = steps

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfReach("the game is too large to go through literally")
