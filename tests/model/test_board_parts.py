"""Corners, edges and paths as boards, and the searches over them."""

import pytest

import rulewright
from rulewright.runtime.interface import checked_of
from rulewright.session.describing import about_name
from rulewright.session.scene import Scene
from rulewright.session.serialising import table_json
from support import as_sent, play, said, texts
from support.native import assert_same_natively

RULES = """
boards:
  corner: {corners_of: land, fields: {port: flag}, cells: {c3_e: {port: true}}}
  side: {edges_of: land}
  land: {hex: 2}
  town:
    cells: {mill: {links: keep}, ford: {}, keep: {}, isle: {}}
    path_fields: {toll: {type: number, default: 1}}
    paths: {low: {joins: [mill, ford], toll: 2}, high: {joins: [ford, mill], toll: 5}}
  route: {paths_of: town}
counters:
  road: {per: side, type: player or none}
  claim: {per: route, type: player or none}
phases: {main: {turns: forever, offer: [build, take, look]}}
actions:
  build: {choose: {spot: side where it.road == none}, do: spot.road = me}
  take: {choose: {way: route}, do: way.claim = me}
  look: {do: {say: "${VALUE}"}}
endings: {long: {when: 'longest_trail(side where it.road != none, corner where it.port) > 6', outcome: draw}}
"""


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("[count(corner), count(side), count(route)]", "54, 72, 3"),
        ("first(corner where it.port).cells", "c3, d2, d3"),
        ("land(10).corners where it.port", "c3_e"),
        ("corner where it == d3_nnw or it == d2_ssw", "c3_e"),
        ("path(c3_e, c3_nne).cells", "c3, d2"),
        ("all(path(first(it.ends), last(it.ends)) == it for it in side)", "true"),
        (
            "[longest_trail(c3.edges), longest_trail(c3.edges + d3.edges), longest_trail(c3.edges, [c3_w, c3_e])]",
            "6, 11, 3",
        ),
        ("mill.paths", "low, high, mill_keep"),
        ("[low.toll, high.toll, path(mill, ford).toll, longest_trail(route by it.toll)]", "2, 5, 5, 8"),
        ("distance(ford, isle, route by it.toll + me.number)", "none"),
        ("keep_mill.ends", "mill, keep"),
        ("connected(ford, [low])", "ford, mill"),
        (
            "[distance(ford, keep, route by it.toll), distance(ford, keep, route), distance(ford, isle, route)]",
            "3, 2, none",
        ),
    ],
)
def test_values(game_of, expression, value):
    assert said(play(game_of(RULES.replace("VALUE", expression)).start(1, log=True), "look")) == [value]


def test_an_edge_may_be_typed_from_either_side_and_both_back_ends_agree(game_of):
    game = game_of(RULES.replace("VALUE", "1"))
    state = play(game.start(1), "build c4_n", "take high")
    assert ("build c3_s" in texts(game.start(1)), "build c3_s" in texts(state)) == (True, False)
    land, town = as_sent(table_json(Scene(state, 0), ["a", "b"]))["boards"]
    (built,) = (edge for edge in land["edges"] if edge["counters"][0]["side"])
    assert (built["keys"], sorted(built["line"])) == (["side:c3_s"], [[-0.3333, 0.6667], [0.3333, 0.3333]])
    assert [corner["point"] for corner in land["corners"] if corner["fields"]] == [[0.6667, -0.3333]]
    assert [(path["cells"], path["place"]["counters"][0]["value"]) for path in town["paths"]] == [
        ([0, 1], None),
        ([0, 1], 2),
        ([0, 2], None),
    ]
    assert_same_natively(game, most_moves=40)


def test_a_path_may_be_typed_from_either_end_and_is_described_once(game_of):
    state = play(game_of(RULES.replace("VALUE", "1")).start(1), "take keep_mill")
    assert about_name(Scene(state, 0), "keep mill") == ["mill_keep: claim Seat 1; toll 1."]
    assert about_name(Scene(state, 0), "low") == ["low: toll 2.", "It joins mill and ford."]


def test_a_grid_has_corners_and_edges_too(game_of):
    rules = RULES.replace("hex: 2", "grid: {columns: 3, rows: 2}").replace("c3_e", "b2_nw")
    game = game_of(rules.replace("VALUE", "first(corner where it.port).cells"))
    assert [len(checked_of(game).ruleset.boards[name].cells) for name in ("corner", "side")] == [12, 17]
    assert said(play(game.start(1, log=True), "look")) == ["a1, a2, b1, b2"]


def test_a_group_may_fill_the_largest_board(game_of):
    game = game_of(
        """
        boards: {point: {grid: {columns: 50, rows: 50}}}
        formulas: {rest: point where it.level < 1}
        counters: {level: {per: point}, size: {}}
        phases: {main: {turns: forever, offer: look}}
        actions: {look: {do: 'size = count(connected(a1, point where it.level == 0)) + count(regions(rest))'}}
        endings: {whole: {when: size == 2501, outcome: draw}}
        """
    )
    assert play(game.start(1, log=True), "look").over
    assert_same_natively(game, games=1)


def test_a_way_that_is_too_long_to_count_is_a_fault(game_of):
    rules = RULES.replace('{say: "${VALUE}"}', "'let far = distance(ford, keep, route by 2147483647 - me.number)'")
    with pytest.raises(rulewright.RuleError, match="too big"):
        game_of(rules).start(1).play("look")


def test_a_search_for_a_trail_pays_for_its_work(game_of, monkeypatch):
    monkeypatch.setattr(rulewright.limits, "STEPS", 20_000)
    game = game_of(
        RULES.replace("do: spot.road = me", "do: {if: longest_trail(side) > 0, then: spot.road = me}").replace(
            "VALUE", "1"
        )
    )
    with pytest.raises(rulewright.RuleError, match="goes on and on"):
        game.start(1).play("build c3_s")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("corners_of: land", "corners_of: lnd", "Did you mean `land`"),
        ("corners_of: land", "corners_of: town", "write `paths_of`"),
        ("edges_of: land", "edges_of: land, hex: 1", "can't have `hex`"),
        ("edges_of: land", "corners_of: land", "called `corner` already"),
        ("c3_e: {port: true}", "c3_n: {port: true}", "no corner called `c3_n`"),
        ("c3_e: {port: true}", "c3_e: {port: true}, d3_nnw: {}", "another name for `c3_e`"),
        ("hex: 2}", "hex: 2, corners: spot}", "add `corner: {corners_of: land}`"),
        ("road: {per: side", "toll: {per: path}\n  road: {per: side", "add `route: {paths_of: land}`"),
        (
            "counters:",
            "components: {peg: {}}\nzones: {mat: {holds: peg, starts_with: peg, per: [player, land]}}\ncounters:",
            "Only a counter can be per two",
        ),
        ("VALUE", "flood_fill(c3)", "Did you mean `connected(CELL, CELLS)`?"),
        ("VALUE", "c3.paths", "add `route: {paths_of: land}`"),
        ("VALUE", "longest_trail(land)", "edges or paths"),
        ("VALUE", "connected(land(1), route)", "a cell of town is needed"),
        ("VALUE", "longest_trail(route by it.claim)", "number"),
    ],
)
def test_mistakes(game_of, old, new, words):
    with pytest.raises(rulewright.RulesetError) as caught:
        game_of(RULES.replace(old, new).replace("VALUE", "1"))
    (problem,) = caught.value.problems
    assert words in str(problem)
