"""Fields that are cells or are worked out, rows for each cell, shared zones, counters per two things, and stacking."""

from collections import Counter

import pytest

import rulewright
from rulewright import rulebook
from support import play, said, texts, write_ruleset, zone

TABLE = """
words: {colour: [red, blue]}
boards:
  town:
    fields: {region: colour, roads: {is: count(it.neighbours)}}
    cells: {ash: {region: red}, old_ford: {region: blue}, elm: {region: red}}
    paths: {lane: {joins: [ash, elm]}}
components:
  town_card:
    one_for_each: town
    copies: 3
    fields: {hue: {is: it.town.region}, worth: {type: number, default: 2}, twice: {is: 2 * it.worth}}
    table: {elm: {worth: 5}}
  storm_card: {copies: 3, text: It blows.}
  ticket:
    fields: {ends: list of town, home: town}
    table: {long: {ends: [ash, elm], home: Old Ford}}
zones:
  deck: {holds: [town_card, storm_card], seen_by: nobody, starts_with: every town_card}
  aside: {holds: storm_card, starts_with: every storm_card}
  hand: {holds: town_card, per: player}
  tickets: {holds: ticket, starts_with: every ticket}
counters:
  at: {start: ash}
  rot: {per: [town, colour], min: 0, max: 3, start: 1 if it.region == colour else 0}
  trusts: {per: [player, player], type: flag}
  health: {start: 2, min: 0, max: 4}
phases:
  go: {turns: forever, offer: act}
actions:
  act:
    do: STEPS
endings:
  over: {when: false, outcome: draw}
"""


def game(tmp_path, *steps, change=("", "")):
    text = TABLE.replace("STEPS", "".join(f"\n      - {step}" for step in steps) or "[]").replace(*change, 1)
    return rulewright.load(write_ruleset(tmp_path, text))


def acted(tmp_path, *steps):
    return play(game(tmp_path, *steps).start(seed=1, log=True), "act")


VALUES = {
    "long.ends": "ash, elm",
    "long.home.region": "blue",
    "town.roads": "1, 0, 1",
    "distinct(deck.town)": "ash, old_ford, elm",
    "[ash_1.hue, old_ford_1.hue]": "red, blue",
    "[ash_1.twice, elm_1.twice, storm_card_1.twice, storm_card_1.worth]": "4, 10, none, none",
    "[count(every town_card), count(every storm_card), count(every card)]": "9, 3, 12",
    "aside.top in every storm_card": "true",
    "at.rot": "red 1",
    "[at.rot(red), at.rot.blue, sum(town.rot), sum(town.rot(blue))]": "1, 0, 3, 1",
}


def test_what_is_worked_out(tmp_path):
    state = acted(tmp_path, *(f"say: ${{{expression}}}" for expression in VALUES))
    assert dict(zip(VALUES, said(state), strict=True)) == VALUES


def test_a_change_stops_at_a_bound(tmp_path):
    steps = [
        "health += 9",
        "at.rot(blue) += 7",
        "at.rot.red -= 2",
        "elm.rot(blue) = health",
        "me.trusts(opponent) = true",
    ]
    state = acted(tmp_path, *steps)
    seen = {(one["name"], one["of"]): one["value"] for one in state.view(2)["counters"]}
    assert seen["health", None] == 4
    assert (seen["rot", "ash"], seen["rot", "elm"]) == ({"blue": 3}, {"red": 1, "blue": 3})
    assert (seen["trusts", 1], seen["trusts", 2]) == ({"Seat 2": True}, {})
    assert {"ash's rot: blue 3.", "Seat 1's trusts: Seat 2."} <= set(state.log(2))


def test_an_entry_of_0_is_shown_where_a_blank_one_is_none(tmp_path):
    sheet = "  health:", "  sheet: {per: [player, colour], type: number or none}\n  health:"
    state = play(game(tmp_path, "me.sheet(red) = 0", change=sheet).start(seed=1, log=True), "act")
    assert next(one["value"] for one in state.view(1)["counters"] if one["name"] == "sheet") == {"red": 0}


