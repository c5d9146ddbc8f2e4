"""Notes the figures of a game as it is played. It is portable code, so both back ends note the very same."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rulewright import limits
from rulewright.bots.dice import action_of
from rulewright.lab.columns import Columns
from rulewright.lab.elements import MoveElements
from rulewright.lab.figures import THOUSANDTHS, CountedBy, Figure, FigureKind, MoveElement
from rulewright.lab.plan import Plan
from rulewright.language.builtins.flow import TURN_LIMIT, Record
from rulewright.language.builtins.pieces import holder
from rulewright.language.portable import Array, is_reference, overwrite, portable
from rulewright.language.slots import DECISIONS, MOVES, PHASE, RESULT, TURNS, Slots
from rulewright.runtime.alike import BLIND
from rulewright.runtime.interface import engine_of
from rulewright.runtime.playable import Playable, measures_of
from rulewright.runtime.results import LOST, Scoring
from rulewright.runtime.sight import Sight, sees

_NOBODY = -1
# What is kept of the game under way. A tick is a turn, or a decision in a game that has no turns.
_TAKEN, _LISTED, _FORCED, _TICKS, _LEAD_CHANGES, _LAST_TICK, _LEADER = range(7)
_AT_FIRST = [0, 0, 0, 0, 0, -1, _NOBODY]


class Notes:
    """The row of the game under way, what else is kept of it, and the tables that lead to its columns."""

    def __init__(self, plan: Plan, columns: Columns, elements: MoveElements) -> None:
        engine = engine_of(plan.game)
        ruleset, self.layout = engine.checked.ruleset, engine.compiled.compiler.layout
        self.columns, self.rotates, self.play_begins = columns, plan.rotate, elements.play_begins
        self.sight, self.scoring = Sight(engine.checked.table, self.layout), Scoring(ruleset)
        self.sides = [[seat - 1 for seat in side] for side in plan.sides]
        self.side_of = [at for player in range(ruleset.seats) for at, side in enumerate(self.sides) if player in side]
        self.clock = TURNS if columns.turns >= 0 else DECISIONS

        self.taken, self.offered = (
            [columns.at(Figure(kind, action.name)) for action in elements.actions]
            for kind in (FigureKind.ACTION, FigureKind.OFFERED)
        )
        self.first_rule = min((columns.at(Figure(FigureKind.RULE, name)) for name in ruleset.rules), default=0)
        self.endings = [columns.at(Figure(FigureKind.ENDING, name)) for name in ruleset.endings]
        self.holdings = [columns.of_holding[row] for row in elements.rows]  # by piece
        self.holding_columns = range(min(self.holdings, default=0), max(self.holdings, default=-1) + 1)
        self._by_value: dict[int, list[int]] = {}
        self.choices = [[(at, self._columns_of(names)) for at, names in fields] for fields in elements.fields]
        # For each value of a measure: the column of its first seat, and its own seat or _NOBODY.
        self.measures = [
            (columns.at(Figure(FigureKind.MEASURE, one.name)), _NOBODY)
            if seat is None
            else (columns.at(Figure(FigureKind.MEASURE, one.name, CountedBy.SEAT, 1)), seat)
            for one, seat in measures_of(ruleset)
        ]

        self.row, self.now = Array("row", columns.width), Array("now", len(_AT_FIRST))
        self.leaders = Array("leaders", limits.DECISIONS if columns.comebacks >= 0 else 0)  # by tick

    def _columns_of(self, names: Mapping[int, MoveElement]) -> list[int]:
        if id(names) not in self._by_value:
            of_choice = self.columns.of_choice
            self._by_value[id(names)] = [of_choice[names[at]] if at in names else 0 for at in range(max(names) + 1)]
        return self._by_value[id(names)]


@portable
def begin_game(s: Slots, game: Playable, notes: Notes, seed: int) -> None:
    overwrite(notes.row, 0, notes.columns.first_row)
    overwrite(notes.now, 0, _AT_FIRST)
    game.start(s, seed)


@portable
def come_to_decision(s: Slots, game: Playable, notes: Notes) -> None:
    game.check(s)
    if s[notes.clock] != notes.now[_LAST_TICK] and s[PHASE] >= notes.play_begins:
        notes.now[_LAST_TICK] = s[notes.clock]
        if notes.now[_TICKS] == 0:
            _note_holdings(s, notes)
        if notes.columns.comebacks >= 0:
            leader = _leader(notes, game.standings(s))
            notes.leaders[notes.now[_TICKS]] = leader
            _note_leader(notes, leader)
        notes.now[_TICKS] += 1


@portable
def _note_holdings(s: Slots, notes: Notes) -> None:
    """What each side has and can see, which leaves out a face-down deck of its own."""
    for piece in range(notes.layout.pieces):
        player = holder(s, notes.layout, piece)
        if player is not None and player < notes.layout.seats and sees(s, notes.sight, player, piece):
            notes.row[notes.holdings[piece]] |= 1 << notes.side_of[player]


@portable
def _leader(notes: Notes, standings: list[int]) -> int:
    """The side whose mean standing is best, if only one's is."""
    leader = _NOBODY
    best = 0
    best_size = 0
    for at in range(len(notes.sides)):
        total = 0
        for player in notes.sides[at]:
            total += standings[player]
        lead = total * best_size - best * len(notes.sides[at]) if at > 0 else 1
        if lead >= 0:
            leader = at if lead > 0 else _NOBODY
            best = total
            best_size = len(notes.sides[at])
    return leader


