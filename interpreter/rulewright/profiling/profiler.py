"""Plays games of a timed copy of a ruleset, and does in each what a playtest would."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from rulewright.backends.choice import Backend
from rulewright.backends.python.stopwatch import Clock, Stopwatch
from rulewright.backends.python.timed_compiler import TimedCompiler
from rulewright.compiler.timing import LineAt
from rulewright.lab import Plan
from rulewright.language.slots import DECISIONS, SEAT, TURNS
from rulewright.problems import RuleError
from rulewright.profiling.costs import Profile, Stop
from rulewright.profiling.lines import RuleLines
from rulewright.runtime.engine import Engine
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, engine_of, slots_of, start_unwitnessed, start_witnessed
from rulewright.runtime.positions import PathLike

_BETWEEN_CALIBRATIONS = 0.05  # seconds


class _TimeIsUp(Exception):
    """Raised in the middle of a move, as one move can take longer than the whole run was given."""


class Profiler:
    """Its games are those that `simulate` plays for the same seats, seed and position. Making one compiles the rules.

    Each move is made twice: with its lines timed, and as the stopwatch's control. `clock` stands in for the time.
    """

    def __init__(
        self,
        game: Game,
        seats: Sequence[str] | None = None,
        seed: int = 0,
        position: PathLike | None = None,
        clock: Clock | None = None,
    ) -> None:
        self._checked = checked = checked_of(game)
        self._lines = RuleLines(checked.assembly.document, checked.ruleset)
        self._clock, self._stopwatch = clock or time.perf_counter_ns, Stopwatch(clock)
        self.plan, self._control = (
            Plan(self._copy(line_at), seats, seed, position) for line_at in (self._lines.number_at, None)
        )
        for plan in (self.plan, self._control):
            engine_of(plan.game).forward_model()
        self._began = 0
        self._calibrated_at = -math.inf

    def _copy(self, line_at: LineAt | None) -> Game:
        checked, engine = self._checked, Engine(self._checked)
        plain = engine.compiled.compiler
        engine.compiled.compiler = TimedCompiler(plain, checked.names, checked.edition, line_at, self._stopwatch)
        return Game(engine)

    def run(
        self, games: int | None, seconds: float | None, progress: Callable[[Profile, float], None] | None = None
    ) -> Profile:
        """Plays until either limit is reached, or Ctrl-C. `progress` is told the counts so far and the seconds gone."""
        stopwatch, personas = self._stopwatch, self._checked.ruleset.personas
        kinds = {personas[name].bot if name in personas else name for name in self.plan.players}
        profile = Profile(self._checked.ruleset, has_thinking_bots=kinds != {"random"})

        def chore(line: int) -> None:
            if progress:
                progress(profile, self._seconds_gone())
            if seconds is not None and self._seconds_gone() >= seconds:
                raise _TimeIsUp(line)

        self._began, self._calibrated_at = self._clock() - stopwatch.paused_for, -math.inf
        stopwatch.reset()
        stopwatch.chore = chore
        try:
            while games is None or profile.games < games:
                profile.games += 1
                self._play_twice(profile)
            stopwatch.calibrate()
        except _TimeIsUp as stop:
            profile.stop = Stop.SECONDS
            profile.stopped_in = self._lines.all[stop.args[0]] if stop.args[0] >= 0 else None
        except KeyboardInterrupt:
            profile.stop = Stop.INTERRUPTED
        profile.moves = stopwatch.moves
        profile.add_up(stopwatch.own_time(), self._lines.all)
        return profile

    def _seconds_gone(self) -> float:
        """Apart from those spent compiling."""
        return (self._clock() - self._stopwatch.paused_for - self._began) / 1e9

    def _play_twice(self, profile: Profile) -> None:
        """In step, so that the machine is as fast for the one as for the other, and either can be the last."""
        control = _play(self._control, profile.games, Profile(profile.ruleset))
        try:
            for _ in _play(self.plan, profile.games, profile):
                next(control, None)
                if self._seconds_gone() - self._calibrated_at > _BETWEEN_CALIBRATIONS:
                    self._stopwatch.calibrate()
                    self._calibrated_at = self._seconds_gone()
        except RuleError as fault:
            profile.faults += 1
            profile.first_fault = profile.first_fault or (profile.games, fault.with_traceback(None))
        with suppress(RuleError):
            next(control, None)


def _play(plan: Plan, number: int, profile: Profile) -> Iterator[None]:
    """One game, which waits before each decision."""
    engine, ruleset = engine_of(plan.game), profile.ruleset
    rate = engine.evaluator.rater(ruleset.standing) if ruleset.standing and len(plan.sides) > 1 else None
    bots, seed = plan.bots(number, Backend.PYTHON), plan.seed_of(number)
    state = start_witnessed(plan.game, seed, plan.position)[0] if plan.position else start_unwitnessed(plan.game, seed)
    tick, rated_at = TURNS if any(phase.turns for phase in ruleset.phases.values()) else DECISIONS, None
    while not state.over:
        yield
        s = slots_of(state)
        engine.invariants.check(s)
        if rate and s[tick] != rated_at:  # a playtest follows the lead from turn to turn
            rated_at = s[tick]
            rate(s)
        move = bots[s[SEAT]].choose(state)
        profile.decisions += 1
        state.play(move)
    if state.result and state.result.unfinished:
        profile.unfinished += 1
        return
    for measure in ruleset.measures.values():
        for player in range(ruleset.seats) if measure.player else [None]:
            engine.evaluator.evaluate(
                measure.value, slots_of(state), {measure.player: player} if measure.player else {}
            )
    profile.ended += 1
