"""Tells when two expressions are the same but for spacing, brackets and the names of their own items."""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from rulewright.language.values import frozen
from rulewright.model import ir


def fingerprint(part: ir.Part, renamed: Mapping[ir.Local, Hashable] | None = None) -> Hashable:
    """Equal for two expressions that give one value on one table, unless they use chance.

    Locals that are `renamed` alike count as the same.
    """
    renamed = renamed or {}
    own: Hashable = None
    match part:
        case ir.Const():
            own = part.type, frozen(part.value)
        case ir.Var():
            own = renamed.get(part.local, part.local)
        case ir.Lookup():
            # A field has one table, but that of `opponent` or `holder` is made anew at each use.
            own = _ColumnKey(part.table)
        case ir.Address():
            own = part.base, part.name
        case ir.Apply():
            own = part.function
        case ir.Logic():
            own = part.operator
        case ir.Each() | ir.Let():
            renamed = {**renamed, part.local: len(renamed)}
        case ir.Use():
            own = part.formula
        case ir.Invoke():
            own = part.effect
        case ir.Offered():
            own = part.action
    return type(part).__name__, own, *(fingerprint(inner, renamed) for inner in part.parts)


class _ColumnKey:
    """A column of printed values as a key. It may be long, so it is neither copied nor hashed."""

    def __init__(self, values: list[object]) -> None:
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ColumnKey) and (self.values is other.values or self.values == other.values)

    def __hash__(self) -> int:
        return len(self.values)
