"""Reads out calls of formulas and of built-in functions. Each built-in function's English is here."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.language import syntax
from rulewright.language.syntax import Syntax
from rulewright.language.types import FLAG, NUMBER, PLAYER
from rulewright.rulebook import list_phrases
from rulewright.rulebook.phrasing import Phrasing, field_name, there_is
from rulewright.rulebook.words import (
    definite,
    ends_in_preposition,
    possessive,
    quoted,
)
from rulewright.runtime.wording import spaced

# By the function's name and its number of arguments.
_CALLS = {
    ("sum", 1): "the total of {0}",
    ("max", 1): "the highest of {0}",
    ("min", 1): "the lowest of {0}",
    ("first", 1): "the first of {0}",
    ("last", 1): "the last of {0}",
    ("position", 2): "the position of {0} among {1}",
    ("sorted", 1): "{0}, in rising order",
    ("reversed", 1): "{0}, in reverse",
    ("distinct", 1): "the different ones among {0}",
    ("flat", 1): "{0}, run together",
    ("roll_off", 1): "the winner of a roll-off among {0}",
    ("random", 1): "a random one of {0}",
    ("shuffled", 1): "{0}, in a random order",
    ("distance", 2): "the distance from {0} to {1}",
    ("path", 2): "the path between {0} and {1}",
    ("direction", 2): "the direction from {0} to {1}",
    ("line", 2): "the line of spaces from {0} towards {1}",
    ("between", 2): "the spaces between {0} and {1}",
    ("lines", 2): "the lines of {1} among {0}",
}
_EXTREMES = {"sum": "total", "max": "highest", "min": "lowest"}
_WORDS_FOR_LISTS = ("total", "highest", "lowest", "first", "last")
_BUILT_IN_FIELDS = ("number", "team", "members", "holder", "owner", "space", "neighbours")


def call(english: Phrasing, tree: syntax.Call) -> str:
    name = tree.target.span.text
    if name in english.ruleset.formulas:
        return _formula(english, name, tree.args)
    if name in english.ruleset.boards:
        return f"space {english.figure(tree.args[0])} of the {spaced(name)}"
    if words := _special_call(english, name, tree):
        return words
    if not (form := _CALLS.get((name, len(tree.args)))):
        return _formula(english, name, tree.args)
    args = [english.last(arg) if form.endswith(f"{{{at}}}") else english.inner(arg) for at, arg in enumerate(tree.args)]
    return form.format(*args) + (f" of {english.last(tree.by)}" if tree.by else "")


def _special_call(english: Phrasing, name: str, tree: syntax.Call) -> str:
    """The built-in functions whose words depend on what they are given."""
    match name, [english.checked.pruned(arg) for arg in tree.args]:
        case "count", [items] if english.checked.type(items).item == FLAG:
            return f"the number of {list_phrases.such_that(english, items, many=True)}"
        case "count", [items]:
            return f"the number of {list_phrases.any_of(english, items, english.noun(items), many=True)}"
        case "max" | "min", [items] if tree.by:
            key = english.inner(tree.by)
            key = key.removeprefix("its ") if key.startswith(("its ", "(")) else f"({key})"
            return f"the {english.noun(items)} with the {_EXTREMES[name]} {key} among {english.last(items)}"
        case "max" | "min", [one, other]:
            return (
                f"{english.term(one)} or {english.term(other)}, whichever is {'greater' if name == 'max' else 'less'}"
            )
        case "sum" | "max" | "min", [syntax.Field() as field] if english.checked.type(field.base).is_many:
            return f"the {_EXTREMES[name]} {field_name(field)} of {english.last(field.base)}"
        case "first" | "last" | "top" | "bottom", [items, count]:
            is_one = (english.checked.setting(count) or count.span.text) == "1"
            taken = english.quantity(
                count, english.noun(items), list_phrases.among_which(english, items, "", many=not is_one)
            )
            return f"the {name} {taken.removeprefix('1 ')}"
        case "abs", [syntax.Binary(operator="-") as gap]:
            return f"the difference between {english.term(gap.left)} and {english.term(gap.right)}"
        case "abs", [number]:
            return f"{english.term(number)} without its sign"
        case "remainder", [number, divisor]:
            return f"what is left when {english.term(number)} is divided by {english.term(divisor)}"
        case "item", [items, number]:
            return f"number {english.figure(number)} of {english.last(items)}"
        case "seat", [number]:
            return f"seat {english.figure(number)}"
        case "random", [items]:
            return f"a random {list_phrases.one(english, items)}"
        case "roll", [count, *sides]:
            kind = f" with {english.figure(sides[0])} sides" if sides else ""
            return f"a roll of {english.quantity(count, 'die', kind)}"
        case "next", [start, *way]:
            noun = "player" if english.checked.type(start) == PLAYER else "space"
            if not way:
                return f"the next {noun} after {english.last(start)}"
            if english.checked.type(way[0]) == NUMBER:
                return f"the {noun} {english.figure(way[0])} on from {english.last(start)}"
            return f"the next space from {english.inner(start)} towards {english.last(way[0])}"
    return ""


def flag_call(english: Phrasing, name: str, arg: Syntax, true: bool) -> str:
    """A built-in function that gives a flag."""
    is_conditions = english.checked.type(arg).item == FLAG
    match name:
        case "can":
            return f"you {'can' if true else 'cannot'} choose {english.use(arg)}"
        case "same" if isinstance(arg, syntax.Field) and english.checked.type(arg.base).is_many:
            return f"{english.inner(arg.base)} {'all' if true else 'do not all'} have the same {field_name(arg)}"
        case "same":
            return f"{english.inner(arg)} {'all match' if true else 'do not all match'}"
        case "all" if true and isinstance(arg, syntax.ForEach):
            return f"for every {list_phrases.bound(english, arg.binding)}, {english.holds(arg.item)}"
        case "all":
            return there_is(list_phrases.such_that(english, arg, true=False), not true)
        case "some" if is_conditions:
            return there_is(list_phrases.such_that(english, arg), true)
        case "some" | "empty":
            has_any = (name == "some") == true
            if isinstance(arg, syntax.Name | syntax.Field) and english.checked.type(arg).kind == "zone":
                return english.says(arg, "is", "not empty" if has_any else "empty")
            return there_is(list_phrases.one(english, arg), has_any)
    return ""


def _formula(english: Phrasing, name: str, args: Sequence[Syntax]) -> str:
    if not args:
        return definite(name)
    words = english.arguments(args)
    if has_namesake(english, name, args):
        return f"the result of {quoted(name)} for {words}"
    if words in ("you", "it") and not ends_in_preposition(name.removesuffix("_of")):
        return possessive(words, spaced(name.removesuffix("_of")))
    return f"the {spaced(name)}{'' if ends_in_preposition(name) else ' of'} {words}"


def has_namesake(english: Phrasing, formula: str, args: Sequence[Syntax]) -> bool:
    """Whether something else would read as the formula does, as `me.points` and `points_of(me)` would."""
    plain, owner = formula.removesuffix("_of"), english.checked.type(args[0])
    if plain != formula and plain in english.ruleset.formulas:
        return True
    built_in = _WORDS_FOR_LISTS if owner.is_many else _BUILT_IN_FIELDS
    return len(args) == 1 and (plain in built_in or (owner, plain) in english.fields)
