"""What each form of expression and each built-in gives, folded before play and compiled."""

import json
import re

import pytest

import rulewright
from rulewright.language.builtins import FUNCTIONS
from rulewright.model.names import Scope
from rulewright.problems import Problems
from rulewright.runtime.interface import compiled_of, engine_of, slots_of
from rulewright.source import parse_text
from support import said, write_ruleset

RULES = """
teams: [us, them]
words: {side: [heads, tails]}
options:
  prices: {default: [3, 1, 2]}
components:
  card: {from: [standard-deck, jokers]}
  coin:
    fields: {kind: name, cost: number, tags: list of word}
    table:
      knight: {cost: 3, copies: 2, tags: [horse, noble]}
      pawn: {cost: 1}
boards:
  circle: {ring: 5}
  square: {grid: {columns: 3, rows: 3, diagonals: true}}
  field: {hex: 2, fields: {hill: flag}, cells: {c3: {hill: true}}}
  land:
    cells: {north: , south: , isle: , port: }
    path_fields: {toll: {type: number, default: 1}}
    paths: {road: {joins: [north, south]}, ferry: {joins: [south, port], toll: 4}}
  way: {paths_of: land}
zones:
  deck: {holds: card, starts_with: every card}
  hand: {holds: card, per: player, starts_with: "[2C, 3C, KH] if holder == seat(1) else []"}
  under_card: {holds: card, per: card, starts_with: "[AS] if holder == KH else []"}
  camp: {holds: coin, per: land, starts_with: every coin where holder == south}
counters:
  one: {start: 1}
  nothing: {type: number or none}
  hill: {type: field, start: c3}
  corner: {type: square, start: a1}
formulas:
  factorial:
    takes: {n: number}
    gives: number
    is: 1 if n < 2 else n * factorial(n - 1)
  spread:
    takes: {cards: list of card}
    let: {high: max(cards.value), low: min(cards.value)}
    is: high - low
phases: {play: {turns: forever, offer: wait}}
actions: {wait: }
endings: {never: {when: one == 0, outcome: draw}}
"""
# `one` is a counter, so what uses it is compiled, and the same with `1` is folded.
CASES = {
    "one + 2 * 3 - 4": "3",
    "-7 / (one + 1)": "-4",
    "remainder(-7, one + 2)": "2",
    "mixes(one + 1, [2, 1])": "[1, 1], [1, 2], [2, 2]",
    "count([1, 2, 1], one)": "2",
    "abs(one - 5)": "4",
    "one < 2 and not one >= 2 or 1 / (one - 1) == 0": "true",
    "5 if one != 1 else 6 if one <= 1 else 7": "6",
    "(one to 5) without [2, 4]": "1, 3, 5",
    "(one to 3) + [1, 9] without 1": "2, 3, 9",
    "one not in prices": "false",
    "n * n for n in one to 4 where n != 2": "1, 9, 16",
    "sum(it) for it in one to 2 of prices": "3, 1, 2, 4, 5, 3",
    "count(one + 1 of me.hand)": "3",
    "[first_or_none([one, 4]), last_or_none([one, 4]), first_or_none(2 to one), last_or_none(2 to one)]": (
        "1, 4, none, none"
    ),
    "rank(n, one to 5 by it / 2) for n in 0 to 5": "none, 5, 3, 3, 1, 1",
    "prize(n, [9, 4, 3], one to 5 by it / 2) for n in 0 to 5": "0, 0, 1, 1, 6, 6",
    "prize(n, [9, 4], one to 3 by [it / 2, -it]) for n in 1 to 3": "0, 9, 4",
    "grouped([5, one, 5, 2])": "[1], [2], [5, 5]",
    "grouped(one to 5 by remainder(it, 2))": "[2, 4], [1, 3, 5]",
    "sets([4, one, 4, 4, none, none], 2)": "[4, 4], [4, 4], [4, 4], [4, 4, 4]",
    "sets(one to 5, 2 by it / 2)": "[2, 3], [4, 5]",
    "runs([3, one, 2, 4, 7, 8], 3)": "[1, 2, 3], [2, 3, 4], [1, 2, 3, 4]",
    "runs([one, 12, 2, 13, 4], 2 by [it / 10, remainder(it, 10)])": "[1, 2], [12, 13]",
    "best_split(one to 5, [[1, 2], [2, 3, 4], [4, 5], [5, 6]] by sum(it))": "[1, 2], [4, 5]",
    "best_split([one, 1, 2, 1, 1, 1], [[1, 1], [1, 2, 2]] by 1)": "[1, 1], [1, 1]",
    "10 * a + b for a in one to 3 for b in a to 3 where b != 2": "11, 13, 23, 33",
    "[a, b, c] for a in [one] for b in [a, 2] for c in [b]": "[1, 1, 1], [1, 2, 2]",
    'first(["it is 1.5, (or so" if me.number == one else "no"])': "it is 1.5, (or so",
    "count(n > one for n in prices)": "2",
    "[some(n > 3 for n in prices), all(n >= one for n in prices), empty(prices where it < one)]": "false, true, true",
    "[same([one, 1]), same([one, 2]), same([nothing, nothing]), same(2 to one)]": "true, false, false, true",
    "[max(one, 2), min(one, 2), max(prices), min(prices)]": "2, 1, 3, 1",
    "[max(me.hand by it.value), min(me.hand by it.value)]": "KH, 2C",
    "sorted(me.hand by [it.colour, -it.value])": "3C, 2C, KH",
    "reversed(sorted(prices + [one]))": "3, 2, 1, 1",
    "[first(prices), last(prices), item(prices, one + 1)]": "3, 2, 1",
    "[me.hand.top, me.hand.bottom] + top(me.hand, one + 1) + bottom(me.hand, one)": "KH, 2C, 3C, KH, 2C",
    "me.hand + AS": "2C, 3C, KH, AS",
    "first(prices, one + 1) + last(prices, one) + last(prices, 0) + first(prices, 9)": "3, 1, 2, 3, 1, 2",
    "[position(one, prices), position(9, prices)]": "2, none",
    "distinct(me.hand.suit)": "clubs, hearts",
    "flat([n, n] for n in one to 2)": "1, 1, 2, 2",
    "players.hand": "2C, 3C, KH",
    "count(deck where it.rank in [J, 10] and it.colour == red)": "4",
    "[joker_1.suit == none, nothing == none, one == none]": "true, true, false",
    "[AS.holder, deck.top.holder, KH.owner]": "Seat 1, none, none",
    "[AS.attached_to, KH.attached_to]": "KH, none",
    "pawn.cell": "south",
    "[KH.face_up, KH.face_down]": "true, false",
    "(every kind).cost": "3, 1",
    "knight_2.tags": "horse, noble",
    "every side": "heads, tails",
    "factorial(one + 4)": "120",
    "spread(me.hand)": "11",
    "[me, active, up_next, next(me), next(me, -one), seat(one + 2)]": "Seat 1, Seat 1, Seat 2, Seat 2, Seat 4, Seat 3",
    "opponents + me.team.members": "Seat 2, Seat 4, Seat 1, Seat 3",
    "(me.number for me in turn_order)": "1, 2, 3, 4",
    "[next(circle(5)), next(circle(one), -2)]": "1, 4",
    "circle(one).neighbours": "2, 5",
    "[distance(north, port), distance(north, isle), path(south, port).toll, path(south, north).toll]": "2, none, 4, 1",
    "path(north, port) == none": "true",
    "corner.neighbours": "a2, b1, b2",
    "connected(corner, square where it.row == one)": "a1, b1, c1",
    "regions(square where it.column != one + 1 and it.row < 3)": "[a1, a2], [c1, c2]",
    "around(square where it.row < one + 2)": "a3, b3, c3",
    "[distance(corner, c1, square where it.row > one), distance(north, port, way by it.toll * one)]": "2, 5",
    "[longest_trail(way), longest_trail(way by it.toll), longest_trail(way, [south])]": "2, 5, 1",
    "count(lines(square, one + 2))": "8",
    "line(corner, south_east)": "b2, c3",
    "[next(corner, east), next(corner, west)]": "b1, none",
    "every direction where next(corner, it) != none": "east, south_east, south",
    "[direction(corner, c3), direction(corner, b3)]": "south_east, none",
    "between(corner, a3) + between(corner, b3)": "a2",
    "[count(field), count(hill.neighbours), hill.q, hill.r, distance(hill, a5)]": "19, 6, 0, 0, 2",
    "field where it.hill": "c3",
    "[count(roll(one + 2)), max(roll(500)), min(roll(500)), max(roll(900, 30))]": "3, 6, 1, 30",
    "[random(me.hand) in me.hand, roll_off(opponents) in opponents]": "true, true",
    "sorted(shuffled(prices + [one]))": "1, 1, 2, 3",
    "can(wait)": "true",
}


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    return rulewright.load(write_ruleset(tmp_path_factory.mktemp("rules"), RULES, players=4)).start(seed=1)


