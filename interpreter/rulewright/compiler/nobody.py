"""While it is nobody's turn, `active`, `me` and `up_next` are `none`, but must not match all that has no player."""

from __future__ import annotations

from dataclasses import replace

from rulewright.compiler.lowered import const, negated, op
from rulewright.language import builtins, slots
from rulewright.language.builtins import lists, numbers
from rulewright.language.definitions import definition_of
from rulewright.language.types import FLAG, PLAYER
from rulewright.model import ir
from rulewright.model.origins import Origins

_EQUAL, _UNEQUAL, _IS_IN, _POSITION = map(definition_of, (numbers.equal, numbers.unequal, lists.is_in, lists.position))
_MATCHING = _EQUAL, _UNEQUAL, _IS_IN, _POSITION, definition_of(lists.without_item)


class Nobody:
    """Rewrites the comparisons that this bears on."""

    def __init__(self, origins: Origins) -> None:
        self.origins = origins
        self._guarded: dict[ir.Expr, ir.Expr] = {}

    def guarded(self, expr: ir.Expr) -> ir.Expr:
        """A comparison with whoever's turn it is, made to find no match if that is nobody. Anything else as it is."""
        if not (isinstance(expr, ir.Apply) and expr.function in _MATCHING):
            return expr
        if expr not in self._guarded:
            self._guarded[expr] = self._guard(expr)
        return self._guarded[expr]

    def _guard(self, expr: ir.Apply) -> ir.Expr:
        whose = [arg for arg in expr.args if arg.type == PLAYER and self._is_whose_turn(arg)]
        if len(whose) != 1 or not all(self._may_be_vacant(arg) for arg in expr.args if arg is not whose[0]):
            return expr
        plain = replace(expr)
        self._guarded[plain] = plain
        is_somebody = op(numbers.unequal, FLAG, whose[0], const(None, PLAYER))
        if expr.function in (_EQUAL, _IS_IN):
            return ir.Logic(expr.span, FLAG, "and", plain, is_somebody)
        if expr.function is _UNEQUAL:
            return ir.Logic(expr.span, FLAG, "or", plain, negated(is_somebody))
        unmatched = const(None) if expr.function is _POSITION else expr.args[0]
        return ir.IfElse(expr.span, expr.type, is_somebody, plain, unmatched)

    def _is_whose_turn(self, player: ir.Expr) -> bool:
        """Whether it can be `none` only because it is nobody's turn. It is worked out twice, so it must be plain."""
        found = self.origins.of(player) if isinstance(player, ir.Var | ir.Read) or _is_turn(player) else []
        return any(map(_is_turn, found)) and all(_is_turn(one) or _is_seated(one) for one in found)

    def _may_be_vacant(self, other: ir.Expr) -> bool:
        """A test against the word `none` is how a rule asks whether it is anybody's turn."""
        found = self.origins.of(other)
        asks_for_none = any(isinstance(one, ir.Const) and one.value is None for one in found)
        return not asks_for_none and not all(map(_is_seated, found))


def _is_turn(player: ir.Expr) -> bool:
    match player:
        case ir.Read(address=ir.Address(base=slots.ACTIVE, index=None)) | ir.Apply(function=builtins.UP_NEXT):
            return True
    return ir.is_var(player, ir.ME)


def _is_seated(players: ir.Expr) -> bool:
    match players:
        case ir.Const(value=value):
            return None not in (value if isinstance(value, list) else [value])
        case ir.Lookup(table=table, index=index):
            return index.type == PLAYER and None not in table
    return isinstance(players, ir.StillIn)
