"""The checker, as the parts that check scripts see it."""

from __future__ import annotations

from abc import abstractmethod
from typing import NamedTuple

from rulewright.language.statements import Script
from rulewright.model import ir
from rulewright.model.expressions import Expressions
from rulewright.model.names import Scope
from rulewright.source.nodes import Map


class CheckedBlock(NamedTuple):
    """Steps, with what must hold for them to find their targets and meet their requirements."""

    steps: ir.Steps = ()
    needs: tuple[ir.Expr, ...] = ()


class ScriptChecking(Expressions):
    @abstractmethod
    def block(self, script: Script, scope: Scope) -> CheckedBlock:
        """The statements, each in the scope that those before it leave."""

    @abstractmethod
    def text(self, body: Map, key: str = "text") -> str:
        """A description, with the values of the options filled in."""

    def noted(self, expr: ir.Expr) -> ir.Expr:
        """Keeps an expression that may not be in the ruleset as it was written."""
        self.names.abilities.written.append(expr)
        return expr
