"""Fills in a ruleset's texts. What was worked out from something that a reader can't see is left as `?`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rulewright.model import ir
from rulewright.model.slots import Slots
from rulewright.runtime.wording import HIDDEN, Readable

if TYPE_CHECKING:
    from rulewright.runtime.engine import Engine


class FilledText:
    """A text that is worked out once, and worded for each viewer."""

    def __init__(self, engine: Engine, text: ir.Template, s: Slots, bound: Mapping[ir.Local, Any]) -> None:
        self._engine, self._text, self._s = engine, text, s
        self._holes: dict[ir.Expr, tuple[Any, list[int]]] = {}
        for hole in (piece for piece in text.pieces if isinstance(piece, ir.Expr)):
            reads: list[int] = []
            self._holes[hole] = engine.evaluate(hole, s, bound, reads), reads

    def worded(self, viewer: int, readable: Readable) -> str:
        pieces = self._text.pieces
        return "".join(piece if isinstance(piece, str) else self._hole(piece, viewer, readable) for piece in pieces)

    def _hole(self, hole: ir.Expr, viewer: int, readable: Readable) -> str:
        value, reads = self._holes[hole]
        if not all(self._may_read(read, viewer, readable) for read in reads):
            return HIDDEN
        return self._engine.wording.value(self._s, hole.type, value, readable)

    def _may_read(self, read: int, viewer: int, readable: Readable) -> bool:
        if read >= 0:
            return readable(read)
        table = self._engine.table
        counter = table.counter_at[-read]
        if counter.per and counter.per.kind == "piece":
            return readable(-read - counter.base)
        return table.sees_counter(viewer, counter, -read - counter.base)


def text_for(engine: Engine, viewer: int, text: ir.Template, s: Slots, bound: Mapping[ir.Local, Any]) -> str:
    engine.catch_up(s)
    return FilledText(engine, text, s, bound).worded(viewer, lambda piece: engine.can_read(s, viewer, piece))
