"""Whole check-ups of planted games. `benchmarks/flaws.py` has many more, with the usual players."""

import json
from itertools import count
from pathlib import Path

import pytest

from benchmarks.flaws import CASES, Case, cards
from rulewright import RulesetError
from rulewright.lab.playtesting.checkup import CheckupSettings, playtest
from rulewright.lab.playtesting.schedule import Clock
from rulewright.records import Match
from rulewright.records.reading import read_record
from support import shipped

BY_NAME = {case.name: case for case in CASES}
AMPLE = 60  # minutes
LOCK = """
counters:
  code: {}
phases:
  dialling: {turns: {each: 3}, offer: dial}
  trying: {do: [{if: code == 314, then: end opened, else: end shut}]}
actions:
  dial: {choose: {digit: 1 to 6}, do: code = 10 * code + digit}
endings:
  opened: {outcome: win}
  shut: {outcome: loss}
"""


def checked(case, folder, games, **settings):
    return case.run(folder, Clock(AMPLE), seed=1, bot="greedy", games=games, **settings)


def timeless(results):
    for doubt in results["doubts"]:
        del doubt["message"], doubt["evidence"]["minutes_needed"]
    return json.dumps(results)


@pytest.mark.parametrize(("name", "games"), [("interest", 500), ("slipping", 300), ("weak unit", 500)])
def test_a_planted_flaw_is_found_with_its_place_and_a_game_that_shows_it(tmp_path, name, games):
    case = BY_NAME[name]
    results = checked(case, tmp_path, games, saves=tmp_path / "saves")
    (evidence,) = (one["evidence"] for one in results["findings"] if case.is_planted(one))
    assert not case.wrongly_blamed(results)
    assert evidence["interval"][0] <= evidence["size"] <= evidence["interval"][1]
    assert evidence["file"].endswith(f"{case.game}.yaml") and evidence["line"] > 5
    result = Match.of(read_record(Path(evidence["saved_game"]))).state.result
    assert result.outcome == {"slipping": "unfinished"}.get(name, "win")


def test_after_a_few_games_no_interval_goes_past_what_a_win_rate_can_change_by(tmp_path):
    actions = checked(BY_NAME["strong action"], tmp_path, 400)["actions"]
    effects = [one[key] for one in actions for key in ("loss_if_forbidden", "gain_if_forced")]
    assert max(abs(end) for effect in effects for end in effect["interval"] or ()) == 1


def test_a_strong_card_is_named_and_its_twin_games_end_differently(tmp_path):
    case = Case("", "fashion", cards([2, 3, 4, 5] * 2, 2, c4=16))
    results = checked(case, tmp_path, 600, saves=tmp_path / "saves")
    (found,) = results["findings"]
    assert (found["kind"], found["evidence"]["name"], found["evidence"]["route"]) == ("overpowered", "c4", "drawn")
    assert [group["type"] for group in results["strength"]] == ["card"]  # the crown only goes with winning
    game, twin = (Match.of(read_record(Path(found["evidence"][key]))) for key in ("saved_game", "saved_twin"))
    assert game.setup.seed == twin.setup.seed and game.state.result.winners != twin.state.result.winners


def test_a_short_run_of_a_fair_game_finds_nothing_and_says_how_long_it_would_take(tmp_path):
    results = checked(BY_NAME["fair 12 graded cards"], tmp_path, 200)
    assert (results["findings"], results["stopped"]) == ([], "games")
    assert any("Can't tell whether a seat is favoured" in doubt["message"] for doubt in results["doubts"])
    assert all(doubt["evidence"]["games_needed"] > 200 for doubt in results["doubts"])
    assert all(doubt["evidence"]["minutes_needed"] >= 1 for doubt in results["doubts"])


def test_a_few_games_call_nothing_sound_and_an_action_that_an_option_rules_out_is_no_flaw(tmp_path):
    results = checked(BY_NAME["fair foundry"], tmp_path, 20)
    assert {one["verdict"] for one in results["actions"]} == {"unclear"}
    assert {one["topic"] for one in results["answers"]} <= {"length", "choices", "lead"}
    assert "don't allow `polish`, `pawn` or `mint`" in results["notes"][0]
    assert not [one for one in results["doubts"] if one["kind"] == "unused_action"]


def test_a_seat_that_only_a_deep_search_can_use_is_found(tmp_path):
    case = Case("", "heap", options={"size": 13})
    (found,) = (one for one in checked(case, tmp_path, 1200)["findings"] if one["kind"] == "seat_advantage")
    assert (found["evidence"]["seats"], found["evidence"]["bot"]) == ([1], "mcts:512")


def test_a_game_is_not_too_hard_if_a_deeper_search_wins_it(game_of):
    results = playtest(game_of(LOCK, players=1), Clock(AMPLE), CheckupSettings(bot="greedy", games=900))
    assert not [one for one in results["findings"] if one["kind"].endswith("_won")]
    assert any("`mcts:512` wins" in one["message"] for one in results["answers"])


def test_long_random_games_are_played_first_and_in_batches():
    results = playtest(shipped("yacht", 2), Clock(AMPLE), CheckupSettings(bot="greedy", games=500))
    (weak,) = (table for table in results["seats"] if table["bot"] == "random")
    assert weak["deals"] == results["games"] > 500 > 100 * sum(results["usage"]["ending"].values())
    assert 0.42 < weak["sides"][0]["win_rate"]["value"] < 0.58


def test_processes_and_a_cluster_give_the_results_of_one_core(tmp_path):
    distributed, case = pytest.importorskip("distributed"), BY_NAME["fair decks"]
    alone = timeless(checked(case, tmp_path, 100))
    assert timeless(checked(case, tmp_path, 100, jobs=2)) == alone
    quiet = {"dashboard_address": None, "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=1, processes=False, host="127.0.0.1", protocol="tcp", **quiet) as local:
        assert timeless(checked(case, tmp_path, 100, cluster=local.scheduler_address)) == alone


def test_it_stops_when_the_time_is_up_and_says_if_there_was_none(tmp_path):
    game, settings = BY_NAME["fair dice"].load(tmp_path), CheckupSettings(bot="greedy")
    results = playtest(game, Clock(30, count().__next__), settings)  # a second for each look at the clock
    assert results["stopped"] == "time" and 0 < results["games"] < 150
    with pytest.raises(RulesetError, match="Give it more, with --minutes"):
        playtest(game, Clock(1, count().__next__), settings)


PLAY_OR_DISCARD = """
components: {card: {copies: 8, fields: {worth: number}, table: {low: {worth: 1}, high: {worth: 2}}}}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder}
  discards: {holds: card}
counters: {points: {per: player}}
phases:
  deal: {do: shuffle deck}
  main: {turns: {each: 3}, do: draw 1 from deck to me.hand, offer: [play, discard]}
  finish: {do: end best}
actions:
  play: {choose: {card: me.hand}, do: [move card to discards, me.points += 2 + card.worth]}
  discard: {choose: {card: me.hand}, do: move card to discards}
endings: {best: {highest: player.points}}
standing: player.points
"""


@pytest.mark.parametrize(
    ("more", "too_strong"), [("", []), ("rules: {salvage: {after: discard, do: me.points += 1}}", ["play"])]
)
def test_an_action_is_not_too_strong_for_beating_a_bare_discard(game_of, more, too_strong):
    results = playtest(game_of(PLAY_OR_DISCARD + more), Clock(AMPLE), CheckupSettings(bot="greedy", games=700, seed=1))
    assert [one["name"] for one in results["actions"] if one["verdict"] == "too_strong"] == too_strong