def evaluate(state, text):
    engine, problems = engine_of(state), Problems()
    with engine.checked.names.reporting_to(problems):
        expr = engine.checked.checker.read(parse_text("test", json.dumps(text), problems), Scope())
    problems.raise_errors()
    return engine.checked.wording.value(slots_of(state), expr.type, engine.evaluator.evaluate(expr, slots_of(state)))


@pytest.mark.parametrize(("text", "value"), CASES.items())
def test_value(state, text, value):
    assert evaluate(state, text) == value
    assert evaluate(state, re.sub(r"\bone\b", "1", text)) == value


TILE_CASES = {
    "sorted(leaps(a1, 1, 2))": "b3, c2",
    "rays(c1, [west, south])": "b1, c2, c3",
    "placements(pair, [a1, a2, c3], turned)": "[a1, a2]",
    "terrain(lane_1, way) for way in [north, east]": "grass, road",
    "headings(lane_1)": "north, east",
    "count(joined(part)) for part in lane_1.features where part.terrain == road": "2",
    "open_edges(part) for part in lane_1.features where part.terrain == road": "2",
}


def test_the_built_ins_of_grids_and_tiles(game_of):
    looks = "".join(f'              - say: "${{{text}}}"\n' for text in TILE_CASES)
    game = game_of(f"""
        shapes: {{pair: [XX]}}
        components:
          tile:
            terrain: [grass, road]
            fields: {{edges: list of terrain}}
            table: {{lane: {{edges: [grass, road, grass, road], copies: 2}}}}
        boards: {{land: {{grid: {{columns: 3, rows: 3}}}}}}
        zones:
          stack: {{holds: tile, starts_with: every tile}}
          ground: {{holds: tile, per: land}}
        endings: {{seen: {{outcome: draw}}}}
        phases:
          looking:
            do:
              - move lane_1 to a1.ground; move lane_2 to b1.ground
{looks}              - end seen
    """)
    assert said(game.start(1, log=True)) == list(TILE_CASES.values())


