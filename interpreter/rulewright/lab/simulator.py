"""Plays one numbered game of a plan, and notes its figures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any

from rulewright.compiler.lowered import Probe
from rulewright.lab import figures as f
from rulewright.lab.elements import MoveElements
from rulewright.lab.figures import THOUSANDTHS, CountedBy, Figure, FigureKind, MoveElement, PlayedGame
from rulewright.lab.plan import Plan
from rulewright.language.slots import DECISIONS, PHASE, SEAT, TURNS, Slots
from rulewright.language.types import FLAG
from rulewright.problems import RuleError
from rulewright.runtime.alike import BLIND, RawMove, specimen
from rulewright.runtime.game import Observer
from rulewright.runtime.interface import engine_of, index_of, slots_of, start_unwitnessed, start_witnessed
from rulewright.runtime.results import Result
from rulewright.runtime.state import State

_PROBES = frozenset({"rule", "adjusted"})
_OUTCOMES = {"draw": f.DRAWS, "loss": f.LOSSES, "unfinished": f.UNFINISHED}
_action_of: Callable[[RawMove], int] = itemgetter(0)


class Simulator:
    """Knows which figures the games of a plan have, and plays any one of those games."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.sides, self.engine = plan, plan.sides, engine_of(plan.game)
        self.ruleset = ruleset = self.engine.checked.ruleset
        self._model = self.engine.forward_model(_PROBES)
        self.elements = MoveElements(self.engine.compiled)
        self.action_names = list(dict.fromkeys(action.name for action in self.engine.compiled.actions))
        self.has_turns = any(phase.turns for phase in ruleset.phases.values())
        self.length = f.TURNS if self.has_turns else f.DECISIONS
        # Gives each seat's standing, in a game where one side can lead another.
        self._rate = self.engine.evaluator.rater(ruleset.standing) if ruleset.standing and len(self.sides) > 1 else None

        wins = [f.wins(by, seat) for by in plan.counted_by for seat in plan.seats]
        endings = [Figure(FigureKind.ENDING, name) for name in ruleset.endings]
        counts = [Figure(kind, name) for kind in (FigureKind.ACTION, FigureKind.OFFERED) for name in self.action_names]
        counts += [Figure(FigureKind.RULE, name) for name in ruleset.rules]
        self._no_result = dict.fromkeys([*wins, *f.OUTCOMES, *endings], 0)
        self._no_counts = dict.fromkeys(counts, 0)
        self._measures = list(self._measure_figures())
        pace = [f.TURNS, f.DECISIONS, *f.RATIOS] if self.has_turns else [f.DECISIONS, f.MOVES_A_DECISION]
        pace += [f.LEAD_CHANGES, f.COMEBACKS] if self._rate else []
        # The figures that a game can have, in the order of a report.
        self.figures = [*self._no_result, *pace, *self._measures, *counts]
        # Scores are listed apart, as a game's result has them already.
        scored = [ending.kind for ending in ruleset.endings.values() if ending.kind in ("highest", "lowest")]
        self.scores = [f.score(by, seat) for by in plan.counted_by for seat in plan.seats] if scored else []
        self.best_score = scored[0] if len(set(scored)) == 1 else None
        self.plays_for_score = self.best_score is not None and len(scored) == len(ruleset.endings)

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

    def play(self, number: int) -> PlayedGame:
        """A rule that fails makes this one game an error, of which nothing else is counted."""
        played = PlayedGame(number, figures=self._no_result | self._no_counts)
        try:
            self._play(played)
        except RuleError as error:
            figures = self._no_result | {f.ERRORS: 1}
            return PlayedGame(number, played.picks, error=error.with_traceback(None), figures=figures)
        return played

    def _start(self, seed: int, observer: Observer) -> State:
        if self.plan.position:
            return start_witnessed(self.plan.game, seed, self.plan.position, observer=observer, probes=_PROBES)[0]
        return start_unwitnessed(self.plan.game, seed, observer, _PROBES)

    def _play(self, played: PlayedGame) -> None:
        fired = dict.fromkeys(self.ruleset.rules, 0)

        def observe(s: Slots, probe: Probe, value: Any) -> None:
            fired[probe.name] += 1

        bots = self.plan.bots(played.number)
        state = self._start(self.plan.seed_of(played.number), observe)
        offered: list[int] = []  # the numbers of actions, once for each decision
        taken: list[RawMove] = []
        leaders: list[int | None] = []
        clock = TURNS if self.has_turns else DECISIONS
        listed = forced = 0
        last_tick = None
        while not state.over:
            s = slots_of(state)
            moves = self._model.legal_moves(s)
            self.engine.invariants.check(s)
            if s[clock] != last_tick and s[PHASE] >= self.elements.play_begins:
                last_tick = s[clock]
                played.held = played.held or self.elements.held(s, self.sides)
                if self._rate:
                    leaders.append(self._leader(self._rate(s)))
            bot = bots[s[SEAT]]
            move = bot.choose(state)
            actions = set(map(_action_of, moves))
            offered += {specimen(one)[0] for one in moves} if BLIND in actions else actions
            played.picks.append(at := index_of(move))
            taken.append(moves[at])
            listed += len(moves)
            forced += len(moves) == 1
            if bot.weighs_every_move:
                self._note_preference(played, moves, taken[-1])
            state.play(move)

        figures, s = played.figures, slots_of(state)
        figures |= {Figure(FigureKind.RULE, name): times for name, times in fired.items()}
        for kind, numbers in (
            (FigureKind.ACTION, [specimen(move)[0] for move in taken]),
            (FigureKind.OFFERED, offered),
        ):
            for number, times in Counter(numbers).items():
                figures[Figure(kind, self.engine.compiled.actions[number].name)] += times
        played.chosen.update([element for move in taken for element in self.elements.chosen_in(move)])
        figures[f.DECISIONS] = len(taken)
        if taken:
            figures[f.MOVES_A_DECISION] = round(THOUSANDTHS * listed / len(taken))
        if self.has_turns:
            figures[f.TURNS] = s[TURNS]
            figures[f.CHOICES_A_TURN] = round(THOUSANDTHS * (len(taken) - forced) / max(s[TURNS], 1))
        result = played.result = state.result
        assert result
        self._note_result(played, result)
        if self._rate:
            self._note_lead(played, leaders)
        if not result.unfinished:
            self._note_measures(played, s)

    def _leader(self, standings: Sequence[float]) -> int | None:
        """The side that stands best, if only one does."""
        if len(self.sides) < len(standings):
            standings = [sum([standings[seat - 1] for seat in side]) / len(side) for side in self.sides]
        best = max(standings)
        return standings.index(best) if standings.count(best) == 1 else None

    def _note_preference(self, played: PlayedGame, moves: list[RawMove], taken: RawMove) -> None:
        def involved(move: RawMove) -> set[MoveElement]:
            return {self.elements.actions[specimen(move)[0]], *self.elements.chosen_in(move)}

        chosen = involved(taken)
        for element, count in Counter([element for move in moves for element in involved(move)]).items():
            if count < len(moves):
                played.weighed[element] += 1
                played.preferred[element] += element in chosen
                played.by_luck[element] += THOUSANDTHS * count // len(moves)

    def _note_result(self, played: PlayedGame, result: Result) -> None:
        figures, seating = played.figures, self.plan.seating(played.number)
        played.winning = [at for at, side in enumerate(self.sides) if any(seat in result.winners for seat in side)]
        for seat in result.winners:
            figures[f.wins(CountedBy.SEAT, seat)] = 1
            if self.plan.rotate:
                figures[f.wins(CountedBy.PLAYER, seating[seat - 1] + 1)] = 1
                played.winning_players.append(seating[seat - 1] + 1)
        if scores := result.scores:
            total = sum(scores.values())
            for seat, score in scores.items():
                figures[f.score(CountedBy.SEAT, seat)] = int(score)
                played.margins[f.score(CountedBy.SEAT, seat)] = len(scores) * score - total
                if self.plan.rotate:
                    figures[f.score(CountedBy.PLAYER, seating[seat - 1] + 1)] = int(score)
        if result.outcome in _OUTCOMES:
            figures[_OUTCOMES[result.outcome]] = 1
        if not result.unfinished:
            figures[Figure(FigureKind.ENDING, result.ending)] = 1

    def _note_lead(self, played: PlayedGame, leaders: list[int | None]) -> None:
        winning = played.winning
        in_front = [side for side in leaders if side is not None] + (winning if len(winning) == 1 else [])
        played.figures[f.LEAD_CHANGES] = sum(old != new for old, new in pairwise(in_front))
        halfway = leaders[len(leaders) // 2] if leaders else None
        if winning and halfway is not None:
            played.figures[f.COMEBACKS] = int(halfway not in winning)

    def _note_measures(self, played: PlayedGame, s: Slots) -> None:
        seating = self.plan.seating(played.number)
        for figure in self._measures:
            measure = self.ruleset.measures[figure.name]
            player = seating.index(figure.seat - 1) if figure.by == CountedBy.PLAYER else figure.seat - 1
            value = self.engine.evaluator.evaluate(measure.value, s, {measure.player: player} if measure.player else {})
            if value is not None:
                played.figures[figure] = int(value)
