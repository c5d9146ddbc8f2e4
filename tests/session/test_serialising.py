"""A seat's scene and events as JSON: plain, enough to play by, and the same in games that it can't tell apart."""

import json
import random
from collections import Counter
from types import SimpleNamespace

import msgspec
import pytest
from checking.test_leaks import SPIES
from checking.twin_games import Leak, hunt

import rulewright
from rulewright.runtime.interface import checked_of
from rulewright.session import Session, serialising
from rulewright.session import session as session_module
from rulewright.session.decision import Decision
from rulewright.session.recent import RecentlyUsed
from rulewright.session.remote import RemotePlay
from rulewright.session.serialising import decision_json
from support import SHIPPED, as_sent, shipped, write_ruleset


@pytest.fixture(scope="module")
def spies(tmp_path_factory):
    return rulewright.load(write_ruleset(tmp_path_factory.mktemp("spies"), SPIES))


def keys_in(data):
    if isinstance(data, dict):
        return {*data.get("keys", ()), *keys_in([value for name, value in data.items() if name != "fields"])}
    return {key for item in data for key in keys_in(item)} if isinstance(data, list) else set()


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_a_game_can_be_played_from_its_json_alone(ruleset, monkeypatch):
    game, chooser = shipped(ruleset), random.Random(1)
    session = Session.begin(game, ["human"] * game.players, seed=1)
    while (asked := session.scene_json(None)["asked"]) and session.revision < 12:
        scene, events = as_sent(session.scene_json(asked)), session.events_json(asked)
        assert json.loads(json.dumps([scene, events], allow_nan=False)) == [scene, events]
        assert session.scene_json(asked % game.players + 1)["decision"] is None or game.players == 1
        with monkeypatch.context() as patch:  # so nothing that was written for another seat or state is in it
            for kept in ("_WRITTEN", "_OUTLINES"):
                patch.setattr(serialising, kept, SimpleNamespace(get=lambda *_: None, put=lambda *_: None))
            assert json.dumps(as_sent(session.scene_json(asked))) == json.dumps(scene)
        move = chooser.choice(scene["decision"]["moves"])
        session.play(asked, move["id"], scene["revision"])
        assert session.match.steps[-1].text == move["text"]


def test_the_values_of_a_move_are_tied_to_what_is_on_the_table():
    session = Session.begin(shipped("noble-petition"), ["human", "random"], seed=5)
    while session.state.seat != 1 or session.state.moves()[0].action != "play":
        session.play(session.state.seat, 0, session.revision)
    scene = as_sent(session.scene_json(1))
    card, cell = (choice["values"][0]["key"] for choice in scene["decision"]["moves"][0]["choices"])
    assert card in keys_in(scene["seats"][0]) and cell in keys_in(scene["boards"])
    hand = next(zone for zone in scene["seats"][1]["zones"] if zone["name"] == "hand")
    assert hand["pieces"] and not any(piece["face"] for piece in hand["pieces"])


def test_what_is_kept_is_bounded_by_its_size_and_use_keeps_it():
    kept = RecentlyUsed(100)
    kept.put("used", "value", 10)
    for number in range(20):
        kept.put(number, number, 10)
        assert kept.get("used") == "value"
    assert [kept.get(number) for number in (0, 10, 19)] == [None, None, 19]


def sent(match, seat):
    """All that the seat is sent in the last few moments, byte for byte."""
    sessions = [Session(match.up_to(at), ["human"] * match.game.players) for at in range(len(match.states))[-5:]]
    return {
        "scene": [msgspec.json.encode(session.scene_json(seat)) for session in sessions],
        "events": [json.dumps(session.events_json(seat)) for session in sessions],
        "barred": [RemotePlay(session).barred_json(seat) for session in sessions if session.state.seat == seat],
    }


def hunt_through(game, seeds, decisions=16):
    found = (hunt(game, seed, decisions, swaps=1, most=5, bots=(), front_ends=sent) for seed in seeds)
    return sum(found, Counter())


def test_no_kind_of_secret_shows_in_it(spies):
    compared = hunt_through(spies, range(6))
    assert set(compared) == {"shuffle", "pick", "die", "answer", "secret choice", "chosen piece", "front ends"}


@pytest.mark.parametrize("ruleset", ["hearts", "goofspiel", "duel-of-nobles", "war-chest"])
def test_nor_do_the_secrets_of_bundled_games(ruleset):
    assert hunt_through(shipped(ruleset), range(2), decisions=14)["front ends"]


def the_referees_scene(patch):
    honest = session_module.Scene
    patch.setattr(session_module, "Scene", lambda state, _: honest(state, checked_of(state).table.referee))


def the_referees_events(patch):
    honest = session_module.events_of
    patch.setattr(session_module, "events_of", lambda match, _, start: honest(match, -1, start))


def the_moves_of_whoever_is_asked(patch):
    honest = Session.scene_json

    def scene_json(self, seat):
        return honest(self, seat) | {"decision": decision_json(Decision(self.state, self.revision, str))}

    patch.setattr(Session, "scene_json", scene_json)


@pytest.mark.parametrize(
    ("plant", "what"),
    [(the_referees_scene, "scene"), (the_referees_events, "events"), (the_moves_of_whoever_is_asked, "scene")],
)
def test_a_planted_leak_is_caught(spies, monkeypatch, plant, what):
    plant(monkeypatch)
    with pytest.raises(Leak, match=f"'s {what} tells"):
        hunt_through(spies, range(6))
