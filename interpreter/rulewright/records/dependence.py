"""Whether what a player saw of a step depended on something that they don't know, and so told them about it.

The step is made again in code that notes each hidden face and secret counter that it reads. It is then made with
every other value that those could have had. Where there are too many to try, the answer is yes. The exceptions are what
the endings read, and a look at every piece of a kind. Rules do those all the time, so a sample of the values is tried.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from math import prod
from random import Random
from typing import Any, NamedTuple

from rulewright.language import slots
from rulewright.language.slots import Slots
from rulewright.language.types import ANSWER
from rulewright.language.values import frozen
from rulewright.model import ir
from rulewright.problems import RuleError
from rulewright.records.match import Match
from rulewright.records.record import script_of
from rulewright.records.what_if import exchange
from rulewright.runtime import views
from rulewright.runtime.alike import BLIND, RawMove
from rulewright.runtime.forward_model import ForwardModel
from rulewright.runtime.interface import engine_of, find_move, slots_of
from rulewright.runtime.log import log_entries
from rulewright.runtime.table import numbers_in

_MOST_TRIED = 1_000
_DRAWN = 100


class _Rerun(NamedTuple):
    """A step that has been made again."""

    after: Slots | None  # None if a rule failed
    reads: list[int]  # pieces, and the negated slots of secret counters


class Dependence:
    """Answers for the moments of one match. A moment is an index of `match.states`, and players count from 0."""

    def __init__(self, match: Match) -> None:
        self.match, self.engine = match, engine_of(match.game)
        self.checked, self.evaluator = self.engine.checked, self.engine.evaluator
        self.table = self.checked.table

    def tells(self, at: int, player: int) -> bool:
        """Whether the way to moment `at` may have told the player about what is still hidden from them there."""
        unknown = self._unknown_reads(at, player)
        if not at:
            return bool(unknown)
        if self.match.steps[at - 1].seat is None:
            return False  # whoever runs a step by hand sees everything
        return self._holds_secret(at - 1, player) or (bool(unknown) and self._could_differ(at, player, unknown))

    def moves_tell(self, at: int, player: int) -> bool:
        """Whether the legal moves at that moment depend on something that the player doesn't know."""
        s = slots_of(self.match.states[at])
        return any(not self._knows(s, player, read) for read in self._read_by_listing(s))

    def _knows(self, s: Slots, player: int, read: int) -> bool:
        if read >= 0:
            return bool(s[slots.KNOWN][player].knows(read))
        counter = self.table.counter_at[-read]
        if counter.per and counter.per.kind == "piece":
            return self.checked.can_read(s, player, -read - counter.base)
        return self.table.sees_counter(player, counter, -read - counter.base)

    # Making a step again

    @cached_property
    def _model(self) -> ForwardModel:
        return self.engine.forward_model(watching=True)

    def _move(self, at: int) -> RawMove:
        before = self.match.states[at - 1]
        move: RawMove = slots_of(before)[slots.MOVES][find_move(before, self.match.steps[at - 1].text)]
        return move

    def _run(self, at: int, before: Slots, move: RawMove | None, player: int) -> _Rerun:
        s, reads = before[:], list[int]()
        s[slots.OBSERVER], s[slots.LOG] = reads, ()
        chance = self.match.steps[at - 1].chance if at else self.match.setup.chance
        try:
            self.engine.witnessed.apply(s, move, self._model, script_of(chance, lenient=True))
        except RuleError:
            return _Rerun(None, reads)
        s[slots.OBSERVER] = None
        if s[slots.SEAT] not in (None, player):
            # The last reads were for another player's list of moves, which this one doesn't see.
            del reads[max(0, len(reads) - len(self._read_by_listing(s))) :]
        return _Rerun(s, reads)

    def _read_by_listing(self, s: Slots) -> list[int]:
        s, reads = s[:], list[int]()
        s[slots.OBSERVER] = reads
        self._model.list_moves(s, s[slots.FRAME])
        return reads

    def _unknown_reads(self, at: int, player: int) -> list[int]:
        """What the rules read on the way to that moment, which the player knew neither before nor after."""
        after = slots_of(self.match.states[at])
        if not at:
            opening = self.engine.opening
            reads = self._run(at, opening, None, player).reads
            # The rules say what each counter starts with.
            return [
                one
                for one in reads
                if not self._knows(after, player, one) and (one >= 0 or after[-one] != opening[-one])
            ]
        if self.match.steps[at - 1].seat is None:
            return []
        before = slots_of(self.match.states[at - 1])
        reads = self._run(at, before, self._move(at), player).reads
        return [one for one in dict.fromkeys(reads) if not any(self._knows(s, player, one) for s in (before, after))]

    # Trying other values

    def _could_differ(self, at: int, player: int, unknown: Sequence[int]) -> bool:
        before, after = (slots_of(self.match.states[moment]) for moment in (at - 1, at))
        move = self._move(at)
        values = [self._possible(before, after, player, read) for read in unknown]
        if move[0] == BLIND or before[slots.ANSWERS] or not all(values):
            return True
        routine = self._read_by_endings(before, after) | self._scanned(before, player, unknown)
        ways = _ways(before, unknown, values, may_sample=routine.issuperset(unknown))
        if ways is None:
            return True
        seen = self._observation(self._run(at, before, move, player), player)
        for chosen in ways:
            world, same_move, changed = before[:], move, set(unknown)
            for read, value in zip(unknown, chosen, strict=True):
                if read < 0:
                    world[-read] = value
                elif read != value:
                    same_move = exchange(self.engine, world, read, value).value(ANSWER, same_move)
                    changed.add(value)
            if self._would_have_ended(at - 1, world):
                continue
            run = self._run(at, world, same_move, player)
            untried = {one for one in run.reads if not any(self._knows(s, player, one) for s in (before, after))}
            if routine.issuperset(unknown):  # a search through a zone stops at another piece in each deal
                untried = {one for one in untried if one < 0}
            if untried - changed or self._observation(run, player) != seen:
                return True
        return False

    def _scanned(self, s: Slots, player: int, reads: Sequence[int]) -> set[int]:
        """The pieces of each component whose every hidden face was read, as `every card where ...` does."""
        found = set[int]()
        for component in self.checked.ruleset.components.values():
            hidden = {piece for piece in component.pieces if not self._knows(s, player, piece)}
            found |= hidden if hidden.issubset(reads) else set()
        return found

    def _read_by_endings(self, *tables: Slots) -> set[int]:
        reads: list[int] = []
        for ending, s in product(self.checked.ruleset.endings.values(), tables):
            with suppress(RuleError):
                if ending.when:
                    self.evaluator.evaluate(ending.when, s, reads=reads)
        return set(reads)

    def _possible(self, before: Slots, after: Slots, player: int, read: int) -> Sequence[Any]:
        """A counter's values, or the pieces that a piece could change places with. Nothing if they can't be tried."""
        if read < 0:
            counter = self.table.counter_at[-read]
            return () if counter.per and counter.per.kind == "piece" else counter.range
        pool = next(pool for pool in before[slots.KNOWN][player].pools if pool >> read & 1)
        if pool & before[slots.KNOWN][player].unmet:
            return ()  # it could be any card of the game
        return list(numbers_in(pool & after[slots.KNOWN][player].hidden))

    def _would_have_ended(self, at: int, world: Slots) -> bool:
        """Everyone knows that the game goes on, and so that no ending held when they were last tested."""
        turns = [slots_of(state)[slots.TURNS] for state in self.match.states[max(0, at - 1) : at + 1]]
        begins_turn = not at or turns[0] != turns[-1]
        tested = (one for one in self.checked.ruleset.endings.values() if begins_turn or not one.at_end_of_turn)
        try:
            # One that speaks of `me` may have been tested for somebody else.
            return any(one.when and not one.when.free and self.evaluator.evaluate(one.when, world) for one in tested)
        except RuleError:
            return False

    def _observation(self, run: _Rerun, player: int) -> object:
        if (s := run.after) is None:
            return None
        try:
            view = views.view(self.engine, s, player)
        except RuleError:
            return None
        moves = self.engine.naming(s).texts if s[slots.SEAT] == player else []
        return view, moves, [entry.texts[player] for entry in log_entries(s) if entry.texts[player] is not None]

    # Locals

    def _holds_secret(self, at: int, player: int) -> bool:
        """Whether waiting steps hold a value that may have been worked out from a secret, or picked unseen."""
        held = set(self._held(at))
        while held:
            kept = held.intersection(self._held(at - 1)) if at else set()
            new = held - kept
            if new and (any(self._may_be_picked(at, *one) for one in new) or self._unknown_reads(at, player)):
                return True
            held, at = kept, at - 1
        return False

    def _held(self, at: int) -> Iterator[tuple[ir.Local, object]]:
        """The ruleset's own locals, and the lists that it is going through. A piece's secret is in its face."""
        frame = slots_of(self.match.states[at])[slots.FRAME]
        while frame:
            for local, value in zip(self.engine.compiled.blocks[frame[0]].saved, frame[2:], strict=True):
                is_own = local.name.isidentifier() and local.name != ir.ME.name
                is_plain = local.type.leaf.kind in ("number", "flag", "word", "cell", "player")
                if is_plain and (is_own or local.type.kind == "list"):
                    yield local, frozen(value)
            frame = frame[1]

    def _may_be_picked(self, at: int, local: ir.Local, value: object) -> bool:
        """Whether chance picked or shuffled values of its kind on the way there. The log doesn't tell what came out."""
        chance = self.match.steps[at - 1].chance if at else self.match.setup.chance
        names = {*chance.get("picks", ()), *(name for order in chance.get("shuffles", ()) for name in order)}
        names -= {piece.name for piece in self.checked.ruleset.pieces}
        numbers = {name for name in names if name.lstrip("-").isdigit()}
        players = {name for name in names if name.removeprefix("seat").isdigit()} - numbers
        match local.type.leaf.kind:
            case "number":
                return bool(numbers)
            case "player":  # one who is asked next has been picked for all to see
                return bool(players) and value != slots_of(self.match.states[at])[slots.SEAT]
            case "word":
                return bool(names - numbers - players)
        return bool(names)


def _ways(
    s: Slots, reads: Sequence[int], values: Sequence[Sequence[Any]], may_sample: bool
) -> Iterable[Sequence[Any]] | None:
    """Ways to give each read one of its values. None if there are too many.

    A sample has some that are drawn at random, and then every value of each counter in turn.
    """
    if prod(map(len, values)) <= _MOST_TRIED:
        return product(*values)
    counters = [at for at, read in enumerate(reads) if read < 0]
    if not may_sample or sum(len(values[at]) for at in counters) > _MOST_TRIED:
        return None
    random, now = Random(0), [read if read >= 0 else s[-read] for read in reads]
    drawn = [[random.choice(some) for some in values] for _ in range(_DRAWN)]
    return drawn + [[*now[:at], value, *now[at + 1 :]] for at in counters for value in values[at]]
