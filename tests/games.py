"""Short ways to write a small game inside a test."""

import textwrap

import pytest

import certify

DIE = "equipment: {die: {sides: 6}}"


def game(*pieces):
    return certify.loads("format: 1\ntitle: Test\n" + "\n".join(map(textwrap.dedent, pieces)))


def only_wager(*pieces, **setup):
    (wager,) = certify.analyze(game(*pieces), **setup).wagers.values()
    return wager


def refusal(*pieces, **setup):
    with pytest.raises(certify.InputError) as caught:
        certify.analyze(game(*pieces), **setup)
    return caught.value.diagnostic
