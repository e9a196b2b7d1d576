"""A worked win, loss and tie."""

from __future__ import annotations

from collections.abc import Sequence

from certify.analysis.playing.illustrations import Step, WorkedRound
from certify.analysis.wagers.pay_lines import before_cap, event_name
from certify.analysis.wagers.settlement import UNSETTLED, net_of
from certify.analysis.wagers.study import Study
from certify.engines.shoe.examples import likely_round
from certify.evaluate.numbers import total, value_at
from certify.evaluate.values import show
from certify.play.events import Event
from certify.play.replay import Replay, shortest_path
from certify.rules.model import OUTCOME


def worked_rounds(study: Study, wager: str) -> tuple[WorkedRound, ...]:
    """For each result, a shortest round that ends in the likeliest way to get it."""
    bet = study.select([wager])[0]
    graph, policy, chain, _ = study.solve(bet)
    examples = policy.tables.examples() if policy.tables else {}
    settled = study.settlements(bet, graph)
    splits = policy.splits
    chances = splits.unsplit_ends if splits else {end: chain.ends[end] for end in examples or chain.ends}
    by_result: dict[str, list[int]] = {"win": [], "loss": [], "tie": []}
    for end in chances:
        net = value_at(net_of(settled[end]), study.point)
        by_result["win" if net > 0 else "loss" if net < 0 else "tie"].append(end)
    rounds = []
    for ends in by_result.values():
        if not ends:
            continue
        end = max(ends, key=lambda each: value_at(chances[each], study.point))
        if splits:
            events = likely_round(splits, end)
        elif end in examples:
            events = examples[end].events
        else:
            events = Replay(graph, shortest_path(lambda node: chain.nodes[node].targets, end.__eq__)).events
        rounds.append(worked_round(study, wager, end, events))
    return tuple(rounds)


def worked_round(study: Study, wager: str, end: int, events: Sequence[Event]) -> WorkedRound:
    bet = study.select([wager])[0]
    graph = study.solve(bet).graph
    settled = study.settlements(bet, graph)[end]
    lines = [pair for pair in zip(bet.wager.parts, settled, strict=True) if pair[1].rule != UNSETTLED]
    paid = [(part.name, event_name(bet, part, line), net_of((before_cap(line),))) for part, line in lines]
    if (withheld := total(line.withheld for line in settled)) != 0:
        paid.append(("payout limit", "Over the cap", -withheld))
    net = value_at(net_of(settled), study.point)
    return WorkedRound(
        result="win" if net > 0 else "loss" if net < 0 else "tie",
        steps=tuple(Step(*event) for event in events),
        outcome=show(graph.state(end)[graph.player.layout.slots[OUTCOME]]),
        settled=tuple((name, event, study.figure(result)) for name, event, result in paid),
        net=study.figure(net_of(settled)),
    )
