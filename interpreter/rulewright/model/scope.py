"""The locals that are in scope at a point in a ruleset."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulewright.model.ir import ME, Local
from rulewright.problems import Span


class Duration(NamedTuple):
    """How long the changes under an `until` last."""

    ends: tuple[object, ...]  # the reactions that end them
    anchor: Local | None  # the piece with whose leaving play they end
    locals: tuple[Local, ...]  # those that the ends may use


@dataclass(frozen=True)
class Scope:
    """The locals that an expression can name."""

    locals: dict[str, Local] = field(default_factory=lambda: {"me": ME})
    replaces: str = ""  # the target of the `instead_of` rule that this is in
    fixed: dict[Local, str] = field(default_factory=dict)  # locals that it is no use setting, and what to do instead
    aliases: dict[str, int] = field(default_factory=dict)  # labels that a position has tied to one copy
    declared_at: dict[tuple[str, Local], Span] = field(default_factory=dict)  # where a local got a second name
    lasts: Duration | None = None
    described: tuple[Span, Local] | None = None  # the sort that is written there is a test of this piece alone

    def bind(self, *locals_: Local) -> Scope:
        return replace(self, locals=self.locals | {local.name: local for local in locals_})

    def fixing(self, hint: str, *locals_: Local) -> Scope:
        return replace(self, fixed=self.fixed | dict.fromkeys(locals_, hint))

    def alias(self, name: str, local: Local, declared_at: Span | None = None) -> Scope:
        """The scope, with another name for a local."""
        places = self.declared_at | {(name, local): declared_at} if declared_at else self.declared_at
        return replace(self, locals=self.locals | {name: local}, declared_at=places)
