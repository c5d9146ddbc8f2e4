"""Every deck against every other from each seat, on the same seeds: what is due to the deck, and what to the seat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import permutations
from math import comb

from rulewright.lab import figures as f
from rulewright.lab.batches import Batch
from rulewright.lab.comparison import SMALL_SHARE
from rulewright.lab.figures import CountedBy, Figure
from rulewright.lab.matchup_findings import doubts_in, findings_in
from rulewright.lab.pairings import WIN, Pairings, at_table, of_deck, of_pair, of_side
from rulewright.lab.plan import Plan
from rulewright.lab.runner import RunSettings, play
from rulewright.lab.statistics import ALPHA, ENOUGH, bounded_interval, misses
from rulewright.lab.summary import Json, rounded
from rulewright.model.ruleset import Decks
from rulewright.problems import Problem, RulesetError, refuse
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, with_decks
from rulewright.source.decks import GivenDeck

_MOST_TABLES = 400
_FAMILIES = 3  # of tests: the pairs, the decks and the seats each have a part of the chance of a false alarm
_MOST_UNFINISHED = 0.1  # of games; with more, a rate near even says little


class DeckTrial:
    """A plan for each table, made from one plan whose rules, players and seed they all share."""

    def __init__(
        self, plan: Plan, decks: Sequence[GivenDeck] = (), progress: Callable[[int, int], None] = lambda *_: None
    ) -> None:
        """With no decks, it is of the ready ones. `progress` is told how many tables are laid, and of how many."""
        self.base, game = plan, plan.game
        given = list(decks) or list(_decks_of(game).ready)
        self.pairings = Pairings(len(given), len(plan.sides))
        self._check(game, is_of_ready=not decks)
        games = _each_against_itself(game, given)
        self.names = [_decks_of(mirror).seated[0].name for mirror in games]
        self.labels = _told_apart(self.names)
        self.plans: list[Plan] = []
        for at, seating in enumerate(self.pairings.tables):
            seated = games[at] if at < len(games) else with_decks(game, [given[deck] for deck in self.by_seat(seating)])
            self.plans.append(Plan(seated, plan.players, plan.seed, plan.position_name, plan.rotate))
            progress(len(self.plans), len(self.pairings.tables))

    def by_seat(self, seating: Sequence[int]) -> list[int]:
        """Teammates each bring a copy of their side's deck."""
        decks = {seat: deck for side, deck in zip(self.base.sides, seating, strict=True) for seat in side}
        return [decks[seat] for seat in self.base.seats]

    def _check(self, game: Game, is_of_ready: bool) -> None:
        _decks_of(game)
        decks, sides = self.pairings.decks, self.pairings.sides
        if sides < 2:
            hint = "To see how a deck does, give it to `rulewright simulate --decks`."
            refuse("bad-setting", f"In {game.name} at this table, no deck has an opponent.", hint)
        if decks < 2:
            there_is = f"{game.name} has {'one' if decks else 'no'} ready deck" if is_of_ready else "one is given"
            refuse(
                "bad-setting", f"A matchup takes two decks, but {there_is}.", "Name two or more, by file or by name."
            )
        tables = decks + comb(decks, 2) * (2 if sides == 2 else 2 * sides)
        if tables > _MOST_TABLES:
            message = f"{decks} decks make {tables:,} tables, which is more than {_MOST_TABLES}."
            refuse("bad-setting", message, "Name fewer decks at a time.")


def _decks_of(game: Game) -> Decks:
    hint = "Give the ruleset a `decks` section. To set two versions of a game side by side, use `compare`."
    return checked_of(game).ruleset.decks or refuse("bad-setting", f"In {game.name}, players don't bring decks.", hint)


def _each_against_itself(game: Game, decks: Sequence[GivenDeck]) -> list[Game]:
    """What is wrong with any of the lists is told at once."""
    games: list[Game] = []
    problems: dict[str, Problem] = {}
    for deck in decks:
        try:
            games.append(with_decks(game, [deck]))
        except RulesetError as error:
            problems |= {str(problem): problem for problem in error.problems if problem.severity == "error"}
    if problems:
        raise RulesetError(list(problems.values()))
    return games


def _told_apart(names: Sequence[str]) -> list[str]:
    """Files in two folders may have one name."""
    counts = Counter(names)
    return [name if counts[name] == 1 else f"{name} #{at}" for at, name in enumerate(names, 1)]


