"""What each seat knows: views, logs, move texts and samples."""

import pytest

import rulewright
from rulewright.runtime.interface import check_invariants, checked_of, run_steps
from support import play, said, texts, zone

RULES = """
components:
  card:
    fields: {worth: number}
    table:
      {ant: {worth: 1}, bee: {worth: 2}, cat: {worth: 3}, dog: {worth: 4}, elk: {worth: 5}, twin: {worth: 6, copies: 2}}
  die: {sides: 6, table: {bone: }}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  row: {holds: card, per: player, seen_by: holder}
  open: {holds: card}
  cup: {holds: die, per: player, seen_by: holder, starts_with: every die where holder == seat(1)}
counters:
  mark: {per: card, start: false}
  bid: {per: player, seen_by: holder, range: 0 to 9}
phases:
  deal: {do: shuffle deck}
  play:
    turns: {order: [seat(1)]}
    offer: [spy, spy_row, lay, discard, bury, steal, snipe, mix, tell, wager, shake, swap]
actions:
  spy: {do: show me.hand to opponent}
  spy_row: {do: show me.row to opponent}
  lay: {choose: {card: me.hand}, do: [move card to me.row, card.mark = true]}
  discard: {choose: {card: me.hand}, do: move card to open}
  bury: {choose: {card: me.hand}, do: [move card to deck, shuffle deck, draw count(deck) from deck to opponent.hand]}
  steal: {choose: {card: opponent.hand}, do: move card to me.hand}
  snipe: {choose: {card: opponent.row}, do: turn card face_up}
  mix: {do: shuffle me.row}
  tell: {do: {say: "${count(me.hand)} worth ${sum(me.hand.worth)}: ${me.hand}; ${me.bid}"}}
  wager: {choose: {amount: 0 to 9}, secret: amount, do: me.bid = amount}
  shake: {do: roll me.cup}
  swap: {do: {ask: players, together: true, offer: give}}
  give: {choose: {card: me.hand}, do: move card to opponent.hand}
endings: {never: {when: false, outcome: draw}}
"""


@pytest.fixture
def start(game_of, tmp_path):
    game = game_of(RULES)

    def start(mine, theirs="", seed=1, row=""):
        path = tmp_path / f"{mine}{theirs}{row}.yaml"
        given = f"{{phase: play, seat 1: {{hand: [{mine}]}}, seat 2: {{hand: [{theirs}], row: [{row}]}}}}"
        path.write_text(given, encoding="utf-8")
        return game.start(seed=seed, position=path, log=True)

    return start


def possible(state, seat, look):
    return {look(state.sample(seat, seed=seed)) for seed in range(80)}


def test_a_shown_card_stays_known_until_a_card_leaves_unseen(start):
    state = start("ant, bee, cat")
    assert zone(state, 2, "hand", 1) == ["?", "?", "?"]
    assert zone(play(state, "spy", "discard bee"), 2, "hand", 1) == ["ant", "cat"]
    play(state, "lay cat")
    assert (zone(state, 2, "hand", 1), zone(state, 2, "row", 1)) == (["?"], ["?"])
    assert (state.log(1)[-2:], state.log(2)[-1]) == (["Seat 1: lay cat", "cat's mark: yes."], "Seat 1: lay ?")
    assert possible(state, 2, lambda sample: zone(sample, 1, "row", 1)[0]) == {"ant", "cat"}


def test_a_shuffle_makes_a_seat_forget_positions_but_not_contents(start):
    state = play(start("ant, bee"), "lay bee", "lay ant", "spy_row")
    assert zone(state, 2, "row", 1) == ["bee", "ant"]
    assert zone(play(state, "mix"), 2, "row", 1) == ["?", "?"]
    assert possible(state, 2, lambda sample: tuple(zone(sample, 1, "row", 1))) == {("ant", "bee"), ("bee", "ant")}


def test_a_move_does_not_name_a_card_that_shows_only_after_a_shuffle(start):
    assert "Seat 1: bury ?" in play(start("ant, bee"), "bury bee").log(2)


def test_twins_are_one_move_and_a_seen_one_is_the_one_that_was_known(start):
    state = start("twin, ant", "twin")
    play(state, "spy", "steal seat2.hand")
    assert [text for text in texts(state) if text.startswith("discard")] == ["discard ant", "discard twin"]
    for hand in ("twin_1", "twin_2"):
        state = play(start(f"{hand}, ant"), "spy")
        run_steps(state, steps(state, "move deck where it.worth == 6 to me.hand"))
        assert zone(state, 2, "hand", 1) == ["ant", "twin", "?"]
        assert zone(play(state, "discard twin"), 2, "hand", 1) == ["ant", "?"]


def steps(state, text):
    from rulewright.model.names import Scope
    from rulewright.problems import Problems
    from rulewright.source import parse_text

    return checked_of(state).checker.steps([parse_text("test", text, Problems())], Scope())


def test_a_blind_choice_is_by_position_or_by_chance(start):
    state = start("", "ant, bee", row="cat, dog")
    blind = [text for text in texts(state) if text.startswith(("steal", "snipe"))]
    assert blind == ["steal seat2.hand", "snipe seat2.row#1", "snipe seat2.row#2"]
    stolen = {zone(play(start("", "ant, bee", seed), "steal seat2.hand"), 1, "hand", 1)[0] for seed in range(12)}
    assert stolen == {"ant", "bee"}
    assert "snipe dog" in texts(play(state, "snipe seat2.row#2"))


