"""Formulas on the table and a hand's sort order, which keep the secrets and can't stop a game."""

import pytest
from checking.twin_games import Leak, hunt

import rulewright
from rulewright.runtime.texts import Disclosure
from rulewright.session import Session
from rulewright.session.decision import Decision
from rulewright.session.scene import Scene
from rulewright_cli.playing.table_text import table_lines
from rulewright_cli.table.choosing import MoveChooser
from rulewright_cli.table.layout import Layout, LayoutPlan
from rulewright_cli.table.pieces import CHIP, Painter
from rulewright_cli.table.theme import Highlights
from support import as_sent, play, random_play, zone

RULES = """
turn_limit: 20
teams: [red, blue]
components:
  card:
    fields: {cost: number, kind: word}
    table:
      ant: {cost: 3, kind: bug}
      bee: {cost: 1, kind: bug}
      cod: {cost: 2, kind: fish}
      dab: {cost: 4, kind: fish}
      eel: {cost: 5, kind: fish}
      fly: {cost: 6, kind: bug}
      gar: {cost: 7, kind: fish}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {per: player, holds: card, seen_by: holder, ordered: false, sorted_by: ORDER}
  pond: {holds: card}
counters:
  trump: {start: bug, type: kind}
formulas:
  idle: 0
FORMULAS
rules:
  bonus: {adjusts: idle, if: some(pond), to: so_far + 10}
phases:
  deal: {do: DEAL}
  main: {turns: forever, offer: [play, switch]}
actions:
  play: {choose: {card: me.hand}, do: move card to pond}
  switch: {do: trump = fish}
endings:
  done: {when: count(pond) == 3, outcome: draw}
"""
FIXED = "\n    [move ant to seat(1).hand, move bee to seat(1).hand, move cod to seat(1).hand, move dab to seat(2).hand]"
SHUFFLED = "[shuffle deck, draw 3 from deck to seat(1).hand, draw 2 from deck to seat(2).hand]"


@pytest.fixture
def game_with(game_of):
    def load(*formulas, order="it.cost", deal=FIXED, players=2):
        rules = RULES.replace("FORMULAS", "\n".join(f"  {line}" for line in formulas))
        return game_of(rules.replace("ORDER", order).replace("DEAL", deal), players=players)

    return load


def shown(state, seat):
    return {(one["name"], one["of"]): one.get("value", "?") for one in state.view(seat)["formulas"]}


def worth(shown_to):
    return f"worth: {{takes: {{who: player}}, is: sum(me.hand.cost), shown_to: {shown_to}}}"


def test_a_formula_is_shown_once_or_for_each_and_follows_the_game(game_with):
    state = game_with(
        "total: {is: idle + sum(pond.cost), shown_to: everyone}",
        "caught: {takes: {sort: kind}, is: pond where it.kind == sort, shown_to: everyone}",
    ).start(1)
    assert shown(state, 2) == {("total", None): 0, ("caught", "bug"): [], ("caught", "fish"): []}
    play(state, "play ant")
    assert shown(state, 2) == {("total", None): 13, ("caught", "bug"): ["ant"], ("caught", "fish"): []}


@pytest.mark.parametrize(
    ("shown_to", "expected"),
    [("holder", {1: 6}), ("team", {1: 6, 3: 0}), ("everyone", {1: 6, 2: "?", 3: 0, 4: 0})],
)
def test_who_is_shown_it(game_with, shown_to, expected):
    deal = FIXED.replace("move dab to", "shuffle deck, draw 1 from deck to")
    state = game_with(worth(shown_to), deal=deal, players=4).start(1)
    assert {seat: value for (_, seat), value in shown(state, 1).items()} == expected


def test_a_game_that_shows_none_has_the_view_that_it_had(game_with):
    assert "formulas" not in game_with().start(1).view(1)


@pytest.mark.parametrize(
    "value", ["1 / idle", "pond.top.cost", "sum(sum(a * idle + b for a in 1 to 9000) / 9000 for b in 1 to 9000)"]
)
def test_a_fault_stops_nothing(game_with, value):
    state = game_with("odd:", f"  is: {value}", "  shown_to: everyone", order="1 / idle").start(1)
    assert shown(state, 1) == {("odd", None): "?"}
    for _ in random_play(state):
        state.view(1)
    assert state.over


