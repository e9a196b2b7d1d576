from functools import cache

import pytest

import certify


@pytest.fixture(scope="session")
def rules_of():
    """Loads each bundled game once."""
    return cache(certify.load)


@pytest.fixture(scope="session")
def analyzed(rules_of):
    """Analyzes every wager of a bundled game once, as it stands."""
    return cache(lambda game: certify.analyze(rules_of(game)))
