"""Finding, ordering and merging house rules, `--set` paths, and freezing the result."""

import json
import pickle

import pytest
from source.sample import GAME, edited, house_rule, only_problem, problems_of, rules_of, write

from rulewright.problems import Problems, RulesetError
from rulewright.source import assemble, catalog, freeze, thaw
from rulewright.source.trees import plain

SIZE = "change:\n  options.hand_size.default: {}"
THIRD = "add:\n  rules.third: {after: take}"


def size(rules):
    return rules["options"]["hand_size"]["default"]


def layers(*given):
    return [layer.id for layer in assemble(given[0], Problems(), given[1:]).layers]


def test_change_add_and_remove(game, tmp_path):
    body = f"change:\n  rules.first: {{before: take}}\nremove: zones.hand.per\n{THIRD}"
    mine = house_rule(tmp_path, "mine", body)
    assembly = assemble(game, Problems(), [mine])
    rules = assembly.document.map("rules")
    assert list(rules.entries) == ["first", "second", "third"]
    assert [key.span.file.layer for key in rules.keys.values()] == [0, 0, 1]
    assert str(rules.map("first").get("before").span) == f"{mine}:6"
    assert plain(assembly.document.map("zones").map("hand")) == {"holds": "card"}
    assert [(change.verb, change.old is None) for change in assembly.changes] == [
        ("remove", False),
        ("change", False),
        ("add", True),
    ]
    assert assembly.document.text("id") == "duel"


def test_paths_make_containers_and_open_short_forms(game, tmp_path):
    body = """\
change:
  formulas.left.is: 0
add:
  actions.take.requires.some: left > 0
  counters.gold:
  components.card.fields.cost.default: 5
  phases.main.turns.first: seat(2)"""
    rules = rules_of(game, house_rule(tmp_path, "mine", body))
    assert rules["formulas"] == {"left": {"is": "0"}}
    assert rules["actions"]["take"]["requires"] == {"some": "left > 0"}
    assert rules["counters"] == {"gold": None}
    assert rules["components"]["card"]["fields"] == {"cost": {"type": "number", "default": "5"}}
    assert rules["phases"]["main"]["turns"] == {"first": "seat(2)"}


@pytest.mark.parametrize(
    ("body", "code", "marked", "words"),
    [
        ("change:\n  options.hand_szie.default: 1", "not-there", "hand_szie", "`hand_size`"),
        ("change:\n  zones.hand.capacity: 1", "not-there", "capacity", "`add`"),
        ("change:\n  components.card.sword.cost: 1", "not-there", "sword", "card.table.sword.cost"),
        ("remove: [rules.frist]", "not-there", "frist", "`first`"),
        ("add:\n  actions.tkae.requires.a: true", "not-there", "tkae", "`take`"),
        ("add:\n  zones.hand.capcity: 1", "not-there", "capcity", "`capacity`"),
        ("add:\n  rules.first: {after: take}", "already-there", "first", "rules.yaml:36"),
        ("change:\n  actions.take.do.1: x", "bad-path", "1", "as a whole"),
        ("change:\n  options:\n    hand_size: {default: 1}", "bad-path", "options", "dots"),
        ("change:\n  id: other", "bad-path", "id", "its own"),
        ("remove: zones.hand.holds", "bad-path", "holds", "needs it"),
        ("add:\n  rules.third: {afetr: take}", "unknown-key", "afetr", "`after`"),
        ("change:\n  zones.hand: {per: player}", "missing-key", "hand", "`holds`"),
        ("zones:\n  bag: {holds: card}", "unknown-key", "zones", "`add:`"),
        ("chnage:\n  players: 3", "unknown-key", "chnage", "`change`"),
    ],
)
def test_bad_edits_point_at_the_house_rule(game, tmp_path, body, code, marked, words):
    mine = house_rule(tmp_path, "mine", body)
    problem = only_problem(game, mine)
    assert (problem.code, problem.file, problem.span.text) == (code, str(mine), marked)
    assert words in str(problem)


def test_a_thing_is_checked_again_once_edited(game, tmp_path):
    assert only_problem(game, house_rule(tmp_path, "a", "remove: rules.first.after")).code == "missing-key"
    swap = house_rule(tmp_path, "b", "remove: rules.first.after\nadd:\n  rules.first.before: take")
    assert rules_of(game, swap)["rules"]["first"]["before"] == "take"


