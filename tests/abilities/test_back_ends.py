"""Every form plays alike in Python, in native code and on the naive interpreter, and keeps the secrets."""

from abilities.arena import write_arena
from abilities.pool import CARDS
from checking.twin_games import hunt
from oracle.comparison import Comparison


def test_the_back_ends_and_the_naive_interpreter_agree(tmp_path):
    comparison = Comparison(write_arena(tmp_path, CARDS), most_effort=500_000)
    for seed in range(8):
        comparison.play(seed, 120)
    assert comparison.tally["moves"] > 600
    assert not [what for what in comparison.tally if "fault" in what]


def test_an_unseen_swap_changes_nothing_that_a_seat_receives(pool):
    assert sum(hunt(pool, seed, swaps=1, decisions=40, most=6, bots=()).total() for seed in range(2))
