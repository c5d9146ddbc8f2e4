"""A first look at a game, by a few random ones: how its pieces reach the players, and what search it can afford."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from rulewright.backends.choice import Backend
from rulewright.bots import Bot
from rulewright.bots.thinking import thinker_of
from rulewright.lab.figures import MoveElement
from rulewright.lab.playtesting.games import (
    LONGEST_RANDOM,
    RANDOM,
    Fixture,
    GameRunner,
    GameUnderWay,
    GameWatch,
    cost_of_search,
)
from rulewright.lab.playtesting.leads import LeadMeasure, lead_measures, leader_of, rater_of
from rulewright.lab.playtesting.lineups import Lineup
from rulewright.language.slots import DECISIONS, KNOWN, MOVES, SEAT, Slots
from rulewright.language.types import DIRECTION, FEATURE, NUMBER, ORIENTATION, TEAM, TERRAIN
from rulewright.problems import RuleError
from rulewright.runtime.alike import specimen
from rulewright.runtime.information_set import InformationSet

_MOST_GAMES, _FEWEST_GAMES, _ENOUGH_DECISIONS = 48, 6, 3_000
_SHORTEST_LIMIT = 400  # decisions, at which a game with skilled players may be cut off
_MINOR = 0.25  # a route by which fewer of a component's pieces come is left out
_DRAFTED = 0.35  # of the pieces that a choice takes from a hand, those that had been dealt to another player
_MOST_WORD_SETS = 3
_GEOMETRY = (DIRECTION, FEATURE, ORIENTATION, TEAM, TERRAIN)
_SEARCH_SIZES, _TRIED_SEARCHES = (16, 32, 64), 12
_SEARCHING_A_GAME, _SEARCHING_DEEPLY, _DEEPER = 0.03, 0.8, 8  # seconds, and times the playouts
_TRIED_INFERENCES, _FURTHEST_INFERRED, _OFTEN_INFERRED = 48, 90, 0.6  # states, decisions, and a share of those states


class Route(Enum):
    """How a player comes by a thing."""

    DRAWN = "drawn"  # by chance
    TAKEN = "taken"  # by choice, from what is open to all
    USED = "used"  # by choice, from what the player has had from the start


class PeerGroup(NamedTuple):
    """Rows or words that players come by in one way, and that are measured against each other."""

    route: Route
    type: str
    names: tuple[str, ...]
    action: str = ""
    choice: str = ""


class Survey:
    """Only random games go into it, and none of them counts toward any answer."""

    def __init__(self, lineups: Sequence[Lineup], check_time: Callable[[], None]) -> None:
        self._lineups, self._check_time = lineups, check_time
        self._ruleset = lineups[0].ruleset
        self.contested = Counter[str]()  # by action, the decisions at which it was one of several
        self.numbers: dict[tuple[str, str], None] = {}  # the choices of a number, by action and name
        self.chosen_from: dict[tuple[str, str], str] = {}  # and those of pieces, with their component
        self._chosen = Counter[tuple[Route, str, str, str]]()  # by route, type, action and choice
        self._names = defaultdict[tuple[Route, str, str, str], set[str]](set)
        self._drawn = defaultdict[tuple[str, bool], list[str]](list)  # by component, and whether it came to a holder
        self._pooled = defaultdict[tuple[str, bool], set[str]](set)
        self._hands = defaultdict[str, Counter[tuple[object, ...]]](Counter)
        self._from_hand = defaultdict[tuple[str, str, str], list[bool]](list)  # whether each was dealt to another
        self._lots = defaultdict[str, list[Sequence[MoveElement | None]]](list)  # by counter, game and player
        self._changed: set[str] = set()  # those that were something else at the end
        self._states: list[Slots] = []
        self._games: list[GameUnderWay] = []
        self._play()
        self.groups = self._groups()
        self.watch = self._watch()
        self.random_games = [game.notes for game in self._games]
        self.decisions = sum(len(game.notes.picks) for game in self._games) / len(self._games)

    def _play(self) -> None:
        everything = GameWatch(draws=dict.fromkeys(self._ruleset.components, True))
        runners = [GameRunner(lineup, everything, self._check_time) for lineup in self._lineups]
        for number in range(_MOST_GAMES):
            runner = runners[number % len(runners)]
            fixture = Fixture(number % len(runners), number, (RANDOM,) * len(runner.lineup.sides))
            self._games.append(self._observed(GameUnderWay(runner, fixture, True)))
            is_enough = sum(len(game.notes.picks) for game in self._games) >= _ENOUGH_DECISIONS
            if is_enough and (number + 1 >= max(_FEWEST_GAMES, len(runners)) or not self._games[-1].notes.ending):
                break

    def _observed(self, game: GameUnderWay) -> GameUnderWay:
        taken: set[int] = set()
        game.on_move = lambda s, move: self._note_decision(game, s, specimen(move), taken)
        game.play()
        at_end = game.runner.lots_in(game.s)
        for name, lots in game.lots.items():
            self._lots[name].append(lots)
            self._changed.update([name] if lots != at_end[name] else [])
        pieces, hands = self._ruleset.pieces, defaultdict[tuple[str, int], list[str]](list)
        for drawing in game.luck.drawings:
            if taken.isdisjoint(drawing.pool):
                key = pieces[drawing.pieces[0]].component, drawing.is_held
                self._drawn[key] += (pieces[piece].row for piece in drawing.pieces)
                self._pooled[key].update(pieces[piece].row for piece in drawing.pool)
                hands[key[0], drawing.player] += (pieces[piece].row for piece in drawing.pieces)
        for (component, player), rows in hands.items():
            self._hands[component][game.fixture.lineup, player, *sorted(rows)] += 1
        return game

    def _note_decision(self, game: GameUnderWay, s: Slots, made: tuple[int, ...], taken: set[int]) -> None:
        reader, engine, moves = game.runner.reader, game.runner.engine, s[MOVES]
        if len(moves) > 1 and game.fixture.lineup == 0 and len(game.notes.picks) % 3 == 1:
            self._states.append(s[:])
        if len(actions := dict.fromkeys(map(reader.action_of, moves))) > 1:
            self.contested.update(list(actions))
        action = engine.compiled.actions[made[0]]
        alike = [move for move in moves if move[0] == made[0]]
        for local in (choice.local for choice in action.choices):
            key, type_ = (action.name, local.name), local.type.leaf
            values = reader.values_in(s, made, local.name) if alike else []
            if not values or len(moves) == 1:
                continue
            if local.type == NUMBER:
                self.numbers[key] = None
            elif type_.kind == "piece":
                self.chosen_from[key] = type_.name
                if (dealt_to := game.luck.received.get(values[0])) is not None and values[0] not in taken:
                    self._note_dealt(game, s, (type_.name, *key), values[0], dealt_to)
                if route := self._route_of(game, s, values[0], taken):
                    self._note_choice(game, s, (route, type_.name, *key), alike)
                    taken.update(values if route is Route.TAKEN else ())
            elif local.type.kind == "word" and type_ not in _GEOMETRY:
                self._note_choice(game, s, (Route.TAKEN, type_.name, *key), alike)

    def _note_dealt(self, game: GameUnderWay, s: Slots, key: tuple[str, str, str], piece: int, dealt_to: int) -> None:
        if game.runner.engine.checked.table.holder(s, piece) == s[SEAT]:
            self._from_hand[key].append(dealt_to != s[SEAT])

    def _route_of(self, game: GameUnderWay, s: Slots, piece: int, taken: set[int]) -> Route | None:
        holder = game.runner.engine.checked.table.holder(s, piece)
        holder = self._ruleset.pieces[piece].owner if holder is None else holder
        if holder is None:
            return None if piece in game.luck.received else Route.TAKEN
        return Route.USED if holder == s[SEAT] and piece not in taken else None

    def _note_choice(
        self, game: GameUnderWay, s: Slots, key: tuple[Route, str, str, str], moves: Sequence[tuple[int, ...]]
    ) -> None:
        self._chosen[key] += 1
        self._names[key].update(name for move in moves for name in game.runner.reader.names_in(s, move, key[3]))

    def _groups(self) -> list[PeerGroup]:
        groups = [group for component in self._ruleset.components for group in self._groups_of(component)]
        words = [key for key, _ in self._chosen.most_common() if key[1] not in self._ruleset.components]
        of_words = [PeerGroup(key[0], key[1], tuple(sorted(self._names[key])), *key[2:]) for key in words]
        groups += [group for group in of_words if len(group.names) > 2][:_MOST_WORD_SETS]
        for lots in map(self._lots.__getitem__, self._drawn_lots()):
            drawn = sorted({lot for some in lots for lot in some if lot})
            if not any((Route.DRAWN, drawn[0].type) == group[:2] for group in groups):
                groups.append(PeerGroup(Route.DRAWN, drawn[0].type, tuple(lot.name for lot in drawn)))
        return [group for group in groups if len(group.names) > 1]

    def _drawn_lots(self) -> list[str]:
        """The counters in which chance gives each player one of several words or pieces, for the whole game."""
        return [
            name
            for name, lots in self._lots.items()
            if name not in self._changed and len({some[0] for some in lots} - {None}) > 2
        ]

    def _groups_of(self, component: str) -> list[PeerGroup]:
        def chosen(route: Route) -> list[PeerGroup]:
            keys = [key for key, _ in self._chosen.most_common() if key[:2] == (route, component)]
            # What is dear may never have been affordable, so all count until they prove not to come up.
            return [PeerGroup(route, component, rows, *key[2:]) for key in keys[:1]]

        rows = tuple(self._ruleset.components[component].rows)
        for (type_, action, choice), passed in self._from_hand.items():
            is_usual_choice = type_ == component and 2 * len(passed) > len(self._drawn[component, True])
            if is_usual_choice and sum(passed) > _DRAFTED * len(passed):
                return [PeerGroup(Route.TAKEN, component, rows, action, choice)]
        taken = sum(times for key, times in self._chosen.items() if key[:2] == (Route.TAKEN, component))
        held = len(self._drawn[component, True])
        groups = chosen(Route.TAKEN) if taken > _MINOR * held else []
        key = component, self._counts_when_held(component)
        pooled = tuple(row for row in rows if row in self._pooled[key])
        # Where every seat gets through all of its own deck, luck decides only the order.
        repeats = sum(times for times in self._hands[component].values() if times > 1)
        kinds = Counter(hand[:2] for hand, times in self._hands[component].items() if times > 1)
        is_varied = repeats < 0.8 * self._hands[component].total() or max(kinds.values(), default=0) > 1
        is_main = not groups or (held and len(pooled) > _MINOR * len(rows))  # and not just what a deck starts with
        if pooled and is_varied and len(self._drawn[key]) > _MINOR * taken and is_main:
            groups.append(PeerGroup(Route.DRAWN, component, pooled))
        return groups or chosen(Route.USED)

    def _counts_when_held(self, component: str) -> bool:
        return bool(self._drawn[component, True])

    def _is_dealt(self, group: PeerGroup) -> bool:
        return group.route is Route.DRAWN and bool(self._drawn[group.type, True] or self._drawn[group.type, False])

    def _watch(self) -> GameWatch:
        choices = tuple((group.action, group.choice) for group in self.groups if group.action)
        draws = {one.type: self._counts_when_held(one.type) for one in self.groups if self._is_dealt(one)}
        longest = max((len(game.notes.picks) for game in self._games if game.notes.is_finished), default=0)
        limit = min(max(_SHORTEST_LIMIT, 4 * longest), LONGEST_RANDOM)
        lots = tuple(self._drawn_lots())
        return GameWatch(choices, draws, self._lead_measure(), limit, self._needs_inference(), lots)

    def _lead_measure(self) -> LeadMeasure | None:
        """With no standing and no score, it is the counter that the winners most often end ahead in."""
        lineup = self._lineups[0]
        measures = list(lead_measures(lineup)) if len(lineup.sides) > 1 else []
        if not measures or measures[0].section != "counters":
            return measures[0] if measures else None
        won = [game for game in self._games if game.notes.winners]
        agreement = {
            measure: sum(leader_of(rater_of(lineup, measure)(game.s)) in game.notes.winners for game in won)
            for measure in measures
        }
        best = max(agreement, key=agreement.__getitem__)
        return best if agreement[best] > 0.8 * len(won) else None

    def _needs_inference(self) -> bool:
        """It is most of what a decision costs, and in most games it rules out little or nothing."""
        engine, counters = self._lineups[0].engine, self._ruleset.counters
        if any(one.seen_by != "everyone" and not (one.per and one.per.kind == "piece") for one in counters):
            return True
        if any(known.facts for s in self._states for known in s[KNOWN]):
            return True
        states = [s for s in self._states if s[DECISIONS] <= _FURTHEST_INFERRED][:_TRIED_INFERENCES]
        resting = 0
        for s in states:
            self._check_time()
            with suppress(RuleError):  # the games will tell of it
                resting += InformationSet(engine, s, s[SEAT]).rests_on_inference
        return resting > _OFTEN_INFERRED * len(states)

    def search_sizes(self) -> list[int]:
        """The most playouts a move that leave time for a few thousand games, and then one or two deeper searches.

        The clock plays no part in it.
        """
        lineup, tried = self._lineups[0], _SEARCH_SIZES[-1]
        states = self._states[:: max(1, len(self._states) // _TRIED_SEARCHES)]
        bot, cost = Bot("", GameRunner(lineup, self.watch).style_of(f"mcts:{tried}"), 0), 0.0
        if states:
            prepare(lineup)
        for s in states:
            self._check_time()
            with suppress(RuleError):
                bot.place_of_choice(lineup.engine, s)
                cost += cost_of_search(bot.verdict) / len(states) if bot.verdict else 0
        choices = sum(game.notes.real_choices for game in self._games) / len(self._games)
        a_playout = choices * cost / tried  # more at each move, in a whole game
        size = max((size for size in _SEARCH_SIZES if size * a_playout <= _SEARCHING_A_GAME), default=_SEARCH_SIZES[0])
        deepest = size * _DEEPER**2
        return [size, size * _DEEPER, *[deepest] * (deepest * a_playout <= _SEARCHING_DEEPLY)]


def prepare(lineup: Lineup) -> None:
    """Compiles the search now, so that workers find it in the cache."""
    thinker_of(lineup.engine, Backend.wanted()).prepare()
