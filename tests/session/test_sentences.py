"""Every event has a sentence that a player would say, with or without the designer's help."""

import random
import re

import pytest

import rulewright
from rulewright.records import Match
from rulewright.session.events import EventKind, events_of
from support import SHIPPED, shipped, write_ruleset

GAME = """
words: {facing: [face_in, face_out]}
components:
  card: {table: {royal_guard: {copies: 3}, old_king: {}, QH: {}}}
boards:
  field: {grid: {columns: 2, rows: 2}}
  track: {ring: 3}
zones:
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  row: {holds: card, seen_by: nobody, starts_with: every card}
  open_pile: {holds: card}
counters:
  gold: {per: player}
  top_card: {type: card or none}
phases:
  deal: {do: ["move [royal_guard_1, royal_guard_2, old_king] to seat(1).hand", shuffle row]}
  main: {turns: forever, offer: [NAME, idle]}
endings: {over: {when: seat(1).gold > 9, outcome: draw}}
actions:
  idle: {}
  NAME: BODY
"""


def game_with(tmp_path, name, body):
    return rulewright.load(write_ruleset(tmp_path, GAME.replace("NAME", name).replace("BODY", body)))


def told(game, moves, seat=2):
    """What the seat reads of the last move."""
    match = Match.begin(game, 1)
    for move in moves:
        match.play(move)
    return [event.text for event in events_of(match, seat - 1, len(moves))]


@pytest.mark.parametrize(
    ("move", "body", "sentence"),
    [
        ("pass", "{}", "passes"),
        ("done", "{}", "is done"),
        ("end_turn", "{}", "ends their turn"),
        ("royal_decree", "{}", "chooses “royal decree”"),
        ("play_card royal_guard", "{choose: {card: me.hand}}", "plays a card"),
        ("play_card royal_guard", "{choose: {card: me.hand}, do: move card to open_pile}", "plays a royal guard"),
        ("flip row#2", "{choose: {card: row}}", "flips the 2nd card in the row"),
        ("bid 2", "{choose: {amount: 1 to 3}}", "bids 2"),
        ("bid 2", "{choose: {amount: 1 to 3}, secret: amount}", "bids a secret amount"),
        ("pass old_king royal_guard", "{choose: {cards: 2 of me.hand}}", "passes 2 cards"),
        ("rob seat2", "{choose: {victim: opponents}}", "robs Seat 2"),
        ("mark b1", "{choose: {spot: field}}", "marks b1"),
        ("build b1", "{choose: {spot: field}}", "builds at b1"),
        ("move a1 b2", "{choose: {here: field, there: field}}", "moves from a1 to b2"),
        ("sail 2", "{choose: {harbour: track}}", "sails to harbour 2"),
        ("pay 2 seat2", "{choose: {n: 1 to 3, to_whom: opponents}}", "pays 2 to Seat 2"),
        ("attack seat1 seat2", "{choose: {ally: players, target: players}}", "attacks Seat 2, with Seat 1 as the ally"),
        (
            "lay old_king face_in",
            "{choose: {card: me.hand, side: every facing}}",
            "lays a card, with face in as the side",
        ),
        ("go 2", "{choose: {n: 1 to 3}, sentence: '${me} strides ${n} paces'}", "strides 2 paces"),
        ("go old_king", "{choose: {it: me.hand}, do: show it, sentence: '${me} waves an ${it}.'}", "waves an old king"),
    ],
)
def test_a_move_is_told_in_a_sentence(tmp_path, move, body, sentence):
    assert told(game_with(tmp_path, move.split()[0], body), [move])[0] == f"Seat 1 {sentence}."


def test_the_mover_reads_their_own_secret_and_the_card_that_they_turned_up(tmp_path):
    game = game_with(tmp_path, "bid", "{choose: {amount: 1 to 3}, secret: amount}")
    assert told(game, ["bid 2"], seat=1) == ["Seat 1 bids 2."]
    game = game_with(tmp_path, "flip", "{choose: {card: row}, do: [move card to open_pile]}")
    assert told(game, ["flip row#1"], seat=1)[0] in ("Seat 1 flips QH.", "Seat 1 flips a royal guard.")


def test_an_answer_and_what_comes_of_it_are_sentences(tmp_path):
    steps = "[{ask: me, choose: {heir: opponents}}, move me.hand to open_pile, heir.gold += 2, top_card = old_king]"
    assert told(game_with(tmp_path, "go", f"{{do: {steps}}}"), ["go", "heir seat2"]) == [
        "Seat 1 chooses Seat 2 as the heir.",
        "2 royal guards and the old king go from Seat 1's hand to the open pile.",
        "Seat 2's gold goes up from 0 to 2.",
        "The top card is now old king.",
    ]


