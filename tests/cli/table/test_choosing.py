"""Typed and built moves: what is played is what was asked for, and every move can be reached."""

import pytest

from rulewright import IllegalMove
from rulewright.records import Match
from rulewright.session import HotSeat, Session
from rulewright_cli.playing.prompt import Prompt
from rulewright_cli.table.choosing import MoveChooser
from rulewright_cli.typed_requests import split_request

SHED = """
turn_limit: 9
components: {tool: {table: {passport: {}, helper: {}, use_up: {}, u: {}, log: {}, axe: {}}}}
zones:
  shed: {holds: tool, starts_with: "[passport, helper, log, axe]"}
  lost: {holds: tool, starts_with: "[use_up, u]"}
counters: {jobs: {}}
phases: {work: {turns: forever, offer: [use, pass]}}
actions:
  use: {choose: {thing: shed}, do: jobs += 1}
  pass: {requires: {tired: jobs > 5}}
endings: {done: {when: jobs > 7, outcome: draw}}
"""
DUE = """
turn_limit: 9
due_rules: active_player_picks
counters: {jobs: {}}
phases: {work: {turns: forever, offer: toil}}
actions: {toil: {}}
rules:
  wages: {text: A day's work earns one more job., after: toil, timing: when_settled, do: jobs += 1}
  boom: {text: Good times double the jobs., after: toil, timing: when_settled, do: jobs = jobs * 2}
endings: {done: {when: jobs > 7, outcome: draw}}
"""


def seated(game, *moves):
    hot_seat = HotSeat(Session(Match.begin(game, 1), ["human", "human"]))
    for move in moves:
        hot_seat.session.match.play(move)
    hot_seat.needs_curtain()
    return hot_seat


def typed_at_table(hot_seat, line):
    chooser = MoveChooser(hot_seat.decision(), hot_seat.scene())
    chooser.type(line)
    return str(hot_seat.session.state.moves()[chooser.take_typed()])


@pytest.mark.parametrize(("line", "stock"), [("pass", "passport, helper, log, axe"), ("u", "axe")])
def test_a_whole_name_is_not_the_start_of_another_kind_of_word(game_of, line, stock):
    rules = SHED.replace("thing: shed", f'thing: "[{stock}]"')
    hot_seat = seated(game_of(rules))
    with pytest.raises(IllegalMove):
        typed_at_table(hot_seat, line)
    with pytest.raises(IllegalMove):
        Prompt(hot_seat)._move(line)
    assert not hot_seat.session.match.steps


def test_a_taken_cell_is_not_the_start_of_a_free_one(game_of):
    rules = """
        turn_limit: 9
        boards: {field: {grid: {columns: 2, rows: 11}}}
        counters: {sown: {per: field, start: false}}
        phases: {work: {turns: forever, offer: sow}}
        actions: {sow: {choose: {plot: field where not it.sown}, do: plot.sown = true}}
        endings: {done: {when: all(field.sown), outcome: draw}}
    """
    hot_seat = seated(game_of(rules), "sow a1", "sow a11")
    for line in ("a1", "sow a1", "so A1"):
        with pytest.raises(IllegalMove):
            typed_at_table(hot_seat, line)
    assert typed_at_table(hot_seat, "a10") == "sow a10"


def test_a_word_that_is_cut_short_still_serves(game_of):
    hot_seat = seated(game_of(SHED))
    assert [typed_at_table(hot_seat, line) for line in ("passp", "us ax", "log")] == [
        "use passport",
        "use axe",
        "use log",
    ]


def test_a_requests_whole_name_is_not_the_start_of_a_move(game_of):
    hot_seat = seated(game_of(SHED.replace("{thing: shed}", "{thing: shed, on: shed}")))
    assert split_request(hot_seat, "help axe") == ("help", "axe")
    assert split_request(hot_seat, "log axe") is None


def test_moves_that_differ_only_in_their_inner_lists_can_each_be_chosen(game_of):
    splits = '"[[[passport], [helper, log]], [[passport, helper], [log]], [[axe], [log]]]"'
    hot_seat = seated(game_of(SHED.replace("thing: shed", f"thing: {splits}")))
    reached, drafts = set(), [MoveChooser(hot_seat.decision(), hot_seat.scene()).draft]
    for draft in drafts:
        if draft.move is None:
            labels = [option.label for option in draft.options()]
            assert len(set(labels)) == len(labels)
            drafts += [
                option.then if option.then.move is not None else option.then.past_forced() for option in draft.options()
            ]
        reached.add(draft.move)
    assert reached == {None, 0, 1, 2}
    texts = [str(move) for move in hot_seat.session.state.moves()]
    assert [typed_at_table(hot_seat, text) for text in texts] == texts


def test_a_due_rule_comes_with_its_own_words(game_of, capsys):
    hot_seat = seated(game_of(DUE), "toil")
    words = ["A day's work earns one more job.", "Good times double the jobs."]
    Prompt(hot_seat)._list(range(2))
    lines = [line.strip() for line in capsys.readouterr().out.splitlines()]
    assert lines == ["1. resolve wages", words[0], "2. resolve boom", words[1]]
    chooser = MoveChooser(hot_seat.decision(), hot_seat.scene())
    chooser.type("resolve")
    assert [chooser.about(at) for at in range(2)] == [[one] for one in words]


GEESE = """
turn_limit: 9
components: {goose: {copies: 4}}
zones: {pond: {holds: goose, starts_with: every goose}, shed: {holds: goose}}
counters:
  lead_bird: {type: goose, start: goose_2}
  pet: {per: player, type: goose or none, seen_by: SEEN}
phases:
  choosing: {do: [seat(1).pet = pond.top, seat(2).pet = pond.bottom]}
  work: {turns: forever, do: [let loudest = lead_bird, {offer: shoo}, show loudest]}
actions: {shoo: {choose: {one: pond}, do: move one to shed}}
endings: {done: {when: empty(pond), outcome: draw}}
"""


def test_identical_pieces_come_with_what_names_them(game_of, capsys):
    hot_seat = seated(game_of(GEESE.replace("SEEN", "everyone")))
    notes = ["goose@pond#1: Seat 2's pet.", "goose@pond#2: lead bird, loudest.", "goose@pond#4: Seat 1's pet."]
    Prompt(hot_seat)._list(range(4))
    assert [line.strip() for line in capsys.readouterr().out.splitlines() if "shoo" not in line] == notes
    chooser = MoveChooser(hot_seat.decision(), hot_seat.scene())
    assert [chooser.about(at) for at in (0, 1, 3)] == [[note] for note in notes]


def test_but_not_with_a_counter_that_is_secret_from_the_chooser(game_of, capsys):
    hot_seat = seated(game_of(GEESE.replace("SEEN", "holder, range: every goose")))
    Prompt(hot_seat)._list(range(len(hot_seat.session.state.moves())))
    printed = capsys.readouterr().out
    assert "Seat 1's pet" in printed and "Seat 2" not in printed
