"""Each mistake in mistakes.yaml is refused with its cause, its place and a hint."""

import re
from pathlib import Path
from textwrap import indent

import pytest
import yaml

import certify

MARK = "»"
MISTAKES = yaml.load(Path(__file__).with_name("mistakes.yaml").read_text(encoding="utf-8"), Loader=yaml.BaseLoader)
SOUND = {
    "format": "1",
    "title": "A game",
    "equipment": "{die: {sides: 6}}",
    "phases": "{throw: {roll: {dice: 2}, end: thrown}}",
    "wagers": "{main: {pays: {otherwise: 1 to 1}}}",
}
HIGH_CARD = """
equipment: {deck: {decks: 1}}
phases:
  deal:
    deal: {player: 1, dealer: 1}
    face_down: [dealer]
    let: {lead: player.rank - dealer.rank}
    cases:
      - {when: dealer.rank == 14, let: {ace_down: true}, goto: decide}
      - {when: otherwise, let: {ace_down: false}, goto: decide}
  decide:
    choose: {action: {play: true, fold: true, double: player.rank < 14}}
    end: shown
"""


def rule_set(mistake):
    text = mistake.get("file", "").rstrip() + "\n"
    if "deal" in mistake:
        text += f"equipment: {mistake.get('equipment', '{deck: {decks: 1}}')}\n"
        text += f"phases:\n  deal:\n{indent('deal: ' + mistake['deal'], '    ')}\n    end: dealt\n"
    if "strategy" in mistake:
        text += f"{HIGH_CARD}strategies:\n  stated:\n    {mistake['strategy']}\n"
    if "when" in mistake:
        text += f"wagers:\n  main:\n    pays:\n      - when: {mistake['when']}\n        pay: 1 to 1\n"
        text += "      - {when: otherwise, pay: lose}\n"
    if "pay" in mistake:
        text += f"wagers:\n  main:\n    pays:\n      otherwise: {mistake['pay']}\n"
    if "wager" in mistake:
        text += f"wagers:\n  main:\n{indent(mistake['wager'], '    ')}\n"
    if "phase" in mistake:
        text += f"phases:\n  throw:\n{indent(mistake['phase'], '    ')}\n"
    missing = [key for key in SOUND if not re.search(rf"^{MARK}?{key}:", text, re.MULTILINE)]
    return text + "".join(f"{key}: {SOUND[key]}\n" for key in missing)


def analyze(text):
    rules = certify.loads(text)
    return certify.analyze(rules, strategy="stated" if "stated" in rules.strategies else None)


@pytest.mark.parametrize(
    "sound",
    [
        {},
        {"when": "sum(dice) == 7"},
        {"pay": "7 to 6"},
        {"deal": "{card: 1}", "when": "card.rank == 14"},
        {"strategy": "action: \"'double' if player.rank == 13 else 'fold'\""},
    ],
    ids=str,
)
def test_the_frame_itself_is_sound(sound):
    assert list(analyze(rule_set(sound)).wagers) == ["main"]


@pytest.mark.parametrize("name", MISTAKES)
def test_mistake(name):
    mistake = MISTAKES[name]
    before, after = rule_set(mistake).split(MARK)
    with pytest.raises(certify.InputError) as caught:
        analyze(before + after)
    diagnostic = caught.value.diagnostic
    place = (before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1)
    assert diagnostic.code == mistake["code"], str(diagnostic)
    assert (diagnostic.span.line, diagnostic.span.column) == place, str(diagnostic)
    assert diagnostic.hint, str(diagnostic)
    assert mistake.get("hint", "") in diagnostic.hint
    assert mistake.get("says", "") in diagnostic.message
    assert re.search(mistake.get("shows", ""), "\n".join(diagnostic.notes)), str(diagnostic)
