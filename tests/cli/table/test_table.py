"""The real full-screen app, driven by Textual's pilot."""

import asyncio
import re
import threading
from functools import wraps

import pytest
from records.dice_and_cards import RULES
from textual import events

import rulewright
from rulewright.records import Match, read_record
from rulewright.session import BotTurn, HotSeat, Session
from rulewright.session.debugger import Debugger, RulesSource
from rulewright.session.replay import Replay
from rulewright_cli.table.app import TableApp
from rulewright_cli.table.replay_app import ReplayApp
from support import shipped, write_ruleset

SUITS = str.maketrans("♣♦♥♠", "CDHS")


def driven(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return rulewright.load(write_ruleset(tmp_path_factory.mktemp("rules"), RULES.replace("Lay a", "Lay [red]a[/]")))


def table(game, seats, debugger=None, position=None):
    return TableApp(HotSeat(Session(Match.begin(game, 1, position), seats, debugger)), pace=0)


def screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def faces(app):
    return set(re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b", screen(app).translate(SUITS)))


def hands(app):
    deck = app.session.match.setup.chance["shuffles"][0]
    return set(deck[-3:]), set(deck[-6:-3])


def made(app):
    return [step.text for step in app.session.match.steps]


async def enter(pilot, line):
    """All at once, as over a slow connection."""
    for letter in line:
        pilot.app.post_message(events.Key(letter, letter))
    await pilot.press("enter")
    await pilot.pause()


async def until(pilot, condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)
    await pilot.pause()


@driven
async def test_a_move_is_built_by_keys_and_a_barred_action_says_why(game):
    app = table(game, ["human", "greedy"])
    async with app.run_test() as pilot:
        await pilot.press("left", "enter")
        assert "You are not behind." in screen(app) and made(app) == []
        await pilot.press("left")
        assert "Lay [red]a[/] card" in screen(app)
        await pilot.press("enter")
        assert "which card?" in screen(app) and screen(app).count("┏") == 2 and screen(app).count("╔") == 1
        await pilot.press("escape", "left", "left", "enter", "right", "enter")
        await until(pilot, lambda: len(made(app)) == 2)
        assert made(app)[0] == "take 2"
        assert "▌ Seat 2 " in screen(app) and faces(app) == hands(app)[0]


@driven
async def test_the_mouse_picks_a_card_and_then_a_pile(tmp_path):
    piles = "".join(f"circle {n}: {{pile: [{n + 1}H]}}\n" for n in range(1, 6))
    hands = "seat 1: {hand: [9H, 10H, 2C]}\nseat 2: {hand: [AS]}\n"
    (tmp_path / "start.yaml").write_text(f"phase: petition\n{hands}{piles}", encoding="utf-8")
    app = table(shipped("noble-petition"), ["human", "human"], position=str(tmp_path / "start.yaml"))
    async with app.run_test() as pilot:
        await pilot.press("enter")
        for text in ("2♣", "10♥", "5♥"):
            y, line = next((y, line) for y, line in enumerate(screen(app).splitlines()) if text in line[:52])
            await pilot.click(offset=(line.index(text), y))
            await pilot.pause()
            assert (text != "2♣") or "suit clubs" in screen(app)
        assert made(app) == ["play 10H 4"]


@driven
async def test_typing_completes_and_a_peek_is_asked_about(game):
    app = table(game, ["human", "greedy"])
    async with app.run_test() as pilot:
        await pilot.press("g", "tab")
        assert app.typed.value == "gamble"
        await pilot.press("enter")
        await until(pilot, lambda: len(made(app)) == 2)
        await pilot.press("ctrl+z")
        assert "is a peek" in screen(app)
        await pilot.press("n")
        assert len(made(app)) == 2
        await pilot.press("ctrl+z", "y")
        assert made(app) == []
        await pilot.press("ctrl+t")
        await until(pilot, lambda: "A bot would choose" in screen(app))
        await pilot.press("enter")
        assert made(app)


@driven
async def test_a_curtain_parts_two_peoples_hands(game):
    app = table(game, ["human", "human"])
    async with app.run_test() as pilot:
        for seat in (1, 2):
            await pilot.pause()
            assert f"Pass the keyboard to Seat {seat}" in screen(app) and faces(app) == set()
            await pilot.press("enter")
            assert faces(app) == hands(app)[seat - 1]
            await pilot.press("ctrl+l")
            assert faces(app) == hands(app)[seat - 1]
            await pilot.press("escape")
            await enter(pilot, "take 1")
        assert made(app) == ["take 1"] * 2


@driven
async def test_the_screen_answers_while_a_bot_thinks_and_shows_it_no_secret(monkeypatch):
    app, may_answer = table(shipped("duel-of-nobles"), ["human", "random"]), threading.Event()
    usual = BotTurn.hint
    monkeypatch.setattr(BotTurn, "hint", lambda turn: may_answer.wait(60) and usual(turn))
    while app.session.state.seat == 1 or len(made(app)) < 12:
        app.session.match.play(app.session.state.moves()[0])
    async with app.run_test() as pilot:
        await pilot.press("ctrl+o", "up")
        assert "Looking" in screen(app)
        await pilot.press("escape")
        assert "is thinking" in screen(app)
        may_answer.set()
        await until(pilot, lambda: app.chooser)
        state = app.session.state
        told = set(re.findall(r"\w+", " ".join(state.log(1))))
        secret = set(re.findall(r"'label': '(\w+)'", repr(state.view(2)))) - told
        assert secret and faces(app) and not faces(app) & secret


@driven
async def test_bots_alone_are_watched_to_the_end(tmp_path):
    app = table(shipped("tic-tac-toe"), ["random", "random"])
    async with app.run_test() as pilot:
        await until(pilot, lambda: app.session.state.over)
        assert "Game over" in screen(app)


@driven
async def test_the_debugger_works_at_the_table(game):
    app = table(game, ["human", "greedy"], Debugger(RulesSource("unused")))
    async with app.run_test() as pilot:
        assert faces(app) >= hands(app)[1]
        await enter(pilot, "do me.points = 7")
        await enter(pilot, "reveal")
        await enter(pilot, "eval me.points * 6")
        assert re.search(r"^ 42 ", screen(app), re.MULTILINE) and faces(app) == hands(app)[0]


@driven
async def test_a_replay_steps_both_ways_and_changes_seat(game, tmp_path):
    match = Match.begin(game, 1)
    match.save_to(tmp_path / "game", ["human", "random"])
    match.play("take 3")
    match.play("take 2")
    app = ReplayApp(Replay(read_record(tmp_path / "game"), seat=1), 0, pace=60)
    deck = match.setup.chance["shuffles"][0]
    async with app.run_test() as pilot:
        await pilot.press("end", "left")
        assert "Move 1 of 2" in screen(app) and "takes 3" in screen(app) and "takes 2" not in screen(app)
        assert faces(app) == set(deck[-3:])
        await pilot.press("v")
        assert faces(app) == set(deck[-6:-3])


WORDY = """
components:
  unit:
    fields: {reach: {type: number, default: 1}, cost: {type: number, default: 1}}
    table:
      archer: {reach: 2, text: "Shoots. FILLER The end."}
      baker: {}
      bard: {}
      cook: {}
zones: {pool: {holds: unit, starts_with: every unit}}
phases: {round: {turns: forever, do: {offer: pick, text: "FILLER Then pick."}}}
actions: {pick: {choose: {units: 2 of pool}}}
endings: {done: {when: empty(pool), outcome: draw}}
""".replace("FILLER", "And so on. " * 20)


@driven
async def test_a_cut_text_says_so_and_can_be_read_in_full(game_of):
    app = table(game_of(WORDY), ["human", "human"])
    async with app.run_test() as pilot:
        assert screen(app).count("… ^f more") == 2 and "archer: Shoots." in screen(app)
        await pilot.press("ctrl+f")
        words = " ".join(screen(app).replace("│", " ").split())
        assert "Then pick." in words and "The end. Reach 2." in words


@driven
async def test_typing_part_of_a_set_picks_it_as_the_cursor_does(game_of):
    app = table(game_of(WORDY), ["human", "human"])
    async with app.run_test() as pilot:
        await pilot.press("right", "enter")
        by_cursor = app.chooser.draft
        await pilot.press("escape")
        await enter(pilot, "ba")
        assert "`ba` could be baker or bard." in screen(app)
        await pilot.press("escape")
        await enter(pilot, "bak")
        assert app.chooser.draft == by_cursor and by_cursor.picked == ("baker",)
        await enter(pilot, "co")
        assert made(app) == ["pick baker cook"]


@driven
async def test_a_person_whose_move_was_taken_back_is_told(game):
    app = table(game, ["human", "human"])
    async with app.run_test() as pilot:
        await pilot.press("enter")
        await enter(pilot, "take 1")
        await pilot.press("enter", "ctrl+z")
        assert "Pass the keyboard to Seat 1" in screen(app)
        await pilot.press("enter")
        assert "Took back Seat 1's move." in screen(app)


@driven
async def test_a_fault_in_a_prompt_is_handed_over_and_is_no_crash(game_of, tmp_path):
    asking = "do: {offer: take, text: 'Share ${6 / (3 - sum(players.points))}.'}"
    app = table(game_of(RULES.replace("offer: [take, gamble, show, steal]", asking)), ["human", "human"])
    app.session.match.save_to(tmp_path / "game", app.session.seats)
    app.session.match.play("take 3")
    async with app.run_test() as pilot:
        await pilot.press("enter")
    replay = ReplayApp(Replay(read_record(tmp_path / "game"), seat=2), 1, pace=60)
    async with replay.run_test():
        pass
    assert app.failure.problem.code == replay.failure.problem.code == "division-by-zero"


@driven
async def test_a_table_that_is_too_tall_pages_to_its_whole_board_and_then_the_other_seats(tmp_path):
    playing = table(shipped("war-chest", 4), ["human", "random", "random", "random"])
    match = playing.session.match
    match.save_to(tmp_path / "game", playing.session.seats)
    while match.state.seat != 1:
        match.play(match.state.moves()[0])
    replaying = ReplayApp(Replay(read_record(tmp_path / "game"), seat=1), 0, pace=60)
    for app, key in ((playing, "pagedown"), (replaying, "down")):
        async with app.run_test() as pilot:
            await pilot.pause()
            await pilot.press(key)
            assert "/f1" in screen(app) and "f7" in screen(app)
            await pilot.press(key, key)
            assert "Seat 4 (random)  team" in screen(app)
