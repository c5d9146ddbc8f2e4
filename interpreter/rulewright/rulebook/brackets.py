"""Puts brackets round a part of an expression, read out, wherever the words about it could be taken to belong to it.

A reading is one of three kinds. It may lead with its own words and end with a part: `the total of X`. It may have
words between or after its parts: `X plus Y`, `X, in reverse`. That is *joined*, and inside another it always needs
brackets. Or it may end in a clause: `the cards whose X`. That is *open*, and needs them only if more words follow.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence

from rulewright.language import builtins, syntax
from rulewright.language.syntax import Syntax
from rulewright.language.types import FLAG, NUMBER, PLAYER
from rulewright.model.ruleset import Ruleset
from rulewright.rulebook.checked import CheckedSyntax
from rulewright.rulebook.words import ACTIVE_PLAYER
from rulewright.spelling import listing

_OPEN_ENDED = re.compile(r", | (whose|that|for which|except) ")
_INNERMOST = re.compile(r"\([^()]*\)")


def closed(words: str) -> str:
    """In brackets, if it would otherwise run on into the words after it."""
    return f"({words})" if _OPEN_ENDED.search(_outside_brackets(words)) else words


def without_pause(words: str) -> str:
    """In brackets, if what comes after its comma would otherwise seem to bear on the words before it too."""
    return f"({words})" if ", " in _outside_brackets(words) else words


def set_apart(clauses: Sequence[str]) -> list[str]:
    """Clauses that are to be joined by `and` or `or`."""
    return [*map(closed, clauses[:-1]), without_pause(clauses[-1])]


def series(parts: Sequence[str], word: str = "and") -> str:
    """Such as `A, B and C`, with brackets round any that has that word in it."""
    if len(parts) == 1:
        return parts[0]
    return listing([f"({part})" if f" {word} " in _outside_brackets(part) else closed(part) for part in parts], word)


def _outside_brackets(words: str) -> str:
    words, found = words.replace(ACTIVE_PLAYER, ""), 1
    while found:
        words, found = _INNERMOST.subn("", words)
    return words


class Brackets:
    """Each method is for one place in a longer reading, and takes a part with the words for it."""

    def __init__(self, checked: CheckedSyntax, ruleset: Ruleset, is_joined_call: Callable[[syntax.Call], bool]) -> None:
        self._checked, self._ruleset, self._is_joined_call = checked, ruleset, is_joined_call

    def last(self, tree: Syntax, words: str) -> str:
        """With nothing after it."""
        return f"({words})" if self.is_joined(tree) else words

    def inner(self, tree: Syntax, words: str) -> str:
        """With more words after it."""
        return closed(self.last(tree, words))

    def term(self, tree: Syntax, words: str) -> str:
        """In arithmetic, which must not seem to go on from a number inside it."""
        has_number = any(self._checked.type(part) == NUMBER for part in self._parts(tree))
        return f"({words})" if has_number and not _is_negative(tree) else self.inner(tree, words)

    def whole_list(self, tree: Syntax, words: str) -> str:
        """Before words that sift it or add to it, which must not seem to bear on a list inside it."""
        has_list = any(self._checked.type(part).is_many and not self.is_whole(part) for part in self._parts(tree))
        return f"({words})" if has_list else self.inner(tree, words)

    def is_joined(self, tree: Syntax) -> bool:
        tree = self._checked.pruned(tree)
        if goods := self._checked.goods(tree):
            return len(goods) > 1
        if setting := self._checked.setting(tree):
            return self._checked.type(tree).is_many and " " in setting
        if self._checked.type(tree) == FLAG:
            return self._checked.settled(tree) is None
        match tree:
            case syntax.Binary():
                return tree.operator not in ("of", syntax.AMOUNT)
            case syntax.ListOf():
                return len(tree.items) > 1
            case syntax.Call():
                return self._is_joined_call(tree)
        return isinstance(tree, syntax.IfElse | syntax.ForEach | syntax.Supposing)

    def is_board(self, tree: Syntax) -> bool:
        return isinstance(tree, syntax.Name) and tree.text in self._ruleset.boards and self._checked.type(tree).is_many

    def names_players_board(self, tree: Syntax) -> bool:
        """Whether it is the copies of a board that one player or several have."""
        if not (isinstance(tree, syntax.Field) and (board := self._ruleset.boards.get(tree.name.text))):
            return False
        return board.per_player and self._checked.type(tree.base).leaf == PLAYER

    def is_own_board(self, tree: Syntax) -> bool:
        """Whether it is just one player's, as `me.sheet` is."""
        is_of_one = isinstance(tree, syntax.Field) and not self._checked.type(tree.base).is_many
        return is_of_one and self.names_players_board(tree)

    def is_whole(self, tree: Syntax) -> bool:
        """Whether it is all that there are of its kind, and so needs no words but the noun."""
        names = ("players", "seats") if self._ruleset.out_base is None else ("players",)
        is_players = isinstance(tree, syntax.Name) and tree.text in names
        return is_players or isinstance(tree, syntax.Every) or self.is_board(tree)

    def is_numbered(self, tree: Syntax) -> bool:
        """Whether it is a seat or a space whose number is known, and so reads as a name: `seat 2`."""
        match tree:
            case syntax.Call(target=syntax.Name(text=name), args=(number,)) if name not in self._ruleset.formulas:
                is_known = (self._checked.setting(number) or number.span.text).isdecimal()
                return is_known and (name == builtins.SEAT or name in self._ruleset.boards)
        return False

    def _parts(self, tree: Syntax) -> Iterator[Syntax]:
        """The expressions inside it with which its reading may end."""
        tree = self._checked.pruned(tree)
        if self._checked.setting(tree) or self._checked.goods(tree) or self.is_numbered(tree):
            return
        parts: Sequence[Syntax] = ()
        match tree:
            case syntax.Field(base=part) | syntax.Unary(operand=part) | syntax.Binary(right=part):
                parts = (part,)
            case syntax.Call(args=parts) | syntax.ListOf(items=parts):
                pass
        for part in parts:
            yield part
            yield from self._parts(part)


def _is_negative(tree: Syntax) -> bool:
    """Whether it is a number such as `-1`."""
    return isinstance(tree, syntax.Unary) and tree.operand.span.text.isdecimal()
