"""Words a move for the logs of those who didn't make it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import Type
from rulewright.model import ir
from rulewright.model.ruleset import Action
from rulewright.model.traits import Trait, applies
from rulewright.runtime.compiled import CompiledGame
from rulewright.runtime.wording import HIDDEN


class PendingMoveLine(NamedTuple):
    """A move whose line must wait, since the rest of the move may show what it chose."""

    s: Slots
    player: int
    move: tuple[Any, ...]
    own_text: str | None


class _Word(NamedTuple):
    """Part of a move's line, and whether it stands for something that the viewer can't see."""

    is_hidden: bool
    text: str


class MoveLine:
    """A move in one viewer's log. `before` is the table at the last decision, and `glimpsed` the pieces seen since."""

    def __init__(
        self, compiled: CompiledGame, before: Slots, made: PendingMoveLine, viewer: int, glimpsed: int
    ) -> None:
        self.compiled, self.checked = compiled, compiled.checked
        self.table, self.wording = self.checked.table, self.checked.wording
        self.before, self.made, self.viewer, self.glimpsed = before, made, viewer, glimpsed

    def text(self) -> str | None:
        made, is_referee = self.made, self.viewer == self.table.referee
        if self.viewer == made.player:
            return made.own_text and f"Seat {made.player + 1}: {made.own_text}"
        action = self.compiled.actions[made.move[0]]
        # Whether another legal move reads the same can depend on a hidden hand, so only the referee goes by that.
        set_apart = _lists_can_run_together(action)
        if is_referee and made.own_text:
            depth = max((choice.local.type.depth for choice in action.choices), default=0)
            set_apart = set_apart and (depth > 1 or "[" in made.own_text)
        words = [action.name]
        for choice, value in zip(action.choices, made.move[1:], strict=False):
            type_ = choice.local.type
            if choice.secret and not is_referee:
                words.append(HIDDEN)
            elif type_.kind == "list" and not set_apart:
                words.append(self._items(type_, value).text or "none")
            else:
                words.append(self._word(type_, value).text)
        return f"Seat {made.player + 1}: {' '.join(words)}"

    def _word(self, type_: Type, value: Any) -> _Word:
        if type_.kind == "list":
            items = self._items(type_, value)
            return _Word(items.is_hidden, f"[{items.text}]")
        words = [self._leaf(*leaf) for leaf in self.wording.leaves(type_, value)]
        return _joined(words)

    def _items(self, type_: Type, values: Sequence[Any]) -> _Word:
        return _joined([self._word(type_.item, value) for value in values])

    def _leaf(self, type_: Type, value: Any) -> _Word:
        s, viewer, table, wording = self.made.s, self.viewer, self.table, self.wording
        if type_.kind != "piece" or value is None:
            return _Word(False, wording.token(type_, value, self.made.player))
        slot = s[WHERE + value]
        if not self.can_read(value):
            return _Word(True, wording.hidden_piece(s, value, viewer) if table.ordered[slot] else HIDDEN)
        label = wording.label(value)
        return _Word(False, f"{label}@{wording.place(s, slot, viewer)}" if self.has_twin_on_board(value) else label)

    def can_read(self, piece: int) -> bool:
        return bool(self.glimpsed >> piece & 1) or self.checked.can_read(self.before, self.viewer, piece)

    def has_twin_on_board(self, piece: int) -> bool:
        """Whether it lies on a cell, and the viewer sees another of its name on some other."""
        s, label = self.made.s, self.wording.label
        slot = s[WHERE + piece]
        zone = self.table.zone_at[slot]
        if not (zone.per and zone.per.kind == "cell"):
            return False
        elsewhere = (other for at in zone.slots if at != slot for other in s[at])
        return any(label(other) == label(piece) and self.table.sees(s, self.viewer, other) for other in elsewhere)


def _joined(words: list[_Word]) -> _Word:
    """What is hidden comes last and in an order of its own, as the true order may follow the faces."""
    hidden = sorted((word.text for word in words if word.is_hidden), key=lambda text: (text == HIDDEN, text))
    return _Word(bool(hidden), " ".join([*(word.text for word in words if not word.is_hidden), *hidden]))


def _lists_can_run_together(action: Action) -> bool:
    """Whether a reader might not be able to tell where one choice ends and the next begins."""
    kinds = [
        "number" if choice.local.type.leaf.kind == "cell" else choice.local.type.leaf.kind  # a ring's cells are numbers
        for choice in action.choices
        if choice.local.type.kind == "list" and not _has_one_size(choice.among)
    ]
    return len(set(kinds)) < len(kinds)


def _has_one_size(among: ir.Expr) -> bool:
    """Whether all of these lists are sure to be as long as each other, as in `3 of hand`."""
    if isinstance(among, ir.Const):
        return len(set(map(len, among.value))) < 2
    if isinstance(among, ir.Each) and ir.is_var(among.item, among.local):
        return _has_one_size(among.source)
    if not applies(among, Trait.MAKES_SETS):
        return False
    return isinstance(among.args[0], ir.Const) and not among.args[0].type.is_many
