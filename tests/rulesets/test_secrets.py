"""No shipped ruleset lets a seat tell apart two games that differ only in what it never saw."""

import pytest
from checking.twin_games import hunt

from rulewright.runtime.interface import checked_of, engine_of
from support import SHIPPED, shipped


def has_secrets(game):
    engine = engine_of(game)
    is_hidden = any(thing.seen_by != "everyone" for thing in engine.checked.ruleset.zones)
    return is_hidden or any(block.site and block.site.together for block in engine.compiled.blocks)


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_an_unseen_swap_changes_nothing_that_a_seat_receives(ruleset):
    game = shipped(ruleset)
    is_base = len(checked_of(game).assembly.layers) == 1
    effort = {"decisions": 24, "most": 8} if is_base else {"decisions": 10, "most": 3, "bots": ()}
    # A seed may leave nothing unseen in so short a game, so it goes on to the next.
    compared = any(hunt(game, seed, swaps=1, **effort).total() for seed in range(6))
    assert compared == has_secrets(game)
