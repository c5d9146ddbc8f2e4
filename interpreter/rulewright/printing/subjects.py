"""What a piece has to say on paper, whatever form it takes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from rulewright.cards.selection import RowCopies, paragraphs_of
from rulewright.language.types import FLAG, NUMBER, SHAPE, Type
from rulewright.model.ruleset import Component, Picture, Row
from rulewright.printing.art import Art
from rulewright.printing.drawing import Tint
from rulewright.rulebook.contents import Contents
from rulewright.rulebook.words import heading, title
from rulewright.session import looks
from rulewright.session.looks import FieldLayout, PieceForm


@dataclass(frozen=True)
class PrintedFact:
    """A field's value on one row."""

    name: str
    type: Type
    text: str
    layout: FieldLayout
    is_placed: bool  # by the designer
    goods: Sequence[str] = ()  # a word for each unit

    @property
    def heading(self) -> str:
        return heading(self.name)

    def __str__(self) -> str:
        return self.heading if self.type == FLAG else f"{self.heading}{':' * (self.type != NUMBER)} {self.text}"


@dataclass(frozen=True)
class Subject:
    """One row, as one owner has it."""

    title: str
    noun: str
    symbol: str  # if it has one besides its name
    tint: Tint
    has_ink: bool
    category: str | None
    facts: Sequence[PrintedFact]
    paragraphs: Sequence[str]
    picture: str | None
    icon: str | None  # that of its name, its symbol or its category, which stands in for a picture
    squares: Picture | None  # its shape
    owner: str
    small_print: str
    colour_of: Callable[[str], str]  # a terrain


class Subjects:
    """Reads a game's rows for printing, with the colours and the places for fields that the browser gives them."""

    def __init__(self, contents: Contents, art: Art) -> None:
        self.contents, self.art, self.ruleset = contents, art, contents.ruleset
        self.names = contents.checked_game.names
        self._colours = cache(lambda component: looks.colours_of(self.names, component))
        self._layouts, self._category = cache(looks.layouts_of), cache(looks.category_of)

    def of(self, copies: RowCopies) -> Subject:
        component, row, category = copies.component, copies.row, self._category(copies.component)
        colour = self._colours(component)[row.name]
        is_card = looks.form_of(self.ruleset, component) is PieceForm.CARD
        if copies.seat is not None and not (is_card and (row.ink or category)):
            colour = self.art.seat_colour(copies.seat)
        shapes = [row.values[name] for name, field in component.fields.items() if field.type == SHAPE]
        pictures = self.ruleset.pictures or []
        kind = row.values.get(category) if category else None
        words = [row.name, row.symbol]
        if category and kind is not None and row.symbol == row.name:
            words.append(self.names.show(component.fields[category].type, kind))
        return Subject(
            title=row.heading,
            noun=title(component.name),
            symbol=row.symbol if row.symbol != row.name else "",
            tint=self.art.tint(colour),
            has_ink=bool(row.ink),
            category=category,
            facts=list(self._facts(component, row)),
            paragraphs=paragraphs_of(self.contents, component, row),
            picture=self.art.file("faces", row.name),
            icon=next(filter(None, map(self.art.icon, words)), None),
            squares=next((pictures[shape] for shape in shapes if shape is not None), None),
            owner=copies.owner,
            small_print=copies.mark or f"{self.ruleset.name} {self.ruleset.version}",
            colour_of=self.art.colour_of,
        )

    def _facts(self, component: Component, row: Row) -> Iterator[PrintedFact]:
        layouts = self._layouts(component)
        for name, text in self.contents.equipment.facts(component, row).items():
            field, value = component.fields[name], row.values[name]
            is_blank = field.type == NUMBER and value == 0 and name in row.defaulted
            if not (layouts[name] is FieldLayout.HIDDEN or field.type == SHAPE or is_blank):
                goods = [self.names.show(field.type.item, good) for good in value] if field.type.is_goods else ()
                yield PrintedFact(name, field.type, text, layouts[name], bool(field.layout), goods)
