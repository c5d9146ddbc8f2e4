"""The legal moves of one decision. A move and its text are made only when they are asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, overload

from rulewright.language.slots import LOG, MOVES, OBSERVER, TRAIL, Slots
from rulewright.runtime.alike import RawMove, specimen
from rulewright.runtime.engine import Engine
from rulewright.runtime.naming import Naming


class Move:
    """One legal move. Its text, `str(move)`, is its action and then its choices. Equal texts are equal moves."""

    __slots__ = ("_at", "_moves")
    _moves: Moves
    _at: int

    @property
    def action(self) -> str:
        return self._moves._engine.compiled.actions[specimen(self._moves._raw[self._at])[0]].name

    def __str__(self) -> str:
        return self._moves._naming.texts[self._at]

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))


class Moves(Sequence[Move]):
    """The legal moves of one decision, in a stable order."""

    __slots__ = ("_engine", "_named", "_raw", "_slots")
    _engine: Engine
    _slots: Slots
    _raw: list[RawMove]
    _named: Naming

    @property
    def _naming(self) -> Naming:
        if not hasattr(self, "_named"):
            self._named = self._engine.naming(self._slots)
        return self._named

    def __len__(self) -> int:
        return len(self._raw)

    @overload
    def __getitem__(self, at: int) -> Move: ...
    @overload
    def __getitem__(self, at: slice) -> list[Move]: ...
    def __getitem__(self, at: int | slice) -> Move | list[Move]:
        if type(self._raw[at]) is list:
            return list(self)[at]
        move = Move()
        move._moves = self
        move._at = at  # type: ignore[assignment]
        return move

    def __iter__(self) -> Iterator[Move]:
        return map(self.__getitem__, range(len(self._raw)))

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Moves | list | tuple) else NotImplemented

    def __repr__(self) -> str:
        return repr(list(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return moves_of, (self._engine, _without_history(self._slots))


def moves_of(engine: Engine, s: Slots) -> Moves:
    moves = Moves()
    moves._engine, moves._slots, moves._raw = engine, s, s[MOVES]
    return moves


def _without_history(s: Slots) -> Slots:
    s = s[:]
    s[TRAIL] = s[LOG] = s[OBSERVER] = None
    return s
