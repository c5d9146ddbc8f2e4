"""Makes one move of moves that the chooser can't tell apart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulewright.language.types import Type
from rulewright.language.values import frozen
from rulewright.model.ruleset import Action
from rulewright.model.slots import Slots
from rulewright.runtime.table import Table

Raw = tuple[Any, ...]  # (action number, *choices, *what it takes), or (BLIND, the moves that chance picks among)
BLIND = -1


def specimen(move: Raw) -> Raw:
    """The move, or for a blind one, any of those that it stands for."""
    return move[1][0] if move[0] == BLIND else move


class Alike:
    def __init__(self, table: Table, actions: Sequence[Action]) -> None:
        self.table, self.actions = table, actions

    def tidy(self, s: Slots, me: int, moves: list[Raw], start: int) -> None:
        """Tidy the moves of one action, which run from `start` to the end of the list."""
        identities: dict[int | None, Any] = {None: (-2,)}
        identity = self.table.identity

        def keys(type_: Type, values: Sequence[Any]) -> Sequence[Any]:
            if type_.kind == "piece":
                for piece in set(values).difference(identities):
                    identities[piece] = identity(s, me, piece)
                return list(map(identities.__getitem__, values))
            if type_.leaf.kind == "piece":
                return [tuple(sorted(keys(type_.item, items), key=repr)) for items in values]
            return list(map(frozen, values)) if type_.kind in ("list", "due") else values

        mine = moves[start:]
        number, *columns = zip(*mine, strict=True)
        choices = self.actions[number[0]].choices
        keyed = [keys(choice.local.type, column) for choice, column in zip(choices, columns, strict=False)]
        groups: dict[Any, list[Raw]] = {}
        for key, move in zip(zip(*keyed, strict=True), mine, strict=True):
            groups.setdefault(key, []).append(move)
        blind = {found for found in identities.values() if found[0] is None}
        if not blind:
            moves[start:] = [group[0] for group in groups.values()]
            return
        # Where a blind move stands in the list must not depend on the hidden faces.
        unseen = sorted((found for found in groups if _holds_any(found, blind)), key=repr)
        moves[start:] = [group[0] for found, group in groups.items() if found not in unseen]
        moves += [(BLIND, groups[found]) for found in unseen]


def _holds_any(key: Any, wanted: set[Any]) -> bool:
    return isinstance(key, tuple) and (key in wanted or any(_holds_any(part, wanted) for part in key))
