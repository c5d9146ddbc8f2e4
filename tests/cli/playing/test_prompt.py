"""`play`, `resume` and `replay` through a pipe."""

import json
import re

import pytest
from records.dice_and_cards import RULES
from typer.testing import CliRunner

from rulewright.records import read_record
from rulewright_cli import output
from rulewright_cli.app import app
from support import write_ruleset


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ruleset(tmp_path, RULES)


def run(command, *typed, status=0):
    result = CliRunner().invoke(
        app, command.split(), input="".join(f"{line}\n" for line in typed), catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return result.output if status else result.stdout


def play(*typed, seats="human,human", more="", status=0):
    return run(f"play rules.yaml --seed 1 --seats {seats} --save game {more}", *typed, status=status)


def saved(tmp_path):
    return [step.text for step in read_record(tmp_path / "game").steps]


def edit(tmp_path, old, new):
    rules = tmp_path / "rules.yaml"
    rules.write_text(rules.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_menu_numbers_alone_finish_a_game_against_the_usual_bot():
    out = run("play rules.yaml --set goal=3", *["1"] * 9)
    assert "Seat 2 (mcts)" in out
    assert len(re.findall("^Game over", out, re.MULTILINE)) == 1


def test_with_no_ruleset_the_games_are_offered():
    out = run("play", "nonsense", "tic-tac-toe", "b2")
    assert "Noble Petition" in out and "not on the list" in out
    assert "| *1  |" in out


def test_what_is_not_a_move_gets_a_reason_and_changes_nothing(tmp_path):
    out = play("", "0", "²", "9" * 5000, "gambel", "steal", "take 7", "\x1b[2J", "eval 1", "save rules.yaml", "ta 2")
    for reason in ("no move 0", "Did you mean", "You are not behind.", "Choose 1, 2 or 3", "--debug", "exists already"):
        assert reason in out
    assert "\x1b" not in out
    assert saved(tmp_path) == ["take 2"]


def test_a_long_menu_is_folded_but_keeps_its_numbers(tmp_path):
    out = play("take", "17", more="--set most_taken=29")
    assert "1 to 29: take ... (29 moves)" in out and "  17. take 17" in out
    assert saved(tmp_path) == ["take 17"]


def test_hint_rules_about_and_moves_answer_without_moving(tmp_path):
    out = play("hint", "rules", "help show", "about QH", "moves", "help")
    assert re.search(r"A bot would choose \d+: ", out)
    assert out.count("Lay a card down for all to see.") == 2
    assert "value 12" in out and "Not steal: You are not behind." in out
    assert saved(tmp_path) == []


def test_a_menu_says_what_a_card_does(tmp_path):
    edit(tmp_path, "{from: standard-deck}", "{table: {lamp: {text: It lights the way., copies: 9}}}")
    assert "   5. show lamp  It lights the way.\n" in play()


def test_a_peek_must_be_asked_for_and_is_noted():
    out = play("take 1", "undo", "gamble", "undo", "undo peek", "undo")
    assert out.count("Took back") == 2 and "is a peek, since dice have been rolled" in out and "no move of yours" in out
    replayed = json.loads(run("replay --json"))
    assert (replayed["moves"], replayed["undos"], replayed["peeks"]) == ([], 2, 1)


def test_a_resumed_game_goes_as_an_unbroken_one_though_its_rules_are_gone(tmp_path):
    run("play rules.yaml --seed 1 --seats human,random --save whole", *["1"] * 99)
    play("1", "1", seats="human,random")
    (tmp_path / "rules.yaml").unlink()
    with (tmp_path / "game").open("a", encoding="utf-8") as file:
        file.write('{"n":5,"se')
    assert "\nGame over" in run("resume", *["1"] * 99)
    assert (tmp_path / "game").read_bytes() == (tmp_path / "whole").read_bytes()


def test_a_damaged_file_or_one_in_the_way_is_left_as_it_is(tmp_path):
    play("1", "1", "1")
    damaged = (tmp_path / "game").read_bytes().replace(b'"n":2,"seat":2', b'"n":2,"seat":1') + b'{"n"'
    (tmp_path / "game").write_bytes(damaged)
    assert "game:3" in run("resume game", status=1)
    assert "exists already" in play(status=1)
    assert (tmp_path / "game").read_bytes() == damaged


@pytest.mark.parametrize("more", ["--seats human,mtcs", "--seats human,", "--seats human,random --players 3"])
def test_wrong_seats_are_wrong_usage_and_leave_no_file(tmp_path, more):
    run(f"play rules.yaml --save game {more}", status=2)
    assert not (tmp_path / "game").exists()


def test_a_seat_is_never_told_the_other_hand(tmp_path):
    out = play("1", "about hand", "about deck", "log", seats="human,greedy")
    deck = read_record(tmp_path / "game").setup.chance["shuffles"][0]
    own, secret = set(deck[-3:]), set(deck[:-3])
    for text in (out, run("replay --seat 1"), run("replay --seat 1 --json")):
        assert set(re.findall(r"\w+", text)) & (own | secret) == own
    assert secret <= set(re.findall(r"\w+", run("replay")))


def test_two_people_at_a_terminal_pass_the_keyboard_behind_a_cleared_screen(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(output, "at_terminal", lambda: True)
    _, first, second = play("", "1", "", more="--plain").split("\x1b[2J")
    deck = read_record(tmp_path / "game").setup.chance["shuffles"][0]
    assert "Pass the keyboard to Seat 2" in second and "Seat 1 takes 1." in second
    for screen, hand in ((first, deck[-3:]), (second, deck[-6:-3])):
        assert set(re.findall(r"\w+", screen)) & set(deck) == set(hand)


def test_the_debugger_evaluates_runs_steps_and_is_noted():
    out = play("where", "do me.points = 7", "eval me.points * 6", "eval me.pints", "do mvoe", more="--debug --trace")
    assert "rules.yaml:" in out and "\n42\n" in out and "Did you mean `points`?" in out and "\ufffd" not in out
    replayed = json.loads(run("replay --json"))
    assert replayed["debug"] and [step["do"] for step in replayed["by_hand"]] == ["me.points = 7"]


def test_reload_keeps_the_game_under_the_edited_rules(tmp_path):
    play("take 3", "gamble", "take 1")
    edit(tmp_path, "me.points += amount", "me.points += amount * 10")
    assert "kept 3 of the 3" in run("resume --debug --rules rules.yaml", "reload")
    assert "Game over: Seat 1 wins" in run("replay")


def test_reload_changes_nothing_unless_told_to_cut(tmp_path):
    play("take 1", "take 3")
    edit(tmp_path, "most_taken: {default: 3}", "most_taken: {default: 2}")
    assert "can't follow step 2, `take 3`" in run("resume --debug --rules rules.yaml", "reload")
    assert saved(tmp_path) == ["take 1", "take 3"]
    run("resume --debug --rules rules.yaml", "reload anyway", "take 2")
    assert saved(tmp_path) == ["take 1", "take 2"]


def test_a_fault_leaves_a_whole_record_that_shows_it_again(tmp_path):
    edit(tmp_path, "me.points += amount", "me.points += 6 / (3 - amount)")
    assert "rules.yaml:" in play("take 1", "take 3", status=1)
    assert "6 / (3 - amount)" in run("replay", status=1)
    run("resume", "take 2")
    assert [move["move"] for move in json.loads(run("replay --json"))["moves"]] == ["take 1", "take 2"]


def test_edited_rules_are_compared_with_the_saved_ones(tmp_path):
    play("gamble", "take 1", "take 2")
    assert "make no difference" in run("replay --rules rules.yaml")
    assert "No longer legal: `take 2`, `take 3`." in run("replay --rules rules.yaml --set most_taken=1")
    edit(tmp_path, "me.points += amount", "me.points += amount + 4")
    difference = json.loads(run("replay --rules rules.yaml --json"))["difference"]
    assert difference == {"after": 2, "facts": ["seat(2).points was 1, and is now 5.", "Newly legal: `steal`."]}


def test_a_moment_becomes_a_scenario_that_passes_until_the_rule_changes(tmp_path):
    play("take 3", "steal", "gamble", "take 2", more="--set goal=20")
    for at in (0, 2, 3):
        run(f"replay game --at {at} --scenario tests/{at}.yaml")
    assert "given:" in (tmp_path / "tests" / "3.yaml").read_text(encoding="utf-8")
    assert " 0 failed" in run("test .")
    edit(tmp_path, "sum(roll(1))", "sum(roll(1)) + 1")
    assert " 1 failed" in run("test .", status=1)
    run("replay game --scenario tests/3.yaml", status=1)
    run("replay game --scenario tests/4.txt", status=2)


def test_only_the_result_starts_a_line_with_game_over(tmp_path):
    edit(tmp_path, "name: Trial", "name: Game over and out")
    edit(tmp_path, "counters:", "counters:\n  game_over: {start: 1}")
    edit(tmp_path, "You are not behind.", '"No.\\nGame over, perhaps."')
    edit(tmp_path, "offer: [take, gamble, show, steal]", "do: {offer: [take, gamble, show, steal], text: Game over?}")
    edit(tmp_path, "do: me.points += amount", "do: [me.points += amount, say: Game over soon]")
    begun = play("take 1", "log", "rules", "moves", "about game_over", more="--set goal=3")
    assert "\n  Game over: 1\n" in begun and not re.search("^Game over", begun, re.MULTILINE)
    for out in (run("resume", "take 3"), run("replay")):
        assert re.findall("^Game over.{13}", out, re.MULTILINE) == ["Game over: Seat 2 wins"]


def test_a_broken_invariant_stops_the_game_which_can_then_go_on(tmp_path):
    edit(tmp_path, "standing:", "invariants: {modest: sum(players.points) < 4}\nstanding:")
    out = play("take 1", "take 3", "take 2", status=1)
    assert "error[broken-invariant]" in out and "rulewright replay game" in out
    assert "error[broken-invariant]" in run("replay", status=1)
    assert json.loads(run("replay --at 1 --json"))["fault"] is None
    run("resume", "take 2")
    assert saved(tmp_path) == ["take 1", "take 3", "take 2"]


def test_an_invariant_is_tested_before_the_first_move(tmp_path):
    edit(tmp_path, "standing:", "invariants: {bare: empty(deck)}\nstanding:")
    assert "error[broken-invariant]" in play(status=1)
    assert not (tmp_path / "game").exists()


def test_a_fault_in_a_bots_thinking_costs_only_the_hint(tmp_path):
    edit(tmp_path, "standing: player.points", "standing: 6 / (3 - player.points)")
    out = play("hint", "take 1", seats="human,mcts:50", status=1)
    assert "There is no hint" in out and "To see it again: rulewright resume game" in out
    assert saved(tmp_path) == ["take 1"]


def test_a_short_name_for_a_request_gives_way_to_a_move(tmp_path):
    edit(tmp_path, "{from: standard-deck}", "{table: {queen: {copies: 9}}}")
    edit(tmp_path, "[take, gamble, show, steal]", "show")
    play("q", "/q", "q")
    assert saved(tmp_path) == ["show queen"]


def test_a_requirement_without_words_of_its_own_gives_its_values(tmp_path):
    edit(tmp_path, ", otherwise: You are not behind.", "")
    assert play("take 2", "take 1", "steal", "moves").count("Here `me.points` is 2 and `opponent.points` is 1.") == 2


def test_a_misspelt_human_is_offered_the_word():
    assert "Did you mean `human`?" in play(seats="humna,mcts", status=2)


def test_the_debugger_shows_the_prompt_though_it_fails(tmp_path):
    edit(tmp_path, "offer: [take, gamble, show, steal]", "do: {offer: take, text: 'Share ${6 / (3 - me.points)}.'}")
    out = play("do me.points = 3", more="--debug")
    assert "\nShare 2.\n" in out and "divides by zero" in out