def matchups(trial: DeckTrial, run: RunSettings | None = None) -> Json:
    """Play every table, and return what `rulewright matchups --json` prints. `run.games` are played at each."""
    seated = [[trial.labels[deck] for deck in trial.by_seat(seating)] for seating in trial.pairings.tables]
    labels = [{f"deck_{seat}": label for seat, label in enumerate(decks, 1)} for decks in seated]
    _, total = play(trial.plans, run or RunSettings(), labels, joint=trial.pairings)
    rates, plan, game = _Rates(trial, total), trial.base, trial.base.game
    decks = range(trial.pairings.decks)
    results: Json = rounded(
        {
            "ruleset": {"id": game.id, "name": game.name, "version": game.version},
            "house_rules": [layer.id for layer in checked_of(game).assembly.layers[1:] if layer.path],
            "position": plan.position_name,
            "games": total.games,
            "total_games": total.games * len(trial.plans),
            "seed": plan.seed,
            "players": list(plan.players),
            "rotate": plan.rotate,
            "decks": [rates.of_deck(deck) for deck in decks],
            "pairs": [rates.of_pair(*pair) for pair in permutations(decks, 2)],
            "sides": [rates.of_side(side) for side in range(trial.pairings.sides)],
            "tables": [{"decks": labelled, **rates.of_table(at)} for at, labelled in enumerate(seated)],
        }
    )
    return results | {"findings": findings_in(results), "doubts": doubts_in(results)}


class _Rates:
    """Turns the sums over seeds into rates, intervals and verdicts."""

    def __init__(self, trial: DeckTrial, total: Batch) -> None:
        self.trial, self.pairings, self.total = trial, trial.pairings, total

    def of_deck(self, deck: int) -> Json:
        others = (other for other in range(self.pairings.decks) if other != deck)
        tables = [at for other in others for at in self.pairings.meetings(deck, other)]
        # Of two decks, one's rate is the pair's, and must get the same verdict.
        tests = self.pairings.decks if self.pairings.decks > 2 else 1
        names = {"name": self.trial.names[deck], "label": self.trial.labels[deck]}
        return names | self._judged(of_deck(deck), tables, WIN, 0.5, tests) | self._record(deck, tables)

    def of_pair(self, deck: int, other: int) -> Json:
        tables, labels = self.pairings.meetings(deck, other), self.trial.labels
        judged = self._judged(of_pair(deck, other), tables, WIN, 0.5, comb(self.pairings.decks, 2))
        alone = (self.pairings.tables.index(self.pairings.alone(deck, other, at)) for at in range(self.pairings.sides))
        by_side = [self.total.joint[at_table(deck, table)].mean / WIN for table in alone]
        names = {"deck": labels[deck], "against": labels[other]}
        return names | judged | self._record(deck, tables) | {"by_side": by_side}

    def of_side(self, side: int) -> Json:
        """Only where all have the same deck, since a lopsided matchup leaves the seat little to decide."""
        sides, mirrors = self.pairings.sides, range(self.pairings.decks)
        judged = self._judged(of_side(side), mirrors, self.pairings.whole_game, 1 / sides, sides if sides > 2 else 1)
        return {"seats": self.trial.base.sides[side], **judged}

    def of_table(self, at: int) -> Json:
        tally = self.total.tallies[at]
        return {
            "wins": [tally.figures[f.wins(CountedBy.SEAT, seat)].total for seat in self.trial.base.seats],
            **{figure.name: tally.figures[figure].total for figure in f.OUTCOMES},
            "first_unfinished": tally.first_unfinished,
            "failures": [failure._asdict() for failure in tally.failures.values()],
        }

    def _record(self, deck: int, tables: Sequence[int]) -> Json:
        wins = losses = 0
        for sums in (self.total.joint[at_table(deck, at)] for at in tables):
            wins += sums.at_highest if sums.highest == WIN else 0
            losses += sums.count - sums.nonzero
        return {"wins": wins, "losses": losses, "draws": self.total.games * len(tables) - wins - losses}

    def _judged(self, figure: Figure, tables: Sequence[int], whole: int, even: float, tests: int) -> Json:
        """`whole` is what one game gives at the most, and `tests` how many share the chance of a false alarm."""
        sums, most, games = self.total.joint[figure], whole * len(tables), self.total.games
        rate, interval = sums.mean / most, bounded_interval(sums, most)
        cut_short = sum(self.total.tallies[at].figures[why].total for at in tables for why in (f.UNFINISHED, f.ERRORS))
        is_telling = games >= ENOUGH and cut_short <= _MOST_UNFINISHED * games * len(tables)
        if is_telling and all(abs(end - even) <= SMALL_SHARE for end in interval):
            verdict = "even"
        elif misses(bounded_interval(sums, most, ALPHA / _FAMILIES / tests), even):
            verdict = "higher" if rate > even else "lower"
        else:
            verdict = "unclear"
        return {"win_rate": rate, "interval": interval, "verdict": verdict}
