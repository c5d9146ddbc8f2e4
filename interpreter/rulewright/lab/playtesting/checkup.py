"""Runs a whole check-up, and gives what `rulewright playtest --json` prints."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path

from rulewright.bots import make_bot
from rulewright.lab.playtesting.actions import ActionInquiry, contested_actions
from rulewright.lab.playtesting.endings import EndingInquiry
from rulewright.lab.playtesting.examples import save_example
from rulewright.lab.playtesting.experiments import (
    A_NATIVE_MOVE,
    RANDOM_BATCH,
    ActionTrial,
    DuplicateDeal,
    Experiment,
    Laboratory,
    RandomBatch,
)
from rulewright.lab.playtesting.games import RANDOM, GameNotes
from rulewright.lab.playtesting.inquiry import Conclusions, Inquiry, Remark, Testbed
from rulewright.lab.playtesting.lineups import MOST_DECKS, Lineup, deck_lineups
from rulewright.lab.playtesting.pace import PaceInquiry
from rulewright.lab.playtesting.schedule import Assignment, Clock, OutOfTime, Rounds, running
from rulewright.lab.playtesting.seats import DeckInquiry, SeatInquiry, StrongSeatInquiry
from rulewright.lab.playtesting.skill import LadderInquiry, StrategyInquiry
from rulewright.lab.playtesting.strength import ChoiceInquiry, DrawInquiry
from rulewright.lab.playtesting.survey import Route, Survey
from rulewright.lab.statistics import round_up
from rulewright.lab.summary import Json, rounded
from rulewright.lab.usage import named
from rulewright.lab.workers import WorkerError, cores, interrupts_held
from rulewright.problems import refuse
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of
from rulewright.source.decks import GivenDeck

_BY_A_LEAD, _MOST_URGENT = 5, 5  # a question that the games point to is followed up first
_UNKNOWN_MORE = 10  # times as long, for a question that has no estimate yet


@dataclass(frozen=True)
class CheckupSettings:
    """Only the first five have any bearing on which games are played."""

    seed: int = 0
    bot: str | None = None  # the skilled player; by default a search of the size that the game can afford
    decks: Sequence[GivenDeck] = ()  # by default, the ready ones
    other_tables: Sequence[Game] = ()  # the same game for other numbers of players
    games: int | None = None  # stops after about so many, at the same place on any machine
    jobs: int | None = 1  # None for every core
    cluster: str | None = None
    saves: Path | None = None  # a folder for the games that show each finding
    options: Mapping[str, object] = field(default_factory=dict)  # that the game was loaded with, for those
    progress: Callable[[int, float], None] | None = None  # told the games so far, and the share of the time
    on_wait: Callable[[str], None] | None = None
    on_failure: Callable[[OSError], None] | None = None  # with this, lost workers or a full disk cost no results


class _GamesSpent(Exception):
    """Leaves the workers' block by the way that ends them at once."""


def playtest(game: Game, clock: Clock, settings: CheckupSettings) -> Json:
    """After Ctrl-C it gives what the games so far show, unless there were none."""
    try:
        checkup = Checkup(game, settings, clock)
        return checkup.results(checkup.play())
    except OutOfTime:
        message = f"{clock.seconds:g} seconds went by before any game of {game.name} was over."
        refuse("bad-setting", message, "Give it more, with --minutes.")


