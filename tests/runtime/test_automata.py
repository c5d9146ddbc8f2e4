"""A player with no seat."""

import json

import pytest
from checking.twin_games import hunt
from typer.testing import CliRunner

import rulewright
from rulewright.session.scene import Scene
from rulewright.session.serialising import table_json
from rulewright_cli.app import app
from support import as_sent, play, said, texts, write_ruleset, zone

GAME = """
automata:
  old_crow: {text: It takes the top card., if: count(players) == 1}
components:
  card: {fields: {worth: number}, product: {worth: 1 to 8}}
  pawn: {per: player}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder}
  home: {holds: pawn, per: player, starts_with: every pawn}
counters:
  gold: {per: player}
  victim: {type: player or none}
phases:
  deal: {do: shuffle deck}
  main: {turns: {each: 2}, offer: [work, rob, boast, consult]}
  last: {do: end richest}
actions:
  work: {do: [me.gold += 3, draw 1 from deck to me.hand]}
  rob: {choose: {whom: opponents}, do: [whom.gold -= 1, victim = whom]}
  boast:
    do:
      - show me.hand to opponents
      - {say: Look!, to: opponents}
      - {ask: opponents, offer: work}
  consult: {requires: {robbed: victim != none and victim.gold == 1}, do: {ask: opponent, offer: work}}
rules:
  crow_moves:
    after: turn
    do: {for: me in automata, do: [me.gold += 2, draw 1 from deck to me.hand]}
  crow_gloats: {after: work, if: old_crow != none and old_crow.gold > 99, do: move old_crow.hand to deck}
endings: {richest: {highest: player.gold}}
"""


@pytest.fixture
def path(tmp_path):
    return write_ruleset(tmp_path, GAME, "1 to 2")


@pytest.mark.parametrize(
    ("moves", "outcome", "winners"),
    [(["work", "work"], "win", [1]), (["work", "rob old_crow"], "draw", []), (["work", "boast"], "loss", [])],
)
def test_it_is_scored_but_only_seats_can_win(path, moves, outcome, winners):
    result = play(rulewright.load(path).start(), *moves).result
    assert (result.outcome, result.winners, list(result.scores), list(result.places)) == (outcome, winners, [1], [1])


def test_it_is_left_out_where_its_condition_fails(path):
    state = rulewright.load(path, players=2).start()
    assert texts(state) == ["work", "rob seat2", "boast"]
    assert [one["of"] for one in play(state, "work").view(1)["counters"]] == [1, 2, None]


def test_its_pieces_are_its_own_and_its_hand_is_seen_by_nobody(path):
    state = play(rulewright.load(path).start(log=True), "rob old_crow")
    assert zone(state, 1, "hand", "old_crow") == ["?"]
    assert "Old crow draws a card from the deck." in state.log(1)
    (crow,) = as_sent(table_json(Scene(state, 0), ["human"]))["words"]
    assert crow["keys"] == ["player:old_crow"] and crow["zones"][1]["pieces"][0]["side"]["name"] == "Old crow"


def test_what_is_shown_or_said_to_it_reaches_no_onlooker(path):
    state = play(rulewright.load(path).start(log=True), "work", "boast")
    onlooker = as_sent(table_json(Scene(state, 1), ["human"]))
    assert [piece["face"] for piece in onlooker["seats"][0]["zones"][0]["pieces"]] == [None]
    assert said(state, 1) == said(state, 2) == []


def test_to_ask_it_alone_is_a_fault(path):
    with pytest.raises(rulewright.RuleError, match="needs a player with a seat"):
        play(rulewright.load(path).start(), "rob old_crow", "consult")


def test_every_tool_takes_it(tmp_path):
    path = write_ruleset(tmp_path, GAME.replace("victim.gold == 1", "victim.gold == 99"), "1 to 2")

    def run(command, *more, typed=None):
        result = CliRunner().invoke(app, [command, str(path), *more], input=typed, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    assert "It takes the top card." in run("rules")
    assert "Old crow: hand: 1 card; home: pawn; gold 2" in run("play", "--seats", "human", typed="work\nwork\n")
    assert run("cards", "--out", str(tmp_path / "cards.html")).startswith("10 cards")
    for seats in ("random", "mcts:20"):
        summary = json.loads(run("simulate", "--games", "20", "--jobs", "1", "--seats", seats, "--json"))
        assert len(summary["seats"]) == 1 and not summary["errors"]
    assert hunt(rulewright.load(path), 1).total()
