"""What a search needs of a game is the same on both back ends."""

import pytest

from rulewright.bots.playouts import playouts, rollouts
from rulewright.language.portable import Array, portable, scrambled
from rulewright.language.slots import MOVES, SEAT
from rulewright.language.streams import pick, seeded_stream
from rulewright.runtime.interface import engine_of
from rulewright.runtime.native.game import NativeGame
from rulewright.runtime.playable import PythonGame
from support import shipped
from support.native import uncached

STREAM = Array("a test's stream", 1)


@portable
def explored(s, game, seed: int) -> int:
    """A digest of all that it is told, in a game in which each move is first tried and taken back."""
    STREAM[0] = seeded_stream(seed)
    game.start(s, seed)
    digest = 0
    while s[SEAT] is not None:
        saved = game.save(s)
        game.play(s, len(s[MOVES]) - 1)
        for standing in game.standings(s):
            digest = scrambled(digest + standing & 0xFFFF_FFFF)
        game.restore(s, saved)
        game.check(s)
        digest = scrambled(digest ^ len(s[MOVES]))
        game.play(s, pick(STREAM, 0, len(s[MOVES])))
    return digest << 8 | game.winners(s) & 255


@pytest.mark.parametrize("ruleset", ["hearts", "duel-of-nobles", "leduc-poker"])
def test_portable_code_gives_the_same_as_python_and_natively(ruleset):
    game = shipped(ruleset)
    native, python = NativeGame(engine_of(game), counts_rules=False), PythonGame(game, counts_rules=False)
    entries = {"explored": (explored, native, ...)}
    entries |= {function.__name__: (function, native, ..., ...) for function in (playouts, rollouts)}
    machine = uncached(native, entries).machine
    digests = [explored([], python, seed) for seed in (0, 1, 2**62 - 1)]
    assert [machine.call("explored", seed) for seed in (0, 1, 2**62 - 1)] == digests
    assert len(set(digests)) == 3
    for function in (playouts, rollouts):
        assert machine.call(function.__name__, 5, 3) == function([], python, 5, 3) > 3
