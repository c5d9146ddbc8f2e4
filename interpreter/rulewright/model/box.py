"""The box: where pieces lie while they are not in the game. No ruleset names it, and no player is shown it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from rulewright.language import slots
from rulewright.language.builtins import builtin
from rulewright.language.types import FLAG, NUMBER, Type, list_of, zone_of
from rulewright.model import ir
from rulewright.model.ruleset import Zone
from rulewright.problems import Span

IS_BOXED = "in the box"  # names the address that is read to tell, which no ruleset can write


@dataclass
class Box:
    """What the checker knows of the pieces that can be out of the game. Most rulesets have none."""

    pool: str = ""  # the component that decks are made of
    cards: Collection[str] = ()  # the names of all its rows
    zones: dict[str, Zone] = field(default_factory=dict)  # by component
    rows_in_play: set[tuple[str, str]] = field(default_factory=set)  # each a component and a row
    rows_at_table: set[tuple[str, str]] = field(default_factory=set)  # those brought, and what they can create
    rows_created: set[tuple[str, str]] = field(default_factory=set)  # otherwise than as a copy of a piece
    spare_pieces: dict[tuple[str, str, int | None], list[int]] = field(default_factory=dict)

    def in_play(self, component: str, row: str) -> bool:
        """Whether the row has any pieces, in the game or in the box."""
        return (component, row) in self.rows_in_play

    def can_appear(self, component: str, row: str) -> bool:
        """Whether a real game can have the row, and not just a sample. Only the referee may be told."""
        return (component, row) in self.rows_at_table or (component != self.pool and self.in_play(component, row))

    def spares(self, component: str, row: str, owner: int | None) -> list[int]:
        """The pieces that are kept for creating the row."""
        return self.spare_pieces.get((component, row, owner), [])

    def address(self, piece: Type, span: Span) -> ir.Address:
        zone = self.zones[piece.name]
        return ir.Address(span, zone_of(piece), zone.base, None, zone.name)

    def holds(self, piece: ir.Expr) -> ir.Expr:
        return self._compare("==", piece)

    def those_outside(self, pieces: ir.Expr) -> ir.Expr:
        local = ir.Local("it", pieces.type.item)
        piece = ir.var(local, pieces.span)
        return ir.Each(pieces.span, list_of(local.type), pieces, local, self._compare("!=", piece), piece)

    def _compare(self, operator: str, piece: ir.Expr) -> ir.Expr:
        span = piece.span
        where = ir.Read(span, NUMBER, ir.Address(span, NUMBER, slots.WHERE, piece, IS_BOXED))
        return ir.Apply(
            span, FLAG, builtin(operator), (where, ir.Const(span, NUMBER, self.zones[piece.type.name].base))
        )
