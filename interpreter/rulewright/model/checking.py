"""What every part of the expression checker shares: asking for a type, and saying when it isn't there."""

from __future__ import annotations

from abc import ABC, abstractmethod

from rulewright.language import builtins, syntax
from rulewright.language.builtins import Builtin
from rulewright.language.types import FLAG, NONE, NUMBER, PLAYER, TEXT, UNKNOWN, Type, common, goods_of, list_of
from rulewright.model import ir
from rulewright.model.definition_kinds import DefinitionKind
from rulewright.model.folding import Budget, folded
from rulewright.model.names import Names, Scope
from rulewright.model.ruleset import Counter
from rulewright.problems import Problems, Span
from rulewright.source.nodes import Scalar

BUILT_IN_NAMES = ("me", "active", "players", "seats", "opponents", "opponent", "turn_order", "up_next")


def unknown(span: Span) -> ir.Expr:
    return ir.Const(span, UNKNOWN, None)


def contents(expr: ir.Expr) -> ir.Expr:
    """A zone, or a list of zones, as the list of the pieces there. Anything else as it is."""
    if expr.type.kind == "zone":
        return ir.Read(expr.span, list_of(expr.type.item), expr)
    if expr.type.kind == "list" and expr.type.item.kind == "zone":
        zone = ir.Local("zone", expr.type.item)
        pieces = contents(ir.var(zone, expr.span))
        return flattened(ir.Each(expr.span, list_of(pieces.type), expr, zone, None, pieces))
    return expr


def flattened(lists: ir.Expr) -> ir.Expr:
    """Of lists that depend on play."""
    return ir.Apply(lists.span, list_of(lists.type.item.item), builtins.builtin("flat"), (lists,))


def as_list(expr: ir.Expr) -> ir.Expr:
    if expr.type.is_many:
        return expr
    return folded(ir.Apply(expr.span, list_of(expr.type), builtins.LIST, (expr,)), Budget(work=0, memory=0))


