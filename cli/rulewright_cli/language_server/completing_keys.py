"""Completes keys, the parts of a house rule's paths, and the values that are names."""

from __future__ import annotations

import csv

from rulewright.language.types import FLAG, Type
from rulewright.model.analysis import Analysis
from rulewright.model.definition_kinds import DefinitionKind as Kind
from rulewright.model.scenario_names import CHANCE_KEYS, MOVE_KEYS
from rulewright.model.semantics import Definition, SemanticModel
from rulewright.source import catalog
from rulewright.source.nodes import Map, as_map
from rulewright_cli.language_server.key_paths import KeyPath
from rulewright_cli.language_server.offers import Offer, of_kinds, offers_of, plain_words
from rulewright_cli.language_server.places import Cursor, line_at, written

_TYPES = (Kind.COMPONENT, Kind.BOARD, Kind.WORD_SET, Kind.BUILT_IN_TYPE)
_HOOKS = ("before", "after", "instead_of")
_ROWS = {"table": "fields", "cells": "fields", "paths": "path_fields"}
# The keys whose values are names, and of what.
_NAMES: dict[str, tuple[Kind, ...]] = {
    **dict.fromkeys(("in", "during", "of", "resets", "phase", "before", "after"), (Kind.PHASE,)),
    **dict.fromkeys(("type", "gives", "per", "one_for_each"), _TYPES),
    **dict.fromkeys(("refill_from", "in_play", "start_in"), (Kind.ZONE,)),
    **dict.fromkeys(("corners_of", "edges_of", "paths_of"), (Kind.BOARD,)),
    **dict.fromkeys(("links", "joins"), (Kind.CELL,)),
    "adjusts": (Kind.FORMULA, Kind.KEYWORD),
    "because": (Kind.REQUIREMENT,),
    "decks": (Kind.DECK,),
    "ending": (Kind.ENDING,),
    "groups": (Kind.GROUP,),
    "holds": (Kind.COMPONENT,),
    "secret": (Kind.CHOICE,),
    "times_seen": (Kind.ZONE, Kind.COUNTER),
}


def keys_at(path: KeyPath, analysis: Analysis) -> list[Offer]:
    model, keys = analysis.model, path.keys
    allowed = [Offer(key, doc=doc, rank=2, is_key=not path.edit) for key, doc in path.keys_allowed().items()]
    if path.edit:
        return _in_dotted_path(path, analysis, allowed)
    named: list[Offer] = []
    if (inside := _in_position(path)) is not None:
        named = offers_of(_stored(model, inside[-1] if inside else ""))
    elif owner := _row_type(model, keys):
        named = offers_of(one for one in model.members.get(owner, ()) if one.kind == Kind.FIELD and one.span)
    elif keys[-1:] == ("prefers",):
        named = of_kinds(model, Kind.ACTION)
    elif (path.kind, keys) == ("scenario", ("options",)):
        named = of_kinds(model, Kind.OPTION)
    return [Offer(one.text, one.definition, one.doc, is_key=True) for one in named] + allowed


def _in_dotted_path(path: KeyPath, analysis: Analysis, allowed: list[Offer]) -> list[Offer]:
    """What the base has there. `add` may also name what the schema allows."""
    node = analysis.assembly.document if analysis.assembly else None
    for name in path.keys:
        node = node and node.map(name)
    there = dict(node.keys) if node else {}
    for change in analysis.assembly.changes if analysis.assembly else ():
        if change.verb == "remove" and change.path[:-1] == path.keys and change.keys:
            there[change.path[-1]] = change.keys[-1]  # it may be this very path that took it away
    docs = {offer.text: offer.doc for offer in allowed}
    offers = []
    for name, key in there.items():
        found = analysis.model.definition_at(key.span.file.name, key.span.line, key.span.column)
        found = found if found and found.name == name else None
        if path.keys or name not in ("format", "id", "version"):
            offers.append(Offer(name, found, found.doc if found else docs.get(name, "")))
    return offers + (allowed if path.edit == "add" else [])


def names_at(path: KeyPath, analysis: Analysis) -> list[Offer] | None:
    """None if the value is not a name, and so may be an expression."""
    model, keys, key = analysis.model, path.keys, "".join(path.keys[-1:])
    is_own_key = key in KeyPath(path.kind, keys[:-1]).keys_allowed()
    if words := [word for form in path.forms for word in form.get("enum", ())]:
        return plain_words(words)
    if any(form.get("type") == "boolean" for form in path.forms):
        return plain_words(["true", "false"])
    if (inside := _in_position(path)) and not is_own_key and "do" not in inside:
        return _placed(model, inside)
    if (owner := _row_type(model, keys[:-1])) and not is_own_key:
        return _values_of(model, next((one for one in model.members.get(owner, ()) if one.name == key), None))
    if keys[-2:-1] in (("takes",), ("fields",), ("path_fields",)):
        return of_kinds(model, *_TYPES) + plain_words(_field_types(keys), 2)
    if (path.kind, keys[:-1]) == ("scenario", ("options",)):
        return _values_of(model, next((one for one in model.globals if one.name == key), None))
    return _for_key(path, key, model) if is_own_key else None


