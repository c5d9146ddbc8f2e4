"""Plays the numbered games of a plan, on one back end or the other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from rulewright.backends.choice import Backend, NoNativeCode, require_wasmtime
from rulewright.bots.thinking import thinker_of
from rulewright.lab import figures as f
from rulewright.lab import noting
from rulewright.lab.columns import Columns, PlayedGames
from rulewright.lab.elements import MoveElements
from rulewright.lab.figures import THOUSANDTHS, Figure, FigureKind, PlayedGame, Preferences
from rulewright.lab.plan import Plan
from rulewright.language.slots import MOVES, SEAT, Slots
from rulewright.language.types import FLAG
from rulewright.problems import RuleError
from rulewright.runtime.alike import RawMove
from rulewright.runtime.interface import engine_of
from rulewright.runtime.playable import PythonGame

if TYPE_CHECKING:
    from rulewright.lab.native_play import NativePlay


class Simulator:
    """Knows which figures the games of a plan have, and plays any one of those games."""

    def __init__(self, plan: Plan, backend: Backend = Backend.PYTHON) -> None:
        self.plan, self.sides, self.engine = plan, plan.sides, engine_of(plan.game)
        self.ruleset = ruleset = self.engine.checked.ruleset
        self.backend = backend
        self.elements = MoveElements(self.engine.compiled)
        self.action_names = list(dict.fromkeys(action.name for action in self.engine.compiled.actions))
        self.has_turns = any(phase.turns for phase in ruleset.phases.values())
        self.length = f.TURNS if self.has_turns else f.DECISIONS
        has_leads = ruleset.standing is not None and len(self.sides) > 1

        wins = [f.wins(by, seat) for by in plan.counted_by for seat in plan.seats]
        endings = [Figure(FigureKind.ENDING, name) for name in ruleset.endings]
        counts = [Figure(kind, name) for kind in (FigureKind.ACTION, FigureKind.OFFERED) for name in self.action_names]
        counts += [Figure(FigureKind.RULE, name) for name in ruleset.rules]
        pace = [f.TURNS, f.DECISIONS, *f.RATIOS] if self.has_turns else [f.DECISIONS, f.MOVES_A_DECISION]
        pace += [f.LEAD_CHANGES, f.COMEBACKS] if has_leads else []
        # The figures that a game can have, in the order of a report.
        self.figures = [*wins, *f.OUTCOMES, *endings, *pace, *self._measure_figures(), *counts]
        # Scores are listed apart, as a game's result has them already.
        scored = [ending.kind for ending in ruleset.endings.values() if ending.kind in ("highest", "lowest")]
        self.scores = [f.score(by, seat) for by in plan.counted_by for seat in plan.seats] if scored else []
        self.best_score = scored[0] if len(set(scored)) == 1 else None
        self.plays_for_score = self.best_score is not None and len(scored) == len(ruleset.endings)
        self.columns = Columns(plan, [*self.figures, *self.scores], self.elements)
        self._notes = noting.Notes(plan, self.columns, self.elements)

    def _measure_figures(self) -> Iterator[Figure]:
        for name, measure in self.ruleset.measures.items():
            if measure.player:
                yield from (
                    Figure(FigureKind.MEASURE, name, by, at) for by in self.plan.counted_by for at in self.plan.seats
                )
            else:
                yield Figure(FigureKind.MEASURE, name)

    def is_share(self, figure: Figure) -> bool:
        """Whether a game either has it or hasn't."""
        if figure.kind == FigureKind.MEASURE:
            return self.ruleset.measures[figure.name].value.type == FLAG
        return figure.kind in (FigureKind.WINS, FigureKind.OUTCOME, FigureKind.ENDING) or figure == f.COMEBACKS

    @cached_property
    def _native(self) -> NativePlay | NoNativeCode | None:
        """None where Python is to play anyway."""
        if self.backend is Backend.PYTHON or any(bot.style.effort for bot in self.plan.bots(1)):
            return None
        try:
            require_wasmtime()
            from rulewright.lab.native_play import NativePlay

            return NativePlay(self.plan, self._notes, lambda: self._game)
        except NoNativeCode as reason:
            return reason

    def prepare(self) -> str | None:
        """Compiles the native code, if that is to play. If it should but can't, this says why."""
        if any(bot.style.searches for bot in self.plan.bots(1)):
            return thinker_of(self.engine, self.backend).prepare()
        return str(self._native) if isinstance(self._native, NoNativeCode) else None

    @cached_property
    def _game(self) -> PythonGame:
        return PythonGame(self.plan.game, self.plan.position)

    def play_stretch(self, numbers: range) -> PlayedGames:
        """Native code plays what it can, and Python each game in which that gives up."""
        games, native = PlayedGames(self.columns, numbers), self._native
        while games.done < len(numbers):
            if native is not None and not isinstance(native, NoNativeCode):
                native.play(games)
            if games.done < len(numbers):
                games.add(self.play(numbers[games.done]))
        return games

    def play(self, number: int) -> PlayedGame:
        """In Python. A rule that fails makes this one game an error, of which nothing else is counted."""
        played = PlayedGame(number)
        try:
            self._play(played)
        except RuleError as error:
            return PlayedGame(number, self.columns.failed_row, played.picks, error=error.with_traceback(None))
        return played

    def _play(self, played: PlayedGame) -> None:
        game, notes, bots = self._game, self._notes, self.plan.bots(played.number)
        s: Slots = []
        noting.begin_game(s, game, notes, self.plan.seed_of(played.number))
        while s[SEAT] is not None:
            noting.come_to_decision(s, game, notes)
            bot = bots[s[SEAT]]
            played.picks.append(at := bot.place_of_choice(self.engine, s))
            if bot.verdict:
                played.sampling.update(decisions=1, misfits=bot.verdict.misfits > 0)
            if bot.style.effort and not bot.style.prefers:  # then its choices say which moves are good
                played.preferences = played.preferences or Preferences()
                self._note_preference(played.preferences, s[MOVES], at)
            noting.make_move(s, game, notes, at)
        noting.end_game(s, game, notes, self.plan.shift(played.number))
        played.row, played.result = notes.row[:], self.engine.checked.result(s)

    def _note_preference(self, noted: Preferences, moves: list[RawMove], at: int) -> None:
        involved = list(map(self.elements.involved_in, moves))
        for element, count in Counter([element for some in involved for element in some]).items():
            if count < len(moves):
                noted.weighed[element] += 1
                noted.preferred[element] += element in involved[at]
                noted.by_luck[element] += THOUSANDTHS * count // len(moves)
