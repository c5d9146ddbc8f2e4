"""Phases, turns, offers, leaving and endings."""

import pytest

from support import play, said, texts

NEVER = "\n        endings: {never: {when: false, outcome: draw}}\n"


def seats_asked(state, turns, move="wait"):
    asked = []
    while not state.over and len(asked) < turns:
        asked.append(state.seat)
        state.play(move)
    return asked


def test_phases_place_themselves_and_repeat(game_of):
    game = game_of("""
        counters: {rounds: }
        phases:
          last: {after: round, do: end done}
          round: {repeat: {until: rounds == 2}, do: rounds += 1}
          b: {in: round, do: {say: b}}
          c: {in: round, if: rounds == 2, repeat: {times: 2}, do: {say: c}}
          a: {before: b, do: {say: a}}
          b2: {in: b, do: {say: b2}}
        endings: {done: {outcome: draw}}
        """)
    state = game.start(log=True)
    assert " ".join(said(state)) == "a b b2 a b b2 c c"
    assert (state.over, state.seat, list(state.moves()), state.result.outcome) == (True, None, [], "draw")


@pytest.mark.parametrize(
    ("turns", "asked"),
    [
        ("forever", [1, 2, 3, 1, 2, 3, 1]),
        ("{first: seat(3), each: 2}", [3, 1, 2, 3, 1, 2]),
        ("{order: reversed(seats), each: 1}", [3, 2, 1]),
        ("{skip: me == seat(2), until: waits == 3}", [1, 3, 1]),
        ("{skip: waits >= me.number}", [1, 2, 3]),
        ("{order: players where false}", []),
    ],
)
def test_turns(game_of, turns, asked):
    game = game_of(
        f"""
        counters: {{waits: }}
        phases:
          play: {{turns: {turns}, offer: wait}}
          last: {{do: end done}}
        actions: {{wait: {{do: waits += 1}}}}
        endings: {{done: {{outcome: draw}}}}
        """,
        players=3,
    )
    assert seats_asked(game.start(), 7) == asked


def test_steps_change_the_order_and_put_players_out_and_back(game_of):
    game = game_of(
        """
        phases: {play: {turns: forever, offer: [wait, reverse, jump, again, quit, revive]}}
        actions:
          wait:
          reverse: {do: turn_order = reversed(turn_order)}
          jump: {do: up_next = next(up_next)}
          again: {do: up_next = me}
          quit: {do: me.out = true}
          revive: {choose: {ghost: seats without players}, do: ghost.out = false}
        endings: {alone: {when: count(players) == 1, winners: players}}
        """,
        players=4,
    )
    state = game.start()
    moves = ["jump", "reverse", "again", "quit", "wait", "wait", "wait", "revive seat2", "quit", "quit", "quit"]
    assert [play(state, move).seat for move in moves] == [3, 2, 2, 1, 4, 3, 1, 4, 3, 2, None]
    assert state.result.winners == [1]


def test_turns_inside_a_turn_give_it_back(game_of):
    game = game_of(
        """
        phases:
          outer: {turns: forever}
          answers: {in: outer, turns: {order: opponents, each: 1}, offer: wait}
          own: {in: outer, offer: wait}
        actions: {wait: }"""
        + NEVER,
        players=3,
    )
    assert seats_asked(game.start(), 9) == [2, 3, 1, 3, 1, 2, 1, 2, 3]


@pytest.mark.parametrize(
    ("up_next", "seats"), [("me", [1, 1, 2, 3, 4]), ("next(me)", [1, 2, 3, 4]), ("seat(3)", [1, 3, 4])]
)
def test_an_extra_turn_or_a_skipped_one_leaves_the_others_their_share(game_of, up_next, seats):
    game = game_of(
        f"""
        counters: {{begun: {{start: false}}}}
        phases:
          round: {{turns: {{each: 1}}, offer: wait}}
          last: {{do: end done}}
        actions:
          wait:
            do: [{{if: not begun, then: up_next = {up_next}}}, begun = true]
        endings: {{done: {{outcome: draw}}}}
        """,
        players=4,
    )
    assert seats_asked(game.start(), 9) == seats


