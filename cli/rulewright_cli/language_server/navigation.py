"""Finds a name's definition, and its uses in all the files that can see it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rulewright.model.semantics import Definition, Reference, SemanticModel
from rulewright.problems import Problems, RulesetError, Span
from rulewright.runtime.positions import yaml_files
from rulewright.source import catalog
from rulewright.source.deck_lists import folded
from rulewright.source.files import is_inside
from rulewright.source.overlay import overlaid
from rulewright.source.stack import stack
from rulewright_cli.language_server.places import Cursor, line_at, real_path
from rulewright_cli.language_server.roles import house_rules_under
from rulewright_cli.language_server.snapshot import Snapshot

Place = tuple[Path, int]
Identity = tuple[str, Place | None]  # the same in every analysis that has the definition


def place_of(span: Span) -> Place:
    return real_path(span.file.name), span.start


def identity(definition: Definition) -> Identity:
    return definition.name, place_of(definition.span) if definition.span else None


def definitions_at(snapshot: Snapshot, cursor: Cursor) -> list[Definition]:
    found = snapshot.model_at(cursor)
    return found[1].definitions_at(*cursor.place) if found else []


def targets_at(snapshot: Snapshot, cursor: Cursor) -> list[Span]:
    """Where the name there is defined, or else the start of the file or the base that is named there."""
    if spans := [one.span for one in definitions_at(snapshot, cursor) if one.span]:
        return [span for span in spans if not span.file.sheet]  # no editor opens a workbook
    role, line = snapshot.role(cursor.path), line_at(cursor.file, cursor.offset)
    words = re.compile(r"[\w./-]+").finditer(cursor.file.text, line.start, line.end)
    name = next((word[0] for word in words if word.start() <= cursor.offset <= word.end()), "")
    assembly = snapshot.rules(role.main).assembly if role and name else None
    if role is None or assembly is None:
        return []
    files = [folder / name for folder in (cursor.path.parent, role.main.parent)]
    files = [file for file in files if is_inside(file, role.main.parent) and file.is_file()]
    files += (layer.path for layer in assembly.layers[:-1] if layer.id == name and layer.path)
    return [Span(snapshot.file(real_path(file)), 0, 0) for file in files[:1]]


@dataclass(frozen=True)
class UseSearch:
    """The games that can see a definition, and those of their scenarios and positions that may use its name."""

    games: list[Path]
    side_files: list[Path]

    def models(self, snapshot: Snapshot) -> list[SemanticModel]:
        found = [snapshot.rules(main).model for main in self.games]
        return found + [model for path in self.side_files for _, model in snapshot.models(path)]


def search_for(snapshot: Snapshot, cursor: Cursor, definition: Definition) -> UseSearch:
    """Its own game, and each house rule that builds on it: in its folder, in the editor's folders, or open."""
    role = snapshot.role(cursor.path)
    assert role
    owner = owner_of(snapshot, definition) or role.main
    opened = [other.main for path in snapshot.unsaved if (other := snapshot.role(path))]
    folders = [*filter(None, [catalog.folder_of(owner)]), *snapshot.folders]
    beside = catalog.rulesets_in((catalog.folder_of(owner) or owner).parent)
    others = map(real_path, [*opened, *house_rules_under(folders, snapshot.text_of), *beside])
    games = [owner, role.main, *(main for main in dict.fromkeys(others) if _builds_on(snapshot, main, owner))]
    games = list(dict.fromkeys(games))
    name = folded(definition.name)[:-1]  # a plural may change the last letter
    sides = (
        real_path(path)
        for folder in filter(None, map(catalog.folder_of, games))
        for inner in ("tests", "positions")
        for path in yaml_files(folder, inner)
    )
    return UseSearch(games, [path for path in sides if name in re.sub(r"[\W_]", "", snapshot.text_of(path).casefold())])


def owner_of(snapshot: Snapshot, definition: Definition) -> Path | None:
    """The main file of the ruleset or house rule that has it. The library and the language have none."""
    role = snapshot.role(real_path(definition.span.file.name)) if definition.span else None
    return role.main if role else None


def _builds_on(snapshot: Snapshot, main: Path, base: Path) -> bool:
    role = snapshot.role(main)
    with overlaid(snapshot.texts), suppress(RulesetError):
        members = stack(main, (), Problems())[1] if role and role.kind == "house-rule" else ()
        return any(real_path(member.path) == base for member in members)
    return False


def references_to(wanted: set[Identity], models: list[SemanticModel]) -> Iterator[Reference]:
    """Each place once."""
    names, seen = {name for name, _ in wanted}, set[Place]()
    for use in (use for model in models for use in model.references if use.definition.name in names):
        if identity(use.definition) in wanted and place_of(use.span) not in seen:
            seen.add(place_of(use.span))
            yield use


def uses_at(snapshot: Snapshot, cursor: Cursor, with_definition: bool, in_this_file: bool = False) -> list[Span]:
    if not (definitions := definitions_at(snapshot, cursor)):
        return []
    if in_this_file or not definitions[0].span:  # a built-in is used everywhere, and that helps nobody
        models = [model for _, model in snapshot.models(cursor.path)]
    else:
        models = search_for(snapshot, cursor, definitions[0]).models(snapshot)
    spans = [one.span for one in definitions if with_definition and one.span and one.is_written]
    spans += (use.span for use in references_to(set(map(identity, definitions)), models))
    unique = {place_of(span): span for span in spans if not span.file.sheet}
    return [span for place, span in sorted(unique.items()) if not in_this_file or place[0] == cursor.path]
