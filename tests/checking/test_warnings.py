"""Rules that load and run, but not as they read, get a warning. Their sound neighbours get none."""

import random
import re

import pytest
from checking.sample import STEP, checked

import rulewright
from rulewright.runtime.interface import engine_of
from support import write_ruleset

MORE = (
    "  pot: {start: 0}",
    "  pot: {start: 0}\n  asleep: {per: player, start: false}",
    "formulas:\n",
    "formulas:\n  awake: players.asleep where not it\n  luck: sum(roll(1))\n"
    "  beats: {takes: {one: card, other: card}, is: one.value > other.value}\n",
    "options:\n",
    "options:\n  low: {default: 3}\n",
)


def found(folder, *edits, players=2):
    return [(one.code, one.span.text) for one in checked(folder, *edits, players=players).problems]


def codes_for(folder, value):
    return [code for code, _ in found(folder, *MORE, STEP, f"let x = {value}")]


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ("count(players.asleep where not it)", "counts-only-true"),
        ("some(players.asleep where it == false)", "counts-only-true"),
        ("count(players.asleep where it == me.asleep)", "counts-only-true"),
        ("all(players.asleep where it)", "counts-only-true"),
        ("count(awake)", "counts-only-true"),
        ("players.asleep where not it\n      - pot = count(x)", "counts-only-true"),
        ("count(f for f in players.asleep where not f)", "counts-only-true"),
        ("count(p.asleep for p in players where not p.asleep)", "counts-only-true"),
        ("some((players where not it.asleep).asleep)", "counts-only-true"),
        ("count(players.asleep without true)", "counts-only-true"),
        ("count(distinct(players.asleep))", "counts-only-true"),
        ("empty(players.asleep)", "ignores-values"),
        ("empty(p.gold > 1 for p in players)", "ignores-values"),
        ("me.gold > me.gold", "same-both-sides"),
        ("(me.gold + 1) != (me.gold+1)", "same-both-sides"),
        ("card.value == card.value + 1", "same-both-sides"),
        ("abs(card.value - card.value)", "same-both-sides"),
        ("max(pot, pot)", "same-both-sides"),
        ("hand_size < hand_size", "same-both-sides"),
        ("discards without discards", "same-both-sides"),
        ("discards where some(discards where it.suit == it.suit)", "same-both-sides"),
        ("discards where it.value > 1 and some(discards where beats(it, it))", "same-both-sides"),
        ("discards where it.value > 1 and some(discards where it.value + it.value == 5)", "same-both-sides"),
        ("max(discards by count(discards where it.suit == it.suit))", "same-both-sides"),
        ("discards where some(c.value == it.value for c in discards where c != it)", "it-rebound"),
        ("sorted(discards by count(c for c in discards where c.value > it.value + 1))", "it-rebound"),
        ("count(card for card in discards where it.suit == card.suit)", "it-rebound"),
        ("discards where some(me.hand where it.value > 2)", "it-rebound"),
        ("players where max(players by it.gold) == me", "it-rebound"),
        ("1\n      - {for: c in discards where c.suit != it.suit, do: pot += 1}", "it-rebound"),
    ],
)
def test_a_slip_in_an_expression_gets_one_warning(tmp_path, value, code):
    assert codes_for(tmp_path, value) == [code]


@pytest.mark.parametrize(
    "value",
    [
        "count(players.asleep where it)",
        "count(players.asleep where it == true)",
        "count(players where not it.asleep)",
        "empty(players.asleep where not it)",
        "count(p.asleep for p in players where p.gold > 1)",
        "all(players.asleep)",
        "luck == luck",
        "random(discards) == random(discards)",
        "pot + low == pot + hand_size",
        "(pot if low == 3 else 1) == pot",
        "pot * pot + (pot + pot)",
        "1\n      - pot -= pot",
        "count(c for c in discards where it.value > 1 and c.suit == clubs)",
        "players where some(it.hand where it.value > 1)",
        "discards where it.value == max(discards.value)",
        "discards where it == max(discards by it.value)",
        "count(one for one in discards where some(other != one for other in discards))",
    ],
)
def test_a_sound_expression_gets_none(tmp_path, value):
    assert codes_for(tmp_path, value) == []


def test_it_is_followed_into_a_choice_a_start_and_a_pieces_steps(tmp_path):
    assert found(tmp_path, "card: me.hand", "card: me.hand where it != card") == [("it-rebound", "it != card")]
    start = "  rivals: {per: card, start: count(c for c in deck where c.value > it.value)}\n  pot:"
    assert found(tmp_path, "  pot:", start) == [("it-rebound", "it")]
    steps = "value: number, fx: {type: steps, default: pot += count(c for c in deck where c.suit == it.suit)}}"
    assert found(tmp_path, "value: number}", steps) == [("it-rebound", "it")]


@pytest.mark.parametrize(("written", "meant"), [("count(players.asleep where not it)", 2), ("some(awake)", True)])
def test_the_form_in_the_hint_gives_what_was_meant(tmp_path, written, meant):
    (warning,) = checked(tmp_path, *MORE, "endings:", f"measures:\n  m: {written}\nendings:").problems
    form = re.search("`(.*)`", warning.hint)[1]
    mended = checked(tmp_path, *MORE, "endings:", f"measures:\n  m: {form}\nendings:")
    engine = engine_of(mended.tables[0])
    assert (mended.problems, engine.evaluator.evaluate(engine.checked.ruleset.measures["m"].value, engine.opening)) == (
        [],
        meant,
    )


