"""Every kind of move of every bundled game can be made by touching, and no secret reaches another seat's browser."""

import json
from itertools import cycle
from unittest import mock

import pytest
from checking.twin_games import Twins
from web.serving import Line, fetch, state

from rulewright.records import Match
from rulewright.records.history import History
from rulewright.runtime.interface import checked_of, find_move
from rulewright.scenarios import runner
from rulewright.scenarios.suite import Suite
from rulewright.session import Session
from rulewright.source import catalog
from rulewright.source.nodes import as_map
from rulewright_cli.web.table import ServedTable
from support import SHIPPED, shipped

GAMES = [entry.id for entry in catalog.listing() if entry.id in SHIPPED and not entry.extends] + ["war-chest-nobility"]
OPEN_GAMES = ["backgammon", "chess", "connect-four", "fenland", "go", "tic-tac-toe", "yacht"]
# The mark on what has just changed depends on the game that was on the screen before.
DRAWN = """[felt, choices, log].map((part) => part.innerHTML.replaceAll(' last"', '"'))"""
FITS_ACROSS = "[document.documentElement, ...felt.children].every((part) => part.scrollWidth <= part.clientWidth + 16)"


def one_move_of_each_action(name):
    """By action, a game and a state from the ruleset's scenarios, which reach them all, and the move made there."""
    suite, found, play = Suite(name), {}, runner.play_witnessed

    def note(before, text, script):
        move = before.moves()[find_move(before, text)]
        found.setdefault(move.action, (game, before.copy(), str(move)))
        return play(before, text, script)

    actions = checked_of(suite.game).ruleset.actions.values()
    own = {one.name for one in actions if one.span.file.layer >= suite.first_layer}
    with mock.patch.object(runner, "play_witnessed", note):
        # Those with settings of their own come last, as each must load the rules again.
        for scenario in sorted(suite.scenarios, key=lambda one: one.settings_span != one.span):
            moves = (move for step in scenario.body.list("steps") for move in as_map(step).scalars("play"))
            if {move.text.split()[0] for move in moves} - found.keys():
                game = suite.game_for(scenario)
                suite.run(scenario)
    assert own <= found.keys()
    return {action: one for action, one in found.items() if action in own or not suite.first_layer}


def test_a_box_is_touched_on_the_right_players_board(server, screens, game_of):
    game = game_of("""
        boards:
          sea: {per: player, grid: {columns: 2, rows: 2}}
          mast: {per: player, track: 0 to 2}
        components: {die: {sides: 1}}
        zones: {cup: {holds: die, starts_with: die}}
        counters: {hit: {per: sea, type: flag}, height: {per: mast, type: number or none, start: 0}}
        phases: {main: {turns: forever, do: roll cup, offer: fire}}
        actions: {fire: {choose: {spot: seats.sea, perch: me.mast}, do: spot.hit = true}}
        endings: {sunk: {when: all(seats.sea.hit), outcome: draw}}
    """)
    for screen, text in zip(screens, ["fire b1 2", "fire seat2_b1 0"], strict=True):
        match = Match.begin(game, 1)
        screen.show(server, match, 1)
        assert screen.page.locator(".entered.number").all_inner_texts() == ["0"] * 6
        assert screen.page.locator(".face.die .dot").count() == 1
        moves = Session(match, ["human"] * 2).scene_json(1)["decision"]["moves"]
        screen.make(next(move for move in moves if move["text"] == text))
        screen.wait_for(1)
        assert match.steps[0].text == text


@pytest.mark.parametrize("name", GAMES)
def test_every_kind_of_move_is_made_by_touching(server, screens, name):
    made = []
    for screen, (game, before, text) in zip(cycle(screens), one_move_of_each_action(name).values(), strict=False):
        match = Match.begin(game, 1)
        match.states = History(before)
        screen.show(server, match, before.seat)
        assert screen.page.evaluate(FITS_ACROSS), f"The table is wider than the screen before `{text}`."
        moves = Session(match, ["human"] * game.players).scene_json(before.seat)["decision"]["moves"]
        screen.make(next(move for move in moves if move["text"] == text))
        screen.wait_for(1)
        made.append((match.steps[0].text, text))
    assert made and all(step == text for step, text in made)


@pytest.mark.parametrize("name", ["card-duel", "towpath", "yacht"])
def test_axe_core_finds_no_fault_in_each_kind_of_table(server, screens, name):
    match = Match.begin(shipped(name), 1)
    screens[1].show(server, match, match.state.seat)
    screens[1].check_accessibility()


class Wiretap:
    """All that a seat's browser is sent and shows, for one game after another."""

    def __init__(self, server, screen):
        self.server, self.screen = server, screen

    def __call__(self, match, seat):
        self.screen.show(self.server, match, seat)
        url = self.screen.table.urls[1]
        got = {"page": self.screen.page.evaluate(DRAWN)}
        with Line(url) as line:
            line.ask("past", "past", at=len(match.steps) // 2)
            line.ask("why", "why", begun=[move.action for move in match.state.moves()[:1]])
            if match.state.seat == seat:
                line.ask("barred", "barred")
        return got | {"frames": line.frames, "state": fetch(f"{url}/state").data}


def compare_twins(server, screen, game):
    """Raises Leak if a seat can tell apart two games that differ only in something that it hasn't seen."""
    wiretap = Wiretap(server, screen)
    for seed in range(10):
        twins, viewer = Twins(game, seed, 8 + 4 * seed), seed % game.players
        for swap in twins.swaps(viewer, 3):
            twins.check(viewer, swap, 2 * game.players, front_ends=wiretap)
            if twins.compared["front ends"]:
                return True
    return False


@pytest.mark.parametrize("name", [name for name in GAMES if name not in OPEN_GAMES])
def test_twin_games_are_the_same_to_a_browser_in_every_byte(server, screens, name):
    game = shipped(name)
    assert compare_twins(server, screens[0], game)


def test_the_games_that_are_not_compared_have_no_hidden_face():
    for name in OPEN_GAMES:
        assert '"hidden"' not in json.dumps(shipped(name).start(1).view(1)), name


def test_a_planted_leak_is_caught(server, screens, monkeypatch):
    honest = ServedTable.update_json

    def leaky(table, seat, since):
        return honest(table, seat, since) | {"more": json.dumps(table.session.match.setup.chance)}

    monkeypatch.setattr(ServedTable, "update_json", leaky)
    with pytest.raises(AssertionError, match="frames tells"):
        compare_twins(server, screens[0], shipped("hearts"))


def test_the_seed_is_too_long_to_guess_and_is_never_sent(server):
    table = server.open(shipped("hearts"), seed=None)
    seed = table.served.session.match.setup.seed
    with Line(table.urls[1]) as line:
        sent = [*line.frames, json.dumps(state(table.urls[1])), fetch(f"{server.url}/tables").data.decode()]
    assert seed > 2**64 and not any(str(seed)[:12] in text for text in sent)
