"""Expressions and lists of steps that mean different things never read alike.

They are generated from forms with slots, such as `<number> + <number>`. Each slot that no other form fills gets a
counter of its own, and the counters are then numbered in the order in which they are read out. So two that read alike
are about the same things, and must come to the same on any table.
"""

import json
import random
import re
from collections import defaultdict
from itertools import count, permutations

import rulewright
from rulewright import rulebook
from rulewright.language import builtins
from rulewright.rulebook.book import run_on
from rulewright.rulebook.built_in_phrases import READINGS, FlagPhrase
from rulewright.rulebook.contents import Contents
from rulewright.runtime.interface import checked_of, evaluator_of, slots_of
from support import write_ruleset

# The type of each kind of counter, and what it starts a table with.
COUNTERS = {
    "number": ("number", "random(1 to 4)"),
    "flag": ("flag", "random(1 to 2) == 1"),
    "player": ("player", "random(players)"),
    "card": ("card", "random(every card)"),
    "cell": ("field", "random(field)"),
    "stop": ("track", "random(track)"),
    "way": ("direction", "random([north, east, south, west])"),
    "numbers": ("list of number", "roll(4, 4)"),
    "flags": ("list of flag", "n > 1 for n in roll(2, 3)"),
    "players": ("list of player", "first(shuffled(players), 2)"),
    "cards": ("list of card", "random(every card) for n in 1 to 4"),
    "cells": ("list of field", "first(shuffled(field), 6)"),
    "sets": ("list of list of number", "roll(2) for n in 1 to 3"),
}
MOST_SLOTS = 9
FORMS = {
    "number": """
        <number> + <number>; <number> - <number>; <number> * <number>; <number> / <number>; -<number>; 2
        remainder(<number>, <number>); abs(<number>); max(<number>, <number>); min(<number>, <number>)
        count(<numbers>); count(<cards>); count(<zone>); count(<flags>); count(<sets>); count(<players>); count(<cells>)
        sum(<numbers>); max(<numbers>); min(<numbers>); first(<numbers>); last(<numbers>); random(<numbers>)
        item(<numbers>, <number>); position(<number>, <numbers>); max(<numbers> by it * <number>)
        distance(<cell>, <cell>); path(<cell>, <cell>).toll; <card>.cost; <player>.gold; gold_of(<player>)
        count(<numbers>, <number>); count(mixes(<number>, <numbers>))
        longest_trail(link where <flag>); double(<number>); blend(<number>, <number>); total(<numbers>)
        open_edges(first(joined(first(slab.features))))
        <number> if <flag> else <number>; <number> supposing bump(<number>)
    """,
    "flag": """
        <flag> and <flag>; <flag> or <flag>; not <flag>; <flag> == <flag>; <flag> if <flag> else <flag>
        <number> == <number>; <number> != <number>; <number> < <number>; <number> <= <number>; <number> > <number>
        <number> >= <number>; <number> in <numbers>; <number> not in <numbers>; <card> in <zone>; <card> in <cards>
        terrain(slab, <way>) == sea
        <card> == none; <card>.heavy; <card>.is_rare; is_rare(<card>); fits(<number>, <number>); can(spend(<number>))
        some(<flags>); all(<flags>); some(<cards>); some(<numbers>); empty(<numbers>); empty(<zone>); same(<numbers>)
        <flag> supposing bump(<number>); some(n > m for n in <numbers> for m in <numbers>)
    """,
    "player": """
        me; seat(<number>); next(<player>); next(<player>, <number>); roll_off(<players>); first(<players>)
        <card>.holder; <player> if <flag> else <player>
    """,
    "card": """
        <zone>.top; <zone>.bottom; first(<cards>); random(<cards>); item(<cards>, <number>)
        max(<cards> by it.cost); min(<cards> by it.cost + <number>); max(<cards> by <number>); max(<cards> by cost)
    """,
    "cell": "next(<cell>, <way>); first(<cells>); <stop>.twin",
    "stop": "next(<stop>); next(<stop>, <number>); track(<number>)",
    "way": "direction(<cell>, <cell>); first(headings(slab)); first(headings(slab, <cell>))",
    "zone": "<player>.hand; <card>.backers; <zone> if <flag> else <zone>",
    "numbers": """
        <number> to <number>; [<number>]; [<number>, <number>]; [<number>, <number>, <number>]
        <numbers> + <numbers>; <numbers> without <numbers>; <numbers> without <number>
        <numbers> where it > <number>; <numbers> where <flag>; <number> for n in <numbers>
        n + <number> for n in <numbers>; <cards>.cost; <zone>.cost; <players>.gold; flat(<sets>); first(<sets>)
        first(<numbers>, <number>); last(<numbers>, 2); sorted(<numbers>); sorted(<numbers> by it * <number>)
        [first_or_none(<numbers>)]; [last_or_none(<numbers>)]; [rank(<number>, <numbers> by it * <number>)]
        [prize(<number>, <numbers>, <numbers> by it * <number>)]
        reversed(<numbers>); distinct(<numbers>); shuffled(<numbers>); roll(<number>); roll(<number>, <number>)
        <numbers> if <flag> else <numbers>; n * m for n in <numbers> for m in <numbers>
    """,
    "flags": "<flag> for n in <numbers>; card.cost > <number> for card in <cards>; <cards>.heavy; [<flag>, <flag>]",
    "players": "players; seats; opponents; <players> where <flag>; <players> without <player>; reversed(<players>)",
    "cards": """
        every card; cards; top(<zone>, <number>); bottom(<zone>, 1); first(<cards>, 2); <cards> + <cards>
        <cards> + <card>; <cards> without <card>; <zone> where it.heavy
        <cards> where it.heavy or <flag>; <cards> where <flag>
        <cards> where it.cost == <number>; <players>.hand where <flag>; <cards>.backers where it.heavy
        <cards> where some(it.cost > n for n in <numbers>); sorted(<cards> by it.cost); distinct(<cards>)
    """,
    "cells": """
        field; line(<cell>, <way>); between(<cell>, <cell>); <cell>.neighbours; first(lines(<cells>, <number>))
        leaps(<cell>, 1, <number>); rays(<cell>, [<way>]); rays(<cell>, [<way>], <cells>); [field(2, <number>)]
        first(placements(pair, <cells>, turned)); connected(<cell>, <cells>); around(<cells>); last(regions(<cells>))
    """,
    "sets": """
        <number> of <numbers>; <numbers> of <numbers>; [<numbers>]; [<numbers>, <numbers>]; reversed(<sets>)
        grouped(<numbers>); grouped(<numbers> by it * <number>); sets(<numbers>, <number>); runs(<numbers>, <number>)
        sets(<numbers>, 2 by it * <number>); runs(<numbers>, 2 by it * <number>)
        best_split(<numbers>, <sets> by sum(it))
    """,
}
STEPS = """
    "<number> = <number>"; "tally += <number>"; "tally -= <number>"; "tallies += <numbers>"; "<player>.out = <flag>"
    "let kept = <cards>"; "move <cards> to <zone>"; "move <cards> under <zone>"; "move <cards> to <zone> face_up"
    "draw <number> from <zone> to <zone>"; "draw <number> from <zone> to <zone> face_down"; "shuffle <zone>"
    "let got = draw <number> from <zone> to <zone>"; "turn <cards> face_up"; "turn <cards> face_down"; "roll die"
    "show <cards>"; "show <cards> to <players>"; "bump(<number>)"; "leave turn"; "leave main"; "end over"
    {offer: "spend(<number>)"}; {offer: ["spend(<number>)", rest]}; {ask: "<players>", offer: rest}
    {ask: "<players>", offer: rest, together: true}; {ask: "<players>", offer: rest, until: "<flag>"}
    {ask: "<player>", choose: {pick: "<cards>"}}; {ask: "<player>", choose: {pick: "2 of <cards>"}}
    {ask: "<player>", choose: {other: "2 of <cards>"}}
""".replace("<number> = ", "tally = ")
BLOCKS = """
    {if: x0_flag, then: [<steps>]}; {if: x0_flag, then: [<steps>], else: [<steps>]}; {while: x0_flag, do: [<steps>]}
    {for: n in x0_numbers, do: [<steps>]}; {for: n in x0_numbers, until: x0_flag, do: [<steps>]}; <steps>, <steps>
"""
GAME = """
components:
  card:
    fields: {cost: number, heavy: flag, is_rare: flag}
    table: {axe: {cost: 1, heavy: true}, bow: {cost: 2, is_rare: true}, cap: {cost: 3}, gem: {cost: 4, heavy: true}}
    copies: 20
  die: {sides: 6}
  slab: {terrain: [sea, sand], fields: {edges: {type: list of terrain, default: [sea, sea, sand, sand]}}}
shapes: {pair: XX}
boards:
  field: {grid: {columns: 3, rows: 3}, path_fields: {toll: {type: number, default: 1}}}
  track: {ring: 5}
  link: {paths_of: track}
zones:
  deck: {holds: card, starts_with: every card}
  floor: {holds: slab, per: field, starts_with: every slab where holder == b2}
  cup: {holds: die, starts_with: every die}
  hand: {holds: card, per: player}
  backers: {holds: card, per: card}
ZONES
counters:
  gold: {per: player, start: it.number}
  twin: {per: track, type: field, start: b2}
  cost: {}
  tally: {}
  tallies: {type: list of number}
  cards: {type: list of card, start: "top(deck, 3)"}
COUNTERS
formulas:
  gold_of: {takes: {player: player}, is: player.gold + 7}
  double: {takes: {n: number}, is: n * 2}
  blend: {takes: {n: number, m: number}, is: n * 5 + m}
  total: {takes: {values: list of number}, is: sum(values) + 1}
  fits: {takes: {n: number, m: number}, is: n + 1 < m}
  is_rare: {takes: {card: card}, is: card.cost == 3}
effects:
  bump: {takes: {n: number}, do: [BUMPS]}
  lay_out: {do: [LAY_OUT]}
phases:
  set_up: {do: [lay_out()]}
  main: {turns: forever, offer: [rest, trial]}
groups: {trial: {}}
endings: {over: {outcome: draw}}
actions:
  rest: {do: [seat(3).out = true, end over]}
  spend: {takes: {n: number}, requires: {enough: n > 2}}
"""
SLOT = re.compile(r"<(\w+)>")
COUNTER = re.compile(r"\bx\d+")
CHANCE = re.compile(r"\b(roll|roll_off|random|shuffled)\(")


