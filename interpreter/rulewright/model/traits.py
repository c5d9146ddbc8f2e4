"""How analyses and warnings ask what a built-in does: by the traits that its definition states, and not by its name."""

from __future__ import annotations

from typing import TypeGuard

from rulewright.language.builtins import Builtin
from rulewright.language.definitions import Trait
from rulewright.model import ir

__all__ = ["Trait", "applies", "has"]


def has(function: Builtin, *traits: Trait) -> bool:
    """Whether it has any of the traits."""
    return any(trait in function.traits for trait in traits)


def applies(part: ir.Part | None, *traits: Trait) -> TypeGuard[ir.Apply]:
    """Whether it is a use of a built-in that has any of the traits."""
    return isinstance(part, ir.Apply) and has(part.function, *traits)
