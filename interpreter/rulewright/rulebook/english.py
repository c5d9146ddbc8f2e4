"""Reads expressions out in English, with the options in force worked in."""

from __future__ import annotations

import re

from rulewright.language import syntax
from rulewright.language.syntax import Syntax
from rulewright.language.types import FLAG, NONE, NUMBER, PLAYER
from rulewright.model import ir
from rulewright.rulebook.checked import Checked
from rulewright.rulebook.words import (
    ACTIVE_PLAYER,
    a,
    agreeing,
    arguments,
    closed,
    definite,
    ends_in_preposition,
    has_quality,
    inflected,
    looks_plural,
    plural,
    possessive,
    quoted,
    relative,
)
from rulewright.runtime.engine import Engine
from rulewright.runtime.wording import spaced
from rulewright.spelling import listing

_NAMES = {
    "me": "you",
    "it": "it",
    "active": ACTIVE_PLAYER,
    "opponent": "your opponent",
    "opponents": "your opponents",
    "seats": "all the players",
    "up_next": "the player who goes next",
    "so_far": "what it would have been",
}
# By the function's name and its number of arguments.
_CALLS = {
    ("sum", 1): "the total of {}",
    ("max", 1): "the highest of {}",
    ("min", 1): "the lowest of {}",
    ("abs", 1): "{} without its sign",
    ("remainder", 2): "what is left when {} is divided by {}",
    ("first", 1): "the first of {}",
    ("last", 1): "the last of {}",
    ("item", 2): "number {1} of {0}",
    ("position", 2): "the position of {} among {}",
    ("sorted", 1): "{}, in rising order",
    ("reversed", 1): "{}, in reverse",
    ("distinct", 1): "the different ones among {}",
    ("flat", 1): "{}",
    ("roll_off", 1): "the winner of a roll-off among {}",
    ("random", 1): "a random one of {}",
    ("shuffled", 1): "{}, in a random order",
    ("distance", 2): "the distance from {} to {}",
    ("path", 2): "the path between {} and {}",
    ("direction", 2): "the direction from {} to {}",
    ("line", 2): "the line of spaces from {} towards {}",
    ("between", 2): "the spaces between {} and {}",
    ("lines", 2): "the lines of {1} among {0}",
    ("seat", 1): "seat {}",
}
_EXTREMES = {"sum": "total", "max": "highest", "min": "lowest"}
# Each comparison, and its opposite.
_COMPARISONS = {
    "==": ("", "not "),
    "<": ("less than ", "at least "),
    "<=": ("at most ", "more than "),
    ">": ("more than ", "at most "),
    ">=": ("at least ", "less than "),
}
_OPPOSITES = {"!=": "==", "not in": "in"}
_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "without": "except", "to": "to"}
_NOUNS = {"player": "player", "cell": "space", "number": "value", "list": "set", "path": "path"}
_PLURAL_LIST = re.compile(r" among (?:the |(?=your |its ))((?:\w+ ){0,2}?\w*[^\Wsui]s(?: (?:of|whose|that) .*)?)")