def test_a_tell_that_is_one_sentence_is_shown_its_parts(tmp_path):
    with pytest.raises(rulewright.RulesetError, match="Say which pieces under `about`") as caught:
        game(tmp_path, "{tell: everyone, that: deck.top.hue == red}")
    assert len(caught.value.problems) == 1


def test_a_position_sets_entries(tmp_path):
    loaded = game(tmp_path, "say: ${ash.rot}; ${elm.rot}; ${me.trusts}")

    def start(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return loaded.start(seed=1, log=True, position=tmp_path / name)

    state = start("a.yaml", "ash: {rot: {blue: 2}}\nelm.rot: [0, 3]\nseat 1: {trusts: {seat 2: yes}}")
    assert said(play(state, "act")) == ["red 1, blue 2; blue 3; Seat 2"]
    with pytest.raises(rulewright.RulesetError, match="past its `max` of 4"):
        start("b.yaml", "health: 5")
    with pytest.raises(rulewright.RulesetError, match="for each colour"):
        start("c.yaml", "elm.rot: [1]")


def test_one_piece_is_shuffled_into_each_pile(tmp_path):
    steps = "draw 1 from deck to me.hand", "shuffle aside through deck", "draw 11 from deck to opponent.hand"
    loaded, places = game(tmp_path, *steps), Counter()
    for seed in range(40):
        drawn = zone(play(loaded.start(seed=seed), "act"), 1, "hand", 2)
        piles = [sorted(drawn[:4]), sorted(drawn[4:8]), sorted(drawn[8:])]
        assert piles == [
            ["elm", "elm", "old_ford", "storm_card"],
            ["ash", "old_ford", "old_ford", "storm_card"],
            ["ash", "ash", "storm_card"],
        ]
        places.update(at for at, card in enumerate(drawn) if card == "storm_card")
    assert len(places) == 11


def test_a_hidden_piece_does_not_show_its_kind(tmp_path):
    state = acted(tmp_path, "shuffle aside through deck")
    (deck,) = (one for one in state.view(1)["zones"] if one["name"] == "deck")
    assert deck["pieces"] == [{"type": "card", "face_up": False, "hidden": True}] * 12
    assert texts(state) == ["act"]


def test_the_rulebook_tells_of_them(tmp_path):
    text = " ".join(rulebook.as_text(game(tmp_path, "at.rot(red) += 1", "shuffle aside through deck"), 200).split())
    for words in ("It blows.", "never goes below 0 or above 3", "Add 1 to the at's rot for red", "into even piles"):
        assert words in text


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("one_for_each: town", "one_for_each: twon", "Did you mean `town`?"),
        ("{elm: {worth: 5}}", "{elk: {worth: 5}}", "Did you mean `elm`?"),
        ("{elm: {worth: 5}}", "{elm: {twice: 5}}", "is worked out by its `is`"),
        ("2 * it.worth", "2 / (5 - it.worth)", "can't be worked out for `elm`"),
        ("2 * it.worth", "it.worth + health", "before play"),
        ("{is: 2 * it.worth}", "{text: Double}", "needs a `type`"),
        ("home: Old Ford", "home: oak", "There is no town called `oak`"),
        ("[town_card, storm_card]", "[town_card, strom_card]", "Did you mean `storm_card`?"),
        ("{copies: 3, text", "{per: player, text", "the same `per`"),
        ("{copies: 3, text", "{fields: {worth: flag}, text", "the same type for `worth`"),
        ("[town, colour]", "[town, ticket]", "Write `per: [ticket, town]`"),
        ("start: 2, min", "start: 7, min", "past its `max` of 4"),
        ("type: flag}", "type: flag, max: 1}", "Only a number has a `max`"),
        ("do: []", "do: at.rot += 1", "Write `at.rot(colour)`"),
        ("when: false", "when: at.rot > 1", "as in `at.rot(colour)`"),
        ("when: false", "when: at.rot(rde) > 1", "Did you mean `red`?"),
    ],
)
def test_a_mistake_is_explained(tmp_path, old, new, words):
    with pytest.raises(rulewright.RulesetError) as error:
        game(tmp_path, change=(old, new))
    assert words in " ".join(f"{one.message} {one.hint}" for one in error.value.problems)
