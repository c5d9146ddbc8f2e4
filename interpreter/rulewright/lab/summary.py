"""The results of one plan, as JSON-ready data. The terminal and the report page are both drawn from it."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import Any

from rulewright.lab import figures as f
from rulewright.lab.figures import Figure, Thing
from rulewright.lab.findings import Inquiry
from rulewright.lab.plan import Plan
from rulewright.lab.referee import Referee
from rulewright.lab.runner import Run, play
from rulewright.lab.statistics import ALPHA, mean_interval, quantile, share_interval, z_value
from rulewright.lab.tally import Tally
from rulewright.language.types import FLAG

Json = dict[str, Any]
_QUANTILES = {"shortest": 0.0, "tenth": 0.1, "median": 0.5, "ninetieth": 0.9, "longest": 1.0}


def simulate(plan: Plan, run: Run | None = None) -> Json:
    """Play a plan's games, and return what `rulewright simulate --json` prints."""
    work, total = play([plan], run or Run())
    return summarise(work.referees[0], total.tallies[0])


def rounded(value: Any) -> Any:
    """To a precision at which machines agree."""
    if isinstance(value, dict):
        return {key: float(f"{item:.3g}") if key == "p" else rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    return round(value, 9) + 0.0 if isinstance(value, float) else value


def is_share(referee: Referee, figure: Figure) -> bool:
    """Whether a game either has it or hasn't."""
    if figure.kind in ("measure", "player_measure"):
        return referee.ruleset.measures[figure.name].value.type == FLAG
    return figure.kind in ("seat", "player", "outcome", "ending") or figure == f.COMEBACKS


def summarise(referee: Referee, tally: Tally, alpha: float = ALPHA) -> Json:
    plan, game, figures = referee.plan, referee.plan.game, tally.figures
    inquiry, reader = Inquiry(referee, tally, alpha), _Reader(referee, tally)
    findings = inquiry.findings()
    mixed = plan.rotate and len(set(plan.players)) > 1
    layers = referee.engine.assembly.layers
    summary: Json = rounded(
        {
            "ruleset": {"id": game.id, "name": game.name, "version": game.version},
            "house_rules": [layer.id for layer in layers[1:] if layer.path],
            "position": plan.position_name,
            "games": tally.games,
            "seed": plan.seed,
            **{figure.name: figures[figure].total for figure in (f.DRAWS, f.LOSSES, f.UNFINISHED, f.ERRORS)},
            "sides": referee.sides,
            "seats": reader.wins("seat", ["each in turn"] * game.players if mixed else plan.players),
            **({"players": reader.wins("player", plan.players)} if plan.rotate else {}),
            "endings": {name: figures[Figure("ending", name)].total for name in referee.ruleset.endings},
            "length": reader.length(),
            "pace": {
                figure.name: reader.average(figure)
                for figure in referee.figures
                if figure.kind in ("length", "choices", "lead")
            },
            "actions": {thing.name: reader.action(thing) for thing in referee.things.actions},
            "rules": {name: reader.times(Figure("rule", name)) for name in referee.ruleset.rules},
            "pieces": [reader.piece(thing) for thing in referee.things.choosable],
            "starting_pieces": reader.starting_pieces(),
            "measures": {name: reader.measure(name) for name in referee.ruleset.measures},
            "findings": findings,
            "notes": inquiry.notes,
        }
    )
    return summary


class _Reader:
    def __init__(self, referee: Referee, tally: Tally) -> None:
        self.referee, self.tally = referee, tally
        self.played = tally.games - tally.figures[f.ERRORS].total

    def wins(self, kind: str, names: Sequence[str]) -> list[Json]:
        games = self.tally.games
        counts = [self.tally.figures[Figure(kind, who=who)].total for who in range(1, len(names) + 1)]
        return [
            {"seat": at, "player": name, "wins": n, "win_rate": n / games, "interval": share_interval(n, games)}
            for at, (name, n) in enumerate(zip(names, counts, strict=True), 1)
        ]

    def average(self, figure: Figure) -> Json:
        sums, share = self.tally.figures[figure], is_share(self.referee, figure)
        interval = share_interval(sums.total, sums.count) if share else mean_interval(sums)
        return {
            "mean": sums.mean / figure.unit if sums.count else None,
            "interval": [end / figure.unit for end in interval] if interval and sums.count else None,
            "games": sums.count,
            "share": share,
        }

    def length(self) -> Json:
        lengths = self.tally.lengths
        return {
            "unit": "turns" if self.referee.has_turns else "decisions",
            **{name: quantile(lengths, share) if lengths else None for name, share in _QUANTILES.items()},
            "games_by_length": sorted(lengths.items()),
        }

    def times(self, figure: Figure) -> Json:
        sums = self.tally.figures[figure]
        return {"mean": sums.mean, "interval": mean_interval(sums), "games": sums.nonzero}

    def action(self, thing: Thing) -> Json:
        taken, offered = (self.tally.figures[Figure(kind, thing.name)] for kind in ("action", "offered"))
        rate = taken.total / offered.total if offered.total else None
        return {**self.times(Figure("action", thing.name)), "offered": offered.mean, "take_rate": rate}

    def piece(self, thing: Thing) -> Json:
        tally = self.tally
        return {
            "type": thing.type,
            "name": thing.name,
            "mean": tally.chosen[thing] / max(self.played, 1),
            "games": tally.chosen_games[thing],
            "take_rate": tally.preferred[thing] / tally.weighed[thing] if tally.weighed[thing] else None,
        }

    def starting_pieces(self) -> list[Json]:
        """Best first. A piece is measured against what its holders' seats win anyway."""
        tally, sides = self.tally, range(len(self.referee.sides))
        usual = [tally.side_wins[side] / max(self.played, 1) for side in sides]
        held = {thing: [tally.held[thing, side] for side in sides] for thing in dict.fromkeys(self.referee.things.rows)}
        held = {thing: times for thing, times in held.items() if any(0 < n < self.played for n in times)}
        entries = []
        for thing, times in held.items():
            count, wins = sum(times), tally.held_and_won[thing]
            expected = sum(n * rate for n, rate in zip(times, usual, strict=True))
            spread = sqrt(sum(n * rate * (1 - rate) for n, rate in zip(times, usual, strict=True)))
            entry = {"type": thing.type, "name": thing.name, "held": count, "wins": wins, "win_rate": wins / count}
            entry |= {"interval": share_interval(wins, count), "expected": expected / count}
            entries.append(entry | {"stands_out": abs(wins - expected) - 0.5 > z_value(ALPHA / len(held)) * spread})
        return sorted(entries, key=lambda entry: -entry["win_rate"])

    def measure(self, name: str) -> Json:
        measure = self.referee.ruleset.measures[name]
        if not measure.player:
            return {"text": measure.text, **self.average(Figure("measure", name))}
        kinds = {"seats": "measure"} | ({"players": "player_measure"} if self.referee.plan.rotate else {})
        seats = range(1, self.referee.ruleset.seats + 1)
        each = {key: [self.average(Figure(kind, name, who)) for who in seats] for key, kind in kinds.items()}
        return {"text": measure.text, **each}
