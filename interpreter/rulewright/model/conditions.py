"""Works out, without playing, whether conditions can hold together.

A condition is put in disjunctive normal form: a list of cases, each of which limits some expressions to some values.
What isn't understood is taken to be free to go either way. So an empty list proves that the condition never holds,
and any other list says only that it may.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from itertools import product
from typing import Any

from rulewright.language.builtins import builtin, numbers
from rulewright.language.definitions import definition_of
from rulewright.language.types import FLAG, TEXT
from rulewright.model import ir
from rulewright.model.reach import Reach
from rulewright.model.ruleset import Ruleset
from rulewright.model.sameness import fingerprint
from rulewright.model.traits import Trait, applies, has

# Flags, words, players, pieces and cells are all numbers, so a set of values is some ranges, in rising order.
Values = tuple[range, ...]
Case = dict[Hashable, Values]  # by the fingerprint of an expression
Cases = list[Case]
_Flags = Mapping[ir.Local, tuple[Cases, Cases]]  # for each local flag, when it is false and when it is true

ALWAYS: Cases = [{}]
_MOST_CASES = 64
_ENDLESS = 2**40
_NONE = 1 - _ENDLESS  # stands for `none`, below every number
_EQUAL, _LESS, _GREATER = map(definition_of, (numbers.equal, numbers.less, numbers.greater))
_OPPOSITES = {
    definition_of(numbers.unequal): _EQUAL,
    definition_of(numbers.at_least): _LESS,
    definition_of(numbers.at_most): _GREATER,
}


def both(these: Cases, those: Cases) -> Cases:
    """The cases in which two conditions hold together."""
    if len(these) * len(those) > _MOST_CASES:
        return min(these, those, key=len)  # which holds all the true cases, and some more
    found = []
    for this, that in product(these, those):
        shared = {subject: _common(this[subject], values) for subject, values in that.items() if subject in this}
        if all(shared.values()):
            found.append(this | that | shared)
    return found


def either(these: Cases, those: Cases) -> Cases:
    return these + those if len(these) + len(those) <= _MOST_CASES else ALWAYS


class Conditions:
    """Finds the cases of one ruleset's conditions, all taken to be tested on the same table."""

    def __init__(self, ruleset: Ruleset, renamed: Mapping[ir.Local, Hashable] | None = None) -> None:
        """Locals that are `renamed` alike are taken to have one value."""
        self.ruleset, self.reach, self.renamed = ruleset, Reach(ruleset), renamed
        self._tests: dict[ir.Expr, tuple[Cases, Cases]] = {}

    def cases(self, condition: ir.Expr | None, holds: bool = True) -> Cases:
        """When it holds, or else when it doesn't. Having no condition is the same as `true`."""
        if condition is None:
            return ALWAYS if holds else []
        return self._split(condition, {})[holds]

    def may_differ(self, one: ir.Expr, other: ir.Expr) -> Cases:
        """When one condition holds and the other doesn't."""
        (no, yes), (other_no, other_yes) = self._split(one, {}), self._split(other, {})
        return either(both(yes, other_no), both(no, other_yes))

    def _split(self, condition: ir.Expr, flags: _Flags) -> tuple[Cases, Cases]:
        """When it is false, and when it is true."""
        match condition:
            case ir.Const():
                return ([], ALWAYS) if condition.value else (ALWAYS, [])
            case ir.Var() if condition.local in flags:
                return flags[condition.local]
            case ir.Let() if condition.local.type == FLAG:
                return self._split(condition.body, {**flags, condition.local: self._split(condition.value, flags)})
            case ir.Apply() if has(condition.function, Trait.NEGATES):
                no, yes = self._split(condition.args[0], flags)
                return yes, no
            case ir.Logic():
                no, yes = self._split(condition.left, flags)
                right_no, right_yes = self._split(condition.right, flags)
                if condition.operator == "and":
                    return either(no, right_no), both(yes, right_yes)
                return both(no, right_no), either(yes, right_yes)
            case ir.IfElse():
                no, yes = self._split(condition.condition, flags)
                then, otherwise = self._split(condition.then, flags), self._split(condition.otherwise, flags)
                return (
                    either(both(yes, then[False]), both(no, otherwise[False])),
                    either(both(yes, then[True]), both(no, otherwise[True])),
                )
        if condition not in self._tests:
            self._tests[condition] = self._test(condition)
        return self._tests[condition]

    def _test(self, test: ir.Expr) -> tuple[Cases, Cases]:
        """The same, for a condition that is not made of others."""
        if self.reach.find([test], ir.is_chance):
            return ALWAYS, ALWAYS
        subject, outcomes = self._outcomes(test)
        if not outcomes:
            return _opaque(test, self.renamed)
        no, yes = (_joined(values for values, outcome in outcomes if outcome == holds) for holds in (False, True))
        key = fingerprint(subject, self.renamed)
        return [{key: no}] if no else [], [{key: yes}] if yes else []

    def _outcomes(self, test: ir.Expr) -> tuple[ir.Expr, list[tuple[range, bool]]]:
        """For a test of one thing against constants: that thing, and what each of its values makes of the test."""
        subject, constants = test, []
        if applies(test, Trait.COMPARES, Trait.TESTS_MEMBERSHIP):
            varying = [arg for arg in test.args if not isinstance(arg, ir.Const)]
            if len(varying) != 1:
                return test, []
            subject = varying[0]
            for arg in (arg for arg in test.args if isinstance(arg, ir.Const)):
                constants += arg.value if isinstance(arg.value, list) else [arg.value]
        if isinstance(subject, ir.Lookup):
            index = subject.index
            component = self.ruleset.components.get(index.type.name) if index.type.kind == "piece" else None
            places = component.pieces if component else range(len(subject.table))
            return index, [(range(n, n + 1), _outcome(test, subject.table[n])) for n in places]
        if subject is test or subject.type.is_many or subject.type in (FLAG, TEXT):
            return test, []
        # The outcome can change only at a constant, so one value speaks for each stretch between them.
        edges = {_NONE, _NONE + 1, _ENDLESS, *(n + step for n in constants if n is not None for step in (0, 1))}
        stretches = list(map(range, sorted(edges), sorted(edges)[1:]))
        return subject, [(one, _outcome(test, None if one.start == _NONE else one.start)) for one in stretches]


