"""One-letter slips throughout the shipped games are each told once, on their own line, with the right name."""

import random

from checking.slips import Trial

from rulewright.source import catalog

GAMES = [entry.id for entry in catalog.listing() if entry.origin == "bundled" and not entry.extends]


def test_at_least_98_in_100_slips_get_the_right_name(tmp_path):
    tried, missed = 0, []
    for ruleset in GAMES:
        trial = Trial(ruleset, tmp_path)
        slips = trial.slips(min(30, len(trial.uses) // 12), random.Random(ruleset))
        tried += len(slips)
        missed += trial.missed(slips)
    assert tried >= 150
    assert len(missed) <= tried * 0.02, missed
