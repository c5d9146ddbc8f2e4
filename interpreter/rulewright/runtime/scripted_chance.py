"""The part of a witness that deals with chance: a script may overrule the seed, and what comes out is noted."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulewright.language import chance
from rulewright.language.chance import Item, Outcomes, Script
from rulewright.language.slots import Slots
from rulewright.language.types import Type
from rulewright.runtime.allowance import Allowance
from rulewright.runtime.checked import CheckedGame


class ScriptedChance:
    """The seed is drawn on as it would be with no witness, and the script then overrules it."""

    def __init__(self, checked: CheckedGame, script: Script | None) -> None:
        self.checked, self.table, self.script = checked, checked.table, script or Script()
        self.outcomes, self._allowance = Outcomes(), Allowance()

    def _uses_chance(self, is_of_pieces: bool) -> None:
        """Is called before each outcome, but for those of dice."""

    def _items(self, values: Sequence[Any], type_: Type) -> list[Item]:
        if type_.kind == "piece":
            self._allowance.handle(len(values) // 4)
            pieces = self.table.ruleset.pieces
            return [("none", "none") if one is None else (pieces[one].name, pieces[one].row) for one in values]
        self._allowance.put_in_words(list(values))
        wording = self.checked.wording
        texts = (" ".join(wording.token(*leaf) for leaf in wording.leaves(type_, value)) for value in values)
        return [(text, text) for text in texts]

    def rolled(self, s: Slots, dice: list[int], sides: int, piece: int | None = None) -> list[int]:
        self._allowance.handle(len(dice))
        dice = self.script.roll(len(dice), sides) or dice
        self.outcomes.dice += dice
        return dice

    def picked(self, at: int, values: Sequence[Any], type_: Type) -> int:
        self._uses_chance(type_.kind == "piece")
        return self.pick_item(at, self._items(values, type_))

    def pick_item(self, at: int, items: list[Item]) -> int:
        scripted = self.script.pick(items)
        at = at if scripted is None else scripted
        self.outcomes.picks.append(items[at][0])
        return at

    def take(self, s: Slots, pieces: list[int], count: int, type_: Type) -> list[int]:
        self._uses_chance(True)
        left = chance.in_any_order(s, pieces)
        taken = []
        for _ in range(count):
            # To name all that are left each time would be quadratic, and only a script that wants another needs it.
            items = self._items(left[:1], type_)
            if self.script.picks and self.script.picks[0] != items[0][0]:
                items = self._items(left, type_)
            taken.append(left.pop(self.pick_item(0, items)))
        return taken

    def order(self, s: Slots, values: Sequence[Any], type_: Type) -> list[int]:
        self._uses_chance(type_.kind == "piece")
        items = self._items(values, type_)
        order = chance.in_any_order(s, range(len(values)))
        last = dict.fromkeys(self.script.last_places(items))
        order = [at for at in order if at not in last] + list(last)
        self.outcomes.shuffles.append([items[at][0] for at in order])
        return order

    def mix(self, heap: list[int], by_seed: list[int]) -> list[int]:
        """The order in which pieces leave a zone that has none."""
        self._uses_chance(True)
        items = [(piece.name, piece.row) for piece in map(self.table.ruleset.pieces.__getitem__, heap)]
        order = self.script.order(items, by_seed)
        self.outcomes.orders.append([items[at][0] for at in order])
        return order
