"""Plays one numbered game of a plan, and notes its figures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any

from rulewright.bots.rating import rater
from rulewright.compiler.lowered import Probe
from rulewright.lab import figures as f
from rulewright.lab.figures import THOUSANDTHS, Figure, Played
from rulewright.lab.plan import Plan
from rulewright.lab.things import Things
from rulewright.model import slots
from rulewright.model.slots import PHASE, SEAT, TURNS, Slots
from rulewright.problems import RuleError
from rulewright.runtime.alike import BLIND, Raw, specimen
from rulewright.runtime.game import Observer
from rulewright.runtime.state import State

_PROBES = frozenset({"rule", "adjusted"})
_OUTCOMES = {"draw": f.DRAWS, "loss": f.LOSSES, "unfinished": f.UNFINISHED}
_action_of: Callable[[Raw], int] = itemgetter(0)


class Referee:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.engine, self.sides = plan, plan.game._engine, plan.sides
        self.ruleset = ruleset = self.engine.ruleset
        self.things = Things(self.engine)
        self.has_turns = any(phase.turns for phase in ruleset.phases.values())
        self.has_lead = ruleset.standing is not None and len(self.sides) > 1
        self._rate = rater(self.engine, ruleset.standing) if ruleset.standing else None
        seats = range(1, ruleset.seats + 1)
        kinds = ("seat", "player") if plan.rotate else ("seat",)
        actions = dict.fromkeys(action.name for action in self.engine.actions)
        self._always = dict.fromkeys(
            [
                *(Figure(kind, who=seat) for kind in kinds for seat in seats),
                *(*_OUTCOMES.values(), f.ERRORS),
                *(Figure("ending", name) for name in ruleset.endings),
            ],
            0,
        )
        self._actions = {name: (Figure("action", name), Figure("offered", name)) for name in actions}
        self._rules = {name: Figure("rule", name) for name in ruleset.rules}
        self._counts = dict.fromkeys(
            [*(pair[at] for at in (0, 1) for pair in self._actions.values()), *self._rules.values()], 0
        )
        self._measures = [
            Figure(kind, name, who)
            for name, measure in ruleset.measures.items()
            for kind in ("measure", "player_measure")[: len(kinds) if measure.player else 1]
            for who in (seats if measure.player else [0])
        ]

    @property
    def figures(self) -> list[Figure]:
        """Every figure that a game can have, in the order of a report."""
        length = (f.TURNS, f.DECISIONS, f.CHOICES_A_TURN) if self.has_turns else (f.DECISIONS,)
        lead = (f.LEAD_CHANGES, f.COMEBACKS) if self.has_lead else ()
        return [*self._always, *length, f.MOVES_A_DECISION, *lead, *self._measures, *self._counts]

    def play(self, number: int) -> Played:
        """A rule that fails makes this one game an error, of which nothing else is counted."""
        played = Played(number, figures=self._always.copy())
        try:
            self._play(played)
        except RuleError as error:
            return Played(number, error=error.with_traceback(None), figures={**self._always, f.ERRORS: 1})
        return played

    def _start(self, seed: int, observer: Observer) -> State:
        if self.plan.position:
            return self.plan.game._start(seed, self.plan.position, observer=observer, probes=_PROBES)[0]
        return self.plan.game._start_unwitnessed(seed, observer, _PROBES)

    def _play(self, played: Played) -> None:
        fired = dict.fromkeys(self._rules, 0)

        def observe(s: Slots, probe: Probe, value: Any) -> None:
            fired[probe.name] += 1

        bots = self.plan.bots(played.number)
        state = self._start(self.plan.seed_of(played.number), observe)
        offered: list[int] = []
        taken: list[Raw] = []
        leaders: list[int | None] = []
        clock = TURNS if self.has_turns else slots.DECISIONS
        listed = forced = 0
        last = None
        while not state.over:
            s, moves = state._slots, state._moves.raw
            self.engine.check_invariants(s)
            if s[clock] != last and s[PHASE] >= self.things.play_begins:
                last = s[clock]
                played.held = played.held or self.things.held(s, self.sides)
                if self.has_lead:
                    leaders.append(self._leader(s))
            bot = bots[s[SEAT]]
            move = bot.choose(state)
            actions = set(map(_action_of, moves))
            offered += {specimen(one)[0] for one in moves} if BLIND in actions else actions
            taken.append(moves[move._at])
            listed += len(moves)
            forced += len(moves) == 1
            if bot.weighs_every_move:
                self._note_preference(played, moves, taken[-1])
            state.play(move)

        figures, s = played.figures, state._slots
        figures |= self._counts
        figures |= {self._rules[name]: times for name, times in fired.items()}
        for at, numbers in enumerate(([specimen(move)[0] for move in taken], offered)):
            for number, times in Counter(numbers).items():
                figures[self._actions[self.engine.actions[number].name][at]] += times
        played.chosen.update([thing for move in taken for thing in self.things.chosen_in(move)])
        figures[f.DECISIONS] = len(taken)
        if taken:
            figures[f.MOVES_A_DECISION] = round(THOUSANDTHS * listed / len(taken))
        if self.has_turns:
            figures[f.TURNS] = s[TURNS]
            figures[f.CHOICES_A_TURN] = round(THOUSANDTHS * (len(taken) - forced) / max(s[TURNS], 1))
        self._note_result(played, s, leaders)

    def _leader(self, s: Slots) -> int | None:
        """The side that stands best, if only one does."""
        assert self._rate
        ratings: Sequence[float] = self._rate(s)
        if len(self.sides) < len(ratings):
            ratings = [sum([ratings[seat - 1] for seat in side]) / len(side) for side in self.sides]
        best = max(ratings)
        return ratings.index(best) if ratings.count(best) == 1 else None

    def _note_preference(self, played: Played, moves: list[Raw], taken: Raw) -> None:
        def involved(move: Raw) -> set[f.Thing]:
            return {self.things.actions[specimen(move)[0]], *self.things.chosen_in(move)}

        chosen = involved(taken)
        for thing, count in Counter([thing for move in moves for thing in involved(move)]).items():
            if count < len(moves):
                played.weighed[thing] += 1
                played.preferred[thing] += thing in chosen
                played.by_luck[thing] += THOUSANDTHS * count // len(moves)

    def _note_result(self, played: Played, s: Slots, leaders: list[int | None]) -> None:
        result = played.result = self.engine.result(s)
        assert result
        figures, seating = played.figures, self.plan.seating(played.number)
        for seat in result.winners:
            figures[Figure("seat", who=seat)] = 1
            if self.plan.rotate:
                figures[Figure("player", who=seating[seat - 1] + 1)] = 1
        if result.outcome in _OUTCOMES:
            figures[_OUTCOMES[result.outcome]] = 1
        if self.has_lead:
            winning = [at for at, side in enumerate(self.sides) if any(seat in result.winners for seat in side)]
            in_front = [side for side in leaders if side is not None] + (winning if len(winning) == 1 else [])
            figures[f.LEAD_CHANGES] = sum(old != new for old, new in pairwise(in_front))
            if winning and leaders and (halfway := leaders[len(leaders) // 2]) is not None:
                figures[f.COMEBACKS] = int(halfway not in winning)
        if result.unfinished:
            return
        figures[Figure("ending", result.ending)] = 1
        for figure in self._measures:
            measure = self.ruleset.measures[figure.name]
            player = seating.index(figure.who - 1) if figure.kind == "player_measure" else figure.who - 1
            value = self.engine.evaluate(measure.value, s, {measure.player: player} if measure.player else {})
            if value is not None:
                figures[figure] = int(value)
