"""Shipped games with attachments, a map and hexes, drawn and chosen from at moments of random play."""

import re

import pytest

from rulewright.records import Match
from rulewright.runtime.interface import checked_of
from rulewright.session.describing import about_name
from rulewright.session.drafts import MoveDraft
from rulewright.session.events import EventKind, LogEvent
from rulewright.session.scene import Scene
from rulewright_cli.playing.table_text import table_lines
from rulewright_cli.table.canvas import Canvas
from rulewright_cli.table.layout import Layout, LayoutPlan
from rulewright_cli.table.pieces import CARD, CHIP, LARGE, Painter
from rulewright_cli.table.theme import Highlights, ink
from rulewright_cli.table.tiles import plain_picture
from rulewright_cli.table.widgets import LogView
from support import play, random_play, shipped

GAMES = ["duel-of-nobles", "coup-de-card", "war-chest-nobility"]


def moments(name):
    state = shipped(name).start(seed=2)
    return [state.copy() for at, _ in enumerate(random_play(state, most=31)) if at % 14 == 2]


def drawn(state, seat, highlights=None, size=CARD):
    plan = LayoutPlan(size, size, size, size, in_rows=True)
    return Layout(Painter(Scene(state, seat - 1), highlights or Highlights()), str, plan).draw(120, 0)


def all_that_shows(state, seat):
    scene, picture = Scene(state, seat - 1), drawn(state, seat)
    lines = list(table_lines(scene, str, lambda at: plain_picture(scene, at, 100)))
    return picture.cells, [(spot.keys, spot.about()) for spot in picture.spots], lines


def reachable(draft):
    if draft.move is not None:
        return {draft.move}
    return {move for option in draft.past_forced().options() for move in reachable(option.then)}


@pytest.mark.parametrize("name", GAMES)
def test_nothing_drawn_depends_on_a_hidden_face(name):
    states = moments(name)
    for state in states:
        assert all_that_shows(state, 1) == all_that_shows(state.sample(1, seed=5), 1)
    assert any(all_that_shows(state, 2) != all_that_shows(state.sample(1, seed=5), 2) for state in states)


@pytest.mark.parametrize("name", GAMES)
def test_every_move_can_be_built_and_its_pieces_and_cells_can_be_pointed_at(name):
    for state in moments(name):
        moves = state.moves()
        assert reachable(MoveDraft.of(moves)) == set(range(len(moves)))
        boards = checked_of(state).ruleset.boards
        for action in MoveDraft.of(moves).options():
            keys = {key for key in action.keys if key[0] == "piece" or key[0] in boards}
            spots = drawn(state, state.seat, Highlights(keys), CHIP).spots
            assert keys <= {key for spot in spots for key in spot.keys}


def test_tracks_and_each_players_grid_are_drawn_as_boxes_that_can_be_pointed_at(game_of):
    game = game_of("""
        boards:
          pad: {per: player, grid: {columns: 2, rows: 1}, fields: {worth: number}, printed: {worth: [[12, 3]]}}
          race: {track: 0 to 2, fields: {prize: flag}, cells: {2: {prize: true}}}
        counters: {crossed: {per: pad, type: flag}, pawn: {per: player, start: race(0)}}
        phases: {main: {turns: forever, offer: cross}}
        actions: {cross: {choose: {box: seats.pad}, do: [box.crossed = true, me.pawn = next(me.pawn)]}}
        endings: {full: {when: all(seats.pad.crossed), outcome: draw}}
    """)
    state = game.start(seed=1)
    state.play("cross b1")
    scene = Scene(state, 0)
    assert [plain_picture(scene, at, 80) for at in range(3)] == [
        ["     a  b", "   1 12 X", "  X = crossed"],
        ["     a  b", "   1 12 3"],
        ["   0  1  2", "   @2 @1 *", "  * = prize, @ = where a seat is"],
    ]
    (action,) = MoveDraft.of(state.moves()).options()
    spots = [spot for spot in drawn(state, 2, Highlights(action.keys), CHIP).spots if spot.keys & action.keys]
    assert len({(spot.x, spot.y) for spot in spots}) == 4


@pytest.mark.parametrize(("name", "moves"), [("fenland", 40), ("towpath", 20), ("go", 20)])
def test_every_corner_edge_path_and_point_can_be_pointed_at_in_a_place_of_its_own(name, moves):
    state = shipped(name).start(seed=2)
    list(random_play(state, most=moves))
    boards = checked_of(state).ruleset.boards.values()
    for size in (CHIP, CARD, LARGE):
        spots = drawn(state, 1, size=size).spots
        for key in ((board.name, cell.casefold()) for board in boards for cell in board.cells):
            (spot,) = (spot for spot in spots if key in spot.keys)
            x, y = spot.x + spot.width // 2, spot.y + spot.height // 2
            assert next(other for other in spots if other.holds(x, y)) is spot


