"""When is a game decided, and how often do its players have a choice?"""

from __future__ import annotations

from collections import Counter
from typing import Any

from rulewright.lab.playtesting.estimates import Baseline, Estimate, Mean, Regression
from rulewright.lab.playtesting.experiments import Experiment
from rulewright.lab.playtesting.games import GameNotes
from rulewright.lab.playtesting.inquiry import Conclusions, Inquiry, Testbed, against_rivals, rate_of
from rulewright.lab.playtesting.leads import CHECKPOINTS, EARLY, HALFWAY
from rulewright.lab.statistics import quantile

# Of the way from a fair part of the wins to all of them. In a race in which a lead buys nothing, the leader after
# a third of the game has come 0.39 of that way.
_DECISIVE, _DECISIVE_IF_GROWING, _DECIDED = 0.7, 0.5, 0.8
_GROWTH = 1.3
_MOSTLY_FORCED = 0.5  # of turns
_FEWEST = 150  # games
_STAGES = ("a sixth", "a third", "half", "two thirds", "five sixths")


class PaceInquiry(Inquiry):
    def __init__(self, testbed: Testbed, urgency: float) -> None:
        super().__init__(testbed, "pace", urgency)
        self._has_turns = any(phase.turns for phase in testbed.ruleset.phases.values())
        self._lengths = Counter[int]()
        self._forced, self._choices, self._growth, self._has_leader = Mean(), Mean(), Mean(), Mean()
        self._leader_wins = [Mean() for _ in CHECKPOINTS]
        self._by_lead = Regression()
        self._runaway: GameNotes | None = None
        self._dullest: GameNotes | None = None

    def experiment(self, seed: int) -> Experiment:
        return Experiment(self.in_turn(self.testbed.main), seed, self.testbed.skilled)

    def _read_games(self) -> None:
        for games in self.unread(self.testbed.skilled, self.testbed.main):
            for game in games:
                self._lengths[game.turns if self._has_turns else len(game.picks)] += 1
                if game.leads and game.is_finished:  # a leader who ends level has been caught
                    self._note_lead(game)
            game = games[0]
            self._forced.add(game.turns - min(game.turns_with_choice, game.turns), game.turns)
            self._choices.add(game.real_choices)
            if not self._dullest or game.real_choices < self._dullest.real_choices:
                self._dullest = game
            for lead, wins in zip(game.leads if game.is_finished else (), self._leader_wins, strict=False):
                if lead.side is not None:
                    wins.add(self.testbed.worth(game, lead.side))

    def _note_lead(self, game: GameNotes) -> None:
        """A good seat or a good hand both leads and wins, so the lead is credited only with what they don't explain."""
        lead = game.leads[EARLY]
        if not game.fixture.rigging:
            self._has_leader.add(lead.side is not None)
            self._growth.add(lead.final_size, lead.size)
        if lead.side is None:
            return
        by_side: dict[tuple[int, Any], float] = {**game.dealt, (lead.side, "lead"): 1.0}
        for side, causes in against_rivals(by_side, self.testbed.sides):
            baseline = Baseline(game.fixture.lineup, side)
            self._by_lead.add(game.fixture.seed, causes | {baseline: 1.0}, self.testbed.worth(game, side))
        best = self._runaway and self._runaway.leads[EARLY]
        if game.winners == (lead.side,) and (not best or lead.final_size - lead.size > best.final_size - best.size):
            self._runaway = game

    def conclude(self, said: Conclusions) -> None:
        self._read_games()
        games, forced = self._lengths.total(), self._forced.estimate()
        lengths = {"shortest": 0.0, "percentile_10": 0.1, "median": 0.5, "percentile_90": 0.9, "longest": 1.0}
        said.figures["length"] = length = {
            "unit": "turns" if self._has_turns else "decisions",
            **{name: quantile(self._lengths, share) if games else None for name, share in lengths.items()},
            "games_by_length": sorted(self._lengths.items()),
        }
        said.figures["choices"] = {
            "real_choices": self._choices.estimate().as_json(0),
            "turns_without": forced.as_json(0, 1) if self._has_turns else None,
        }
        if games:
            low, middle, high = (length[key] for key in ("percentile_10", "median", "percentile_90"))
            spread = f", and eight in ten last from {low:,} to {high:,}" if low != high else ""
            message = f"A usual game between skilled players lasts {middle:,} {length['unit']}{spread}."
            said.answer("length", message)
        self._say_of_choices(said, forced)
        is_open = self._say_of_lead(said) if self.testbed.survey.watch.lead else False
        self.stay_open(games < _FEWEST or is_open)

    def _say_of_choices(self, said: Conclusions, forced: Estimate) -> None:
        if not (self._has_turns and forced.interval() and self._dullest):
            return
        if forced.low(3) > _MOSTLY_FORCED:
            phase = next(phase for phase in self.testbed.ruleset.phases.values() if phase.turns)
            message = f"Most turns have no real choice: there is only one way to play {rate_of(forced, 'of them')}."
            size = {"size": forced.value, "interval": forced.interval(0, 1)}
            said.find("few_choices", message, 40 * forced.value, phase.span, [self._dullest], **size)
        else:
            said.answer("choices", f"There is no real choice in {rate_of(forced, 'of turns')}.")

    def _say_of_lead(self, said: Conclusions) -> bool:
        """Gives whether more games could change it."""
        testbed, measure = self.testbed, self.testbed.survey.watch.lead
        assert measure
        wins, effects = [mean.estimate() for mean in self._leader_wins], self._by_lead.fit()
        comebacks = wins[HALFWAY].scaled(-1, 1)
        is_decided = [one.trials > 0 and one.value >= testbed.fair + _DECIDED * (1 - testbed.fair) for one in wins]
        decided = next((at for at in range(len(wins)) if all(is_decided[at:])), None)
        said.figures["lead"] = {
            "by": measure.text.replace("`", ""),
            "stages": [{"at": at, "leader_wins": one.as_json(0, 1)} for at, one in zip(CHECKPOINTS, wins, strict=True)],
            "comebacks": comebacks.as_json(0, 1),
            "decided_at": None if decided is None else CHECKPOINTS[decided],
        }
        has_leader, growth = self._has_leader.estimate(), self._growth.estimate(1)
        lift = effects.of("lead").scaled(1 / (1 - testbed.fair)) if effects else Estimate()
        if has_leader.high() < 0.5 or not lift.trials:
            return False
        bar = _DECISIVE_IF_GROWING if growth.low() > _GROWTH else _DECISIVE
        how = f"whoever leads by {measure.text} after a third of the game wins {rate_of(wins[EARLY], 'of the time')}"
        facts = {"size": wins[EARLY].value, "interval": wins[EARLY].interval(0, 1), "growth": growth.value}
        if lift.low(2.5) > bar:
            grows = f", and ends with {growth.value:.1f} times that lead" if growth.low() > _GROWTH else ""
            span = testbed.ruleset.endings[self._runaway.ending].span if self._runaway else testbed.ruleset.span
            shown = [self._runaway] if self._runaway else []
            said.find("runaway_leader", f"The leader runs away: {how}{grows}.", 60 * lift.value, span, shown, **facts)
            return lift.low(3.5) < bar and lift.error > 0.015
        lowest_bar = _DECISIVE_IF_GROWING if growth.high() > _GROWTH else _DECISIVE
        is_open = lift.high() > lowest_bar + 0.05 and lift.error > 0.015
        if is_open and lift.value > bar:
            said.doubt(
                "runaway_leader", f"The leader may run away: {how}.", lift.error, (lift.value - bar + 0.05) / 4, **facts
            )
        elif comebacks.interval():
            when = "only in its last sixth" if decided is None else f"after {_STAGES[decided]} of its length"
            message = (
                f"The leader at halfway is caught in {rate_of(comebacks, 'of games')}, and a game is decided {when}."
            )
            said.answer("lead", message)
        return is_open
