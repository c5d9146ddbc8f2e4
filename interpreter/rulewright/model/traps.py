"""Uses of built-ins whose types fit, but which would not mean what they seem to."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.language.builtins import Builtin, dice, goods, picking
from rulewright.language.definitions import definition_of
from rulewright.language.geometry import DIRECTIONS
from rulewright.language.types import DIRECTION, FLAG, NUMBER
from rulewright.model import ir
from rulewright.model.item_lints import check_constants
from rulewright.model.names import Names
from rulewright.model.ruleset import Board
from rulewright.model.traits import Trait, has
from rulewright.problems import Span

_ENDS_OF_A_PILE = {
    definition_of(picking.first): "bottom",
    definition_of(picking.first_few): "bottom",
    definition_of(picking.last): "top",
    definition_of(picking.last_few): "top",
}
_OR_NONE = {definition_of(picking.first_or_none): "bottom", definition_of(picking.last_or_none): "top"}
_FOR_PILES_ONLY = (definition_of(picking.top_few), definition_of(picking.bottom_few))


def check_call(names: Names, form: Builtin, args: Sequence[ir.Expr], span: Span) -> None:
    items, text = args[0], args[0].span.text
    check_constants(form, args, span, names.problems)
    if form in _ENDS_OF_A_PILE and _is_pile(names, items):
        end = _ENDS_OF_A_PILE[form]
        ways = [
            f"{text}.{one}" if len(args) == 1 else f"{one}({text}, {args[1].span.text})" for one in ("top", "bottom")
        ]
        message = f"`{text}` has a top and a bottom, and its {form.name} piece would be at the {end}."
        names.problems.error(span, "wrong-kind", message, f"Write `{ways[0]}` or `{ways[1]}`.")
    elif form in _ENDS_OF_A_PILE and ir.is_zone(items):
        message = f"`{text}` is not ordered, so it has no {form.name} piece."
        names.problems.error(span, "not-ordered", message, "Draw from it, or use `random(...)`.")
    elif form in _OR_NONE and _is_pile(names, items):
        hint = f"Write `{text}.{_OR_NONE[form]} if some({text}) else none`."
        names.problems.error(span, "wrong-kind", f"`{text}` has a top and a bottom, and no first or last.", hint)
    elif form in _OR_NONE and ir.is_zone(items):
        message = f"`{text}` is not ordered, so it has no first or last piece."
        names.problems.error(span, "not-ordered", message, "Draw from it, or use `random(...)`.")
    elif form in _OR_NONE and (items.type.item == FLAG or items.type.item.is_many):
        message = f"The items of `{text}` are {'lists' if items.type.item.is_many else 'flags'}, which can't be `none`."
        hint = f"Test that it isn't empty, and use `{form.name.removesuffix('_or_none')}`."
        names.problems.error(span, "wrong-type", message, hint)
    elif form in _FOR_PILES_ONLY and not _is_pile(names, items):
        message = f"`{text}` is not an ordered zone, so it has no {form.name}."
        names.problems.error(
            items.span, "not-ordered", message, "From a zone, `draw`. Of a list, take `first(...)` or `last(...)`."
        )
    elif form is definition_of(dice.shuffled) and items.type.leaf.kind == "piece":
        message = "`shuffled` is for players, words and numbers. It would not hide which piece is which."
        names.problems.error(span, "wrong-type", message, "Move the pieces to a zone, and `shuffle` that.")
    elif form is definition_of(goods.mixes) and args[1].type.item != NUMBER:
        names.problems.error(
            span, "wrong-type", "`mixes` is for goods and numbers.", "To pick anything else, use `of`."
        )
    elif has(form, Trait.ADDS) and items.type.item == NUMBER == args[1].type:
        more = args[1].span.text
        message = f"`{text}` is a list of numbers, so this could add to each of them or make the list longer."
        hint = f"Write `n + {more} for n in {text}` for the first, or `{text} + [{more}]` for the second."
        names.problems.error(span, "wrong-type", message, hint)
    elif has(form, Trait.MAKES_GROUPS) and "by" not in form.params and items.type.item.kind == "piece":
        hint = f"Say what they must share, as in `{span.text[:-1]} by it.FIELD)`."
        names.problems.error(span, "wrong-arguments", "No two pieces are equal, not even copies.", hint)
    elif has(form, Trait.MEASURES) and _is_field_of_each(items):
        message = f"This looks only at how long the list `{text}` is, and not at its values."
        hint = "To test the values, use `where`, as in `players where it.gold > 0`. To add them up, use `sum`."
        names.problems.warning(span, "ignores-values", message, hint)


def check_directions(names: Names, form: Builtin, board: Board, args: Sequence[ir.Expr], span: Span) -> None:
    """A board's lines run only along its paths, so a grid must say whether it has diagonal ones."""
    ways = [DIRECTIONS[way] for way in board.geometry.directions]
    for arg in args:
        if arg.type == DIRECTION and isinstance(arg, ir.Const) and arg.value not in board.geometry.directions:
            hint = f"Its directions are {', '.join(ways)}."
            hint += " For the others, give the grid `diagonals: true`." * (board.shape == "grid")
            names.problems.error(arg.span, "bad-value", f"`{board.name}` has no such direction.", hint)
    if has(form, Trait.SEEKS_LINES) and not board.says_diagonals:
        message = f"This leaves out diagonal lines, as the grid `{board.name}` doesn't say that it has any."
        names.problems.warning(span, "no-diagonals", message, "Give the grid `diagonals: true`, or `false`.")


def _is_pile(names: Names, items: ir.Expr) -> bool:
    return ir.is_zone(items) and (not isinstance(items.address, ir.Address) or names.zones[items.address.name].ordered)


def _is_field_of_each(items: ir.Expr) -> bool:
    """Such as `players.gold`."""
    return (
        isinstance(items, ir.Each)
        and items.item.span == items.span
        and items.condition is None
        and items.type.item != FLAG
    )
