from certify.analysis.wagers.edges import analyze
from certify.analysis.wagers.study import Study
from certify.rules.settings import parse_setting
from tests.games import DIE, game, only_wager, refusal

COUNTERS = """
    options: {prize: 1, target: 6}
    phases:
      throw:
        roll: {d: 1}
        let: {ones: "min(ones + (1 if d == 1 else 0), 9)", twos: "min(twos + (1 if d == 2 else 0), 9)"}
        cases: [{when: d == target, end: over}, {when: otherwise, goto: throw}]
    wagers:
      ones: {given: {ones: 0}, pays: {over: ones * prize}}
      more_ones: {given: {ones: 0}, pays: [{when: ones > 2, pay: 9}, {when: otherwise, pay: lose}]}
      twos: {given: {twos: 0}, pays: {over: twos}}
"""


def graph_of(study, wager):
    analyze(study)
    return study.solve(study.bets[wager]).plan.graph


def test_wagers_that_read_other_names_do_not_multiply_each_others_states():
    study = Study(game(DIE, COUNTERS))
    assert len(graph_of(study, "twos").nodes) == 10 + 10
    assert graph_of(study, "ones") is graph_of(study, "more_ones")


def test_a_change_of_pays_keeps_the_graph_and_a_change_of_rules_does_not():
    study = Study(game(DIE, COUNTERS))
    graph = graph_of(study, "ones")
    assert graph_of(study.varied(settings=[parse_setting("prize", "2")]), "ones") is graph
    assert graph_of(study.varied(settings=[parse_setting("target", "5")]), "ones") is not graph


def test_a_counter_that_nothing_reads_is_harmless_and_one_that_is_read_is_named():
    phases = """
        phases:
          throw: {roll: {d: 1}, let: {n: n * 9}, cases: [{when: d == 6, end: six}, {when: otherwise, goto: throw}]}
    """
    assert only_wager(DIE, phases, "wagers: {main: {given: {n: 1}, pays: {six: 1}}}").expected_length.value == 6
    problem = refusal(DIE, phases, "wagers: {main: {given: {n: 1}, pays: {six: n % 10 + n // 7}}}")
    assert (problem.code, "`n`" in problem.message) == ("endless-counter", True)


def test_a_name_may_be_spelled_as_a_function_is():
    wager = only_wager(
        DIE,
        "define: {total(dice): sum(dice)}",
        "phases: {a: {roll: {d: 2}, let: {total: total(d)}, end: x}}",
        "wagers: {main: {pays: {x: total}}}",
    )
    assert wager.expected_net.value == 7