@pytest.mark.parametrize(
    ("turns", "step", "seats"),
    [
        ("{order: players without seat(2), first: seat(2), each: 1}", "turn_order = turn_order", [3, 4, 1]),
        ("{order: reversed(players), first: seat(3)}", "turn_order -= seat(3)", [3, 2, 1, 4, 2]),
    ],
)
def test_a_player_who_is_not_in_the_order_hands_on_to_the_next(game_of, turns, step, seats):
    game = game_of(
        f"""
        phases:
          round: {{turns: {turns}, offer: wait}}
          last: {{do: end done}}
        actions: {{wait: {{do: {step}}}}}
        endings: {{done: {{outcome: draw}}}}
        """,
        players=4,
    )
    assert seats_asked(game.start(), 5) == seats


@pytest.mark.parametrize(
    ("teams", "players", "out", "score", "outcome", "winners"),
    [
        ("teams: [red, blue]", 4, "seat(1)", "1 if player.team == red else 0", "win", [1, 3]),
        ("teams: [red, blue]", 4, "red.members", "1 if player.team == red else 0", "win", [2, 4]),
        ("teams: [crew]", 2, "seat(1)", "7", "win", [1, 2]),
        ("", 1, "seat(1)", "7", "loss", []),
    ],
)
def test_scores_rank_sides_that_are_still_in_first(game_of, teams, players, out, score, outcome, winners):
    game = game_of(
        f"""
        {teams}
        phases: {{only: {{do: [{{for: "one in [] + {out}", do: one.out = true}}, end done]}}}}
        endings: {{done: {{highest: {score}}}}}
        """,
        players=players,
    )
    result = game.start().result
    assert (result.outcome, result.winners) == (outcome, winners)


@pytest.mark.parametrize("hook", ["before", "after"])
def test_a_rule_on_a_phase_with_turns_leaves_the_turn_around_it(game_of, hook):
    game = game_of(f"""
        phases:
          outer: {{turns: {{each: 1}}}}
          inner: {{in: outer, turns: {{each: 1}}}}
          skipped: {{in: outer, do: {{say: never}}}}
          later: {{turns: {{each: 2}}, do: {{say: later}}}}
          last: {{do: end done}}
        rules: {{cut_short: {{{hook}: phases.inner, do: leave turn}}}}
        endings: {{done: {{outcome: draw}}}}
        """)
    assert said(game.start(log=True)) == ["later"] * 4


@pytest.mark.parametrize(("loop", "resets"), [("repeat", "inner"), ("turns", "turn")])
def test_until_never_sees_a_counter_left_from_last_time(game_of, loop, resets):
    game = game_of(f"""
        counters: {{done: {{type: flag, resets: {resets}}}}}
        phases:
          outer: {{repeat: {{times: 3}}}}
          inner: {{in: outer, {loop}: {{until: done}}, do: [done = true, say: once]}}
          last: {{do: end over}}
        endings: {{over: {{outcome: draw}}}}
        """)
    assert said(game.start(log=True)) == ["once"] * 3


def test_until_stops_a_for_and_an_ask_and_those_who_are_out_are_not_asked(game_of):
    game = game_of(
        """
        counters: {doubted: {start: false}}
        phases:
          play:
            repeat: forever
            do:
              - {for: n in 1 to 9, until: n == 3, do: {say: "${n}"}}
              - {ask: players, until: doubted, offer: [wait, doubt, oust]}
              - {ask: seats, together: true, offer: wait}
        actions:
          wait:
          doubt: {do: doubted = true}
          oust: {do: next(me).out = true}"""
        + NEVER,
        players=4,
    )
    state = play(game.start(log=True), "oust")
    assert (said(state), state.seat) == (["1", "2"], 3)
    assert texts(play(state, "doubt")) == ["wait"]
    assert seats_asked(state, 4) == [1, 3, 4, 1]


