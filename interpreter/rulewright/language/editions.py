"""The editions of the language's meaning. A correction makes a new one, so that saved games can keep the old."""

from enum import IntEnum


class Edition(IntEnum):
    """Rules always have the latest meaning, except in a saved game, whose format number is its edition.

    Where the second corrects the first:

    - `random(players).gold += 1` works its target out once.
    - Hidden pieces leave a zone that has no order in an order of chance, and not by their faces.
    - While it is nobody's turn, `active`, `me` and `up_next` don't match a value that is `none`.
    - Identical pieces that the rules can tell apart are different moves, and a set is one move in any order.
    - The inner lists of a move are set apart by brackets.
    """

    FIRST = 1
    SECOND = 2


LATEST = max(Edition)
