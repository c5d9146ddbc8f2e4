"""Tiles that turn and join, boards that grow, and shapes. tests/oracle compares their functions at random."""

import json

import pytest

import rulewright
from rulewright.runtime.interface import evaluator_of
from rulewright.session.decision import Decision
from rulewright.session.scene import Scene
from rulewright.session.serialising import decision_json, table_json
from rulewright_cli.table.tiles import plain_picture
from support import as_sent, play, random_play, shipped, texts, write_ruleset
from support.native import assert_same_natively

TILES = """
components:
  tile:
    terrain: [grass, road]
    fields: {edges: list of terrain}
    table:
      TABLE
  walker: {per: player}
boards:
  land: BOARD
zones:
  stack: {holds: tile, starts_with: every tile}
  ground: {holds: tile, per: land}
  home: {holds: walker, per: player, starts_with: every walker}
  walkers: {holds: walker, per: feature}
counters: {length: {}, gaps: {}, last_laid: {type: tile or none}}
phases:
  main: {turns: forever, offer: [lay, stand]}
actions:
  lay:
    requires: {some_left: some(stack)}
    choose: {spot: land where empty(it.ground), way: "headings(stack.bottom, spot)"}
    do:
      - last_laid = stack.bottom
      - last_laid.heading = way
      - move last_laid to spot.ground
      - length = count(joined(first(last_laid.features)))
      - gaps = open_edges(first(last_laid.features))
  stand:
    requires: {one_is_laid: last_laid != none}
    choose: {part: last_laid.features}
    do: move me.home to part.walkers
endings: {done: {when: length > 999, outcome: draw}}
"""
BENDS = "bend: {edges: [road, road, grass, grass], copies: 4}"


def rules(table=BENDS, board="{grid: grows, reach: 5}"):
    return TILES.replace("TABLE", table).replace("BOARD", board)


def load(folder, text):
    return rulewright.load(write_ruleset(folder, text))


def counters(state):
    return {one["name"]: one["value"] for one in state.view(1)["counters"]}


def problems_of(folder, text):
    with pytest.raises(rulewright.RulesetError) as raised:
        load(folder, text)
    return [f"{problem.message} {problem.hint}" for problem in raised.value.problems]


def test_four_bends_make_a_finished_ring(tmp_path):
    game = load(tmp_path, rules())
    state = game.start()
    assert texts(state) == [f"lay centre {way}" for way in ("north", "east", "south", "west")]
    play(state, "lay centre north", "lay n1 east", "lay n1e1 south")
    assert (counters(state)["length"], counters(state)["gaps"]) == (3, 2)
    assert [text for text in texts(state) if text.startswith("lay e1 ")] == ["lay e1 west"]
    state.play("lay e1 west")
    assert (counters(state)["length"], counters(state)["gaps"]) == (4, 0)
    assert_same_natively(game, games=2)


def test_a_heading_that_looks_like_another_is_no_move_of_its_own(tmp_path):
    table = "straight: {edges: [road, grass, road, grass]}"
    assert texts(load(tmp_path, rules(table)).start()) == ["lay centre north", "lay centre east"]


def test_sides_with_two_edges_meet_back_to_front(tmp_path):
    table = "lane: {edges: [road, grass, grass, grass, grass, road, grass, grass], copies: 2}"
    state = play(load(tmp_path, rules(table)).start(), "lay centre north")
    assert [text for text in texts(state) if text.startswith("lay n1 ")] == ["lay n1 north"]
    state.play("lay n1 north")
    assert (counters(state)["length"], counters(state)["gaps"]) == (2, 2)


def test_three_hexes_close_round_a_corner(tmp_path):
    table = "bend: {edges: [road, road, grass, grass, grass, grass], copies: 3}"
    state = load(tmp_path, rules(table, "{hex: grows, reach: 3}")).start()
    play(state, "lay centre north", "lay n1 south_east", "lay n1e1 south_west")
    assert (counters(state)["length"], counters(state)["gaps"]) == (3, 0)


def test_a_board_grows_as_far_as_its_reach_and_then_says_so(tmp_path):
    table = "straight: {edges: [road, grass, road, grass], copies: 80}"
    state = play(load(tmp_path, rules(table, "{grid: grows, reach: 72}")).start(), "lay centre east")
    play(state, *(f"lay w{far} east" for far in range(1, 72)))
    assert counters(state)["length"] == 72
    assert len(state.view(1)["zones"]) == 3 * 72 + 2 + 3
    with pytest.raises(rulewright.RuleError, match="greater `reach`"):
        state.play("lay w72 east")


def test_a_spreadsheet_gives_the_same_tiles(tmp_path):
    (tmp_path / "tiles.csv").write_text('name,edges\nfork,"road1, road2, grass, road_3"\n', encoding="utf-8")
    state = load(tmp_path, rules().replace(f"table:\n      {BENDS}", "csv: tiles.csv")).start()
    state.play("lay centre north")
    assert texts(state) == [f"stand {part}@centre" for part in ("road1", "road2", "grass", "road3")]


