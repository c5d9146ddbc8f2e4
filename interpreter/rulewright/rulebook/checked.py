"""What the checker found out about each expression as written: its type, and its value if the options fix it.

The rulebook reads out the syntax, which has the designer's names and shapes. The checked form has lost those, but
each of its parts keeps the place where it was written.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields

from rulewright.language import builtins, syntax
from rulewright.language.types import FLAG, PLAYER, Type
from rulewright.model import ir
from rulewright.model.expressions import FIXED
from rulewright.model.reach import all_roots
from rulewright.problems import Problems, Span
from rulewright.rulebook.reachability import joined
from rulewright.runtime.checked import CheckedGame
from rulewright.source.nodes import Node


class CheckedSyntax:
    """Looks up the checked form of a piece of syntax, by the place where it was written."""

    def __init__(self, checked_game: CheckedGame) -> None:
        self._checked_game = checked_game
        self.members_of_players = checked_game.names.domains[PLAYER].members
        self.keywords = {word for one in checked_game.names.abilities.components.values() for word in one.keywords}
        self._by_place: dict[Span, ir.Expr] = {}
        decks = checked_game.ruleset.decks
        roots = *checked_game.names.abilities.written, *all_roots(checked_game.ruleset)
        for part in ir.walk(*roots, *(decks.rules.requirements if decks else ())):
            if isinstance(part, ir.Expr) and not _is_wrapper(part):
                self._by_place.setdefault(part.span, part)

    def parsed(self, node: Node | None) -> syntax.Syntax | None:
        with self._checked_game.names.reporting_to(Problems()):
            return self._checked_game.checker.syntax_of(node)

    def expr(self, tree: syntax.Syntax) -> ir.Expr:
        if tree.span not in self._by_place:  # it was folded into a constant, so it is one itself
            with self._checked_game.names.reporting_to(Problems()):
                self._by_place[tree.span] = self._checked_game.checker.check(tree, FIXED)
        return self._by_place[tree.span]

    def type(self, tree: syntax.Syntax) -> Type:
        return self.expr(self.pruned(tree)).type

    def setting(self, tree: syntax.Syntax) -> str:
        """The value of what is made of options, or else nothing."""
        expr = self.expr(tree)
        if not isinstance(expr, ir.Const) or expr.type.kind == "unknown":
            return ""
        has_option = not self._checked_game.ruleset.options.keys().isdisjoint(names_in(tree))
        return self._checked_game.names.show(expr.type, expr.value) if has_option else ""

    def goods(self, tree: syntax.Syntax) -> list[str] | None:
        """Each amount in words, if it is goods that are known before play."""
        expr = self.expr(tree)
        if not (isinstance(expr, ir.Const) and expr.type.is_goods):
            return None
        return self._checked_game.names.show(expr.type, expr.value).split(", ")

    def settled(self, tree: syntax.Syntax) -> bool | None:
        """Whether a condition holds, if that is known before play."""
        match tree:
            case syntax.Binary(operator="and" | "or"):
                return joined(tree.operator, self.settled(tree.left), self.settled(tree.right))
            case syntax.Unary(operator="not"):
                inner = self.settled(tree.operand)
                return None if inner is None else not inner
        expr = self.expr(self.pruned(tree))
        return bool(expr.value) if isinstance(expr, ir.Const) and expr.type == FLAG else None

    def pruned(self, tree: syntax.Syntax) -> syntax.Syntax:
        """Without an outer branch or condition that the options have decided."""
        match tree:
            case syntax.IfElse() if (holds := self.settled(tree.condition)) is not None:
                return self.pruned(tree.then if holds else tree.otherwise)
            case syntax.Where() if self.settled(tree.condition):
                return self.pruned(tree.source)
            case syntax.Binary(operator="and" | "or"):
                left, right = self.settled(tree.left), self.settled(tree.right)
                if left is not None:
                    return self.pruned(tree.left if left == (tree.operator == "or") else tree.right)
                if right is not None:
                    return self.pruned(tree.right if right == (tree.operator == "or") else tree.left)
        return tree


def _is_wrapper(expr: ir.Expr) -> bool:
    """Whether the checker put it round the expression that is written in the same place."""
    match expr:
        case ir.Read():
            return ir.is_zone(expr)
        case ir.Apply(args=(ir.Each(source=inner),)) | ir.Each(source=inner) if inner.span == expr.span:
            return True
        case ir.Apply(function=builtins.LIST | builtins.AS_GOODS | builtins.FLAT, args=(inner,)):
            return inner.span == expr.span
        case ir.Logic(right=inner) | ir.Let(body=inner):
            return inner.span == expr.span
    return False


def names_in(tree: object) -> Iterator[str]:
    if isinstance(tree, syntax.Name):
        yield tree.text
    elif isinstance(tree, syntax.Syntax):
        for part in fields(tree)[1:]:
            value = getattr(tree, part.name)
            for item in value if isinstance(value, tuple) else (value,):
                yield from names_in(item)
