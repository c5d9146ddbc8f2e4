"""Plays one game of a check-up, under any orders and with any pieces exchanged, and notes what the questions need."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.backends.choice import Backend
from rulewright.bots import Bot, make_bot
from rulewright.bots.bot import Style
from rulewright.bots.verdicts import Verdict
from rulewright.lab.elements import MoveElements
from rulewright.lab.figures import MoveElement
from rulewright.lab.plan import Plan
from rulewright.lab.playtesting.leads import Lead, LeadMeasure, LeadTracker, final_rater, gap_of
from rulewright.lab.playtesting.lineups import Lineup
from rulewright.lab.playtesting.luck import LuckRecord, Rigging, surplus_of
from rulewright.lab.playtesting.policies import MoveReader, Order, Policy, Selection
from rulewright.lab.simulator import Simulator
from rulewright.language import chance
from rulewright.language.chance import Outcomes, Script
from rulewright.language.slots import CHANCE, DECISIONS, MOVES, PHASE, SEAT, TRAIL, TURNS, Slots
from rulewright.language.streams import pick, seeded_stream
from rulewright.language.types import PLAYER
from rulewright.problems import RuleError
from rulewright.runtime.alike import RawMove

RANDOM = "random"
FORCED_TIMES = 3
LONGEST_RANDOM = 5_000  # decisions
Contender = str | Policy  # a bot's name, or a simple way to play

_MOST_ORDERED = 30  # decisions in one turn; beyond them, an order that keeps the turn from ending is lifted
_STEP_BITS = 17
_NO_RIGGING: Rigging = {}
_NO_DRAWS: Mapping[str, bool] = {}
# What things take, in seconds of a usual core. Games are shared out by these and not by the clock, so that a seed
# plays the same games on any machine.
_A_GAME, _A_MOVE, _A_WATCHED_MOVE, _A_THOUGHT, _AN_INFERENCE = 1e-4, 4e-5, 2e-4, 7e-4, 1.5e-3
_A_PLAYOUT, _WORK_A_SECOND = 6e-6, 3e8


def cost_of_search(verdict: Verdict) -> float:
    return _A_PLAYOUT * verdict.playouts + verdict.work / _WORK_A_SECOND


class GameWatch(NamedTuple):
    """What is noted of a game with skilled players, beside how it ends."""

    choices: tuple[tuple[str, str], ...] = ()  # by action and name
    draws: Mapping[str, bool] = _NO_DRAWS  # by component: whether it counts only in a player's hands
    lead: LeadMeasure | None = None
    longest: int = LONGEST_RANDOM  # decisions
    infers: bool = True  # whether players reason about hidden pieces from how play has gone
    lots: tuple[str, ...] = ()  # the counters in which chance gives each player a word or a piece as the game begins


class Fixture(NamedTuple):
    """All that a game follows from."""

    lineup: int
    seed: int
    players: tuple[Contender, ...]  # by side
    orders: tuple[Order, ...] = ()
    rigging: Rigging = _NO_RIGGING


class Usage(NamedTuple):
    """Of the decisions at which a selection could be made or passed over."""

    offered: int = 0
    taken: int = 0
    by_luck: float = 0.0  # how often a random player would have taken it

    def __add__(self, other: Any) -> Usage:
        return Usage(self.offered + other.offered, self.taken + other.taken, self.by_luck + other.by_luck)


@dataclass(slots=True)
class GameNotes:
    """How a game went. Sides count from 0."""

    fixture: Fixture
    picks: list[int] = field(default_factory=list)
    winners: tuple[int, ...] = ()
    ending: str = ""  # empty if it was cut off, or a rule failed
    is_finished: bool = False
    score: int | None = None  # of the first side, turned so that higher is better
    margins: Sequence[float] = ()  # by side, how far ahead of the others' mean it ended, if anything says
    problem: dict[str, Any] | None = None
    turns: int = 0
    turns_with_choice: int = 0
    real_choices: int = 0
    used: set[MoveElement] = field(default_factory=set)
    usage: dict[Selection, Usage] = field(default_factory=dict)
    surplus: dict[tuple[int, MoveElement], float] = field(default_factory=dict)  # by side and row; see `luck.py`
    dealt: dict[tuple[int, MoveElement], float] = field(default_factory=dict)  # the part of that from the opening
    drawn: set[MoveElement] = field(default_factory=set)
    idle: set[MoveElement] = field(default_factory=set)  # of those, the ones that no move then chose
    leads: list[Lead] = field(default_factory=list)
    binding: set[Order] = field(default_factory=set)  # the orders that came to bear on a decision
    free_moves: int = 0  # how many came before any did
    cost: float = _A_GAME


class GameRunner:
    """Plays the games of one lineup."""

    def __init__(self, lineup: Lineup, watch: GameWatch, check_time: Callable[[], None] = lambda: None) -> None:
        self.lineup, self.watch, self.engine, self.check_time = lineup, watch, lineup.engine, check_time
        self.reader, self.elements = MoveReader(self.engine), MoveElements(self.engine.compiled)
        self.rate_at_end = watch.lead and final_rater(lineup, watch.lead)
        self._styles: dict[str, Style] = {}

    @cached_property
    def has_turns(self) -> bool:
        return any(phase.turns for phase in self.lineup.ruleset.phases.values())

    @cached_property
    def simulator(self) -> Simulator:
        return Simulator(Plan(self.lineup.game), Backend.wanted())

    def style_of(self, name: str) -> Style:
        if name not in self._styles:
            style = make_bot(name, self.lineup.game, 0).style
            self._styles[name] = style._replace(effort=style.effort and style.effort._replace(infers=self.watch.infers))
        return self._styles[name]

    def lots_in(self, s: Slots) -> dict[str, list[MoveElement | None]]:
        """By counter and player, of those that hold a word or a piece."""
        ruleset = self.lineup.ruleset
        return {
            one.name: list(map(names.get, s[one.base : one.base + ruleset.seats]))
            for one in ruleset.counters
            if one.per == PLAYER and (names := self.elements.names_of(one.type))
        }

    def play(self, fixture: Fixture, guide: Sequence[int] = (), in_full: bool = False) -> GameUnderWay:
        """`guide` has the choices that free players are known to begin with, which need no thought."""
        game = GameUnderWay(self, fixture, in_full)
        game.play(guide)
        return game


class GameUnderWay:
    """One game. Only `in_full` are its draws, leads and selections noted."""

    def __init__(self, runner: GameRunner, fixture: Fixture, in_full: bool) -> None:
        self.runner, self.fixture, self.in_full = runner, fixture, in_full
        self.notes, self.luck = GameNotes(fixture), LuckRecord(fixture.rigging)
        self.chance: dict[int, Outcomes] = {}  # of the steps that were rigged
        self.s: Slots = runner.lineup.opening[:]
        self.lots: dict[str, list[MoveElement | None]] = {}  # at the first decision
        self.on_move: Callable[[Slots, RawMove], None] | None = None
        self._model = runner.engine.forward_model()
        self._rigged = {step for step, _ in fixture.rigging}
        self._times_forced = Counter[Order]()
        self._leads = LeadTracker(runner.lineup, runner.watch.lead if in_full else None)
        self._turn, self._turn_began, self._turn_with_choice = 0, 0, 0

    def play(self, guide: Sequence[int] = ()) -> None:
        runner, notes, s = self.runner, self.notes, self.s
        is_random = all(player == RANDOM for player in self.fixture.players)
        longest = LONGEST_RANDOM if is_random else runner.watch.longest
        try:
            s[CHANCE] = chance.seeded(self.fixture.seed)
            self._apply(None)
            self.lots = runner.lots_in(s) if self.in_full else {}
            while s[SEAT] is not None and len(notes.picks) < longest:
                runner.check_time()
                runner.engine.invariants.check(s)
                self._come_to_decision()
                step = len(notes.picks)
                known = guide[step] if step < len(guide) else None
                notes.picks.append(at := self._choice(known))
                guide = guide if at == known else ()
                move = s[MOVES][at]
                notes.used |= runner.elements.involved_in(move)
                if self.on_move:
                    self.on_move(s, move)
                self._apply(move)
            self._note_end()
        except RuleError as error:
            notes.problem = error.problem.as_json()

    def _apply(self, move: RawMove | None) -> None:
        s, witnessed, step = self.s, self.runner.engine.witnessed, len(self.notes.picks)
        self.luck.step, self.luck.mover = step, 0 if move is None else s[SEAT]
        is_watched = self.in_full and bool(self.runner.watch.draws)
        if is_watched or step in self._rigged or (step == 0 and self.runner.watch.draws):
            witnessed.catch_up(s)
            # With a script, the past keeps what chance gave, and so bots reason about the deal as it really was.
            script = Script() if step in self._rigged else None
            outcomes = witnessed.apply(s, move, self._model, script, witness_of=self.luck.witness)
            if script:
                self.chance[step] = outcomes
            self.notes.cost += _A_WATCHED_MOVE
        else:
            s[TRAIL] = move, s[TRAIL] or s[:]
            self._model.apply(s, move)
            self.notes.cost += _A_MOVE

    def _come_to_decision(self) -> None:
        s, notes = self.s, self.notes
        if s[TURNS] != self._turn:
            self._turn, self._turn_began = s[TURNS], len(notes.picks)
        if s[PHASE] >= self.runner.elements.play_begins:
            self._leads.note(s, s[TURNS if self.runner.has_turns else DECISIONS])
        if len(s[MOVES]) > 1:
            notes.real_choices += 1
            notes.turns_with_choice += self._turn != self._turn_with_choice
            self._turn_with_choice = self._turn

    def _choice(self, known: int | None) -> int:
        s, runner, notes = self.s, self.runner, self.notes
        count, side = len(s[MOVES]), runner.lineup.side_of[s[SEAT]]
        at = 0
        if count > 1:
            orders = [order for order in self.fixture.orders if order.side == side]
            offered = runner.reader.selections(s, runner.watch.choices) if orders or self.in_full else {}
            allowed = self._allowed(orders, offered) if orders else range(count)
            at = known if known is not None and known in allowed else self._think(self.fixture.players[side], allowed)
            self._times_forced.update(order for order in orders if at in offered.get(order.selection, ()))
            for selection, places in offered.items() if self.in_full else ():
                if len(places) < count:
                    usage = Usage(1, at in places, len(places) / count)
                    notes.usage[selection] = notes.usage.get(selection, Usage()) + usage
        notes.free_moves += not notes.binding
        return at

    def _allowed(self, orders: Sequence[Order], offered: Mapping[Selection, list[int]]) -> Sequence[int]:
        every = range(len(self.s[MOVES]))
        if self.runner.has_turns and len(self.notes.picks) - self._turn_began > _MOST_ORDERED:
            return every
        binding = [order for order in orders if 0 < len(offered.get(order.selection, ())) < len(every)]
        self.notes.binding.update(binding)
        forbidden = {at for order in binding if not order.is_forced for at in offered[order.selection]}
        due = (order for order in binding if order.is_forced and self._times_forced[order] < FORCED_TIMES)
        forced = {at for order in due for at in offered[order.selection]}
        return sorted(forced - forbidden or forced) or [at for at in every if at not in forbidden] or every

    def _think(self, player: Contender, allowed: Sequence[int]) -> int:
        """Each decision has chance of its own, so two games that have gone alike so far go on alike."""
        s, runner, seed = self.s, self.runner, self.fixture.seed << _STEP_BITS | len(self.notes.picks)
        if isinstance(player, Policy):
            allowed = runner.reader.allowed_by(s, player)
        if isinstance(player, Policy) or ((style := runner.style_of(player))[0] is None and not style.prefers):
            return allowed[pick([seeded_stream(seed)], 0, len(allowed))]
        bot = Bot(player, style, seed)
        at = bot.place_of_choice(runner.engine, s, allowed)
        if bot.verdict:
            self.notes.cost += _A_THOUGHT + _AN_INFERENCE * runner.watch.infers + cost_of_search(bot.verdict)
        return at

    def _note_end(self) -> None:
        s, notes, runner, lineup = self.s, self.notes, self.runner, self.runner.lineup
        notes.turns = s[TURNS]
        if result := self.runner.engine.checked.result(s):
            notes.ending, notes.is_finished = result.ending, not result.unfinished
            notes.winners = tuple(sorted({lineup.side_of[seat - 1] for seat in result.winners}))
            if result.scores:
                sign = -1 if lineup.ruleset.endings[result.ending].kind == "lowest" else 1
                notes.score = sign * sum(result.scores[seat] for seat in lineup.sides[0])
        if runner.rate_at_end and notes.ending:
            ratings = runner.rate_at_end(s)
            notes.margins = [gap_of(ratings, side) for side in range(len(ratings))]
        if self.in_full:
            notes.leads = self._leads.at_checkpoints(s)
            self._note_draws()

    def _note_draws(self) -> None:
        notes, rows, draws = self.notes, self.runner.elements.rows, self.runner.watch.draws
        for drawing in self.luck.drawings:
            if draws.get(rows[drawing.pieces[0]].type) == drawing.is_held:
                side = self.runner.lineup.side_of[drawing.player]
                notes.drawn.update(rows[piece] for piece in drawing.pieces)
                for row, surplus in surplus_of(drawing, rows).items():
                    self._add_surplus(side, row, surplus, drawing.step)
        notes.idle = notes.drawn - notes.used
        for lots in map(self.lots.__getitem__, self.runner.watch.lots):
            for side, lot in zip(self.runner.lineup.side_of, lots, strict=True):
                if lot and lot.type not in self.runner.watch.draws:
                    self._add_surplus(side, lot, 1.0, 0)

    def _add_surplus(self, side: int, row: MoveElement, surplus: float, step: int) -> None:
        for sums in (self.notes.surplus, self.notes.dealt)[: 1 if step else 2]:
            sums[side, row] = sums.get((side, row), 0.0) + surplus