TABLE = """
teams: [red, blue]
boards: {spot: {ring: 3}}
components:
  coin: {fields: {metal: word, worth: number}, product: {metal: [tin, gold], worth: 1 to 3}}
  pawn: {per: player}
formulas:
  worth_of: {takes: {n: number}, is: every coin where it.worth == n}
  all_coins: every coin
zones:
  bank: {holds: coin, starts_with: every coin}
  home: {holds: pawn, per: player, starts_with: every pawn}
  extra: {ZONE}
phases: {main: {do: end over}}
endings: {over: {outcome: draw}}
"""


def with_zone(folder, per, pieces):
    zone = f"holds: {'pawn' if 'pawn' in pieces else 'coin'}, per: {per}, starts_with: '{pieces}'"
    return rulewright.load(write_ruleset(folder, TABLE.replace("ZONE", zone), players=4))


@pytest.mark.parametrize(
    ("per", "pieces", "is_shared"),
    [
        *((per, "every coin", True) for per in ("player", "team", "spot", "metal", "pawn")),
        ("player", "tin_1", True),
        ("team", "every pawn", True),
        ("spot", "all_coins", True),
        ("spot", "worth_of(holder.number / 2)", True),
        ("spot", "worth_of(holder.number)", False),
        ("player", "every pawn", False),
        ("team", "every pawn where it.owner.team == holder", False),
        ("metal", "every coin where it.metal == holder", False),
        ("player", "every coin if holder == seat(1) else []", False),
    ],
)
def test_a_start_that_gives_one_piece_to_several_places(tmp_path, per, pieces, is_shared):
    assert [warning.code for warning in with_zone(tmp_path, per, pieces).warnings] == ["shared-start"] * is_shared


def test_a_start_is_warned_of_exactly_when_some_place_goes_short(tmp_path):
    chooser, outcomes = random.Random(1), set()
    for _ in range(20):
        step, width = chooser.randint(0, 2), chooser.randint(0, 1)
        game = with_zone(tmp_path, "spot", f"every coin where abs(it.worth - {step} * holder.number) <= {width}")
        asked = [2 * sum(abs(worth - step * spot) <= width for worth in (1, 2, 3)) for spot in (1, 2, 3)]
        got = [len(zone["pieces"]) for zone in game.start(1).view(1)["zones"] if zone["name"] == "extra"]
        assert bool(game.warnings) == (sum(got) != sum(asked))
        outcomes.add(bool(game.warnings))
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("cells: {a: {}, b: {}}, paths: {x: {joins: [a, b]}, y: {joins: [a, b]}}", [("double-path", "y")]),
        ("cells: {a: {}, b: {}}, paths: {x: {joins: [a, b]}, y: {joins: [b, a]}}", [("double-path", "y")]),
        ("grid: {columns: 2, rows: 1}, paths: {x: {joins: [a1, b1]}, y: {joins: [b1, a1]}}", [("double-path", "y")]),
        ("cells: {a: {at: [0, 0]}, b: {at: [0, 0]}}", [("same-spot", "b")]),
        ("ring: 3, paths: {x: {joins: [1, 2]}, y: {joins: [2, 3]}}", []),
        ("cells: {a: {at: [0, 1]}, b: {at: [1, 0]}, c: {}, d: {}}", []),
    ],
)
def test_what_takes_anothers_place_on_a_board(tmp_path, board, expected):
    assert found(tmp_path, "zones:", f"boards:\n  land: {{{board}}}\nzones:") == expected


def test_a_house_rules_path_over_one_of_the_games(tmp_path):
    checked(tmp_path, "zones:", "boards:\n  land: {ring: 4, paths: {ford: {joins: [1, 3]}}}\nzones:")
    bridge = tmp_path / "bridge.yaml"
    text = "{format: 1, id: bridge, version: 1.0.0, extends: trial, add: {boards.land.paths.bridge: {joins: [3, 1]}}}"
    bridge.write_text(text, encoding="utf-8")
    (warning,) = rulewright.load(tmp_path, [bridge]).warnings
    assert (warning.code, warning.file) == ("double-path", str(bridge))
    assert "`boards.land.paths.ford`" in warning.hint


@pytest.mark.parametrize(
    ("first", "second", "is_hidden"),
    [
        ("when: pot > 5", "when: pot > 9", True),
        ("when: pot > 9", "when: pot > 5", False),
        ("when: pot > 5, timing: end_of_turn", "when: pot > 9", False),
        ("when: pot > 5, during: deal", "when: pot > 9", False),
        ("when: pot > hand_size", "when: pot > 4", False),
    ],
)
def test_an_ending_that_another_always_comes_before(tmp_path, first, second, is_hidden):
    endings = f"endings:\n  one: {{{first}, outcome: draw}}\n  two: {{{second}, outcome: loss}}\n"
    assert found(tmp_path, "endings:\n", endings) == [("never-reached", "two")] * is_hidden
