"""Tracks, boards that each player has one of, and values that are `printed` on a whole board."""

import pytest

from rulewright import rulebook
from rulewright.problems import RuleError, RulesetError
from rulewright.runtime.interface import naming_of, slots_of
from rulewright.runtime.log import log_entries
from rulewright.session.describing import about_name
from rulewright.session.scene import Scene, key_of
from support import play, said, texts
from support.native import assert_same_natively

RULES = """
automata: {ghost: {}}
boards:
  sea:
    per: player
    grid: {columns: 3, rows: 2, diagonals: false, a1: bottom_left}
    fields: {depth: number, current: sea, bed: word}
    printed:
      depth: ["4, 5, 6", [1, ., 3]]
      bed: [[., ., sand], [., ., .]]
    cells: {a1: {current: c2}, b2: {depth: 9}}
    path_fields: {toll: {type: number, default: 1}}
    paths: {reef: {joins: [a1, b1], toll: 7}}
  mast: {per: player, track: 2 to 5}
  wheel: {per: player, ring: 3}
  tide: {track: 0 to 20, fields: {storm: flag}, cells: {0: {storm: true}}}
components: {ship: {per: player, copies: 2}}
zones:
  port: {holds: ship, per: player, starts_with: every ship}
  berth: {holds: ship, per: sea}
counters:
  one: {start: 1}
  mined: {per: sea, type: flag, seen_by: holder}
  hit: {per: sea, type: flag}
  flag_at: {per: player, start: it.mast(2)}
phases: {main: {turns: forever, offer: [mine, fire, sail, hoist, look]}}
actions:
  mine: {choose: {spot: me.sea}, secret: spot, do: spot.mined = true}
  fire: {choose: {spot: seats.sea where it.row == 1}, do: [spot.hit = true, "next(spot, north).hit = true"]}
  sail: {choose: {spot: me.sea}, requires: {has_one: some(me.port)}, do: draw 1 from me.port to spot.berth}
  hoist: {choose: {height: me.mast}, do: me.flag_at = height}
  look: {do: {say: "${VALUE}"}}
endings: {sunk: {when: all(seats.sea.hit), outcome: draw}}
"""
VALUES = {
    "me.sea.depth": "1, 4, none, 9, 3, 6",
    "[me.sea.b2, me.sea(one, 2), me.sea(4 * one, 1), me.sea(2), ghost.sea.a1]": (
        "seat2_b2, seat2_a2, none, seat2_a2, ghost_a1"
    ),
    "[me.sea.c1.owner, seat1_c1.owner, me.flag_at.owner]": "Seat 2, Seat 1, Seat 2",
    "[me.sea.a1.current, first(me.sea where it.bed == sand)]": "seat2_c2, seat2_c2",
    "me.sea.a1.neighbours + line(me.sea.a1, east)": "seat2_a2, seat2_b1, seat2_b1, seat2_c1",
    "[path(me.sea.a1, me.sea.b1).toll, path(me.sea.a1, me.sea.a2).toll]": "7, 1",
    "[distance(me.sea.a1, me.sea.c2), distance(me.sea.a1, seat1_a1)]": "3, none",
    "flat(leaps(me.sea.a1, n, 0) for n in 3 to 110)": "nothing",
    "[count(regions(seats.sea)), count(lines(seats.sea, 3 * one))]": "2, 4",
    "rays(me.sea.a1, [east, west])": "seat2_b1, seat2_c1",
    "next(me.mast(3), n).number for n in [-9, -1, 0, 2, 9]": "2, 2, 3, 5, 5",
    "[next(me.flag_at), next(me.mast(5))]": "seat2_3, seat2_5",
    "[next(me.wheel(3)), next(me.wheel(1), -one)]": "seat2_1, seat2_3",
    "[tide(one), next(tide(19), 5 * one), first(tide where it.storm)] + between(tide(12), tide(8 + one))": (
        "1, 20, 0, 11, 10"
    ),
}


@pytest.fixture
def game(game_of):
    return game_of(RULES.replace("VALUE", "one"))


def test_values_on_both_back_ends(game_of):
    kept = "".join(f"  value_{at}: {{type: list of number}}\n" for at in range(len(VALUES)))
    steps = "".join(
        f'      - say: "${{{value}}}"\n      - "value_{at} = (position(x, ({value})) for x in ({value}))"\n'
        for at, value in enumerate(VALUES)
    )
    rules = RULES.replace('  look: {do: {say: "${VALUE}"}}\n', f"  look:\n    do:\n{steps}")
    game = game_of(rules.replace("counters:\n", f"counters:\n{kept}"))
    assert said(play(game.start(1, log=True), "hoist 4", "look")) == list(VALUES.values())
    assert_same_natively(game, games=3, most_moves=40)


def test_a_move_names_only_the_cells_of_others_by_their_owner(game):
    state = game.start(1)
    assert [text for text in texts(state) if text.startswith("fire")] == [
        *("fire a1", "fire b1", "fire c1"),
        *("fire seat2_a1", "fire seat2_b1", "fire seat2_c1"),
    ]
    play(state, "fire seat1_b1", "fire b1")
    hit = [one["of"] for one in state.view(1)["counters"] if one["name"] == "hit" and one["value"]]
    assert hit == ["seat1_b1", "seat1_b2", "seat2_b1", "seat2_b2"]