@portable
def _note_leader(notes: Notes, leader: int) -> None:
    if leader != _NOBODY:
        if notes.now[_LEADER] != _NOBODY and notes.now[_LEADER] != leader:
            notes.now[_LEAD_CHANGES] += 1
        notes.now[_LEADER] = leader


@portable
def make_move(s: Slots, game: Playable, notes: Notes, at: int) -> None:
    moves: list[Record] = s[MOVES]
    previous = BLIND
    for listed in moves:  # an action's moves stand together
        action = listed[0] if listed[0] != BLIND else action_of(listed)
        if action != previous:
            notes.row[notes.offered[action]] += 1
            previous = action
    notes.now[_TAKEN] += 1
    notes.now[_LISTED] += len(moves)
    if len(moves) == 1:
        notes.now[_FORCED] += 1
    _note_taken(notes, moves[at])
    game.play(s, at)


@portable
def _note_taken(notes: Notes, move: Any) -> None:
    notes.row[notes.taken[action_of(move)]] += 1
    if move[0] != BLIND:  # which is no choice of any one piece
        fields: list[Record] = notes.choices[move[0]]
        for field in fields:
            _note_chosen(notes, move[field[0]], field[1])


@portable
def _note_chosen(notes: Notes, value: Any, columns: list[int]) -> None:
    if is_reference(value):
        for item in value:
            _note_chosen(notes, item, columns)
    elif value is not None:
        notes.row[columns[value]] += 1


@portable
def end_game(s: Slots, game: Playable, notes: Notes, shift: int) -> None:
    """The players have moved on by `shift` seats."""
    overwrite(notes.row, notes.first_rule, game.fired)
    taken: int = notes.now[_TAKEN]
    notes.row[notes.columns.decisions] = taken
    if taken > 0:
        notes.row[notes.columns.moves_a_decision] = _in_thousandths(notes.now[_LISTED], taken)
    if notes.columns.turns >= 0:
        turns: int = s[TURNS]
        notes.row[notes.columns.turns] = turns
        notes.row[notes.columns.choices_a_turn] = _in_thousandths(taken - notes.now[_FORCED], turns if turns > 0 else 1)
    result: Record = s[RESULT]
    if is_reference(result[0]):  # the name of a limit
        notes.row[notes.columns.unfinished] = 1
        notes.row[notes.columns.ending] = len(notes.endings) + (0 if result[0] == TURN_LIMIT else 1)
    else:
        _note_result(s, game, notes, result[0], result[1], shift)
        _note_measures(notes, game.measures(s), shift)
    winning: int = notes.row[notes.columns.winning_sides]
    if notes.columns.comebacks >= 0:
        _note_lead(notes, winning)
    if winning != 0:
        for column in range(notes.holding_columns.start, notes.holding_columns.stop):
            if notes.row[column] != 0:
                notes.row[column] |= winning << limits.SEATS


@portable
def _in_thousandths(part: int, whole: int) -> int:
    """A half goes to the even side."""
    doubled = 2 * THOUSANDTHS * part + whole
    rounded = doubled // (2 * whole)
    return rounded & -2 if doubled == rounded * 2 * whole else rounded


@portable
def _note_result(s: Slots, game: Playable, notes: Notes, ending: int, outcome: list[Any], shift: int) -> None:
    notes.row[notes.columns.ending] = ending
    notes.row[notes.endings[ending]] = 1
    winners = game.winners(s)
    if winners <= 0:
        notes.row[notes.columns.losses if winners == LOST else notes.columns.draws] = 1
    else:
        _note_winners(notes, winners, shift)
    if notes.scoring.signs[ending] != 0:
        total = 0
        for seat in range(notes.layout.seats):  # the outcome goes on with any automata
            total += outcome[seat][0]
        for seat in range(notes.layout.seats):
            _set_for_seat(notes, notes.columns.scores, seat, shift, outcome[seat][0])
            notes.row[notes.columns.margins + seat] = notes.layout.seats * outcome[seat][0] - total


@portable
def _note_winners(notes: Notes, winners: int, shift: int) -> None:
    sides = 0
    players = 0
    for seat in range(notes.layout.seats):
        if winners >> seat & 1 == 1:
            _set_for_seat(notes, notes.columns.wins, seat, shift, 1)
            sides |= 1 << notes.side_of[seat]
            players |= 1 << (seat - shift) % notes.layout.seats
    notes.row[notes.columns.winning_sides] = sides
    if notes.rotates and sides & sides - 1 != 0:
        notes.row[notes.columns.players_together] = players


@portable
def _set_for_seat(notes: Notes, first_column: int, seat: int, shift: int, value: int) -> None:
    notes.row[first_column + seat] = value
    if notes.rotates:
        notes.row[first_column + notes.layout.seats + (seat - shift) % notes.layout.seats] = value


@portable
def _note_measures(notes: Notes, values: list[int | None], shift: int) -> None:
    for at in range(len(values)):
        value = values[at]
        if value is not None and notes.measures[at][1] == _NOBODY:
            notes.row[notes.measures[at][0]] = value
        elif value is not None:
            _set_for_seat(notes, notes.measures[at][0], notes.measures[at][1], shift, value)


@portable
def _note_lead(notes: Notes, winning: int) -> None:
    for side in range(len(notes.sides)):
        if winning == 1 << side:
            _note_leader(notes, side)
    notes.row[notes.columns.lead_changes] = notes.now[_LEAD_CHANGES]
    halfway: int = notes.leaders[notes.now[_TICKS] // 2] if notes.now[_TICKS] > 0 else _NOBODY
    if winning != 0 and halfway != _NOBODY:
        notes.row[notes.columns.comebacks] = 1 - (winning >> halfway & 1)