def test_taking_from_a_list_takes_one_for_each_where_without_leaves_none(game_of):
    game = game_of("""
        counters: {dice: {start: [1, 6, 1, 1, 2]}}
        phases:
          only:
            do:
              - say: ${dice without 1}
              - dice -= [1, 2, 1, 5]
              - say: ${dice}
              - end done
        endings: {done: {outcome: draw}}
        """)
    assert said(game.start(log=True)) == ["6, 2", "6, 1"]


def test_a_counter_resets_with_each_of_several_phases(game_of):
    game = game_of(
        """
        counters: {taps: {resets: [dawn, dusk]}}
        phases:
          dawn: {turns: {each: 1}, offer: tap}
          noon: {turns: {each: 1}, offer: tap}
          dusk: {turns: forever, offer: tap}
        actions: {tap: {do: taps += 1}}"""
        + NEVER
    )
    state, counts = game.start(), []
    for _ in range(6):
        counts.append(play(state, "tap").view(1)["counters"][0]["value"])
    assert counts == [1, 2, 3, 0, 1, 2]


def test_a_free_action_is_followed_by_the_same_offer_and_counters_reset(game_of):
    game = game_of(
        """
        counters:
          taps: {resets: turn}
          spare: {per: player, start: it.number, resets: round}
        phases: {round: {repeat: forever, turns: {each: 1}, offer: [tap, wait]}}
        actions:
          tap:
            free: true
            requires: {once: taps < 1 and me.spare > 0}
            do: [taps += 1, me.spare -= 1]
          wait:"""
        + NEVER
    )
    state = play(game.start(), "tap")
    assert (state.seat, texts(state)) == (1, ["wait"])
    assert texts(play(state, "wait")) == ["tap", "wait"]
    assert texts(play(state, "wait")) == ["tap", "wait"]


@pytest.mark.parametrize(
    ("target", "story"),
    [
        ("second", "rest after settled third turn first"),
        ("turn", "rest after settled turn first"),
        ("play", "rest after settled turn played"),
    ],
)
def test_leaving_waits_for_the_action_to_settle_and_after_rules_still_fire(game_of, target, story):
    game = game_of(f"""
        phases:
          play: {{turns: forever}}
          first: {{in: play, do: {{say: first}}}}
          second: {{in: play, do: [offering(), say: second]}}
          third: {{in: play, do: {{say: third}}}}
          last: {{do: end done}}
        effects:
          offering: {{do: [{{while: true, do: {{offer: go}}}}]}}
        actions:
          go: {{do: [leave {target}, say: rest]}}
        rules:
          a: {{after: go, do: {{say: after}}}}
          b: {{after: go, timing: when_settled, do: {{say: settled}}}}
          c: {{after: turn, do: {{say: turn}}}}
          d: {{after: phases.play, do: {{say: played}}}}
        endings: {{done: {{outcome: draw}}}}
        """)
    assert " ".join(said(play(game.start(log=True), "go"))[1:]) == story


def test_asking_in_the_middle_of_an_effect_nests_and_binds_locals(game_of):
    game = game_of(
        """
        phases: {play: {turns: forever, offer: raid}}
        actions:
          raid: {do: "bid_against(me, 0)"}
        effects:
          bid_against:
            takes: {bidder: player, price: number}
            do:
              - ask: next(bidder)
                text: The price is ${price}.
                choose: {bid: 0 to 3}
                requires: {higher: bid == 0 or bid > price}
              - if: bid > 0
                then: bid_against(next(bidder), bid)
              - say: ${me} ${price} ${bid}"""
        + NEVER
    )
    state = play(game.start(log=True), "raid", "bid 2")
    assert (state.seat, texts(state), state.view(1)["prompt"]) == (1, ["bid 0", "bid 3"], "The price is 2.")
    assert state.view(2)["prompt"] is None
    assert said(play(state, "bid 3", "bid 0")) == ["Seat 1 3 0", "Seat 1 2 3", "Seat 1 0 2"]


