"""Successive halving on paired seeds: settings race, the worse half drops out, and the rest get twice the games.

The search plays nothing and reads no clock. It asks for rounds of games, and has a best setting whenever it is stopped.
So a search that ends by itself depends on its seed alone.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf

from rulewright.lab import figures as f
from rulewright.lab.statistics import ENOUGH, share_interval
from rulewright.lab.tuning.aims import Aim
from rulewright.lab.tuning.candidates import RULED_OUT, Places, TriedSetting, changes_of, size_of
from rulewright.lab.tuning.parameters import TunedParameter
from rulewright.lab.tuning.proposals import POOL, Proposer

Heat = tuple[list[TriedSetting], int]  # settings, and how many games each is to have by the end of the round

_BLURRED = 1024  # games. Until a rival has so many, more games tell more than another setting would
_MOST_GAMES, _MOST_FOR_A_MISS = 16_384, 2048
_LOOKS_FOR_SMALLER, _LOOKS_FOR_ANY = 16, 200  # settings that are picked by lot, once no other is worth trying
_MORE_STALLS = 0.05
_WORTH_BACKING = 0.02  # as a chance


class HalvingSearch:
    """Looks for the smallest change that meets the aims or, failing that, for the one that comes nearest."""

    def __init__(self, parameters: Sequence[TunedParameter], aims: Sequence[Aim], seed: int, first_games: int) -> None:
        self._parameters, self._aims, self._first_games = parameters, aims, first_games
        self.tried: dict[Places, TriedSetting] = {}
        self.proposer = Proposer(parameters, self.tried, seed)
        self._first = self._entered(self.proposer.first())
        self.unchanged = self._first[0] if not self._first[0].changes else TriedSetting({}, aims)
        self._drawn = 0

    def heats(self) -> Iterator[Heat]:
        pool = list(dict.fromkeys([self.unchanged, *self._first]))
        while pool:
            yield from self._race(pool)
            pool = self._next_pool()

    def _race(self, pool: list[TriedSetting]) -> Iterator[Heat]:
        games = max(self._first_games, 2 * min(one.games for one in pool))
        while pool:
            yield pool, games
            if any(one.tally.figures[f.ERRORS].total for one in pool) and self.unchanged.games < games:
                yield [self.unchanged], games  # to see whether the rules fail without the change too
            going_on = [one for one in self._rivals() if one in pool]
            pool, games = going_on[: (len(pool) + 1) // 2] if len(pool) > 1 else [], 2 * games
            if games > _MOST_GAMES:
                return

    def _next_pool(self) -> list[TriedSetting]:
        rivals, sure = self._rivals()[:POOL], self._smallest_sure()
        blurred = [one for one in rivals if one.games < _BLURRED]
        if any(one.may_meet for one in blurred):
            return rivals
        limit = sure.size if sure else None
        if fresh := self.proposer.near(self.best, self.playable, limit):
            return self._entered(fresh)
        if blurred:
            return rivals
        if self._drawn < (_LOOKS_FOR_SMALLER if sure else _LOOKS_FOR_ANY) and (fresh := self.proposer.anywhere(limit)):
            self._drawn += len(fresh)
            return self._entered(fresh)
        return rivals

    def _entered(self, settings: list[Places]) -> list[TriedSetting]:
        for places in settings:
            changes, size = changes_of(self._parameters, places), size_of(self._parameters, places)
            self.tried[places] = TriedSetting(changes, self._aims, places, size)
        return [self.tried[places] for places in settings]

    # Who is ahead

    def harm_of(self, setting: TriedSetting) -> str | None:
        """A change that breaks the game is no answer, whatever it does for the aims."""
        ours, usual = setting.tally.figures, self.unchanged.tally.figures
        if ours[f.ERRORS].total and self.unchanged.games and not usual[f.ERRORS].total:
            return "a rule fails"
        stalls = share_interval(ours[f.UNFINISHED].total, setting.games)[0]
        is_aimed_at = any(aim.text.strip().startswith(f.UNFINISHED.name) for aim in self._aims)
        if self.unchanged.games and stalls > usual[f.UNFINISHED].mean + _MORE_STALLS and not is_aimed_at:
            return "more games stall"
        return None

    @property
    def playable(self) -> list[TriedSetting]:
        """Those that have games and do no harm, smallest change first."""
        played = (one for one in self.tried.values() if one.games and not self.harm_of(one))
        return sorted(played, key=lambda one: (one.size, -one.chance))

    def _smallest_sure(self) -> TriedSetting | None:
        return next((one for one in self.playable if one.is_sure), None)

    def _rivals(self) -> list[TriedSetting]:
        """Those that more games could yet show to be the answer, likeliest first."""
        playable, sure = self.playable, self._smallest_sure()
        # The chance that a setting is the answer is that it meets the aims, and that no smaller change does.
        chances, none_smaller = {}, 1.0
        for one in playable:
            if one.may_meet and not (sure and one.size >= sure.size):
                chances[one] = one.chance * none_smaller
                none_smaller *= 1 - one.chance
        if sure or chances:
            return sorted((one for one in chances if one.games < _MOST_GAMES), key=lambda one: -chances[one])
        nearest = min((one.miss(-RULED_OUT) for one in playable), default=inf)
        close = (one for one in playable if one.miss(RULED_OUT) < nearest and one.games < _MOST_FOR_A_MISS)
        return sorted(close, key=TriedSetting.miss)

    @property
    def best(self) -> TriedSetting:
        """Of settings that the games can't tell apart, it is the smallest change."""
        playable = self.playable
        if not playable:
            loaded = [one for one in self.tried.values() if not one.refusal] or self._first
            return min(loaded, key=lambda one: (not one.games, one.size))
        highest = max(one.chance for one in playable)
        if highest < 0.5 and self.unchanged in playable and self.unchanged.games < min(ENOUGH, self._first_games):
            return self.unchanged  # too little is known of it to say that any change comes nearer
        if highest >= _WORTH_BACKING:
            # The less sure the best of them is, the less its lead counts.
            return next(one for one in playable if one.chance >= 0.95 * highest**2)
        nearest = min(playable, key=lambda one: one.miss(-1))
        return next(one for one in playable if one.miss() <= nearest.miss(-1) and 2 * one.games >= nearest.games)