def test_a_rivals_cell_needs_no_owner_where_it_could_be_no_other(game_of):
    rules = RULES.replace("seats.sea where", "seat(2).sea where").replace("VALUE", "one")
    state = play(game_of(rules).start(1, log=True), "fire b1")
    assert "Seat 1: fire seat2_b1" in state.log(2)


def test_the_log_says_whose_cell_it_is(game):
    state = play(game.start(1, log=True), "fire seat2_a1", "sail b2", "hoist 4")
    sentences = [entry.sentences[0] for entry in log_entries(slots_of(state))]
    assert sentences[1:] == [
        "Seat 1 fires at Seat 2's a1.",
        "Seat 2's a1 and a2 are now marked “hit”.",
        "Seat 2 sails to b2.",
        "A ship goes from Seat 2's port to Seat 2's b2.",
        "Seat 1 chooses “hoist” at their mast 4.",
        "Seat 1's flag at is now Seat 1's mast 4.",
    ]


def test_only_its_owner_sees_a_secret_on_a_cell(game):
    one, other = (play(game.start(1, log=True), move) for move in ("mine a1", "mine c2"))
    assert one.view(2) == other.view(2)
    assert one.log(2) == other.log(2)
    mined = [
        counter["of"] for counter in one.view(1)["counters"] if counter["name"] == "mined" and counter.get("value")
    ]
    assert mined == ["seat1_a1"]


def test_a_scene_has_a_board_for_each_player(game):
    state = play(game.start(1), "fire seat2_c1")
    scene = Scene(state, 1)
    seas = [(scene.title_of(board, cells), scene.is_rivals(cells), cells) for board, cells in scene.boards[:3]]
    assert [sea[:2] for sea in seas] == [("Seat 1's sea", True), ("Seat 2's sea", False), ("Ghost's sea", True)]
    corner = seas[1][2][0]
    assert (corner.name, corner.printed) == ("a1", {"depth": "1", "current": "c2"})
    assert key_of(naming_of(state.moves()).parts[0][0][0]) == corner.key == ("sea", "seat2_a1")
    assert about_name(scene, "seat2_c1") == about_name(scene, "c1")[:-1] == ["Seat 2's sea, c1: hit; depth 3."]


def test_a_number_that_is_off_a_track_is_a_fault(game_of):
    state = game_of(RULES.replace('{say: "${VALUE}"}', "me.flag_at = me.mast(one)")).start(1)
    with pytest.raises(RuleError, match="runs from 2 to 5, so it has no cell 1"):
        state.play("look")


@pytest.mark.parametrize(
    ("written", "instead", "message", "hint"),
    [
        ("VALUE", "count(sea)", "Each player has their own `sea`.", "`seats.sea`"),
        ("VALUE", "mast(3)", "Each player has their own `mast`.", "`me.mast(3)`"),
        ("VALUE", "b1.hit", "Each player's `sea` has its own `b1`.", "`me.sea.b1`"),
        ("VALUE", "me.flag_at == 3", "Each player's `mast` has its own `3`.", "`me.mast(3)`"),
        ("VALUE", "me.sea.d1", "A cell of sea has no `d1`.", "a1"),
        ("VALUE", "me.tide", "A player has no `tide`.", "`per: player`"),
        ("track: 2 to 5", "track: 5 to 2", "A track can't run from 5 to 2.", "`0 to 40`"),
        ("track: 0 to 20", "track: 0 to 2000000000", "This board has 2,501 cells.", "2,500"),
        ("ring: 3", "ring: 900", "The players' copies of this board have 2,700 cells in all.", "2,500"),
        ("ring: 3", "grid: grows", "A board that grows can't be `per` player.", "fixed size"),
        ("{0: {storm", "{21: {storm", "There is no cell called `21`.", "from 0 to 20"),
        ("[1, ., 3]", "[1, 3]", "This has 2 values, but there must be 3 for a row of the grid.", "`.` for a blank"),
        ('["4, 5, 6", [1, ., 3]]', "[4, 5, 6]", "This has 3 rows, but there must be 2 for the grid.", "from the top"),
        ("      depth: [", "      dept: [", "There is no field called `dept`.", "`depth`"),
        ("ring: 3}", "hex: 1, printed: {}}", "Only a grid, a track or a ring can have `printed`.", "`cells`"),
        ("  wheel:", "  side: {edges_of: sea}\n  wheel:", "`sea` is `per` player, so its edges can't be", "counter"),
    ],
)
def test_mistakes(game_of, written, instead, message, hint):
    with pytest.raises(RulesetError) as raised:
        game_of(RULES.replace(written, instead).replace("VALUE", "one"))
    problem = raised.value.problems[0]
    assert message in problem.message
    assert hint in problem.hint


def test_the_rulebook_tells_of_one_copy(game_of):
    game = game_of(RULES.replace('{say: "${VALUE}"}', "one = me.sea.b2.depth + me.mast(3).number"))
    book = " ".join(rulebook.as_text(game).split())
    for words in (
        "Each player has their own. - It has 6 spaces.",
        "It is a track of 4 spaces, from 2 to 5.",
        "Each space on each player's sea has its own.",
        "Choose a spot on your sea",
        "the depth of b2 on your sea",
        "no space on any player's sea that is not hit",
        "space 3 of your mast",
        "It starts as space 2 of its mast",
    ):
        assert words in book
    assert "seat1" not in book
