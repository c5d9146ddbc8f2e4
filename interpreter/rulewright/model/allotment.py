"""Settles which rows have pieces, and how many. A row that nobody can meet has none, so it costs nothing in play."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulewright.language.immutable import immutable
from rulewright.model.decks import DeckReader
from rulewright.model.rows import Rows, read_rows
from rulewright.model.ruleset import Decks, Row
from rulewright.model.steps import StepChecker
from rulewright.source.nodes import Map

RowName = tuple[str, str]  # a component and one of its rows


@immutable
class Creation:
    """A step somewhere can create this row, of which `most` may be in the game at once."""

    component: str
    row: str  # or nothing, for a copy of any row that has pieces
    most: int
    by: RowName | None = None  # the row that the step belongs to, or None for the game's own rules
    most_of: Mapping[str, int] | None = None  # for a copy, the rows that have another limit


class Share(NamedTuple):
    """One owner's pieces of one row."""

    used: int  # these start in the game
    absent: int  # these stay in the box, so that a sample can put them in the deck
    spare: int  # these wait in the box to be created


class Allotment:
    """Reads the decks, and gives each row its share of pieces."""

    def __init__(
        self, checker: StepChecker, document: Map, creations: Sequence[Creation] = (), removes: bool = False
    ) -> None:
        self.decks: Decks | None = None
        self.pool: Rows | None = None  # these are read early, as the decks are checked against them
        reader = DeckReader(checker, document)
        if key := reader.component():
            checker.names.box.pool = key.text
            body = document.map("components").map(key.text)
            self.pool = read_rows(checker, key, body, reader.most_copies(body))
            checker.names.box.cards = self.pool.rows.keys()
            self.decks = reader.read(key.text, self.pool)
        box, decks = checker.names.box, self.decks
        brought = {(box.pool, row) for deck in (decks.seated if decks else ()) for row in deck.cards}
        stocked = {(box.pool, row) for rows in ((*decks.guessed, decks.set_aside) if decks else ()) for row in rows}
        self._stocked = brought | stocked
        self._spares = _created_from(self._stocked, box.pool, creations)
        self._copies = {one.component: one for one in creations if (one.component, "") in self._spares and not one.row}
        box.rows_at_table = brought | _created_from(brought, box.pool, creations).keys()
        box.rows_created = set(self._spares)
        self._with_boxes = {box.pool, *(creation.component for creation in creations)}
        self._removes = removes

    def has_box(self, component: str) -> bool:
        return self._removes or component in self._with_boxes

    def share(self, component: str, row: Row, owner: int | None) -> Share:
        spare = self._spares.get((component, row.name), 0)
        is_pooled = self.decks and component == self.decks.component
        is_brought = (component, row.name) in self._stocked if is_pooled else row.copies > 0
        if (copy := self._copies.get(component)) and is_brought and not spare:
            spare = (copy.most_of or {}).get(row.name, copy.most)
        if not self.decks or component != self.decks.component or owner is None:
            return Share(row.copies, 0, spare)
        used = self.decks.seated[owner].cards.get(row.name, 0)
        return Share(used, self.decks.allotted(owner, row.name) - used, spare)


def _created_from(cards: set[RowName], pool: str, creations: Sequence[Creation]) -> dict[RowName, int]:
    """What can be created by the rules, by those cards, and by what those create, each with its limit.

    The rows of other components haven't been read yet, so they are taken to be in play.
    """
    by_maker: dict[RowName | None, list[Creation]] = {}
    for creation in creations:
        by_maker.setdefault(creation.by, []).append(creation)
    makers = [maker for maker in by_maker if maker is None or maker[0] != pool or maker in cards]
    spares: dict[RowName, int] = {}
    for maker in makers:
        for creation in by_maker.pop(maker, ()):
            made = creation.component, creation.row
            spares[made] = max(creation.most, spares.get(made, 0))
            makers.append(made)
    return spares