def test_corners_edges_and_paths_show_their_owners_in_plain_letters(game_of):
    rules = """
        boards:
          box: {grid: {columns: 2, rows: 1}}
          dot: {corners_of: box}
          side: {edges_of: box}
          town:
            cells: {mill: {at: [0, 0]}, ford: {at: [1, 0]}, keep: {at: [0, 1]}}
            path_fields: {toll: number}
            paths: {low: {joins: [mill, ford], toll: 3}, high: {joins: [mill, ford], toll: 4}}
          route: {paths_of: town}
        counters:
          line: {per: side, type: player or none, start: "seat(2) if it in [a1_n, b1_w] else none"}
          post: {per: dot, type: player or none, start: "seat(1) if it == b1_se else none"}
          owner: {per: route, type: player or none, start: "seat(1) if it == high else none"}
        phases: {main: {turns: forever, offer: wait}}
        actions: {wait: {}}
        endings: {never: {when: low.owner != none, outcome: draw}}
    """
    scene = Scene(game_of(rules).start(), 0)
    assert plain_picture(scene, 0, 80)[:5] == [
        "    .===2===.-------.",
        "    |  a1   #  b1   |",
        "    |       2       |",
        "    |       #       |",
        "    .-------.-------1",
    ]
    assert re.match(r" +mill [.*]+ 3 [.*]* #1 [.*]+ ford|.*#1.* 3 ", plain_picture(scene, 1, 80)[0])
    assert "  high (mill to ford): owner Seat 1; toll 4" in table_lines(scene, str, lambda _: [])


def test_a_set_is_picked_in_any_order_and_may_be_closed_early(game_of):
    rules = """
        counters: {total: {}}
        phases: {round: {turns: forever, offer: pick}}
        actions:
          pick: {choose: {some: 1 to 2 of (1 to 3)}, do: total += sum(some)}
        endings: {done: {when: total > 20, outcome: draw}}
    """
    moves = game_of(rules).start().moves()
    three = MoveDraft.of(moves).past_forced().options()[2].then
    ends = {option.label: str(moves[option.then.move]) for option in three.options()}
    assert ends == {"1": "pick 1 3", "2": "pick 2 3", "no more": "pick 3"}


def test_a_hex_board_shows_names_flags_sides_and_heights(game_of, tmp_path):
    rules = """
        components: {man: {per: player, copies: 3, table: {knight: {symbol: Kn}}}}
        boards: {field: {hex: 1, fields: {town: flag}, cells: {a2: {town: true}, b1: {town: true}}}}
        zones:
          box: {holds: man, starts_with: every man, layout: hidden}
          men: {per: field, holds: man}
        counters: {held: {per: field, type: player or none}}
        phases: {round: {turns: forever, offer: wait}}
        actions: {wait: {}}
        endings: {done: {when: empty(box), outcome: draw}}
    """
    (tmp_path / "start.yaml").write_text("b2: {men: [knight_4, knight_5]}\na2: {held: seat(1)}\n", encoding="utf-8")
    scene = Scene(game_of(rules).start(position=tmp_path / "start.yaml"), 0)
    assert plain_picture(scene, 0, 80)[:7] == [
        "         _____",
        "   _____/b1  *\\_____",
        "  /a2 *1\\_____/c1   \\",
        "  \\_____/b2   \\_____/",
        "  /a3   \\2:Kn2/c2   \\",
        "  \\_____/b3   \\_____/",
        "        \\_____/",
    ]
    assert plain_picture(scene, 0, 20) == []


def test_a_rulesets_text_takes_its_true_width_and_brings_no_codes_or_styles():
    picture = Canvas("騎e\u0301\x1b[\n")
    assert (picture.width, picture.lines()) == (6, ["騎e\u0301\ufffd["])
    assert ink("blink link http") == ink("black") != ink("#123456") == "#123456"


def test_a_short_log_keeps_the_moves_and_counts_what_it_leaves_out():
    scene = Scene(shipped("tic-tac-toe").start(), 0)
    log = [
        LogEvent(EventKind(kind), f"{kind} {at}" + " word" * 4, at, None)
        for at in (1, 2)
        for kind in ("move", "event", "event")
    ]

    def rows(run_on, height):
        return [
            text.replace(" word", "").strip() for _, text, _ in LogView(log, 1, scene, str, run_on, 54, height).rows
        ]

    assert rows(True, 2) == ["move 1", "move 2  (+4 more new: ^l)"]
    assert rows(False, 3)[-3:] == ["event 2", "event 2", "↑ 4 more new: ^l"]
    assert "more" not in "".join(rows(True, 4) + rows(False, 6))


