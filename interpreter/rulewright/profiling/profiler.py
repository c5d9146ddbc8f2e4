"""Plays games of a timed copy of a ruleset, and does in each what a playtest would."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence

from rulewright.backends.python.stopwatch import Clock, Stopwatch
from rulewright.backends.python.timed_compiler import TimedCompiler
from rulewright.lab import Plan
from rulewright.language.slots import DECISIONS, SEAT, TURNS
from rulewright.problems import RuleError
from rulewright.profiling.costs import Profile, Stop
from rulewright.profiling.lines import RuleLines
from rulewright.runtime.engine import Engine
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, slots_of, start_unwitnessed, start_witnessed
from rulewright.runtime.positions import PathLike


class _TimeIsUp(Exception):
    """Raised in the middle of a move, as one move can take longer than the whole run was given."""


class Profiler:
    """Its games are those that `simulate` plays for the same seats, seed and position. Making one compiles the rules.

    `clock` stands in for the time, in nanoseconds.
    """

    def __init__(
        self,
        game: Game,
        seats: Sequence[str] | None = None,
        seed: int = 0,
        position: PathLike | None = None,
        clock: Clock | None = None,
    ) -> None:
        checked = checked_of(game)
        self._ruleset, self._lines = checked.ruleset, RuleLines(checked.assembly.document, checked.ruleset)
        self._clock, self._stopwatch = clock or time.perf_counter_ns, Stopwatch(clock)
        self._engine = engine = Engine(checked)
        engine.compiled.compiler = TimedCompiler(
            engine.compiled.compiler, checked.names, checked.edition, self._lines.number_at, self._stopwatch
        )
        self.plan = Plan(Game(engine), seats, seed, position)
        engine.forward_model()
        has_lead = self._ruleset.standing and len(self.plan.sides) > 1
        self._rate = engine.evaluator.rater(self._ruleset.standing) if self._ruleset.standing and has_lead else None

    def run(
        self, games: int | None, seconds: float | None, progress: Callable[[Profile, float], None] | None = None
    ) -> Profile:
        """Plays until either limit is reached, or Ctrl-C. `progress` is told the counts so far and the seconds gone."""
        stopwatch, profile = self._stopwatch, Profile(self._ruleset, has_thinking_bots=self._has_thinking_bots())
        began = self._clock() - stopwatch.paused_for

        def chore(line: int) -> None:
            gone = (self._clock() - stopwatch.paused_for - began) / 1e9
            if progress:
                progress(profile, gone)
            if seconds is not None and gone >= seconds:
                raise _TimeIsUp(line)

        stopwatch.reset()
        stopwatch.chore = chore
        try:
            while games is None or profile.games < games:
                profile.games += 1
                try:
                    self._play(profile)
                except RuleError as fault:
                    profile.faults += 1
                    profile.first_fault = profile.first_fault or (profile.games, fault.with_traceback(None))
        except _TimeIsUp as stop:
            profile.stop = Stop.SECONDS
            profile.stopped_in = self._lines.all[stop.args[0]] if stop.args[0] >= 0 else None
        except KeyboardInterrupt:
            profile.stop = Stop.INTERRUPTED
        profile.add_up(stopwatch.own_time(), self._lines.all)
        return profile

    def _has_thinking_bots(self) -> bool:
        personas = self._ruleset.personas
        return any((personas[name].bot if name in personas else name) != "random" for name in self.plan.players)

    def _play(self, profile: Profile) -> None:
        plan, engine, ruleset = self.plan, self._engine, self._ruleset
        bots, seed = plan.bots(profile.games), plan.seed_of(profile.games)
        if plan.position:
            state, _ = start_witnessed(plan.game, seed, plan.position)
        else:
            state = start_unwitnessed(plan.game, seed)
        tick, rated_at = TURNS if any(phase.turns for phase in ruleset.phases.values()) else DECISIONS, None
        while not state.over:
            s = slots_of(state)
            engine.invariants.check(s)
            if self._rate and s[tick] != rated_at:  # a playtest follows the lead from turn to turn
                rated_at = s[tick]
                self._rate(s)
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