def test_the_scene_has_turned_edges_followers_and_previews(tmp_path):
    state = play(load(tmp_path, rules()).start(), "lay centre east", "stand road")
    scene = Scene(state, 0)
    (board,) = as_sent(table_json(scene, ["a", "b"]))["boards"]
    assert {cell["name"]: cell["point"] for cell in board["cells"]} == {
        "centre": [0, 0],
        "w1": [-1, 0],
        "s1": [0, 1],
        "n1": [0, -1],
        "e1": [1, 0],
    }
    tile = board["cells"][0]["zones"][0]["pieces"][0]["tile"]
    assert [edge["terrain"] for edge in tile["edges"]] == ["grass", "road", "road", "grass"]
    assert tile["features"][0]["zones"][0]["pieces"][0]["side"]["name"] == "Seat 2"
    moves = {move["text"]: move for move in decision_json(Decision(state, 1, lambda fault: fault))["moves"]}
    assert moves["stand road@centre"]["choices"][0]["values"][0]["key"] in tile["features"][0]["keys"]
    preview = moves["lay e1 west"]["preview"]
    assert preview["cell"] == "land:e1"
    assert [edge["terrain"] for edge in preview["tile"]["edges"]] == ["road", "grass", "grass", "road"]
    assert [line[9:15] for line in plain_picture(scene, 0, 80)[4:7]] == ["......", "..~~~2", "..~~.."]


def test_no_seat_is_told_which_copy_a_tile_is():
    state = shipped("polder").start(seed=3, log=True)
    seen = [text for _ in random_play(state, 3, 40) for text in texts(state)]
    seen += [json.dumps(state.view(1)), *state.log(1)]
    assert any(text.startswith("post ") for text in seen)
    copies = {piece.name for piece in evaluator_of(state).checked.ruleset.pieces if piece.name != piece.row}
    assert [name for name in copies if name in "\n".join(seen)] == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[road, road, grass, grass]", "[road, road, grass]", "`bend` has 3 edges, but a tile here has 4."),
        ("[road, road, grass, grass]", "[road, raod2, grass, grass]", "Did you mean `road`?"),
        ("{edges: list of terrain}", "{edges: list of number}", "write `edges: list of terrain`"),
        ("{grid: grows, reach: 5}", "{ring: 5}", "no board to be laid on"),
        ("{grid: grows, reach: 5}", "{hex: grows}", "a tile here has 6"),
        ("{grid: grows, reach: 5}", "{grid: growing}", "grows`"),
        ("{grid: grows, reach: 5}", "{grid: {columns: 3}}", "A grid needs `rows`."),
        ("{grid: grows, reach: 5}", "{grid: {columns: 3, rows: 3}, reach: 5}", "Only a board that grows"),
        ("{grid: grows, reach: 5}", "{grid: grows, only: row > 0}", "can't have `only`"),
        ("per: land}", "per: land, seen_by: nobody}", "lay it face down"),
        ("headings(stack.bottom, spot)", "headings(me.home.top, spot)", "a walker, but a tile is needed"),
        ("joined(first(last_laid.features))", "joined(last_laid)", "a feature is needed"),
    ],
)
def test_a_slip_is_named(tmp_path, old, new, message):
    assert message in problems_of(tmp_path, rules().replace(old, new))[0]


SHAPES = """
shapes: {named: PICTURE}
components:
  patch: {fields: {shape: shape}, table: {drawn: {shape: PICTURE}, cited: {shape: named}}}
boards: {cloth: {grid: {columns: 3, rows: 3}}}
zones: {basket: {holds: patch, starts_with: every patch}}
counters: {covered: {}}
phases: {main: {turns: forever, offer: sew}}
actions:
  sew:
    choose: {piece: basket, cells: "placements(piece.shape, cloth, WAYS)"}
    do: covered = piece.shape.size + count(cells)
endings: {done: {when: covered > 0, outcome: draw}}
"""


def shapes(picture, ways="flipped"):
    return SHAPES.replace("PICTURE", picture).replace("WAYS", ways)


@pytest.mark.parametrize(
    ("picture", "counts"),
    [("[X., X., XX]", [2, 8, 16]), ("XX/XX", [4, 4, 4]), (".XX/XX.", [2, 4, 8]), ("XXXX", [0] * 3)],
)
def test_each_different_placement_comes_once(tmp_path, picture, counts):
    for ways, count in zip(("as_drawn", "turned", "flipped"), counts, strict=True):
        game = load(
            tmp_path,
            shapes(picture, ways)
            .replace("offer: sew", "offer: [sew, rest]")
            .replace("actions:", "actions:\n  rest: {}"),
        )
        assert len(set(texts(game.start()))) == 2 * count + 1
    assert_same_natively(game, games=2)


@pytest.mark.parametrize("picture", ['["##", "#."]', "xx/x", '"X X\\nX ."', "[..., .XX, .X.]", '["XX", "X "]'])
def test_a_picture_can_be_drawn_in_several_ways(tmp_path, picture):
    state = load(tmp_path, shapes(picture, "as_drawn")).start()
    assert [piece.shape for piece in Scene(state, 0).middle.pieces] == [("XX", "X.")] * 2
    state.play("sew drawn b1 a1 a2")
    assert counters(state)["covered"] == 6


@pytest.mark.parametrize(("picture", "message"), [("[.., ..]", "no squares"), ("[X?, XX]", "nor a picture")])
def test_a_bad_picture_is_refused(tmp_path, picture, message):
    assert message in problems_of(tmp_path, shapes(picture))[0]


def test_words_called_shape_terrain_and_feature_are_still_a_rulesets_own(tmp_path):
    text = """
    words: {feature: [ears, tail], terrain: [hill1, hill2]}
    components: {card: {fields: {shape: word, terrain: terrain}, table: {one: {shape: round, terrain: hill2}}}}
    zones: {deck: {holds: card, starts_with: every card}}
    counters: {marks: {per: feature}}
    phases: {main: {turns: forever, offer: mark}}
    actions: {mark: {choose: {part: every feature}, do: part.marks += 1}}
    endings: {done: {when: tail.marks > 1 and one.shape == round and one.terrain == hill2, outcome: draw}}
    """
    state = play(load(tmp_path, text).start(), "mark tail")
    assert state.view(1)["counters"][1] == {"name": "marks", "of": "tail", "value": 1}
    assert play(state, "mark tail").over
