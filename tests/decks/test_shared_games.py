"""Scenarios that place different cards of the pool are played in one game, and mean what they would alone."""

from decks.duel import write_duel

from rulewright.scenarios.suite import Suite


def scenario(placed, expected, more=""):
    return f"name: One\n{more}given: {{phase: main, seat 1: {{hand: [{placed}]}}}}\nsteps:\n  - expect: {expected}\n"


def suite_of(folder, *scenarios):
    write_duel(folder)
    (folder / "duel/tests").mkdir()
    (folder / "duel/tests/all.yaml").write_text("---\n".join(scenarios), encoding="utf-8")
    suite = Suite(folder / "duel")
    assert [suite.run(one).problems for one in suite.scenarios] == [()] * len(scenarios)
    return suite


def test_those_with_the_same_settings_share_a_game(tmp_path):
    suite = suite_of(
        tmp_path,
        scenario("Old_Oak", "Old_Oak in me.hand and count(every card) == 17"),
        scenario("Chick", "Chick in me.hand", "decks: [tide, ember]\n"),
        scenario("Unit_7, Unit_7, Hush", "count(me.deck) == 7 and count(every card) == 18"),
    )
    first, other, last = map(suite.game_for, suite.scenarios)
    assert first is last
    assert first is not other


def test_a_numbered_copy_is_the_same_whatever_other_scenarios_place(tmp_path):
    suite_of(tmp_path, scenario("Old_Oak, Old_Oak", "true"), scenario("Old_Oak", "Old_Oak_2.owner == opponent"))
