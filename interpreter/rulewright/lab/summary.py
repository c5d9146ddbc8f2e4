"""The results of one plan, as JSON-ready data. The terminal and the report page are both drawn from it."""

from __future__ import annotations

from typing import Any

from rulewright.lab import fairness, outcomes, usage
from rulewright.lab import figures as f
from rulewright.lab.figures import CountedBy, Figure, FigureKind, MoveElement
from rulewright.lab.findings import Assessment
from rulewright.lab.plan import Plan
from rulewright.lab.runner import RunSettings, play
from rulewright.lab.simulator import Simulator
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
    outcomes.misfits,
)


def simulate(plan: Plan, run: RunSettings | None = None) -> Json:
    """Play a plan's games, and return what `rulewright simulate --json` prints."""
    work, total = play([plan], run or RunSettings())
    return summarise(work.simulators[0], total.tallies[0])


def rounded(value: Any) -> Any:
    """To a precision at which machines agree."""
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    return round(value, 9) + 0.0 if isinstance(value, float) else value  # adding 0.0 turns -0.0 into 0.0


def summarise(simulator: Simulator, tally: Tally, alpha: float = ALPHA) -> Json:
    """`alpha` is the chance of a false alarm among the findings."""
    plan, game, ruleset, figures = simulator.plan, simulator.plan.game, simulator.ruleset, tally.figures
    summariser, assessment = _Summariser(simulator, tally), Assessment(simulator, tally, alpha)
    summary: Json = rounded(
        {
            "ruleset": {"id": game.id, "name": game.name, "version": game.version},
            "house_rules": [layer.id for layer in simulator.engine.checked.assembly.layers[1:] if layer.path],
            "position": plan.position_name,
            **({"decks": [deck.name for deck in ruleset.decks.seated]} if ruleset.decks else {}),
            "games": tally.games,
            "seed": plan.seed,
            **{figure.name: figures[figure].total for figure in f.OUTCOMES},
            "sides": simulator.sides,
            **{f"{by}s": summariser.wins(by) for by in plan.counted_by},
            "endings": {name: figures[Figure(FigureKind.ENDING, name)].total for name in ruleset.endings},
            "scores": summariser.scores(),
            "length": summariser.length(),
            "pace": {
                figure.name: summariser.average(figure)
                for figure in simulator.figures
                if figure.kind == FigureKind.PACE
            },
            "actions": {name: summariser.action(name) for name in simulator.action_names},
            "rules": {
                name: summariser.times(Figure(FigureKind.RULE, name))
                for name, rule in ruleset.rules.items()
                if not rule.is_woven
            },
            "choices": [summariser.choice(element) for element in simulator.elements.choosable],
            "starting_pieces": starting_pieces(simulator, tally),
            "measures": {name: summariser.measure(name) for name in ruleset.measures},
            "sampling": {key: tally.sampling[key] for key in ("decisions", "misfits")},
        }
    )
    if ruleset.decks and any(deck.cards != ruleset.decks.seated[0].cards for deck in ruleset.decks.seated):
        assessment.notes.append("The seats have different decks. `rulewright matchups` tells the deck from the seat.")
    outcomes.errors(assessment)
    if tally.played:
        for question in _QUESTIONS:
            question(assessment)
    return summary | {"findings": assessment.findings, "doubts": assessment.doubts, "notes": assessment.notes}


class _Summariser:
    """Turns the sums of a tally into the entries of a summary."""

    def __init__(self, simulator: Simulator, tally: Tally) -> None:
        self.simulator, self.plan, self.tally = simulator, simulator.plan, tally

    def wins(self, by: CountedBy) -> list[Json]:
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
        if self.simulator.is_share(figure):
            return list(share_interval(sums.total, sums.count))
        if not (interval := mean_interval(sums, unseen=unseen_distance(sums.mean, sums.count, figure.unit))):
            return None
        low, high = (end / figure.unit for end in interval)
        is_count = figure.kind not in (FigureKind.MEASURE, FigureKind.SCORE)
        return [max(low, 0.0) if is_count else low, high]

    def average(self, figure: Figure) -> Json:
        sums, unit = self.tally.figures[figure], figure.unit
        return {
            "mean": sums.mean / unit if sums.count else None,
            "interval": self._interval(figure),
            "games": sums.count,
            "is_share": self.simulator.is_share(figure),
            "standard_deviation": sums.deviation / unit if sums.count > 1 else None,
            "lowest": sums.lowest / unit if sums.count else None,
            "highest": sums.highest / unit if sums.count else None,
        }

    def length(self) -> Json:
        lengths = self.tally.lengths
        return {
            "unit": self.simulator.length.name,
            **{name: quantile(lengths, share) if lengths else None for name, share in _QUANTILES.items()},
            "games_by_length": sorted(lengths.items()),
        }

    def times(self, figure: Figure) -> Json:
        sums = self.tally.figures[figure]
        return {"mean": sums.mean, "interval": self._interval(figure), "games_with_it": sums.nonzero}

    def action(self, name: str) -> Json:
        taken, offered = (self.tally.figures[Figure(kind, name)] for kind in (FigureKind.ACTION, FigureKind.OFFERED))
        rate = taken.total / offered.total if offered.total else None
        return {**self.times(Figure(FigureKind.ACTION, name)), "offered": offered.mean, "take_rate": rate}

    def choice(self, element: MoveElement) -> Json:
        tally = self.tally
        return {
            "type": element.type,
            "name": element.name,
            "mean": tally.chosen[element] / max(tally.played, 1),
            "games_with_it": tally.chosen_games[element],
            "optional_take_rate": tally.preferred[element] / tally.weighed[element] if tally.weighed[element] else None,
        }

    def scores(self) -> Json | None:
        if not any(self.tally.figures[figure].count for figure in self.simulator.scores):
            return None
        return {"best": self.simulator.best_score, **self._for_each_seat(FigureKind.SCORE)}

    def _for_each_seat(self, kind: FigureKind, name: str = "") -> Json:
        return {
            f"{by}s": [{"seat": seat, **self.average(Figure(kind, name, by, seat))} for seat in self.plan.seats]
            for by in self.plan.counted_by
        }

    def measure(self, name: str) -> Json:
        measure = self.simulator.ruleset.measures[name]
        if not measure.player:
            return {"text": measure.text, **self.average(Figure(FigureKind.MEASURE, name))}
        return {"text": measure.text, **self._for_each_seat(FigureKind.MEASURE, name)}
