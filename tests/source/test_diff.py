"""`diff` tells every change of meaning, and nothing else."""

import random

import pytest
from source.sample import GAME, edited, write

from rulewright.diffing import differences
from rulewright.problems import Problems
from rulewright.source import assemble, catalog
from rulewright.source.flattening import flattened
from rulewright.source.nodes import Map, Scalar, Seq
from rulewright.source.writer import write_assembly

BUNDLED = [entry.id for entry in catalog.listing() if entry.origin == "bundled"]


def merged(ruleset, **settings):
    problems = Problems()
    assembly = assemble(ruleset, problems, (), settings)
    problems.raise_errors()
    return assembly.document


def between(folder, place, one, other):
    """The differences when each of two texts stands in for a part of the game, or is added to it."""
    texts = (edited(place, text) if place else f"{GAME}{text}\n" for text in (one, other))
    old, new = (merged(write(folder / f"{at}.yaml", text)) for at, text in enumerate(texts))
    return differences(old, new)


ROWS = "    fields:\n      cost: number\n    table:\n      sword: {cost: 2}\n      shield: {cost: 1, copies: 3}"
STEP, ZONE, FORMULA = "say: Taken.", "    per: player", "left: count(deck)"
SAME = [
    (FORMULA, "left: count(deck)+2*3", "left: (count( deck ) + (2 * 3))"),
    (FORMULA, "left: [1, 2]", "left: '[1,2]'"),
    (FORMULA, "a: 1\n  left: 2", "left: 2.0\n  a: {is: 1}"),
    ("players: 2", "players: 2 to 4", "players: [2, 4, 3]"),
    ("default: 3", "default: yes", "default: true"),
    (ZONE, ZONE, f"{ZONE}\n    seen_by: everyone\n    ordered: yes\n    text:"),
    (STEP, "{if: left>1, then: shuffle deck}", "{then: [shuffle deck], if: left > 1, else: []}"),
    (STEP, "say: ${left+1} left", "say: ${ left + 1 } left"),
    ("    after: take", "    after: [take, turn]", "    after: [turn, take]\n    timing: at_once"),
    ("highest: count(player.hand)", "highest: 1", "highest: [1]"),
    (
        "",
        "counters: {a: , table: {per: player, start: 1}}",
        "counters: {table: {start: 1, per: player}, a: {start: 0}}",
    ),
    ("  take:", "  rest:\n  wait:\n  take:", "  wait: {}\n  rest: {requires: {}}\n  take:"),
    ("  main:", "  a: {in: main}\n  b:\n  main:", "  b:\n  a: {in: main}\n  main:"),
    (
        ROWS,
        "    fields: {n: {type: number, default: 1}}\n    table: {a: }",
        "    fields: {n: {type: number, default: 1}}\n    table: {a: {n: 01, copies: 1}}",
    ),
    (
        ROWS,
        "    fields: {f: flag, t: list of word}\n    table: {a: {t: x y}}",
        "    fields: {f: flag, t: list of word}\n    table: {a: {f: no, t: [x, y]}}",
    ),
    (ROWS, "    from: standard-deck\n    rows_with: {rank: {A: {value: 1}}}", "    from: standard-deck"),
]
DIFFERENT = [
    (FORMULA, "left: (1 + 2) * 3", "left: 1 + 2 * 3", "formula left: is"),
    (FORMULA, "left: [1]", "left: 1", "formula left: is"),
    (FORMULA, "left: {let: {a: 1, b: 2}, is: a}", "left: {let: {b: 2, a: 1}, is: a}", "formula left: let"),
    ("players: 2", "players: [2, 3]", "players: [3, 2]", "players"),
    (
        "default: 3",
        "{default: on, one_of: [on, yes]}",
        "{default: yes, one_of: [on, yes]}",
        "option hand_size: default",
    ),
    (STEP, 'say: "One two"', 'say: "One\\ntwo"', "action take: do"),
    ("Shuffle again.", "Once more", "Once  more", "rule second: text"),
    ("    turns: forever\n", "    turns: {}\n", "", "phase main: turns"),
    (
        "  take:",
        "  a: {groups: g}\n  b: {groups: g}\n  take:",
        "  b: {groups: g}\n  a: {groups: g}\n  take:",
        "actions",
    ),
    ("", "boards: {b: {cells: {x: , y: }}}", "boards: {b: {cells: {y: , x: }}}", "board b: cells"),
    ("", "counters: {a: {start: 1}, b: {start: a}}", "counters: {b: {start: a}, a: {start: 1}}", "counters"),
    ("{cost: 2}", "{cost: 2}", "{cost: 2, copies: 2}", "card sword: copies"),
]


@pytest.mark.parametrize(("place", "one", "other"), SAME)
def test_another_way_to_write_the_same(tmp_path, place, one, other):
    assert between(tmp_path, place, one, other) == []


@pytest.mark.parametrize(("place", "one", "other", "subject"), DIFFERENT)
def test_a_change_of_meaning(tmp_path, place, one, other, subject):
    (found,) = between(tmp_path, place, one, other)
    assert found.subject == subject
    assert found.old != found.new


def test_a_rows_own_value_against_that_of_rows_with():
    (found,) = differences(merged("hearts"), merged("hearts", **{"components.card.table.AD.value": "1"}))
    assert (found.subject, found.old, found.new) == ("card AD: value", ("14",), ("1",))


def scalars(node):
    """Each scalar, with what holds it and its key there."""
    if isinstance(node, Map | Seq):
        holder = node.entries if isinstance(node, Map) else node.items
        for key in list(holder) if isinstance(node, Map) else range(len(holder)):
            yield from [(holder, key)] if isinstance(holder[key], Scalar) else scalars(holder[key])


@pytest.mark.parametrize("name", BUNDLED)
def test_what_show_prints_is_the_same_until_any_value_is_changed(tmp_path, name):
    assembly = assemble(name, Problems())
    shown = merged(write(tmp_path / "shown.yaml", write_assembly(assembly)))
    left_out = [("pictures",)] if "pictures" in assembly.document else []
    assert sorted({one.path[:1] for one in differences(assembly.document, shown)}) == left_out
    changed = flattened(assembly.document)
    places = [place for place in scalars(changed) if place[0] is not changed.entries]
    holder, key = random.Random(name).choice(places)
    holder[key] = Scalar(f"{holder[key].text}_2", holder[key].span)
    assert differences(assembly.document, changed)
