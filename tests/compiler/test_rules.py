"""The order in which rules apply, groups, `can` and `supposing`."""

import pytest

import rulewright
from support import play, said, texts

BASE = """
        counters: {n: }
        phases: {play: {turns: forever, offer: go}}
        endings: {enough: {when: n > 99, outcome: draw}}"""


def story(game, *moves):
    return " ".join(said(play(game.start(log=True), *moves)))


def test_before_instead_of_and_after(game_of):
    game = game_of(
        BASE
        + """
        actions: {go: {do: tell(1)}}
        effects: {tell: {takes: {x: number}, do: [x += 1, say: "plain${x}"]}}
        rules:
          a: {after: tell, do: {say: "after${x}"}}
          b: {instead_of: tell, do: [say: "inner${x}", tell()]}
          c: {instead_of: tell, do: [say: outer, tell(x * 10)]}
          d: {instead_of: tell, if: x == 2, do: {say: never}}
          e: {before: [tell, go], do: {say: before}}
          f: {instead_of: phases.play, do: [say: phase, phases.play()]}
        """
    )
    assert story(game, "go") == "phase before before outer inner10 plain11 after1"


def test_adjustments_stack_in_order(game_of):
    game = game_of(
        BASE
        + """
        formulas: {cost: {takes: {x: number}, is: x}}
        actions: {go: {do: {say: "${cost(1)} ${cost(2)} ${cost(3)}"}}}
        rules:
          a: {adjusts: cost, to: so_far + 1}
          b: {adjusts: cost, if: so_far == 3, to: 50}
          c: {adjusts: cost, if: x > 1, to: so_far * 2}
        """
    )
    assert story(game, "go") == "2 100 8"


SETTLING = (
    BASE
    + """
        actions:
          go: {do: [ping(1), ping(2), {offer: inner}, say: done]}
          inner: {do: ping(3)}
        effects: {ping: {takes: {x: number}, do: n += 1}}
        rules:
          late: {after: ping, timing: when_settled, if: x < 4, do: {say: "late${x}"}}
          early: {after: ping, timing: when_settled, if: x == 2, do: [say: early, ping(5)]}
          caused: {after: ping, timing: when_settled, if: x == 5, do: {say: caused}}
          lapsed: {after: ping, timing: when_settled, if: n == 1, do: {say: lapsed}}
          last: {after: go, timing: when_settled, do: {say: last}}
        """
)


def test_settled_rules_wait_for_the_outermost_action_and_those_they_cause_go_first(game_of):
    assert story(game_of(SETTLING), "go", "inner") == "done late1 late2 late3 early caused last"


def test_the_active_player_can_pick_among_settled_rules(game_of):
    game = game_of("\n        due_rules: active_player_picks" + SETTLING.replace("x < 4", "x == 1"))
    state = play(game.start(log=True), "go", "inner")
    assert texts(state) == ["resolve late", "resolve early", "resolve last"]
    assert said(play(state, "resolve early", "resolve last")) == ["done", "early", "caused", "last", "late1"]
    assert state.seat == 2


def test_an_ending_lets_waiting_rules_lapse(game_of):
    game = game_of(SETTLING.replace("n > 99", "n == 3"))
    assert story(game, "go", "inner") == "done"


def test_groups_serve_in_offers_hooks_and_can(game_of):
    game = game_of(
        BASE
        + """
        groups:
          deed: {takes: {size: number}}
          trick: {takes: {size: number}, groups: deed}
        actions:
          go: {choose: {size: 1 to 3}, requires: {possible: can(deed(size))}, do: {offer: deed(size)}}
          walk: {groups: deed, takes: {far: number}, requires: {short: far == 1}}
          jump: {groups: trick, takes: {high: number}, choose: {x: 2 to high}, requires: {low: high < 3}, do: n = x}
        rules:
          a: {after: deed, if: size > 1, do: {say: "deed${size}"}}
          b: {after: trick, do: {say: "chose${x}"}}
        """
    )
    assert texts(game.start()) == ["go 1", "go 2"]
    assert story(game, "go 1", "walk", "go 2", "jump 2") == "deed2 chose2"


def test_a_group_has_requirements_and_rows_share_values(game_of):
    game = game_of(
        BASE
        + """
        components:
          card:
            from: standard-deck
            fields: {role: word}
            rows_with:
              rank: {A: {value: 14, role: boss}}
              suit: {clubs: {copies: 0 if it.value > 9 else 1}}
            table: {AS: {value: 2}}
        zones: {deck: {holds: card, starts_with: every card}}
        groups:
          deed: {takes: {one: card}, requires: {strong: one.value > 13}}
        actions:
          go: {choose: {card: deck where it.role == boss}, requires: {possible: can(use(card))}}
          use: {groups: deed}
        """
    )
    assert texts(game.start()) == ["go AD", "go AH"]


