"""What is to be played: the game, who sits where, and the seed of each numbered game."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import shake_128
from typing import Any

from rulewright.backends.choice import Backend
from rulewright.bots import Bot, make_bot
from rulewright.lab.figures import CountedBy
from rulewright.model.positions import Position
from rulewright.problems import Problems, refuse
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, engine_of
from rulewright.runtime.positions import PathLike
from rulewright.source import read_documents
from rulewright.source.nodes import Node

_SEEDS = 10**11  # a spreadsheet shows longer numbers rounded


class Plan:
    """A game, its players and a seed. Each game follows from these and its number, which counts from 1."""

    def __init__(
        self,
        game: Game,
        seats: Sequence[str] | None = None,
        seed: int = 0,
        position: PathLike | None = None,
        rotate: bool = False,
    ) -> None:
        names = list(seats or ["random"])
        self.game, self.seed, self.rotate = game, seed, rotate
        self.seats = range(1, game.players + 1)
        self.counted_by = (CountedBy.SEAT, CountedBy.PLAYER) if rotate else (CountedBy.SEAT,)
        self.players = tuple(names * game.players if len(names) == 1 else names)
        if len(self.players) != game.players:
            message = f"{len(names)} players are named, but the game has {game.players} seats."
            refuse("bad-setting", message, "Name one bot for each seat.")
        for name in names:
            make_bot(name, game)  # a wrong name is refused now, and not in a worker
        self.position: Position | None = None
        self.position_name: str | None = None
        self._position_source: Node | None = None
        if position is not None:
            self.position, self.position_name = engine_of(game).positions.load(position), str(position)
            self._position_source = read_documents(engine_of(game).positions.file(position), Problems())[0]

    @property
    def sides(self) -> list[list[int]]:
        """The seats that win together, counting from 1: each team, or each seat alone."""
        teams = checked_of(self.game).ruleset.side_of
        return [[seat for seat, own in enumerate(teams, 1) if own == team] for team in sorted(set(teams))]

    def seed_of(self, number: int) -> int:
        """The seed for `Game.start`."""
        return int.from_bytes(shake_128(f"game {number} of {self.seed}".encode()).digest(8)) % _SEEDS

    def seating(self, number: int) -> list[int]:
        """For each seat, which of `players` sits there."""
        count, shift = len(self.players), self.shift(number)
        return [(seat - shift) % count for seat in range(count)]

    def shift(self, number: int) -> int:
        """By how many seats the players have moved on."""
        return (number - 1) % len(self.players) if self.rotate else 0

    def bots(self, number: int, backend: Backend | None = None) -> list[Bot]:
        """Fresh bots for one game, by seat."""
        first = self.seed_of(number) * len(self.players)
        return [
            make_bot(self.players[who], self.game, first + at, backend) for at, who in enumerate(self.seating(number))
        ]

    # A worker has no files, so the position travels as it was written, and is read again against its own rules.

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "position": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._position_source is not None:
            self.position = engine_of(self.game).positions.read(self._position_source, Problems())
