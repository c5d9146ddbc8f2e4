"""Any text gives a ruleset or problems, and a compiled expression means what a plain evaluator says."""

import operator
import random
from contextlib import suppress
from itertools import product

import pytest
from checking.sample import CONDITION, GAME, STEP, edited
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright
from rulewright.language.parser import parse
from rulewright.language.syntax import RESERVED, STEP_WORDS
from rulewright.model.names import Scope
from rulewright.problems import Problems, SourceFile, Span
from rulewright.runtime.interface import engine_of, slots_of
from rulewright.source.nodes import Scalar
from support import texts, write_ruleset

seeded = settings(derandomize=True, deadline=None, database=None)
WORDS = [*sorted(RESERVED), *STEP_WORDS, *"()[].,+-*/<=", "==", "+=", "1", "me", "card", "deck", "pot", "count", "it"]
soup = st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join) | st.text(max_size=20)


def scalar(text):
    return Scalar(text, Span(SourceFile("typed", text), 0, len(text)))


@settings(seeded, max_examples=150)
@given(soup, st.sampled_from(["expression", "step", "binding"]))
def test_any_text_parses_or_is_one_problem_inside_it(text, start):
    problems = Problems()
    tree = parse(scalar(text), start, problems)
    assert len(problems.in_order()) == (tree is None)
    assert all(0 <= problem.span.start <= len(text) for problem in problems.in_order())


@settings(seeded, max_examples=30)
@given(st.sampled_from([CONDITION, STEP, "every card", "{start: 0}", "[play, rest]", GAME]), soup)
def test_any_text_in_a_ruleset_gives_a_game_or_a_ruleset_error(tmp_path_factory, old, new):
    with suppress(rulewright.RulesetError):
        assert rulewright.load(edited(tmp_path_factory.getbasetemp(), old, new)).id == "trial"


class Failed(Exception):
    pass


def bounded(number):
    if not -(2**31) <= number < 2**31:
        raise Failed
    return number


def strict(function):
    """The meaning of a form that works out all of its parts first."""
    return lambda it, *parts: function(*(part(it) for part in parts))


def arithmetic(function):
    return strict(lambda a, b: bounded(function(a, b)))


# By the type that it gives: how a form is written, the types of its parts, and its meaning. A capital binds `it`.
FORMS = {
    "n": [
        ("({} + {})", "nn", arithmetic(operator.add)),
        ("({} - {})", "nn", arithmetic(operator.sub)),
        ("({} * {})", "nn", arithmetic(operator.mul)),
        ("({} / {})", "nn", arithmetic(operator.floordiv)),
        ("remainder({}, {})", "nn", arithmetic(operator.mod)),
        ("max({}, {})", "nn", strict(max)),
        ("abs({})", "n", strict(abs)),
        ("({} if {} else {})", "nfn", lambda it, a, c, b: a(it) if c(it) else b(it)),
        ("count({})", "l", strict(len)),
        ("sum({})", "l", strict(lambda items: bounded(sum(items)))),
        ("first({})", "l", strict(lambda items: items[0])),
        ("min({})", "l", strict(min)),
        ("max({} by {})", "lN", lambda it, items, key: max(items(it), key=key)),
        ("min({} by {})", "lN", lambda it, items, key: min(items(it), key=key)),
        ("twice({})", "n", strict(lambda n: bounded(n + n))),
    ],
    "f": [
        ("({} < {})", "nn", strict(operator.lt)),
        ("({} == {})", "nn", strict(operator.eq)),
        ("({} in {})", "nl", strict(lambda item, items: item in items)),
        ("({} and {})", "ff", lambda it, a, b: a(it) and b(it)),
        ("({} or {})", "ff", lambda it, a, b: a(it) or b(it)),
        ("(not {})", "f", strict(operator.not_)),
        ("({} if {} else {})", "fff", lambda it, a, c, b: a(it) if c(it) else b(it)),
        ("empty({})", "l", strict(operator.not_)),
        ("some({})", "l", strict(bool)),
        ("same({})", "l", strict(lambda items: len(set(items)) < 2)),
        ("all({} for it in {})", "Fl", lambda it, test, items: all([test(item) for item in items(it)])),  # noqa: C419
        ("is_marked({})", "n", strict(lambda n: n > 6 or n in [5, -1, 0])),
    ],
    "l": [
        ("[{}, {}]", "nn", strict(lambda *items: list(items))),
        ("({} + {})", "ll", strict(operator.add)),
        ("({} without {})", "ln", strict(lambda items, gone: [item for item in items if item != gone])),
        ("({} where {})", "lF", lambda it, items, test: [item for item in items(it) if test(item)]),
        ("({} for it in {})", "Nl", lambda it, each, items: [each(item) for item in items(it)]),
        ("sorted({})", "l", strict(sorted)),
        ("sorted({} by {})", "lN", lambda it, items, key: sorted(items(it), key=key)),
        ("reversed({})", "l", strict(lambda items: items[::-1])),
        ("distinct({})", "l", strict(lambda items: list(dict.fromkeys(items)))),
    ],
}
# Counters can't be folded before play, as the numbers and the option can.
LEAVES = {
    "n": {"0": 0, "2": 2, "-3": -3, "size": 4, "gold": 7, "debt": -2, "hoard": 50_000},
    "f": {"true": True, "lit": True, "dark": False},
    "l": {"(1 to 3)": [1, 2, 3], "(-1 to 5)": [-1, 0, 1, 2, 3, 4, 5], "marks": [5, -1, 5, 0]},
}
TABLE = """
options: {size: {default: 4}}
counters:
  gold: {start: 7}
  debt: {start: -2}
  hoard: {start: 50000}
  lit: {start: true}
  dark: {start: false}
  marks: {start: [5, -1, 5, 0]}
formulas:
  twice: {takes: {n: number}, is: n + n}
  is_marked: {takes: {n: number}, is: n > 6 or some(marks where it == n)}
phases: {main: {turns: forever, offer: wait}}
actions: {wait: {}}
endings: {done: {when: dark, outcome: draw}}
"""


