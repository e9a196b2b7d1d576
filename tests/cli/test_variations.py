import json
import shlex

import pytest
from click.testing import CliRunner

from certify.api.comparing import compare
from certify.cli import commands
from tests.games import DIE, game


def run(line):
    return CliRunner().invoke(commands, shlex.split(line), catch_exceptions=False)


def data(line):
    return json.loads(run(f"{line} --format json").stdout)


def test_a_tuned_value_in_json():
    found = data("tune craps --for field_twelve --edge 2%")  # (4 - pay) / 36
    assert found["value"] == {"exact": "82/25", "value": 3.28}
    assert (found["option"], found["wager"], found["house_edge"]["exact"]) == ("field_twelve", "field", "1/50")


def test_an_irrational_value_is_never_called_exact():
    value = data("tune craps --for die.6 --wager total_12 --break-even")["value"]  # 31 w^2 = (5 + w)^2
    assert (value["exact"], value["polynomial"]) == (None, "6*die_6**2 - 2*die_6 - 5")
    six = data("sensitivity craps --wager total_12")["wagers"]["total_12"]["biases"][5]
    assert six["break_even"][0]["exact"] is None
    assert six["break_even_bias"][0]["value"] == pytest.approx(31**-0.5 - 1 / 6)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("tune craps --for field_twelve --edge 50%", "unreachable-edge"),
        ("tune craps --for field_twelve", "bad-setting"),
        ("tune craps --for field_twelve --edge two", "bad-number"),
        ("tune craps --for field_twelve --edge 4%..2%", "bad-range"),
        ("tune craps --for field_twelve --edge 2% --top 3", "bad-setting"),
        ("tune craps --for field_twelve --edge 2% --wager pass", "no-effect"),
        ("tune craps --for feild --edge 2%", "unknown-option"),
        ("tune craps --for die.7 --edge 2%", "unknown-option"),
        ("tune craps --for commission --edge 2%..3% --wager buy_4", "not-a-pay"),
        ("sensitivity craps --bias 100%", "bad-setting"),
        ("compare craps --variant nothing", "unknown-variant"),
        ("compare craps --wager nothing", "unknown-wager"),
        ("compare craps --set field_two", "bad-setting"),
        ("compare craps --sweep nothing=1..2", "unknown-option"),
        ("compare craps --sweep field_two=1..2:0", "bad-range"),
        ("compare craps --sweep field_two=1..99999999", "too-large"),
        ("compare craps -o chart.png", "bad-output"),
    ],
)
def test_bad_input(line, code):
    done = run(line)
    assert done.exit_code == 2
    assert f"error[{code}]" in done.stderr


def test_a_comparison_keeps_a_rule_sets_text_as_text(tmp_path):
    rules = game(
        DIE,
        "options: {odds: 1}",
        "variants: {<script>: {odds: 2}}",
        "phases: {throw: {roll: {face: 1}, end: done}}",
        "wagers: {main: {title: <script>, pays: {done: odds if face > 4 else -1}}}",
    )
    compare(rules, variants=["<script>"], sweep=("odds", "1..3"), output=tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert page.count("<svg") == 2
    assert "−33.3333%" in page


@pytest.mark.slow
def test_a_comparison_as_pdf(tmp_path):
    assert run(f"compare lightning-craps -o {tmp_path / 'both.pdf'}").exit_code == 0
    assert (tmp_path / "both.pdf").read_bytes().startswith(b"%PDF")