def test_an_edit_leaves_aliases_alone(game, tmp_path):
    write(game / "rules.yaml", edited("{cost: 2}", "&same {cost: 2}\n      axe: *same"))
    rules = rules_of(game, house_rule(tmp_path, "mine", "change:\n  components.card.table.sword.cost: 9"))
    assert [row["cost"] for row in rules["components"]["card"]["table"].values()] == ["9", "2", "1"]


@pytest.mark.parametrize("second", [SIZE.format(5), "remove: options.hand_size"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_clash_names_both_files(game, tmp_path, second, order):
    both = [house_rule(tmp_path, "a", SIZE.format(4)), house_rule(tmp_path, "b", second)]
    problem = only_problem(game, *both[::order])
    assert problem.code == "clash"
    assert all(str(path) in problem.message for path in both)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("extends", "more"), [("a", ""), ("duel", "overrides: a\n")])
def test_extending_or_overriding_wins_in_any_order(game, tmp_path, order, extends, more):
    both = [
        house_rule(tmp_path, "a", f"{SIZE.format(4)}\n{THIRD}"),
        house_rule(tmp_path, "b", f"{more}{SIZE.format(5)}", extends),
    ]
    assert size(rules_of(game, *both[::order])) == "5"


def test_an_override_may_add_the_same_name(game, tmp_path):
    b = house_rule(tmp_path, "b", "overrides: a\nadd:\n  rules.third: {before: take}")
    assert rules_of(game, house_rule(tmp_path, "a", THIRD), b)["rules"]["third"] == {"before": "take"}


def test_extending_does_not_excuse_adding_what_is_there(game, tmp_path):
    house_rule(tmp_path, "a", THIRD)
    assert only_problem(game, house_rule(tmp_path, "b", THIRD, "a")).code == "already-there"


def test_a_house_rule_reached_twice_applies_once(game, tmp_path):
    a = house_rule(tmp_path, "a", THIRD)
    house_rule(tmp_path, "b", extends="a")
    house_rule(tmp_path, "c", extends="a")
    d = house_rule(tmp_path, "d", extends="[b >= 1.0, < 2, c]")
    assert layers(game, d, a, d) == ["duel", "a", "b", "c", "d"]
    assert problems_of(game, d, a, d) == []


def test_rows_from_two_house_rules_stack(game, tmp_path):
    for name in "ab":
        write(tmp_path / name / "cards.csv", f"name,cost\n{name},1\n")
        house_rule(tmp_path / name, name, "add:\n  components.card.csv: cards.csv")
    both = tmp_path / "a" / "a.yaml", tmp_path / "b" / "b.yaml"
    assert list(rules_of(game, *both)["components"]["card"]["table"]) == ["sword", "shield", "a", "b"]
    write(tmp_path / "b" / "cards.csv", "name,cost\nsword,1\n")
    assert only_problem(game, *both).code == "already-there"


@pytest.mark.parametrize(
    ("extends", "body", "code"),
    [
        ("duel >= 2", "", "wrong-version"),
        ("duel => 1", "", "bad-range"),
        ("duel 1.0", "", "not-found"),
        ("deul", "", "not-found"),
        ("../nowhere", "", "not-found"),
        ("mine", "", "extends-itself"),
        ("joust", "", "wrong-game"),
        ("duel", "conflicts: [a < 2]", "conflict"),
        ("duel", "overrides: a", "conflict"),
        ("", "", "empty-value"),
    ],
)
def test_bad_bases(game, tmp_path, extends, body, code):
    write(tmp_path / "joust.yaml", edited("id: duel", "id: joust"))
    a = house_rule(tmp_path, "a", "overrides: mine")
    assert only_problem(game, a, house_rule(tmp_path, "mine", body, extends)).code == code


def test_a_game_is_no_house_rule(game, tmp_path):
    assert only_problem(game, write(tmp_path / "b.yaml", GAME)).code == "not-a-house-rule"


@pytest.mark.parametrize(
    ("folder", "extends"), [("game/house-rules", "duel >= 1.0, < 2"), (".", "duel"), ("far", "../game")]
)
def test_played_by_its_path(game, tmp_path, folder, extends):
    rules = rules_of(house_rule(tmp_path / folder, "mine", SIZE.format(4), extends))
    assert (rules["id"], rules["name"], rules["version"], size(rules)) == ("mine", "mine", "1.0", "4")


def test_a_folder_with_includes_in_the_games_own_house_rules(game):
    folder = game / "house-rules" / "big"
    write(folder / "rules.yaml", f"format: 1\nid: duel-big\nversion: 1\nextends: duel\ninclude: b.yaml\n{THIRD}")
    write(folder / "b.yaml", "add:\n  rules.fourth: {after: take}\n")
    house_rule(game / "house-rules", "small")
    assert list(rules_of(game, "big")["rules"]) == ["first", "second", "third", "fourth"]
    found = assemble(game, Problems(), ["duel-big", "small"]).layers
    assert [layer.folder for layer in found] == [game, folder, None]
    assert only_problem(game, "smal").hint == "Did you mean `small`?"


def test_a_nearer_base_wins_over_a_bundled_one_and_says_so_only_if_it_goes_wrong(tmp_path):
    copy = write(tmp_path / "hearts.yaml", edited("id: duel", "id: hearts"))
    assert size(rules_of(house_rule(tmp_path, "fits", SIZE.format(4), "hearts"))) == "4"
    error, explanation = problems_of(house_rule(tmp_path, "misfit", "remove: zones.trick", "hearts"))
    assert (error.code, explanation.code, explanation.span.text) == ("not-there", "nearer-base", "hearts")
    assert f"means `{copy}`, which is nearer than the bundled" in explanation.message


def test_installed_rulesets_are_found_by_id(home):
    write(home / "rulesets" / "duel" / "rules.yaml", GAME)
    house_rule(home / "rulesets" / "duel" / "house-rules", "duel-mine", SIZE.format(4))
    assert size(rules_of("duel-mine")) == "4"
    installed = [(entry.id, entry.extends) for entry in catalog.listing() if entry.origin == "installed"]
    assert installed == [("duel", ()), ("duel-mine", ("duel",))]


def test_an_installed_house_rule_cannot_extend_by_a_path_outside(game, home):
    house_rule(home / "rulesets" / "mine", "rules", extends="../../../game")
    assert only_problem("mine").code == "outside-folder"


def test_extending_another_kind_of_file_shows_nothing_of_it(tmp_path):
    write(tmp_path / "private.yaml", "id: me\npassword: swordfish\n")
    mine = house_rule(tmp_path / "far", "mine", extends="../private.yaml")
    assert only_problem(mine).file == str(mine)


def test_settings_come_last_and_may_fill_in_defaults(game, tmp_path):
    row = "components.card.table.sword"
    settings = {"options.hand_size.default": "[1, 2]", f"{row}.copies": "4", "zones.hand.capacity": "2"}
    rules = rules_of(game, house_rule(tmp_path, "a", SIZE.format(4)), **settings)
    assert size(rules) == ["1", "2"]
    assert rules["components"]["card"]["table"]["sword"] == {"cost": "2", "copies": "4"}
    assert rules["zones"]["hand"]["capacity"] == "2"


def test_each_bad_setting_is_reported(game):
    settings = {
        "components.card.table.sword.cots": "1",
        "zones.hand.ordered": "maybe",
        "a.b": "1",
        "c.d": "1",
    }
    assert [problem.code for problem in problems_of(game, **settings)] == ["bad-setting"] * 4


def test_frozen_rules_keep_their_order_layers_and_lines(game, tmp_path):
    assembly = assemble(game, Problems(), [house_rule(tmp_path, "mine", THIRD)], {"zones.hand.per": "team"})
    text = json.dumps(freeze(pickle.loads(pickle.dumps(assembly))))
    assert tmp_path.name not in text
    thawed = thaw(json.loads(text), Problems())
    assert json.dumps(freeze(thawed)) == text
    span = thawed.document.map("rules").keys["third"].span
    assert (str(span), span.text, span.file.layer) == ("mine/mine.yaml:6", "third", 1)


@pytest.mark.parametrize(
    "damage",
    [
        {"rules": 3},
        {"rules": {"id": "duel", "include": "a"}},
        {"layers": []},
        {"rules": {"id": "of-no-layer"}},
        {"places": "0 1"},
        {"files": [{}]},
        {"files": 1},
    ],
)
def test_damaged_frozen_rules_are_refused(game, damage):
    with pytest.raises(RulesetError, match="damaged-rules"):
        thaw(freeze(assemble(game, Problems())) | damage, Problems())
