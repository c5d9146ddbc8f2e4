"""What the others are told of a `show ... to`, and of anything else that only some seats get.

Twin games differ in the deal of the hidden roles. Seat 1 has the same role in all of them, and is shown nothing.
"""

import itertools
import json
import pickle
import random

import pytest

from rulewright.language.chance import Script
from rulewright.runtime.interface import start_witnessed
from support import play

RULES = """
components:
  role: {fields: {kind: name}, table: {wolf: {copies: 2}, lamb: {copies: 4}}}
  omen: {fields: {dark: flag}, table: {owl: {dark: true}, lark: }}
zones:
  box: {holds: role, seen_by: nobody, starts_with: every role}
  mask: {holds: role, per: player, seen_by: holder}
  fold: {holds: role, seen_by: nobody, ordered: false}
  sky: {holds: omen, seen_by: nobody, starts_with: every omen}
  field: {holds: omen}
counters:
  pot:
  wool: {per: player}
  hunger: {per: player, seen_by: holder, range: 0 to 9}
  scratch: {type: list of player, layout: hidden}
  scar: {per: role}
formulas:
  is_wolf: {takes: {who: player}, is: who.mask.top.kind == wolf}
  wolves: seats where is_wolf(it)
effects:
  glance: {takes: {who: player}, do: show sky.top to who}
  own_glance: {do: show sky.top to me}
  hushed: {quiet: true, do: me.hunger = 1}
  nothing: {do: []}
phases:
  deal:
    do:
      - shuffle box
      - for: player in players
        do: [draw 1 from box to player.mask, player.hunger = 2 if is_wolf(player) else 0]
      - move box to fold
  day: {turns: {each: 1, order: [seat(2)]}, offer: [go, aim, wait]}
  dusk: PHASE
  night: {turns: forever, offer: wait}
actions:
  go: {do: STEPS}
  aim: {choose: {prey: players}, secret: prey, do: AIM}
  wait: {}
  take: {takes: {all: list of player}, do: show sky.top to all}
endings: {never: {when: false, outcome: draw}}
"""
DEALS = [("lamb", *rest) for rest in itertools.product(["wolf", "lamb"], repeat=3) if rest.count("wolf") < 3]


def rules(steps="[]", phase="{do: []}", aim="[]", more=""):
    return RULES.replace("STEPS", steps).replace("PHASE", phase).replace("AIM", aim) + more


def dealt(game, deal):
    return start_witnessed(game, 1, None, True, Script(shuffles=[list(reversed(deal))]))[0]


def played_out(state, first="go"):
    play(state, first)
    while state.view(1)["phase"] == "day":
        state = play(pickle.loads(pickle.dumps(state)) if len(state.moves()) > 1 else state, str(state.moves()[0]))
    return state


def received(state, seat=1):
    return json.dumps([state.log(seat), state.view(seat)])


def assert_twins(game):
    states = [played_out(dealt(game, deal)) for deal in DEALS]
    for state in states:
        assert state.log(1) == states[0].log(1)
        assert received(state) == received(states[0])
    return states


HIDDEN_WAYS = {
    "directly": "show sky.top to (seats where it.mask.top.kind == wolf)",
    "formula": "show wolves.mask to wolves",
    "local": "[let pack = wolves, show sky.top to pack]",
    "local of a local": "[let pack = wolves, let rest = pack without me, show sky.top to rest]",
    "loop": "{for: one in wolves, do: show sky.top to one}",
    "if": "{if: is_wolf(seat(3)), then: show sky.top to seat(4)}",
    "else": "{if: is_wolf(seat(3)), then: show sky.top to seat(4), else: show sky to seat(2)}",
    "if in a loop": "{for: one in players, do: {if: is_wolf(one), then: show sky.top to one}}",
    "until": "{for: one in opponents without seat(1), until: is_wolf(one), do: show sky.top to one}",
    "while": "[let n = 0, {while: n < count(wolves), do: [n += 1, show sky.top to me]}]",
    "local set or not": "[let who = seat(3), {if: is_wolf(me), then: who = seat(4)}, show sky.top to who]",
    "effect's argument": "glance(seat(3) if is_wolf(me) else seat(4))",
    "effect under an if": "{if: is_wolf(me), then: glance(seat(3))}",
    "effect's me": "{for: me in wolves, do: own_glance()}",
    "secret counter": "show sky.top to (seats where it.hunger > 0)",
    "counter off the table": "[scratch = wolves, show sky.top to scratch, 'scratch = []']",
    "across a decision": "[let pack = wolves, {ask: me, choose: {n: 1 to 2}}, show sky.top to pack]",
    "handed to an action": "{ask: me, offer: take(wolves)}",
    "handed on about the one asked": "{ask: seat(3), offer: 'take([me] where is_wolf(it))'}",
    "how many": "show (fold where it.kind == wolf) to me",
    "chance among them": "show sky.top to random(wolves + seat(2))",
    "break in the news": "[pot += 1, {if: is_wolf(me), then: show sky.top to me}, pot += 1]",
    "say": "[pot += 1, {for: one in wolves, do: {say: Hungry?, to: one}}, pot += 1]",
    "quiet effect": "[pot += 1, {if: is_wolf(me), then: hushed()}, pot += 1]",
    "secret counter's change": "{for: one in wolves, do: one.hunger += 1}",
    "hidden piece's counter": "{for: one in wolves, do: one.mask.top.scar += 1}",
    "turning what is face down": "turn (fold where it.kind == wolf) face_down",
    "moving within a heap": "move (fold where it.kind == wolf) to fold",
}


