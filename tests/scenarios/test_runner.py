"""Each step of a scenario passes when it should, and can fail, saying what was there instead."""

import pytest
from checking.sample import edited

from rulewright.scenarios.suite import Suite
from support import write_ruleset

GIVEN = "given: {phase: main, seat 1: {hand: [hearts_4, clubs_1]}, seat 2: {hand: [hearts_2], gold: 9}}"
WIN = "play: [rest, rest]"
# Steps that pass, steps that fail, and words of the failure.
CASES = [
    ("play: play hearts_4", "play: play clubs_1", "`red`"),
    ("refused: play clubs_1", "refused: play hearts_4", "It is legal"),
    ("refused: play hearts_2", "refused: paly clubs_1", "Did you mean `play`?"),
    ("refused: play clubs_1", "refused: play clubs_9", "`clubs_9`"),
    ("{refused: play clubs_1, because: red}", "{refused: play clubs_1, because: blue}", "Found red"),
    ("refused: play clubs_1", "refused: PLAY", "the start of `play hearts_4`"),
    ("{refused: play clubs_1, because: red}", "{play: rest, because: red}", "beside `refused`"),
    ("expect: {active: 1}", "expect: {active: 2}", "It is seat 1's."),
    ("moves: [rest, play hearts_4]", "moves: [rest]", "Legal but not listed: play hearts_4"),
    ("offered: [rest, play]", "offered: [rest]", "Found play, rest"),
    ("asked: 1", "asked: 2", "Seat 1 is asked"),
    ("expect: opponent.gold == 9", "expect: opponent.gold == 8", "`opponent.gold` is 9"),
    ("expect: {seat 2: {hand: [hearts_2]}}", "expect: {seat 2: {hand: []}}", "It holds hearts_2"),
    ("expect: {pot: 0}", "expect: {pot: 1}", "It is 0"),
    ("hidden: {piece: hearts_2, from: 1}", "hidden: {piece: hearts_2, from: 2}", "It does."),
    ("known: {piece: hearts_2, to: 2}", "known: {piece: hearts_2, to: 1}", "It doesn't."),
    ("play: rest\n- said: 'Seat 1: rest'", "play: rest\n- said: play", "The log has: Seat 1: rest"),
    ("play: rest\n- not_said: play", "play: rest\n- not_said: rest", "no line"),
    (f"{WIN}\n- result: {{winners: 2, scores: [1, 10]}}", f"{WIN}\n- result: {{winners: 1}}", "Seat 2 wins"),
    (f"{WIN}\n- result: {{ending: rich}}", "result: {ending: rich}", "to be over"),
    ("do: pot = 3\n- expect: pot == 3", "do: pot = 1 / pot", "divides by zero"),
    ("expect: pot == 0", "expect: pto == 0", "Did you mean `pot`?"),
    ("play: rest\ndice: []", "play: rest\ndice: [3]", "dice to be used"),
    ("expect: hand_size == 2\noptions: {hand_size: 2}", "asked: 1\noptions: {hand_szie: 2}", "`hand_size`"),
]


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    """Saved as Notepad once did, in a file of which every other scenario fails."""
    folder = edited(tmp_path_factory.mktemp("game")).parent
    text = "---\n".join(
        f"name: {n}\n{GIVEN}\nsteps:\n- {steps}\n" for n, case in enumerate(CASES) for steps in case[:2]
    )
    (folder / "tests").mkdir()
    (folder / "tests" / "all.yml").write_bytes(text.replace("\n", " \r\n").encode("utf-16"))
    return Suite(folder)


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case[1] for case in CASES])
def test_a_step_passes_and_can_fail(suite, number):
    passing, failing = suite.scenarios[2 * number : 2 * number + 2]
    assert suite.run(passing).problems == ()
    (problem,) = suite.run(failing).problems
    assert CASES[number][2] in f"{problem.message} {problem.hint}"
    assert problem.line > failing.span.line + 1


def test_a_refused_move_with_choices_left_off_stands_for_every_way_to_go_on(tmp_path):
    rules = """
        counters: {total: {}}
        phases: {round: {turns: forever, offer: add}}
        actions:
          add: {choose: {pair: 2 of (1 to 3), times: 1 to 2}, requires: {small: sum(pair) < 5}, do: total += times}
        endings: {done: {when: total > 20, outcome: draw}}
    """
    write_ruleset(tmp_path, rules)
    (tmp_path / "tests").mkdir()
    moves = ["add 2 3", "add 1", "add 2 1"]
    text = "---\n".join(f"name: {move}\nsteps: [refused: {move}]\n" for move in moves)
    (tmp_path / "tests" / "all.yaml").write_text(text, encoding="utf-8")
    suite = Suite(tmp_path)
    hints = [[problem.hint for problem in suite.run(scenario).problems] for scenario in suite.scenarios]
    assert hints == [[], [], ["It is the start of `add 1 2 1`, which is legal."]]
