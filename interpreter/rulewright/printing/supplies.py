"""The tokens that stand for counters: markers on a board, pawns, and goods."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.language.types import FLAG, NUMBER, PLAYER, TEAM, Type
from rulewright.model.ruleset import Counter
from rulewright.model.sizes import PrintSize
from rulewright.printing import piece_faces
from rulewright.printing.art import Art
from rulewright.printing.card_faces import initial
from rulewright.printing.faces import Outline, PrintFace
from rulewright.rulebook.contents import Contents
from rulewright.rulebook.words import title

Supply = tuple[str, PrintFace, int]  # a name that no other token of its counter has, its face, and how many

_MARKER, _PAWN, _BAR = PrintSize(15, 15), PrintSize(20, 20), PrintSize(18, 10)
_MOST_MARKERS, _MOST_OF_A_WORD, _MOST_WORDS = 200, 60, 20
_USUAL_PILE = 3  # on a cell, if the counter has no `max`
_GOODS_A_SEAT = {1: 8, 5: 2}  # by what a token is worth


def is_cell(type_: Type | None) -> bool:
    return type_ is not None and type_.kind == "cell"


class Supplies:
    """By counter. Those that are only written down, such as a score, have none."""

    def __init__(self, contents: Contents, art: Art) -> None:
        self.ruleset, self.names, self.art = contents.ruleset, contents.checked_game.names, art
        shown = (one for one in self.ruleset.counters if not one.built_in and one.layout != "hidden")
        self.tokens = {one.name: tokens for one in shown if (tokens := list(self._tokens(one)))}

    def _tokens(self, counter: Counter) -> Iterator[Supply]:
        type_, name, cells = counter.type, title(counter.name), len(counter.slots)
        if type_.is_goods:
            for word in self._words(type_.item):
                for worth, count in _GOODS_A_SEAT.items():
                    yield f"{word} {worth}", self._token(word, worth), count * self.ruleset.seats
        elif is_cell(type_) and counter.per in (PLAYER, TEAM):
            for whose, colour in self._sides(counter.per):
                yield whose, self._marker(f"{name} ({whose})", _PAWN, colour, "♟", name, whose), 1
        elif is_cell(type_) and counter.per is None:
            yield "", self._marker(name, _PAWN, self.art.colour_of(counter.name), initial(name), name), 1
        elif is_cell(counter.per):
            assert counter.per
            most = _MOST_OF_A_WORD if self.ruleset.boards[counter.per.name].grows else _MOST_MARKERS
            yield from self._on_cells(counter, min(most, (cells + 1) // 2))

    def _on_cells(self, counter: Counter, half: int) -> Iterator[Supply]:
        """`half` is enough for half of the cells."""
        type_, cells = counter.type, len(counter.slots)
        assert counter.per
        if type_ in (PLAYER, TEAM):
            is_line = self.ruleset.boards[counter.per.name].shape in ("edges", "paths")
            for whose, colour in self._sides(type_):
                sign, name = whose.rpartition(" ")[2][:2], f"{title(counter.name)} ({whose})"
                yield whose, self._marker(name, _BAR if is_line else _MARKER, colour, sign), half
        elif type_.kind == "word":
            yield from ((word, self._token(word), min(half, _MOST_OF_A_WORD)) for word in self._words(type_))
        elif type_.leaf in (NUMBER, FLAG) and (type_.per or not type_.is_many):
            most = cells * (1 if type_.leaf == FLAG else counter.high or _USUAL_PILE)
            for word in self._words(Type("word", type_.per)) if type_.per else [counter.name]:
                yield word, self._token(word), max(1, min(most, _MOST_OF_A_WORD))

    def _words(self, type_: Type) -> list[str]:
        words = list(domain.labels.values()) if (domain := self.names.domains.get(type_)) else []
        return words if len(words) <= _MOST_WORDS else []

    def _sides(self, type_: Type) -> Iterator[tuple[str, str]]:
        """The name and the colour of each player or team."""
        teams = self.ruleset.teams or ()
        for side, whose in self.names.domains[type_].labels.items():
            if type_ == PLAYER or side in teams:
                yield title(whose), self.art.seat_colour(side if type_ == PLAYER else teams.index(side))

    def _marker(
        self, about: str, size: PrintSize, colour: str, sign: str, name: str = "", above: str = ""
    ) -> PrintFace:
        outline = Outline.RECTANGLE if size is _BAR else Outline.ROUND
        return piece_faces.marker(about, size, self.art.tint(colour), outline, sign, name, above)

    def _token(self, word: str, worth: int = 1) -> PrintFace:
        name, tint = f"{worth} {word}" if worth > 1 else word, self.art.tint(self.art.colour_of(word))
        size, sign = (_PAWN, str(worth)) if worth > 1 else (_MARKER, initial(word))
        icon = None if worth > 1 else self.art.icon(word)
        return piece_faces.marker(title(name), size, tint, Outline.ROUND, sign, title(word), icon=icon)
