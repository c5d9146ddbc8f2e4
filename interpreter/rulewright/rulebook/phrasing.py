"""What the readings of values, lists, calls and conditions share: how one part stands inside another."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from rulewright.language import syntax
from rulewright.language.syntax import Syntax
from rulewright.language.types import NUMBER, Type
from rulewright.model import ir
from rulewright.model.ruleset import Ruleset
from rulewright.rulebook.brackets import Brackets, closed, series, set_apart
from rulewright.rulebook.checked import CheckedSyntax
from rulewright.rulebook.words import (
    ACTIVE_PLAYER,
    a,
    agreeing,
    inflected,
    looks_plural,
    plural,
    quoted,
)
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.wording import spaced

PRONOUNS = {
    "me": "you",
    "it": "it",
    "active": ACTIVE_PLAYER,
    "opponent": "your opponent",
    "opponents": "your opponents",
    "seats": "all the players",
    "up_next": "the player who goes next",
    "so_far": "what it would have been",
}
_NOUNS = {"player": "player", "cell": "space", "number": "value", "list": "set", "path": "path"}


class Phrasing(ABC):
    """Expressions nest, so each kind of reading reaches the others through the abstract methods here."""

    def __init__(self, checked_game: CheckedGame) -> None:
        self.checked, self.ruleset = CheckedSyntax(checked_game), checked_game.ruleset
        self.brackets, self.fields = Brackets(self.checked, self.ruleset, self.is_joined_call), _fields(self.ruleset)

    @abstractmethod
    def value(self, tree: Syntax) -> str:
        """A noun phrase for any expression."""

    @abstractmethod
    def items(self, tree: Syntax) -> str:
        """As `value`, but a zone or a board is told by what is in it: `the cards in your hand`."""

    @abstractmethod
    def clauses(self, tree: Syntax, true: bool) -> tuple[str, list[str]]:
        """A condition as `and` or `or`, and the clauses that it joins."""

    @abstractmethod
    def is_joined_call(self, tree: syntax.Call) -> bool:
        """Whether it is read with words after or between its arguments."""

    def holds(self, tree: Syntax, true: bool = True) -> str:
        """A clause that says that the condition holds, or that it doesn't."""
        return junction(*self.clauses(tree, true))

    def inner(self, tree: Syntax) -> str:
        """As `items`, for the middle of a sentence."""
        return self.brackets.inner(tree, self.items(tree))

    def place(self, tree: Syntax) -> str:
        """The same, but a zone is told by its name."""
        return self.brackets.inner(tree, self.value(tree))

    def use(self, tree: Syntax) -> str:
        """An action, effect or formula, with what it is handed."""
        target, args = (tree.target, tree.args) if isinstance(tree, syntax.Call) else (tree, ())
        if isinstance(target, syntax.Field):
            return f"{quoted(target.name.text)} of {self.last(target.base)}"
        return quoted(target.span.text) + self.handed(args)

    def handed(self, args: Sequence[Syntax]) -> str:
        return f" for {self.arguments(args)}" if args else ""

    def quantity(self, count: Syntax, noun: str, rest: str = "") -> str:
        """Such as `3 cards from the deck`, where `rest` is all after the noun."""
        number = self.value(count)
        if re.fullmatch(r"\d+( to \d+)?", number):
            return f"{number} {inflected(noun, int(number.split()[-1]))}{rest}"
        return f"{plural(noun)}{rest} (as many as {number})"

    def noun(self, tree: Syntax) -> str:
        """What one item of a list is called."""
        item = self.checked.type(tree).item
        if item.kind == "zone" or (item.is_many and self.brackets.names_players_board(tree)):  # they are run together
            item = item.item
        if item.kind == "cell" and self.ruleset.boards[item.name].part_of:
            return spaced(item.name)
        return _NOUNS.get(item.kind) or spaced(item.name) or "item"

    def last(self, tree: Syntax) -> str:
        return self.brackets.last(tree, self.items(tree))

    def term(self, tree: Syntax) -> str:
        return self.brackets.term(tree, self.value(tree))

    def whole_list(self, tree: Syntax) -> str:
        return self.brackets.whole_list(tree, self.items(tree))

    def side(self, tree: Syntax) -> str:
        """One side of words such as `is` or `if`, which plainly end a sum."""
        is_sum = self.is_operation(tree, "+", "-", "*", "/") and self.checked.type(tree) == NUMBER
        return closed(self.value(tree)) if is_sum else self.place(tree)

    def arguments(self, args: Sequence[Syntax]) -> str:
        return series([self.brackets.last(arg, self.value(arg)) for arg in args])

    def figure(self, tree: Syntax) -> str:
        """For where only a figure reads well, as after `seat`."""
        words = self.value(tree)
        return words if words.isdecimal() else f"({words})"

    def holds_pieces(self, tree: Syntax) -> bool:
        return self.checked.type(tree).leaf.kind == "zone"

    def says(self, subject: Syntax, verb: str, rest: str) -> str:
        return agreeing(self.side(subject), self.is_plural(subject), f"{verb} {rest}")

    def is_plural(self, tree: Syntax) -> bool:
        tree = self.checked.pruned(tree)
        match tree:
            case syntax.Name(text=name) | syntax.Field(name=syntax.Name(text=name)):
                return name == "me" or (looks_plural(name) and not isinstance(self.checked.expr(tree), ir.Const))
            case syntax.Call(target=syntax.Name(text=name)) if name in self.ruleset.formulas:
                return looks_plural(name.removesuffix("_of"))
        return self.checked.type(tree).kind == "list" and not self.checked.type(tree).is_goods

    def is_operation(self, tree: Syntax, *operators: str) -> bool:
        tree = self.checked.pruned(tree)
        return isinstance(tree, syntax.Binary) and tree.operator in operators


def there_is(thing: str, true: bool) -> str:
    return f"there is {a(thing)}" if true else f"there is no {thing}"


def junction(word: str, clauses: Sequence[str]) -> str:
    return clauses[0] if len(clauses) == 1 else f" {word} ".join(set_apart(clauses))


def _fields(ruleset: Ruleset) -> set[tuple[Type, str]]:
    """The names that a ruleset lets follow a dot, each with the type of what has it."""
    fields = {(stored.per, stored.name) for stored in (*ruleset.zones, *ruleset.counters) if stored.per}
    for kind, things in (("piece", ruleset.components), ("cell", ruleset.boards)):
        fields |= {(Type(kind, owner), name) for owner, thing in things.items() for name in thing.fields}
    return fields


def field_name(tree: syntax.Field) -> str:
    return "space" if tree.name.text == "cell" else spaced(tree.name.text)
