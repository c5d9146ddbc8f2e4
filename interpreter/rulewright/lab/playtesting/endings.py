"""Do games fail, stall, end at once or always come out the same way, and does anything never come up?"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import log
from typing import Any

from rulewright.lab.elements import MoveElements
from rulewright.lab.figures import MoveElement
from rulewright.lab.findings import SELDOM
from rulewright.lab.outcomes import EARLY_ROUNDS, TOO_OFTEN
from rulewright.lab.playtesting.experiments import Experiment
from rulewright.lab.playtesting.games import RANDOM, GameNotes
from rulewright.lab.playtesting.inquiry import Conclusions, Inquiry, Remark, Testbed
from rulewright.lab.statistics import at_least, at_most, quantile, share_interval
from rulewright.lab.usage import named
from rulewright.lab.wording import of_games
from rulewright.model import ir
from rulewright.model.ruleset import Ruleset
from rulewright.problems import Span
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of

_ALPHA = 0.001
_FEWEST_TOLD = 10  # games, for a rate to be worth a sentence
_FEWEST_SKILLED = 40  # games, before something that random players miss is said never to come up
_FEWEST_STRONG, _MOST_STRONG = 20, 100  # games of the deeper search, before a game is called too hard
_MOST_ASKED = 2_000


class EndingCount:
    """The free games of one kind of player at one table, one for each deal."""

    def __init__(self) -> None:
        self.games = 0
        self.counts = Counter[str]()
        self.first: dict[str, GameNotes] = {}

    def add(self, game: GameNotes, is_quick: bool) -> None:
        self.games += 1
        facts = {
            "stalled": not game.is_finished,
            "finished": game.is_finished,
            "won": bool(game.winners),
            "won by all": len(game.winners) == len(game.fixture.players),
            "not won": game.is_finished and not game.winners,
            "quick": bool(game.winners) and is_quick,
        }
        for fact in (fact for fact, holds in facts.items() if holds):
            self.counts[fact] += 1
            self.first.setdefault(fact, game)


def _switched_off(ruleset: Ruleset) -> list[str]:
    """The actions and endings that the options, as they are set, don't allow. It is no flaw that they never come."""

    def is_off(test: ir.Expr | None) -> bool:
        is_false = isinstance(test, ir.Const) and not test.value
        return bool(test and is_false and not ruleset.options.keys().isdisjoint(re.findall(r"\w+", test.span.text)))

    tests = [(name, one.when) for name, one in ruleset.endings.items()]
    for name, action in ruleset.actions.items():
        tests += [(name, part.condition) for part in action.conditions if isinstance(part, ir.Requirement)]
    return list(dict.fromkeys(name for name, test in tests if is_off(test)))


