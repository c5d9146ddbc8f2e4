"""`--decks` in each command, and decks in saved games, scenarios, house rules, packages and rulebooks."""

import json
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest
from decks.duel import OWN, write_duel
from typer.testing import CliRunner

import rulewright
from rulewright import cards
from rulewright.runtime.interface import checked_of
from rulewright_cli import shells
from rulewright_cli.app import app


def run(line, status=0, typed=None):
    result = CliRunner().invoke(app, shlex.split(line), input=typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return " ".join(result.output.split())


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def house_rule(name, text):
    write(f"{name}/rules.yaml", f"format: 1\nid: {name}\nversion: 1.0.0\nextends: trial\n{text}\n")


@pytest.fixture(autouse=True)
def _duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(shells, "users_shell", lambda: shells.Shell.POSIX)
    write_duel(tmp_path)
    write("mine.txt", "# A private note\n" + "".join(f"{count} {name}\n" for name, count in OWN.items()))


@pytest.mark.parametrize(
    "command",
    [
        "simulate duel --games 4 --jobs 1",
        "compare duel --set decks.max_copies=3 --games 4 --jobs 1",
        "sweep duel --vary decks.max_copies=2,3 --games 4 --jobs 1",
        "profile duel --games 1",
        "validate duel --playouts 1",
        "test duel",
        "cards duel",
        "play duel --seats random,random --plain",
    ],
)
def test_each_command_reads_the_decks(command):
    run(f"{command} --decks mine.txt,tide")
    write("mine.txt", "8 Old Oka\n")
    assert "Did you mean `Old Oak`?" in run(f"{command} --decks mine.txt,tide", 1)


@pytest.mark.parametrize(("decks", "names"), [("mine.txt,tide", "mine, tide"), ("tide", "tide, tide")])
def test_a_report_names_the_decks_and_says_if_they_may_be_what_favours_a_seat(decks, names):
    report = " ".join(run(f"simulate duel --decks {decks} --games 4 --jobs 1").split())
    assert f"Decks: {names}." in report
    assert ("`rulewright matchups`" in report) == (decks != "tide")


def test_workers_play_the_same_decks():
    one, two = (
        json.loads(run(f"simulate duel --decks mine.txt,ember --games 60 --seed 1 --jobs {n} --json")) for n in (1, 2)
    )
    assert one["seats"] == two["seats"]
    assert "Old_Oak" in [choice["name"] for choice in two["choices"]]


def test_a_saved_game_needs_no_deck_file():
    run("play duel --decks mine.txt,tide --seats random,random --seed 3 --plain --save game.jsonl")
    played = run("replay game.jsonl --plain")
    assert "Old Oak" in played
    assert "private note" not in Path("game.jsonl").read_text(encoding="utf-8")
    Path("mine.txt").unlink()
    write("duel/decks/tide.txt", "2 Old Oak\n2 Unit 7\n2 Gate Warden\n2 Grave Moth\n")
    for seat in ("", "--seat 1"):
        assert "make no difference" in run(f"replay game.jsonl --plain --rules duel {seat}")
    run("replay game.jsonl --at 9 --scenario duel/tests/saved.yaml")
    assert "1 passed" in run("test duel")
    shutil.rmtree("duel")
    assert run("replay game.jsonl --plain") == played


def test_a_replay_for_one_seat_names_no_card_that_it_did_not_see():
    run("play duel --decks ember,mine.txt --seats human,human --seed 3 --plain --save game.jsonl", typed="wait\nwait\n")
    edit = "--rules duel --set components.card.table.Old_Oak.copies=1"
    assert "Old Oak" in run(f"replay game.jsonl --plain {edit}", 1)
    for options, status in (("--plain", 0), ("--json", 0), (f"--plain {edit}", 1)):
        told = run(f"replay game.jsonl --seat 1 {options}", status)
        assert not any(word in told for word in ("Oak", "Unit", "clair", "mine"))


def test_a_position_may_place_any_card_of_the_pool():
    write(
        "duel/positions/oaks.yaml",
        "phase: main\nseat 2: {hand: [Old_Oak, Old_Oak, Old_Oak, Hush], field: Chick}\n"
        "do: [shuffle seat(1).deck, shuffle seat(2).deck]\n",
    )
    assert "Found no problems" in run("validate duel --playouts 1")
    run("simulate duel --from oaks --seats greedy,mcts:5 --games 2 --jobs 1")
    run("play duel --from oaks --seats random,random --seed 1 --plain --save game.jsonl")
    assert "make no difference" in run("replay game.jsonl --plain --rules duel")
    run("replay game.jsonl --at 5 --scenario duel/tests/saved.yaml")
    assert "1 passed" in run("test duel")
    with pytest.raises(rulewright.RulesetError, match="No seat's deck has `Old_Oak`"):
        rulewright.load("duel").start(position="oaks")
    game = rulewright.load("duel", options={"decks.set_aside": {"Old_Oak": 3, "Chick": 1}})
    assert game.start(position="oaks").seat == 1


def test_a_scenario_names_ready_decks_but_no_file():
    write("duel/tests/one.yaml", "name: One\ndecks: [../../mine.txt]\nsteps: [play: wait]\n")
    assert "There is no ready deck called" in run("test duel", 1)
    write(
        "duel/tests/one.yaml", "name: One\ndecks: tide\nsteps: [expect: count(every card where it.power == 5) == 4]\n"
    )
    assert "has its own decks" in run("test duel --decks ember")


def test_validate_plays_every_ready_deck_and_checks_every_card():
    shutil.copy("mine.txt", "duel/decks/wood.txt")
    sheet = Path("duel/cards.csv").read_text(encoding="utf-8")
    write("duel/cards.csv", sheet.replace("Old Oak,creature,2,,", "Old Oak,creature,2,,me.score = 1 / (it.power - 2)"))
    (problem,) = json.loads(run("validate duel --json", 1))["problems"]
    assert "wood,ember" in shlex.split(problem["command"])
    assert problem["code"] in run(problem["command"].removeprefix("rulewright "), 1)
    write("duel/cards.csv", sheet.replace("Chick,creature,1,0,", "Chick,creature,1,0,me.scor += 1"))
    assert "Did you mean `score`?" in run("validate duel", 1)
    write("duel/cards.csv", sheet)
    write("duel/decks/wood.txt", "2 Old Oak\n")
    write("duel/decks/zinc.txt", "8 Zinc\n")
    problems = json.loads(run("validate duel --json", 1))["problems"]
    assert [(one["severity"], one["code"]) for one in problems] == [
        ("error", "illegal-deck"),
        ("error", "unknown-card"),
    ]


def test_cards_prints_the_decks_or_else_the_pool():
    def printed(*decks):
        return [(card.owner, card.name) for card in cards.cards_of(rulewright.load("duel", decks=decks))]

    assert len(printed()) == len(set(printed())) == 11
    assert printed("mine.txt") == [("Mine", name) for name in ("Hush", "Unit 7", "Éclair", "Old Oak") for _ in range(2)]
    assert [owner for owner, _ in printed("tide", "ember")] == ["Tide"] * 8 + ["Ember"] * 8


def test_the_rulebook_says_what_is_legal_and_lists_the_ready_decks():
    book = run("rules duel")
    for part in (
        "Each player brings a deck of 8 cards",
        "up to 2 copies of any one card",
        "up to 1 copy of Ayla, the Bold",
        "It may not have Chick",
        "whose kind is spell) is at most 4",
        "Ready deck: Tide - 2 Spark Imp, 2 Gate Warden, 2 Hush, 2 Reef Giant.",
    ):
        assert part in book


def test_two_expansions_each_bring_a_sheet_and_a_deck_and_can_be_packed():
    for name, card in (("wilds", "Wolf"), ("skies", "Hawk")):
        house_rule(name, "add: {components.card.csv: more.csv, decks.files: lists/*}")
        write(f"{name}/more.csv", f"name,kind,power,copies\n{card},creature,3,8\n")
        write(f"{name}/lists/{name}.txt", f"8 {card}\n")
    game = rulewright.load("duel", ["wilds", "skies"], decks=["wilds", "skies"])
    assert [deck.cards for deck in checked_of(game).ruleset.decks.seated] == [{"Wolf": 8}, {"Hawk": 8}]
    run("pack duel --out duel.zip")
    run("install duel.zip")
    run("pack wilds --out wilds.zip")
    with zipfile.ZipFile("duel.zip") as base, zipfile.ZipFile("wilds.zip") as expansion:
        assert "decks/tide.txt" in base.namelist()
        assert "lists/wilds.txt" in expansion.namelist()
    run("validate wilds.zip --playouts 1")


def test_a_house_rule_changes_the_rules_and_the_ready_decks():
    house_rule(
        "small",
        "change: {decks.size: 4 to 8, decks.ready.tide: [2 Old Oak, 2 hush]}\nremove: decks.ready.ember.cards.Hush\n"
        "add: {decks.requires.no_giants: max(deck.power) < 5}",
    )
    decks = checked_of(rulewright.load("duel", ["small"])).ruleset.decks
    assert [deck.size for deck in decks.seated] == [7, 4]
    write("mine.txt", "2 Reef Giant\n2 Hush\n")
    assert "The rule `no_giants`" in run("validate duel --with small --decks mine.txt", 1)
    book = run("rules duel --with small")
    assert "a deck of 4 to 8 cards" in book
    assert "the ready decks “ember” and “tide”" in book
    run("show duel --with small --out merged.yaml")
    again = checked_of(rulewright.load("merged.yaml")).ruleset.decks
    assert [deck.cards for deck in again.seated] == [deck.cards for deck in decks.seated]
    assert "ready deck tide" in run("diff duel merged.yaml")
