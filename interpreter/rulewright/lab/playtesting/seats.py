"""Is a seat favoured, or a deck?"""

from __future__ import annotations

from collections import defaultdict
from math import sqrt
from typing import Any

from rulewright.lab.playtesting.estimates import Estimate, Mean
from rulewright.lab.playtesting.experiments import DuplicateDeal, Experiment, RandomBatch
from rulewright.lab.playtesting.games import RANDOM, GameNotes
from rulewright.lab.playtesting.inquiry import Conclusions, Inquiry, Testbed, rate_of
from rulewright.lab.playtesting.skill import LadderInquiry
from rulewright.lab.statistics import z_value
from rulewright.lab.wording import seats_named

_MARGIN = 0.03  # of the wins, between two sides. A smaller edge is no flaw
_DECK_MARGIN = 0.05
_ALPHA = 0.002
_LONG, _MOST_BATCHES = 30, 16  # decisions, in a game whose random games are worth compiling
_FEWEST_RANDOM = 300  # deals; they also show what never comes up


class Evenness:
    """One share of the wins, beside the fair one."""

    def __init__(self, share: Estimate, fair: float, margin: float, tests: int) -> None:
        self.share, self.gap = share, share.value - fair
        self.margin, self._z = margin * 2 * sqrt(fair * (1 - fair)), z_value(_ALPHA / tests)
        size, error = abs(self.gap), share.error
        self.is_uneven = size > self._z * error and size - 2 * error > self.margin
        self.is_even = not self.is_uneven and size + 2 * error < 2 * self.margin
        self.is_suspect = not (self.is_uneven or self.is_even) and size > max(2.3 * error, self.margin)
        is_clear = self.is_uneven and size > (self._z + 1) * error and error < 0.03
        self.is_open = not (self.is_even or is_clear or error < self.margin / 6)

    @property
    def needed(self) -> float:
        """The standard error that would tell."""
        size = abs(self.gap)
        if self.is_suspect:
            return max(min(size / (self._z + 1), (size - self.margin) / 3), self.margin / 6)
        return self.margin * 0.7


