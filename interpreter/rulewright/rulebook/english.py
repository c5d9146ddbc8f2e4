"""Reads expressions out in English, with the options in force worked in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulewright.language import syntax
from rulewright.language.syntax import Syntax
from rulewright.language.types import FLAG, NONE, NUMBER, PLAYER, Type
from rulewright.model import ir
from rulewright.model.ruleset import Ruleset
from rulewright.rulebook.brackets import Brackets, closed, series, set_apart, without_pause
from rulewright.rulebook.checked import Checked, names_in
from rulewright.rulebook.words import (
    ACTIVE_PLAYER,
    a,
    agreeing,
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
_WORDS_FOR_LISTS = ("total", "highest", "lowest", "first", "last")
_BUILT_IN_FIELDS = ("number", "team", "members", "holder", "owner", "space", "neighbours")
_NOUNS = {"player": "player", "cell": "space", "number": "value", "list": "set", "path": "path"}
_PLURAL_LIST = re.compile(r" among (?:the |(?=your |its ))((?:\w+ ){0,2}?\w*[^\Wsui]s(?: (?:of|whose|that) .*)?)")


class _Test(NamedTuple):
    """A condition on the items of a list, whether it is to hold, and the words that stand for the item in it."""

    condition: Syntax
    true: bool
    subjects: tuple[str, ...]


class English:
    """Expressions that mean different things never read alike: `Brackets` sets their parts apart."""

    def __init__(self, engine: Engine) -> None:
        self.checked, self._ruleset = Checked(engine), engine.ruleset
        self._brackets, self._fields = Brackets(self.checked, engine.ruleset), _fields(engine.ruleset)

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
            case syntax.ListOf(items=(item,)):
                return f"just {self._last(item)}"
            case syntax.ListOf():
                return series([self._last(item) for item in tree.items]) or "nothing"
            case syntax.Field():
                return self._field(tree)
            case syntax.Call():
                return self._call(tree)
            case syntax.Unary(operator="-"):
                return f"minus {self._term(tree.operand)}"
            case syntax.Binary(operator="of"):
                return f"the sets of {self.inner(tree.left)} among {self._last(tree.right)}"
            case syntax.Binary(operator=sign) if sign in _SIGNS:
                return self._arithmetic(tree)
            case syntax.IfElse():
                return self._cases(tree)
            case syntax.Where():
                source, tests = self._sifted(tree)
                return self._whole_list(source) + self._which(tests, many=True)
            case syntax.ForEach():
                return f"{self._side(tree.item)}, for each {self.bound(tree.binding)}"
            case syntax.Supposing():
                return f"{self._side(tree.value)}, supposing {self.use(tree.effect)}"
        return f"whether {self.holds(tree)}"

    def inner(self, tree: Syntax) -> str:
        """As `items`, for the middle of a sentence."""
        return self._brackets.inner(tree, self.items(tree))

    def place(self, tree: Syntax) -> str:
        """The same, but a zone is told by its name."""
        return self._brackets.inner(tree, self.value(tree))

    def use(self, tree: Syntax) -> str:
        """An action, effect or formula, with what it is handed."""
        target, args = (tree.target, tree.args) if isinstance(tree, syntax.Call) else (tree, ())
        if isinstance(target, syntax.Field):
            return f"{quoted(target.name.text)} of {self._last(target.base)}"
        return quoted(target.span.text) + self.handed(args)

    def handed(self, args: Sequence[Syntax]) -> str:
        return f" for {self._arguments(args)}" if args else ""

    def quantity(self, count: Syntax, noun: str, rest: str = "") -> str:
        """Such as `3 cards from the deck`, where `rest` is all after the noun."""
        number = self.value(count)
        if re.fullmatch(r"\d+( to \d+)?", number):
            return f"{number} {inflected(noun, int(number.split()[-1]))}{rest}"
        return f"{plural(noun)}{rest} (as many as {number})"

    def _last(self, tree: Syntax) -> str:
        return self._brackets.last(tree, self.items(tree))

    def _term(self, tree: Syntax) -> str:
        return self._brackets.term(tree, self.value(tree))

    def _whole_list(self, tree: Syntax) -> str:
        return self._brackets.whole_list(tree, self.items(tree))

    def _side(self, tree: Syntax) -> str:
        """One side of words such as `is` or `if`, which plainly end a sum."""
        is_sum = self._is(tree, "+", "-", "*", "/") and self.checked.type(tree) == NUMBER
        return closed(self.value(tree)) if is_sum else self.place(tree)

    def _arguments(self, args: Sequence[Syntax]) -> str:
        return series([self._brackets.last(arg, self.value(arg)) for arg in args])

    def _is(self, tree: Syntax, *operators: str) -> bool:
        tree = self.checked.pruned(tree)
        return isinstance(tree, syntax.Binary) and tree.operator in operators

    def _name(self, tree: syntax.Name) -> str:
        name = tree.text
        if isinstance(self.checked.expr(tree), ir.Const) and name not in self._ruleset.boards and name != "seats":
            return spaced(name)  # a number, a word or a label
        if name == "seats" and not self._brackets.is_whole(tree):
            return "all the players (in or out)"
        return _NAMES.get(name) or definite(name)

    def _arithmetic(self, tree: syntax.Binary) -> str:
        """A run of sums, or of lists that are put together, is read from the left and needs no brackets."""
        left, right = tree.left, tree.right
        if tree.operator == "without":
            return f"{self._whole_list(left)} except {self.inner(right)}"
        if tree.operator == "+" and self.checked.type(tree).is_many:
            start = self.value(left) if self._is(left, "+") else self._whole_list(left)
            return f"{start} together with {self._whole_list(right)}"
        start = self.value(left) if self._is(tree, "+", "-") and self._is(left, "+", "-") else self._term(left)
        return f"{start} {_SIGNS[tree.operator]} {self._term(right)}"

    def _cases(self, tree: Syntax) -> str:
        cases = []
        while isinstance(tree, syntax.IfElse):
            cases.append(f"{self._side(tree.then)} if {without_pause(self.holds(tree.condition))}")
            tree = self.checked.pruned(tree.otherwise)
        return f"{', '.join(cases)}, and otherwise {self._side(tree)}"

    def _field(self, tree: syntax.Field) -> str:
        name, base = _field_name(tree), self.checked.type(tree.base)
        if base.kind == "zone" and name in ("top", "bottom"):
            return f"the {name} {self.noun(tree.base)} of {self._brackets.last(tree.base, self.value(tree.base))}"
        if base.item.kind == "zone" and name in ("top", "bottom") and isinstance(tree.base, syntax.Field):
            zone, owners = _field_name(tree.base), tree.base.base
            whose = "" if self._brackets.is_whole(owners) else f" of {self._last(owners)}"
            return f"the {name} {self.noun(tree.base)} of each {zone}{whose}"
        if base.is_many:
            return f"the {name} of each {self.one(tree.base)}"
        owner = self._last(tree.base)
        is_name = isinstance(tree.base, syntax.Name | syntax.Field) or self._brackets.is_numbered(tree.base)
        return possessive(owner, name) if is_name or owner.startswith(("your ", "its ")) else f"the {name} of {owner}"

    def _call(self, tree: syntax.Call) -> str:
        name = tree.target.span.text
        if name in self._ruleset.formulas:
            return self._formula(name, tree.args)
        if name in self._ruleset.boards:
            return f"space {self._number(tree.args[0])} of the {spaced(name)}"
        if words := self._special_call(name, tree):
            return words
        if not (form := _CALLS.get((name, len(tree.args)))):
            return self._formula(name, tree.args)
        args = [self._last(arg) if form.endswith(f"{{{at}}}") else self.inner(arg) for at, arg in enumerate(tree.args)]
        return form.format(*args) + (f" of {self._last(tree.by)}" if tree.by else "")

    def _number(self, tree: Syntax) -> str:
        """For where only a figure reads well, as after `seat`."""
        words = self.value(tree)
        return words if words.isdecimal() else f"({words})"

    def _special_call(self, name: str, tree: syntax.Call) -> str:
        """The built-in functions whose words depend on what they are given."""
        match name, [self.checked.pruned(arg) for arg in tree.args]:
            case "count", [items] if self.checked.type(items).item == FLAG:
                return f"the number of {self._such_that(items, many=True)}"
            case "count", [items]:
                return f"the number of {self._any(items, self.noun(items), many=True)}"
            case "max" | "min", [items] if tree.by:
                key = self.inner(tree.by)
                key = key.removeprefix("its ") if key.startswith(("its ", "(")) else f"({key})"
                return f"the {self.noun(items)} with the {_EXTREMES[name]} {key} among {self._last(items)}"
            case "max" | "min", [one, other]:
                return (
                    f"{self._term(one)} or {self._term(other)}, whichever is {'greater' if name == 'max' else 'less'}"
                )
            case "sum" | "max" | "min", [syntax.Field() as field] if self.checked.type(field.base).is_many:
                return f"the {_EXTREMES[name]} {_field_name(field)} of {self._last(field.base)}"
            case "first" | "last" | "top" | "bottom", [items, count]:
                is_one = (self.checked.setting(count) or count.span.text) == "1"
                taken = self.quantity(count, self.noun(items), self._among_which(items, "", many=not is_one))
                return f"the {name} {taken.removeprefix('1 ')}"
            case "abs", [syntax.Binary(operator="-") as gap]:
                return f"the difference between {self._term(gap.left)} and {self._term(gap.right)}"
            case "abs", [number]:
                return f"{self._term(number)} without its sign"
            case "remainder", [number, divisor]:
                return f"what is left when {self._term(number)} is divided by {self._term(divisor)}"
            case "item", [items, number]:
                return f"number {self._number(number)} of {self._last(items)}"
            case "seat", [number]:
                return f"seat {self._number(number)}"
            case "random", [items]:
                return f"a random {self.one(items)}"
            case "roll", [count, *sides]:
                kind = f" with {self._number(sides[0])} sides" if sides else ""
                return f"a roll of {self.quantity(count, 'die', kind)}"
            case "next", [start, *way]:
                noun = "player" if self.checked.type(start) == PLAYER else "space"
                if not way:
                    return f"the next {noun} after {self._last(start)}"
                if self.checked.type(way[0]) == NUMBER:
                    return f"the {noun} {self._number(way[0])} on from {self._last(start)}"
                return f"the next space from {self.inner(start)} towards {self._last(way[0])}"
        return ""

    def _formula(self, name: str, args: Sequence[Syntax]) -> str:
        if not args:
            return definite(name)
        words = self._arguments(args)
        if self._has_namesake(name, args):
            return f"the result of {quoted(name)} for {words}"
        if words in ("you", "it") and not ends_in_preposition(name.removesuffix("_of")):
            return possessive(words, spaced(name.removesuffix("_of")))
        return f"the {spaced(name)}{'' if ends_in_preposition(name) else ' of'} {words}"

    def _has_namesake(self, formula: str, args: Sequence[Syntax]) -> bool:
        """Whether something else would read as the formula does, as `me.points` and `points_of(me)` would."""
        plain, owner = formula.removesuffix("_of"), self.checked.type(args[0])
        if plain != formula and plain in self._ruleset.formulas:
            return True
        built_in = _WORDS_FOR_LISTS if owner.is_many else _BUILT_IN_FIELDS
        return len(args) == 1 and (plain in built_in or (owner, plain) in self._fields)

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
        if self._holds_pieces(tree) or self._brackets.is_board(tree):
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
            noun = self.noun(tree.right)
            words = self.quantity(tree.left, noun, self._among_which(tree.right, "", many=True, word="from"))
            return words if spaced(name) == plural(noun) else f"{words}, as {definite(name)}"
        if isinstance(tree, syntax.ListOf):
            return f"{a(name)} ({series([self._last(item) for item in tree.items], 'or')})"
        return a(name) + self._among_which(tree, spaced(name), word="from", name=name)

    def _any(self, tree: Syntax, noun: str, many: bool = False, name: str = "") -> str:
        place = self._among_which(tree, noun, many, name=name)
        if many and not name and (listed := _PLURAL_LIST.fullmatch(place)):
            # `the number of recruits`, not `of cards among the recruits`. But a bare `cards` is all that there are.
            return f"the {listed[1]}" if listed[1].startswith(plural(noun)) else listed[1]
        return (plural(noun) if many else noun) + place

    def _among_which(
        self, tree: Syntax, noun: str, many: bool = False, word: str = "", name: str = "", also: Sequence[_Test] = ()
    ) -> str:
        """What follows the noun to say which items are meant. `word` is in place of `in` or `among`."""
        source, tests = self._sifted(tree, name)
        if tests or also:
            return self._within(source, noun, word, is_last=False) + self._which([*tests, *also], many)
        if isinstance(source, syntax.Binary) and source.operator == "without":
            return f"{self._within(source.left, noun, word, is_last=False)} except {self.inner(source.right)}"
        return self._within(source, noun, word, is_last=True)

    def _within(self, tree: Syntax, noun: str, word: str, is_last: bool) -> str:
        tree = self.checked.pruned(tree)
        bracketed = self._brackets.last if is_last else self._brackets.whole_list
        match tree:
            case syntax.Binary(operator="to"):
                return f" from {self.value(tree)}"
            case syntax.Name() if self._brackets.is_board(tree):
                return f" on the {spaced(tree.text)}"
            case syntax.Field() if self._holds_pieces(tree) and self._brackets.is_whole(tree.base):
                return f" {word or 'in'} any {_field_name(tree)}"
        if self._brackets.is_whole(tree) and noun in (self.noun(tree), ""):
            return ""
        if self._holds_pieces(tree):
            words = re.sub(r"^(the [\w ]+? of) each ", r"\1 any ", self.value(tree))
            return f" {word or 'in'} {bracketed(tree, words)}"
        words = bracketed(tree, self.items(tree))
        is_told_by_noun = noun not in ("", self.noun(tree)) and words == f"the {plural(noun)}"
        return "" if is_told_by_noun else f" {word or 'among'} {words}"

    def _sifted(self, tree: Syntax, name: str = "") -> tuple[Syntax, list[_Test]]:
        """The list under any number of `where`s, and their conditions. `name` stands for the item, as `it` does."""
        tree = self.checked.pruned(tree)
        if not isinstance(tree, syntax.Where):
            return tree, []
        source, tests = self._sifted(tree.source, name)
        return source, [*tests, _Test(tree.condition, True, ("it", definite(name)) if name else ("it",))]

    def _which(self, tests: Sequence[_Test], many: bool) -> str:
        """Conditions on the items as a relative clause: `whose rank is A and that is face up`."""
        joiner, clauses, subjects = "and", [], []
        for test in tests:
            word, own = self._clauses(test.condition, test.true)
            if len(tests) == 1:
                joiner = word
            elif word == "or":
                own = [f"({_junction(word, own)})"]
            clauses += own
            subjects += [test.subjects] * len(own)
        relatives = (relative(*pair, many) for pair in zip(set_apart(clauses), subjects, strict=True))
        return " " + f" {joiner} ".join(relatives)

    def _such_that(self, flags: Syntax, many: bool = False, true: bool = True) -> str:
        """The items behind a list of conditions, for which those hold or don't."""
        # In a relative clause, an `it` from further out would be taken for the item.
        if isinstance(flags, syntax.ForEach) and "it" not in names_in(flags.item):
            name, source = flags.binding.name.text, flags.binding.source
            test = _Test(flags.item, true, (definite(name),))
            noun = plural(name) if many else spaced(name)
            return noun + self._among_which(source, spaced(name), many, name=name, also=[test])
        if isinstance(flags, syntax.Field) and self.checked.type(flags.base).is_many:
            quality = relative(has_quality("it", False, flags.name.text, true), ["it"], many)
            noun = self.noun(flags.base)
            return f"{plural(noun) if many else noun}{self._within(flags.base, noun, '', is_last=False)} {quality}"
        quality = relative("it is true" if true else "it is false", ["it"], many)
        return f"{'conditions' if many else 'condition'} among {self._whole_list(flags)} {quality}"

    def _holds_pieces(self, tree: Syntax) -> bool:
        return self.checked.type(tree).leaf.kind == "zone"

    # Conditions

    def holds(self, tree: Syntax, true: bool = True) -> str:
        """A clause that says that the condition holds, or that it doesn't."""
        return _junction(*self._clauses(tree, true))

    def _as_one_clause(self, tree: Syntax, true: bool = True) -> str:
        word, clauses = self._clauses(tree, true)
        return closed(clauses[0]) if len(clauses) == 1 else f"({_junction(word, clauses)})"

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
            clauses += inner if inner_word == word or len(inner) == 1 else [f"({_junction(inner_word, inner)})"]
        return word, clauses

    def _clause(self, tree: Syntax, true: bool) -> str:
        match tree:
            case syntax.Binary(operator=sign) if sign in _OPPOSITES:
                return self._compared(_OPPOSITES[sign], tree.left, tree.right, not true)
            case syntax.Binary():
                return self._compared(tree.operator, tree.left, tree.right, true)
            case syntax.Field():
                return has_quality(self.place(tree.base), self._is_plural(tree.base), tree.name.text, true)
            case syntax.IfElse():
                then, otherwise = self._as_one_clause(tree.then, true), self._as_one_clause(tree.otherwise, true)
                return f"({then} if {without_pause(self.holds(tree.condition))}, and otherwise {otherwise})"
            case syntax.Supposing():
                return f"{self._as_one_clause(tree.value, true)}, supposing {self.use(tree.effect)}"
            case syntax.Call(args=(arg,)) if tree.target.span.text not in self._ruleset.formulas:
                if words := self._test(tree.target.span.text, self.checked.pruned(arg), true):
                    return words
        target, args = (tree.target, tree.args) if isinstance(tree, syntax.Call) else (tree, ())
        name = target.span.text
        if len(args) == 1 and name.startswith(("is_", "has_", "can_")) and not self._has_namesake(name, args):
            return has_quality(self.place(args[0]), self._is_plural(args[0]), name, true)
        return f"{quoted(name)} {'holds' if true else 'does not hold'}{self.handed(args)}"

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
        return self._says(left, "is", _COMPARISONS[sign][not true] + self._side(right))

    def _among(self, item: Syntax, items: Syntax, true: bool) -> str:
        not_ = "" if true else "not "
        if isinstance(items, syntax.ListOf) and items.items:
            words = series([self._last(one) for one in items.items], "or")
            return self._says(item, "is", f"{not_}one of {words}" if len(items.items) > 1 else not_ + words)
        if isinstance(items, syntax.Binary) and items.operator == "to":
            return self._says(item, "is", f"{not_}from {self.value(items)}")
        if self._holds_pieces(items):
            return self._says(item, "is", not_ + self._among_which(items, "").lstrip())
        if isinstance(items, syntax.Field) and self.checked.type(items.base).is_many:
            noun = self.noun(items.base)
            one = noun + self._within(items.base, noun, "", is_last=False)
            return f"{self._there_is(one, true)} with {self._side(item)} as its {_field_name(items)}"
        return self._says(item, "is", f"{not_}among {self._last(items)}")

    def _test(self, name: str, arg: Syntax, true: bool) -> str:
        """A built-in function that gives a flag."""
        is_conditions = self.checked.type(arg).item == FLAG
        match name:
            case "can":
                return f"you {'can' if true else 'cannot'} choose {self.use(arg)}"
            case "same" if isinstance(arg, syntax.Field) and self.checked.type(arg.base).is_many:
                return f"{self.inner(arg.base)} {'all' if true else 'do not all'} have the same {_field_name(arg)}"
            case "same":
                return f"{self.inner(arg)} {'all match' if true else 'do not all match'}"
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
        return agreeing(self._side(subject), self._is_plural(subject), f"{verb} {rest}")

    def _is_plural(self, tree: Syntax) -> bool:
        tree = self.checked.pruned(tree)
        match tree:
            case syntax.Name(text=name) | syntax.Field(name=syntax.Name(text=name)):
                return name == "me" or (looks_plural(name) and not isinstance(self.checked.expr(tree), ir.Const))
            case syntax.Call(target=syntax.Name(text=name)) if name in self._ruleset.formulas:
                return looks_plural(name.removesuffix("_of"))
        return self.checked.type(tree).kind == "list"


def _junction(word: str, clauses: Sequence[str]) -> str:
    return clauses[0] if len(clauses) == 1 else f" {word} ".join(set_apart(clauses))


def _fields(ruleset: Ruleset) -> set[tuple[Type, str]]:
    """The names that a ruleset lets follow a dot, each with the type of what has it."""
    fields = {(stored.per, stored.name) for stored in (*ruleset.zones, *ruleset.counters) if stored.per}
    for kind, things in (("piece", ruleset.components), ("cell", ruleset.boards)):
        fields |= {(Type(kind, owner), name) for owner, thing in things.items() for name in thing.fields}
    return fields


def _field_name(tree: syntax.Field) -> str:
    return "space" if tree.name.text == "cell" else spaced(tree.name.text)