def test_every_built_in_has_a_case():
    missing = {form.name for form in FUNCTIONS} - set(re.findall(r"(\w+)\(", " ".join(CASES | TILE_CASES)))
    assert not missing, "Add an expression that uses each to CASES."


def test_no_text_of_a_ruleset_reaches_the_generated_code(game_of):
    game = game_of(
        """
        counters: {__import__: , eval: }
        phases: {exec: {turns: forever, offer: os_system}}
        actions:
          os_system:
            do:
              - __import__ += 1
              - say: "'); print('hello ${eval}"
        endings: {open: {when: eval > 0, outcome: draw}}
        """
    )
    program = compiled_of(game).compiler.program()
    assert not re.search("import|eval|exec|system|print|open", program.source)
    assert program.start.__globals__["__builtins__"] == {}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("sum(row) for row in [[], [2000000000, one * 2000000000]]", "overflow"),
        ("sum(100000 for pair in 2 of (one to 400))", "overflow"),
        ("count(flat((1 to 20000) for n in one to 9))", "limit"),
    ],
)
def test_no_short_cut_lets_a_number_or_a_list_grow_too_big(state, text, code):
    with pytest.raises(rulewright.RuleError) as raised:
        evaluate(state, text)
    assert raised.value.problem.code == code


def test_every_item_has_its_roll_though_the_first_settles_it(game_of):
    rules = """
        phases: {only: {do: [let lucky = some(players where sum(roll(1)) > 0), end done]}}
        endings: {done: {outcome: draw}}
        """
    assert sum("die shows" in line for line in game_of(rules, players=3).start(log=True).log(1)) == 3


def test_code_grows_in_proportion_to_nested_loops(game_of):
    def lines(depth):
        text = "gold"
        for _ in range(depth):
            text = f"last([1, 2, 3, 4, 5, 6, 7, 8] where {text} < it + 9)"
        rules = f"""
            counters: {{gold: }}
            phases: {{only: {{do: ["gold = {text}", end done]}}}}
            endings: {{done: {{outcome: draw}}}}
            """
        return compiled_of(game_of(rules)).compiler.program().source.count("\n")

    assert lines(4) < 4 * lines(2)
