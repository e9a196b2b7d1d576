"""The playbook and the tree say what the player knows, no less and no more."""

import certify
from certify.analysis.playing.strategy.playbook import playbook
from certify.analysis.wagers.study import Study

THREE_DOORS = """
format: 1
title: Three Doors
equipment: {die: {sides: 3}, coin: {sides: 2}}
phases:
  hide: {roll: {prize: 1 of die, flip: 1 of coin}, face_down: [prize, flip], goto: host}
  host:
    let:
      empty: "[door for door in [2, 3] if door != prize]"
      opened: min(empty) if flip == 1 else max(empty)
    goto: pick
  pick: {show: [opened], choose: {final: "without([1, 2, 3], [opened])"}, end: done}
wagers: {main: {pays: {done: 1 if final == prize else -1}}}
"""


def test_a_computed_name_that_was_shown_is_in_view():
    (play,) = playbook(Study(certify.loads(THREE_DOORS))).wagers.values()
    (decision,) = play.decisions
    assert (decision.in_view, decision.face_down) == (("opened",), ("prize", "flip"))


def test_a_tree_gives_no_value_to_what_is_still_unsettled():
    states = [node.state for node in certify.tree(certify.loads(THREE_DOORS)).nodes if "final = " in node.state]
    assert states
    assert all("prize hidden" in state for state in states)
