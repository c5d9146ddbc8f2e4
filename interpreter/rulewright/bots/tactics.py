"""Tries every reply, and so finds for certain a loss that playouts might miss."""

from __future__ import annotations

from rulewright.bots.descent import WORK, Descent, make_move
from rulewright.bots.evaluation import worth_of
from rulewright.language.portable import portable
from rulewright.language.slots import ANSWERS, CHANCE, MOVES, SEAT, Slots
from rulewright.runtime.imagined import ImaginedGame
from rulewright.runtime.results import winners_in

_DEEPEST = 11  # decisions


@portable
def is_beaten_at_once(s: Slots, game: ImaginedGame, descent: Descent, seat: int) -> bool:
    """Whether the seat has lost, or a rival has a move that would end the game so."""
    if s[SEAT] is None:
        return _has_lost(s, game, seat)
    if _is_friend(game, s[SEAT], seat) or len(s[ANSWERS]) > 0:
        return False
    saved = game.save(s)
    for at in range(len(s[MOVES])):
        game.restore(s, saved)
        if make_move(s, game, descent, at) and s[SEAT] is None and _has_lost(s, game, seat):
            return True
    return False


@portable
def is_beaten_by_force(s: Slots, game: ImaginedGame, descent: Descent, seat: int, until: int) -> bool:
    """In a state with nothing hidden. It looks further and further ahead, until so much work has been done in all."""
    saved = game.save(s)
    depth = 3
    while depth <= _DEEPEST and descent.marks[WORK] < until:
        game.restore(s, saved)
        if _is_forced(s, game, descent, seat, depth, until):
            return True
        depth += 2
    return False


@portable
def _is_forced(s: Slots, game: ImaginedGame, descent: Descent, seat: int, depth: int, until: int) -> bool:
    """A line that hangs on chance or on a secret proves nothing."""
    if s[SEAT] is None:
        return _has_lost(s, game, seat)
    if depth == 0 or descent.marks[WORK] >= until or len(s[ANSWERS]) > 0:
        return False
    is_own = _is_friend(game, s[SEAT], seat)
    dice = s[CHANCE]
    saved = game.save(s)
    for at in range(len(s[MOVES])):
        game.restore(s, saved)
        is_certain = make_move(s, game, descent, at) and s[CHANCE] == dice
        if (is_certain and _is_forced(s, game, descent, seat, depth - 1, until)) != is_own:
            return not is_own
    return is_own


@portable
def _has_lost(s: Slots, game: ImaginedGame, seat: int) -> bool:
    return worth_of(winners_in(s, game.scoring), seat) < 0


@portable
def _is_friend(game: ImaginedGame, player: int, seat: int) -> bool:
    return game.scoring.side_of[player] == game.scoring.side_of[seat]
