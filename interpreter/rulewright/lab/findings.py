"""Says in plain sentences what is amiss, where the games give statistical support for it.

The chance of a false alarm, 5% for a whole run, is divided among the kinds of finding, and each kind's part
among the things that it tests (Bonferroni's rule).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from rulewright.lab import figures as f
from rulewright.lab.figures import THOUSANDTHS, Figure, Thing
from rulewright.lab.referee import Referee
from rulewright.lab.statistics import ALPHA, at_least, at_most, share_interval
from rulewright.lab.tally import Tally
from rulewright.runtime.wording import listing

Finding = dict[str, Any]

TOO_OFTEN = 0.02  # of games, for stalls and for wins at once
SELDOM = 0.05  # "never" must at least show that a thing comes in fewer games than this
NEARLY_ALWAYS = 0.9
_EARLY_ROUNDS = 2
_MOST_NAMED = 8


def percent(share: float) -> str:
    return f"{share:.1%}"


def of_games(hits: int, games: int, noun: str = "games") -> str:
    low, high = share_interval(hits, games)
    return f"{hits:,} of {games:,} {noun} ({percent(hits / games)}; 95% interval {percent(low)} to {percent(high)})"


def seats_named(seats: Sequence[int]) -> str:
    return f"Seat {seats[0]}" if len(seats) == 1 else f"The team in seats {listing([str(seat) for seat in seats])}"


def _finding(kind: str, message: str, **evidence: Any) -> Finding:
    return {"kind": kind, "message": message, "evidence": evidence}


def _named(names: Sequence[str]) -> str:
    quoted = [f"`{name}`" for name in names]
    return listing(quoted if len(names) <= _MOST_NAMED else [*quoted[:6], f"{len(names) - 6} more"])


class Inquiry:
    """Puts each question to one tally."""

    def __init__(self, referee: Referee, tally: Tally, alpha: float = ALPHA) -> None:
        self.referee, self.plan, self.tally = referee, referee.plan, tally
        self.played = tally.games - tally.figures[f.ERRORS].total
        self.finished = self.played - tally.figures[f.UNFINISHED].total
        self.tests = (
            self._seats,
            self._players,
            self._stalls,
            self._early_wins,
            self._endings,
            self._actions,
            self._pieces,
            self._always_taken,
        )
        self.alpha = alpha / len(self.tests)
        self.notes: list[str] = []  # the questions that these games can't answer

    def findings(self) -> list[Finding]:
        return [*self._errors(), *(finding for test in self.tests if self.played for finding in test())]

    def _errors(self) -> Iterator[Finding]:
        for first, games, problem in self.tally.failures.values():
            message = (
                f"A rule fails in {games:,} of {self.tally.games:,} games, first in game {first}, "
                f"at {problem['file']}:{problem['line']}: {problem['message']} {problem['hint']}"
            )
            yield _finding("rule_error", message.rstrip(), games=games, game=first, problem=problem)

    def _uneven(self, wins: Sequence[int], sizes: Sequence[int]) -> Iterator[tuple[int, bool, float, str]]:
        """Which groups, of so many sides each, win more or less than their part. Games that nobody won say nothing."""
        won = sum(self.tally.win_lengths.values())
        for at, (hits, size) in enumerate(zip(wins, sizes, strict=True) if won and len(wins) > 1 else ()):
            count, fair = won * size, sum(wins) / sum(sizes) / won
            more, fewer = at_least(hits, count, fair), at_most(hits, count, fair)
            # Of two, one's loss is the other's gain.
            p, tests = (more, 2) if len(wins) == 2 else (min(more, fewer), 2 * len(wins))
            if p < self.alpha / tests:
                share = of_games(hits, count, "games that had a winner" if size == 1 else "chances in those games")
                yield at, more < fewer, p, f"it won {share}, where a fair part is {percent(fair)}"

    def _seats(self) -> Iterator[Finding]:
        sides = self.referee.sides
        if len(set(self.plan.players)) > 1 and not self.plan.rotate:
            self.notes.append("The players differ and keep their seats, so a good seat can't be told from good play.")
            return
        wins = [self.tally.side_wins[at] for at in range(len(sides))]
        for at, more, p, evidence in self._uneven(wins, [1] * len(sides)):
            kind, words = ("seat_advantage", "is favoured") if more else ("seat_disadvantage", "is at a disadvantage")
            yield _finding(kind, f"{seats_named(sides[at])} {words}: {evidence}.", seats=sides[at], wins=wins[at], p=p)

    def _players(self) -> Iterator[Finding]:
        if not self.plan.rotate:
            return
        # Rotation keeps partners together, so those who start on one side are one entrant. Like entrants are pooled.
        entrants: dict[str, list[int]] = {}
        for side in self.referee.sides:
            name = " with ".join(dict.fromkeys(f"`{self.plan.players[seat - 1]}`" for seat in side))
            entrants.setdefault(name, []).append(self.tally.figures[Figure("player", who=side[0])].total)
        names, wins = list(entrants), [sum(each) for each in entrants.values()]
        for at, more, p, evidence in self._uneven(wins, [len(each) for each in entrants.values()]):
            if more:
                message = f"How one plays matters. {names[at]} does better than the others: {evidence}."
                yield _finding("player_advantage", message, wins=wins[at], p=p)

    def _stalls(self) -> Iterator[Finding]:
        stalled = self.played - self.finished
        if (p := at_least(stalled, self.played, TOO_OFTEN)) < self.alpha:
            first = self.tally.first["unfinished"]
            message = f"Games stall: {of_games(stalled, self.played)} reached the limit. The first is game {first}."
            yield _finding("stalls", message, games=stalled, game=first, p=p)

    def _early_wins(self) -> Iterator[Finding]:
        limit, unit = _EARLY_ROUNDS * len(self.plan.players), "turns" if self.referee.has_turns else "decisions"
        early = sum(games for length, games in self.tally.win_lengths.items() if length <= limit)
        if self.tally.shortest_win and (p := at_least(early, self.played, TOO_OFTEN)) < self.alpha:
            shortest, game = self.tally.shortest_win
            message = (
                f"Games are won almost at once: {of_games(early, self.played)} were won within {limit} {unit}. "
                f"Game {game} took {shortest}."
            )
            yield _finding("quick_wins", message, games=early, game=game, p=p)

    def _never(self, missing: Sequence[str], tested: int, games: int) -> str | None:
        """The evidence, if so many games without a thing show that it is rare at best."""
        if not missing:
            return None
        most = 1 - (self.alpha / tested) ** (1 / games) if games else 1
        if most <= SELDOM:
            return f"not once in {games:,} games, which puts the true rate under {percent(max(most, 0.001))} of games"
        self.notes.append(f"{_named(missing)} never came up, but {games:,} games are too few to call that rare.")
        return None

    def _endings(self) -> Iterator[Finding]:
        endings = self.referee.ruleset.endings
        missing = [name for name in endings if not self.tally.figures[Figure("ending", name)].total]
        if evidence := self._never(missing, len(endings), self.played):
            for name in missing:
                yield _finding("unused_ending", f"The ending `{name}` never comes: {evidence}.", ending=name)

    def _actions(self) -> Iterator[Finding]:
        actions, figures = dict.fromkeys(thing.name for thing in self.referee.things.actions), self.tally.figures
        missing = [name for name in actions if not figures[Figure("action", name)].total]
        if evidence := self._never(missing, len(actions), self.played):
            for name in missing:
                offers = figures[Figure("offered", name)].total
                why = f"It was on offer {offers:,} times." if offers else "It was never legal."
                message = f"The action `{name}` is never taken: {evidence}. {why}"
                yield _finding("unused_action", message, action=name, offered=offers)

    def _pieces(self) -> Iterator[Finding]:
        choosable, chosen = self.referee.things.choosable, self.tally.chosen
        # Where no piece of a type is ever chosen, the action is what to speak of.
        for type_ in dict.fromkeys(thing.type for thing in choosable if chosen[thing]):
            missing = [thing.name for thing in choosable if thing.type == type_ and not chosen[thing]]
            if evidence := self._never(missing, len(choosable), self.played):
                message = f"No move ever chooses the {type_} {_named(missing)}: {evidence}."
                yield _finding("unused_piece", message, type=type_, names=missing)

    def _always_taken(self) -> Iterator[Finding]:
        """Decisions within a game hang together, so it is games that are counted."""
        tally = self.tally
        for thing in sorted(tally.weighed):
            games, loyal = tally.weighed_games[thing], tally.never_declined_games[thing]
            by_luck = tally.by_luck[thing] / THOUSANDTHS / tally.weighed[thing]
            p = at_least(loyal, games, NEARLY_ALWAYS)
            if p < self.alpha / len(tally.weighed) and by_luck < NEARLY_ALWAYS:
                message = (
                    f"{_the(thing)} is always taken: bots took it at every chance in "
                    f"{of_games(loyal, games, 'games in which they had a choice')}. "
                    f"Random play would take it {percent(by_luck)} of the time."
                )
                yield _finding("always_taken", message, type=thing.type or "action", name=thing.name, games=loyal, p=p)


def _the(thing: Thing) -> str:
    return f"The {thing.type or 'action'} `{thing.name}`"
