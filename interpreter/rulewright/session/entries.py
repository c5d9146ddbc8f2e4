"""Sorts a view's entries by the place on the table at which each is shown."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from itertools import islice
from typing import Any, TypeVar

from rulewright.language.types import PLAYER, Type
from rulewright.model.ruleset import Counter, Ruleset, ShownFormula, Stored, Zone
from rulewright.runtime.in_view import InView
from rulewright.runtime.wording import spaced
from rulewright.spelling import amounts, capital

Json = dict[str, Any]
S = TypeVar("S", bound=Stored)
PlaceId = tuple[Type | None, str]  # what the place is for, such as a player or a cell, and which
MIDDLE: PlaceId = (None, "")


class EntryKind(IntEnum):
    """What an entry tells of."""

    COUNTER = auto()
    FORMULA = auto()
    ZONE = auto()
    NOTE = auto()  # a counter elsewhere points here


Entries = Sequence[tuple[EntryKind, Json]]


def entries_by_place(ruleset: Ruleset, view: Json, in_view: InView) -> dict[PlaceId, Entries]:
    """With the ruleset, a place's entries are all that it is drawn from."""
    found: defaultdict[PlaceId, list[tuple[EntryKind, Json]]] = defaultdict(list)

    def take(kind: EntryKind, definition: Zone | Counter | ShownFormula, entries: list[Json]) -> None:
        per, held = definition.per, None if isinstance(definition, Zone) else definition.type.leaf
        for entry in entries:
            found[(per, str(entry["of"])) if per else MIDDLE].append((kind, entry))
            if held and held.kind == "cell" and (value := entry.get("value")):
                note = {"text": (f"{worded(per, entry['of'])} " if per else "") + spaced(definition.name)}
                for cell in value if isinstance(value, list) else [value]:
                    if isinstance(cell, str):
                        found[held, cell].append((EntryKind.NOTE, note))

    counters = [counter for counter in ruleset.counters if not counter.built_in]
    for counter, entries in _shown(counters, view["counters"], in_view):
        take(EntryKind.COUNTER, counter, entries)
    for formula in ruleset.shown:
        take(EntryKind.FORMULA, formula, [entry for entry in view["formulas"] if entry["name"] == formula.name])
    for zone, entries in _shown(ruleset.zones, view["zones"], in_view):
        take(EntryKind.ZONE, zone, entries)
    return dict(found)


def _shown(stored: Sequence[S], entries: list[Json], in_view: InView) -> Iterator[tuple[S, list[Json]]]:
    """Each that the table shows, with its own entries."""
    left = iter(entries)
    for one in stored:
        if (own := list(islice(left, len(in_view.slots(one))))) and one.layout != "hidden":
            yield one, own


def worded(type_: Type, value: Any) -> str:
    if isinstance(value, dict):  # a counter per two things
        return (
            ", ".join(at if one is True else f"{at} {worded(type_.item, one)}" for at, one in value.items()) or "none"
        )
    if type_.is_goods:
        return amounts(value) or "none"
    if isinstance(value, list) and type_.item.kind == "list":
        return ", ".join(f"[{worded(type_.item, item) if item else ''}]" for item in value) or "none"
    if isinstance(value, list):
        return ", ".join(worded(type_.item, item) for item in value) or "none"
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    if type_ == PLAYER:
        return f"Seat {value}" if str(value).isdigit() else capital(spaced(value))
    return str(value)
