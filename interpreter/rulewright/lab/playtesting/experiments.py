"""The units of work: a few games that share their luck and differ in one thing. Workers run them."""

from __future__ import annotations

import pickle
import threading
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from rulewright.lab.figures import MoveElement
from rulewright.lab.playtesting.games import RANDOM, Contender, Fixture, GameNotes, GameRunner, GameWatch
from rulewright.lab.playtesting.lineups import Lineup
from rulewright.lab.playtesting.policies import Order, Selection

RANDOM_BATCH, A_NATIVE_MOVE = 250, 3e-6  # games, and seconds
_MOST_SEATINGS = 4  # of one deal
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Experiment:
    """One game between like players, noted in full unless they are random."""

    lineup: int
    seed: int
    bot: str

    def fixture(self, runner: GameRunner) -> Fixture:
        return Fixture(self.lineup, self.seed, (self.bot,) * len(runner.lineup.sides))

    def run(self, runner: GameRunner) -> list[GameNotes]:
        return [runner.play(self.fixture(runner), in_full=self.bot != RANDOM).notes]


@dataclass(frozen=True)
class DuplicateDeal(Experiment):
    """The game again with the hands passed round the table, if any are dealt."""

    def run(self, runner: GameRunner) -> list[GameNotes]:
        fixture, in_full, seats = self.fixture(runner), self.bot != RANDOM, runner.lineup.ruleset.seats
        first = runner.play(fixture, in_full=in_full)
        faces = [piece.row for piece in runner.lineup.ruleset.pieces]
        shifts = range(1, seats) if seats <= _MOST_SEATINGS else [seats // 2]
        riggings = filter(None, (first.luck.passed_on(faces, seats, shift) for shift in shifts))
        return [first.notes, *(runner.play(fixture._replace(rigging=one), (), in_full).notes for one in riggings)]


@dataclass(frozen=True)
class RandomBatch(Experiment):
    """Many random games in native code, of which only the winners are noted. The lineup must be its game's own."""

    def run(self, runner: GameRunner) -> list[GameNotes]:
        numbers = range(self.seed, self.seed + RANDOM_BATCH)
        played, fixture, sides = runner.simulator.play_stretch(numbers), self.fixture(runner), runner.lineup.sides
        winning, decisions = played.columns.winning_sides, played.columns.decisions
        return [
            GameNotes(
                fixture,
                winners=tuple(side for side in range(len(sides)) if max(row[winning], 0) >> side & 1),
                cost=A_NATIVE_MOVE * max(row[decisions], 1),
            )
            for row in played.rows()
        ]


@dataclass(frozen=True)
class Challenge(Experiment):
    """One deal with the challenger on each side in turn. With no rivals, the challenger plays it and then the bot."""

    challenger: Contender

    def run(self, runner: GameRunner) -> list[GameNotes]:
        sides = range(len(runner.lineup.sides))
        taken = sides if len(sides) <= _MOST_SEATINGS else Random(self.seed).sample(sides, 2)
        tables = [tuple(self.challenger if side == own else self.bot for side in sides) for own in taken]
        tables += [(self.bot,)] if len(sides) == 1 else []
        return [runner.play(Fixture(self.lineup, self.seed, players)).notes for players in tables]


@dataclass(frozen=True)
class MirroredOrders(Experiment):
    """Two games, in each of which the sides must make the selections that they are forbidden in the other."""

    orders: tuple[Order, ...]

    def run(self, runner: GameRunner) -> list[GameNotes]:
        fixture = self.fixture(runner)
        first = runner.play(fixture._replace(orders=self.orders)).notes
        mirrored = tuple(order._replace(is_forced=not order.is_forced) for order in self.orders)
        return [first, runner.play(fixture._replace(orders=mirrored), first.picks[: first.free_moves]).notes]


@dataclass(frozen=True)
class ActionTrial(Experiment):
    """A free game, the same with one side forbidden a selection, and the same with it forced."""

    side: int
    selection: Selection

    def run(self, runner: GameRunner) -> list[GameNotes]:
        (free,) = super().run(runner)
        orders = (Order(self.side, self.selection, is_forced) for is_forced in (False, True))
        return [free, *(runner.play(free.fixture._replace(orders=(one,)), free.picks).notes for one in orders)]


@dataclass(frozen=True)
class Exchange(Experiment):
    """A game that was played already, and its twin, in which the first of a row to be drawn is some other piece."""

    picks: Sequence[int]
    row: MoveElement

    def run(self, runner: GameRunner) -> list[GameNotes]:
        """The twin's `surplus` is only what the exchange changed."""
        game, rows = runner.play(self.fixture(runner), self.picks, in_full=True), runner.elements.rows
        for drawing in game.luck.drawings:
            piece = next((piece for piece in drawing.pieces if rows[piece] == self.row), None)
            if piece is not None and runner.watch.draws[self.row.type] == drawing.is_held:
                others = [one for one in drawing.pool if rows[one] != self.row and one not in drawing.pieces]
                if not others:
                    break
                other = Random(f"{self.seed} {self.row.name}").choice(others)
                fixture = game.fixture._replace(rigging=game.luck.exchanged(drawing, piece, other))
                twin, side = (
                    runner.play(fixture, self.picks[: drawing.step]).notes,
                    runner.lineup.side_of[drawing.player],
                )
                twin.surplus = {(side, self.row): -1.0, (side, rows[other]): 1.0}
                return [game.notes, twin]
        return [game.notes]


class Laboratory:
    """Runs experiments at any of a check-up's lineups."""

    def __init__(
        self, lineups: Sequence[Lineup], watch: GameWatch, check_time: Callable[[], None] = lambda: None
    ) -> None:
        self.lineups, self.watch, self._check_time = lineups, watch, check_time
        self._runners: dict[int, GameRunner] = {}

    def run(self, experiment: Experiment) -> list[GameNotes]:
        if experiment.lineup not in self._runners:
            self._runners[experiment.lineup] = GameRunner(self.lineups[experiment.lineup], self.watch, self._check_time)
        return experiment.run(self._runners[experiment.lineup])

    def packed(self) -> bytes:
        """All that a worker needs, the rules included."""
        return zlib.compress(pickle.dumps((self.lineups, self.watch)), 1)


def run_packed(packed: bytes, experiments: bytes) -> list[list[GameNotes]]:
    """What a worker runs. Its arguments are bytes, which Dask passes on as they are."""
    with _ONE_AT_A_TIME:
        return list(map(_unpacked(packed).run, pickle.loads(experiments)))


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Laboratory:
    return Laboratory(*pickle.loads(zlib.decompress(packed)))
