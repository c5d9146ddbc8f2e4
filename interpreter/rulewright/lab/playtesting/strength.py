"""How strong is each card, unit or word? Every figure here is the effect of something that was left to chance.

What is drawn is judged by the shuffles, and by twins of games in which it is exchanged for another piece. What is
chosen is judged by pairs of games in which a side must take it in one, and is forbidden it in the other.
"""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from math import hypot, sqrt
from random import Random
from typing import Any

from rulewright.lab.figures import MoveElement
from rulewright.lab.playtesting.costs import cost_field, costs_of
from rulewright.lab.playtesting.estimates import Baseline, Regression
from rulewright.lab.playtesting.experiments import Exchange, Experiment, MirroredOrders
from rulewright.lab.playtesting.games import GameNotes, Usage
from rulewright.lab.playtesting.inquiry import Conclusions, Inquiry, Testbed, against_rivals, place_of
from rulewright.lab.playtesting.outliers import Comparand, compare_peers, if_shunned, shunned_among, with_margins
from rulewright.lab.playtesting.policies import Order, Selection
from rulewright.lab.playtesting.survey import PeerGroup, Route
from rulewright.lab.statistics import Sums
from rulewright.problems import Span

_FEWEST_TRIALS, _FEWEST_IN_LINE = 4, 20  # of a row, for it to be listed, and to be called sound
_MOST_SUSPECTS = 3
_TWINS = 30  # of a row that is out of line already
_ORDERED_SHARE, _MOST_ORDERS = 0.4, 24  # of a group's rows, for one side in one game


