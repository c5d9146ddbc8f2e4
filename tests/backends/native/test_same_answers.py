"""For a seed, native code gives the bytes that Python does, and plays every game that has no fault itself."""

import io
import json
import re

import pytest
from lab.planted import FAILING, race

import rulewright
from rulewright.backends.choice import VARIABLE, Backend
from rulewright.lab import Plan, RunSettings, compare, simulate, sweep
from rulewright.lab.simulator import Simulator
from rulewright.language.editions import Edition
from rulewright.runtime.interface import in_edition
from support import MOSTLY_GAMES, ROOT, SHIPPED, shipped, table_sizes

HOUSE_RULES = sorted(ROOT.glob("rulesets/*/house-rules/*"))


@pytest.fixture
def on_both(monkeypatch):
    """Runs the lab on each back end. Gives its results, and the games that native code left to Python."""

    def run(command, *plans, games):
        outputs, in_python, notices = [], [], []
        play = Simulator.play
        monkeypatch.setattr(Simulator, "play", lambda self, number: in_python.append(number) or play(self, number))
        for backend in (Backend.PYTHON, Backend.NATIVE):
            monkeypatch.setenv(VARIABLE, backend)
            in_python.clear()
            rows = io.StringIO()
            results = command(*plans, RunSettings(games, csv=rows, on_notice=notices.append))
            outputs.append((json.dumps(results), rows.getvalue()))
        assert outputs[0] == outputs[1]
        assert not notices
        return results, in_python

    return run


@pytest.mark.parametrize("ruleset", MOSTLY_GAMES)
def test_a_bundled_game_runs_natively_with_the_same_bytes(on_both, ruleset):
    is_long = "war-chest" in ruleset
    for game in [shipped(ruleset)] if is_long and ruleset != "war-chest" else table_sizes(ruleset):
        results, in_python = on_both(simulate, Plan(game, seed=3), games=1 if is_long else 8)
        assert (results["errors"], in_python) == (0, [])


@pytest.mark.parametrize("folder", [one for one in HOUSE_RULES if one.name not in SHIPPED], ids=lambda one: one.name)
def test_so_does_a_house_rule(on_both, folder):
    game = rulewright.load(folder.parents[1].name, [folder])
    assert on_both(simulate, Plan(game, seed=4), games=4)[1] == []


@pytest.mark.parametrize("ruleset", ["market-day", "leduc-poker"])
def test_so_does_a_game_in_the_meaning_of_an_old_saved_game(on_both, ruleset):
    on_both(simulate, Plan(in_edition(shipped(ruleset), Edition.FIRST), seed=3), games=4)


def test_weighted_seats_that_rotate(on_both, game_of):
    text = """
    counters: {gold: {per: player}}
    phases: {main: {turns: {each: 9}, offer: [dig, rest, beg]}, over: {do: end richest}}
    actions:
      dig: {choose: {depth: 1 to 3}, do: me.gold += depth}
      beg: {requires: {poor: me.gold < 6}, do: me.gold += 1}
      rest: {}
    endings: {richest: {highest: player.gold}}
    measures: {wealth: {per: player, is: player.gold}, is_rich: {is: sum(players.gold) > 30}}
    personas:
      digger: {bot: random, prefers: {dig: 2000000000, beg: 2000000000, rest: 0}}
      idler: {bot: random, prefers: {dig: 0, beg: 0}}
    """
    plan = Plan(game_of(text, players=3), ["digger", "idler", "random"], rotate=True)
    results, in_python = on_both(simulate, plan, games=60)
    assert in_python == []
    assert [player["wins"] > 40 for player in results["players"]] == [True, False, False]
    assert results["players"][1]["wins"] == 0


def test_only_the_games_that_fail_are_played_again_for_their_message(on_both, tmp_path):
    results, in_python = on_both(simulate, Plan(race(tmp_path, FAILING)), games=80)
    (finding,) = [one for one in results["findings"] if one["kind"] == "rule_error"]
    assert 0 < len(in_python) == results["errors"] < 80
    assert "rules.yaml:" in finding["message"]


def test_comparing_and_sweeping(on_both):
    plans = [Plan(rulewright.load("noble-petition", options={"hand_size": size})) for size in (3, 5)]
    assert on_both(compare, *plans, games=30)[1] == []
    assert (
        on_both(sweep, [({"hand_size": size}, plan) for size, plan in zip((3, 5), plans, strict=True)], games=9)[1]
        == []
    )


POSITIONS = """
components: {card: {table: {a: {}, b: {}, c: {}, d: {}, e: {}}}}
zones: {deck: {holds: card, starts_with: every card, seen_by: nobody}, hand: {holds: card, per: player}}
phases: {deal: {do: shuffle deck}, main: {turns: forever, offer: [take, wait]}}
actions: {take: {do: draw 1 from deck to me.hand}, wait: {}}
rules: {noted: {before: turn, do: show me.hand}}
endings: {found: {when: a in active.hand, timing: end_of_turn, winners: active}}
"""


@pytest.mark.parametrize("position", ["phase: main", "phase: deal", "phase: main\ndo: shuffle deck"])
def test_from_a_position_with_chance_or_without(on_both, game_of, tmp_path, position):
    (path := tmp_path / "start.yaml").write_text(position, encoding="utf-8")
    results, in_python = on_both(simulate, Plan(game_of(POSITIONS), position=path), games=25)
    assert (results["errors"], in_python) == (0, [])


LOOKING = """
counters: {pot: {range: 0 to 5}, lack: {type: number or none}}
phases: {main: {turns: forever, offer: bet}}
actions: {bet: {choose: {size: 1 to 2}, do: pot += size}}
endings: {done: {when: pot == 4 or pot > 6, winners: seat(1)}}
"""


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("", "outside its `range`"),
        ("invariants: {small: {that: pot != 3}}", "`small`"),
        ("standing: 6 / (pot - 1)", "zero|0"),
        ("measures: {odd: {is: lack + 1 if pot == 4 else 0}}", "none"),
    ],
)
def test_what_fails_outside_the_flow_fails_alike(on_both, game_of, more, words):
    results, in_python = on_both(simulate, Plan(game_of(LOOKING + more)), games=40)
    assert 0 < len(in_python) == results["errors"] < 40
    assert any(re.search(words, one["message"]) for one in results["findings"])


def test_texts_are_compared_and_sorted_as_python_does(on_both, game_of):
    text = """
    components:
      card:
        fields: {title: text, worth: number}
        table: {a: {title: Épée, worth: 1}, b: {title: Zed, worth: 2}, c: {title: Ze, worth: 4}, d: {title: Zed, worth: 8}, e: {worth: 16}}
    zones: {deck: {holds: card, starts_with: every card}}
    counters: {score: {per: player}}
    phases: {main: {turns: {each: 2}, do: shuffle deck, offer: go}, over: {do: end done}}
    actions:
      go:
        choose: {card: deck}
        do:
          - me.score += item(sorted(deck by it.title), 3).worth + count(deck where it.title == card.title)
          - me.score += max(top(deck, 2) by [it.title, it.worth]).worth + count(distinct(top(deck, 3).title))
    endings: {done: {highest: player.score}}
    """  # fmt: skip  # noqa: E501
    results, in_python = on_both(simulate, Plan(game_of(text)), games=30)
    assert (results["errors"], in_python) == (0, [])
