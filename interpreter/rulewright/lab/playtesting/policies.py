"""What a move can choose, the orders that force or forbid one such thing, and simple ways to play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulewright.language.slots import MOVES, SEAT, Slots
from rulewright.runtime.alike import BLIND, RawMove, specimen
from rulewright.runtime.engine import Engine
from rulewright.runtime.twins import pieces_in


class Selection(NamedTuple):
    """An action, or one row or word that it can choose."""

    action: str
    choice: str = ""
    name: str = ""


class Order(NamedTuple):
    """One side must make a selection at its first few chances, or may make it only when it has no other move."""

    side: int
    selection: Selection
    is_forced: bool


class Leaning(NamedTuple):
    """For the most or the least of a number: one that is chosen, or a field of the pieces that are."""

    action: str
    choice: str
    field: str
    sign: int


class Policy(NamedTuple):
    """Takes the first of its selections that is on offer, then goes by its leaning, and otherwise plays at random."""

    selections: tuple[Selection, ...] = ()
    leaning: Leaning | None = None

    @property
    def size(self) -> int:
        return len(self.selections) + bool(self.leaning)

    @property
    def text(self) -> str:
        parts = [f"`{one.action} {one.name}`" if one.name else f"`{one.action}`" for one in self.selections]
        text = f"always {', or else '.join(parts)}" if parts else ""
        if leaning := self.leaning:
            what = f"the {'highest' if leaning.sign > 0 else 'lowest'} `{leaning.field or leaning.choice}`"
            text += f", and `{leaning.action}` {what}" if text else f"`{leaning.action}` {what}"
        return text


class MoveReader:
    """Reads the moves of one game. It goes only by what their chooser can see."""

    def __init__(self, engine: Engine) -> None:
        self._table, self._ruleset = engine.checked.table, engine.checked.ruleset
        self._domains = engine.checked.names.domains
        self._actions = engine.compiled.all_actions()
        self._places = [{one.local.name: at for at, one in enumerate(each.choices, 1)} for each in self._actions]

    def action_of(self, move: RawMove) -> str:
        return self._actions[specimen(move)[0]].name

    def values_in(self, s: Slots, move: RawMove, choice: str) -> list[Any]:
        """The pieces, words or numbers of that choice."""
        if move[0] == BLIND or (at := self._places[move[0]].get(choice)) is None:
            return []
        values = list(pieces_in(move[at]))
        if self._actions[move[0]].choices[at - 1].local.type.leaf.kind == "piece":
            return [piece for piece in values if self._table.sees(s, s[SEAT], piece)]
        return values

    def names_in(self, s: Slots, move: RawMove, choice: str) -> list[str]:
        if not (values := self.values_in(s, move, choice)):
            return []
        type_ = self._actions[move[0]].choices[self._places[move[0]][choice] - 1].local.type.leaf
        if type_.kind == "piece":
            return [self._ruleset.pieces[piece].row for piece in values]
        return [self._domains[type_].labels[value] for value in values] if type_.kind == "word" else []

    def selections(self, s: Slots, choices: Sequence[tuple[str, str]]) -> dict[Selection, list[int]]:
        """The places of the legal moves that have each action, and each value of those choices, by action and name."""
        found: dict[Selection, list[int]] = {}
        for at, move in enumerate(s[MOVES]):
            action = self.action_of(move)
            found.setdefault(Selection(action), []).append(at)
            for its_action, choice in choices:
                if its_action == action:
                    for name in dict.fromkeys(self.names_in(s, move, choice)):
                        found.setdefault(Selection(action, choice, name), []).append(at)
        return found

    def allowed_by(self, s: Slots, policy: Policy) -> Sequence[int]:
        offered = self.selections(s, [one[:2] for one in policy.selections if one.choice])
        places = next((offered[one] for one in policy.selections if one in offered), range(len(s[MOVES])))
        if not (leaning := policy.leaning):
            return places
        own = set(offered.get(Selection(leaning.action), ())).intersection(places)
        sizes = {at: leaning.sign * self._size_of(s, s[MOVES][at], leaning) for at in own}
        best = max(sizes.values(), default=0)
        return [at for at in places if sizes.get(at, best) == best]

    def _size_of(self, s: Slots, move: RawMove, leaning: Leaning) -> int:
        values = self.values_in(s, move, leaning.choice)
        if not leaning.field:
            return sum(value for value in values if type(value) is int)
        fields = (self._ruleset.components[self._ruleset.pieces[piece].component].fields for piece in values)
        return sum(
            own[leaning.field].values[piece] or 0
            for piece, own in zip(values, fields, strict=True)
            if leaning.field in own
        )
