"""Lays the table out for a new game, or as a position says."""

from __future__ import annotations

from functools import reduce

from rulewright.language import slots
from rulewright.language.chance import Outcomes, Script
from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import PLAYER
from rulewright.model import ir
from rulewright.model.positions import Position
from rulewright.model.ruleset import Ruleset, Start, Zone
from rulewright.model.storage import blank
from rulewright.problems import Problem, RuleError, RulesetError, Span
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.deck_guesses import with_decks_unknown
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.knowledge import Knowledge
from rulewright.runtime.witnessed import WitnessedPlay

_NUMBERS = (
    slots.PHASE,
    slots.TURNS,
    slots.RUNS,
    slots.DECISIONS,
    slots.DEPTH,
    slots.CHANCE,
    slots.LEAVE,
    slots.SEEK,
    slots.MIXES,
)


def opening_slots(evaluator: Evaluator) -> Slots:
    """The table before the first phase. Only the decks are secret yet, as the rules say where all else starts."""
    ruleset, table = evaluator.checked.ruleset, evaluator.checked.table
    s: Slots = [None] * ruleset.size
    for slot in _NUMBERS:
        s[slot] = 0
    for slot in (slots.MOVES, slots.DUE, slots.ANSWERS, *table.zone_at):
        s[slot] = []
    for slot, counter in table.counter_at.items():
        s[slot] = blank(counter.type, may_be_none=counter.built_in)
    s[slots.ORDER] = list(range(ruleset.seats))
    s[slots.KNOWN] = (Knowledge(),) * (ruleset.seats + 1)
    try:
        homes = _boxed_and_brought(ruleset)
        for piece, slot in homes.items():
            s[WHERE + piece] = slot  # so that `every card` leaves the box out
        for start in ruleset.starts:
            if isinstance(start.stored, Zone):
                homes |= _starting_pieces(evaluator, s, start)
        _fill_zones(evaluator.checked, s, homes)
        if ruleset.decks:
            s[slots.KNOWN] = tuple(with_decks_unknown(table, s, *each) for each in enumerate(s[slots.KNOWN]))
        for start in ruleset.starts:
            for slot in () if isinstance(start.stored, Zone) else start.stored.slots:
                s[slot] = _starting_value(evaluator, s, start, slot)
    except RuleError as error:
        raise RulesetError([error.problem]) from None
    return s


def _boxed_and_brought(ruleset: Ruleset) -> dict[int, int]:
    """Where those pieces start. A zone's `starts_with` may then take some from a deck."""
    decks, homes = ruleset.decks, {}
    start = next((zone.base for zone in ruleset.zones if decks and zone.name == decks.zone), 0)
    for number, piece in enumerate(ruleset.pieces):
        if piece.is_boxed:
            homes[number] = ruleset.boxes[piece.component].base
        elif decks and piece.component == decks.component:
            homes[number] = start + (piece.owner or 0)
    return homes


def _starting_value(evaluator: Evaluator, s: Slots, start: Start, slot: int) -> object:
    if isinstance(start.value, ir.Const):
        return start.value.value
    return evaluator.evaluate(start.value, s, {start.subject: slot - start.stored.base} if start.subject else {})


def _starting_pieces(evaluator: Evaluator, s: Slots, start: Start) -> dict[int, int]:
    homes = {}
    for slot in start.stored.slots:
        pieces = _starting_value(evaluator, s, start, slot)
        assert isinstance(pieces, list)
        for piece in pieces:
            owner = None if piece is None else evaluator.checked.ruleset.pieces[piece].owner
            if piece is not None and (start.stored.per != PLAYER or owner in (None, slot - start.stored.base)):
                homes[piece] = slot
    return homes


def _fill_zones(checked: CheckedGame, s: Slots, homes: dict[int, int]) -> None:
    ruleset, table = checked.ruleset, checked.table
    for number, piece in enumerate(ruleset.pieces):
        if number not in homes:
            message = f"`{piece.row}` doesn't start in any zone."
            hint = f"Have some zone's `starts_with` take it in, as `every {piece.component}` does."
            raise RulesetError([Problem(ruleset.components[piece.component].span, "unplaced-pieces", message, hint)])
    for number, slot in homes.items():
        s[slot].append(number)
        s[WHERE + number] = slot
        if table.facing:
            s[table.facing + number] = table.arrives_up[slot]
    _tidy_zones(checked, s, {slot: zone.span for slot, zone in table.zone_at.items()})


def _tidy_zones(checked: CheckedGame, s: Slots, blame: dict[int, Span]) -> None:
    for slot, span in blame.items():
        zone = checked.table.zone_at[slot]
        s[slot] = s[slot] if zone.ordered else sorted(s[slot])
        if zone.capacity is not None and len(s[slot]) > zone.capacity:
            message = f"This puts {len(s[slot])} pieces where there is room for {zone.capacity}."
            raise RulesetError([Problem(span, "zone-full", message, "Put fewer there.")])


def arrange(
    checked: CheckedGame,
    witnessed: WitnessedPlay,
    s: Slots,
    position: Position,
    script: Script | None,
    probes: frozenset[str],
) -> Outcomes:
    """Change the opening slots, in place, to a position."""
    table, ruleset = checked.table, checked.ruleset
    homes = s[WHERE : WHERE + len(ruleset.pieces)]
    named = {placed.piece for _, _, pieces in position.zones for placed in pieces}
    for slot in {homes[piece] for piece in named}:
        s[slot] = [piece for piece in s[slot] if piece not in named]

    def put(piece: int, slot: int, face_up: bool | None) -> None:
        s[slot], s[WHERE + piece] = [*s[slot], piece], slot
        if table.facing:
            s[table.facing + piece] = table.arrives_up[slot] if face_up is None else face_up

    for source, slot in position.rest:
        pieces, s[source] = s[source], []
        for piece in pieces:
            put(piece, slot, None)
    for slot, _, placements in position.zones:
        for placed in placements:
            put(placed.piece, slot, placed.face_up)
    blame = {slot: position.span for _, slot in position.rest} | {slot: span for slot, span, _ in position.zones}
    _tidy_zones(checked, s, blame)

    s[slots.KNOWN] = tuple(_first_sight(checked, s, viewer, homes) for viewer in range(table.onlooker + 1))
    s[slots.ACTIVE] = position.active
    log, s[slots.LOG] = s[slots.LOG], None
    outcomes = witnessed.run_steps(s, (*position.counters, *position.steps), script, probes)
    s[slots.LOG], s[slots.SEEK] = log, position.phase or 1
    return outcomes


def _first_sight(checked: CheckedGame, s: Slots, viewer: int, homes: list[int]) -> Knowledge:
    """Of the pieces out of sight, those of one hidden deck can't be told apart, nor can those of one holder."""
    table = checked.table
    pools: dict[object, int] = {}
    for piece, home in enumerate(homes):
        if not table.sees(s, viewer, piece) and s[WHERE + piece] not in table.boxes:
            if home in table.boxes:
                home = s[WHERE + piece]
            origin = (
                (checked.ruleset.pieces[piece].component, table.holder(s, piece)) if table.arrives_up[home] else home
            )
            for key in (origin, -s[WHERE + piece]):
                pools[key] = pools.get(key, 0) | 1 << piece
    return with_decks_unknown(table, s, viewer, reduce(Knowledge.confuse, pools.values(), Knowledge()))