def split(forms):
    return [form.strip() for form in re.split("[;\n]", forms) if form.strip()]


TYPED = [(kind, form) for kind, forms in FORMS.items() for form in split(forms)]


def load(folder, bodies):
    """A game with an action for each list of steps."""
    names = [(f"x{n}_{kind}", *COUNTERS[kind]) for n in range(MOST_SLOTS) for kind in COUNTERS]
    zones = [f"x{n}_zone" for n in range(MOST_SLOTS)]
    lay_out = [f"{name} = {start}" for name, _, start in names] + ["shuffle deck", "seat(3).out = true"]
    lay_out += [f"draw 4 from deck to {zone}" for zone in (*zones, "seat(1).hand", "seat(2).hand")]
    starts = {"player": "seat(1)", "card": "axe_1", "field": "a1", "track": "track(1)", "direction": "north"}
    parts = {
        "ZONES": "\n".join(f"  {zone}: {{holds: card}}" for zone in zones),
        "COUNTERS": "\n".join(
            f"  {name}: {{type: {type_}{f', start: {starts[type_]}' if type_ in starts else ''}}}"
            for name, type_, _ in names
        ),
        "BUMPS": ", ".join(f"x{n}_number += n, x{n}_flag = not x{n}_flag" for n in range(MOST_SLOTS)),
        "LAY_OUT": json.dumps(lay_out)[1:-1],
    }
    actions = "".join(f"  trial_{at}: {{groups: trial, do: [{body}]}}\n" for at, body in enumerate(bodies))
    text = re.sub("|".join(parts), lambda found: parts[found[0]], GAME)
    return rulewright.load(write_ruleset(folder, text + actions, players=4))