class English:
    def __init__(self, engine: Engine) -> None:
        self.checked, self._ruleset = Checked(engine), engine.ruleset

    # Values

    def value(self, tree: Syntax) -> str:
        tree = self.checked.pruned(tree)
        if setting := self.checked.setting(tree):
            return spaced(setting)
        if self.checked.type(tree) == FLAG and not isinstance(tree, syntax.IfElse):
            holds = self.checked.settled(tree)
            return f"whether {self.holds(tree)}" if holds is None else str(holds).lower()
        match tree:
            case syntax.Name():
                return self._name(tree)
            case syntax.Every():
                return f"all the {plural(tree.kind.text)}"
            case syntax.ListOf():
                return listing([self._grouped(item) for item in tree.items]) or "nothing"
            case syntax.Field():
                return self._field(tree)
            case syntax.Call():
                return self._call(tree)
            case syntax.Unary(operator="-"):
                return f"minus {self._grouped(tree.operand)}"
            case syntax.Binary(operator="of"):
                return f"the sets of {self.value(tree.left)} among {self.items(tree.right)}"
            case syntax.Binary(operator=sign) if sign in _SIGNS:
                return self._arithmetic(tree)
            case syntax.IfElse():
                return self._cases(tree)
            case syntax.Where():
                return self._sifted(tree.source) + self._which(tree.source, tree.condition, many=True)
            case syntax.ForEach():
                return f"{self.value(tree.item)}, for each {self.bound(tree.binding)}"
            case syntax.Supposing():
                return f"{self.value(tree.value)}, supposing {self.use(tree.effect)}"
        return f"whether {self.holds(tree)}"

    def use(self, tree: Syntax) -> str:
        """An action, effect or formula, with what it is handed."""
        target, args = (tree.target, tree.args) if isinstance(tree, syntax.Call) else (tree, ())
        if isinstance(target, syntax.Field):
            return f"{quoted(target.name.text)} of {self.value(target.base)}"
        return quoted(target.span.text) + self._for(args)

    def quantity(self, count: Syntax, noun: str, rest: str = "") -> str:
        """Such as `3 cards from the deck`, where `rest` is all after the noun."""
        number = self.value(count)
        if re.fullmatch(r"\d+( to \d+)?", number):
            return f"{number} {inflected(noun, int(number.split()[-1]))}{rest}"
        return f"{plural(noun)}{rest} (as many as {number})"

    def _for(self, args: tuple[Syntax, ...]) -> str:
        return f" for {arguments([self.value(arg) for arg in args])}" if args else ""

    def _name(self, tree: syntax.Name) -> str:
        name = tree.text
        if isinstance(self.checked.expr(tree), ir.Const) and name not in self._ruleset.boards and name != "seats":
            return spaced(name)  # a number, a word or a label
        return _NAMES.get(name) or definite(name)

    def _grouped(self, tree: Syntax) -> str:
        tree = self.checked.pruned(tree)
        words = self.value(tree)
        return f"({words})" if isinstance(tree, syntax.Binary) and " " in words else closed(words)

    def _arithmetic(self, tree: syntax.Binary) -> str:
        if tree.operator == "+" and self.checked.type(tree).is_many:
            return f"{closed(self.items(tree.left))} together with {closed(self.items(tree.right))}"
        if tree.operator == "without":
            return f"{self.items(tree.left)} except {self.items(tree.right)}"
        left = self._grouped(tree.left) if tree.operator in "*/" else closed(self.value(tree.left))
        return f"{left} {_SIGNS[tree.operator]} {self._grouped(tree.right)}"

    def _cases(self, tree: Syntax) -> str:
        cases = []
        while isinstance(tree, syntax.IfElse):
            cases.append(f"{closed(self.value(tree.then))} if {self.holds(tree.condition)}")
            tree = self.checked.pruned(tree.otherwise)
        return f"{', '.join(cases)}, and otherwise {self.value(tree)}"

    def _field(self, tree: syntax.Field) -> str:
        name, base = _field_name(tree), self.checked.type(tree.base)
        if base.kind == "zone" and name in ("top", "bottom"):
            return f"the {name} {self.noun(tree.base)} of {self.value(tree.base)}"
        if base.item.kind == "zone" and name in ("top", "bottom") and isinstance(tree.base, syntax.Field):
            zone, owners = _field_name(tree.base), tree.base.base
            whose = "" if self._is_whole(owners) else f" of {self.items(owners)}"
            return f"the {name} {self.noun(tree.base)} of each {zone}{whose}"
        if base.is_many:
            return f"the {name} of each {self.one(tree.base)}"
        return possessive(self.value(tree.base), name)

    def _call(self, tree: syntax.Call) -> str:
        name = tree.target.span.text
        if name in self._ruleset.formulas:
            return self._formula(name, [self.value(arg) for arg in tree.args])
        if name in self._ruleset.boards:
            return f"space {self.value(tree.args[0])} of the {spaced(name)}"
        if words := self._special_call(name, tree):
            return words
        args = [self.items(arg) for arg in tree.args]
        if form := _CALLS.get((name, len(args))):
            return form.format(*args) + (f" of {self.value(tree.by)}" if tree.by else "")
        return self._formula(name, args)

    def _special_call(self, name: str, tree: syntax.Call) -> str:
        """The built-in functions whose words depend on what they are given."""
        match name, [self.checked.pruned(arg) for arg in tree.args]:
            case "count", [items] if self.checked.type(items).item == FLAG:
                return f"the number of {self._such_that(items, many=True)}"
            case "count", [items]:
                return f"the number of {self._any(items, self.noun(items), many=True)}"
            case "max" | "min", [items] if tree.by:
                key = self.value(tree.by).removeprefix("its ").removeprefix("the ")
                return f"the {self.noun(items)} with the {_EXTREMES[name]} {key} among {self.items(items)}"
            case "max" | "min", [one, other]:
                which = "greater" if name == "max" else "less"
                return f"{self._grouped(one)} or {self._grouped(other)}, whichever is {which}"
            case "sum" | "max" | "min", [syntax.Field() as field] if self.checked.type(field.base).is_many:
                return f"the {_EXTREMES[name]} {_field_name(field)} of {self.items(field.base)}"
            case "first" | "last" | "top" | "bottom", [items, count]:
                is_one = (self.checked.setting(count) or count.span.text) == "1"
                taken = self.quantity(count, self.noun(items), self._place(items, "", many=not is_one))
                return f"the {name} {taken.removeprefix('1 ')}"
            case "abs", [syntax.Binary(operator="-") as gap]:
                return f"the difference between {self._grouped(gap.left)} and {self._grouped(gap.right)}"
            case "random", [items]:
                return f"a random {self.one(items)}"
            case "roll", [count, *sides]:
                kind = f" with {self.value(sides[0])} sides" if sides else ""
                return f"a roll of {self.quantity(count, 'die', kind)}"
            case "next", [start, *way]:
                noun = "player" if self.checked.type(start) == PLAYER else "space"
                if not way:
                    return f"the next {noun} after {self.value(start)}"
                if self.checked.type(way[0]) == NUMBER:
                    return f"the {noun} {self._grouped(way[0])} on from {self.value(start)}"
                return f"the next space from {self.value(start)} towards {self.value(way[0])}"
        return ""

    def _formula(self, name: str, args: list[str]) -> str:
        if args in (["you"], ["it"]) and not ends_in_preposition(name.removesuffix("_of")):
            return possessive(args[0], spaced(name.removesuffix("_of")))
        link = "" if ends_in_preposition(name) else " of"
        return f"the {spaced(name)}{link} {arguments(args)}" if args else definite(name)

    # Lists

    def noun(self, tree: Syntax) -> str:
        """What one item of a list is called."""
        item = self.checked.type(tree).item
        if item.kind == "zone":  # zones stand for the pieces in them
            item = item.item
        return _NOUNS.get(item.kind) or spaced(item.name) or "item"

    def items(self, tree: Syntax) -> str:
        """As `value`, but a zone or a board is told by what is in it: `the cards in your hand`."""
        tree = self.checked.pruned(tree)
        if isinstance(tree, syntax.Name) and tree.text == "it" and self.checked.type(tree).is_many:
            return f"its {plural(self.noun(tree))}"
        if self._holds_pieces(tree) or self._is_board(tree):
            return f"the {self._any(tree, self.noun(tree), many=True)}"
        return self.value(tree)

    def one(self, tree: Syntax) -> str:
        """Any one item of a list, with no article: `card in your hand whose rank is A`."""
        return self._any(tree, self.noun(tree))

    def bound(self, binding: syntax.Binding) -> str:
        """The same, under the name that the rules give it."""
        name = binding.name.text
        if name == "me":
            return f"{self._any(binding.source, 'player', name=name)}, who is “you” here"
        return self._any(binding.source, spaced(name), name=name)

    def choice(self, name: str, tree: Syntax) -> str:
        tree = self.checked.pruned(tree)
        if isinstance(tree, syntax.Binary) and tree.operator == "of":
            return self.quantity(tree.left, self.noun(tree.right), self._place(tree.right, "", many=True, word="from"))
        if isinstance(tree, syntax.ListOf):
            return f"{a(name)} ({listing([self.value(item) for item in tree.items], 'or')})"
        return a(name) + self._place(tree, spaced(name), word="from", name=name)

    def _any(self, tree: Syntax, noun: str, many: bool = False, name: str = "") -> str:
        place = self._place(tree, noun, many, name=name)
        if many and not name and (listed := _PLURAL_LIST.fullmatch(place)):
            return listed[1]  # `the number of recruits`, not `of cards among the recruits`
        return (plural(noun) if many else noun) + place

    def _place(self, tree: Syntax, noun: str, many: bool = False, word: str = "", name: str = "") -> str:
        """What follows the noun to say which items are meant. `word` is in place of `in` or `among`."""
        tree = self.checked.pruned(tree)
        match tree:
            case syntax.Where():
                return self._place(tree.source, noun, many, word, name) + self._which(
                    tree.source, tree.condition, many, name
                )
            case syntax.Binary(operator="without"):
                return f"{self._place(tree.left, noun, many, word, name)} except {self.items(tree.right)}"
            case syntax.Binary(operator="to"):
                return f" from {self.value(tree)}"
            case syntax.Name() if self._is_board(tree):
                return f" on the {spaced(tree.text)}"
            case syntax.Field() if self._holds_pieces(tree) and self._is_whole(tree.base):
                return f" {word or 'in'} any {_field_name(tree)}"
        if self._is_whole(tree) and noun in (self.noun(tree), ""):
            return ""
        if self._holds_pieces(tree):
            return f" {word or 'in'} {self.value(tree).replace(' of each ', ' of any ')}"
        words = self._sifted(tree)
        return "" if noun and words == f"the {plural(noun)}" else f" {word or 'among'} {words}"

    def _sifted(self, tree: Syntax) -> str:
        """A list, put so that a relative clause after it bears on the whole of it."""
        tree = self.checked.pruned(tree)
        words = self.items(tree)
        if isinstance(tree, syntax.Binary) and tree.operator == "+":
            return f"({words})"
        return words if isinstance(tree, syntax.Where) else closed(words)

    def _which(self, source: Syntax, condition: Syntax, many: bool, name: str = "", true: bool = True) -> str:
        """A condition on the items as a relative clause: `whose rank is A and that is face up`."""
        word, clauses = self._clauses(condition, true)
        joiner = " and " if isinstance(self.checked.pruned(source), syntax.Where) else " "
        if word == "or" and joiner == " and ":
            return f" and for which ({' or '.join(clauses)})"
        return joiner + f" {word} ".join(relative(clause, spaced(name), many) for clause in clauses)

    def _such_that(self, flags: Syntax, many: bool = False, true: bool = True) -> str:
        """The items behind a list of conditions, for which those hold or don't."""
        if isinstance(flags, syntax.ForEach):
            name, source = flags.binding.name.text, flags.binding.source
            return self._any(source, spaced(name), many, name) + self._which(source, flags.item, many, name, true)
        if isinstance(flags, syntax.Field) and self.checked.type(flags.base).is_many:
            test = relative(has_quality("it", False, flags.name.text, true), "", many)
            return f"{self._any(flags.base, self.noun(flags.base), many)} {test}"
        test = relative("it is true" if true else "it is false", "", many)
        return f"{'conditions' if many else 'condition'} among {self.value(flags)} {test}"

    def _holds_pieces(self, tree: Syntax) -> bool:
        return self.checked.type(tree).leaf.kind == "zone"

    def _is_board(self, tree: Syntax) -> bool:
        return isinstance(tree, syntax.Name) and tree.text in self._ruleset.boards and self.checked.type(tree).is_many

    def _is_whole(self, tree: Syntax) -> bool:
        """Whether it is all that there are of its kind."""
        is_players = isinstance(tree, syntax.Name) and tree.text in ("players", "seats")
        return is_players or isinstance(tree, syntax.Every) or self._is_board(tree)

    # Conditions

    def holds(self, tree: Syntax, true: bool = True) -> str:
        """A clause that says that the condition holds, or that it doesn't."""
        word, clauses = self._clauses(tree, true)
        return f" {word} ".join(clauses)

    def _clauses(self, tree: Syntax, true: bool) -> tuple[str, list[str]]:
        """`and` or `or`, and the clauses that it joins. A `not` is carried inwards."""
        tree = self.checked.pruned(tree)
        if (settled := self.checked.settled(tree)) is not None:
            return "and", ["always" if settled == true else "never"]
        if isinstance(tree, syntax.Unary) and tree.operator == "not":
            return self._clauses(tree.operand, not true)
        if not (isinstance(tree, syntax.Binary) and tree.operator in ("and", "or")):
            return "and", [self._clause(tree, true)]
        word = "and" if (tree.operator == "and") == true else "or"
        clauses = []
        for side in (tree.left, tree.right):
            inner_word, inner = self._clauses(side, true)
            clauses += inner if inner_word == word or len(inner) == 1 else [f"({f' {inner_word} '.join(inner)})"]
        return word, clauses

    def _clause(self, tree: Syntax, true: bool) -> str:
        match tree:
            case syntax.Binary(operator=sign) if sign in _OPPOSITES:
                return self._compared(_OPPOSITES[sign], tree.left, tree.right, not true)
            case syntax.Binary():
                return self._compared(tree.operator, tree.left, tree.right, true)
            case syntax.Field():
                return has_quality(self.value(tree.base), self._is_plural(tree.base), tree.name.text, true)
            case syntax.IfElse():
                then, otherwise = self.holds(tree.then, true), self.holds(tree.otherwise, true)
                return f"({then} if {self.holds(tree.condition)}, and otherwise {otherwise})"
            case syntax.Supposing():
                return f"{self.holds(tree.value, true)}, supposing {self.use(tree.effect)}"
            case syntax.Call(args=(arg,)) if tree.target.span.text not in self._ruleset.formulas:
                if words := self._test(tree.target.span.text, self.checked.pruned(arg), true):
                    return words
        target, args = (tree.target, tree.args) if isinstance(tree, syntax.Call) else (tree, ())
        name = target.span.text
        if len(args) == 1 and name.startswith(("is_", "has_", "can_")):
            return has_quality(self.value(args[0]), self._is_plural(args[0]), name, true)
        return f"{quoted(name)} {'holds' if true else 'does not hold'}{self._for(args)}"

    def _compared(self, sign: str, left: Syntax, right: Syntax, true: bool) -> str:
        left, right = self.checked.pruned(left), self.checked.pruned(right)
        if sign == "in":
            return self._among(left, right, true)
        if sign == "==" and self.checked.type(right) == NONE:
            if isinstance(left, syntax.Name) and left.text not in _NAMES:
                return f"there is {f'no {spaced(left.text)}' if true else a(left.text)}"
            if isinstance(left, syntax.Field):
                thing = f"no {_field_name(left)}" if true else a(_field_name(left))
                return self._says(left.base, "has", thing)
        return self._says(left, "is", _COMPARISONS[sign][not true] + closed(self.value(right)))

    def _among(self, item: Syntax, items: Syntax, true: bool) -> str:
        not_ = "" if true else "not "
        if isinstance(items, syntax.ListOf) and items.items:
            words = listing([self._grouped(one) for one in items.items], "or")
            return self._says(item, "is", f"{not_}one of {words}" if len(items.items) > 1 else not_ + words)
        if isinstance(items, syntax.Binary) and items.operator == "to":
            return self._says(item, "is", f"{not_}from {self.value(items)}")
        if self._holds_pieces(items):
            return self._says(item, "is", not_ + self._place(items, "").lstrip())
        if isinstance(items, syntax.Field) and self.checked.type(items.base).is_many:
            return f"{self._there_is(self.one(items.base), true)} with {self.value(item)} as its {_field_name(items)}"
        return self._says(item, "is", f"{not_}among {self.items(items)}")

    def _test(self, name: str, arg: Syntax, true: bool) -> str:
        """A built-in function that gives a flag."""
        is_conditions = self.checked.type(arg).item == FLAG
        match name:
            case "can":
                return f"you {'can' if true else 'cannot'} choose {self.use(arg)}"
            case "same" if isinstance(arg, syntax.Field) and self.checked.type(arg.base).is_many:
                return f"{self.items(arg.base)} {'all' if true else 'do not all'} have the same {_field_name(arg)}"
            case "same":
                return f"{closed(self.items(arg))} {'all match' if true else 'do not all match'}"
            case "all" if true and isinstance(arg, syntax.ForEach):
                return f"for every {self.bound(arg.binding)}, {self.holds(arg.item)}"
            case "all":
                return self._there_is(self._such_that(arg, true=False), not true)
            case "some" if is_conditions:
                return self._there_is(self._such_that(arg), true)
            case "some" | "empty":
                has_any = (name == "some") == true
                if isinstance(arg, syntax.Name | syntax.Field) and self.checked.type(arg).kind == "zone":
                    return self._says(arg, "is", "not empty" if has_any else "empty")
                return self._there_is(self.one(arg), has_any)
        return ""

    def _there_is(self, thing: str, true: bool) -> str:
        return f"there is {a(thing)}" if true else f"there is no {thing}"

    def _says(self, subject: Syntax, verb: str, rest: str) -> str:
        return agreeing(closed(self.value(subject)), self._is_plural(subject), f"{verb} {rest}")

    def _is_plural(self, tree: Syntax) -> bool:
        tree = self.checked.pruned(tree)
        match tree:
            case syntax.Name(text=name) | syntax.Field(name=syntax.Name(text=name)):
                return name == "me" or (looks_plural(name) and not isinstance(self.checked.expr(tree), ir.Const))
            case syntax.Call(target=syntax.Name(text=name)) if name in self._ruleset.formulas:
                return looks_plural(name.removesuffix("_of"))
        return self.checked.type(tree).kind == "list"


def _field_name(tree: syntax.Field) -> str:
    return "space" if tree.name.text == "cell" else spaced(tree.name.text)
