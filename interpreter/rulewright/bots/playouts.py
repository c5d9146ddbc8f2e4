"""Random games with nothing noted, on either back end."""

from __future__ import annotations

from rulewright.language.portable import Array, portable
from rulewright.language.slots import DECISIONS, MOVES, SEAT, Slots
from rulewright.language.streams import pick, seeded_stream
from rulewright.runtime.playable import Playable

_STREAM = Array("playout stream", 1)


@portable
def play_out(s: Slots, game: Playable, streams: list[int]) -> None:
    """To the end of the game."""
    while s[SEAT] is not None:
        game.play(s, pick(streams, 0, len(s[MOVES])))


@portable
def playouts(s: Slots, game: Playable, first_seed: int, count: int) -> int:
    """Gives how many decisions they took."""
    decisions = 0
    for seed in range(first_seed, first_seed + count):
        _STREAM[0] = seeded_stream(seed)
        game.start(s, seed)
        play_out(s, game, _STREAM)
        decisions += s[DECISIONS]
    return decisions


@portable
def rollouts(s: Slots, game: Playable, seed: int, count: int) -> int:
    """The same from one game's first decision, again and again, as a search would."""
    _STREAM[0] = seeded_stream(seed)
    game.start(s, seed)
    root = game.save(s)
    decisions = 0
    for _ in range(count):
        game.restore(s, root)
        play_out(s, game, _STREAM)
        decisions += s[DECISIONS]
    return decisions