def test_a_sentence_that_names_no_choice_is_set_aside_with_a_warning(tmp_path):
    game = game_with(tmp_path, "bid", "{choose: {amount: 1 to 3}, sentence: '${me} offers ${amuont}.'}")
    assert [warning.hint for warning in game.warnings if warning.code == "unknown-name"] == ["Did you mean `amount`?"]
    assert told(game, ["bid 2"]) == ["Seat 1 bids 2."]


def test_a_house_rule_that_adds_a_choice_is_not_told_in_the_old_words(tmp_path):
    game_with(tmp_path, "bid", "{choose: {amount: 1 to 3}, sentence: '${me} offers ${amount}.'}")
    extra = tmp_path / "extra.yaml"
    extra.write_text(
        "format: 1\nid: extra\nversion: 1.0.0\nextends: trial\nadd: {actions.bid.choose.partner: opponents}\n",
        encoding="utf-8",
    )
    assert told(rulewright.load(extra), ["bid 2 seat2"]) == ["Seat 1 bids 2, with Seat 2 as the partner."]


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_no_event_of_a_bundled_game_reads_as_it_is_typed(ruleset):
    match, chooser = Match.begin(shipped(ruleset), 2), random.Random(2)
    while not match.state.over and len(match.steps) < 40:
        match.play(chooser.choice(match.state.moves()))
    events = [event for event in events_of(match, 0) if event.kind is not EventKind.PHASE]
    assert any(event.kind is EventKind.MOVE for event in events)
    assert [one.text for one in events if re.search(r"[_#@]|(^|\s)\?|^Seat \d+:|[^.!?]$|\bx\d", one.text)] == []


def test_a_numbered_cell_and_a_zone_that_is_no_noun_are_told_in_full():
    for name, moves, sentence in (
        ("noble-petition", 2, r"The due is now pile \d\."),
        ("hearts", 4, r".*'s taken cards\."),
    ):
        match = Match.begin(shipped(name), 1)
        for _ in range(moves):
            match.play(match.state.moves()[0])
        assert any(re.fullmatch(sentence, event.text) for event in events_of(match, 0)), name


SPOKEN = """
words: {good: [reed, clay]}
components: {card: {table: {boots: {copies: 2}}}}
boards:
  site: {cells: {jetty: {links: old_mill}, old_mill: {}}}
  lane: {paths_of: site}
  field: {grid: {columns: 1, rows: 1}}
  corner: {corners_of: field}
zones:
  deck: {holds: card, per: player, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: holder}
  shipped: {holds: card, per: player}
  box: {holds: card, starts_with: every card}
  yard: {holds: card, per: site}
counters:
  stock: {per: player, type: goods of good, start: 2 reed}
  hearts_broken: {type: flag}
phases: {deal: {do: move box to seat(1).shipped}, main: {turns: forever, offer: go}}
endings: {over: {when: count(seat(1).stock) > 9, outcome: draw}}
actions: {go: BODY}
"""


@pytest.mark.parametrize(
    ("move", "body", "sentence"),
    [
        ("go jetty", "{choose: {goal: site}}", "Seat 1 goes to the jetty."),
        ("go a1_ne", "{choose: {goal: corner}}", "Seat 1 goes to the north-east corner of a1."),
        ("go jetty_old_mill", "{choose: {via: lane}}", "Seat 1 goes via the jetty\N{EN DASH}old mill."),
        ("go", "{do: [me.stock -= 1 reed, me.stock += 2 clay]}", "Seat 1's stock gains 2 clay, and loses 1 reed."),
        ("go", "{do: hearts_broken = true}", "Hearts are now broken."),
        ("go", "{do: move boots_1 to me.deck}", "A boots card goes from Seat 1's shipped cards to their deck."),
        (
            "go",
            "{do: [move boots_1 to me.deck, move boots_1 to jetty.yard]}",
            "A boots card goes from Seat 1's deck to the jetty.",
        ),
        (
            "go",
            "{do: [move boots_1 to me.deck, move me.deck to me.hand]}",
            "Seat 1 draws a boots card from their deck.",
        ),
        ("go", "{do: 'let all_ones = roll(9, 1)'}", "The dice show 9 ones."),
    ],
)
def test_places_goods_and_draws_are_told_as_a_player_would(tmp_path, move, body, sentence):
    game = rulewright.load(write_ruleset(tmp_path, SPOKEN.replace("BODY", body)))
    assert told(game, [move])[-1] == sentence
