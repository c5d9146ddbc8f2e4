"""Says in plain sentences what is amiss, where the games give statistical support for it.

The chance of a false alarm, 5% for a whole run, is divided among the kinds of finding, and each kind's part
among the things that it tests (Bonferroni's rule).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from rulewright.lab import figures as f
from rulewright.lab.figures import THOUSANDTHS, Figure
from rulewright.lab.referee import Referee
from rulewright.lab.statistics import ALPHA, at_least, at_most
from rulewright.lab.tally import Tally
from rulewright.lab.wording import of_games, percent, too_few
from rulewright.spelling import listing

Finding = dict[str, Any]

TOO_OFTEN = 0.02  # of games, for stalls and for wins at once
SELDOM = 0.05  # "never" must at least show that a thing comes in fewer games than this
NEARLY_ALWAYS = 0.9
_EARLY_ROUNDS = 2
_MOST_NAMED = 8


def _seats_named(seats: Sequence[int]) -> str:
    return f"Seat {seats[0]}" if len(seats) == 1 else f"The team in seats {listing([str(seat) for seat in seats])}"


def finding(kind: str, message: str, **evidence: Any) -> Finding:
    if "p" in evidence:
        evidence["p"] = float(f"{evidence['p']:.3g}")  # a precision at which machines agree
    return {"kind": kind, "message": message, "evidence": evidence}


def _named(names: Sequence[str]) -> str:
    quoted = [f"`{name}`" for name in names]
    return listing(quoted if len(names) <= _MOST_NAMED else [*quoted[:6], f"{len(names) - 6} more"], "or")


class Inquiry:
    """Puts each question to one tally."""

    def __init__(self, referee: Referee, tally: Tally, alpha: float = ALPHA) -> None:
        self.referee, self.plan, self.tally = referee, referee.plan, tally
        self.played = tally.played
        self.tests = (
            self._seats,
            self._players,
            self._stalls,
            self._early_wins,
            self._endings,
            self._actions,
            self._choices,
            self._always_taken,
        )
        self.alpha = alpha / len(self.tests)
        self.notes: list[str] = []  # the questions that these games can't answer

    def findings(self) -> list[Finding]:
        return [*self._errors(), *(found for test in self.tests if self.played for found in test())]

    def _errors(self) -> Iterator[Finding]:
        for first, games, problem in self.tally.failures.values():
            message = (
                f"A rule fails in {games:,} of {self.tally.games:,} games, first in game {first}, "
                f"at {problem['file']}:{problem['line']}: {problem['message']} {problem['hint']}"
            )
            yield finding("rule_error", message.rstrip(), games=games, game=first, problem=problem)

    def _uneven(self, wins: Sequence[int], sizes: Sequence[int]) -> Iterator[tuple[int, bool, float, str]]:
        """Which groups, of so many sides each, win more or less than their part. Games that nobody won say nothing.

        Gives the group's place, whether it wins more, the p-value, and the evidence in words.
        """
        won = sum(self.tally.win_lengths.values())
        if not won or len(wins) < 2:
            return
        for at, (hits, size) in enumerate(zip(wins, sizes, strict=True)):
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
            yield finding(kind, f"{_seats_named(sides[at])} {words}: {evidence}.", seats=sides[at], wins=wins[at], p=p)

    def _players(self) -> Iterator[Finding]:
        if not self.plan.rotate:
            return
        if len({len(side) for side in self.referee.sides}) > 1:
            self.notes.append("The teams differ in size, so partners change and the players aren't tested.")
            return
        # Rotation keeps partners together, so those who start on one side are one entrant. Like entrants are pooled.
        entrants: dict[str, list[int]] = {}
        for side in self.referee.sides:
            name = " with ".join(sorted({f"`{self.plan.players[seat - 1]}`" for seat in side}))
            entrants.setdefault(name, []).append(self.tally.figures[f.wins("player", side[0])].total)
        names, wins = list(entrants), [sum(each) for each in entrants.values()]
        for at, more, p, evidence in self._uneven(wins, [len(each) for each in entrants.values()]):
            if more:
                message = f"How one plays matters. {names[at]} does better than the others: {evidence}."
                yield finding("player_advantage", message, wins=wins[at], p=p)

    def _stalls(self) -> Iterator[Finding]:
        stalled = self.tally.figures[f.UNFINISHED].total
        if (p := at_least(stalled, self.played, TOO_OFTEN)) < self.alpha:
            first = self.tally.first["unfinished"]
            message = f"Games stall: {of_games(stalled, self.played)} reached the limit. The first is game {first}."
            yield finding("stalls", message, games=stalled, game=first, p=p)

    def _early_wins(self) -> Iterator[Finding]:
        limit, unit = _EARLY_ROUNDS * len(self.plan.players), self.referee.length.name
        early = sum(games for length, games in self.tally.win_lengths.items() if length <= limit)
        if self.tally.shortest_win and (p := at_least(early, self.played, TOO_OFTEN)) < self.alpha:
            shortest, game = self.tally.shortest_win
            message = (
                f"Games are won almost at once: {of_games(early, self.played)} were won within {limit} {unit}. "
                f"Game {game} took {shortest}."
            )
            yield finding("quick_wins", message, games=early, game=game, p=p)

    def _never(self, opening: str, missing: Sequence[str], tested: int) -> str | None:
        """The evidence, if so many games without these things show that they are rare at best. If not, a note."""
        if not missing:
            return None
        games = self.played
        most = 1 - (self.alpha / tested) ** (1 / games)
        if most <= SELDOM:
            return f"not once in {games:,} games, which puts the true rate under {percent(max(most, 0.001))} of games"
        self.notes.append(f"{opening} {_named(missing)}, but {too_few(games)} to call that rare.")
        return None

    def _endings(self) -> Iterator[Finding]:
        endings = self.referee.ruleset.endings
        missing = [name for name in endings if not self.tally.figures[Figure("ending", name)].total]
        if evidence := self._never("No game had the ending", missing, len(endings)):
            for name in missing:
                yield finding("unused_ending", f"The ending `{name}` never comes: {evidence}.", name=name)

    def _actions(self) -> Iterator[Finding]:
        actions, figures = self.referee.action_names, self.tally.figures
        missing = [name for name in actions if not figures[Figure("action", name)].total]
        if evidence := self._never("No game had the action", missing, len(actions)):
            for name in missing:
                offers = figures[Figure("offered", name)].total
                why = f"It was on offer {offers:,} times." if offers else "It was never legal."
                message = f"The action `{name}` is never taken: {evidence}. {why}"
                yield finding("unused_action", message, name=name, offered=offers)

    def _choices(self) -> Iterator[Finding]:
        choosable, chosen = self.referee.things.choosable, self.tally.chosen
        # Where no piece of a type is ever chosen, the action is what to speak of.
        for type_ in dict.fromkeys(thing.type for thing in choosable if chosen[thing]):
            missing = [thing.name for thing in choosable if thing.type == type_ and not chosen[thing]]
            if evidence := self._never(f"No move chose the {type_}", missing, len(choosable)):
                message = f"No move ever chooses the {type_} {_named(missing)}: {evidence}."
                yield finding("unused_choice", message, type=type_, names=missing)

    def _always_taken(self) -> Iterator[Finding]:
        """Decisions within a game hang together, so it is games that are counted."""
        tally = self.tally
        for thing in sorted(tally.weighed):
            games, loyal = tally.weighed_games[thing], tally.never_declined_games[thing]
            by_luck = tally.by_luck[thing] / THOUSANDTHS / tally.weighed[thing]
            p = at_least(loyal, games, NEARLY_ALWAYS)
            if p < self.alpha / len(tally.weighed) and by_luck < NEARLY_ALWAYS:
                type_ = thing.type or "action"
                message = (
                    f"The {type_} `{thing.name}` is always taken: bots took it at every chance in "
                    f"{of_games(loyal, games, 'games in which they had a choice')}. "
                    f"Random play would take it {percent(by_luck)} of the time."
                )
                yield finding("always_taken", message, type=type_, name=thing.name, games=loyal, p=p)
