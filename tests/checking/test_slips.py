"""One-letter slips throughout the shipped games are each told once, on their own line, with the right name."""

from checking.slips import tried_and_missed


def test_at_least_98_in_100_slips_get_the_right_name(tmp_path):
    tried, missed = tried_and_missed(tmp_path, most=30, one_in=12)
    assert tried >= 150
    assert len(missed) <= tried * 0.02, missed
