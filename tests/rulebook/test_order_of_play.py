"""A rulebook tells what really happens: what a player is free to do, who gets a turn, and which rules run."""

import pytest

from rulewright import rulebook

GAME = """
counters: {apples: {per: player}, rain: {}}
formulas:
  crop: {text: A tree gives one., is: 1 + rain}
phases:
  harvest: PHASE
  market: {do: end sold}
actions:
  pick: {text: Pick a crop., do: me.apples += crop}
  water: {do: rain += 1}
  sneeze: {do: me.apples = 0}
endings:
  sold: {highest: player.apples}
"""
ONE_ROUND = "{turns: {each: 1}, offer: [pick, water]}"


@pytest.fixture
def book(game_of):
    def read(phase=ONE_ROUND, rules="{}", more=""):
        game = game_of(f"{GAME.replace('PHASE', phase)}rules: {rules}\n{more}", players=3)
        return " ".join(rulebook.as_text(game, 200).split())

    return read


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("{if: rain > 2, then: {offer: sneeze}}", "What you can do: Pick or Water. - It can also lead to Sneeze."),
        ("{while: me.apples > 9, do: {offer: sneeze}}", "Pick or Water. - It can also lead to Sneeze."),
        ("{offer: sneeze}", "What you can do: Pick or Water. - What you must do next: Sneeze."),
        ("{ask: opponents, offer: sneeze}", "Pick or Water. - What those who are asked must do next: Sneeze."),
    ],
)
def test_a_forced_action_is_not_among_what_you_can_do(book, steps, words):
    phase = f"turns: {{each: 1}}, do: [{{offer: [pick, water]}}, {steps}]"
    assert words in book(f"{{text: Gather., {phase}}}")
    assert "What you can do: Pick or Water." in book(f"{{{phase}}}")


def test_turns_that_nothing_upsets_are_promised_to_each_player(book):
    assert "Each player takes 1 turn." in book()
    between = book(rules="{swap: {before: phases.harvest, do: turn_order = reversed(turn_order)}}")
    assert "Each player in the turn order takes 1 turn." in between and "order changes" not in between
    assert "Each player who is still in takes 1 turn." in book(rules="{drown: {after: water, do: me.out = true}}")


@pytest.mark.parametrize("phase", [ONE_ROUND, ONE_ROUND.replace("{", "{text: Everyone has a go., ", 1)])
@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("{after: water, do: turn_order = reversed(turn_order)}", "some may get more turns and others fewer"),
        ("{after: turn, if: rain > 1, do: about_face()}", "Only the total of turns is counted. It is 1 turn for each"),
        ("{after: water, do: up_next = next(up_next)}", "those passed over lose a turn"),
    ],
)
def test_turns_that_a_rule_can_upset_are_told_as_they_go(book, phase, rule, words):
    text = book(phase, f"{{upset: {rule}}}", "effects: {about_face: {do: turn_order = reversed(turn_order)}}")
    assert words in text and "takes 1 turn" not in text


def test_a_rule_that_never_runs_is_not_told_as_if_it_did(book):
    rules = """
  thrift: {text: Pick two., instead_of: pick, do: stash()}
  glut: {text: Pick three., instead_of: pick, do: me.apples += 3}"""
    text = book(rules=rules, more="effects: {stash: {text: Keep two., do: me.apples += 2}}")
    assert "Thrift: This rule never applies, because a later rule always takes its place: see “Glut”." in text
    assert "Pick a crop. - The special rule “Glut” always takes the place of what this does." in text
    assert "Pick two." not in text and "Keep two." not in text and "Which comes first" not in text


def test_a_rule_that_is_hidden_at_one_target_says_so(book):
    rules = "{idle: {text: Rest., instead_of: [pick, water], do: rain = 0}, glut: {instead_of: pick, do: rain = 9}}"
    assert "Idle: Rest. - It never applies to “pick”, where “Glut” takes its place." in book(rules=rules)


@pytest.mark.parametrize(
    ("one", "other", "words"),
    [
        ("adjusts: crop, to: so_far + 1", "adjusts: crop, to: so_far * 2", "To work out “crop”: first “A”, then “B”."),
        ("adjusts: crop, to: 5", "adjusts: crop, if: rain > 1, to: 0", "the later has the last word"),
        ("after: pick, do: rain += 1", "after: pick, do: rain = 0", "After “pick”: first “A”, then “B”."),
        ("instead_of: pick, do: rain = 1", "instead_of: pick, if: rain > 3, do: rain = 0", "applies of “B” and “A”."),
        ("adjusts: crop, to: so_far + 1", "adjusts: crop, to: so_far - rain", ""),
        ("adjusts: crop, if: rain > 1, to: 0", "adjusts: crop, if: me.apples > 1, to: 0", ""),
        ("after: pick, if: rain == 1, do: me.apples += 1", "after: pick, if: rain == 2, do: me.apples = 0", ""),
    ],
)
def test_it_says_which_rule_comes_first_only_where_that_matters(book, one, other, words):
    text = book(rules=f"{{a: {{{one}}}, b: {{{other}}}}}")
    assert words in text
    assert ("Which comes first" in text) == bool(words)