class EndingInquiry(Inquiry):
    """`games` are those of the lineups, each with its own decks."""

    def __init__(self, testbed: Testbed, games: Sequence[Game], urgency: float) -> None:
        super().__init__(testbed, "endings", urgency)
        self._boxes = [checked_of(game).names.box for game in games]
        self._counts = defaultdict[tuple[int, str], EndingCount](EndingCount)
        self._failures: dict[tuple[str, int], list[GameNotes]] = {}
        self._used = Counter[MoveElement]()
        self._endings = Counter[str]()
        self._has_turns = any(phase.turns for phase in testbed.ruleset.phases.values())
        self._games = 0
        self._open = [(testbed.ruleset.seats, testbed.skilled)]  # the tables and players whose games could tell
        lengths = map(self._length_of, testbed.survey.random_games)
        others = Counter(length for length in lengths if length > EARLY_ROUNDS * testbed.ruleset.seats)
        self._usual_game = quantile(others, 0.5) if others else 0
        self.switched_off = _switched_off(testbed.ruleset)

    def _length_of(self, game: GameNotes) -> int:
        return game.turns if self._has_turns else len(game.picks)

    def _quick(self, seats: int) -> int:
        """In a game that is always short, a win within two rounds is nothing odd."""
        return min(EARLY_ROUNDS * seats, self._usual_game // 3)

    def experiment(self, seed: int) -> Experiment:
        seats, bot = self.in_turn(self._open)
        return Experiment(self.in_turn(self.testbed.lineups_for(seats), len(self._open)), seed, bot)

    def see(self, game: GameNotes) -> None:
        """Any game at all, since every move that it made was legal."""
        self._games += 1
        self._used.update(game.used)
        self._endings[game.ending] += 1
        if game.problem:
            self._failures.setdefault((game.problem["file"], game.problem["line"]), []).append(game)

    @property
    def is_hopeless(self) -> bool:
        """Rules that fail this often must be mended before anything else can be told."""
        return self._games >= 100 and sum(map(len, self._failures.values())) > self._games / 2

    def conclude(self, said: Conclusions) -> None:
        testbed, self._open = self.testbed, []
        for game, *_ in self.unread(None, range(len(testbed.lineups))):
            seats = testbed.lineups[game.fixture.lineup].ruleset.seats
            is_quick = self._length_of(game) <= self._quick(seats)
            self._counts[seats, str(game.fixture.players[0])].add(game, is_quick)
        for failed in self._failures.values():
            problem: dict[str, Any] = failed[0].problem or {}
            message = (
                f"A rule fails in {len(failed):,} of {self._games:,} games: {problem['message']} {problem['hint']}"
            )
            place: dict[str, Any] = {key: problem[key] for key in ("file", "line", "sheet", "cell") if key in problem}
            evidence: dict[str, Any] = {"games": len(failed), "problem": problem, **place}
            said.findings.append(Remark("rule_error", message.rstrip(), evidence, 1000, failed[:1]))
        counts = sorted(
            self._counts.items(), key=lambda item: (item[0][1] == RANDOM, item[0][0] != testbed.ruleset.seats)
        )
        self._too_often(said, counts, "stalls", "stalled", "Games stall", "had not ended by the limit")
        unit = "turns" if self._has_turns else "decisions"
        how = f"were won within {EARLY_ROUNDS} {unit} a seat, and within a third of a usual game's {self._usual_game}"
        self._too_often(said, counts, "quick_wins", "quick", "Games are won almost at once", how)
        for (seats, bot), count in counts:
            if bot == testbed.skilled and not testbed.is_for_score:
                self._foregone(said, seats, count)
        self._say_how_hard(said)
        self._unused(said)
        is_suspicious = bool(self._open) and self.asked < _MOST_ASKED
        if not is_suspicious:
            tables = dict.fromkeys((lineup.ruleset.seats, testbed.skilled) for lineup in testbed.lineups)
            self._open = [table for table in tables if self._counts[table].games < _FEWEST_SKILLED]
        self.stay_open(bool(self._open), 3 if is_suspicious else 1)

    def _where(self, seats: int, bot: str) -> str:
        table = f" at a table of {seats}" if len(self.testbed.ruleset.player_counts) > 1 else ""
        return f"with {self.testbed.kind_of(bot)}{table}"

    def _span_of(self, game: GameNotes) -> Span:
        endings = self.testbed.ruleset.endings
        return (endings.get(game.ending) or next(iter(endings.values()), self.testbed.ruleset)).span

    def _too_often(
        self,
        said: Conclusions,
        counts: Sequence[tuple[tuple[int, str], EndingCount]],
        kind: str,
        fact: str,
        verdict: str,
        how: str,
    ) -> None:
        """It is said once, of the first table at which it is shown."""
        suspected: tuple[str, dict[str, Any]] | None = None
        for (seats, bot), count in counts:
            hits, games = count.counts[fact], count.games
            if hits > TOO_OFTEN * games:
                text = f"{self._where(seats, bot)}: {of_games(hits, games)} {how}."
                facts = {"players": seats, "bot": bot, "games": hits, "size": hits / games}
                facts["interval"] = share_interval(hits, games)
                if at_least(hits, games, TOO_OFTEN) < _ALPHA:
                    weight, shown = (30 + 100 * hits / games) * (0.3 if bot == RANDOM else 1), count.first[fact]
                    said.find(kind, f"{verdict} {text}", weight, self._span_of(shown), [shown], **facts)
                    return
                if at_least(hits, games, TOO_OFTEN) < 0.1:
                    suspected = suspected or (f"Perhaps {verdict.lower()} too often {text}", facts)
        if suspected:
            self._open += [(suspected[1]["players"], suspected[1]["bot"])] * (suspected[1]["bot"] != RANDOM)
            said.doubt(kind, suspected[0], 2, 1, **suspected[1])

    def _foregone(self, said: Conclusions, seats: int, count: EndingCount) -> None:
        finished = count.counts["finished"]
        kinds = {"not won": ("never_won", "seldom_won"), "won by all": ("always_won", "nearly_always_won")}
        for fact, (always, nearly) in kinds.items():
            hits = count.counts[fact]
            if finished < _FEWEST_TOLD or finished - hits >= SELDOM * finished:
                continue
            kind, is_alone = always if hits == finished else nearly, self.testbed.sides == 1
            verdict = {"not won": "too hard" if is_alone else "hardly ever won", "won by all": "too easy"}[fact]
            outcome = fact.removesuffix(" by all")
            how = f"{self._where(seats, self.testbed.skilled)}: {of_games(hits, finished)} were {outcome}."
            facts = {"players": seats, "wins": count.counts["won"], "games": finished, "size": hits / finished}
            facts["interval"] = share_interval(hits, finished)  # type: ignore[assignment]
            is_shown = at_most(finished - hits, finished, SELDOM) < 5 * _ALPHA
            self._open += [(seats, self.testbed.skilled)] * (not is_shown)
            if is_alone and fact == "not won":  # it may only be too hard for the skilled player
                strong = self._counts[seats, self.testbed.expert]
                won = strong.counts["won"]
                if won and at_least(won, strong.games, SELDOM) < 0.05:
                    continue
                if strong.games < _FEWEST_STRONG or (won >= 2 * SELDOM * strong.games and strong.games < _MOST_STRONG):
                    self._open, is_shown = [*self._open, (seats, self.testbed.expert)], False
                if strong.games:
                    how = f"{how[:-1]}, and `{self.testbed.expert}` won {won} of {strong.games}."
            if is_shown:
                shown = count.first[fact]
                said.find(kind, f"The game is {verdict} {how}", 75, self._span_of(shown), [shown], **facts)
            else:
                said.doubt(kind, f"The game may be {verdict} {how}", 2, 1, **facts)

    def _say_how_hard(self, said: Conclusions) -> None:
        testbed = self.testbed
        for seats in (
            sorted({seats for seats, _ in self._counts}) if testbed.sides == 1 and not testbed.is_for_score else ()
        ):
            skilled, weak = (self._counts.get((seats, bot)) for bot in (testbed.skilled, RANDOM))
            if skilled and skilled.games >= _FEWEST_TOLD and weak and weak.games:
                where, won = self._where(seats, testbed.skilled), of_games(skilled.counts["won"], skilled.games)
                by_luck = weak.counts["won"] / weak.games
                message = f"{where.capitalize()}, {won} are won, and with random ones {by_luck:.0%}."
                if (strong := self._counts[seats, testbed.expert]).games >= _FEWEST_TOLD and strong is not skilled:
                    message += f" `{testbed.expert}` wins {of_games(strong.counts['won'], strong.games)}."
                said.answer("difficulty", message)

    def _unused(self, said: Conclusions) -> None:
        testbed = self.testbed
        ruleset, engine = testbed.ruleset, testbed.lineups[0].engine
        askers = engine.checked.names.abilities.askers

        def can_appear(row: tuple[str, str] | None) -> bool:
            return row is None or any(box.can_appear(*row) for box in self._boxes)

        def never(kind: str, missing: list[str], tested: int, say: Callable[[str], None]) -> None:
            skilled = self._counts[ruleset.seats, testbed.skilled].games
            deals = skilled + self._counts[ruleset.seats, RANDOM].games
            if missing and deals * log(1 - SELDOM) < log(_ALPHA / tested) and skilled >= _FEWEST_SKILLED:
                say(f"not once in {self._games:,} games, by random players and skilled ones")
            elif missing:
                message = f"No game had {named(missing)}, but the games are too few to call that rare."
                said.doubt(kind, message, 2, 1, names=missing)

        def each(kind: str, spans: dict[str, Span], sentence: str) -> Callable[[str], None]:
            def say(how: str) -> None:
                for name, span in spans.items():
                    said.find(kind, f"{sentence.format(name)}: {how}.", 8, span, (), name=name)

            return say

        accounted_for = {*self._endings, *self.switched_off}
        endings = {name: one.span for name, one in ruleset.endings.items() if name not in accounted_for}
        say = each("unused_ending", endings, "The ending `{}` never comes")
        never("unused_ending", list(endings), len(ruleset.endings), say)
        # One that does nothing is there for a player who is stuck, and it is as well if nobody ever is.
        stopgaps = [name for name, action in ruleset.actions.items() if not action.steps]
        actions = {
            action.name: action.span
            for action in engine.compiled.all_actions()
            if MoveElement("", action.name) not in self._used and any(map(can_appear, askers.get(action.name, [None])))
            if action.name not in (*self.switched_off, *stopgaps)
        }
        say = each("unused_action", actions, "The action `{}` is never taken")
        never("unused_action", list(actions), len(engine.compiled.actions), say)
        said.figures["usage"] = usage = {
            "ending": {name: self._endings[name] for name in ruleset.endings},
            "action": {name: self._used[MoveElement("", name)] for name in (*ruleset.actions, *actions)},
        }
        pool = self._boxes[0].pool
        choosable = [one for one in MoveElements(engine.compiled).choosable if one.type != pool or can_appear(one)]
        for group in (group for group in testbed.survey.groups if group.action and group.type in ruleset.components):
            usage[group.type] = {one.name: self._used[one] for one in choosable if one.type == group.type}
            names = [name for name, games in usage[group.type].items() if not games]
            spans = {name: ruleset.components[group.type].rows[name].span for name in names}

            def say_of_rows(how: str, type_: str = group.type, spans: dict[str, Span] = spans) -> None:
                (name, span), *_ = spans.items()
                message = f"No move ever chooses the {type_} {named(list(spans))}: {how}."
                said.find("unused_choice", message, 8, span, (), type=type_, name=name, names=list(spans))

            never("unused_choice", names, len(choosable), say_of_rows)
