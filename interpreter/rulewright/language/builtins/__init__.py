"""The operators and built-in functions. Each is one definition in a file of this package; see `definitions.py`."""

from __future__ import annotations

from rulewright.language.builtins import (
    boards,
    counters,
    dice,
    goods,
    grids,
    hands,
    lists,
    networks,
    numbers,
    ordering,
    picking,
    pieces,
    players,
    ranking,
    repeats,
    sets,
    tiles,
)
from rulewright.language.definitions import DEFINED, Builtin, definition_of
from rulewright.language.syntax import RESERVED

# In the order of the manual. Where several forms of a name fit, the earlier one is meant.
_MODULES = (
    numbers,
    lists,
    picking,
    ordering,
    ranking,
    sets,
    hands,
    goods,
    dice,
    players,
    boards,
    networks,
    grids,
    tiles,
)
_FILES = [module.__name__ for module in _MODULES]
_FORMS = sorted(
    (form for form in DEFINED if form.signature and form.body),
    key=lambda form: _FILES.index(getattr(form.body, "__module__", "")),
)
FUNCTIONS = tuple(form for form in _FORMS if form.name.isidentifier() and form.name not in RESERVED)

# These take the name of something rather than a value, so the checker handles each by itself.
CAN, SEAT = "can", "seat"
SPECIAL_FORMS = {
    CAN: ("action -> flag", "Whether `me` has a legal move of that action or group: `can(play)`."),
    SEAT: ("number -> player", "The player in that seat, counting from 1."),
}

OVERLOADS: dict[str, list[Builtin]] = {}
for _form in _FORMS:
    OVERLOADS.setdefault(_form.name, []).append(_form)


def builtin(name: str, *params: str) -> Builtin:
    """The form with those parameters, or else the last form."""
    return next((form for form in OVERLOADS[name] if form.params == list(params)), OVERLOADS[name][-1])


def forms_of(name: str, arguments: int, has_key: bool = False) -> list[Builtin]:
    """The forms that are written with so many arguments, and with a key after `by` or without one."""
    forms = OVERLOADS.get(name, [])
    return [form for form in forms if len(form.params) == arguments + has_key and ("by" in form.params) == has_key]


# What fields and names of the language turn into.
LIST = Builtin("list", body=lambda *items: list(items), can_fault=False)  # the compiler writes `[A, B]` out
AS_GOODS = definition_of(goods.as_goods)
ENTRY = definition_of(counters.entry)
JOIN = definition_of(lists.joined)
WITH_ITEM = definition_of(lists.with_item)
FLAT = definition_of(lists.flat)
SOME = definition_of(lists.some)
TOP = definition_of(picking.top)
BOTTOM = definition_of(picking.bottom)
TAKE_AWAY = definition_of(lists.taken_away)
HOLDER = definition_of(pieces.holder)
TIMES_IN = definition_of(repeats.times_in)
GROWN = definition_of(grids.grown)
CELL_AT = definition_of(grids.cell_at)
UP_NEXT = definition_of(players.up_next)

__all__ = [
    "AS_GOODS",
    "BOTTOM",
    "CAN",
    "CELL_AT",
    "ENTRY",
    "FLAT",
    "FUNCTIONS",
    "GROWN",
    "HOLDER",
    "JOIN",
    "LIST",
    "OVERLOADS",
    "SEAT",
    "SOME",
    "SPECIAL_FORMS",
    "TAKE_AWAY",
    "TIMES_IN",
    "TOP",
    "UP_NEXT",
    "WITH_ITEM",
    "Builtin",
    "builtin",
    "forms_of",
]
