"""Reads out calls of formulas, of boards and of built-in functions."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.language import syntax
from rulewright.language.syntax import Syntax
from rulewright.rulebook.built_in_phrases import FlagPhrase, ValuePhrase, reading_of
from rulewright.rulebook.phrasing import Phrasing
from rulewright.rulebook.words import (
    definite,
    ends_in_preposition,
    possessive,
    quoted,
)
from rulewright.runtime.wording import spaced

_WORDS_FOR_LISTS = ("total", "highest", "lowest", "first", "last")
_BUILT_IN_FIELDS = ("number", "team", "members", "holder", "owner", "space", "neighbours")


def call(english: Phrasing, tree: syntax.Call) -> str:
    name, reading = tree.target.span.text, reading_of(english, tree)
    if isinstance(reading, ValuePhrase):
        words, args = reading.words, _arguments(english, tree)
        if not isinstance(words, str):
            return words(english, *args)
        placed = (english.last if words.endswith(f"{{{at}}}") else english.inner for at in range(len(args)))
        return words.format(*(read(arg) for read, arg in zip(placed, args, strict=True)))
    if name in english.ruleset.boards and name not in english.ruleset.formulas:
        return space_of(english, f"the {spaced(name)}", tree.args)
    return _formula(english, name, tree.args)


def space_of(english: Phrasing, board: str, args: Sequence[Syntax]) -> str:
    if len(args) == 2:
        return f"the space of {board} at ({', '.join(map(english.figure, args))})"
    return f"space {english.figure(args[0])} of {board}"


def flag_call(english: Phrasing, tree: syntax.Call, true: bool) -> str:
    """A built-in function that gives a flag. Nothing, for any other call."""
    reading = reading_of(english, tree)
    return reading.words(english, *_arguments(english, tree), true) if isinstance(reading, FlagPhrase) else ""


def is_joined(english: Phrasing, tree: syntax.Call) -> bool:
    reading = reading_of(english, tree)
    return isinstance(reading, ValuePhrase) and reading.is_joined


def _arguments(english: Phrasing, tree: syntax.Call) -> list[Syntax]:
    return [*map(english.checked.pruned, tree.args), *([tree.by] if tree.by else [])]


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
