"""Names the actions, pieces and words that a move involves."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.lab.figures import MoveElement
from rulewright.language.types import Type
from rulewright.model.ruleset import Phase
from rulewright.runtime.alike import BLIND, RawMove, specimen
from rulewright.runtime.compiled import CompiledGame
from rulewright.runtime.twins import pieces_in


class MoveElements:
    """The elements of one game."""

    def __init__(self, compiled: CompiledGame) -> None:
        self.checked, actions = compiled.checked, compiled.all_actions()
        self.actions = [MoveElement("", action.name) for action in actions]
        self.rows = [MoveElement(piece.component, piece.row) for piece in self.checked.ruleset.pieces]
        self._names: dict[Type, Mapping[int, MoveElement]] = {}
        # By action: each field of a move that holds pieces or words, and the element for each value.
        self.fields = [
            [
                (at, names)
                for at, choice in enumerate(action.choices, 1)
                if (names := self.names_of(choice.local.type.leaf))
            ]
            for action in actions
        ]
        # Every piece and word of a type that some action chooses among.
        self.choosable = list(dict.fromkeys(element for names in self._names.values() for element in names.values()))
        self.play_begins = _main_phase(self.checked.ruleset.phases)

    def names_of(self, type_: Type) -> Mapping[int, MoveElement]:
        """By value. It is empty unless the type is of pieces or words."""
        if type_.kind in ("piece", "word") and type_ not in self._names:
            labels = self.checked.names.domains[type_].labels
            self._names[type_] = {
                value: self.rows[value] if type_.kind == "piece" else MoveElement(str(type_), label)
                for value, label in labels.items()
            }
        return self._names.get(type_, {})

    def involved_in(self, move: RawMove) -> set[MoveElement]:
        """Its action, and the pieces and words that it picks. A blind pick is no choice of any one of them."""
        found = {self.actions[specimen(move)[0]]}
        for at, names in () if move[0] == BLIND else self.fields[move[0]]:
            found.update(map(names.__getitem__, pieces_in(move[at])))
        return found


def _main_phase(phases: Mapping[str, Phase]) -> int:
    """The number of the last outermost phase that goes round. Dealing and drafting come before it."""
    rounds = [phase.numbers.start for phase in phases.values() if phase.turns or phase.repeat]
    outermost = [phase.numbers for phase in phases.values() if phase.parent is None]
    return max((numbers.start for numbers in outermost if any(at in numbers for at in rounds)), default=0)
