"""The results of one plan, as JSON-ready data. The terminal and the report page are both drawn from it."""

from __future__ import annotations

from typing import Any

from rulewright.lab import fairness, outcomes, usage
from rulewright.lab import figures as f
from rulewright.lab.figures import Figure, Thing
from rulewright.lab.findings import Inquiry
from rulewright.lab.plan import Plan
from rulewright.lab.referee import Referee
from rulewright.lab.runner import Run, play
from rulewright.lab.starting_pieces import starting_pieces
from rulewright.lab.statistics import ALPHA, mean_interval, quantile, share_interval, unseen_distance
from rulewright.lab.tally import Tally

Json = dict[str, Any]
_QUANTILES = {"shortest": 0.0, "percentile_10": 0.1, "median": 0.5, "percentile_90": 0.9, "longest": 1.0}
_QUESTIONS = (
    fairness.seats,
    fairness.players,
    outcomes.foregone,
    outcomes.stalls,
    outcomes.early_wins,
    usage.endings,
    usage.actions,
    usage.choices,
    usage.always_taken,
    fairness.enough_games,
)


def simulate(plan: Plan, run: Run | None = None) -> Json:
    """Play a plan's games, and return what `rulewright simulate --json` prints."""
    work, total = play([plan], run or Run())
    return summarise(work.referees[0], total.tallies[0])


def rounded(value: Any) -> Any:
    """To a precision at which machines agree."""
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    return round(value, 9) + 0.0 if isinstance(value, float) else value  # adding 0.0 turns -0.0 into 0.0


def summarise(referee: Referee, tally: Tally, alpha: float = ALPHA) -> Json:
    """`alpha` is the chance of a false alarm among the findings."""
    plan, game, ruleset, figures = referee.plan, referee.plan.game, referee.ruleset, tally.figures
    reader, inquiry = _Reader(referee, tally), Inquiry(referee, tally, alpha)
    summary: Json = rounded(
        {
            "ruleset": {"id": game.id, "name": game.name, "version": game.version},
            "house_rules": [layer.id for layer in referee.engine.checked.assembly.layers[1:] if layer.path],
            "position": plan.position_name,
            "games": tally.games,
            "seed": plan.seed,
            **{figure.name: figures[figure].total for figure in f.OUTCOMES},
            "sides": referee.sides,
            **{f"{by}s": reader.wins(by) for by in plan.counted_by},
            "endings": {name: figures[Figure("ending", name)].total for name in ruleset.endings},
            "scores": reader.scores(),
            "length": reader.length(),
            "pace": {figure.name: reader.average(figure) for figure in referee.figures if figure.kind == "pace"},
            "actions": {name: reader.action(name) for name in referee.action_names},
            "rules": {name: reader.times(Figure("rule", name)) for name in ruleset.rules},
            "choices": [reader.choice(thing) for thing in referee.things.choosable],
            "starting_pieces": starting_pieces(referee, tally),
            "measures": {name: reader.measure(name) for name in ruleset.measures},
        }
    )
    outcomes.errors(inquiry)
    if tally.played:
        for question in _QUESTIONS:
            question(inquiry)
    return summary | {"findings": inquiry.findings, "doubts": inquiry.doubts, "notes": inquiry.notes}


class _Reader:
    """Turns the sums of a tally into the entries of a summary."""

    def __init__(self, referee: Referee, tally: Tally) -> None:
        self.referee, self.plan, self.tally = referee, referee.plan, tally

    def wins(self, by: str) -> list[Json]:
        """Each entry names a seat, and the player who has it in the first game."""
        games, entries = self.tally.games, []
        for seat, player in enumerate(self.plan.players, 1):
            wins = self.tally.figures[f.wins(by, seat)].total
            interval = share_interval(wins, games)
            entries.append(
                {"seat": seat, "player": player, "wins": wins, "win_rate": wins / games, "interval": interval}
            )
        return entries

    def _interval(self, figure: Figure) -> list[float] | None:
        sums = self.tally.figures[figure]
        if not sums.count:
            return None
        if self.referee.is_share(figure):
            return list(share_interval(sums.total, sums.count))
        if not (interval := mean_interval(sums, unseen=unseen_distance(sums.mean, sums.count, figure.unit))):
            return None
        low, high = (end / figure.unit for end in interval)
        return [low if figure.kind in ("measure", "score") else max(low, 0.0), high]  # the others are counts

    def average(self, figure: Figure) -> Json:
        sums, unit = self.tally.figures[figure], figure.unit
        return {
            "mean": sums.mean / unit if sums.count else None,
            "interval": self._interval(figure),
            "games": sums.count,
            "is_share": self.referee.is_share(figure),
            "standard_deviation": sums.deviation / unit if sums.count > 1 else None,
            "lowest": sums.lowest / unit if sums.count else None,
            "highest": sums.highest / unit if sums.count else None,
        }

    def length(self) -> Json:
        lengths = self.tally.lengths
        return {
            "unit": self.referee.length.name,
            **{name: quantile(lengths, share) if lengths else None for name, share in _QUANTILES.items()},
            "games_by_length": sorted(lengths.items()),
        }

    def times(self, figure: Figure) -> Json:
        sums = self.tally.figures[figure]
        return {"mean": sums.mean, "interval": self._interval(figure), "games_with_it": sums.nonzero}

    def action(self, name: str) -> Json:
        taken, offered = (self.tally.figures[Figure(kind, name)] for kind in ("action", "offered"))
        rate = taken.total / offered.total if offered.total else None
        return {**self.times(Figure("action", name)), "offered": offered.mean, "take_rate": rate}

    def choice(self, thing: Thing) -> Json:
        tally = self.tally
        return {
            "type": thing.type,
            "name": thing.name,
            "mean": tally.chosen[thing] / max(tally.played, 1),
            "games_with_it": tally.chosen_games[thing],
            "optional_take_rate": tally.preferred[thing] / tally.weighed[thing] if tally.weighed[thing] else None,
        }

    def scores(self) -> Json | None:
        if not any(self.tally.figures[figure].count for figure in self.referee.scores):
            return None
        return {"best": self.referee.best_score, **self._for_each_seat("score")}

    def _for_each_seat(self, kind: str, name: str = "") -> Json:
        return {
            f"{by}s": [{"seat": seat, **self.average(Figure(kind, name, by, seat))} for seat in self.plan.seats]
            for by in self.plan.counted_by
        }

    def measure(self, name: str) -> Json:
        measure = self.referee.ruleset.measures[name]
        if not measure.player:
            return {"text": measure.text, **self.average(Figure("measure", name))}
        return {"text": measure.text, **self._for_each_seat("measure", name)}
