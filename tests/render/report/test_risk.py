import re
from fractions import Fraction as F

from certify.analysis.figures import Estimate, Exact
from certify.analysis.submission.dossier.assembly import compile_dossier
from certify.analysis.wagers.study import Study
from certify.render.report import render_html, risk
from certify.rules.loader import loads

GAME = """
format: 1
title: High
equipment: {die: {sides: 20}}
options: {needed: {default: 12}}
variants: {fair: {needed: 11}}
phases: {throw: {roll: {dice: 1}, end: thrown}}
wagers: {high: {pays: [{when: sum(dice) >= needed, pay: 1 to 1}, {when: otherwise, pay: lose}]}}
"""


def words(html):
    return " ".join(re.sub("<[^>]+>", " ", html).split())


def test_each_variant_has_its_hour_and_its_match():
    text = words(render_html(compile_dossier(Study(loads(GAME)))))
    doubling = 1 / (1 + (11 / 9) ** 20)  # the gambler's ruin, which in a fair game lasts 20 x 20 rounds
    assert f"as reported 10.0000% 100 rolls 100.00 100.00 20 {doubling:.2%}" in text
    assert "fair 0.0000% 100 rolls 100.00 0.00 20 50.00% 400.00" in text
    assert re.search(r"10,000 &lt; 0.01% est\. .* −1,000 ", text)


def test_an_estimate_shows_both_bounds_unless_they_round_alike():
    def between(low, high):
        return Estimate(F(low), F(low), F(high), F(1), "bounded")

    assert words(risk.chance(between("0.25", "0.26"))) == "25.00% to 26.00% est."
    assert words(risk.chance(between("0.25", "0.250001"))) == "25.00% est."
    assert words(risk.amount(between(1200, 1300))) == "1,200 to 1,300 est."
    assert words(risk.chance(Exact(1 - F(1, 10**9)))) == "&gt; 99.99%"