def test_answers_given_together_come_from_one_table_and_run_in_seat_order(game_of):
    game = game_of(
        """
        counters: {pot: {start: 2}}
        phases: {play: {repeat: forever, do: {ask: reversed(players), together: true, offer: take}}}
        actions:
          take: {choose: {n: 0 to pot}, do: [pot -= n, say: "${me} leaves ${pot}"]}
        endings: {bust: {when: pot <= 0, outcome: loss}}
        """
    )
    state = play(game.start(log=True), "take 2")
    assert (state.seat, texts(state)) == (2, ["take 0", "take 1", "take 2"])
    assert "take" not in " ".join(state.log(2))
    assert said(play(state, "take 1")) == ["Seat 1 leaves 0", "Seat 2 leaves -1"]
    assert "Seat 1: take 2" in state.log(2)
    assert (state.result.outcome, state.result.payoffs) == ("loss", {1: -1, 2: -1})


@pytest.mark.parametrize(("limit", "turns"), [("3", 3), ("{count: 2, of: round}", 4)])
def test_the_last_allowed_turn_or_round_is_played_in_full(game_of, limit, turns):
    game = game_of(
        f"""
        turn_limit: {limit}
        phases: {{round: {{repeat: forever, turns: {{each: 1}}, offer: wait}}}}
        actions: {{wait: }}"""
        + NEVER
    )
    state = game.start()
    assert len(seats_asked(state, 99)) == turns
    assert (state.result.outcome, state.result.unfinished, state.result.winners) == ("unfinished", True, [])


@pytest.mark.parametrize(
    ("ending", "outcome", "winners", "places", "payoffs"),
    [
        ("highest: player.number", "win", [4], [4, 3, 2, 1], [1, 2, 3, 4]),
        ("lowest: player.number / 3", "win", [1, 2], [1, 1, 3, 3], [0, 0, -1, -1]),
        ("lowest: [player.number / 3, -player.number]", "win", [2], [2, 1, 4, 3], [0, 0, -1, -1]),
        ("highest: 7", "draw", [], [1, 1, 1, 1], [7, 7, 7, 7]),
        ("winners: them", "win", [2, 4], [3, 1, 3, 1], [-1, 1, -1, 1]),
        ("winners: players where false", "draw", [], [1, 1, 1, 1], [0, 0, 0, 0]),
    ],
)
def test_results(game_of, ending, outcome, winners, places, payoffs):
    game = game_of(f"teams: [us, them]\nphases: {{only: {{do: end done}}}}\nendings:\n  done:\n    {ending}", players=4)
    result = game.start().result
    assert (result.outcome, result.ending, result.winners) == (outcome, "done", winners)
    assert (list(result.places.values()), list(result.payoffs.values())) == (places, payoffs)


def test_endings_keep_to_their_phase_and_moment(game_of):
    game = game_of("""
        counters: {n: }
        phases:
          early: {turns: {each: 1}, offer: wait}
          late: {turns: forever, do: [offer: wait, offer: wait]}
        actions: {wait: {do: n += 1}}
        endings:
          not_yet: {when: n == 1, during: late, outcome: draw}
          on_time: {when: n >= 3, timing: end_of_turn, winners: me}
        """)
    state = game.start()
    assert seats_asked(state, 9) == [1, 2, 1, 1]
    assert (state.result.ending, state.result.winners) == ("on_time", [1])


def test_a_position_enters_a_nested_phase_from_its_start(game_of, tmp_path):
    game = game_of(
        """
        counters: {taps: {resets: turn}}
        phases:
          setup: {do: {say: setup}}
          play: {turns: forever, do: {say: turn}}
          early: {in: play, do: {say: early}}
          late: {in: play, do: {say: "late ${me} ${taps}"}, offer: wait}
        actions: {wait: }"""
        + NEVER
    )
    (tmp_path / "late.yaml").write_text("{phase: late, active: 2, taps: 5}", encoding="utf-8")
    state = play(game.start(position=tmp_path / "late.yaml", log=True), "wait")
    assert said(state) == ["late Seat 2 5", "turn", "early", "late Seat 1 0"]