def expression(chooser, type_, depth, has_it=False):
    """Its text, and its value as a function of `it`."""
    if depth == 0 or chooser.random() < 0.15:
        if has_it and type_ == "n" and chooser.random() < 0.5:
            return "it", lambda it: it
        text, value = chooser.choice(list(LEAVES[type_].items()))
        return text, lambda _: value
    form, types, meaning = chooser.choice(FORMS[type_])
    parts = [expression(chooser, part.lower(), depth - 1, has_it or part.isupper()) for part in types]
    return form.format(*(text for text, _ in parts)), lambda it: meaning(it, *(value for _, value in parts))


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    return rulewright.load(write_ruleset(tmp_path_factory.mktemp("table"), TABLE)).start(seed=1)


def disagreement(state, seed):
    chooser = random.Random(seed)
    text, value = expression(chooser, chooser.choice("nfl"), 4)
    try:
        wanted = value(None)
    except (Failed, ZeroDivisionError, IndexError, ValueError):
        return None  # a loop that stops early may never come to the part that fails
    engine = engine_of(state)
    with engine.checked.names.reporting_to(Problems()) as problems:
        checked = engine.checked.checker.read(scalar(text), Scope())
    errors = [one for one in problems.in_order() if one.severity == "error"]  # a random expression may well be silly
    found = errors or engine.evaluator.evaluate(checked, slots_of(state))
    return None if found == wanted else (text, wanted, found)


@settings(seeded, max_examples=150)
@given(st.integers(0, 2**32))
def test_a_compiled_expression_has_the_value_that_the_evaluator_gives(state, seed):
    assert disagreement(state, seed) is None


def listed_and_expected(folder, seed):
    """The moves of an action with two choices and two requirements, which read one choice or the other or neither."""
    chooser = random.Random(seed)
    (items, values), (others, other_values) = (expression(chooser, "l", depth) for depth in (2, 1))
    (first, first_holds), (second, second_holds) = (expression(chooser, "f", 3, has_it=True) for _ in range(2))
    way = chooser.choice([1, -1])
    try:
        first_holds(1), second_holds(1)  # one that reads no choice is tested even if there is nothing to choose
        kept = [it for it in values(None) if first_holds(it) and second_holds(it)]
        pairs = product(*[kept, other_values(None)][::way])
    except (Failed, ZeroDivisionError, IndexError, ValueError):
        return [], []
    choices = ", ".join([f'it: "{items}"', f'other: "{others}"'][::way])
    action = f'pick: {{choose: {{{choices}}}, requires: {{first: "{first}", second: "{second}"}}}}'
    rules = TABLE.replace("offer: wait", "offer: [wait, pick]").replace("wait: {}", f"wait: {{}}, {action}")
    expected = ["wait", *(f"pick {a} {b}" for a, b in dict.fromkeys(pairs))]
    return texts(rulewright.load(write_ruleset(folder, rules)).start()), expected


@settings(seeded, max_examples=25)
@given(st.integers(0, 2**32))
def test_the_legal_moves_are_those_that_the_evaluator_allows(tmp_path_factory, seed):
    listed, expected = listed_and_expected(tmp_path_factory.getbasetemp(), seed)
    assert listed == expected
