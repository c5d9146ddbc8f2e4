"""Names the actions, pieces and words that a move involves, and the pieces that each side holds."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rulewright.lab.figures import MoveElement
from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import Type
from rulewright.model.ruleset import Phase
from rulewright.runtime.alike import BLIND, RawMove
from rulewright.runtime.compiled import CompiledGame


class MoveElements:
    """The elements of one game. Its flow must have been compiled, so that all of its actions are known."""

    def __init__(self, compiled: CompiledGame) -> None:
        self.checked, actions = compiled.checked, compiled.actions
        self.actions = [MoveElement("", action.name) for action in actions]
        self.rows = [MoveElement(piece.component, piece.row) for piece in self.checked.ruleset.pieces]
        self._names: dict[Type, Mapping[Any, MoveElement]] = {}
        self._columns = [
            [
                (at, names)
                for at, choice in enumerate(action.choices, 1)
                if (names := self._names_of(choice.local.type.leaf))
            ]
            for action in actions
        ]
        # Every piece and word of a type that some action chooses among.
        self.choosable = list(dict.fromkeys(element for names in self._names.values() for element in names.values()))
        self.play_begins = _main_phase(self.checked.ruleset.phases)

    def _names_of(self, type_: Type) -> Mapping[Any, MoveElement]:
        if type_.kind in ("piece", "word") and type_ not in self._names:
            labels = self.checked.names.domains[type_].labels
            self._names[type_] = {
                value: self.rows[value] if type_.kind == "piece" else MoveElement(str(type_), label)
                for value, label in labels.items()
            }
        return self._names.get(type_, {})

    def chosen_in(self, move: RawMove) -> list[MoveElement]:
        """The pieces and words that a move picks. A blind pick is no choice of any one of them."""
        found: list[MoveElement] = []
        for at, names in () if move[0] == BLIND else self._columns[move[0]]:
            values = [move[at]]
            for value in values:
                if isinstance(value, list | tuple):
                    values += value
                elif value is not None:
                    found.append(names[value])
        return found

    def held(self, s: Slots, sides: list[list[int]]) -> list[set[MoveElement]]:
        """What each side has and can see, which leaves out a face-down deck of its own."""
        table = self.checked.table
        side_of = {seat - 1: at for at, side in enumerate(sides) for seat in side}
        held: list[set[MoveElement]] = [set() for _ in sides]
        for piece, row in enumerate(self.rows):
            slot = s[WHERE + piece]
            holder = table.player_at[slot] if table.host[slot] is None else table.holder(s, piece)
            if holder is not None and table.sees(s, holder, piece):
                held[side_of[holder]].add(row)
        return held


def _main_phase(phases: Mapping[str, Phase]) -> int:
    """The number of the last outermost phase that goes round. Dealing and drafting come before it."""
    rounds = [phase.numbers.start for phase in phases.values() if phase.turns or phase.repeat]
    outermost = [phase.numbers for phase in phases.values() if phase.parent is None]
    return max((numbers.start for numbers in outermost if any(at in numbers for at in rounds)), default=0)