class StrengthInquiry(Inquiry):
    """One group of peers."""

    def __init__(self, testbed: Testbed, group: PeerGroup, urgency: float) -> None:
        super().__init__(testbed, f"{group.route.value} {group.type} {group.action} {group.choice}", urgency)
        self.group, self.component = group, testbed.ruleset.components.get(group.type)
        self.cost = self.component and cost_field(testbed.ruleset, self.component)
        self.costs = costs_of(self.component, self.cost) if self.component and self.cost else {}
        self._on_wins, self._on_margins = Regression(), Regression()
        self._margins = Sums()
        self.judged: list[Comparand] = []
        self.suspects: list[str] = []
        self._shunned: list[str] = []
        self.pairs = Counter[str]()
        self.shown: dict[tuple[str, bool], Sequence[GameNotes]] = {}  # by row, and whether it did its side good
        self.usage = defaultdict[str, Usage](Usage)  # of what is drawn, it counts games and not decisions

    @abstractmethod
    def read_games(self) -> None: ...

    @abstractmethod
    def cause(self) -> str:
        """What is set against what, as the subject of a sentence about `it`."""

    def span_of(self, name: str) -> Span:
        ruleset = self.testbed.ruleset
        if self.component:
            return self.component.rows[name].span
        holders = (one for one in ruleset.counters if one.type.name == self.group.type)
        return (ruleset.actions.get(self.group.action) or next(holders, ruleset)).span

    def worth(self, game: GameNotes, side: int) -> float:
        return self.testbed.worth(game, side)

    def add(self, side: int, causes: dict[Any, float], game: GameNotes, other: GameNotes | None = None) -> None:
        """What came of those causes in a game, or how much better that was than in another."""
        seed = game.fixture.seed
        self._on_wins.add(seed, causes, self.worth(game, side) - (self.worth(other, side) if other else 0))
        if game.margins and (not other or other.margins):
            self._on_margins.add(seed, causes, game.margins[side] - (other.margins[side] if other else 0))
            self._margins.add(round(game.margins[side]))

    def _compared(self, regression: Regression, scale: float) -> list[Comparand]:
        if not (effects := regression.fit(scale / 2)):
            return []
        rows = (at for at, key in enumerate(effects.keys) if isinstance(key, str))
        tried = effects.among([at for at in rows if effects.information[at] >= _FEWEST_TRIALS])
        return compare_peers(tried, dict(self.costs.items()), scale)

    def conclude(self, said: Conclusions) -> None:
        self.read_games()
        scale = max(1.0, 2 * sqrt(self._margins.variance)) if self._margins.count else 1.0
        by_margin = {one.key: one for one in self._compared(self._on_margins, scale)}
        by_wins = self._compared(self._on_wins, self.testbed.scale)
        self.judged = self._believed(
            [with_margins(one, by_margin[one.key]) if one.key in by_margin else one for one in by_wins]
        )

        self._shunned = shunned_among(self.usage) if self.group.route is Route.DRAWN else []
        self.judged = [if_shunned(one, self.testbed.scale) if one.key in self._shunned else one for one in self.judged]

        def oddness(one: Comparand) -> float:
            both, head_start = (one, by_margin.get(one.key, one)), 3 * (one.key in self._shunned)
            return head_start + max(abs(each.excess.value) / hypot(each.excess.error, each.bar / 4) for each in both)

        ranked = sorted(self.judged, key=oddness, reverse=True)
        suspects = [one for one in ranked if one.is_out_of_line or (one.is_open and oddness(one) > 2)]
        self.suspects = [str(one.key) for one in suspects if one.is_open or self.pairs[str(one.key)] < _TWINS]
        del self.suspects[_MOST_SUSPECTS:]
        is_open = any(one.is_open for one in self.judged) if self.judged else self.asked < 2_000
        self.stay_open(is_open or bool(self.suspects))
        said.figures.setdefault("strength", []).append(self._table())
        self._say(said, ranked)

    def _believed(self, judged: list[Comparand]) -> list[Comparand]:
        def is_believed(one: Comparand) -> bool:
            name = str(one.key)
            if len(judged) == 2:  # each is out of line with the other, so it is the rarer that is named
                copies = [self.component.rows[str(each.key)].copies if self.component else 1 for each in judged]
                return copies[judged.index(one)] == min(copies) and (len(set(copies)) > 1 or one.excess.value > 0)
            # A piece of one's own may be bad to use early, and still be worth having.
            usage = self.usage[name]
            return self.group.route is not Route.USED or one.excess.value > 0 or usage.taken < usage.by_luck / 2

        return [one._replace(is_out_of_line=one.is_out_of_line and is_believed(one)) for one in judged]

    def _table(self) -> dict[str, Any]:
        is_used = any(usage.taken for usage in self.usage.values())
        rows = [
            {
                "name": name,
                "cost": self.costs.get(name),
                "strength": one.strength.as_json(*self.testbed.bounds),
                "expected": one.expected,
                "verdict": _verdict(one),
                "pairs": self.pairs[name],
                "take_rate": usage.taken / usage.offered if (usage := self.usage[name]).offered and is_used else None,
                **place_of(self.span_of(name)),
            }
            for one in sorted(self.judged, key=lambda one: -one.strength.value)
            for name in [str(one.key)]
        ]
        group, tried = self.group, {one.key for one in self.judged}
        return {
            "type": group.type,
            "route": group.route.value,
            "action": group.action or None,
            "cost": self.cost.name if self.cost else None,
            "rows": rows,
            "untested": [name for name in group.names if name not in tried],
        }

    def _say(self, said: Conclusions, ranked: list[Comparand]) -> None:
        testbed, noun = self.testbed, self.group.type
        suspects = [one for one in ranked if one.is_suspect and one.is_open and not one.is_out_of_line]
        for one in (*(one for one in ranked if one.is_out_of_line), *suspects[:_MOST_SUSPECTS]):
            name, is_strong = str(one.key), one.excess.value > 0
            kind, state = ("overpowered", "too strong") if is_strong else ("underpowered", "too weak")
            verb, size = ("gains", one.strength) if one.strength.value > 0 else ("loses", one.strength.scaled(-1))
            peers = "its peers at that cost" if self.cost else "its peers"
            how = f"{self.cause()} {verb} {testbed.sized(size)}, against {testbed.size(one.expected, True)} for {peers}"
            if name in self._shunned:
                usage = self.usage[name]
                how += f", and it is played in {usage.taken / usage.offered:.0%} of the games in which it is drawn"
            facts = {
                "type": noun,
                "name": name,
                "size": one.strength.value,
                "interval": one.strength.interval(*self.testbed.bounds),
            }
            facts |= {"expected": one.expected, "route": self.group.route.value, "pairs": self.pairs[name]}
            if one.is_out_of_line:
                weight = abs(one.excess.value) / testbed.scale * (250 if is_strong else 100)
                shown = self.shown.get((name, is_strong), ())
                said.find(kind, f"The {noun} `{name}` is {state}: {how}.", weight, self.span_of(name), shown, **facts)
            else:
                needed = max(abs(one.excess.value) - one.bar, one.bar / 2) / (one.z + 1)
                said.doubt(kind, f"The {noun} `{name}` may be {state}: {how}.", one.excess.error, needed, **facts)
        rest = [one for one in ranked if not one.is_out_of_line]
        which = f"{'other ' * (len(rest) < len(ranked))}{noun}"
        which += f" that `{self.group.action}` chooses" if self.group.action else ""
        which += f" as its `{self.group.choice}`" if self.group.choice not in ("", noun) and not self.component else ""
        if not ranked:
            said.doubt("too_few_games", f"Can't tell how strong each {which} is.", 1, 0, type=noun)
        elif unsure := sorted(
            (one for one in rest if one.is_open and one not in suspects), key=lambda one: one.excess.error
        ):
            usual = unsure[len(unsure) // 2]
            reach = f"{testbed.size(usual.z * usual.excess.error)}{'' if testbed.is_for_score else ' points'}"
            message = f"Can't tell whether any {which} is out of line by less than about {reach}."
            said.doubt("too_few_games", message, usual.excess.error, usual.bar / 2.5, type=noun)
        elif rest and not suspects:
            said.answer("strength", f"No {which} is out of line with its peers, of {len(rest)} that were tested.")


def _verdict(one: Comparand) -> str:
    if one.is_out_of_line:
        return "too_strong" if one.excess.value > 0 else "too_weak"
    return "unclear" if one.is_open or one.strength.trials < _FEWEST_IN_LINE else "in_line"


class DrawInquiry(StrengthInquiry):
    """Every free game tests every row at once. Twins are played for the few that stand out."""

    def __init__(self, testbed: Testbed, group: PeerGroup, urgency: float) -> None:
        super().__init__(testbed, group, urgency)
        self._drawn_in = defaultdict[str, deque[GameNotes]](deque)  # games that have had no twin for that row
        self._met_at = defaultdict[str, set[int]](set)  # lineups

    def cause(self) -> str:
        return f"drawing it in place of another {self.group.type}"

    def experiment(self, seed: int) -> Experiment:
        name = self.in_turn([*self.suspects[:1], *self.suspects], 4) if self.suspects else ""
        if self.asked % 4 == 0 and self._drawn_in.get(name):
            game = self._drawn_in[name].pop()  # the latest, since the earlier ones are why it is a suspect
            row = MoveElement(self.group.type, name)
            return Exchange(game.fixture.lineup, game.fixture.seed, self.testbed.skilled, game.picks, row)
        # Where players bring decks, a suspect is only at some tables.
        tables = sorted(self._met_at[name]) or self.testbed.main
        return Experiment(tables[seed % len(tables)] if name else self.in_turn(tables), seed, self.testbed.skilled)

    def _causes(self, game: GameNotes) -> list[tuple[int, dict[Any, float]]]:
        own = {(side, row.name): more for (side, row), more in game.surplus.items() if row.type == self.group.type}
        return list(against_rivals(own, self.testbed.sides))

    def worth(self, game: GameNotes, side: int) -> float:
        """A win counts in full however many share it, as it must where the deal makes the teams."""
        return float(side in game.winners) if len(game.winners) > 1 else self.testbed.worth(game, side)

    def read_games(self) -> None:
        for games in self.unread(self.testbed.skilled, self.testbed.main):
            for game in games:
                for side, causes in self._causes(game):
                    for name in causes:
                        self._met_at[name].add(game.fixture.lineup)
                    self.add(side, causes | {Baseline(game.fixture.lineup, side): 1.0}, game)
            for row in games[0].drawn if not games[0].fixture.rigging else ():
                if row.type == self.group.type:
                    self._drawn_in[row.name].append(games[0])
                    self.usage[row.name] += Usage(1, row not in games[0].idle)
            for _, row in games[0].surplus if not games[0].fixture.rigging else ():
                if row.type == self.group.type and (row in games[0].drawn or not self._drawn_in):
                    self._keep_example(row, games[0])

    def _keep_example(self, row: MoveElement, game: GameNotes) -> None:
        """Until a pair shows it better."""
        luckiest = max(range(self.testbed.sides), key=lambda side: game.surplus.get((side, row), 0))
        self.shown.setdefault((row.name, luckiest in game.winners), [game])

    def take(self, experiment: Experiment, games: list[GameNotes]) -> None:
        if isinstance(experiment, Exchange) and len(games) == 2:
            (game, twin), name = games, experiment.row.name
            for side, causes in self._causes(twin):
                self.add(side, causes, twin, game)
            self.pairs[name] += 1
            drawer = next(iter(twin.surplus))[0]
            gain = self.worth(game, drawer) - self.worth(twin, drawer)
            if gain and len(self.shown.get((name, gain > 0), ())) < 2:
                self.shown[name, gain > 0] = games


class ChoiceInquiry(StrengthInquiry):
    """Each pair of games tests many rows, with a toss for each. The few that stand out are in most pairs."""

    def cause(self) -> str:
        return f"being made to `{self.group.action}` it, rather than forbidden to,"

    def experiment(self, seed: int) -> Experiment:
        random, group, orders = Random(seed), self.group, list[Order]()
        count = min(max(1, round(_ORDERED_SHARE * len(group.names))), _MOST_ORDERS)
        for side in range(self.testbed.sides):
            suspects = [name for name in self.suspects if random.random() < 0.8]
            names = list(dict.fromkeys([*suspects, *random.sample(group.names, count)]))[: max(count, len(suspects))]
            orders += (Order(side, Selection(group.action, group.choice, one), random.random() < 0.5) for one in names)
        return MirroredOrders(self.in_turn(self.testbed.main), seed, self.testbed.skilled, tuple(orders))

    def take(self, experiment: Experiment, games: list[GameNotes]) -> None:
        first, second = games
        # An order that bore on neither game changed nothing, and that is so whichever way its toss fell.
        bound = {order[:2] for game in games for order in game.binding}
        orders = [order for order in first.fixture.orders if order[:2] in bound]
        tosses = {(order.side, order.selection.name): 1.0 if order.is_forced else -1.0 for order in orders}
        gains = [
            self.testbed.worth(first, side) - self.testbed.worth(second, side) for side in range(self.testbed.sides)
        ]
        for side, causes in against_rivals(tosses, self.testbed.sides):
            self.add(side, causes, first, second)
        self.pairs.update(list({name: None for _, name in tosses}))
        for (side, name), toss in tosses.items():
            if gains[side]:
                self.shown.setdefault((name, gains[side] * toss > 0), games if toss > 0 else games[::-1])

    def read_games(self) -> None:
        for games in self.unread(self.testbed.skilled, self.testbed.main):
            for game in games:
                for selection, usage in game.usage.items():
                    if selection[:2] == (self.group.action, self.group.choice):
                        self.usage[selection.name] += usage
