"""The house rules that `tune` found still meet their aims, on seeds that it never saw, and their games still don't."""

import pytest

from rulewright.lab import Plan
from rulewright.lab.runner import RunSettings, play
from rulewright.lab.tuning.aims import aim_of
from support import shipped


def verdict(ruleset, aim):
    work, total = play([Plan(shipped(ruleset), seed=77)], RunSettings(1500))
    (estimate,) = aim_of(aim, work.simulators[0]).estimates(total.tallies[0])
    return estimate.verdict(total.games)


@pytest.mark.parametrize(
    ("game", "name", "aim"),
    [
        ("coup-de-card", "reserves", "wins.1=45..52%"),
        ("noble-petition", "decisive", "draws=0..5%"),
        ("duel-of-nobles", "brisk", "turns=..28"),
        ("dueling-nobles", "comebacks", "comebacks=32..50%"),
    ],
)
def test_the_house_rule_mends_what_it_was_tuned_for(game, name, aim):
    assert (verdict(game, aim), verdict(f"{game}-{name}", aim)) == ("missed", "met")
