"""How a tile would lie after a move, so that a person needn't turn it in their head."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.language.builtins import tiles
from rulewright.language.definitions import definition_of
from rulewright.language.geometry import DIRECTIONS
from rulewright.language.slots import SEAT
from rulewright.language.types import DIRECTION
from rulewright.model import ir
from rulewright.problems import RuleError
from rulewright.runtime.interface import engine_of
from rulewright.runtime.naming import Naming
from rulewright.runtime.state import State
from rulewright.runtime.texts import Disclosure
from rulewright.session.scene import Key, key_of
from rulewright.session.tiles import TurnedTile, turned_tile

_HEADINGS = (definition_of(tiles.headings), definition_of(tiles.matching_headings))


class Preview(NamedTuple):
    """A turned tile, and the cell that the move names for it."""

    tile: TurnedTile
    cell: Key | None


def preview(state: State, naming: Naming, move: int) -> Preview | None:
    """None unless the move picks one of the `headings` of a tile that its player can see."""
    engine, s, raw, ruleset = engine_of(state), naming.s, naming.moves[move], naming.checked.ruleset
    action = naming.actions[raw[0]]
    for choice, way in zip(action.choices, raw[1:], strict=False):
        calls = (part for part in ir.walk(choice.among) if isinstance(part, ir.Apply) and part.function in _HEADINGS)
        if choice.local.type != DIRECTION or not (call := next(calls, None)) or not ruleset.tiles:
            continue
        which, reads = call.args[1], list[int]()
        bound = {**engine.compiled.locals_at(s), ir.ME: s[SEAT], **dict(zip(action.locals, raw[1:], strict=False))}
        try:
            tile = engine.evaluator.evaluate(which, s, bound, reads) if which.free.keys() <= bound.keys() else None
        except RuleError:  # the choice may guard it with a condition
            return None
        is_open = not Disclosure.between_moves(naming.checked, s, s[SEAT]).unread(which, reads)
        if tile is None or not (is_open and naming.table.sees(s, s[SEAT], tile)):
            return None
        cells = (token for tokens in naming.parts[move] for token in tokens if token.type == ruleset.tiles.zone.per)
        turned = turned_tile(ruleset.tiles, ruleset.pieces[tile].row, None if way is None else DIRECTIONS[way])
        return Preview(turned, next(map(key_of, cells), None))
    return None
