"""Completes keys, the parts of a house rule's paths, and the values that are names."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from rulewright.language.types import FLAG, UNKNOWN, Type
from rulewright.model.analysis import Analysis
from rulewright.model.definition_kinds import DefinitionKind as Kind
from rulewright.model.indexing import SUBJECTS
from rulewright.model.scenario_names import CHANCE_KEYS, MOVE_KEYS
from rulewright.model.semantics import Definition, SemanticModel
from rulewright.source import catalog
from rulewright.source.cells import field_type
from rulewright.source.files import entries
from rulewright.source.workbooks import WORKBOOK_SUFFIXES
from rulewright_cli.language_server.key_paths import KeyPath
from rulewright_cli.language_server.offers import Completion, of_kinds, offers_of, plain_words, type_names

_HOOKS = ("before", "after", "instead_of")
# The keys whose values are names, and of what.
_NAMES: dict[str, tuple[Kind, ...]] = {
    **dict.fromkeys(("in", "during", "of", "resets", "phase", "before", "after"), (Kind.PHASE,)),
    **dict.fromkeys(("refill_from", "in_play", "start_in"), (Kind.ZONE,)),
    **dict.fromkeys(("corners_of", "edges_of", "paths_of"), (Kind.BOARD,)),
    **dict.fromkeys(("links", "joins"), (Kind.CELL,)),
    "adjusts": (Kind.FORMULA, Kind.KEYWORD),
    "because": (Kind.REQUIREMENT,),
    "colour_by": (Kind.FIELD,),
    "decks": (Kind.DECK,),
    "ending": (Kind.ENDING,),
    "groups": (Kind.GROUP,),
    "holds": (Kind.COMPONENT,),
    "secret": (Kind.CHOICE,),
    "times_seen": (Kind.ZONE, Kind.COUNTER),
}


def keys_at(path: KeyPath, analysis: Analysis) -> list[Completion]:
    model, keys = analysis.model, path.keys
    allowed = [Completion(key, doc=doc, rank=2, is_key=not path.edit) for key, doc in path.keys_allowed().items()]
    if path.edit:
        return _in_dotted_path(path, analysis, allowed)
    named: list[Completion] = []
    if (inside := _in_position(path)) is not None:
        holder = path.value.removesuffix(".") if path.value.endswith(".") else "".join(inside[-1:])
        named = offers_of(_stored(model, holder))
        allowed += [] if holder else _holders(model)
    elif owner := _row_type(model, keys):
        named = offers_of(fields_of(model, owner))
    elif len(keys) == 3 and keys[2] in ("product", "rows_with", "headings"):
        named = offers_of(fields_of(model, _type_named(model, keys[1])))
    elif len(keys) == 4 and keys[2] == "rows_with":
        named = values_of(model, _field(model, _type_named(model, keys[1]), keys[3])) or []
    elif len(keys) == 3 and keys[2] in ("table", "cells"):  # to say more of those that a sheet or a grid makes
        named = offers_of(model.values.get(_type_named(model, keys[1]) or UNKNOWN, ()))
    elif keys[:-1] in ((), ("pictures",)) and keys and keys[-1] in SUBJECTS:
        named = of_kinds(model, *SUBJECTS[keys[-1]])
    elif keys[:2] == ("decks", "ready") and len(keys) > 2:
        named = of_kinds(model, Kind.ROW)
    elif keys[-1:] == ("prefers",):
        named = of_kinds(model, Kind.ACTION)
    elif (path.kind, keys) == ("scenario", ("options",)):
        named = of_kinds(model, Kind.OPTION)
    return [replace(one, is_key=True) for one in named] + allowed


def files_at(path: KeyPath, main: Path) -> list[Completion] | None:
    """Where the value is another ruleset's id, or a file in this one's folder."""
    if path.is_key:
        return None
    if len(path.keys) == 1 and path.keys[0] in ("extends", "conflicts", "overrides", "prefer", "with"):
        near = catalog.rulesets_in((catalog.folder_of(main) or main).parent)
        own = plain_words(catalog.id_of(one) for one in near if one != main and catalog.header(one))
        shelved = (one for one in catalog.listing() if one.extends or path.keys == ("extends",))
        return own + [Completion(one.id, doc=one.text, rank=2) for one in shelved]
    is_sheet = path.keys[2:] in (("csv",), ("path_csv",)) or path.keys == ("decks", "files")
    if not is_sheet and path.keys != ("include",):
        return None
    suffixes = (".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES) if is_sheet else catalog.SUFFIXES
    folders = [main.parent, *(one for one in entries(main.parent) if one.name not in ("tests", "positions"))]
    files = (one for folder in folders for one in entries(folder) if one.suffix.lower() in suffixes and one != main)
    return plain_words(one.relative_to(main.parent).as_posix() for one in files)


def _in_dotted_path(path: KeyPath, analysis: Analysis, allowed: list[Completion]) -> list[Completion]:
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
            offers.append(Completion(name, found, found.doc if found else docs.get(name, "")))
    return offers + (allowed if path.edit == "add" else [])


def names_at(path: KeyPath, analysis: Analysis) -> list[Completion] | None:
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
        return values_of(model, _field(model, owner, key))
    if keys[-2:-1] in (("takes",), ("fields",), ("path_fields",)):
        return type_names(model) + plain_words(_field_types(keys), 2)
    if keys == ("decks", "default"):
        return of_kinds(model, Kind.DECK)
    if keys[:2] == ("decks", "ready") and keys[3:] in ((), ("cards",)):
        return of_kinds(model, Kind.ROW)
    if (path.kind, keys[:-1]) == ("scenario", ("options",)):
        return values_of(model, next((one for one in model.globals if one.name == key), None))
    if path.kind == "scenario" and is_own_key and key in MOVE_KEYS and not path.value.strip():
        asked: list[str] = []
        analysis.check_more(lambda checker: asked.extend(local.name for local in checker.names.asked))
        return of_kinds(model, Kind.ACTION) + plain_words(asked, 2)
    return _for_key(path, key, model) if is_own_key else None


def _for_key(path: KeyPath, key: str, model: SemanticModel) -> list[Completion] | None:
    if path.kind == "scenario" and key in MOVE_KEYS + CHANCE_KEYS:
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
    if key in ("type", "gives", "per", "one_for_each"):
        return type_names(model) + plain_words(_field_types(path.keys) if key in ("type", "gives") else [], 2)
    if key in _NAMES:
        more = ["turn", "holders_next_turn"] if key == "resets" else []
        return of_kinds(model, *_NAMES[key]) + plain_words(more, 2)
    return None


def _field_types(keys: tuple[str, ...]) -> list[str]:
    special = ["text", "word", "name", "steps", "abilities", "shape"] if "fields" in keys else []
    return [*special, "list of", "goods of"]


def _row_type(model: SemanticModel, keys: tuple[str, ...]) -> Type | None:
    """Of the row, cell or path that the keys lead to."""
    if len(keys) == 5 and keys[0] == "components" and keys[2] in ("product", "rows_with"):
        return _type_named(model, keys[1])
    if len(keys) != 4 or keys[0] not in ("components", "boards") or keys[2] not in ("table", "cells", "paths"):
        return None
    return Type("path", keys[1]) if keys[2] == "paths" else _type_named(model, keys[1])


def _type_named(model: SemanticModel, name: str) -> Type | None:
    """Of a component's pieces, or a board's cells."""
    found = (one.type for one in model.definitions if one.name == name and one.kind in (Kind.COMPONENT, Kind.BOARD))
    return next((type_.leaf for type_ in found if type_), None)


def fields_of(model: SemanticModel, owner: Type | None) -> list[Definition]:
    """Those that the rules declare."""
    return [one for one in model.members.get(owner or UNKNOWN, ()) if one.kind == Kind.FIELD and one.span]


def _field(model: SemanticModel, owner: Type | None, name: str) -> Definition | None:
    return next((one for one in fields_of(model, owner) if one.name == name), None)


def written_type(analysis: Analysis, field: Definition) -> str:
    """Such as `steps` or `abilities`, which no expression has."""
    if analysis.assembly is None or field.owner is None:
        return ""
    section = analysis.assembly.document.map("components" if field.owner.kind == "piece" else "boards")
    fields = section.map(field.owner.name).map("path_fields" if field.owner.kind == "path" else "fields")
    return field_type(fields, field.name) if field.name in fields else ""


def script_kind(path: KeyPath, analysis: Analysis) -> str:
    """`steps` or `abilities` under a row's field of that type, which no schema can tell from another."""
    if path.keys[:1] == ("components",) and path.keys[2:5:2] == ("keywords", "abilities"):
        return "abilities"
    owner = _row_type(analysis.model, path.keys[:4]) if len(path.keys) > 4 and not path.edit else None
    field = _field(analysis.model, owner, path.keys[4]) if owner else None
    kind = written_type(analysis, field) if field else ""
    return kind if kind in ("steps", "abilities") else ""


def values_of(model: SemanticModel, holder: Definition | None) -> list[Completion] | None:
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


def _holders(model: SemanticModel) -> list[Completion]:
    """What has zones or counters of its own."""
    owners = {one.owner for one in model.definitions if one.kind in (Kind.ZONE, Kind.COUNTER) and one.owner}
    boards = [one for one in model.globals if one.kind == Kind.BOARD and one.type and one.type.leaf in owners]
    named = [one for owner, values in model.values.items() if owner in owners for one in values]
    return plain_words(["seat"], 1) + offers_of(boards, 3) + [replace(one, is_key=True) for one in offers_of(named, 3)]


def _placed(model: SemanticModel, keys: tuple[str, ...]) -> list[Completion] | None:
    name = keys[-1].rpartition(".")[2]
    zone = next((one for one in model.definitions if (one.kind, one.name) == (Kind.ZONE, name)), None)
    if keys[0] == "rest":
        return of_kinds(model, Kind.ZONE)
    if zone is None or zone.type is None:
        return None
    return offers_of(model.values.get(zone.type.item, ())) + plain_words(["face_up", "face_down"], 2)
