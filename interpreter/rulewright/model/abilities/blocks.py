"""Checks the statements of a script in order, and works out what they need in order to be run."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import replace

from rulewright.language import statements as st
from rulewright.language.statements import Script
from rulewright.language.types import FLAG, NUMBER, UNKNOWN
from rulewright.model import build, ir
from rulewright.model.abilities import choices, creating, lasting
from rulewright.model.abilities.checker import CheckedBlock, ScriptChecking
from rulewright.model.names import Scope
from rulewright.problems import NOWHERE
from rulewright.source.nodes import Node, Scalar


class BlockChecker(ScriptChecking):
    """Plain steps are left to a subclass."""

    @abstractmethod
    def plain_step(self, node: Node, scope: Scope) -> tuple[ir.Steps, Scope]:
        """A one-line step, or one that is written with YAML's keys."""

    @abstractmethod
    def for_each(self, node: Node | None, scope: Scope) -> ir.Choice | None:
        """What follows `for`."""

    @abstractmethod
    def pieces_in(self, node: Scalar, scope: Scope) -> ir.Expr:
        """One piece, or a list of them."""

    def block(self, script: Script, scope: Scope) -> CheckedBlock:
        outer = scope
        steps: list[ir.Step] = []
        needs: list[ir.Expr] = []
        for at, statement in enumerate(script):
            if isinstance(statement, st.Require) or (isinstance(statement, st.Pick) and statement.body is None):
                checked = self._with_rest(statement, script[at + 1 :], scope)
                steps += checked.steps
                needs += checked.needs
                break
            checked, scope = self._statement(statement, scope)
            if need := self._need_of_call(checked.steps):
                rest = self.block(script[at + 1 :], scope)
                steps += build.when(need, *checked.steps, *rest.steps)
                needs += (need, *rest.needs)
                break
            steps += checked.steps
            needs += checked.needs
        own = [local for local in scope.locals.values() if local is not outer.locals.get(local.name)] if needs else []
        return CheckedBlock(tuple(steps), tuple(filter(None, (self._from_outside(need, own) for need in needs))))

    def _need_of_call(self, steps: ir.Steps) -> ir.Expr | None:
        """To call an effect that starts with `require` is to require the same. That is how a cost is written once."""
        match steps:
            case (ir.Invoke() as call,) if test := self.names.abilities.requirement_of(call.effect):
                if not any(map(ir.is_chance, ir.walk(*call.args))):
                    return ir.Use(NOWHERE, FLAG, test.name, call.me, call.args)
        return None

    def _from_outside(self, need: ir.Expr, own: list[ir.Local]) -> ir.Expr | None:
        """The same need, in terms of what is known before the steps begin, if it can be put so."""
        while local := next((local for local in own if local in need.free), None):
            value = self.names.abilities.values.get(local)
            if value is None or any(map(ir.is_chance, ir.walk(value))):
                return None
            need = build.letting([(local, value)], need)
        return need

    def _with_rest(self, statement: st.Require | st.Pick, rest: Script, scope: Scope) -> CheckedBlock:
        if isinstance(statement, st.Pick):
            return choices.pick(self, statement, rest, scope)
        condition, inner = self.read(statement.condition, scope, FLAG), self.block(rest, scope)
        return CheckedBlock((ir.If(statement.condition.span, condition, inner.steps),), (condition, *inner.needs))

    def _statement(self, statement: st.Statement | Node, scope: Scope) -> tuple[CheckedBlock, Scope]:
        steps: ir.Steps
        match statement:
            case st.Unreadable():
                new = (name for name in statement.names if name not in scope.locals)
                return CheckedBlock(), scope.bind(*(ir.Local(name, UNKNOWN) for name in new))
            case st.Create():
                steps, scope = creating.create(self, statement, scope)
            case st.Statement():
                return self._compound(statement, scope), scope
            case _:
                steps, scope = self.plain_step(statement, scope)
        return CheckedBlock(steps), scope

    def _compound(self, statement: st.Statement, scope: Scope) -> CheckedBlock:
        match statement:
            case st.Bracketed():
                return self.block(statement.body, scope)
            case st.Pick():
                return choices.pick(self, statement, statement.body or (), scope)
            case st.Modes():
                return choices.modes(self, statement, scope)
            case st.May():
                return choices.may(self, statement, scope)
            case st.Until():
                return lasting.until(self, statement, scope)
            case st.EndChanges():
                return CheckedBlock(lasting.end(self, statement, self.pieces_in(statement.pieces, scope)))
            case st.OncePer():
                return lasting.once_per(self, statement, scope)
            case st.Trigger() | st.Aura() | st.OwnAction() | st.WhileIn():
                return CheckedBlock(lasting.ability(self, statement, scope))
        step = self._control(statement, scope)
        return CheckedBlock((step, *lasting.after_move(self, step)) if step else ())

    def _control(self, statement: st.Statement, scope: Scope) -> ir.Step | None:
        match statement:
            case st.Conditional():
                condition = self.read(statement.condition, scope, FLAG)
                then, otherwise = (self.block(body, scope).steps for body in (statement.body, statement.otherwise))
                return ir.If(statement.condition.span, condition, then, otherwise)
            case st.ForLoop() if each := self.for_each(statement.binding, scope):
                inside = scope.bind(each.local).fixing("The list would stay as it is. Make a new one.", each.local)
                return ir.For(each.span, each.local, each.among, self.block(statement.body, inside).steps)
            case st.WhileLoop():
                condition = self.read(statement.condition, scope, FLAG)
                return ir.While(statement.condition.span, condition, self.block(statement.body, scope).steps)
            case st.Repetition():
                rounds = replace(build.one_to(self.read(statement.times, scope, NUMBER)), span=statement.span)
                return ir.For(statement.span, ir.Local("", NUMBER), rounds, self.block(statement.body, scope).steps)
            case st.Remove():
                return creating.remove(self, statement, self.pieces_in(statement.pieces, scope))
        return None