def test_a_text_hides_what_its_reader_cannot_see(start):
    state = play(start("ant, bee"), "wager 7", "tell")
    assert (said(state, 1), said(state, 2)) == (["2 worth 3: ant, bee; 7"], ["2 worth ?: ?, ?; ?"])
    assert "Seat 1: wager ?" in state.log(2)


def test_secret_counters_marks_and_dice_are_hidden_and_guessed_afresh(start):
    state = play(start("ant, bee"), "wager 7", "shake", "lay ant")
    view = state.view(2)
    assert {"name": "bid", "of": 1, "hidden": True} in view["counters"]
    assert "mark" not in str(view)
    assert "rolled" not in str(view)

    def secrets(sample):
        view = sample.view(1)
        (cup,) = (one for one in view["zones"] if one["name"] == "cup" and one["pieces"])
        return view["counters"][0]["value"], cup["pieces"][0]["counters"]["rolled"]

    bids, dice = zip(*possible(state, 2, secrets), strict=True)
    assert (set(bids), set(dice)) == (set(range(10)), set(range(1, 7)))
    assert possible(state, 1, secrets) == {secrets(state)}


def test_a_player_remembers_what_they_passed_and_a_pending_answer_is_guessed(start):
    state = play(start("ant, bee", "cat, dog"), "swap", "give ant")
    assert state.log(2)[-1] == "Seat 1 has chosen."
    received = possible(state, 2, lambda sample: zone(play(sample, "give cat"), 2, "hand", 2)[0])
    assert received == {"ant", "bee", "dog"}
    play(state, "give cat")
    assert (zone(state, 1, "hand", 2), zone(state, 2, "hand", 1)) == (["ant", "?"], ["cat", "?"])


def test_what_an_offer_hands_its_actions_is_worked_out_afresh_in_a_sample(game_of):
    game = game_of(
        RULES.replace("do: shuffle deck}", "quiet: true, do: [shuffle deck, draw 1 from deck to seat(1).hand]}")
        .replace("offer: [spy,", "offer: [name(me.hand.worth), spy,")
        .replace("actions:", "actions:\n  name: {takes: {all: list of number}, choose: {n: all}, do: me.bid = n}")
    )
    state = game.start(seed=1, log=True)
    assert possible(state, 2, lambda sample: texts(sample)[0]) == {f"name {worth}" for worth in range(1, 7)}
    assert state.log(1) == ["-- Deal --", "-- Play --"]


def test_a_text_does_not_tell_where_a_named_piece_is_hidden(game_of):
    game = game_of(
        RULES.replace("shuffle deck}", '[shuffle deck, draw 7 from deck to seat(1).hand, say: "${bee.holder}"]}')
    )
    state = game.start(log=True)
    assert (said(state, 1), said(state, 2)) == (["Seat 1"], ["?"])


@pytest.mark.parametrize(
    "hole",
    ["position(ant, deck)", "deck == [ant, bee]", "count(top(deck, 1) without ant)", "sorted(deck) == top(deck, 2)"],
)
def test_a_text_does_not_search_a_hidden_zone(game_of, hole):
    game = game_of(f"""
        components: {{card: {{table: {{ant: , bee: }}}}}}
        zones: {{deck: {{holds: card, seen_by: nobody, starts_with: every card}}}}
        phases: {{only: {{do: [shuffle deck, say: "${{{hole}}}", end done]}}}}
        endings: {{done: {{outcome: draw}}}}
        """)
    assert said(game.start(log=True)) == ["?"]


def test_a_word_to_one_player_leaves_the_others_their_news(game_of):
    game = game_of("""
        counters: {pot: }
        phases: {only: {do: [{say: Psst., to: seat(1)}, pot += 1, end done]}}
        endings: {done: {outcome: draw}}
        """)
    assert "Pot: 1, from 0." in game.start(log=True).log(2)


def test_a_counter_on_a_piece_is_guessed_in_its_range_only_while_the_piece_is_hidden(game_of):
    game = game_of(
        RULES.replace("start: false}", "start: false, range: [true]}").replace(
            "shuffle deck}", "[shuffle deck, draw 1 from deck to seat(1).hand]}"
        )
    )

    def mark(state):
        return next(one for one in state.view(1)["zones"] if one["name"] == "hand")["pieces"][0]["counters"]["mark"]

    assert [possible(game.start(), seat, mark) for seat in (1, 2)] == [{False}, {True}]


def test_a_secret_counter_must_keep_to_its_range(game_of):
    state = play(game_of(RULES.replace("me.bid = amount", "me.bid = amount + 1")).start(), "wager 9")
    with pytest.raises(rulewright.RuleError, match="`bid` is 10, which is outside its `range`"):
        check_invariants(state)


def test_a_sample_depends_only_on_what_the_seat_knows(start):
    one, other = start("ant, bee", "cat", row="dog"), start("ant, bee", "twin", seed=2, row="elk")
    for seed in range(10):
        assert one.sample(1, seed=seed).view(2) == other.sample(1, seed=seed).view(2)
    with pytest.raises(ValueError, match="no log"):
        one.sample(1).log(2)