@pytest.mark.parametrize("steps", HIDDEN_WAYS.values(), ids=HIDDEN_WAYS)
def test_a_seat_learns_nothing_of_what_hidden_roles_decide(game_of, steps):
    assert_twins(game_of(rules(steps), players=4))


@pytest.mark.parametrize(
    "rule",
    [
        "{after: go, if: is_wolf(me), do: show sky.top to me}",
        "{after: go, timing: when_settled, if: is_wolf(me), do: show sky.top to me}",
        "{instead_of: glance, if: is_wolf(me), do: nothing()}",
        "{instead_of: glance, do: glance(seat(4) if is_wolf(me) else who)}",
    ],
)
def test_nor_of_what_they_decide_through_a_rule(game_of, rule):
    assert_twins(game_of(rules("glance(seat(3))", more=f"rules: {{special: {rule}}}"), players=4))


@pytest.mark.parametrize(
    "phase",
    [
        "{if: some(wolves), do: show sky.top to seat(2)}",
        "{if: some(wolves), do: {say: Wake., to: seat(2)}}",
        "{turns: {each: 1, order: wolves}, do: show sky.top to me}",
        "{turns: {each: 1, skip: not is_wolf(me)}, do: show sky.top to me}",
        "{do: [{if: is_wolf(seat(2)), then: leave dusk}, show sky.top to seat(3)]}",
    ],
)
def test_nor_through_a_phase_that_asks_nobody(game_of, phase):
    assert_twins(game_of(rules(phase=phase), players=4))


def test_nor_of_a_secret_choice(game_of):
    game = game_of(rules(aim="show sky.top to prey"), players=4)
    one, other = (played_out(dealt(game, DEALS[0]), f"aim seat{seat}") for seat in (3, 4))
    assert received(one) == received(other)
    assert "An omen is shown to Seat 3." in one.log(2)
    assert "lark is shown to Seat 3 in secret." in one.log(3)


def test_those_who_are_shown_learn_the_pieces_but_not_who_else_saw_them(game_of):
    states = assert_twins(game_of(rules(HIDDEN_WAYS["local"]), players=4))
    logs = {tuple(state.log(2)) for state, deal in zip(states, DEALS, strict=True) if deal[1] == "wolf"}
    assert [[line for line in log if "shown" in line] for log in logs] == [["lark is shown to Seat 2 in secret."]]


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        ("show sky.top to seat(3)", "An omen is shown to Seat 3."),
        ("show sky to (players where it.number > 2)", "2 omens are shown to Seat 3 and Seat 4."),
        ("[me.wool = 1, let rich = players where it.wool > 0, show sky to rich]", "2 omens are shown to Seat 2."),
        ("{if: pot == 0, then: glance(first(opponents))}", "An omen is shown to Seat 3."),
        ("[{if: is_wolf(me), then: glance(me)}, glance(seat(4))]", "An omen is shown to Seat 4."),
        ("[move sky.top to field, {if: not field.top.dark, then: glance(me)}]", "An omen is shown to Seat 2."),
        ("[{if: not sky.top.dark, then: glance(me)}, move sky.top to field]", "An omen is shown to Seat 2."),
        ("{if: not is_wolf(seat(1)), then: glance(me)}", "An omen is shown to Seat 2."),
        ("show max(fold by it.scar) to me", "A role is shown to Seat 2."),
        ("show (fold where it.kind == wolf) to me", "What the rules call for, if anything, is shown to Seat 2."),
        ("{ask: me, offer: 'take([seat(4)])'}", "An omen is shown to Seat 4."),
    ],
)
def test_an_audience_chosen_in_plain_sight_is_told(game_of, steps, line):
    game = game_of(rules(steps), players=4)
    assert all(line in played_out(dealt(game, deal)).log(1) for deal in DEALS[:3])


def test_any_mix_of_hidden_ways_leaves_the_same_log(game_of):
    ways = [way for way in HIDDEN_WAYS.values() if "ask" not in way]
    public = ["pot += 1", "me.wool += 1", "glance(seat(3))", "{say: Baa.}", "let dice = roll(1)"]
    for seed in range(6):
        chooser = random.Random(seed)
        parts = [*chooser.sample(ways, 4), *chooser.sample(public, 3)]
        chooser.shuffle(parts)
        steps = ", ".join(f"{{if: pot >= 0, then: {part}}}" for part in parts)
        assert_twins(game_of(rules(f"[{steps}]"), players=4))
