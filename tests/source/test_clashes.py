"""House rules that write one place: when they agree, and the three ways to settle it when they don't."""

import itertools
import random

import pytest
from source.sample import house_rule, only_problem, problems_of, rules_of, write

import rulewright
from rulewright.diffing import differences
from rulewright.problems import Problems
from rulewright.source import assemble
from rulewright.source.trees import plain

SIZE = "options.hand_size.default"
BOTH_ORDERS = pytest.mark.parametrize("order", [1, -1])


def size(value):
    return f"change: {{{SIZE}: {value}}}"


@pytest.fixture
def mods(tmp_path):
    return lambda **bodies: [house_rule(tmp_path, name, body) for name, body in bodies.items()]


def merged(game, house_rules, prefer=(), **settings):
    """The rules, and the codes of the problems."""
    problems = Problems()
    assembly = assemble(game, problems, house_rules, settings, prefer)
    return plain(assembly.document), [problem.code for problem in problems.in_order()]


def at(rules, path):
    for name in path.split("."):
        rules = (rules or {}).get(name)
    return rules


AGREEING = [
    (size(4), size(4)),
    (size(4), size('"04"')),
    (size(4), "change: {options.hand_size: {default: 4}}"),
    ("change: {formulas.left: count(deck)+1}", "change: {formulas.left: {is: (count( deck ) + 1)}}"),
    ("change: {formulas.left.is: 1}", "change: {formulas.left: 1}"),
    ("add: {zones.deck.ordered: no}", "add: {zones.deck.ordered: false}"),
    ("add: {zones.pile: {holds: card}}", "add: {zones.pile: {seen_by: everyone, holds: card, x-note: mine}}"),
    ("add: {rules.third: {after: take, do: shuffle deck}}", "add: {rules.third: {do: [shuffle deck], after: [take]}}"),
    ("remove: rules.first", "remove: [rules.first]"),
    ("remove: rules.first", "remove: rules.first.if"),
    ("remove: rules.first.if", "change: {rules.first: {after: take, do: shuffle deck}}"),
    ("remove: rules.first\nadd: {rules.first: {before: take}}", "change: {rules.first: {before: take}}"),
    ("change: {components.card.table.sword.cost: 7}", "change: {components.card.table.sword: {cost: 7, copies: 1}}"),
]


@BOTH_ORDERS
@pytest.mark.parametrize(("one", "other"), AGREEING)
def test_equal_values_are_no_clash(game, mods, one, other, order):
    both = mods(a=one, b=other)
    assert problems_of(game, *both[::order]) == []
    together = assemble(game, Problems(), both[::order]).document
    assert any(not differences(assemble(game, Problems(), [alone]).document, together) for alone in both)


# Two edits, a path, and what is there if the first wins and if the second does.
CLASHING = [
    (size(4), size(5), SIZE, "4", "5"),
    (size(4), "change: {options.hand_size: {default: 5, max: 9}}", SIZE, "4", "5"),
    (size(4), "change: {options.hand_size: {default: 5, max: 9}}", "options.hand_size.max", "9", "9"),
    (size(4), "remove: options.hand_size", SIZE, "4", None),
    ("remove: rules.first", "change: {rules.first: {before: take}}", "rules.first.before", None, "take"),
    (
        "remove: rules.first.if",
        "change: {rules.first: {after: take, if: left > 1}}",
        "rules.first.if",
        None,
        "left > 1",
    ),
    ("add: {rules.new: {after: take}}", "add: {rules.new: {before: take}}", "rules.new.after", "take", None),
    ("add: {rules.first.text: Mine}", "change: {rules.first: {before: take}}", "rules.first.text", "Mine", None),
    (
        "change: {formulas.left: (1 + 2) * (3)}",
        "change: {formulas.left: 1 + 2) * (3}",
        "formulas.left",
        "(1 + 2) * (3)",
        "1 + 2) * (3",
    ),
    ("change: {rules.second.text: Go on}", "change: {rules.second.text: Goon}", "rules.second.text", "Go on", "Goon"),
]


