"""Fills in a component's `face`: the values that a piece has now, as one viewer may read them."""

from __future__ import annotations

from functools import lru_cache

from rulewright.language.lazy import lazy
from rulewright.language.slots import ACTIVE, WHERE, Slots
from rulewright.model import ir
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.glances import UNREADABLE, Glances
from rulewright.runtime.texts import Disclosure
from rulewright.runtime.wording import HIDDEN

DIVIDER = "|"
_LONGEST_VALUE = 60


@lru_cache(256)
def _parts(template: ir.Template) -> list[list[str | ir.Expr]]:
    """What lies between its dividers."""
    parts: list[list[str | ir.Expr]] = [[]]
    for item in template.pieces:
        if isinstance(item, str):
            first, *others = item.split(DIVIDER)
            parts[-1].append(first)
            parts += ([other] for other in others)
        else:
            parts[-1].append(item)
    return parts


class FaceReader:
    """For one state and one viewer. A face is only looked at, so nothing that goes wrong in it stops the game."""

    def __init__(self, evaluator: Evaluator, s: Slots, disclosure: Disclosure) -> None:
        self.evaluator, self.s, self.disclosure = evaluator, s, disclosure
        self.checked, self.ruleset = evaluator.checked, evaluator.checked.ruleset

    def face_of(self, piece: int) -> str:
        """For a piece that the viewer can read. A part between dividers is left out if a value in it is `none`."""
        local, template = self.ruleset.faces[self.ruleset.pieces[piece].component]
        bound = {local: piece, ir.ME: self.whose(piece)}
        parts = (
            [item if isinstance(item, str) else self._value(item, bound) for item in part] for part in _parts(template)
        )
        kept = ("".join(filter(None, part)) for part in parts if None not in part)
        return " ".join(DIVIDER.join(kept).split())

    def whose(self, piece: int) -> int | None:
        """Whom `me` means in what is shown about the piece."""
        candidates = self.checked.table.holder(self.s, piece), self.ruleset.pieces[piece].owner, self.s[ACTIVE]
        return next((player for player in candidates if player is not None), None)

    @lazy
    def _glances(self) -> Glances:
        values, s, boxes = 0, self.s, self.checked.table.boxes
        for name, (_, template) in self.ruleset.faces.items():
            in_play = (piece for piece in self.ruleset.components[name].pieces if s[WHERE + piece] not in boxes)
            shown = sum(map(self.disclosure.placed, in_play))
            values += shown * sum(isinstance(item, ir.Expr) for item in template.pieces)
        return Glances(self.evaluator, self.s, self.disclosure, values)

    def _value(self, expr: ir.Expr, bound: dict[ir.Local, int | None]) -> str | None:
        """None if the piece has no such value, and `?` if it is secret or can't be worked out."""
        value = self._glances.value(expr, bound)
        if value is UNREADABLE:
            return HIDDEN
        if value is None or value == []:
            return None
        text = self.checked.wording.value(self.s, expr.type, value, self.disclosure.readable_in(expr, value))
        return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 3]}..."
