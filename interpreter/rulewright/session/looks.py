"""How a ruleset's pieces look: by its hints, or else by its names. The browser and the print files both follow this."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import StrEnum, auto

from rulewright.language.types import FLAG, NUMBER, PLAYER, SHAPE, TEAM, TEXT, Type
from rulewright.model.names import Names
from rulewright.model.ruleset import Component, Counter, Printed, Row, Ruleset
from rulewright.session.palette import NAMED, SIDES, colour_for, colour_named, colours_for

FLAVOUR = re.compile(r"flavou?r(_text)?|quote", re.IGNORECASE)
_MOST_CATEGORIES = 8
_LONGEST_SIGN = 3
_KINDS = ("kind", "type", "subtype", "card_type", "type_line")
_PAWNS = re.compile(r"(pawn|worker|meeple|follower)s?$")
_TOKENS = re.compile(r"(coin|token|stone|disc|disk|chip|piece|marker|cube|checker|man|peg)s?$")


class PieceForm(StrEnum):
    """What kind of object a piece is."""

    CARD = auto()
    TOKEN = auto()
    PAWN = auto()
    TILE = auto()
    DIE = auto()


class FieldLayout(StrEnum):
    """Where on a card a field goes."""

    CORNER = auto()
    TYPE = auto()  # the line under the art
    SHOWN = auto()  # a line of its own, with its name
    TEXT = auto()
    STAT = auto()  # a box at the foot
    HIDDEN = auto()


def form_of(ruleset: Ruleset, component: Component) -> PieceForm:
    name = component.name.casefold()
    if component.sides:
        return PieceForm.DIE
    if component.form:
        return PieceForm(component.form)
    has_edges = ruleset.tiles is not None and ruleset.tiles.component == component.name
    if name.endswith(("card", "cards")) and not has_edges:
        return PieceForm.CARD
    if has_edges or name.endswith(("tile", "tiles")) or any(one.type == SHAPE for one in component.fields.values()):
        return PieceForm.TILE
    if _PAWNS.search(name):
        return PieceForm.PAWN
    return PieceForm.TOKEN if _TOKENS.search(name) or lies_on_a_board(ruleset, component) else PieceForm.CARD


def lies_on_a_board(ruleset: Ruleset, component: Component) -> bool:
    return any(zone.holds.name == component.name and zone.per and zone.per.kind == "cell" for zone in ruleset.zones)


def layouts_of(component: Component) -> dict[str, FieldLayout]:
    """By field. A cost takes the corner unless the designer has put something else there."""
    is_corner_free = all(field.layout != FieldLayout.CORNER for field in component.fields.values())
    return {name: _layout(field, is_corner_free) for name, field in component.fields.items()}


def headed_texts(component: Component) -> list[str]:
    """The fields of text that stand after their headings: not flavour, nor those that the designer placed."""
    texts = (name for name, layout in layouts_of(component).items() if layout == FieldLayout.TEXT)
    return [name for name in texts if not component.fields[name].layout and not FLAVOUR.fullmatch(name)]


def _layout(field: Printed, is_corner_free: bool) -> FieldLayout:
    if field.type.kind == "steps":
        return FieldLayout.HIDDEN
    if field.layout:
        return FieldLayout(field.layout)
    if is_corner_free and field.name.casefold() in ("cost", "price") and (field.type == NUMBER or field.type.is_goods):
        return FieldLayout.CORNER
    if field.type == FLAG or field.type.kind == "word" or (field.type == TEXT and field.name.casefold() in _KINDS):
        return FieldLayout.TYPE
    return {NUMBER: FieldLayout.STAT, TEXT: FieldLayout.TEXT}.get(field.type, FieldLayout.SHOWN)


def boxes_of(names: Names, counter: Counter) -> list[str]:
    """The words for which each player has a box that is filled in or not, if the counter is such a score sheet."""
    domain = names.domains.get(Type("word", counter.type.per))
    is_sheet = counter.per == PLAYER and counter.type.has_gaps and counter.layout != "hidden"
    return list(domain.by_name) if domain and is_sheet else []


def category_of(component: Component) -> str | None:
    """The field that colours the faces: the `colour_by`, or the first that sorts them into a few kinds."""
    if component.colour_by:
        return component.colour_by
    for name, field in component.fields.items():
        if field.type.kind == "word" and field.layout != FieldLayout.HIDDEN:
            kinds = {row.values.get(name) for row in component.rows.values()}
            if 1 < len(kinds) <= _MOST_CATEGORIES and len(kinds) < len(component.rows):
                return name
    return None


def colours_of(names: Names, component: Component) -> dict[str, str]:
    """By row: what `colours` gives it or its category, or its `ink`, or its category's colour,
    or one that it names, or one of its own.
    """

    def words(row: Row, fields: Iterable[str]) -> list[str]:
        given = (name for name in fields if row.values[name] is not None)
        return [names.show(component.fields[name].type, row.values[name]) for name in given]

    category = list(filter(None, [category_of(component)]))
    of_kind = colours_for(word for row in component.rows.values() for word in words(row, category))
    word_fields = [name for name, field in component.fields.items() if field.type.kind == "word"]
    colours = {}
    for row in component.rows.values():
        kinds = [of_kind[word] for word in words(row, category)]
        chosen = [names.colours.get(word.casefold(), "") for word in (row.name, *words(row, category))]
        named = map(colour_named, [*chosen, row.ink, *kinds, *words(row, word_fields), *row.name.split("_")])
        is_sign = len(row.name) <= _LONGEST_SIGN
        colours[row.name] = next(filter(None, named), None) or colour_for(component.name if is_sign else row.name)
    return colours


def word_colours(names: Names, ruleset: Ruleset) -> dict[str, str]:
    """By name in lower case. Goods, and the words that sort pieces or places into kinds, all get one."""
    components, boards = ruleset.components.values(), ruleset.boards.values()
    fields = [field for component in components for field in component.fields.values()]
    held = [field.type for field in fields] + [counter.type for counter in ruleset.counters]
    types = [type_.leaf for type_ in held if type_.is_goods]
    types += [component.fields[name].type for component in components if (name := category_of(component))]
    types += [field.type for board in boards for field in (*board.fields.values(), *board.path_fields.values())]
    colours = dict(NAMED)
    for type_ in types:
        if type_.kind == "word" and type_ != TEAM and len(words := names.domains[type_].by_name) <= _MOST_CATEGORIES:
            colours |= colours_for(word.casefold() for word in words)
    return colours | {name: colour_for(colour) for name, colour in names.colours.items() if name != "table"}


def side_colours(names: Names, ruleset: Ruleset) -> list[str]:
    """By the number of a seat from 0, or of a team. A team that is named after a colour has it."""
    teams = [names.show(TEAM, team) for team in dict.fromkeys(ruleset.teams or ())]
    colours = list(SIDES)
    for at, name in enumerate((teams or [f"seat{seat}" for seat in range(1, ruleset.seats + 1)])[: len(SIDES)]):
        if colour := colour_named(names.colours.get(name.casefold(), name)):
            colours[at] = colour
    return colours
