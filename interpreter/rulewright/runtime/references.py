"""Finds every place outside the zones where a state refers to a piece, so that pieces can be renumbered."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulewright.compiler.lowering import GIVEN
from rulewright.language import slots
from rulewright.language.slots import Slots
from rulewright.language.types import ANSWER, DUE, Type, list_of
from rulewright.runtime.engine import Engine

_HOLD_PIECES = ("piece", "zone", DUE.kind, ANSWER.kind, GIVEN.kind)


class Renumbering:
    """Replaces each piece that a counter, a frame or a waiting rule names by `new(piece)`."""

    def __init__(self, engine: Engine, new: Callable[[int], int]) -> None:
        self.engine, self.new = engine, new

    def apply(self, s: Slots) -> None:
        table = self.engine.checked.table
        for slot in table.naming_pieces:
            s[slot] = self.value(table.counter_at[slot].type, s[slot])
        s[slots.FRAME] = self.frame(s[slots.FRAME])
        s[slots.DUE] = self.value(list_of(DUE), s[slots.DUE])

    def frame(self, frame: tuple[Any, ...] | None) -> tuple[Any, ...] | None:
        frames = []
        while frame:
            frames.append(frame)
            frame = frame[1]
        for old in reversed(frames):
            saved = self.engine.compiled.blocks[old[0]].saved
            frame = (
                old[0],
                frame,
                *(self.value(local.type, v) for local, v in zip(saved, old[2:], strict=True)),
            )
        return frame

    def value(self, type_: Type, value: Any) -> Any:
        if value is None or type_.leaf.kind not in _HOLD_PIECES:
            return value
        if type_.kind == "piece":
            return self.new(value)
        if type_.kind == "list":
            return [self.value(type_.item, item) for item in value]
        if type_.kind == "zone":
            host = self.engine.checked.table.host[value]
            return value if host is None else value - host + self.new(host)
        if type_ == GIVEN:
            return value[0], self.value(ANSWER, value[1]), self.frame(value[2])
        head = 2 if type_ == DUE else 1
        locals_ = (
            self.engine.checked.wording.waiting_hooks[value[0]].takes
            if type_ == DUE
            else self.engine.compiled.actions[value[0]].locals
        )
        return (
            *value[:head],
            *(self.value(local.type, v) for local, v in zip(locals_, value[head:], strict=True)),
        )
