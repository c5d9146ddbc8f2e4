"""Warnings of a thing that is compared with itself, and of an `it` that is not the item that it seems to be."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulewright.language.builtins import Builtin
from rulewright.model import ir
from rulewright.model.reach import Reach, all_roots
from rulewright.model.ruleset import Ruleset
from rulewright.model.sameness import fingerprint
from rulewright.model.traits import Trait, applies, has
from rulewright.problems import Problems, Span

_NAME_BOTH = "Name the two items, as in `one for one in LIST where some(other != one for other in LIST)`."


class _Meanings(NamedTuple):
    """What `it` means at a place in an expression, and what it meant just outside the nearest `where` or `by`."""

    it: ir.Local | None = None
    hidden: ir.Local | None = None


def warn_of_mistaken_items(ruleset: Ruleset, problems: Problems) -> None:
    reach, parts = Reach(ruleset), list(_with_meanings(ruleset))
    told: set[ir.Local | None] = set()  # the items that have a warning, which their `where` needn't repeat
    for part, meanings in parts:
        if isinstance(part, ir.Each) and (test := part.condition) and meanings.it:
            if _warn_of_two_names(test, part.local, problems):
                told |= {part.local, meanings.it}
        elif isinstance(part, ir.Apply | ir.Use) and (thing := _given_twice(part, meanings)):
            if meanings.it in told and meanings.it in thing.free:
                continue
            if not reach.find([thing], ir.is_chance):
                _warn_of_one_thing(part, thing, meanings, problems)
                told.add(meanings.hidden)
    for part, _ in parts:
        if isinstance(part, ir.Each) and part.local not in told:
            _warn_of_unread_item(part, problems)


def check_constants(function: Builtin, args: Sequence[ir.Expr], span: Span, problems: Problems) -> None:
    """A comparison of constants is worked out at once, so it is never part of a checked ruleset."""
    is_fixed = has(function, Trait.COMPARES) and all(isinstance(arg, ir.Const) for arg in args)
    if is_fixed and _is_written_twice(function, args, span) and not args[0].span.text.isdecimal():
        _warn_of_itself(span, args[0], problems)


def _with_meanings(ruleset: Ruleset) -> Iterator[tuple[ir.Part, _Meanings]]:
    """Every part of the rules, the outer ones first."""
    given: dict[ir.Part, ir.Local | None] = {start.value: start.subject for start in ruleset.starts}
    given |= {side: piece for piece, side in ruleset.sides.values()}
    for effect in ruleset.effects.values():
        given |= {step: local for step in effect.steps for local in effect.takes if local.name == "it"}
    for root in filter(None, [*all_roots(ruleset), *(side for _, side in ruleset.sides.values())]):
        subject = given.get(root)
        stack = [(root, _Meanings(subject if subject and subject.name == "it" else None))]
        while stack:
            part, meanings = stack.pop()
            yield part, meanings
            for inner in reversed(part.parts):
                if isinstance(part, ir.Each | ir.For) and part.local.name == "it" and inner is not part.source:
                    stack.append((inner, _Meanings(part.local, meanings.it)))
                else:
                    stack.append((inner, meanings))


def _uses(test: ir.Expr, item: ir.Local) -> dict[str, ir.Part]:
    """The first use of an item by each of its names."""
    return {part.span.text: part for part in reversed(list(ir.walk(test))) if ir.is_var(part, item)}


def _warn_of_two_names(test: ir.Expr, item: ir.Local, problems: Problems) -> bool:
    """In `for other in L where other != it`, the `it` was meant to keep the meaning that it has outside."""
    uses = _uses(test, item)
    if "it" not in uses or len(uses) < 2:
        return False
    name = next(name for name in uses if name != "it")
    message = f"After this `where`, `it` is the same item as `{name}`, and no longer what it is outside."
    hint = "Name the outer one, with `one for one in LIST where ...` or the step `let one = it`, and write `one` here."
    problems.warning(uses["it"].span, "it-rebound", message, f"{hint} If `{name}` is meant, write that.")
    return True


def _given_twice(call: ir.Apply | ir.Use, meanings: _Meanings) -> ir.Expr | None:
    """What stands on both sides, where two things are due."""
    if len(call.args) != 2:
        return None
    left, right = call.args
    is_pair = applies(call, Trait.COMPARES, Trait.NEEDS_TWO_THINGS)
    if is_pair and isinstance(call, ir.Apply) and _is_written_twice(call.function, call.args, call.span):
        return left
    if not meanings.it or meanings.it not in left.free or meanings.it not in right.free:
        return None
    has_two_names = len(_uses(call, meanings.it)) > 1
    hides_its_like = meanings.hidden is not None and meanings.hidden.type == meanings.it.type
    if (has_two_names and is_pair) or (hides_its_like and not applies(call, Trait.MULTIPLIES)):
        left, right = _less_constant(left), _less_constant(right)
        if fingerprint(left) == fingerprint(right) and (has_two_names or left.span.text == right.span.text):
            return left
    return None


def _is_written_twice(function: Builtin, args: Sequence[ir.Expr], span: Span) -> bool:
    """This goes by the text, as with options folded in two different things may have become one."""
    left, right, whole = (re.sub(r"[\s(),]", "", one.text) for one in (args[0].span, args[1].span, span))
    if whole not in (f"{left}{function.name}{right}", f"{function.name}{left}{right}"):
        return False
    shorter, longer = sorted((left, right), key=len)
    if has(function, Trait.COMPARES) and re.fullmatch(rf"{re.escape(shorter)}[-+][0-9]+", longer):
        return fingerprint(_less_constant(args[0])) == fingerprint(_less_constant(args[1]))
    return left == right and fingerprint(args[0]) == fingerprint(args[1])


def _less_constant(expr: ir.Expr) -> ir.Expr:
    """The `X` of `X + 1`."""
    match expr:
        case ir.Apply(args=(inner, ir.Const(value=int()))) if has(expr.function, Trait.ADDS, Trait.SUBTRACTS):
            return inner
    return expr


def _warn_of_one_thing(call: ir.Expr, thing: ir.Expr, meanings: _Meanings, problems: Problems) -> None:
    names = [name for name in _uses(call, meanings.it) if name != "it"] if meanings.it else []
    if names and meanings.it and "it" in _uses(call, meanings.it):
        message = f"Here `it` and `{names[0]}` are the same item, so this compares it with itself."
        problems.warning(call.span, "it-rebound", message, "Give the two things different names.")
    elif meanings.hidden and meanings.it in thing.free and not names:
        message = f"This sets `{thing.span.text}` against itself: each `it` is the item of the nearest `where` or `by`."
        problems.warning(call.span, "same-both-sides", message, f"{_NAME_BOTH} In steps, start with `let one = it`.")
    else:
        _warn_of_itself(call.span, thing, problems)


def _warn_of_itself(span: Span, thing: ir.Expr, problems: Problems) -> None:
    message = f"This sets `{thing.span.text}` against itself, so it tells nothing."
    problems.warning(span, "same-both-sides", message, "One of the two was most likely meant to be something else.")


def _warn_of_unread_item(each: ir.Each, problems: Problems) -> None:
    """A `where` or `by` that never looks at its item, because an inner one has taken the name `it` over."""
    test = each.condition or each.item
    if each.local.name != "it" or each.local in test.free:
        return
    for inner in ir.walk(test):
        if not isinstance(inner, ir.Each) or (inner.local.name, inner.local.type) != ("it", each.local.type):
            continue
        is_field = inner.item.span == inner.span and not inner.condition  # such as `deck.value`
        if not is_field and (use := _uses(inner.condition or inner.item, inner.local).get("it")):
            message = (
                f"This `it` is an item of `{inner.source.span.text}`, "
                f"so nothing looks at the items of the outer `{each.source.span.text}`."
            )
            problems.warning(use.span, "it-rebound", message, _NAME_BOTH)
            return