def test_groups_guard_in_the_order_written_and_rows_with_reaches_defaults(game_of):
    game = game_of("""
        options:
          sizes: {default: [3, 1, 2]}
          price: {default: max(sizes by -it)}
        components:
          card:
            fields: {kind: {type: word or none, default: common}, cost: number}
            table: {ant: {}}
            rows_with: {kind: {common: {cost: price}}}
        zones:
          deck: {holds: card, starts_with: every card}
          heap: {holds: card}
        groups:
          stocked: {requires: {any: some(deck)}}
          cheap: {requires: {cheap: deck.top.cost == 1}}
        phases: {play: {turns: forever, offer: [buy, wait]}}
        actions:
          buy: {groups: [stocked, cheap], do: move deck to heap}
          wait:
        endings: {never: {when: false, outcome: draw}}
        """)
    assert texts(play(game.start(), "buy")) == ["wait"]


def test_a_formula_stops_as_early_for_two_actions_as_for_one(game_of):
    game = game_of("""
        counters: {sizes: {start: [1, 0]}}
        formulas: {good: sizes where 6 / it > 0}
        phases: {play: {turns: forever, offer: [buy, sell]}}
        actions:
          buy: {requires: {any: some(good)}}
          sell: {requires: {any: some(good)}}
        endings: {never: {when: false, outcome: draw}}
        """)
    assert texts(game.start()) == ["buy", "sell"]


def test_supposing_looks_ahead_on_a_copy_with_only_some_rules(game_of):
    game = game_of(
        BASE
        + """
        actions:
          go: {choose: {x: 1 to 9}, requires: {fits: n == 6 supposing add(x)}, do: {say: "${n}"}}
        effects: {add: {takes: {x: number}, do: [n += x, say: added]}}
        rules:
          doubled: {instead_of: add, do: add(x * 2)}
          ignored: {after: add, if: can(go), do: n += 1}
        """
    )
    assert texts(game.start()) == ["go 3"]
    assert story(game, "go 3") == "0"


def test_requirements_behave_as_if_tested_in_order(game_of):
    game = game_of(
        BASE
        + """
        actions:
          go:
            choose: {a: 0 to 2, b: 0 to 2}
            requires:
              some_a: {that: a > 0, otherwise: "${a} can't go with ${b}."}
              some_b: b > 0
              always: n >= 0 or n == 5
              half: 2 / a == 2 / b or n > 0
            do: n = a + b
        """
    )
    assert texts(game.start()) == ["go 1 1", "go 2 2"]
    assert len(play(game.start(), "go 1 1").moves()) == 4
    with pytest.raises(rulewright.IllegalMove, match="0 can't go with the b"):
        game.start().play("go 0 1")


def test_a_piece_runs_the_steps_printed_on_it(game_of):
    game = game_of(
        BASE
        + """
        components:
          card:
            fields: {worth: number, on_play: steps}
            table:
              gift: {worth: 2, on_play: gain(it.worth)}
              blank: {}
              trap:
                on_play: [{ask: opponent, choose: {loss: 1 to 2}}, gain(-loss)]
                rules: {noted: {after: gain, do: {say: "${n}"}}}
        zones: {row: {holds: card, starts_with: every card}}
        effects: {gain: {takes: {x: number}, do: n += x}}
        actions: {go: {choose: {card: row}, do: card.on_play()}}
        """
    )
    assert story(game, "go gift", "go blank", "go trap", "loss 1") == "2 1"


def test_a_rule_that_fails_names_its_line_and_leaves_the_table_as_it_was(game_of):
    game = game_of(
        BASE
        + """
        formulas: {share: {takes: {among: number}, is: 6 / among}}
        actions: {go: {do: [n = 5, pay(n - 5)]}}
        effects: {pay: {takes: {heads: number}, do: n = share(heads)}}
        """
    )
    state = game.start()
    before = state.view(1)["counters"]
    with pytest.raises(rulewright.RuleError) as caught:
        state.play("go")
    error = caught.value
    assert (error.line, error.problem.code, error.problem.span.text) == (9, "division-by-zero", "6 / among")
    assert [link.split(",")[0] for link in error.chain] == [
        "phase `play`",
        "action `go`",
        "effect `pay`",
        "formula `share`",
    ]
    assert error.values["among"] == "0"
    assert state.over
    assert state.view(1)["counters"] == before
    with pytest.raises(rulewright.RuleError):
        state.play("go")


def test_a_refusal_tests_the_parts_of_a_requirement_as_the_list_of_moves_does(game_of):
    rules = """
        counters: {lack: {type: number or none}, is_open: {start: true}, least: {start: 2}}
        phases: {main: {turns: forever, offer: bid}}
        actions:
          bid:
            choose: {n: 1 to 3}
            requires: {allowed: n < lack or is_open, enough: n >= least}
        endings: {done: {when: least == 0, outcome: draw}}
        """
    with pytest.raises(rulewright.IllegalMove, match="enough"):
        game_of(rules).start().play("bid 1")


def test_a_refusal_leaves_out_a_list_that_play_never_made_whole(game_of):
    rules = """
        counters: {pot: }
        phases: {main: {turns: forever, offer: [bid, wait]}}
        actions:
          wait: {}
          bid: {requires: {none_low: "empty([0, 1] where it == 0 or 6 / pot > 0)"}}
        endings: {done: {when: pot > 0, outcome: draw}}
        """
    with pytest.raises(rulewright.IllegalMove, match="none_low"):
        game_of(rules).start().play("bid")