@pytest.mark.parametrize(
    ("formula", "code", "words"),
    [
        ("{is: 1, shown_to: holder}", "bad-value", "takes: {who: player}"),
        ("{takes: {unit: card}, is: unit.cost, shown_to: everyone}", "bad-value", 'face: "${odd(it)}"'),
        ("{takes: {n: number}, is: n, shown_to: everyone}", "bad-value", "takes nothing"),
        ("{takes: {a: player, b: player}, is: a == b, shown_to: holder}", "bad-value", "takes nothing"),
        ("{is: random(1 to 6), shown_to: everyone}", "chance-not-allowed", "in a step"),
    ],
)
def test_what_cant_be_shown_is_refused(game_with, formula, code, words):
    with pytest.raises(rulewright.RulesetError) as caught:
        game_with(f"odd: {formula}")
    (problem,) = caught.value.problems
    assert (problem.code, problem.line) == (code, 27) and words in problem.hint


def test_every_front_end_shows_it(game_with):
    game = game_with(worth("holder"), "left: {is: count(deck), shown_to: everyone}")
    scene = Scene(game.start(1), 0)
    lines = list(table_lines(scene, str, lambda _: []))
    assert {"Left: 3", "1: team red; worth 6", "2: team blue"} <= set(lines)
    drawn = Layout(Painter(scene, Highlights()), str, LayoutPlan(CHIP, CHIP, CHIP, CHIP)).draw(80, 0)
    assert all(text in "\n".join(drawn.lines()) for text in ("left 3", "worth 6"))
    sent = str(as_sent(Session.begin(game, ["human", "human"], 1).scene_json(2)))
    counter = sent.partition("'name': 'worth', ")[2].partition("}")[0]
    assert counter.startswith("'hidden': False, 'value': 4, 'text': '4'") and "'formula': True" in counter
    assert sent.count("'worth'") == 1


def test_a_hand_is_laid_out_by_its_keys(game_with):
    game = game_with(order="[it.kind != trump, -it.cost]")
    state = game.start(1)
    assert zone(state, 1, "hand", 1) == ["ant", "bee", "cod"]
    play(state, "switch", "switch")
    assert zone(state, 1, "hand", 1) == ["cod", "ant", "bee"]
    chooser = MoveChooser(Decision(state, 0, lambda fault: fault), Scene(state, 0))
    chooser.take()
    assert [option.word for option in chooser.options] == ["cod", "ant", "bee"]


def test_only_a_zone_with_no_order_can_be_sorted(game_of):
    rules = RULES.replace("FORMULAS", "").replace("DEAL", SHUFFLED).replace("ordered: false, ", "")
    with pytest.raises(rulewright.RulesetError, match="`hand` is ordered"):
        game_of(rules.replace("ORDER", "it.cost"))


@pytest.mark.parametrize(
    ("formula", "order"),
    [
        (worth("everyone"), "it.cost"),
        ("next_up: {is: deck.top.cost > 3, shown_to: everyone}", "it.cost"),
        ("prying: {is: opponent.hand, shown_to: everyone}", "abs(it.cost - deck.top.cost)"),
    ],
)
def test_twin_games_show_the_same(game_with, monkeypatch, formula, order):
    game = game_with(formula, order=order, deal=SHUFFLED)

    def compared():
        return [kind for seed in range(6) for kind in hunt(game, seed, decisions=4, swaps=3, most=3, bots=())]

    assert "shuffle" in compared()
    monkeypatch.setattr(Disclosure, "unread", lambda *_: 0)
    with pytest.raises(Leak, match="view tells"):
        compared()


def test_a_hidden_piece_in_a_key_tells_nothing(game_with):
    game = game_with(order="deck.top if it.kind == bug else it", deal=SHUFFLED)
    assert "shuffle" in [kind for seed in range(6) for kind in hunt(game, seed, decisions=4, swaps=3, most=3, bots=())]
