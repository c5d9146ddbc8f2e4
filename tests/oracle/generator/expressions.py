"""Writes expressions of a wanted type, by filling the holes in forms."""

import re
from itertools import count
from typing import NamedTuple

from oracle.generator.forms import BRANCHES, ITEMS, LEAVES, form

_HOLE = re.compile(r"(?<!\$)\{(\w+)(?: (it|x) (\w+))?\}")


class Scope(NamedTuple):
    """The locals and their types, and what may be used: `me`, `chance`, `can`, `asking`, `leaving`."""

    may: frozenset[str] = frozenset()
    names: tuple[tuple[str, str], ...] = ()
    settable: tuple[tuple[str, str], ...] = ()

    def bind(self, name, type_, is_settable=False):
        names = (*(pair for pair in self.names if pair[0] != name), (name, type_))
        return self._replace(names=names, settable=self.settable + ((name, type_),) * is_settable)

    def allowing(self, *words):
        return self._replace(may=self.may | set(words))

    def barring(self, *words):
        return self._replace(may=self.may - set(words))


class Callable(NamedTuple):
    """A formula, an effect, an action or a group. `needs` is what a scope must allow for it to be called."""

    name: str
    takes: tuple[str, ...]
    needs: frozenset[str]
    gives: str = ""


class Writer:
    def __init__(self, chance, table):
        self.chance, self.table = chance, table
        self.risk = chance.choice([0, 0, 0.01, 0.03, 0.1, 0.3])  # how often a risky form is let through
        self.depth = chance.choice([1, 2, 2, 3])
        self.formulas, self.effects, self.actions = [], [], []
        self._numbers = count(1)

    def fresh(self, stem):
        return f"{stem}{next(self._numbers)}"

    def sometimes(self, share):
        return self.chance.random() < share

    def pick(self, forms, scope):
        """One of the forms that may be used there, if there is one."""
        may, is_daring = scope.may | self.table.features, self.sometimes(self.risk)
        fitting = [one for one in forms if one.needs <= may and (is_daring or not one.is_risky)]
        risky = [one for one in fitting if one.is_risky]
        return self.chance.choice(risky or fitting).text if fitting else None

    def one_of(self, texts, scope, depth=None):
        return self.fill(self.pick([form(text) for text in texts], scope), scope, depth)

    def expression(self, type_, scope, depth=None):
        """Below depth 0 nothing is called, and below -1 it is a constant if it can be."""
        depth = self.depth if depth is None else depth
        if depth >= 0 and self.sometimes(0.3) and (text := self._call(type_, scope, depth - 1)):
            return text
        if depth < -1 and type_ in _CONSTANTS:
            return self.chance.choice(_CONSTANTS[type_])
        if depth <= 0 or self.sometimes(0.15):
            return self._leaf(type_, scope)
        item = type_ if type_ in ITEMS else None
        general = [] if item is None or type_.endswith("s") else BRANCHES["T"]
        if type_[:-1] in ITEMS and type_.endswith("s"):
            item, general = type_[:-1], BRANCHES["Ts"]
        if general and self.sometimes(0.55 if type_.endswith("s") else 0.2):
            return self.fill(self.pick(general, scope), scope, depth - 1, item)
        text = self.pick(BRANCHES[type_], scope)
        return self.fill(text, scope, depth - 1) if text else self._leaf(type_, scope)

    def fill(self, text, scope, depth=None, item=None):
        types = {"T": item or self.chance.choice(ITEMS), "U": self.chance.choice(ITEMS)}
        fresh = self.fresh("x") if "{x}" in text else None

        def filled(hole):
            if hole[1] == "x":
                return fresh
            wanted, bound = (types.get(word[0], word[0]) + word[1:] for word in (hole[1], hole[3] or "?"))
            inside = scope.bind("it" if hole[2] == "it" else fresh, bound) if hole[2] else scope
            if hole[2] == "x" and text[: hole.start()].endswith("where "):
                inside = inside.bind("it", bound)
            is_shallow = hole[2] and depth is not None and depth <= 0  # a loop's body should have something to do
            return self.expression(wanted, inside, int(self.sometimes(0.6)) if is_shallow else depth)

        return _HOLE.sub(filled, text)

    def _leaf(self, type_, scope):
        """A plain value, and by choice one that comes from a local."""
        near = [name + field for name, held in scope.names for field in _FROM_A_LOCAL.get((held, type_), ())]
        near += [name for name, held in scope.names if held == type_] * 2
        if near and self.sometimes(0.6):
            text = self.chance.choice(near)
            return f"({text})" if " " in text else text
        return self.pick(LEAVES[type_], scope)

    def _call(self, type_, scope, depth):
        kind = self.chance.choice(["formula"] * 6 + ["supposing", "can"])
        if kind == "formula":
            return self._formula_calls(type_, scope, depth)
        if kind == "can":
            action = type_ == "flag" and {"me", "can"} <= scope.may and self.call(self.actions, scope, depth)
            return action and f"can({action})"
        plain = scope.barring("chance", "asking", "leaving", "can")
        effect = type_ in ITEMS and depth >= 0 and self.call(self.effects, plain, depth - 1, brackets=True)
        return effect and f"({self.expression(type_, plain, depth)} supposing {effect})"

    def _formula_calls(self, type_, scope, depth):
        """A call of a formula, or two calls of one that an optimiser might take for the same."""
        fitting = [one for one in self.formulas if one.needs <= scope.may and type_ in (one.gives, "number", "flag")]
        if not fitting:
            return None
        formula = self.chance.choice([one for one in fitting if one.gives == type_] * 3 + fitting)
        if formula.gives == type_ and self.sometimes(0.7):
            return self.call_of(formula, scope, depth)
        one, other = (self.call_of(formula, scope, self.chance.choice([-1, -2])) for _ in range(2))
        if type_ == "flag":
            return f"({one} {self.chance.choice(['==', '!='])} {other})"
        if type_ != formula.gives:
            return f"count(distinct([{one}, {other}]))"
        return f"({one} + {other})" if type_ == "number" or type_.endswith("s") else one

    def formula_twice(self, scope):
        """Two calls of one formula, with plain values."""
        fitting = [one for one in self.formulas if one.needs <= scope.may and one.takes]
        formula = fitting and self.chance.choice(fitting)
        return formula and ", ".join(self.call_of(formula, scope, -2) for _ in range(2))

    def call(self, callables, scope, depth=None, brackets=False):
        fitting = [one for one in callables if one.needs <= scope.may]
        return self.call_of(self.chance.choice(fitting), scope, depth, brackets) if fitting else None

    def call_of(self, target, scope, depth=None, brackets=False):
        args = ", ".join(self.expression(type_, scope, depth) for type_ in target.takes)
        return f"{target.name}({args})" if args or brackets else target.name


_CONSTANTS = {
    "number": ["0", "1", "2", "5"],
    "card": ["ace", "last(every card)"],
    "player": ["seat(1)", "last(seats)"],
    "cell": ["board(1)", "board(2)"],
    "flag": ["true", "false"],
    "numbers": ["[1]", "[2, 0]"],
    "cards": ["[ace]", "(every card)"],
}
_FROM_A_LOCAL = {
    ("card", "number"): [".rank"],
    ("card", "flag"): [".wild", ".rank > 1", ".suit == trump"],
    ("card", "suit"): [".suit"],
    ("card", "numbers"): [".pips"],
    ("player", "number"): [".gold", ".number"],
    ("player", "flag"): [".used", " == chief", ".gold > 1"],
    ("player", "cards"): [".hand"],
    ("player", "zone"): [".hand"],
    ("cell", "number"): [".height"],
    ("cell", "flag"): [".ruler == none", " != spot"],
    ("cell", "cards"): [".pile"],
    ("cell", "zone"): [".pile"],
    ("cell", "cells"): [".neighbours"],
    ("suit", "flag"): [" != trump"],
    ("number", "flag"): [" > 1", " != pot"],
}