class Checking(ABC):
    """The checker as `lookup`, `fields` and `calls` see it, which lets them check the parts of an expression."""

    def __init__(self, names: Names) -> None:
        self.names = names

    @property
    def problems(self) -> Problems:
        return self.names.problems

    @abstractmethod
    def check(self, tree: syntax.Syntax, scope: Scope, hint: Type | None = None) -> ir.Expr:
        """The expression, with a zone left as a zone. `hint` says what a bare word should be."""

    def folded(self, expr: ir.Expr) -> ir.Expr:
        return folded(expr, self.names.budgets.optional)

    def apply(self, function: Builtin, type_: Type, span: Span, *args: ir.Expr) -> ir.Expr:
        return self.folded(ir.Apply(span, type_, function, args))

    def value(self, tree: syntax.Syntax, scope: Scope, hint: Type | None = None) -> ir.Expr:
        return contents(self.check(tree, scope, hint))

    def want(self, tree: syntax.Syntax, scope: Scope, type_: Type) -> ir.Expr:
        expr = self.check(tree, scope, type_)
        if type_.kind != "zone":
            expr = contents(expr)
        return self.fitted(expr, type_)

    def fitted(self, expr: ir.Expr, type_: Type) -> ir.Expr:
        """The expression as a value of that type, or else an error."""
        found = expr.type
        if type_.is_goods and found != type_ and (found.leaf == type_.item or found == list_of(NONE)):
            return self.as_goods(expr, type_.item)
        if type_.item.is_goods and found != type_ and found.kind == "list" and found.leaf == type_.leaf:
            each = ir.Local("it", found.item)
            return ir.Each(expr.span, type_, expr, each, None, self.as_goods(ir.var(each, expr.span), type_.leaf))
        return expr if common(found, type_) else self.mismatch(expr, type_)

    def as_goods(self, expr: ir.Expr, word: Type, span: Span | None = None) -> ir.Expr:
        """A word, a list of words, or a list of goods, as one amount of goods."""
        if expr.type.is_goods:
            return expr
        while expr.type.item.is_many:
            expr = self.apply(builtins.FLAT, list_of(expr.type.item.item), expr.span, expr)
        return self.apply(builtins.AS_GOODS, goods_of(word), span or expr.span, as_list(expr))

    def one_or_many(self, tree: syntax.Syntax, scope: Scope, item: Type) -> ir.Expr:
        expr = self.value(tree, scope, list_of(item))
        fits = common(expr.type, list_of(item)) or common(expr.type, item)
        return expr if fits else self.mismatch(expr, item)

    def listed(self, tree: syntax.Syntax, scope: Scope, hint: Type | None = None) -> ir.Expr:
        expr = self.value(tree, scope, hint)
        return expr if expr.type.is_many or expr.type == UNKNOWN else self.mismatch(expr, list_of(UNKNOWN))

    def local(self, name: syntax.Name | Scalar, type_: Type, kind: DefinitionKind = DefinitionKind.LOCAL) -> ir.Local:
        self.names.is_usable(Scalar(name.text, name.span), "a value")
        if name.text == "me" and not common(type_, PLAYER):
            message = f"`me` is always a player, but this would make it {type_.phrase}."
            self.problems.error(name.span, "wrong-type", message, "Choose another name.")
            type_ = UNKNOWN
        elif isinstance(counter := self.names.values.get(name.text), Counter):
            message = f"`{name.text}` already names the counter at {counter.span}, which this would hide."
            hint = f"Choose another name. To change the counter, write `{name.text} = ...`."
            self.problems.error(name.span, "name-taken", message, hint)
        return self.names.recorder.declare_local(ir.Local(name.text, type_), name, kind)

    def is_bare(self, tree: syntax.Syntax, scope: Scope) -> bool:
        """Whether its meaning may depend on the type that is expected."""
        if isinstance(tree, syntax.ListOf):
            return all(self.is_bare(item, scope) for item in tree.items)
        if not isinstance(tree, syntax.Name):
            return False
        name, names = tree.text, self.names
        is_value = name in scope.locals or name in names.values or name in names.signatures or name in BUILT_IN_NAMES
        return not is_value or any(name in domain.by_name for domain in names.domains.values())

    def mismatch(self, expr: ir.Expr, expected: Type) -> ir.Expr:
        """Report that the expression has another type than the one expected."""
        text, found = expr.span.text, expr.type
        if found.leaf != UNKNOWN:
            text = text if len(text) < 50 else "..."
            if expected == Type("cell"):  # of any board
                expected = found.leaf if found.leaf.kind == "cell" else Type("word", "cell")
            message = f"`{text}` is {found.phrase}, but {expected.phrase} is needed here."
            self.problems.error(expr.span, "wrong-type", message, self._hint_for(text, found, expected))
        return unknown(expr.span)

    def _hint_for(self, text: str, found: Type, expected: Type) -> str:
        if expected.is_goods and expected.item in self.names.domains:
            good = next(iter(self.names.domains[expected.item].by_name), "")
            return f"Say of what, as in `{text if text.isdecimal() else 2} {good}`. For a total, write `count(...)`."
        if found.is_goods and expected == NUMBER:
            return f"Write `count({text})` for their number. To keep the goods, use the type `{found}`."
        if found == TEXT and text.startswith('"'):
            return f"Only a text has quotes. Write `{text[1:-1]}` bare, with no quotes."
        if found.per and found.item == expected:
            return f"Say which, as in `{text}({found.per})`."
        if expected == FLAG:
            if found.is_many:
                return f"Write `empty({text})` to ask if it holds nothing, or `some({text})` if it holds anything."
            if found.kind == "word" and text in self.names.domains[found].by_name:
                return f"Each side of an `or` is a whole condition. To allow several words, write `X in [..., {text}]`."
            return f"Compare it with something, as in `{text} {'> 0' if found == NUMBER else '!= none'}`."
        if found.is_many and expected == list_of(FLAG):
            return "Put the condition first, as in `all(card.value > 1 for card in me.hand)`."
        if found.is_many and expected == NUMBER:
            if text.startswith("roll("):
                return f"`roll(N)` rolls N dice. Write `sum({text})` for their total, or `sum(roll(1))` for one die."
            return f"Write `{'sum' if found.item == NUMBER else 'count'}({text})`."
        if found.is_many and found.item == expected:
            return f"Pick one, as in `first({text})`, or go through them with `for`."
        if expected.kind == "list" and common(expected.item, found):
            return f"Write `[{text}]` for a list of one." if found != NUMBER else f"Write `1 to {text}` to count."
        if expected.kind == "zone":
            fitting = [zone for zone in self.names.zones.values() if common(zone.holds, expected.item)]
            if own := [zone.name for zone in fitting if zone.per == found]:
                return f"Did you mean {' or '.join(f'`{text}.{name}`' for name in own[:3])}?"
            zones = [zone.name for zone in fitting]
            return f"Name a zone: {', '.join(zones)}." if zones else "Declare one under `zones`."
        if found == NUMBER and expected == PLAYER:
            return f"Write `seat({text})`."
        if found == FLAG and expected == NUMBER:
            return f"Write `1 if {text} else 0`."
        for name, member in self.names.domains[found].members.items() if found in self.names.domains else ():
            if getattr(member, "type", None) == expected:
                return f"Did you mean `{text}.{name}`?"
        if hint := self._field_meant(text, found, expected):
            return hint
        if (
            expected.kind == "word"
            and expected in self.names.domains
            and len(words := self.names.domains[expected].by_name) <= 24
        ):
            return f"{expected.phrase.capitalize()} is one of: {', '.join(words)}."
        return f"Give {expected.phrase} instead."

    def _field_meant(self, text: str, found: Type, expected: Type) -> str:
        """Where one field of a piece or cell was mistaken for another, or for the thing itself."""
        base, _, field = text.rpartition(".")
        for domain in self.names.domains.values() if found.kind == "word" else ():
            types = {name: getattr(member, "type", None) for name, member in domain.members.items()}
            if types.get(field) == found and base and (others := [name for name in types if types[name] == expected]):
                return f"Did you mean `{base}.{others[0]}`?"
            fields = [name for name in types if types[name] == found]
            if fields and (domain.type == expected or expected in types.values()) and not base:
                return f"Compare it with the `{fields[0]}`, as in `{domain.type}.{fields[0]} == {text}`."
        return ""