def put_in(outer, kind, inner):
    """Each way to fill one slot of a form with another."""
    inner = inner if kind == "steps" else f"({inner})"
    return [outer[: slot.start()] + inner + outer[slot.end() :] for slot in SLOT.finditer(outer) if slot[1] == kind]


def arrangements(forms):
    """Every expression that has each of these forms once."""
    found = set()
    for (_, outermost), *inner in permutations(forms):
        grown = [outermost]
        for kind, form in inner:
            grown = [filled for outer in grown for filled in put_in(outer, kind, form)]
        found.update(grown)
    return found


def with_counters(form):
    numbers = count()
    return SLOT.sub(lambda slot: f"x{next(numbers)}_{slot[1]}", form)


def is_allowed(form):
    is_only_looked_at = "supposing" in form or "can(" in form
    return len(SLOT.findall(form)) <= MOST_SLOTS and not (is_only_looked_at and CHANCE.search(form))


def renumbered(reading, source):
    """Both, with the counters numbered in the order of the reading."""
    order = {name: f"x{at}" for at, name in enumerate(dict.fromkeys(COUNTER.findall(f"{reading} {source}")))}
    return tuple(COUNTER.sub(lambda found: order[found[0]], text) for text in (reading, source))


def lets(sources):
    return ", ".join(json.dumps(f"let v{at} = {source}") for at, source in enumerate(sources))


