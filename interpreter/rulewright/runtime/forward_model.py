"""Plays on bare slots, with no log and no knowledge: what a search or a playout needs of a game."""

from __future__ import annotations

from typing import Any

from rulewright import limits
from rulewright.backends.python.failures import FAILURES
from rulewright.language import chance
from rulewright.language.builtins.flow import DECISION_LIMIT, GameOver, finish
from rulewright.language.slots import CHANCE, DECISIONS, FRAME, FUEL, MOVES, SEAT, Slots
from rulewright.runtime.alike import BLIND, RawMove
from rulewright.runtime.compiled import CompiledGame, Probes
from rulewright.runtime.results import Result


class ForwardModel:
    """One program of a game. A state of any program of that game can go on in it.

    With `probes` it tells the state's observer of them, and with `watching` it notes the faces and secrets it reads.
    """

    def __init__(self, compiled: CompiledGame, opening: Slots, probes: Probes, watching: bool) -> None:
        self.probes = probes
        self._compiled, self._opening = compiled, opening
        self._program = compiled.compiler.program(probes, watching)
        self._blocks = self._program.blocks

    def opening(self, source_of_chance: int) -> Slots:
        """The table before the first phase. `apply` with no move begins the game."""
        s = self._opening[:]
        s[CHANCE] = source_of_chance
        return s

    def copy(self, s: Slots) -> Slots:
        return s[:]

    def player(self, s: Slots) -> int | None:
        """Who is asked, counting from 0, or None once the game is over."""
        asked: int | None = s[SEAT]
        return asked

    def legal_moves(self, s: Slots) -> list[RawMove]:
        moves: list[RawMove] = s[MOVES]
        return moves

    def result(self, s: Slots) -> Result | None:
        return self._compiled.checked.result(s)

    def apply(self, s: Slots, move: RawMove | None) -> None:
        """Make a move in place, or with None begin the game, and go on to the next decision."""
        blocks = self._blocks
        s[FUEL] = limits.STEPS
        try:
            if move is None:
                frame = self._program.start(s, None, None)
            else:
                if move[0] == BLIND:
                    move = move[1][chance.below(s, len(move[1]))]
                frame = s[FRAME]
                s[DECISIONS] += 1
                frame = blocks[frame[0]](s, frame, move)
            while frame:
                frame = blocks[frame[0]](s, frame)
            if s[DECISIONS] >= limits.DECISIONS and s[FRAME]:
                finish(s, DECISION_LIMIT, [])
        except GameOver:
            pass
        except FAILURES as error:
            raise self._compiled.fault(error, s) from None

    def list_moves(self, s: Slots, frame: tuple[Any, ...]) -> list[RawMove]:
        """Work out afresh the moves of the decision that the frame waits at, as the table has been changed."""
        s[FUEL] = limits.STEPS
        try:
            moves: list[RawMove] = self._program.listers[frame[0]](s, *frame[2:])
        except FAILURES as error:
            raise self._compiled.fault(error, s) from None
        return moves
