from functools import cache

import pytest

import certify


@pytest.fixture(scope="session")
def rules_of():
    """Loads each bundled game once."""
    return cache(certify.load)
