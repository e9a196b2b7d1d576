"""Each engine, alone, against the literal interpreter on every small game that it accepts."""

import pytest
import yaml

import certify
from certify import cache, crosscheck
from certify.analysis.wagers.edges import analyze
from certify.analysis.wagers.study import Study
from certify.diagnostics import BeyondExact
from certify.engines.planner import ENGINES, Planner
from tests.crosscheck import generator
from tests.crosscheck.agreement import LENGTHS_UP_TO, attempt, compare_wager
from tests.crosscheck.split_games import split_game
from tests.engines import short_decks

QUICK_SHAPES = ("a showdown with no card in view",)


def small_games(batch):
    """The first batch is quick, and has something for every engine."""
    for genre in generator.GENRES:
        for seed in range(500 + 4 * batch, 502 + 4 * batch + 2 * bool(batch)):
            yield generator.as_text(generator.document(genre, seed)), 30_000
    shapes = list(short_decks.SHAPES)[batch - 1 :: 6] if batch else QUICK_SHAPES
    for shape in shapes:
        yield yaml.safe_dump(short_decks.document(shape, "ten cards"), sort_keys=False), 1_500_000
    yield split_game(100 + batch), 10**8


@pytest.mark.parametrize("batch", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 7))])
@pytest.mark.parametrize("engine", ENGINES)
def test_an_engine_agrees_with_the_interpreter(engine, batch):
    accepted = 0
    for text, budget in small_games(batch):
        rules = certify.loads(text)
        study = Study(rules)
        study.memo.planner = Planner([engine])
        for id in crosscheck.wager_ids(rules):
            with cache.disabled():
                found = attempt(analyze, study, [id])
            if isinstance(found, BeyondExact):
                continue
            try:
                literal = attempt(crosscheck.interpret, rules, id, lengths_up_to=LENGTHS_UP_TO, budget=budget)
            except crosscheck.OutOfReach:
                continue
            assert isinstance(found, certify.InputError) == isinstance(literal, certify.InputError), text
            if not isinstance(found, certify.InputError) and not literal.tie_left_open:
                compare_wager(found.wagers[id], literal)
                accepted += 1
    assert accepted or batch, "no small game is of this engine's kind: add one to `small_games`"
