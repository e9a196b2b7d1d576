"""A worked win, loss and tie."""

from __future__ import annotations

from collections.abc import Sequence

from certify.analysis.playing.illustrations import Step, WorkedRound
from certify.analysis.wagers.pay_lines import before_cap, event_name
from certify.analysis.wagers.settlement import UNSETTLED, net_of, unlisted_in
from certify.analysis.wagers.study import Study
from certify.evaluate.numbers import total, value_at
from certify.evaluate.values import show
from certify.play.events import Event
from certify.rules.model import OUTCOME


def worked_rounds(study: Study, wager: str) -> tuple[WorkedRound, ...]:
    """For each result, a shortest round that ends in the likeliest way to get it."""
    bet = study.select([wager])[0]
    solved = study.solve(bet)
    settled, chances = (
        study.settlements(bet, solved.plan),
        solved.hands.unsplit if solved.hands else solved.probabilities,
    )
    by_result: dict[str, list[int]] = {"win": [], "loss": [], "tie": []}
    for end in (each for each in solved.example_ends() if not unlisted_in(settled[each])):
        net = value_at(net_of(settled[end]), study.point)
        by_result["win" if net > 0 else "loss" if net < 0 else "tie"].append(end)
    rounds = []
    for ends in by_result.values():
        if not ends:
            continue
        end = max(ends, key=lambda each: value_at(chances[each], study.point))
        rounds.append(worked_round(study, wager, end, solved.example(end)))
    return tuple(rounds)


def worked_round(study: Study, wager: str, end: int, events: Sequence[Event]) -> WorkedRound:
    bet = study.select([wager])[0]
    plan = study.solve(bet).plan
    settled = study.settlements(bet, plan)[end]
    lines = [pair for pair in zip(bet.wager.parts, settled, strict=True) if pair[1].rule != UNSETTLED]
    paid = [(part.name, event_name(bet, part, line), net_of((before_cap(line),))) for part, line in lines]
    if (withheld := total(line.withheld for line in settled)) != 0:
        paid.append(("payout limit", "Over the cap", -withheld))
    net = value_at(net_of(settled), study.point)
    return WorkedRound(
        result="win" if net > 0 else "loss" if net < 0 else "tie",
        steps=tuple(Step(*event) for event in events),
        outcome="" if (outcome := plan.state(end)[plan.layout.slots[OUTCOME]]) is None else show(outcome),
        settled=tuple((name, event, study.figure(result)) for name, event, result in paid),
        net=study.figure(net_of(settled)),
    )
