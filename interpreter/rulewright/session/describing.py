"""The pieces, zones and places of a scene in plain words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from rulewright.language.types import PLAYER
from rulewright.model.ruleset import Board, Component, Named, Printed, Row, Ruleset
from rulewright.runtime.wording import some, spaced
from rulewright.session.entries import worded
from rulewright.session.scene import Place, Scene, ScenePiece, SceneZone
from rulewright.spelling import capital


def heading(scene: Scene) -> str:
    turn = f"turn {scene.turn}" if scene.turn else ""
    return ", ".join(filter(None, [capital(scene.phase), turn]))


def values_text(piece: ScenePiece) -> str:
    """Its present values, or else its printed numbers."""
    return piece.values or ", ".join(f"{spaced(name)} {value}" for name, value in piece.numbers.items())


def captions_of(piece: ScenePiece) -> list[str]:
    return [f"{spaced(name)} {text}".rstrip() for name, text in piece.captions.items()]


def piece_text(piece: ScenePiece, zone: SceneZone, with_values: bool = True) -> str:
    """Such as `LABEL [VALUES] (COUNTER 2; ZONE: LABEL face down, a card)`."""
    text = piece.row.title if piece.row else some(1, piece.component.name)
    if with_values and piece.shape:
        text += f" {'/'.join(piece.shape)}"
    if with_values and (values := "; ".join(filter(None, [values_text(piece), *captions_of(piece)]))):
        text += f" [{values}]"
    if piece.remembered:
        text += " (remembered)"
    elif piece.row and zone.is_face_down(piece):
        text += " face down"
    whose = [f"{piece.side.name}'s"] if piece.side and zone.definition.per != PLAYER else []
    counters = [str(counter) for counter in piece.counters if counter.value]
    told = [f"told: {', '.join(piece.told)}"] if piece.told else []
    details = [*whose, *_features(piece), *told, *counters, *(f"{one.title}: {zone_text(one)}" for one in piece.zones)]
    return f"{text} ({'; '.join(details)})" if details else text


def _features(piece: ScenePiece) -> Iterator[str]:
    """Such as `canal north and east, with worker (Seat 1's)`."""
    for feature, place in zip(piece.tile.features, piece.features, strict=True) if piece.tile else ():
        assert piece.tile
        carried = [*map(zone_text, place.zones), *(str(counter) for counter in place.counters if counter.value)]
        yield f"{feature.name} {piece.tile.where(feature)}{', with ' * bool(carried)}{', '.join(carried)}"


def zone_text(zone: SceneZone, in_full: bool = False) -> str:
    return ", ".join(zone_items(zone, in_full))


def zone_items(zone: SceneZone, in_full: bool = False) -> list[str]:
    """A phrase for each run of like pieces, or one for them all."""
    pieces, noun = zone.pieces, zone.definition.holds.name
    if not pieces:
        return ["empty"]
    if zone.is_unseen or ((zone.definition.layout == "count" or zone.is_known_deck) and not in_full):
        return [some(len(pieces), noun) if len(pieces) > 1 else f"1 {spaced(noun)}"]
    runs = [(text, len(list(run))) for text, run in groupby(piece_text(piece, zone) for piece in pieces)]
    if len(runs) > 1 and not in_full and zone.definition.layout == "stack":
        return [f"{piece_text(pieces[-1], zone)} on top of {len(pieces) - 1} more"]
    texts = []
    for text, count in runs:
        if text == some(1, noun):  # their faces are not known
            texts.append(some(count, noun))
        else:
            texts.append(text if count == 1 else f"{count} x {text}")
    return texts


def place_facts(place: Place, in_full: bool = False) -> list[str]:
    printed = [spaced(name) if value is True else f"{spaced(name)} {value}" for name, value in place.printed.items()]
    needs_titles = len(place.zones) > 1 or not place.is_cell
    zones = [
        f"{zone.title}: {zone_text(zone, in_full)}" if needs_titles else zone_text(zone, in_full)
        for zone in place.zones
        if zone.pieces
    ]
    return [*zones, *(str(counter) for counter in place.counters if not counter.is_blank), *printed, *place.notes]


def paths_from(scene: Scene, board: Board, cell: int) -> str:
    """A sentence to follow another, from its full stop on. Nothing where the board's shape says it all."""
    notes = scene.path_notes(board)
    if not (board.shape == "graph" or board.path_names or any(notes)):
        return ""
    ways = []
    for other in board.geometry.neighbours[cell]:
        note = notes[board.geometry.path_number[cell, other]]
        ways.append(f"{board.cells[other]} ({note})" if note else board.cells[other])
    return f". Paths to {', '.join(ways)}" if ways else ""


def path_line(board: Board, number: int, path: Place) -> str:
    """A path that holds things, with its ends unless its name gives them."""
    a, b = (board.cells[end] for end in board.geometry.paths[number])
    ends = "" if a in path.name and b in path.name else f" ({a} to {b})"
    return f"{path.name}{ends}: {'; '.join(place_facts(path)) or 'empty'}"


def about_path(board: Board, number: int, path: Place) -> list[str]:
    return [f"{path_line(board, number, path)}.", *about_place(path)[1:]]


def paths_by(board: Board, notes: Sequence[str]) -> dict[str, str]:
    """Given a note for each path, the paths that have each note."""
    paths: dict[str, list[str]] = {}
    for (a, b), note in zip(board.geometry.paths, notes, strict=True):
        paths.setdefault(note, []).append(f"{board.cells[a]}–{board.cells[b]}")
    return {note: ", ".join(ways) for note, ways in paths.items()}


