"""Plays a plan's games inside the native module, for seats that choose at random or by weights."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.backends.native.bodies.lists import first_places
from rulewright.backends.native.machine import GaveUp
from rulewright.bots import dice
from rulewright.bots.bot import lots_of
from rulewright.lab import noting
from rulewright.lab.columns import PlayedGames
from rulewright.lab.noting import Notes
from rulewright.lab.plan import Plan
from rulewright.language import chance
from rulewright.language.portable import Reserved, arena_top, blank, filled, overwrite, portable, release
from rulewright.language.slots import CHANCE, MIXES, MOVES, SEAT, Slots
from rulewright.language.streams import pick, seeded_stream
from rulewright.problems import RuleError
from rulewright.runtime.interface import engine_of
from rulewright.runtime.native.game import NativeGame
from rulewright.runtime.native.playing import MARKS, WORK
from rulewright.runtime.native.program import NativeProgram
from rulewright.runtime.playable import Playable, PythonGame

_CELLS = 1 << 19  # in the rows of one call
_WORK_A_CALL = 200_000_000  # simple operations. Only between calls is Ctrl-C heard
_DONE, _WANTED, _FIRST_SHIFT, _IS_UNDER_WAY = range(4)


class Batching:
    """The arrays through which games are asked for, and their rows given back."""

    def __init__(self, seats: int, actions: int, width: int) -> None:
        self.actions, self.most = actions, max(1, _CELLS // width)
        self.progress, self.seeds = Reserved("progress", 4), Reserved("seeds", self.most)
        self.rows = Reserved("rows", self.most * width)
        self.streams = Reserved("streams", seats)
        # By player, and the last two then by action.
        self.has_weights = Reserved("has weights", seats)
        self.lots, self.weights = Reserved("lots", seats * actions), Reserved("weights", seats * actions)


@portable
def play_on(s: Slots, game: Playable, notes: Notes, batch: Batching) -> int:
    """Until the games are done, or enough work is. It can stop at any decision. Gives how many are done."""
    MARKS[WORK] = 0
    while batch.progress[_DONE] < batch.progress[_WANTED] and MARKS[WORK] < _WORK_A_CALL:
        done: int = batch.progress[_DONE]
        shift = (batch.progress[_FIRST_SHIFT] + done) % notes.layout.seats if notes.rotates else 0
        if batch.progress[_IS_UNDER_WAY] == 0:
            batch.progress[_IS_UNDER_WAY] = 1
            for seat in range(notes.layout.seats):
                batch.streams[seat] = seeded_stream(batch.seeds[done] * notes.layout.seats + seat)
            noting.begin_game(s, game, notes, batch.seeds[done])
        while s[SEAT] is not None and MARKS[WORK] < _WORK_A_CALL:
            noting.come_to_decision(s, game, notes)
            noting.make_move(s, game, notes, _choice(s, batch, s[SEAT], (s[SEAT] - shift) % notes.layout.seats))
        if s[SEAT] is None:
            noting.end_game(s, game, notes, shift)
            overwrite(batch.rows, done * len(notes.row), notes.row)
            batch.progress[_DONE] = done + 1
            batch.progress[_IS_UNDER_WAY] = 0
    finished: int = batch.progress[_DONE]
    return finished


@portable
def _choice(s: Slots, batch: Batching, seat: int, player: int) -> int:
    if batch.has_weights[player] == 0:
        return pick(batch.streams, seat, len(s[MOVES]))
    first = player * batch.actions
    places = dice.preferred(batch.streams, seat, s[MOVES], batch.lots[first:], batch.weights[first:])
    return places[pick(batch.streams, seat, len(places))]


@portable
def counted(s: Slots, batch: Batching, width: int) -> list[int]:
    """Of the games that are done: each column with each of its values, and in how many games it has that."""
    games: int = batch.progress[_DONE]
    found = blank(3 * games * width)
    length = 0
    for column in range(width):
        top = arena_top()
        values: list[int] = blank(games)
        for game in range(games):
            values[game] = batch.rows[game * width + column]
        times = filled(games, 0)
        for first in first_places(values):
            times[first] += 1
        for at in range(games):
            if times[at] > 0:
                found[length] = column
                found[length + 1] = values[at]
                found[length + 2] = times[at]
                length += 3
        release(top)
    return found[0:length]


class NativePlay:
    """One plan's module. `python` gives the game on the other back end, which lays out a starting position."""

    def __init__(self, plan: Plan, notes: Notes, python: Callable[[], PythonGame]) -> None:
        self._plan, self._python, self._width = plan, python, notes.columns.width
        engine = engine_of(plan.game)
        self._actions = engine.compiled.all_actions()
        self._batch = Batching(len(plan.players), len(self._actions), self._width)
        game = NativeGame(engine)
        entries = {"play_on": (play_on, game, notes, self._batch), "counted": (counted, self._batch, self._width)}
        self._program = NativeProgram(game, "lab, rotating" if plan.rotate else "lab", entries)
        self._seat_players()

    def _seat_players(self) -> None:
        write, batch, bots = self._program.machine.write, self._batch, self._plan.bots(1)
        lots = [lots_of(self._actions, bot.style.prefers) for bot in bots]
        write(batch.has_weights, [bool(bot.style.prefers) for bot in bots])
        write(batch.lots, [lot for some, _ in lots for lot in some])
        write(batch.weights, [weight for _, some in lots for weight in some])
        self._is_laid_out = self._plan.position is None  # for any seed

    def play(self, games: PlayedGames) -> None:
        """Adds those that are left, up to the first in which native code gives up."""
        while left := games.numbers[games.done :]:
            try:
                self._lay_out(left[0])
            except RuleError:
                return
            if not self._play(left[: self._batch.most if self._is_laid_out else 1], games):
                self._program.restart()
                self._seat_players()
                return

    def _lay_out(self, number: int) -> None:
        """A position that uses no chance is the same for every game."""
        if not self._is_laid_out:
            s: Slots = []
            game, seed = self._python(), self._plan.seed_of(number)
            game.start(s, seed)
            self._program.load(s, has_begun=True, fired=game.fired)
            self._is_laid_out = s[CHANCE] == chance.seeded(seed) and not s[MIXES]

    def _play(self, numbers: range, games: PlayedGames) -> bool:
        machine, batch = self._program.machine, self._batch
        machine.write(batch.seeds, list(map(self._plan.seed_of, numbers)))
        machine.write(batch.progress, [0, len(numbers), self._plan.shift(numbers[0]), False])
        try:
            while machine.call("play_on") < len(numbers):
                pass
            counts = machine.read_list(machine.call("counted"))
        except GaveUp:
            games.add_rows(machine.read(batch.rows, machine.read(batch.progress)[_DONE] * self._width))
            return False
        rows = machine.read(batch.rows, len(numbers) * self._width)
        games.add_rows(rows, zip(counts[::3], counts[1::3], counts[2::3], strict=True))
        return True