class SeatInquiry(Inquiry):
    """At one number of players, between random players or between skilled ones."""

    def __init__(self, testbed: Testbed, seats: int, bot: str, urgency: float) -> None:
        super().__init__(testbed, f"seats {seats} {bot}", urgency)
        self.seats, self.bot, self._lineups = seats, bot, testbed.lineups_for(seats)
        self.sides = testbed.lineups[self._lineups[0]].sides
        self._shares = [Mean() for _ in self.sides]
        self._won: dict[int, GameNotes] = {}  # by side, a game that it won
        self._deals = self._single_deals = self._batches = 0
        self.goes_first = bot == RANDOM and len(self._lineups) == 1 and testbed.survey.decisions >= _LONG

    def experiment(self, seed: int) -> Experiment:
        """Long random games are far quicker in batches. Some are still played singly, for all else that they show."""
        if self.goes_first and self._batches < _MOST_BATCHES and self.asked % 4 != 1:
            self._batches += 1
            return RandomBatch(self._lineups[0], seed, self.bot)
        return DuplicateDeal(self.in_turn(self._lineups), seed, self.bot)

    def take(self, experiment: Experiment, games: list[GameNotes]) -> None:
        for game in games if isinstance(experiment, RandomBatch) else ():
            self._count([game])

    def _count(self, games: list[GameNotes]) -> None:
        """Those of one deal."""
        self._deals += 1
        won = [game for game in games if game.winners]
        for side, share in enumerate(self._shares):
            total = sum((side in game.winners) / len(game.winners) for game in won)
            share.add(total, len(won) if len(self.sides) > 1 else len(games), games[0].fixture.lineup)

    def _read_games(self) -> None:
        for games in self.unread(self.bot, self._lineups):
            self._count(games)
            self._single_deals += 1
            self._won = {game.winners[0]: game for game in games if len(game.winners) == 1} | self._won

    def conclude(self, said: Conclusions) -> None:
        self._read_games()
        shares = [share.estimate(strata=len(self._lineups)) for share in self._shares]
        sides = [{"seats": seats, "win_rate": one.as_json(0, 1)} for seats, one in zip(self.sides, shares, strict=True)]
        entry = {"players": self.seats, "bot": self.bot, "deals": self._deals, "sides": sides}
        said.figures.setdefault("seats", []).append(entry)
        is_short = self.bot == RANDOM and self._single_deals < _FEWEST_RANDOM
        if len(self.sides) == 1:  # `endings.py` says how hard the game is
            self.stay_open(is_short or shares[0].error > 0.02 or self._deals < 150)
            return
        if self._deals >= 100 and shares[0].trials < 0.05 * self._deals:  # and it says that hardly anyone wins
            self.stay_open(is_short)
            return
        tests = len(shares) * 2 * len(self.testbed.ruleset.player_counts)
        # Where most games are drawn, an edge in the few others is a small one.
        margin = _MARGIN / min(1, 2 * (shares[0].trials + 1) / (self._deals + 1))
        judged = [Evenness(share, 1 / len(shares), margin, tests) for share in shares]
        self.stay_open(is_short or any(one.is_open for one in judged))
        self._say(said, [(at, one) for at, one in enumerate(judged) if len(judged) > 2 or one.gap >= 0])

    def _say(self, said: Conclusions, judged: list[tuple[int, Evenness]]) -> None:
        table = f" at a table of {self.seats}" if len(self.testbed.ruleset.player_counts) > 1 else ""
        where = f"between {self.testbed.kind_of(self.bot)}{table}"
        for side, one in judged:
            kind, state = ("seat_advantage", "favoured") if one.gap > 0 else ("seat_disadvantage", "at a disadvantage")
            who, facts = seats_named(self.sides[side]), self._facts(side, one)
            size = f"it takes {rate_of(one.share, 'of the wins')}, where a fair part is {1 / len(self.sides):.0%}"
            if one.is_uneven:
                self._find(said, kind, f"{who} is {state} {where}: {size}.", side, one)
            elif one.is_suspect:
                said.doubt(kind, f"{who} may be {state} {where}: {size}.", one.share.error, one.needed, **facts)
        if any(one.is_uneven or one.is_suspect for _, one in judged):
            return
        worst = max((one for _, one in judged), key=lambda one: abs(one.gap) + 2 * one.share.error, default=None)
        if worst and all(one.is_even or not one.is_open for _, one in judged):
            reach = 100 * (abs(worst.gap) + 2 * worst.share.error)
            said.answer("seats", f"No seat is more than {reach:.0f} points from fair {where}.")
        elif worst:
            message = f"Can't tell whether a seat is favoured {where}."
            said.doubt("too_few_games", message, worst.share.error, worst.needed, players=self.seats, bot=self.bot)

    def _facts(self, side: int, one: Evenness) -> dict[str, Any]:
        size = {"size": one.share.value, "interval": one.share.interval(0, 1)}
        return {"seats": self.sides[side], "players": self.seats, "bot": self.bot, **size}

    def _find(self, said: Conclusions, kind: str, message: str, side: int, one: Evenness) -> None:
        """What has been found between one kind of player is not said again of another."""
        facts = self._facts(side, one)
        for earlier in said.findings:
            if earlier.kind == kind and all(earlier.evidence[key] == facts[key] for key in ("seats", "players")):
                whom = self.testbed.kind_of(self.bot)
                earlier.message = f"{earlier.message[:-1]}; between {whom} it takes {one.share.value:.0%}."
                return
        ruleset = self.testbed.ruleset
        phase = next((phase for phase in ruleset.phases.values() if phase.turns), ruleset)
        shown = [game for winner, game in sorted(self._won.items()) if (winner == side) == (one.gap > 0)]
        weight = 200 * abs(one.gap) * (0.4 if self.bot == RANDOM else 1) * (1 if self.seats == ruleset.seats else 0.8)
        said.find(kind, message, weight, phase.span, shown[:1], **facts)


