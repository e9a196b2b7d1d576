from unittest.mock import patch

import pytest

import certify
from certify.engines.hands.listing import Listing
from tests.games import game

SHARED_BOARD = """
    equipment: {deck: {decks: 1, without: [2, 3, 4, 5, 6, 7, 8, 9]}}
    phases:
      deal: {deal: {mine: 2, board: 4, theirs: 2}, face_down: [theirs], goto: decide}
      decide: {choose: {bet: [1, 2]}, end: done}
    wagers:
      main:
        pays:
          - {when: poker(mine + board) > poker(theirs + board), pay: bet}
          - {when: otherwise, pay: -bet}
"""


@pytest.mark.slow
def test_a_cluster_counts_the_same_last_hands_as_this_machine(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setenv("CERTIFY_NO_CACHE", "1")
    at_home = certify.analyze(game(SHARED_BOARD))
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        patch.object(Listing, "count", side_effect=AssertionError("counted in this process")),
    ):
        away = certify.analyze(game(SHARED_BOARD), scheduler=cluster.scheduler_address, explain=True)
    assert away.wagers == at_home.wagers
    assert "from a list for each row" in [each.detail for each in away.mechanisms["main"]]
