"""The results of one plan, as JSON-ready data. The terminal and the report page are both drawn from it."""

from __future__ import annotations

from typing import Any

from rulewright.lab import figures as f
from rulewright.lab.figures import Figure, Thing
from rulewright.lab.findings import Inquiry
from rulewright.lab.plan import Plan
from rulewright.lab.referee import Referee
from rulewright.lab.runner import Run, play
from rulewright.lab.statistics import ALPHA, at_least, at_most, mean_interval, quantile, share_interval
from rulewright.lab.tally import Tally

Json = dict[str, Any]
_QUANTILES = {"shortest": 0.0, "percentile_10": 0.1, "median": 0.5, "percentile_90": 0.9, "longest": 1.0}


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
            "house_rules": [layer.id for layer in referee.engine.assembly.layers[1:] if layer.path],
            "position": plan.position_name,
            "games": tally.games,
            "seed": plan.seed,
            **{figure.name: figures[figure].total for figure in f.OUTCOMES},
            "sides": referee.sides,
            **{f"{by}s": reader.wins(by) for by in plan.counted_by},
            "endings": {name: figures[Figure("ending", name)].total for name in ruleset.endings},
            "length": reader.length(),
            "pace": {figure.name: reader.average(figure) for figure in referee.figures if figure.kind == "pace"},
            "actions": {name: reader.action(name) for name in referee.action_names},
            "rules": {name: reader.times(Figure("rule", name)) for name in ruleset.rules},
            "choices": [reader.choice(thing) for thing in referee.things.choosable],
            "starting_pieces": reader.starting_pieces(),
            "measures": {name: reader.measure(name) for name in ruleset.measures},
        }
    )
    findings = inquiry.findings()
    return summary | {"findings": findings, "notes": inquiry.notes}


class _Reader:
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
        interval = share_interval(sums.total, sums.count) if self.referee.is_share(figure) else mean_interval(sums)
        if not interval or not sums.count:
            return None
        low, high = (end / figure.unit for end in interval)
        return [low if figure.kind == "measure" else max(low, 0.0), high]  # only a measure can be below zero

    def average(self, figure: Figure) -> Json:
        sums = self.tally.figures[figure]
        return {
            "mean": sums.mean / figure.unit if sums.count else None,
            "interval": self._interval(figure),
            "games": sums.count,
            "is_share": self.referee.is_share(figure),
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

    def starting_pieces(self) -> list[Json]:
        """Best first. A piece is measured against what its holders' seats win anyway."""
        tally, sides = self.tally, range(len(self.referee.sides))
        rows = dict.fromkeys(self.referee.things.rows)
        varying = [row for row in rows if any(0 < tally.held[row, side] < tally.played for side in sides)]
        entries: list[Json] = []
        for row in varying:
            held, wins = sum(tally.held[row, side] for side in sides), tally.held_and_won[row]
            expected = sum(tally.held[row, side] * tally.side_wins[side] for side in sides) / tally.played / held
            p = 2 * min(at_least(wins, held, expected), at_most(wins, held, expected))
            entries.append(
                {
                    "type": row.type,
                    "name": row.name,
                    "held": held,
                    "wins": wins,
                    "win_rate": wins / held,
                    "interval": share_interval(wins, held),
                    "expected_win_rate": expected,
                    "stands_out": p < ALPHA / len(varying),
                }
            )
        return sorted(entries, key=lambda entry: -entry["win_rate"])

    def measure(self, name: str) -> Json:
        measure = self.referee.ruleset.measures[name]
        if not measure.player:
            return {"text": measure.text, **self.average(Figure("measure", name))}
        entry: Json = {"text": measure.text}
        for by in self.plan.counted_by:
            entry[f"{by}s"] = [
                {"seat": seat, **self.average(Figure("measure", name, by, seat))} for seat in self.plan.seats
            ]
        return entry