def _outcome(test: ir.Expr, value: Any) -> Any:
    """What the test gives if the one thing that varies in it has this value. None if that is a fault."""
    if not isinstance(test, ir.Apply):
        return value
    assert test.function.run
    try:
        return test.function.run(*(arg.value if isinstance(arg, ir.Const) else value for arg in test.args))
    except TypeError:
        return None


def _opaque(test: ir.Expr, renamed: Mapping[ir.Local, Hashable] | None) -> tuple[Cases, Cases]:
    """A test that is known only to agree with itself, and to disagree with its opposite."""
    key, is_opposite = fingerprint(test, renamed), False
    if isinstance(test, ir.Apply):
        form, args = test.function, tuple(fingerprint(arg, renamed) for arg in test.args)
        if has(test.function, Trait.COMPARES, Trait.TESTS_MEMBERSHIP):
            is_opposite, form = form in _OPPOSITES, _OPPOSITES.get(form, form)
            if form is _GREATER:
                form, args = _LESS, args[::-1]
            key = (form, frozenset(args) if form is _EQUAL else args)
        elif test.function in (builtin("empty"), builtin("some", "list of T")):
            key, is_opposite = ("some", args), test.function is builtin("empty")
    no: Cases = [{key: (range(0, 1),)}]
    yes: Cases = [{key: (range(1, 2),)}]
    return (yes, no) if is_opposite else (no, yes)


def _joined(stretches: Iterable[range]) -> Values:
    joined: list[range] = []
    for one in stretches:
        if joined and joined[-1].stop == one.start:
            joined[-1] = range(joined[-1].start, one.stop)
        else:
            joined.append(one)
    return tuple(joined)


def _common(these: Values, those: Values) -> Values:
    found, here, there = [], 0, 0
    while here < len(these) and there < len(those):
        this, that = these[here], those[there]
        if shared := range(max(this.start, that.start), min(this.stop, that.stop)):
            found.append(shared)
        if this.stop < that.stop:
            here += 1
        else:
            there += 1
    return tuple(found)