@BOTH_ORDERS
@pytest.mark.parametrize(("one", "other", "path", "first", "second"), CLASHING)
def test_prefer_settles_a_clash_in_any_order(game, mods, one, other, path, first, second, order):
    both = mods(a=one, b=other)[::order]
    clash = only_problem(game, *both)
    assert clash.code == "clash" and all(word in clash.hint for word in ("--prefer a", "--prefer b", "`extends`"))
    for prefer, expected in ((["a"], first), (["b"], second)):
        rules, problems = merged(game, both, prefer)
        assert (at(rules, path), problems) == (expected, [])


def test_the_loser_keeps_its_other_edits(game, mods):
    rules, _ = merged(game, mods(a=f"{size(4)}\nremove: rules.first", b=size(5)), ["b"])
    assert (at(rules, SIZE), list(rules["rules"])) == ("5", ["second"])


@BOTH_ORDERS
@pytest.mark.parametrize("name", ["hand_size", SIZE])
@pytest.mark.parametrize("other", [size(5), "change: {options.hand_size: {default: 5}}", "remove: options.hand_size"])
def test_the_players_own_setting_settles_it(game, mods, name, other, order):
    from rulewright.runtime.interface import checked_of

    loaded = rulewright.load(game, mods(a=size(4), b=other)[::order], {name: 7})
    assert checked_of(loaded).ruleset.options["hand_size"].value == 7


def test_a_setting_settles_only_what_it_sets(game, mods):
    whole = "change: {{options.hand_size: {{default: {}, max: {}}}}}".format
    assert merged(game, mods(a=whole(4, 9), b=whole(5, 9)), hand_size="6")[1] == []
    assert merged(game, mods(a=whole(4, 9), b=whole(5, 8)), hand_size="6")[1] == ["clash"]


@pytest.mark.parametrize("extends", ["[a, b]", "[b, a]"])
@pytest.mark.parametrize(
    ("one", "other", "third", "path", "expected"),
    [
        (size(4), size(5), size(6), SIZE, "6"),
        (size(4), size(5), "prefer: a", SIZE, "4"),
        (size(4), size(5), "remove: options.hand_size", SIZE, None),
        (size(4), "remove: options.hand_size", size(6), SIZE, "6"),
        (
            "remove: rules.first",
            "change: {rules.first.if: 1 > 2}",
            "change: {rules.first: {after: take, if: x}}",
            "rules.first.if",
            "x",
        ),
        ("add: {formulas.new: 1}", "add: {formulas.new: 2}", "change: {formulas.new: 3}", "formulas.new", "3"),
    ],
)
def test_a_third_house_rule_settles_it(game, mods, tmp_path, extends, one, other, third, path, expected):
    mods(a=one, b=other)
    assert at(rules_of(game, house_rule(tmp_path, "both", third, extends)), path) == expected


def test_a_third_house_rule_has_to_say_which(game, mods, tmp_path):
    mods(a=size(4), b=size(5))
    assert only_problem(game, house_rule(tmp_path, "both", "", "[a, b]")).code == "clash"
    problems = problems_of(game, house_rule(tmp_path, "both", f"prefer: duel\n{size(6)}", "[a, b]"))
    assert [problem.code for problem in problems] == ["not-found"]


def test_the_player_outranks_a_house_rules_preference(game, mods, tmp_path):
    mods(a=size(4), b=size(5))
    rules, problems = merged(game, [house_rule(tmp_path, "both", "prefer: a", "[a, b]")], ["b"])
    assert (at(rules, SIZE), problems) == ("5", [])


def test_only_the_last_word_of_each_line_of_house_rules_counts(game, mods, tmp_path):
    _, b = mods(a=size(4), b=size(5))
    for value, prefer, expected in ((5, [], "5"), (6, ["b"], "5"), (6, ["c"], "6")):
        for both in itertools.permutations([b, house_rule(tmp_path, "c", size(value), "a")]):
            rules, problems = merged(game, both, prefer)
            assert (at(rules, SIZE), problems) == (expected, [])


def test_to_prefer_a_house_rule_is_to_prefer_what_it_extends(game, mods, tmp_path):
    _, b = mods(a=size(4), b=size(5))
    assert at(merged(game, [house_rule(tmp_path, "c", "", "a"), b], ["c"])[0], SIZE) == "4"


def test_the_later_preference_wins_and_one_that_decides_nothing_is_told(game, mods):
    three = mods(a=size(4), b=size(5), c=size(6))
    for prefer, expected in ((["b"], []), (["a", "b"], ["needless-prefer"]), (["b", "b"], []), ([three[1]], [])):
        rules, problems = merged(game, three, prefer)
        assert (at(rules, SIZE), problems) == ("5", expected)


