"""Resolves the names in an expression and checks its types."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rulewright.language import builtins, syntax
from rulewright.language.parser import parse
from rulewright.language.types import FLAG, NONE, NUMBER, TEXT, UNKNOWN, Type, common, list_of
from rulewright.language.values import Fault
from rulewright.model import calls, fields, goods, ir, lookup
from rulewright.model.checking import Checking, contents, flattened, unknown
from rulewright.model.definition_kinds import DefinitionKind
from rulewright.model.folding import FAILURES, Folder, NotFixed, OverBudget
from rulewright.model.names import Domain, Member, Scope
from rulewright.model.recorder import name_span
from rulewright.model.recovery import fatal_error
from rulewright.model.ruleset import Printed
from rulewright.model.sorts import sort_of
from rulewright.problems import NOWHERE, Problems
from rulewright.source.nodes import Map, Node, Scalar, Seq

FIXED = Scope({})
_ROW = ir.Local("it", Type("row"))


class Expressions(Checking):
    """The type checker for expressions. It turns syntax into typed `ir`."""

    fixed_scope = FIXED

    @contextmanager
    def about_row(self, piece: Type, fields: dict[str, tuple[Type, Any]]) -> Iterator[None]:
        """Fixed expressions inside may use `it`, a row with these printed fields."""
        with self.about_rows(piece, {name: (type_, [value]) for name, (type_, value) in fields.items()}):
            yield

    @contextmanager
    def about_rows(self, piece: Type, columns: dict[str, tuple[Type, list[Any]]]) -> Iterator[Type]:
        """The same for all rows at once. It gives the type of `it`, whose value is the row's place."""
        members: dict[str, Member] = {name: Printed(name, "", NOWHERE, *column) for name, column in columns.items()}
        self.names.domains[_ROW.type] = Domain(_ROW.type, {0: "it"}, members=members)
        self.fixed_scope = FIXED.bind(_ROW)
        self.names.recorder.stands_for[_ROW.type] = piece
        yield _ROW.type
        self.fixed_scope = FIXED
        del self.names.domains[_ROW.type], self.names.recorder.stands_for[_ROW.type]

    def syntax_of(self, node: Node | None) -> syntax.Syntax | None:
        """Parse a scalar, or a YAML list of them. None means that a problem has been reported."""
        if isinstance(node, Scalar):
            return parse(node, "expression", self.problems)
        if isinstance(node, Seq):
            items = [self.syntax_of(item) for item in node.items]
            return syntax.ListOf(node.span, tuple(filter(None, items))) if all(items) else None
        if isinstance(node, Map) and any(self._may_be_a_good(key) for key in node.entries):
            return self._amounts(node)
        if isinstance(node, Map):
            self.problems.error(node.span, "wrong-type", "A value is needed here, not keys.", "Write it on one line.")
        return None

    def _may_be_a_good(self, word: str) -> bool:
        """Once a game has goods, any word may be a slip for one."""
        sets = (domain.by_name for domain in self.names.domains.values() if domain.type.kind == "word")
        return bool(self.names.goods) or any(word in words for words in sets)

    def _amounts(self, counts: Map) -> syntax.Syntax | None:
        """`{wood: 1, ore: 3}`, as the sum that it stands for."""
        total: syntax.Syntax | None = None
        for good, node in counts.pairs():
            if (count := self.syntax_of(node)) is None:
                return None
            span = good.span._replace(end=node.span.end) if good.span.file is node.span.file else good.span
            amount = syntax.Binary(span, syntax.AMOUNT, count, syntax.Name(good.span, good.text))
            total = syntax.Binary(counts.span, "+", total, amount) if total else amount
        return total

    def syntax_in(self, node: Node | None, scope: Scope) -> syntax.Syntax | None:
        """The same, for text whose scope is known."""
        self.names.recorder.enter(node, scope)
        return self.syntax_of(node)

    def read(self, node: Node | None, scope: Scope, type_: Type | None = None) -> ir.Expr:
        """The expression in a node, of the given type if there is one."""
        tree = self.syntax_in(node, scope)
        if tree is None:
            return unknown(node.span if node else NOWHERE)
        return self.want(tree, scope, type_) if type_ else self.value(tree, scope)

    def optional(self, node: Node | None, scope: Scope, type_: Type) -> ir.Expr | None:
        return self.read(node, scope, type_) if node else None

    def fixed(self, node: Node | None, type_: Type, otherwise: Any = None) -> Any:
        """The value of an expression that must be known before play."""
        if isinstance(node, Scalar) and type_ == NUMBER and node.number is not None:
            return self.evaluate(lookup.number(self, node.span, str(node.number)), otherwise)
        return self.evaluate(self.read(node, self.fixed_scope, type_), otherwise) if node else otherwise

    def evaluate(self, expr: ir.Expr, otherwise: Any = None, bound: dict[ir.Local, Any] | None = None) -> Any:
        if any(isinstance(part, ir.Expr) and part.type == UNKNOWN for part in ir.walk(expr)):
            return otherwise
        try:
            return Folder(bound or {_ROW: 0}, self.names.budgets.required).kept_value(expr)
        except OverBudget:
            message = "There is too much to work out before play begins, and this is where it runs over."
            hint = "Use shorter lists in options, ranges, rows and texts, or work them out in steps."
            fatal_error(self.problems, expr.span, "limit", message, hint)
        except NotFixed as error:
            lookup.not_fixed(self, error.span)
        except FAILURES as error:
            reason = error.message if isinstance(error, Fault) else "Look for a division by zero, or a `none`."
            self.problems.error(expr.span, "bad-value", "This can't be worked out.", reason)
        return otherwise

    def number(self, node: Node | None, low: int, high: int, what: str, otherwise: int) -> int:
        """A fixed number within a range."""
        value = self.fixed(node, NUMBER, otherwise)
        if node and (value is None or not low <= value <= high):
            code = "limit" if value and value > high else "bad-value"
            message = f"{what} can't be {self.names.show(NUMBER, value)}."
            self.problems.error(node.span, code, message, f"Give a number from {low:,} to {high:,}.")
            return otherwise
        return int(value)

    def check(self, tree: syntax.Syntax, scope: Scope, hint: Type | None = None) -> ir.Expr:
        span = tree.span
        match tree:
            case syntax.Name():
                expr = sort_of(self, tree, scope) or lookup.resolve(self, tree, scope, hint)
            case syntax.Sort() | syntax.Every() | syntax.Where() | syntax.Binary() if found := sort_of(
                self, tree, scope
            ):
                expr = found
            case syntax.Every():
                expr = lookup.every(self, tree, scope)
            case syntax.Field():
                base = self.check(tree.base, scope, fields.piece_meant(self.names, tree, scope))
                expr = fields.field(self, base, tree.name, span)
            case syntax.Call():
                expr = calls.call(self, tree, scope)
            case syntax.ListOf():
                item, items = self._alike(tree.items, scope, hint.item if hint and hint.is_many else None)
                expr = self.apply(builtins.LIST, list_of(item), span, *items) if item != UNKNOWN else unknown(span)
            case syntax.Binary(operator="and" | "or"):
                left, right = (self.want(side, scope, FLAG) for side in (tree.left, tree.right))
                expr = self.folded(ir.Logic(span, FLAG, tree.operator, left, right))
            case syntax.Binary(operator=syntax.AMOUNT):
                expr = goods.amount(self, tree, scope)
            case syntax.Binary():
                expr = calls.overloaded(self, tree.operator, (tree.left, tree.right), span, scope)
            case syntax.Unary(operator="-", operand=syntax.Name(text=digits)) if digits.isdecimal():
                expr = lookup.number(self, span, f"-{digits}")
            case syntax.Unary():
                expr = calls.overloaded(self, tree.operator, (tree.operand,), span, scope)
            case syntax.IfElse():
                condition = self.want(tree.condition, scope, FLAG)
                type_, (then, otherwise) = self._alike((tree.then, tree.otherwise), scope, hint, keep_zones=True)
                expr = self.folded(ir.IfElse(span, type_, condition, then, otherwise))
            case syntax.Where():
                expr = self._where(tree, scope, None, hint)
            case syntax.ForEach():
                expr = self._for_each(tree, [tree.binding, *tree.inner], scope, hint)
            case syntax.Quoted():
                expr = ir.Const(span, TEXT, tree.text)
            case syntax.Supposing():
                effect = calls.invoke(self, tree.effect, replace(scope, replaces=""))
                value = self.value(tree.value, scope, hint)
                expr = ir.Supposing(span, value.type, effect, value) if isinstance(effect, ir.Invoke) else value
            case _:
                raise AssertionError(tree)
        self.names.recorder.expression(span, scope, expr.type, hint)
        return expr

    def _for_each(
        self, tree: syntax.ForEach, bindings: list[syntax.Binding], scope: Scope, hint: Type | None
    ) -> ir.Expr:
        """With several `for`s, the lists that the later ones make are run together."""
        first, *inner = bindings
        local, source = self.binding(first.name, first.source, scope)
        if inner:
            each = self._for_each(tree, inner, scope.bind(local), hint)
        else:
            each = self.value(tree.item, scope.bind(local), hint.item if hint and hint.is_many else None)
        items = ir.Each(tree.span, list_of(each.type), source, local, None, each)
        return flattened(items) if inner else items

    def binding(
        self, name: syntax.Name, source: syntax.Syntax, scope: Scope, kind: DefinitionKind = DefinitionKind.LOCAL
    ) -> tuple[ir.Local, ir.Expr]:
        """A name for each item of a list. A `where` on the list may use the name already."""
        items = self.source_of(name, source, scope)
        return self.local(name, items.type.item, kind), items

    def source_of(self, name: syntax.Name, source: syntax.Syntax, scope: Scope) -> ir.Expr:
        if not isinstance(source, syntax.Where):
            return self.listed(source, scope)
        items = self._where(source, scope, name, None)
        self.names.recorder.expression(source.span, scope, items.type, None)
        return items

    def _where(self, tree: syntax.Where, scope: Scope, name: syntax.Name | None, hint: Type | None) -> ir.Expr:
        if isinstance(tree.source, syntax.Where):
            source = self._where(tree.source, scope, name, hint)
            self.names.recorder.expression(tree.source.span, scope, source.type, hint)
        else:
            source = self.listed(tree.source, scope, hint)
        local = ir.Local("it", source.type.item)
        if self._is_about_members(tree, scope, name, source.type.item):
            sets = tree.source.span.text.split(" of ", 1)
            fix = f"To pick among only some items, write `{sets[0]} of ({sets[-1]} where ...)`."
            self.problems.error(tree.span, "wrong-type", "This `where` tests each set, and not its items.", fix)
            return unknown(tree.span)
        condition = self.want(tree.condition, self._with_item(scope, local, name), FLAG)
        kept = list_of(local.type) if source.type.per else source.type
        return ir.Each(tree.span, kept, source, local, condition, ir.var(local, tree.span))

    def _with_item(self, scope: Scope, item: ir.Local, name: syntax.Name | None) -> Scope:
        """The scope after a `where`, in which the item is `it`, and has the name of any choice or `for` too."""
        scope = scope.bind(item)
        return scope.alias(name.text, item, name_span(name)) if name else scope

    def _is_about_members(self, tree: syntax.Where, scope: Scope, name: syntax.Name | None, sets: Type) -> bool:
        """Whether `2 of L where C` was meant as `2 of (L where C)`."""

        def fits(type_: Type) -> bool:
            local = ir.Local("it", type_)
            with self.names.reporting_to(Problems()) as problems:
                self.want(tree.condition, self._with_item(scope, local, name), FLAG)
            return not problems.has_errors

        is_sets = isinstance(tree.source, syntax.Binary) and tree.source.operator == "of" and sets.is_many
        return is_sets and not fits(sets) and fits(sets.item)

    def _alike(
        self, trees: tuple[syntax.Syntax, ...], scope: Scope, hint: Type | None, keep_zones: bool = False
    ) -> tuple[Type, list[ir.Expr]]:
        """Values that must share a type. Bare words wait, so that the others can show what they are."""
        done: dict[int, ir.Expr] = {}
        for at in sorted(range(len(trees)), key=lambda at: self.is_bare(trees[at], scope)):
            done[at] = self.check(trees[at], scope, hint)
            if hint is None and done[at].type.leaf != NONE:
                hint = done[at].type
        keep_zones = keep_zones and all(expr.type.kind == "zone" for expr in done.values())
        exprs = [done[at] if keep_zones else contents(done[at]) for at in range(len(trees))]
        if amounts := next((expr.type for expr in exprs if expr.type.is_goods), None):
            exprs = [self.fitted(expr, amounts) for expr in exprs]
        type_ = exprs[0].type if exprs else NONE
        for expr in exprs:
            if (shared := common(type_, expr.type)) is None:
                self.mismatch(expr, type_)
            type_ = shared or UNKNOWN
        return type_, exprs
