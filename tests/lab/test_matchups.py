"""Matchups of a game with planted truths: a better deck, a better seat, and decks that are equal."""

import csv
import io
import pickle
from itertools import product

import pytest

import rulewright
from rulewright.lab import Plan, RunSettings, simulate
from rulewright.lab.matchups import DeckTrial, matchups
from support import write_ruleset

# Each seat scores its top card and a die. The first three decks have one mean and mirror themselves, so are equal.
HIGH_CARD = """
options: {head_start: {default: 0}, sides: {default: 6}}
components:
  card:
    fields: {worth: number}
    table: {Nil: {worth: 0}, One: {worth: 1}, Two: {worth: 2}, Three: {worth: 3}, Four: {worth: 4}, Five: {worth: 5}}
zones: {deck: {holds: card, per: player, seen_by: nobody}}
counters: {score: {per: player}}
decks:
  start_in: deck
  size: 2
  ready: {wild: [Nil, Five], loose: [One, Four], steady: [Two, Three]}
phases:
  main: {turns: {each: 1}, offer: flip}
  finish: {do: end best}
actions:
  flip:
    do:
      - shuffle me.deck
      - me.score = me.deck.top.worth + random(1 to sides) + (head_start if me == seat(1) else 0)
endings: {best: {highest: player.score}}
"""
WORTHS = {"wild": (0, 5), "loose": (1, 4), "steady": (2, 3), "strong": (3, 4)}