def test_a_maps_paths_are_told_in_rows_and_by_name(game_of):
    rules = """
        boards:
          land:
            cells: {hill: {}, dale: {}, town: {}}
            path_fields: {toll: {type: number, default: 1, text: What it costs.}}
            paths: {lane: {joins: [hill, dale]}, street: {joins: [dale, town]}, ford: {joins: [hill, town], toll: 3}}
        counters: {total: {}}
        phases: {round: {turns: forever, offer: wait}}
        actions: {wait: {do: total += 1}}
        endings: {done: {when: total > 20, outcome: draw}}
    """
    state = game_of(rules).start()
    scene = Scene(state, 0)
    assert "▪ toll 3: hill–town" in "".join(drawn(state, 1).lines())
    assert about_name(scene, "hill")[-1] == "Paths to dale, town (toll 3)."
    assert about_name(scene, "ford") == ["ford: a path between hill and town, toll 3."]
    assert about_name(scene, "toll") == ["toll: What it costs.", "toll 1: hill–dale, dale–town.", "toll 3: hill–town."]


def test_piles_are_drawn_as_columns_and_each_suit_has_its_foundation():
    state = shipped("klondike").start(seed=3)
    assert all_that_shows(state, 1) == all_that_shows(state.sample(1, seed=5), 1)
    picture = drawn(state, 1)
    at = {key: spot for spot in picture.spots for key in spot.keys}
    assert {("suit", suit) for suit in ("clubs", "diamonds", "hearts", "spades")} <= at.keys()
    for depth, card in enumerate(["kc", "js", "8s", "7h", "3c", "8d", "qs"], 1):
        column, top = at["column", str(depth)], at["piece", f"{card}@{depth}"]
        assert (top.x, top.y) == (column.x, column.y + depth)


def test_the_two_rows_of_points_grow_towards_each_other_at_any_size():
    state = shipped("backgammon").start(seed=3)
    for size, tallest in ((CHIP, 3), (LARGE, 5)):
        at = {key: spot for spot in drawn(state, 1, size=size).spots for key in spot.keys}
        upper, lower, beside = at["point", "13"], at["point", "12"], at["point", "11"]
        assert (upper.x, upper.height, lower.height) == (lower.x, tallest + 1, tallest + 1)
        assert upper.y + upper.height < lower.y
        assert lower.y + lower.height == beside.y + beside.height


def test_a_grid_with_little_room_has_a_line_for_each_row():
    state = play(shipped("chess").start(), "move e2 e4")
    picture = drawn(state, 2, Highlights({("square", "a7"), ("square", "b7")}, {("square", "c7")}), CHIP)
    lines = [line.strip() for line in picture.lines()]
    assert "7[B:P|B:P»B:P«B:P B:P B:P B:P B:P" in lines
    assert "4  ·   ·   ·   ·  W:P  ·   ·   ·" in lines
    assert picture.height <= 12
    assert sum(("square", "e4") in spot.keys for spot in picture.spots) == 1


def test_each_seat_has_its_own_sheet_of_a_grid(game_of):
    rules = """
        words: {colour: [blue, black]}
        boards: {plot: {grid: {columns: 2, rows: 2}, fields: {soil: colour}, cells: {b2: {soil: blue}}}}
        counters: {garden: {per: [player, plot], type: colour or none}, gold: {per: player}}
        phases: {main: {turns: forever, offer: plant}}
        actions: {plant: {choose: {hue: every colour, spot: plot}, do: me.garden(spot) = hue}}
        endings: {over: {when: false, outcome: draw}}
        """
    match = Match.begin(game_of(rules), 1)
    for move in ("plant blue a1", "plant black b1", "plant black a2"):
        match.play(move)
    assert match.told(3)[-1].sentences[0] == "Seat 1's garden now has black for a2."
    assert plain_picture(Scene(match.state, 1), 0, 80) == [
        "     Seat 1       Seat 2",
        "      a   b        a   b",
        "   1 BLU  .     1  .  BLA",
        "   2 BLA blu    2  .  blu",
        "  garden:  BLU = blue  BLA = black",
    ]
    picture = drawn(match.state, 2)
    (spot,) = (spot for spot in picture.spots if ("plot", "b1") in spot.keys)
    assert spot.about() == ["Seat 2's b1: garden black."]
    assert not any("a1 blue" in line for line in picture.lines())