def test_a_needless_preference_changes_nothing(game, mods):
    both = mods(a="add: {zones.one: {holds: card}}", b="add: {zones.two: {holds: card}}")
    rules, problems = merged(game, both, ["a"])
    assert (repr(rules), problems) == (repr(rules_of(game, *both)), ["needless-prefer"])


@pytest.mark.parametrize(("name", "words"), [("gentel", "Did you mean `gentle`?"), ("duel", "the game itself")])
def test_a_wrong_preference(game, mods, name, words):
    with pytest.raises(rulewright.RulesetError) as caught:
        rulewright.load(game, mods(gentle=size(4)), prefer=name)
    (problem,) = caught.value.problems
    assert problem.code == "bad-setting" and words in str(problem)


@BOTH_ORDERS
@pytest.mark.parametrize("winner", ["a", "b"])
def test_a_preferred_house_rules_rule_has_the_last_word(game, mods, winner, order):
    instead = "add: {{rules.{0}_says: {{instead_of: take, do: [say: From {0}.]}}}}".format
    both = mods(a=instead("a"), b=instead("b"))[::order]
    (warning,) = (one for one in rulewright.load(game, both).warnings if one.code == "never-runs")
    assert f"--prefer {winner}" in warning.hint
    loaded = rulewright.load(game, both, prefer=[winner])
    state = loaded.start(1, log=True)
    state.play("take")
    assert f"From {winner}." in state.log(1)
    assert not {"never-runs", "needless-prefer"} & {one.code for one in loaded.warnings}


@BOTH_ORDERS
@pytest.mark.parametrize("second", ["components.card.csv: cards.csv", "components.card.table.axe: {{cost: {}}}"])
def test_rows_of_one_name_from_a_sheet(game, tmp_path, second, order):
    def expansions(*costs):
        for name, cost, edit in zip("ab", costs, ("components.card.csv: cards.csv", second), strict=True):
            write(tmp_path / name / "cards.csv", f"name,cost\naxe,{cost}\n")
            yield house_rule(tmp_path / name, name, f"add:\n  {edit.format(cost)}")

    cost = "components.card.table.axe.cost"
    assert at(rules_of(game, *list(expansions(4, 4))[::order]), cost) == "4"
    both = list(expansions(4, 5))[::order]
    assert only_problem(game, *both).code == "clash"
    for prefer, settings, expected in ((["a"], {}, "4"), (["b"], {}, "5"), ([], {cost: "6"}, "6")):
        rules, problems = merged(game, both, prefer, **settings)
        assert (at(rules, cost), problems) == (expected, [])


def test_one_file_name_in_two_folders_is_two_sheets(game, tmp_path):
    both = []
    for name in "ab":
        write(tmp_path / name / "gems.csv", f"name\n{name}\n")
        both.append(house_rule(tmp_path / name, name, "add: {components.gem: {csv: gems.csv}}"))
    assert only_problem(game, *both).code == "clash"
    assert list(merged(game, both, ["a"])[0]["components"]["gem"]["table"]) == ["a"]


def test_whatever_the_order_given_the_favourite_has_its_way(game, mods):
    edits = [
        *(("rules.first.if", value, f"change: {{rules.first.if: {value}}}") for value in "xy"),
        *(("rules.first.if", value, f"change: {{rules.first: {{after: take, if: {value}}}}}") for value in "yz"),
        ("rules.first.if", None, "remove: rules.first.if"),
        ("rules.first", None, "remove: rules.first"),
        ("rules.first.text", "Hi", "add: {rules.first.text: Hi}"),
    ]
    chooser = random.Random(1)
    for _ in range(25):
        chosen = dict(zip("abc", chooser.choices(edits, k=3), strict=True))
        files = mods(**{name: body for name, (_, _, body) in chosen.items()})
        prefer = chooser.sample("abc", 3)
        path, value, _ = chosen[prefer[-1]]
        for given in (files, files[::-1]):
            rules, problems = merged(game, given, prefer)
            assert set(problems) <= {"needless-prefer"}, (chosen, prefer)
            assert at(rules, path) == value, (chosen, prefer)
