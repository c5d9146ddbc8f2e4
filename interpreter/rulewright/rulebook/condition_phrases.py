"""Reads out a condition as clauses that say that it holds, or that it does not."""

from __future__ import annotations

from rulewright.language import syntax
from rulewright.language.syntax import Syntax
from rulewright.language.types import NONE
from rulewright.rulebook import call_phrases, list_phrases
from rulewright.rulebook.brackets import closed, series, without_pause
from rulewright.rulebook.phrasing import PRONOUNS, Phrasing, field_name, junction, there_is
from rulewright.rulebook.words import (
    a,
    has_quality,
    quoted,
)
from rulewright.runtime.wording import spaced

# Each comparison, and its opposite.
_COMPARISONS = {
    "==": ("", "not "),
    "<": ("less than ", "at least "),
    "<=": ("at most ", "more than "),
    ">": ("more than ", "at most "),
    ">=": ("at least ", "less than "),
}
_OPPOSITES = {"!=": "==", "not in": "in"}


def clauses_of(english: Phrasing, tree: Syntax, true: bool) -> tuple[str, list[str]]:
    """`and` or `or`, and the clauses that it joins. A `not` is carried inwards."""
    tree = english.checked.pruned(tree)
    if (settled := english.checked.settled(tree)) is not None:
        return "and", ["always" if settled == true else "never"]
    if isinstance(tree, syntax.Unary) and tree.operator == "not":
        return clauses_of(english, tree.operand, not true)
    if not (isinstance(tree, syntax.Binary) and tree.operator in ("and", "or")):
        return "and", [_clause(english, tree, true)]
    word = "and" if (tree.operator == "and") == true else "or"
    clauses = []
    for side in (tree.left, tree.right):
        inner_word, inner = clauses_of(english, side, true)
        clauses += inner if inner_word == word or len(inner) == 1 else [f"({junction(inner_word, inner)})"]
    return word, clauses


def _as_one_clause(english: Phrasing, tree: Syntax, true: bool = True) -> str:
    word, clauses = clauses_of(english, tree, true)
    return closed(clauses[0]) if len(clauses) == 1 else f"({junction(word, clauses)})"


def _clause(english: Phrasing, tree: Syntax, true: bool) -> str:
    match tree:
        case syntax.Binary(operator=sign) if sign in _OPPOSITES:
            return _compared(english, _OPPOSITES[sign], tree.left, tree.right, not true)
        case syntax.Binary():
            return _compared(english, tree.operator, tree.left, tree.right, true)
        case syntax.Field():
            return has_quality(english.place(tree.base), english.is_plural(tree.base), tree.name.text, true)
        case syntax.Call(target=syntax.Field() as counter, args=(which,)):  # it is kept per two things
            quality = has_quality(english.place(counter.base), english.is_plural(counter.base), counter.name.text, true)
            return f"{quality} for {english.last(which)}"
        case syntax.IfElse():
            then, otherwise = _as_one_clause(english, tree.then, true), _as_one_clause(english, tree.otherwise, true)
            return f"({then} if {without_pause(english.holds(tree.condition))}, and otherwise {otherwise})"
        case syntax.Supposing():
            return f"{_as_one_clause(english, tree.value, true)}, supposing {english.use(tree.effect)}"
        case syntax.Call() if words := call_phrases.flag_call(english, tree, true):
            return words
    target, args = (tree.target, tree.args) if isinstance(tree, syntax.Call) else (tree, ())
    name = target.span.text
    if (
        len(args) == 1
        and name.startswith(("is_", "has_", "can_"))
        and not call_phrases.has_namesake(english, name, args)
    ):
        return has_quality(english.place(args[0]), english.is_plural(args[0]), name, true)
    return f"{quoted(name)} {'holds' if true else 'does not hold'}{english.handed(args)}"


def _compared(english: Phrasing, sign: str, left: Syntax, right: Syntax, true: bool) -> str:
    left, right = english.checked.pruned(left), english.checked.pruned(right)
    if sign == "in":
        return _among(english, left, right, true)
    if sign == "==" and english.checked.type(right) == NONE:
        if isinstance(left, syntax.Name) and left.text not in PRONOUNS:
            return f"there is {f'no {spaced(left.text)}' if true else a(left.text)}"
        if isinstance(left, syntax.Field):
            thing = f"no {field_name(left)}" if true else a(field_name(left))
            return english.says(left.base, "has", thing)
    if sign != "==" and english.checked.type(left).leaf.kind == "word":
        stock, cost = (left, right) if sign == ">=" else (right, left)
        return f"{english.side(stock)} {'can' if true else 'cannot'} cover {english.side(cost)}"
    return english.says(left, "is", _COMPARISONS[sign][not true] + english.side(right))


def _among(english: Phrasing, item: Syntax, items: Syntax, true: bool) -> str:
    not_ = "" if true else "not "
    if isinstance(items, syntax.ListOf) and items.items:
        words = series([english.last(one) for one in items.items], "or")
        return english.says(item, "is", f"{not_}one of {words}" if len(items.items) > 1 else not_ + words)
    if isinstance(items, syntax.Binary) and items.operator == "to":
        return english.says(item, "is", f"{not_}from {english.value(items)}")
    if english.holds_pieces(items):
        return english.says(item, "is", not_ + list_phrases.among_which(english, items, "").lstrip())
    if isinstance(items, syntax.Field) and english.checked.type(items.base).is_many:
        noun = english.noun(items.base)
        one = noun + list_phrases.within(english, items.base, noun, "", is_last=False)
        return f"{there_is(one, true)} with {english.side(item)} as its {field_name(items)}"
    return english.says(item, "is", f"{not_}among {english.last(items)}")