class Checkup:
    def __init__(self, game: Game, settings: CheckupSettings, clock: Clock) -> None:
        self.settings, self.clock, self.game = settings, clock, game
        if settings.bot:
            make_bot(settings.bot, game)  # a wrong name is refused now
        if settings.bot == RANDOM:
            refuse("bad-setting", "The skilled players can't be `random`.", "For random games alone, use `simulate`.")
        main = deck_lineups(game, settings.decks)
        survey = Survey([lineup for lineup, _ in main], clock.check)
        if settings.bot:  # a bot that is named plays as it does anywhere
            survey.watch = survey.watch._replace(infers=True)
        seated: list[tuple[Lineup, Game]] = list(main)
        for other in settings.other_tables:
            seated += deck_lineups(other, settings.decks)
        self._games = [own for _, own in seated]
        skilled, *deeper = (f"mcts:{size}" for size in survey.search_sizes())
        self.testbed = Testbed([lineup for lineup, _ in seated], survey, settings.seed, settings.bot or skilled, deeper)
        self._endings = EndingInquiry(self.testbed, self._games, 0.3)
        self._inquiries = [self._endings, *self._other_inquiries()]
        self._played, self._setting_up = 0, clock.spent

    def _other_inquiries(self) -> list[Inquiry]:
        """Strength needs the most games. Free games serve most questions, whichever asked for them."""
        testbed, found = self.testbed, list[Inquiry]()
        counts = sorted({lineup.ruleset.seats for lineup in testbed.lineups})
        ladder = LadderInquiry(testbed, 1)
        for seats in counts:
            share = 1 if seats == testbed.ruleset.seats else min(0.7, 1.6 / (len(counts) - 1))
            found += [
                SeatInquiry(testbed, seats, testbed.skilled, share),
                SeatInquiry(testbed, seats, RANDOM, share / 2),
            ]
        if testbed.sides > 1:
            found += [StrongSeatInquiry(testbed, bot, ladder, 1.5) for bot in testbed.deeper if bot != testbed.skilled]
        groups = testbed.survey.groups
        rows = {group: min(len(group.names), 20) for group in groups if group.type in testbed.ruleset.components}
        for_rows = 3 + min(sum(rows.values()), 20) / 3
        for group in groups:
            share = for_rows * rows[group] / sum(rows.values()) if group in rows else 1.5 / len(groups)
            found.append((DrawInquiry if group.route is Route.DRAWN else ChoiceInquiry)(testbed, group, share))
        if testbed.lineups[0].decks:
            found.append(DeckInquiry(testbed, 0.5))
        if contested_actions(testbed):
            found.append(ActionInquiry(testbed, 0.8))
        return [*found, ladder, StrategyInquiry(testbed, ladder, 0.6), PaceInquiry(testbed, 0.5)]

    def _guess(self, experiment: Experiment) -> float:
        """What an experiment may cost, until one of its kind has been run."""
        if isinstance(experiment, RandomBatch):
            return RANDOM_BATCH * A_NATIVE_MOVE * self.testbed.survey.decisions
        is_random = experiment.bot == RANDOM and not isinstance(getattr(experiment, "challenger", None), str)
        return 2 * (self.testbed.survey.decisions + 1) * (1e-4 if is_random else 3e-3)

    def play(self) -> str:
        """Gives why it stopped."""
        settings, testbed = self.settings, self.testbed
        laboratory, rounds = (
            Laboratory(testbed.lineups, testbed.survey.watch, self.clock.check),
            Rounds(self._inquiries, self._guess),
        )
        try:
            with running(laboratory, self.clock, settings.jobs or cores(), settings.cluster, settings.on_wait) as run:
                while not self._endings.is_hopeless and (assignments := rounds.next_round()) is not None:
                    for assignment, games in zip(assignments, run(assignments), strict=True):
                        with interrupts_held():  # half an experiment must not be counted
                            rounds.note_cost(assignment, games)
                            self._take(assignment, games)
                        self.clock.check()
                        if settings.games and self._played >= settings.games:
                            raise _GamesSpent
                    with interrupts_held():
                        self._conclude()
        except (OutOfTime, _GamesSpent) as stop:
            if not self._played:
                raise
            return "time" if isinstance(stop, OutOfTime) else "games"
        except KeyboardInterrupt:
            if not self._played:
                raise
            return "interrupted"
        except WorkerError as error:
            if not (self._played and settings.on_failure):
                raise
            settings.on_failure(error)
            return "workers"
        return "errors" if self._endings.is_hopeless else "settled"

    def _take(self, assignment: Assignment, games: list[GameNotes]) -> None:
        experiment = assignment.experiment
        self._played += len(games)
        for game in () if isinstance(experiment, RandomBatch) else games:
            self._endings.see(game)
            game.used = set()  # it would be most of what a long run keeps
        if type(experiment) in (Experiment, DuplicateDeal, ActionTrial):
            self.testbed.add_free_games(games[:1] if isinstance(experiment, ActionTrial) else games)
        if not any(game.problem for game in games):
            assignment.inquiry.take(experiment, games)
        if self.settings.progress:
            self.settings.progress(self._played, self.clock.spent / self.clock.seconds)

    def _conclude(self) -> Conclusions:
        said = Conclusions()
        for inquiry in self._inquiries:
            earlier = len(said.doubts)
            inquiry.conclude(said)
            if any(doubt.kind != "too_few_games" for doubt in said.doubts[earlier:]):
                inquiry.urgency = min(_BY_A_LEAD * inquiry.urgency, max(_MOST_URGENT, inquiry.urgency))
        return said

    def results(self, stopped: str) -> Json:
        with interrupts_held():
            said, spent = self._conclude(), self.clock.spent
        game, testbed = self.game, self.testbed
        findings = sorted(said.findings, key=lambda one: -one.weight)
        doubts = sorted(said.doubts if stopped != "errors" else (), key=lambda one: one.kind == "too_few_games")
        results: Json = rounded(
            {
                "ruleset": {"id": game.id, "name": game.name, "version": game.version},
                "house_rules": [layer.id for layer in checked_of(game).assembly.layers[1:] if layer.path],
                "players": game.players,
                "seed": testbed.seed,
                "games": self._played,
                "stopped": stopped,
                "bots": {"weak": RANDOM, "skilled": testbed.skilled, "expert": testbed.expert},
                "unit": "score" if testbed.is_for_score else "wins",
                "findings": [self._finding(one) for one in findings],
                "doubts": [self._doubt(one, spent, stopped) for one in doubts],
                "answers": [{"topic": one.kind, "message": one.message} for one in said.answers],
                "notes": self._notes(stopped, said),
                **{"strength": [], "decks": [], "actions": [], "lead": None},
                **said.figures,
            }
        )
        return results

    def _finding(self, found: Remark) -> Json:
        evidence, settings = dict(found.evidence), self.settings
        title = f"{found.kind} {evidence.get('name') or ''}"
        for key, notes in zip(("saved_game", "saved_twin"), found.examples if settings.saves else (), strict=False):
            assert settings.saves
            name = f"{title} twin" if key == "saved_twin" else title
            try:
                path = save_example(self._games[notes.fixture.lineup], notes, settings.options, settings.saves, name)
            except OSError as error:
                if not settings.on_failure:
                    raise
                settings.on_failure(error)
                self.settings = replace(settings, saves=None)  # it is told once
                break
            evidence |= {key: str(path)} if path else {}
        return {"kind": found.kind, "message": found.message, "evidence": evidence}

    def _doubt(self, doubt: Remark, spent: float, stopped: str) -> Json:
        """A question that was closed without an answer lies too near the line for more games to tell."""
        message, games, minutes = doubt.message, None, None
        if stopped != "settled":
            more = _UNKNOWN_MORE if doubt.more == inf else doubt.more
            games = round_up(max(more * self._played, 10))
            minutes = round_up(max((self._setting_up + more * (spent - self._setting_up)) / 60, 1))
            message += f" About {minutes:,} minute{'s' * (minutes != 1)} would tell."
        evidence = doubt.evidence | {"games_needed": games, "minutes_needed": minutes}
        return {"kind": doubt.kind, "message": message, "evidence": evidence}

    def _notes(self, stopped: str, said: Conclusions) -> list[str]:
        testbed, notes = self.testbed, []
        if stopped == "errors":
            notes.append("A rule fails in most games, so the check-up stopped early. Mend it, and run this again.")
        if any(one.kind.endswith("_won") for one in said.findings):
            notes.append("While the games all come out the same way, no card or action can be seen to matter.")
        if off := self._endings.switched_off:
            notes.append(f"The options as they are set don't allow {named(off)}.")
        if not testbed.ruleset.standing:
            notes.append("The ruleset has no `standing`, so its bots see only how random playouts end. One would help.")
        if testbed.sides > 1 and not testbed.survey.watch.lead:
            notes.append("No standing, score or counter says who is ahead, so runaway leaders were not looked for.")
        decks = self.settings.decks or (testbed.ruleset.decks.ready if testbed.ruleset.decks else ())
        if len(decks) > MOST_DECKS:
            notes.append(f"Only the first {MOST_DECKS} decks were played. Name others with --decks.")
        if pool := testbed.ruleset.decks:
            seated = (own for game in self._games if (own := checked_of(game).ruleset.decks))
            brought = {row for own in seated for deck in own.seated for row in deck.cards}
            rows = testbed.ruleset.components[pool.component].rows
            if absent := [name for name, row in rows.items() if row.copies and name not in brought]:
                notes.append(f"No deck that was played has {named(absent)}. To test them, give --decks.")
        return notes
