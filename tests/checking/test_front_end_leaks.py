"""The twin-games property for all that `play`, `resume` and `replay` show a seat, and planted leaks that it catches."""

import asyncio
import io
import sys
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from unittest import mock

import pytest
from checking import twin_games
from checking.test_leaks import SPIES
from checking.twin_games import Leak, hunt

import rulewright
from rulewright.records import Match, comparing, peeking, read_record
from rulewright.records.dependence import Dependence
from rulewright.session import HotSeat, seats
from rulewright.session.debugger import RulesSource
from rulewright.session.replay import Replay
from rulewright.session.session import Session
from rulewright_cli.playing.launching import run_front_end
from rulewright_cli.playing.printing import say_replay
from rulewright_cli.problems import show_fault
from rulewright_cli.table.app import TableApp
from rulewright_cli.table.replay_app import ReplayApp
from support import write_ruleset

RULES = (
    SPIES.replace("draw 2 from", "draw dealt from")
    .replace("dare, wait]", "dare, wait, guess, blunder]")
    .replace(
        "actions:\n",
        """options:
  dealt: {default: 2}
  tax: {default: 0}
actions:
  guess: {choose: {aim: 0 to 2}, do: {if: aim == opponent.plan, then: me.score += 1}}
  blunder:
    do:
      - let held = opponent.hand
      - let plan = opponent.plan
      - draw -1 - plan - sum(held.worth) from deck to table
""",
    )
    .replace("  wait: {}", "  wait: {do: {if: tax > 0, then: me.score -= tax * sum(deck.worth)}}")
)
EDITS = (
    {"dealt": "1"},
    {"dealt": "3"},
    {"tax": "1"},
    {"zones.bag.seen_by": "everyone"},
    {"counters.plan.seen_by": "everyone"},
    {"actions.scheme.choose.aim": "1 to 2 where it > 5"},
    {"actions.hide.secret": "card"},
)
TYPED = ("log", "moves", "hint", "about hand", "about bag", "about plan", "hide gnu", "dare", "undo", "blunder")


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return write_ruleset(tmp_path_factory.mktemp("spies"), RULES)


@pytest.fixture(scope="module")
def game(rules):
    return rulewright.load(rules)


@pytest.fixture(autouse=True)
def _quick(game, monkeypatch):
    """Each ruleset is compiled once, and a hint comes from a short search."""
    monkeypatch.setattr(Match, "game_of", staticmethod(lambda _: game))
    monkeypatch.setattr(RulesSource, "load", lambda self: _loaded(self.ruleset, tuple(self.options.items())))
    monkeypatch.setattr(seats, "DEFAULT_BOT", "mcts:4")


@cache
def _loaded(path, options):
    return rulewright.load(path, options=dict(options))


def seated(match, seat, path):
    path.unlink(missing_ok=True)
    players = ["human" if other == seat else "random" for other in (1, 2)]
    match.save_to(path, players)
    return Session(match, players)


def printed(act, typed=()):
    with (
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(out),
        mock.patch.object(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed))),
    ):
        try:
            act()
        except rulewright.RuleError as fault:
            show_fault(fault)
    return out.getvalue().splitlines()


def replayed(replay):
    last = len(replay.match.steps)
    return printed(lambda: say_replay(replay, last)), replay.as_json(last)


def in_lines(rules, path):
    def front_ends(match, seat):
        session = seated(match, seat, path)
        record = read_record(path)
        got = {"replay": replayed(Replay(record, seat))}
        got["edited replay"] = [replayed(Replay(record, seat, RulesSource(str(rules), (), edit))) for edit in EDITS]
        got["undo"] = [peeking.peek_in(match, to, [seat]) for to in range(len(match.steps))[-2:]]
        with mock.patch.object(match, "undo"):  # so that the moves after it are made from the same moment
            got["prompt"] = printed(lambda: run_front_end(session, plain=True, pace=0), TYPED)
        got["fault in a replay"] = replayed(Replay(read_record(path), seat))
        return got

    return front_ends


def on_screen(rules, path):
    async def screens(app, keys):
        found = []
        async with app.run_test(size=(110, 40)) as pilot:
            for key in keys:
                await pilot.press(key)
                found.append([strip.text for strip in app.screen._compositor.render_strips()])
        return found

    def front_ends(match, seat):
        table = TableApp(HotSeat(seated(match, seat, path)), pace=0)
        replay = Replay(read_record(path), seat, RulesSource(str(rules), (), EDITS[0]))
        return {
            "table": asyncio.run(screens(table, ["left", "ctrl+l"])),
            "stepping screen": asyncio.run(screens(ReplayApp(replay, 0, pace=60), ["end"])),
        }

    return front_ends


def hunt_through(game, front_ends, seeds, swaps=1):
    found = (hunt(game, seed, decisions=10, swaps=swaps, most=4, bots=(), front_ends=front_ends) for seed in seeds)
    return sum(found, Counter())


def test_the_prompt_and_replays_tell_nothing(game, rules, tmp_path):
    assert hunt_through(game, in_lines(rules, tmp_path / "game"), range(4))["front ends"] >= 6


def test_the_tables_tell_nothing(game, rules, tmp_path):
    assert hunt_through(game, on_screen(rules, tmp_path / "game"), [1])["front ends"]


def test_a_move_that_tells_the_games_apart_is_never_free_to_take_back(game, monkeypatch):
    with mock.patch.object(twin_games, "peek_in", wraps=peeking.peek_in) as asked:
        hunt_through(game, None, range(30), swaps=3)
    assert asked.call_count >= 5
    monkeypatch.setattr(Dependence, "tells", lambda *_: False)
    with pytest.raises(Leak, match="free undo"):
        hunt_through(game, None, range(30), swaps=3)


@pytest.mark.parametrize(
    ("owner", "name", "planted", "what"),
    [
        (HotSeat, "readable", lambda _, fault: fault, "prompt"),
        (Replay, "readable", lambda _, fault: fault, "fault in a replay"),
        (comparing, "hides_anything", lambda _: False, "edited replay"),
        (comparing, "_shows_more", lambda *_: False, "edited replay"),
    ],
)
def test_a_planted_leak_is_caught(game, rules, tmp_path, monkeypatch, owner, name, planted, what):
    monkeypatch.setattr(owner, name, planted)
    with pytest.raises(Leak, match=f"'s {what} tells"):
        hunt_through(game, in_lines(rules, tmp_path / "game"), range(6))