def _for_key(path: KeyPath, key: str, model: SemanticModel) -> list[Offer] | None:
    if path.kind == "scenario" and key in MOVE_KEYS + CHANCE_KEYS:
        if key in MOVE_KEYS and not path.value.strip():
            return of_kinds(model, Kind.ACTION)
        return of_kinds(model, Kind.ROW, Kind.WORD, Kind.CELL)
    if key == "offer" and "(" not in path.value:
        return of_kinds(model, Kind.ACTION, Kind.GROUP)
    if key in _HOOKS and path.keys[-3:-2] == ("rules",):
        if path.value.endswith("phases."):
            return of_kinds(model, Kind.PHASE)
        phases = (f"phases.{offer.text}" for offer in of_kinds(model, Kind.PHASE))
        return of_kinds(model, Kind.ACTION, Kind.EFFECT, Kind.GROUP) + plain_words([*phases, "turn"], 2)
    if key == "from" and path.keys[0] == "components":
        return plain_words(catalog.library_parts())
    if key in _NAMES:
        more = ["turn", "holders_next_turn"] if key == "resets" else _field_types(path.keys) if key == "type" else []
        return of_kinds(model, *_NAMES[key]) + plain_words(more, 2)
    return None


def _field_types(keys: tuple[str, ...]) -> list[str]:
    special = ["text", "word", "name", "steps", "abilities", "shape"] if "fields" in keys else []
    return [*special, "list of", "goods of"]


def _row_type(model: SemanticModel, keys: tuple[str, ...]) -> Type | None:
    """Of the row, cell or path that the keys lead to."""
    if len(keys) != 4 or keys[0] not in ("components", "boards") or keys[2] not in _ROWS:
        return None
    if keys[0] == "boards":
        return Type("cell" if keys[2] == "cells" else "path", keys[1])
    return next((one.type for one in model.definitions if (one.kind, one.name) == (Kind.COMPONENT, keys[1])), None)


def _values_of(model: SemanticModel, holder: Definition | None) -> list[Offer] | None:
    """The words that a field or an option can have."""
    if holder is None or holder.type is None:
        return None
    if holder.type == FLAG:
        return plain_words(["true", "false"])
    return offers_of(model.values[holder.type.leaf]) if holder.type.leaf in model.values else None


def _in_position(path: KeyPath) -> tuple[str, ...] | None:
    """The keys from the top of a position, if the cursor is in one."""
    if path.kind == "position":
        return path.keys
    start = next((top for top in (("given",), ("steps", "expect")) if path.keys[: len(top)] == top), None)
    return path.keys[len(start) :] if start and path.kind == "scenario" else None


def _stored(model: SemanticModel, holder: str) -> list[Definition]:
    """The zones and counters of what a key names, or those of the table."""
    owners = [Type("player")] if holder.startswith("seat") else []
    owners += (type_ for type_, values in model.values.items() if any(one.name == holder for one in values))
    owners += (type_ for type_ in model.members if type_.name and holder.startswith(f"{type_.name} "))
    found = (one for owner in owners for one in model.members.get(owner, ())) if holder else model.globals
    return [one for one in found if one.kind in (Kind.ZONE, Kind.COUNTER)]


def _placed(model: SemanticModel, keys: tuple[str, ...]) -> list[Offer] | None:
    name = keys[-1].rpartition(".")[2]
    zone = next((one for one in model.definitions if (one.kind, one.name) == (Kind.ZONE, name)), None)
    if keys[0] == "rest":
        return of_kinds(model, Kind.ZONE)
    if zone is None or zone.type is None:
        return None
    return offers_of(model.values.get(zone.type.item, ())) + plain_words(["face_up", "face_down"], 2)


def in_table(cursor: Cursor, analysis: Analysis) -> list[Offer] | None:
    """A card's name in a deck list, or one of a column's words in a spreadsheet."""
    model, document = analysis.model, analysis.assembly.document if analysis.assembly else Map({}, cursor.word)
    headings = [use for use in model.references_in(cursor.path) if use.definition.kind == Kind.FIELD]
    if not headings:
        return of_kinds(model, Kind.ROW) if "decks" in as_map(document) else None
    top = line_at(headings[0].span.file, headings[0].span.start)
    separator = max(",;\t|", key=written(top).count)

    def column(before: str) -> int:
        return len(next(csv.reader([before + "x"], delimiter=separator)))

    own = column(cursor.before_word)
    above = (use for use in headings if use.span.start <= top.end)
    field = next((use for use in above if column(top.file.text[top.start : use.span.start]) == own), None)
    if field is None or (field.definition.type and field.definition.type.kind == "text"):
        return []
    return _values_of(model, field.definition)