@pytest.fixture
def trial_of(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_BACKEND", "python")  # which starts sooner
    monkeypatch.chdir(tmp_path)
    (tmp_path / "strong.txt").write_text("1 Three\n1 Four\n", encoding="utf-8")

    def make(*decks, rules=HIGH_CARD, players=2, seats=None, **options):
        return DeckTrial(
            Plan(rulewright.load(write_ruleset(tmp_path, rules, players), options=options), seats, 1), decks
        )

    return make


def chance(first, second, head_start=0):
    """Exactly, that the first seat wins, with a draw as half."""
    throws = product(WORTHS[first], WORTHS[second], range(6), range(6))
    leads = [a + x + head_start - b - y for a, b, x, y in throws]
    return sum((lead > 0) + (lead >= 0) for lead in leads) / 2 / len(leads)


def holds(entry, truth):
    return entry["interval"][0] <= truth <= entry["interval"][1]


def kinds(results):
    return [finding["kind"] for finding in results["findings"]]


def test_a_better_deck_is_not_taken_for_a_better_seat(trial_of):
    results = matchups(trial_of("wild", "steady", "strong.txt"), RunSettings(400))
    assert [deck["name"] for deck in results["decks"]] == ["wild", "steady", "strong"]
    assert holds(results["decks"][2], (chance("strong", "wild") + chance("strong", "steady")) / 2)
    assert {"strong_deck", "better_deck"} <= set(kinds(results)) and "seat_advantage" not in kinds(results)
    (beats,) = (finding["evidence"] for finding in results["findings"] if finding["kind"] == "better_deck")
    assert beats == {"name": "strong", "against": ["wild", "steady"]}


def test_a_better_seat_is_not_taken_for_a_better_deck(trial_of):
    results = matchups(trial_of(head_start=2), RunSettings(400))
    assert [deck["name"] for deck in results["decks"]] == ["wild", "loose", "steady"]
    assert [kind for kind in kinds(results) if kind != "even_decks"] == ["seat_advantage"]
    assert holds(results["sides"][0], sum(chance(deck, deck, 2) for deck in ("wild", "loose", "steady")) / 3)
    assert all(pair["by_side"][0] > 0.6 and pair["by_side"][1] < 0.4 for pair in results["pairs"])


def test_pairing_cancels_a_seat_that_always_wins(trial_of):
    results = matchups(trial_of("wild", "strong.txt", head_start=20), RunSettings(150))
    assert [(deck["win_rate"], deck["verdict"]) for deck in results["decks"]] == [(0.5, "even")] * 2
    assert results["decks"][0]["interval"][0] < 0.5 and results["sides"][0]["win_rate"] == 1


def test_equal_decks_raise_few_alarms_and_intervals_hold_the_truth(trial_of):
    trial, alarms, held = trial_of(), 0, []
    for seed in range(40):
        for plan in trial.plans:
            plan.seed = seed
        results = matchups(trial, RunSettings(40))
        alarms += any(kind != "many_draws" for kind in kinds(results))
        held += (holds(entry, 0.5) for key in ("decks", "pairs", "sides") for entry in results[key])
    assert alarms <= 3 and sum(held) >= 0.94 * len(held)


def test_few_games_cant_tell(trial_of):
    results = matchups(trial_of("steady", "strong.txt"), RunSettings(4))
    assert {entry["verdict"] for key in ("decks", "pairs", "sides") for entry in results[key]} == {"unclear"}
    assert all(
        "Can't tell" in doubt["message"] and doubt["evidence"]["games_needed"] > 4 for doubt in results["doubts"]
    )


def test_the_record_is_that_of_the_games_that_simulate_plays(trial_of):
    trial, rows = trial_of("wild", "strong.txt"), io.StringIO()
    results = matchups(trial, RunSettings(60, csv=rows))
    there, back = (
        simulate(Plan(rulewright.load("rules.yaml", decks=decks), seed=1), RunSettings(60))["seats"]
        for decks in (["wild", "strong.txt"], ["strong.txt", "wild"])
    )
    wild, strong = results["decks"]
    assert wild["wins"] - wild["losses"] == there[0]["wins"] + back[1]["wins"] - there[1]["wins"] - back[0]["wins"]
    assert (wild["wins"], wild["draws"]) == (strong["losses"], strong["draws"]) and wild["draws"] > 0
    assert wild["win_rate"] == pytest.approx((wild["wins"] + wild["draws"] / 2) / 120)
    seated = [(row["deck_1"], row["deck_2"]) for row in csv.DictReader(io.StringIO(rows.getvalue()))]
    assert len(seated) == results["total_games"] == 240 and seated.count(("strong", "wild")) == 60


def test_workers_make_no_difference(trial_of):
    trial = trial_of("wild", "strong.txt")
    assert matchups(trial, RunSettings(30, jobs=2)) == matchups(pickle.loads(pickle.dumps(trial)), RunSettings(30))


@pytest.mark.parametrize(("players", "teams", "tables"), [(3, "", 8), (4, "teams: [us, them]\n", 4)])
def test_more_than_two_seats(trial_of, players, teams, tables):
    trial = trial_of("steady", "strong.txt", rules=teams + HIGH_CARD, players=players, head_start=3)
    results = matchups(trial, RunSettings(300))
    assert len(results["tables"]) == tables
    assert [deck["verdict"] for deck in results["decks"]] == ["lower", "higher"]
    assert results["sides"][0]["verdict"] == "higher"
    assert sum(side["win_rate"] for side in results["sides"]) == pytest.approx(1)
    assert all(table["decks"][:2] == table["decks"][2:] for table in results["tables"] if teams)


def test_games_that_fail_are_told_and_never_pass_for_even(trial_of):
    rules = HIGH_CARD.replace("me.deck.top.worth +", "6 / (head_start * me.score) +")
    results = matchups(trial_of("wild", "steady", rules=rules), RunSettings(150))
    assert kinds(results) == ["rule_error"] and results["decks"][0]["verdict"] == "unclear"
    assert {doubt["kind"] for doubt in results["doubts"]} == {"too_few_finished"}


def test_a_deck_given_twice_keeps_its_name(trial_of):
    results = matchups(trial_of("wild", "wild"), RunSettings(10))
    assert [(deck["name"], deck["label"], deck["win_rate"]) for deck in results["decks"]] == [
        ("wild", "wild #1", 0.5),
        ("wild", "wild #2", 0.5),
    ]


@pytest.mark.parametrize(
    ("decks", "players", "words"),
    [
        (["wild"], 2, ["two decks"]),
        (["wild", "loose"], 1, ["no deck has an opponent"]),
        (["wlid", "steady", "strnog.txt"], 2, ["`wild`", "`strong.txt`"]),
        (["wild"] * 21, 2, ["441 tables"]),
    ],
)
def test_what_is_refused(trial_of, decks, players, words):
    with pytest.raises(rulewright.RulesetError) as caught:
        trial_of(*decks, players=players)
    assert all(word in str(caught.value) for word in words)
