"""Finds the hidden piles that a position leaves unshuffled, so that every game from it draws the same pieces."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from random import Random

from rulewright.language.chance import Outcomes
from rulewright.language.slots import WHERE
from rulewright.language.types import PLAYER
from rulewright.model import ir
from rulewright.model.positions import Position
from rulewright.model.reach import all_roots
from rulewright.model.traits import Trait, applies
from rulewright.problems import Problem, RuleError, RulesetError
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, engine_of, play_witnessed, slots_of, start_witnessed
from rulewright.runtime.state import State

_GAMES = 20
_DECISIONS = 1_000  # in all of those games together
_MOST_NAMED = 6
Piles = dict[int, list[int]]  # by slot, the pieces that lie there only because the position doesn't place them


class _FirstUse(Enum):
    """What happens first to a pile."""

    SHUFFLED = auto()
    USED = auto()  # a piece is taken from it or seen
    UNTOUCHED = auto()  # the game ends
    UNKNOWN = auto()


def unshuffled_piles(game: Game, position: Position) -> list[Problem]:
    """A warning for such piles, unless the rules shuffle them before using them, or would not have shuffled them."""
    piles, homes = _hidden_piles(game, position), engine_of(game).opening
    if not piles:
        return []
    try:
        fates = _fates(game, position, piles)
        suspects = {slot: piles[slot] for slot in piles if _matters(game, slot, fates[slot])}
        usual = _fates(game, None, suspects)
    except RulesetError:
        return []  # whoever starts the position tells of that
    left = [
        slot
        for slot, pieces in suspects.items()
        if _FirstUse.SHUFFLED in usual[slot] or any(homes[WHERE + piece] != slot for piece in pieces)
    ]
    return [_warning(game, position, left)] if left else []


def _hidden_piles(game: Game, position: Position) -> Piles:
    engine, table = engine_of(game), checked_of(game).table
    named = {placed.piece for _, _, pieces in position.zones for placed in pieces}
    piles = {slot: [piece for piece in engine.opening[slot] if piece not in named] for slot in table.zone_at}
    for source, slot in position.rest:
        moved, piles[source] = piles[source], []
        piles[slot] += moved
    filled = {slot for _, slot in position.rest}

    def is_hidden_pile(slot: int) -> bool:
        """Pieces that the position hands to a player who sees them are a hand, and not a pile."""
        seen_by = table.zone_at[slot].seen_by
        return table.ordered[slot] and (seen_by == "nobody" or (seen_by != "everyone" and slot not in filled))

    return {
        slot: pieces
        for slot, pieces in piles.items()
        if is_hidden_pile(slot) and len({table.faces[piece] for piece in pieces}) > 1
    }


def _matters(game: Game, slot: int, fates: set[_FirstUse]) -> bool:
    if _FirstUse.USED in fates or fates == {_FirstUse.UNKNOWN}:
        return True
    # The rules can go by a pile's order without moving or showing any of it.
    name = checked_of(game).table.zone_at[slot].name
    return _FirstUse.SHUFFLED not in fates and any(
        isinstance(inner, ir.Address) and inner.name == name
        for part in ir.walk(*all_roots(checked_of(game).ruleset))
        if applies(part, Trait.READS_PILE, Trait.FINDS_PLACE)
        for inner in ir.walk(part)
    )


def _fates(game: Game, position: Position | None, piles: Piles) -> dict[int, set[_FirstUse]]:
    """What happens to each pile in some random games."""
    fates: dict[int, set[_FirstUse]] = {slot: set() for slot in piles}
    names, budget = [piece.name for piece in checked_of(game).ruleset.pieces], _DECISIONS
    for seed in range(1, _GAMES + 1):
        waiting = {slot: pieces for slot, pieces in piles.items() if _FirstUse.USED not in fates[slot]}
        if not waiting or budget <= 0:
            break
        is_over = False
        for state, outcomes in _random_game(game, position, seed):
            by_chance = {*outcomes.picks, *(name for order in (*outcomes.shuffles, *outcomes.orders) for name in order)}
            for slot in list(waiting):
                waiting[slot] = [piece for piece in waiting[slot] if names[piece] not in by_chance]
                is_used = any(_is_used(state, piece, slot) for piece in waiting[slot])
                if is_used or not waiting[slot]:
                    fates[slot].add(_FirstUse.USED if is_used else _FirstUse.SHUFFLED)
                    del waiting[slot]
            budget, is_over = budget - 1, state.over
            if not waiting or budget <= 0:
                break
        for slot in waiting:
            fates[slot].add(_FirstUse.UNTOUCHED if is_over else _FirstUse.UNKNOWN)
    return fates


def _random_game(game: Game, position: Position | None, seed: int) -> Iterator[tuple[State, Outcomes]]:
    """The table and what chance gave, at the start and after each move, until the end or a fault."""
    chooser = Random(seed)
    with suppress(RuleError):
        state, outcomes = start_witnessed(game, seed, position)
        yield state, outcomes
        while not state.over:
            yield state, play_witnessed(state, chooser.choice(state.moves()))


def _is_used(state: State, piece: int, slot: int) -> bool:
    table, s = checked_of(state).table, slots_of(state)
    return s[WHERE + piece] != slot or table.is_face_up(s, piece)


def _warning(game: Game, position: Position, piles: list[int]) -> Problem:
    written = [_as_written(game, slot) for slot in piles[:_MOST_NAMED]]
    more = ", ..." * (len(piles) > _MOST_NAMED)
    message = (
        f"This position leaves {', '.join(f'`{pile}`' for pile in written)}{more} unshuffled, "
        "so every game from it gets the same pieces from there, in the same order."
    )
    steps = f"{', '.join(f'shuffle {pile}' for pile in written)}{more}"
    fix = f"Put `{steps}` first in its `do`" if position.steps else f"Add `do: [{steps}]` to it"
    return Problem(
        position.span, "box-order", message, f"{fix}. If the order is meant, list all the pieces.", "warning"
    )


def _as_written(game: Game, slot: int) -> str:
    """How a step names the zone."""
    zone, names = checked_of(game).table.zone_at[slot], checked_of(game).names
    if not zone.per:
        return zone.name
    holder = slot - zone.base
    label = (
        checked_of(game).ruleset.pieces[holder].name
        if zone.per.kind == "piece"
        else names.domains[zone.per].labels[holder]
    )
    if zone.per == PLAYER or (zone.per.kind == "cell" and label.isdecimal()):
        label = f"{'seat' if zone.per == PLAYER else zone.per.name}({holder + 1})"
    return f"{label}.{zone.name}"
