"""A component's `face`: present values, which keep the secrets and can't stop or stall a game."""

import pytest
from checking.twin_games import Leak, hunt

import rulewright
from rulewright.runtime import glances
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.texts import Disclosure
from rulewright.session import Session
from rulewright.session.describing import about_name
from rulewright.session.scene import Scene
from rulewright_cli.playing.table_text import table_lines
from rulewright_cli.table.layout import Layout, LayoutPlan
from rulewright_cli.table.pieces import CARD, CHIP, LARGE, Painter
from rulewright_cli.table.theme import Highlights
from support import as_sent, play, random_play

RULES = """
turn_limit: 20
components:
  card:
    face: "FACE"
    fields: {cost: number, attack: number, armour: number, rarity: {type: number, layout: hidden}}
    table:
      Mud_Crab: {cost: 1, attack: 2, armour: 3, rarity: 9}
      Rain: {cost: 2}
      Newt: {cost: 3, attack: 1}
      Otter: {cost: 4, attack: 4}
      Heron: {cost: 5, attack: 5}
      Pike: {cost: 6, attack: 6}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {per: player, holds: card, seen_by: holder, ordered: false}
  field: {per: player, holds: card}
  pond: {holds: card}
counters:
  boost: {per: card}
  toll: {per: player}
  plan: {per: player, seen_by: holder, range: 0 to 2}
formulas:
  power: {takes: {unit: card}, is: unit.attack + unit.boost}
  price: {takes: {unit: card}, is: unit.cost + me.toll}
  slow: {takes: {n: number}, is: sum(sum(a + b for a in 1 to n) for b in 1 to n)}
phases:
  deal: {do: DEAL}
  main: {turns: forever, offer: [play, feed, scheme, take, wait]}
actions:
  play: {choose: {card: me.hand}, do: move card to me.field}
  feed: {choose: {card: me.field}, do: card.boost += 1}
  scheme: {choose: {aim: 1 to 2}, secret: aim, do: me.plan = aim}
  take: {requires: {any: some(deck)}, do: draw 1 from deck to me.hand}
  wait: {do: me.toll += 1}
endings:
  done: {when: count(players.field) == 5, outcome: draw}
"""
USUAL = "${price(it)} | ${power(it)}"
FIXED = """[move Mud_Crab to seat(1).field, move Rain to seat(1).hand, move Newt to seat(2).hand,
    move Otter to pond, shuffle deck]"""
SHUFFLED = """[shuffle deck, draw 1 from deck to seat(1).field, draw 1 from deck to seat(2).field,
    draw 1 from deck to seat(2).hand]"""
# Each reads a secret in its own way: outright, to fail, to be absent, or to use up fuel.
PRYING = (
    "${sum(me.hand.cost)} ${me.plan} | ${deck.top} | ${deck.top.attack + 1} | ${6 / remainder(deck.top.cost, 2)} | "
    "${none if me.plan == 1 else 1} | ${slow(deck.top.cost * 12)} | ${slow(30)} | "
    "${count(opponent.hand where it.cost > 3)}"
)


@pytest.fixture
def game_with(game_of):
    def load(face, deal=FIXED):
        rules = RULES.replace("FACE", face) if face else RULES.replace('    face: "FACE"\n', "")
        return game_of(rules.replace("DEAL", deal))

    return load


def shown(state, seat):
    pieces = (piece for zone in state.view(seat)["zones"] for piece in zone["pieces"])
    return {piece.get("label"): piece["face"] for piece in pieces if "face" in piece}


def test_a_face_follows_the_game_and_its_holder(game_with):
    state = game_with(USUAL).start(1)
    assert shown(state, 1) == {"Mud_Crab": "1 | 2", "Rain": "2", "Otter": "4 | 4"}
    play(state, "feed Mud_Crab", "wait")
    assert shown(state, 2) == {"Mud_Crab": "1 | 3", "Newt": "4 | 1", "Otter": "4 | 4"}
    play(state, "feed Mud_Crab")
    assert shown(state, 1)["Otter"] == "5 | 4"  # nobody holds it, so `me` is the one whose turn it is


