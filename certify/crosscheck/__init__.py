"""A literal interpreter, to hold the engine against. It shares only the syntax tree with it.

In reading order: `values`, `poker`, `functions` and `evaluation` give expressions their meaning; `equipment`, `memory`,
`play` and `wagers` say what happens in a round; `knowledge`, `equations` and `best_play` solve it, or with splits
`sight` and `splits`; `interpreter` joins them.
"""

from certify.crosscheck.budget import OutOfReach
from certify.crosscheck.interpreter import Interpretation, interpret, wager_ids

__all__ = ["Interpretation", "OutOfReach", "interpret", "wager_ids"]