def read_alike(folder, sources):
    """The readings that more than one of the expressions have, with those expressions."""
    by_reading = defaultdict(set)
    for at in range(0, len(sources), 1000):
        batch = sources[at : at + 1000]
        text = rulebook.as_text(load(folder, [lets(batch)]), 10_000)
        for source, reading in zip(batch, re.findall(r"- Let (?:the v\d+|“v\d+”) be (.*)", text), strict=True):
            reading, source = renumbered(reading, source)
            by_reading[reading].add(source)
    return {reading: sorted(alike) for reading, alike in by_reading.items() if len(alike) > 1}


def misread(folder, forms):
    """The readings that stand for expressions with different values."""
    alike = read_alike(folder, [with_counters(form) for form in sorted(forms) if is_allowed(form)])
    sources = [source for group in alike.values() for source in group]
    game = load(folder, [lets(sources)])
    checked = dict(zip(sources, checked_of(game).ruleset.actions["trial_0"].steps, strict=True))
    tables = [slots_of(game.start(seed)) for seed in range(12)]

    def values(group, table):
        for source in group:
            try:
                yield repr(evaluator_of(game).evaluate(checked[source].value, table))
            except rulewright.RuleError:
                continue

    return {words: group for words, group in alike.items() if any(len({*values(group, t)}) > 1 for t in tables)}


def test_the_forms_have_every_built_in_and_operator():
    used = set(re.findall(r"(?<![\w.])\w+(?=\()|(?<= )\S+(?= )|^not", "\n".join(form for _, form in TYPED), re.M))
    missing = {*builtins.OVERLOADS, *builtins.SPECIAL_FORMS, "and", "or", "where", "supposing", "for", "if"} - used
    assert not missing, "Add a use of each to FORMS."


def test_every_built_in_function_has_its_english():
    missing = [form for form in (*builtins.FUNCTIONS, *builtins.SPECIAL_FORMS) if form not in READINGS]
    assert not missing, "Add each to the table in rulebook/built_in_phrases.py."
    for form in builtins.FUNCTIONS:
        assert isinstance(READINGS[form], FlagPhrase) == (form.result == "flag"), form
        has_key = "by" in form.params
        for alike in builtins.forms_of(form.name, len(form.params) - has_key, has_key):
            assert READINGS[alike] == READINGS[form], "Forms that are written alike share one reading."


def test_no_form_inside_another_reads_like_something_else(tmp_path):
    """Two that are nested can be taken for each other only if each fits in the other, so all such pairs are tried."""
    forms = {form for _, form in TYPED}
    for one, other in permutations(TYPED, 2):
        if f"<{one[0]}>" in other[1] and f"<{other[0]}>" in one[1]:
            forms |= arrangements([one, other])
    assert misread(tmp_path, forms) == {}


def test_nor_do_three_in_any_arrangement(tmp_path):
    chooser, forms = random.Random(1), set()
    while len(forms) < 900:
        forms |= arrangements(chooser.choices(TYPED, k=3))
    assert misread(tmp_path, forms) == {}


def readings_of_steps(game, width):
    """What is said of each trial action, in a rulebook of that width and on a card."""
    text = rulebook.as_text(game, width).partition("\nTrial 0\n")[2].partition("\nTrial\n")[0]
    actions = (action for name, action in checked_of(game).ruleset.actions.items() if name.startswith("trial_"))
    play = Contents(game).play
    return re.split(r"\nTrial \d+\n", text), [run_on(play.action(action).points) for action in actions]


def test_each_step_reads_in_its_own_way_whatever_is_in_it(tmp_path):
    chooser, forms = random.Random(1), set(split(STEPS))
    parts = [(kind, form) for kind, form in TYPED if not CHANCE.search(form) and "<" in form]
    while len(forms) < 500:
        forms.update(put_in(chooser.choice(split(STEPS)), *chooser.choice(parts)))
    bodies = [with_counters(form) for form in sorted(forms)]
    by_reading = defaultdict(set)
    for body, reading in zip(bodies, readings_of_steps(load(tmp_path, bodies), 10_000)[0], strict=True):
        reading, body = renumbered(reading.strip(), body)
        by_reading[reading].add(body)
    assert [alike for alike in by_reading.values() if len(alike) > 1] == []


def test_a_list_of_steps_shows_what_is_inside_what_even_on_a_card_or_a_narrow_page(tmp_path):
    chooser, blocks, forms = random.Random(1), [("steps", form) for form in split(BLOCKS)], set()
    while len(forms) < 300:
        forms |= arrangements(chooser.choices(blocks, k=3))
    bodies = sorted(form.replace("<steps>", "tally += 1") for form in forms)
    for readings in readings_of_steps(load(tmp_path, bodies), 20):
        assert len({reading.strip() for reading in readings}) == len(bodies)