def test_a_value_that_reads_a_secret_is_hidden_from_those_who_cant_see_it(game_with):
    state = play(game_with("${sum(me.hand.cost)}/${me.plan}/${it.cost}").start(1), "scheme 2", "wait", "take")
    assert shown(state, 1)["Mud_Crab"] in ("7/2/1", "8/2/1") and shown(state, 2)["Mud_Crab"] == "?/?/1"


@pytest.mark.parametrize("value", ["1 / (it.cost - it.cost)", "slow(9000)", "item(players, 9)"])
def test_a_fault_stops_nothing(game_with, value):
    state = game_with(f"${{it.cost}} | ${{{value}}}").start(1)
    assert shown(state, 1)["Mud_Crab"] in ("1 | ?", "1")
    for _ in random_play(state):
        state.view(1)
    assert state.over


def test_all_the_faces_of_a_view_share_the_fuel_of_one_move(game_with, monkeypatch):
    given = []
    evaluate = Evaluator.evaluate
    state = game_with("${slow(9000)}" * 5).start(1)
    monkeypatch.setattr(glances.limits, "STEPS", 30_000)
    monkeypatch.setattr(
        Evaluator, "evaluate", lambda *args, **more: given.append(more["fuel"]) or evaluate(*args, **more)
    )
    assert shown(state, 1)["Rain"] == "?????"
    assert len(given) >= 15 and sum(given) <= 30_000


def test_a_face_changes_nothing_in_play(game_with):
    games = [list(map(str, random_play(game_with(face, SHUFFLED).start(3)))) for face in (PRYING, None)]
    assert games[0] == games[1]


@pytest.mark.parametrize(
    ("face", "code"), [("${pwoer(it)}", "unknown-name"), ("${random(1 to 6)}", "chance-not-allowed")]
)
def test_a_face_is_checked(game_with, face, code):
    with pytest.raises(rulewright.RulesetError) as caught:
        game_with(face)
    assert [(problem.code, problem.line) for problem in caught.value.problems] == [(code, 9)]


def test_twin_games_show_the_same_faces(game_with, monkeypatch):
    game = game_with(PRYING, SHUFFLED)

    def compared():
        return [kind for seed in range(4) for kind in hunt(game, seed, decisions=8, swaps=2, most=4, bots=())]

    assert {"shuffle", "secret choice"} <= set(compared())
    monkeypatch.setattr(Disclosure, "unread", lambda *_: 0)
    with pytest.raises(Leak, match="view tells"):
        compared()


def drawn(scene, size):
    return "\n".join(Layout(Painter(scene, Highlights()), str, LayoutPlan(size, size, size, size)).draw(80, 0).lines())


def test_every_front_end_shows_it(game_with):
    game = game_with(USUAL)
    scene = Scene(play(game.start(1), "feed Mud_Crab"), 0)
    assert "  field: Mud Crab [1 | 3] (boost 1)" in table_lines(scene, str, lambda _: [])
    assert "Mud Crab 1|3" in drawn(scene, CHIP) and all("1 | 3" in drawn(scene, size) for size in (CARD, LARGE))
    assert "Now, in Seat 1's field: 1 | 3." in about_name(scene, "mud crab")
    assert "'values': '1 | 2'" in str(as_sent(Session.begin(game, ["human", "human"], 1).scene_json(1)))


def test_with_no_face_the_printed_numbers_show(game_with):
    scene = Scene(game_with(None).start(1), 0)
    assert "  field: Mud Crab [cost 1, attack 2, armour 3]" in table_lines(scene, str, lambda _: [])
    assert all("c1 at2 ar3" in drawn(scene, size) for size in (CHIP, CARD, LARGE))