class StrongSeatInquiry(SeatInquiry):
    """Between searches that are deeper than the skilled player. It waits until the ladder shows that depth pays.

    If they could make much more of a seat than those below them, they would beat those from that seat.
    """

    def __init__(self, testbed: Testbed, bot: str, ladder: LadderInquiry, urgency: float) -> None:
        super().__init__(testbed, testbed.ruleset.seats, bot, urgency)
        self._ladder = ladder
        self.stay_open(False)

    def conclude(self, said: Conclusions) -> None:
        found = (one.evidence for one in said.findings if one.kind == "seat_advantage")
        is_known = any(one["players"] == self.seats and one["bot"] != RANDOM for one in found)
        if self.asked or (self._ladder.is_stronger(self.bot) and not is_known):
            super().conclude(said)


class DeckInquiry(Inquiry):
    """Between skilled players, with each deck in each seat."""

    def __init__(self, testbed: Testbed, urgency: float) -> None:
        super().__init__(testbed, "decks", urgency)
        self._shares = defaultdict[str, Mean](Mean)
        self._shown: dict[tuple[str, bool], GameNotes] = {}  # by deck, and whether it won

    def experiment(self, seed: int) -> Experiment:
        return Experiment(self.in_turn(self.testbed.main), seed, self.testbed.skilled)

    def conclude(self, said: Conclusions) -> None:
        testbed = self.testbed
        for games in self.unread(testbed.skilled, testbed.main):
            decks = testbed.lineups[games[0].fixture.lineup].decks
            for deck in dict.fromkeys(decks):
                sides = [side for side, own in enumerate(decks) if own == deck]
                worths = [testbed.worth(game, side) for game in games for side in sides]
                self._shares[deck].add(sum(worths), len(worths), games[0].fixture.lineup)
                self._shown.setdefault((deck, not set(sides).isdisjoint(games[0].winners)), games[0])
        names = list(dict.fromkeys(deck for at in testbed.main for deck in testbed.lineups[at].decks))
        judged = {}
        for deck in names:
            share = self._shares[deck].estimate(strata=sum(deck in testbed.lineups[at].decks for at in testbed.main))
            judged[deck] = Evenness(share, testbed.fair, _DECK_MARGIN, len(names))
        said.figures["decks"] = [{"name": deck, "win_rate": one.share.as_json(0, 1)} for deck, one in judged.items()]
        self.stay_open(any(one.is_open for one in judged.values()))
        for deck, one in judged.items():
            if len(names) > 2 or one.gap > 0:
                self._say(said, deck, one)
        if all(one.is_even for one in judged.values()):
            said.answer("decks", f"No deck is more than {200 * _DECK_MARGIN:.0f} points from fair.")
        elif not any(one.is_uneven or one.is_suspect for one in judged.values()):
            worst = max(judged.values(), key=lambda one: one.share.error)
            said.doubt("too_few_games", "Can't tell whether the decks are even.", worst.share.error, worst.needed)

    def _say(self, said: Conclusions, deck: str, one: Evenness) -> None:
        kind, state = ("overpowered", "too strong") if one.gap > 0 else ("underpowered", "too weak")
        size = (
            f"over all seats it wins {rate_of(one.share, 'of its games')}, where a fair part is {self.testbed.fair:.0%}"
        )
        facts = {"type": "deck", "name": deck, "size": one.share.value, "interval": one.share.interval(0, 1)}
        if one.is_uneven:
            decks = self.testbed.ruleset.decks
            assert decks
            span = next((own.span for own in (*decks.seated, *decks.ready.values()) if own.name == deck), decks.span)
            shown = [game for key, game in self._shown.items() if key == (deck, one.gap > 0)]
            said.find(kind, f"The deck `{deck}` is {state}: {size}.", 120 * abs(one.gap), span, shown, **facts)
        elif one.is_suspect:
            said.doubt(kind, f"The deck `{deck}` may be {state}: {size}.", one.share.error, one.needed, **facts)
