"""A definition's body, its quicker form for CPython and its low IR must all give the same."""

from __future__ import annotations

import inspect
import random

import pytest

import rulewright
from rulewright.backends.python.printer import Globals, PrintedFunction
from rulewright.compiler.lir import build
from rulewright.compiler.lir.nodes import Location
from rulewright.compiler.lir.subset import OutsideSubset, function_of
from rulewright.compiler.lir.types import ANY, FLAG, INT, RECORD, list_type
from rulewright.compiler.lir.verify import verify
from rulewright.language.builtins import flow, lists, ordering, pieces
from rulewright.language.definitions import DEFINED, Builtin, definition_of
from rulewright.language.geometry import Network
from rulewright.language.slots import WHERE
from rulewright.language.tiling import Feature, Occupancy, Tiling
from rulewright.language.values import Fault
from rulewright.model.layout import layout_of
from rulewright.problems import NOWHERE
from rulewright.runtime.interface import checked_of

RULESET = checked_of(rulewright.load("tic-tac-toe")).ruleset
BOARD = next(iter(RULESET.boards.values())).geometry
NETWORK = Network(BOARD.size, [list(ends) for ends in BOARD.paths[::2]])
FACES = [[Feature("", 0, (0, 2)), Feature("", 1, (1, 3))], [Feature("", 0, (0,)), Feature("", 1, (1, 2, 3))]]
TILING = Tiling(BOARD, [0, 2, 4, 6], FACES, WHERE, WHERE)
IN_SUBSET = [definition for definition in DEFINED if not definition.is_host]
FOR_RULES = [definition for definition in IN_SUBSET if definition.signature and definition.run]


def label(definition):
    return definition.body.__name__


def low_type(note):
    if note.startswith("list["):
        return list_type(low_type(note[5:-1]))
    return {"bool": FLAG, "Record": RECORD, "Any": ANY, "Before": ANY}.get(note, INT)


def in_low_ir(definition):
    fixed = {"Slots": build.STATE, "StateLayout": build.const(layout_of(RULESET)), "Geometry": build.const(BOARD)}
    fixed["Network"] = build.const(NETWORK)
    fixed |= {"Tiling": build.const(TILING), "Occupancy": build.const(Occupancy(BOARD, [WHERE], [0], 99))}
    notes = [param.annotation for param in inspect.signature(definition.body).parameters.values()]
    return function_of(definition, [fixed.get(note) or low_type(note) for note in notes], Location(NOWHERE, None, {}))


def compiled(definition):
    namespace = Globals({})
    printed = PrintedFunction(in_low_ir(definition), namespace)
    exec(printed.source, namespace.values)
    return lambda *args: namespace.values[printed.name](
        None, *(arg for arg in args if arg not in (BOARD, NETWORK, TILING))
    )


def any_value(kind, chooser, length):
    if kind.startswith("list of ") or kind == "by":
        inner = kind.removeprefix("list of ") if kind != "by" else "number"
        return [any_value(inner, chooser, chooser.randrange(4)) for _ in range(length)]
    if kind == "flag":
        return chooser.random() < 0.5
    if kind == "shape":
        return [[[0, 0]], [[0, 0, 1, 0], [0, 0, 0, 1]], [[0, 0, 1, -1, 1, 0], [0, 0, 0, 1, 1, 1]]]
    if kind in ("tile", "orientation"):
        return chooser.randrange(2 if kind == "tile" else 3)
    if kind in ("cell", "edge", "direction"):
        return chooser.choice(list(BOARD.directions) if kind == "direction" else range(BOARD.size))
    return None if chooser.random() < 0.05 else chooser.randint(-2, 5)


def outcome(function, args):
    try:
        return repr(function(*args))
    except (Fault, TypeError, ValueError, IndexError, ZeroDivisionError):
        return "a fault"


@pytest.mark.parametrize("definition", IN_SUBSET, ids=label)
def test_a_body_is_in_the_subset_and_well_typed(definition):
    verify(in_low_ir(definition))


def calls_python(number: int) -> int:
    return min(number, 3)


def reads_past_a_block(number: int) -> int:
    if number > 0:
        found = 1
    return found


@pytest.mark.parametrize(
    ("body", "message"),
    [(calls_python, "`min`, in calls_python, .* Write it out"), (reads_past_a_block, "`found`, .* end of the block")],
)
def test_a_body_outside_the_subset_is_told_what_to_change(body, message):
    with pytest.raises(OutsideSubset, match=message):
        in_low_ir(Builtin("trial", body=body))


@pytest.mark.parametrize("definition", FOR_RULES, ids=label)
def test_every_form_of_a_built_in_gives_the_same(definition):
    chooser, forms, seen = random.Random(1), [definition.body, definition.run, compiled(definition)], set()
    for _ in range(150):
        length = chooser.randrange(8)
        args = [any_value(kind, chooser, length) for kind in definition.params]
        args[:0] = [NETWORK] if "edge" in definition.signature else [BOARD] * ("cell" in definition.signature)
        args[:0] = [TILING] * ("tile" in definition.params)
        found = {outcome(form, args) for form in forms}
        assert len(found) == 1, args
        seen |= found
    assert len(seen) > 1
    assert definition.can_fault or "a fault" not in seen


@pytest.mark.parametrize(
    ("function", "args", "expected"),
    [
        (lists.concatenated, ([1], [2, 3]), [1, 2, 3]),
        (lists.sliced, ([1, 2, 3, 4], -3, None), [2, 3, 4]),
        (lists.sliced, ([1, 2, 3, 4], 1, -1), [2, 3]),
        (lists.without_one, ([5, 6, 5], 5), [6, 5]),
        (lists.taken_away, ([5, 6, 5, 7], [5, 7, 7, 8]), [6, 5]),
        (lists.has_any, ([0, 2], [7, 8, 9], 9, {7: {0}, 8: {1}, 9: {2}}), True),
        (lists.has_any, ([0, 2], [7, 8, 9], 8, {7: {0}, 8: {1}, 9: {2}}), False),
        (ordering.sorted_pieces, ([3, 1, 2],), [1, 2, 3]),
    ],
)
def test_every_form_of_an_operation_gives_the_same(function, args, expected):
    definition = definition_of(function)
    assert [form(*args) for form in (definition.body, definition.python, compiled(definition))] == [expected] * 3


@pytest.mark.parametrize("form", ["body", "python"])
def test_both_forms_of_an_operation_on_the_state_leave_it_the_same(form):
    s = [0] * WHERE + [WHERE + 3, WHERE + 3, WHERE + 4, [1, 0], [2]]
    assert getattr(definition_of(pieces.lift), form)(s, [2, 0, 2]) == [2, 0]
    getattr(definition_of(flow.fill), form)(s, 1, [7, 8])
    assert (s[:4], s[-2:]) == ([0, 7, 8, 0], [[1], []])
    assert getattr(definition_of(pieces.lift), form)(s, [1]) == [1]
    assert s[-2:] == [[], []]


def test_no_result_that_is_checked_for_overflow_can_be_none():
    assert [label(one) for one in FOR_RULES if one.grows and "None" in one.body.__annotations__["return"]] == []
