"""Who sees a zone, and what becomes of attachments when their piece is hidden or changes hands."""

import pytest

from support import play, zone

RULES = """
teams: [us, them]
components:
  card: {table: {ant: , bee: , cat: }}
  token: {}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: SEEN_BY}
  heap: {holds: token, starts_with: every token}
  load: {holds: token, per: card}
  cargo: {holds: card, per: card, seen_by: holder}
phases:
  deal: {do: [shuffle deck, draw 1 from deck to seat(1).hand]}
  play: {turns: {order: [seat(1)]}, offer: [mark, stow, give]}
actions:
  mark: {do: move token to me.hand.top.load}
  stow: {do: draw 1 from deck to me.hand.top.cargo}
  give: {do: move me.hand to seat(2).hand}
endings: {never: {when: false, outcome: draw}}
"""


def held(state, seat, by):
    (hand,) = (one for one in state.view(seat)["zones"] if (one["name"], one["of"]) == ("hand", by))
    return hand["pieces"][0]


@pytest.mark.parametrize(
    ("seen_by", "seats"),
    [("everyone", [1, 2, 3, 4]), ("holder", [1]), ("team", [1, 3]), ("others", [2, 3, 4]), ("nobody", [])],
)
def test_who_sees_a_zone(game_of, seen_by, seats):
    state = game_of(RULES.replace("SEEN_BY", seen_by), players=4).start(seed=1)
    assert [seat for seat in range(1, 5) if zone(state, seat, "hand", 1) != ["?"]] == seats


def test_in_a_sample_an_attachment_stays_on_the_place_of_a_hidden_piece(game_of):
    state = play(game_of(RULES.replace("SEEN_BY", "holder"), players=4).start(seed=1), "mark")
    guesses = [held(state.sample(2, seed=seed), 1, 1) for seed in range(20)]
    assert {guess["label"] for guess in guesses} == {"ant", "bee", "cat"}
    assert all(guess["zones"]["load"][0]["label"] == "token" for guess in guesses)


def test_a_new_holder_sees_what_is_attached_and_the_old_one_remembers(game_of):
    state = play(game_of(RULES.replace("SEEN_BY", "holder"), players=4).start(seed=1), "stow", "give")
    old, new, other = (held(state, seat, 2)["zones"]["cargo"][0] for seat in (1, 2, 3))
    assert (old["remembered"], old["label"], other["hidden"]) == (True, new["label"], True)
    assert {held(state.sample(2, seed=seed), 2, 2)["zones"]["cargo"][0]["label"] for seed in range(9)} == {new["label"]}


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(
    "step", ["move a1.pile.top to b1.pile", "move a1.pile under b1.pile", "draw 1 from a1.pile to b1.pile"]
)
def test_a_piece_keeps_its_facing_from_cell_to_cell(game_of, step, log):
    game = game_of(f"""
        components: {{card: {{table: {{ant: , bee: }}}}}}
        boards: {{spot: {{grid: {{columns: 2, rows: 1}}}}}}
        zones:
          deck: {{holds: card, seen_by: nobody, starts_with: every card}}
          pile: {{holds: card, per: spot}}
          heap: {{holds: card}}
        phases:
          deal: {{do: [shuffle deck, draw 1 from deck to a1.pile face_down]}}
          play: {{turns: forever, offer: [step, drop]}}
        actions:
          step: {{do: {step}}}
          drop: {{do: move b1.pile.top to heap}}
        endings: {{never: {{when: false, outcome: draw}}}}
        """)
    state = play(game.start(seed=1, log=log), "step")
    assert zone(state, 2, "pile", "b1") == ["?"]
    assert zone(play(state, "drop"), 2, "heap") in (["ant"], ["bee"])
