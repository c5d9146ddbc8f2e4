"""Checks what is done with goods. A word, or a list of words, serves as goods wherever goods are due."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rulewright.language import builtins, syntax
from rulewright.language.builtins import goods
from rulewright.language.definitions import definition_of
from rulewright.language.types import FLAG, NUMBER, UNKNOWN, Type, goods_of, list_of
from rulewright.model import ir
from rulewright.model.checking import Checking, unknown
from rulewright.model.names import Names, Scope
from rulewright.problems import Span, suggest

_ON_TWO: dict[str, Callable[..., Any]] = {"+": goods.together, "-": goods.reduced, "min": goods.shared}
_COMPARISONS: dict[str, Callable[..., Any]] = {"<=": goods.is_covered, ">=": goods.covers}
_ONLY_OF_GOODS = ("-", "*", "<=", ">=", "<", ">", "min")  # these mean nothing else for words


def amount(checker: Checking, tree: syntax.Binary, scope: Scope) -> ir.Expr:
    """`2 wood`, in which the good may also be a name for one."""
    names, good = checker.names, tree.right
    assert isinstance(good, syntax.Name)
    is_known = good.text in scope.locals or good.text in names.values or good.text in names.signatures
    is_known |= any(good.text in domain.by_name for domain in names.domains.values() if domain.type.kind == "word")
    word = checker.value(good, scope, _set_with(names, good)) if is_known or good.text in names.broken else None
    if word and word.type == UNKNOWN:
        return word
    if word is None or word.type.kind != "word":
        hint = "To multiply, write `*`. For a plain number, leave the word out. Goods are declared under `words`."
        known = [name for type_ in names.goods for name in names.domains[type_].by_name]
        message = f"`{tree.span.text}` is written like an amount of goods, but `{good.text}` is not a good."
        checker.problems.error(good.span, "unknown-name", message, suggest(good.text, known, hint))
        return unknown(tree.span)
    names.goods.add(word.type)
    times = checker.want(tree.left, scope, NUMBER)
    return _apply(checker, goods.multiplied, goods_of(word.type), tree.span, times, checker.as_goods(word, word.type))


def operation(
    checker: Checking, name: str, args: Sequence[syntax.Syntax], known: list[ir.Expr | None], span: Span, scope: Scope
) -> ir.Expr | None:
    """An operator or a function as it applies to goods, or None if it is not used on any.

    `known` has the arguments that are not bare words.
    """
    if name == "sum" and known[0] and known[0].type.leaf.kind == "word":
        is_goods = known[0].type.is_goods or known[0].type.item.is_goods
        return total(checker, known[0], span) if is_goods else None
    word = _set_of_goods(checker.names, name, args, known) if len(args) == 2 else None
    if word is None:
        return None
    type_ = goods_of(word)

    def given(at: int, wanted: Type = type_) -> ir.Expr:
        return checker.fitted(known[at] or checker.value(args[at], scope, wanted), wanted)

    if name == "*":
        if _set_in(checker.names, args[0], known[0]):
            return _apply(checker, goods.multiplied_by, type_, span, given(0), given(1, NUMBER))
        return _apply(checker, goods.multiplied, type_, span, given(0, NUMBER), given(1))
    if name in ("of", "mixes"):
        sizes = known[0] or checker.value(args[0], scope)
        if name == "of" and sizes.type.is_many:
            return _apply(checker, goods.picks_of_sizes, list_of(type_), span, given(0, list_of(NUMBER)), given(1))
        way = goods.picks if name == "of" else goods.mixes
        return _apply(checker, way, list_of(type_), span, given(0, NUMBER), given(1))
    if name in ("<", ">"):
        less, more = (arg.span.text for arg in (args if name == "<" else args[::-1]))
        message = f"Goods can have more of one kind and less of another, so `{name}` has no plain meaning for them."
        hint = f"Write `not {more} <= {less}` for being short of something, or compare their `count(...)`."
        checker.problems.error(span, "wrong-type", message, hint)
        return unknown(span)
    if name in ("==", "!="):
        return checker.apply(builtins.builtin(name), FLAG, span, given(0), given(1))
    if name in _COMPARISONS:
        return _apply(checker, _COMPARISONS[name], FLAG, span, given(0), given(1))
    return _apply(checker, _ON_TWO[name], type_, span, given(0), given(1))


def total(checker: Checking, several: ir.Expr, span: Span) -> ir.Expr:
    """A list of goods, put together."""
    return checker.as_goods(several, several.type.leaf, span)


def changed(checker: Checking, tree: syntax.Assign, current: ir.Expr, scope: Scope) -> ir.Expr:
    """The value after `+=` or `-=`."""
    way = goods.together if tree.operator == "+=" else goods.after_paying
    return _apply(checker, way, current.type, tree.span, current, checker.want(tree.value, scope, current.type))


def _apply(checker: Checking, function: Callable[..., Any], type_: Type, span: Span, *args: ir.Expr) -> ir.Expr:
    if any(arg.type == UNKNOWN for arg in args):
        return unknown(span)
    return checker.apply(definition_of(function), type_, span, *args)


def _set_of_goods(names: Names, name: str, args: Sequence[syntax.Syntax], known: list[ir.Expr | None]) -> Type | None:
    """The set of words, if this use of an operator or a function with two arguments is about goods."""
    sets = [_set_in(names, arg, expr) for arg, expr in zip(args, known, strict=True)]
    has_goods = [bool(expr and expr.type.is_goods) for expr in known]
    if name == "mixes":
        return sets[1] or (known[1].type.leaf if known[1] and known[1].type.leaf.kind == "word" else None)
    if name == "of":
        return sets[1] if has_goods[1] else None
    if name in ("+", "==", "!=") and any(has_goods):
        is_list_of_goods = name == "+" and known[0] and known[0].type.item.is_many
        return None if is_list_of_goods else sets[has_goods.index(True)]
    if name == "+":
        is_one = not isinstance(args[0], syntax.ListOf) and not (known[0] and known[0].type.is_many)
        return sets[0] if is_one else None
    return (sets[0] or sets[1]) if name in _ONLY_OF_GOODS else None


def _set_in(names: Names, tree: syntax.Syntax, expr: ir.Expr | None) -> Type | None:
    """The set of goods that an argument has its words from."""
    if expr:
        return expr.type.leaf if expr.type.leaf in names.goods or expr.type.is_goods else None
    if isinstance(tree, syntax.ListOf):
        return _set_in(names, tree.items[0], None) if tree.items else None
    return _set_with(names, tree) if isinstance(tree, syntax.Name) and not tree.text.isdecimal() else None


def _set_with(names: Names, word: syntax.Name) -> Type | None:
    sets = [type_ for type_ in names.goods if word.text in names.domains[type_].by_name]
    return sets[0] if len(sets) == 1 else None
