"""People who share a screen."""

import pytest
from records.dice_and_cards import RULES

from rulewright.session import HotSeat, Session

OPEN_HANDS = RULES.replace("seen_by: holder, ", "")


@pytest.mark.parametrize(
    ("old", "new", "is_needed"),
    [
        ("", "", False),
        ("move card to shown", "move card to shown face_down", False),
        ("move card to shown", "show deck.top", False),
        ("counters:", "counters:\n  fate: {seen_by: nobody, range: 0 to 3}", False),
        ("ordered: false", "seen_by: holder", True),
        ("ordered: false", "seen_by: others", True),
        ("points: {per: player}", "points: {per: player, seen_by: holder, range: 0 to 99}", True),
        ("move card to shown", "show deck.top to me", True),
        ("move card to shown", "{say: Psst., to: me}", True),
        ("do: me.points += amount", "secret: amount", True),
        ("move card to shown", "[let n = deck.top.value, {ask: me, text: 'It is ${n}.', choose: {a: 1 to 2}}]", True),
    ],
)
def test_a_curtain_is_only_for_what_one_person_may_know_and_another_not(game_of, old, new, is_needed):
    session = Session.begin(game_of(OPEN_HANDS.replace(old, new)), ["human", "human"], 1)
    assert HotSeat(session).needs_curtain() == is_needed


def test_a_move_that_is_taken_back_is_named_only_to_its_maker(game_of):
    session = Session.begin(game_of(RULES), ["human", "human"], 1)
    hot_seat = HotSeat(session)
    hot_seat.lift_curtain()
    session.play(1, 0, session.revision)
    assert hot_seat.undo() == "Took back `take 1`."
    session.play(1, 1, session.revision)
    assert hot_seat.needs_curtain() and hot_seat.scene().seat is None
    assert hot_seat.lift_curtain() == "" and hot_seat.scene().seat == 2
    assert hot_seat.undo() == "Took back Seat 1's move."
    assert hot_seat.needs_curtain() and hot_seat.lift_curtain() == "Took back Seat 1's move."