def about_piece(scene: Scene, piece: ScenePiece, zone: SceneZone) -> list[str]:
    if not piece.row:
        return [f"{capital(piece_text(piece, zone))}, face down."]
    title = piece_text(piece, zone, with_values=bool(piece.values))  # the printed ones follow it
    return _about_row(scene, title, piece.component, piece.row, in_full=False)


def _about_row(scene: Scene, title: str, component: Component, row: Row, in_full: bool) -> list[str]:
    """Its own text comes first, as there may be room for no more."""
    text, printed = row.text.strip(), scene.printed_on(component, row, in_full or not row.text)
    if not text:
        return [_stopped(f"{title}: {printed or some(1, component.name)}")]
    return [f"{title}: {text}", _stopped(capital(printed))] if printed else [f"{title}: {text}"]


def _stopped(text: str) -> str:
    """A field of text may bring its own full stop."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _present_values(scene: Scene, row: Row) -> Iterator[str]:
    """Of each copy that the viewer can read."""
    for place in scene.places():
        for zone in place.zones:
            if values := dict.fromkeys(piece.values for piece in zone.pieces if piece.row is row and piece.values):
                whose = f"{worded(place.type, place.name)}'s" if place.type else "the"
                yield f"Now, in {whose} {zone.title}: {' and '.join(values)}."


def about_zone(zone: SceneZone) -> list[str]:
    return [f"{capital(zone.title)}: {zone_text(zone, in_full=True)}.", *filter(None, [zone.definition.text.strip()])]


def about_place(place: Place) -> list[str]:
    name = worded(place.type, place.name) if place.type else "The table"
    name = f"{place.side.name}'s {spaced(str(place.type))}, {name}" if place.side else name
    texts = dict.fromkeys(piece.row.text.strip() for piece in place.pieces if piece.row and piece.row.text)
    return [f"{name}: {'; '.join(place_facts(place, in_full=True)) or 'empty'}.", *(texts if place.is_cell else ())]


def _about_board(scene: Scene, board: Board, query: str) -> Iterator[str]:
    """A cell's paths, a path by its name, or the paths that have each value of a field."""
    for number, cell in enumerate(board.cells):
        if cell.casefold() == query and (paths := paths_from(scene, board, number)):
            yield f"{paths.removeprefix('. ')}."
    columns = {name: scene.texts_of(printed) for name, printed in board.path_fields.items()}
    for number, name in board.path_names.items():
        if name.casefold() == query:
            ends = " and ".join(board.cells[cell] for cell in board.geometry.paths[number])
            facts = "".join(f", {spaced(field)} {texts[number]}" for field, texts in columns.items())
            is_told = "paths" in scene.parts_of(board)  # as a place of its own, with those fields
            yield f"It joins {ends}." if is_told else f"{spaced(name)}: a path between {ends}{facts}."
    for name, texts in columns.items():
        if name.casefold() == query:
            yield from (f"{spaced(name)} {text}: {paths}." for text, paths in paths_by(board, texts).items())


def _definitions(ruleset: Ruleset) -> Iterator[Named]:
    yield from (*ruleset.zones, *ruleset.counters, *ruleset.components.values(), *ruleset.boards.values())
    sections = (ruleset.actions, ruleset.groups, ruleset.rules, ruleset.phases, ruleset.endings, ruleset.options)
    for section in (*sections, ruleset.formulas, ruleset.effects):
        yield from section.values()
    for component in ruleset.components.values():
        yield from component.fields.values()
    for board in ruleset.boards.values():
        yield from (*board.fields.values(), *board.path_fields.values())


def titles_with(scene: Scene, words: str) -> list[str]:
    """Those of the rows that have a word which starts so."""
    start = re.compile(rf"(?<![^\W_]){re.escape(words)}", re.IGNORECASE)
    titles = (row.title for component in scene.ruleset.components.values() for row in component.rows.values())
    return list(dict.fromkeys(filter(start.search, titles)))


def about_name(scene: Scene, name: str, in_full: bool = True) -> list[str]:
    """All that the viewer may know of a piece, cell, zone, counter, action, rule or anything else with that name."""
    query, ruleset = name.casefold().replace(" ", "_"), scene.ruleset
    lines = []
    query = scene.usual_name(query)
    for place in scene.places():
        own_name = place.name.casefold() if place.side and not scene.is_rivals([place]) else None
        if query in (place.key[1], place.key[1].replace("seat", "seat_"), own_name):
            lines += about_place(place)
        whose = f"{worded(place.type, place.name)}, " if place.type else ""
        lines += [whose + about_zone(zone)[0] for zone in place.zones if zone.definition.name.casefold() == query]
    for one in _definitions(ruleset):
        if one.name.casefold() == query and (one.text or not lines):
            kind = "field" if isinstance(one, Printed) else type(one).__name__.lower()
            text = one.text.strip() or f"It is {some(1, kind)}, and the ruleset has no text for it."
            lines.append(f"{spaced(one.name)}: {text}")
    for component in ruleset.components.values():
        for row in component.rows.values():
            if query in (row.name.casefold(), row.symbol.casefold(), row.title.casefold().replace(" ", "_")):
                lines += [*_about_row(scene, row.title, component, row, in_full), *_present_values(scene, row)]
    lines += [line for board in ruleset.boards.values() for line in _about_board(scene, board, query)]
    return list(dict.fromkeys(lines))
