"""What is offered, both from the analysis before the keystroke and from a new one."""

from dataclasses import replace

import pytest

from rulewright_cli.language_server.completion import complete_at_once
from rulewright_cli.language_server.places import Cursor
from rulewright_cli.language_server.snapshot import Snapshot
from support.orchard import RULES, SHEET

MEMBERS = ["hand", "yard", "points", "basket", "spot"]
CARDS = ["Old_Oak", "Sapling", "Goat", "Hen"]
# The file, some of its text, what is typed in its place, the first words offered, and one that is not offered.
CASES = [
    ("rules", "me.spot = place", "me.| = place", MEMBERS, "deck"),
    ("rules", "to me.yard", "to me.y|", MEMBERS, "cost"),
    ("rules", "move pick to me.yard", "move me.hand.top.|", ["cost", "sort"], "hand"),
    ("rules", "- me.spot = place", "- me.spot = place\n      - place.|", ["grows"], "cost"),
    ("rules", "${me.points}", "${me.|}", MEMBERS, "goal"),
    ("rules", "it.points >= goal)", "it.|", MEMBERS, "cost"),
    ("rules", "is: unit.cost}", "is: sum(c.| for c in deck)}", ["cost", "sort"], "hand"),
    ("rules", "pick.sort == tree", "pick.sort == |", ["tree", "beast"], "apple"),
    ("rules", "it.sort == beast", "it.|", ["cost", "sort"], "hand"),
    ("rules", "me.basket.apple", "me.basket.|", ["apple", "pear"], "tree"),
    ("rules", "+= 1 apple", "+= 1 |", ["apple", "pear"], "me"),
    ("rules", "me.spot = place", "me.spot = |", ["gate", "well", "place"], "pick"),
    ("rules", "me.points += n", "me.points += |", ["n", "goal"], "plant"),
    ("rules", "pick.on_play()", "ga|", ["pick", "me", "gain"], "walk"),
    ("rules", "pick.on_play()", "end |", ["rich"], "me"),
    ("rules", "{default: 5,", "{default: co|,", ["goal"], "deck"),
    ("rules", "after: plant", "after: |", ["gain", "plant", "walk"], "price"),
    ("rules", "walk, card_actions]", "|]", ["plant", "walk", "lay"], "gain"),
    ("rules", "yard: {holds: card, per: player}", "yard: {holds: |", ["card"], "deck"),
    ("rules", "seen_by: holder", "seen_by: |", ["everyone", "holder"], "me"),
    ("rules", "yard: {holds: card, per: player}", "yard: {holds: card, |}", ["text", "holds", "per"], "me"),
    ("rules", "    after: plant", "    af|", ["text", "before", "after"], "plant"),
    ("rules", "        about: me.hand", "        ab|", ["if", "then"], "me"),
    ("rules", "gate: {grows: apple", "gate: {grows: |", ["apple", "pear"], "me"),
    ("rules", "well: {grows: pear}", "well: {|}", ["grows"], "cost"),
    ("rules", "{n: number}", "{n: |}", ["card", "lane"], "deck"),
    ("cards", "in_play: yard", "in_play: |", ["deck", "hand", "yard"], "points"),
    ("sheet", "price(target, 1)", "target.|", ["cost", "sort"], "hand"),
    ("sheet", "me.basket += 1 pear", "me.|", MEMBERS, "cost"),
    ("sheet", "Hen,1,beast", "Hen,1,|", ["tree", "beast"], "me"),
    ("sheet", "other friendly beasts", "other friendly |", ["card", "hardy", "tree"], "deck"),
    ("sheet", "action lay: gain(1)", "after |", ["gain", "plant", "walk"], "deck"),
    ("rules", "  walk:\n", "  walk:\n    sentence: To ${|}\n", ["place", "me"], "goal"),
    ("rules", "endings:", "colours: {|}\nendings:", ["lane", "apple", "pear", "tree", "beast"], "goal"),
    ("cards", "    in_play", "    rows_with: {sort: {|}}\n    in_play", ["tree", "beast"], "apple"),
    (
        "cards",
        "    in_play",
        "    rows_with: {sort: {tree: {|}}}\n    in_play",
        ["cost", "sort", "on_play", "abilities"],
        "apple",
    ),
    (
        "cards",
        "    in_play",
        "    table:\n      Hen:\n        on_play:\n          - offer: |\n    in_play",
        ["plant", "walk", "lay"],
        "me",
    ),
    ("rules", "is: unit.cost}", "is: unit.|", ["cost", "sort"], "hand"),
    ("rules", ' has ${me.points}"', " has ${me.|", MEMBERS, "goal"),
    ("sheet", "action lay: gain(1)", '"after plant: gain(price(self, me.|', MEMBERS, "cost"),
    ("cards", "    in_play", "    table:\n      Hen:\n        text: For ${it.|}\n    in_play", ["cost", "sort"], "me"),
    ("cards", "csv: cards.csv", "csv: |", ["cards.csv"], "cards.yaml"),
    ("rules", "[cards.yaml]", "[|]", ["cards.yaml"], "rules.yaml"),
    ("house_rule", "orchard >= 1.0, < 2", "|", ["orchard"], "windfall"),
    ("sheet", SHEET, "Name,Sort,On play\nEwe,beast,me.|", MEMBERS, "cost"),
    ("rules", "      ready:", "      more: pick.|\n      ready:", ["cost", "sort"], "hand"),
    ("rules", "      - pick.on_play()", "      - let n = pick\n      - n.|", ["cost", "sort"], "hand"),
    ("rules", "      - pick.on_play()", "      - pick.|\n      - pick.on_play()", ["cost", "sort"], "hand"),
    ("rules", "      - tell:", "      - if: place.|\n      - tell:", ["grows"], "cost"),
    ("rules", "    after: plant", "    after: plant\n    if: me.|", MEMBERS, "cost"),
    ("sheet", "Copies,", "Copies,|,", ["cost", "sort"], "me"),
    ("sheet", "action lay: gain(1)", "|", ["after", "before", "instead_of"], "me"),
    ("sheet", "action lay: gain(1)", '"hardy\nwhile in |"', ["deck", "hand", "yard"], "me"),
    (
        "sheet",
        "action lay: gain(1)",
        '"hardy\nafter plant: if price(self, 1) > 1: gain(pick.|)"',
        ["cost", "sort"],
        "hand",
    ),
    ("sheet", "action lay: gain(1)", "after plant if pick.|", ["cost", "sort"], "hand"),
    ("sheet", "other friendly beasts", "my hardy |", ["card", "hardy", "tree"], "deck"),
    ("sheet", "me.basket += 1 pear", "until |", ["end of turn", "my next turn"], "deck"),
    ("sheet", "Hen,1,beast,2", "Hen,1,beast,g|", ["goal"], "deck"),
    ("house_rule", "options.goal.default: 6", "|", ["name", "players"], "id"),
    ("house_rule", "options.goal.default: 6", "actions.|", ["plant", "walk"], "gain"),
    ("house_rule", "table.Goat.cost: 1", "table.|.cost: 1", CARDS, "cost"),
    ("house_rule", "[rules.bonus]", "[actions.plant.requires.|]", ["cheap", "ready"], "pick"),
    ("house_rule", "[rules.bonus]", "[rules.bon|]", ["windfall", "bonus"], "plant"),
    ("house_rule", "{cost: 3, sort: beast}", "{cost: 3, sort: |}", ["tree", "beast"], "me"),
    ("house_rule", "    after: plant", "    |", ["text", "before", "after"], "plant"),
    ("house_rule", "pick.cost <", "pick.| <", ["cost", "sort"], "hand"),
    ("scenarios", "play: plant Goat", "play: |", ["plant", "walk", "lay"], "gain"),
    ("scenarios", "play: plant Goat", "play: plant |", CARDS, "walk"),
    ("scenarios", "because: cheap", "because: |", ["cheap", "ready"], "walk"),
    ("scenarios", "- play: plant Goat", "- pl|", ["play", "refused"], "walk"),
    ("scenarios", "seat(1).basket.pear == 1", "seat(1).|", MEMBERS, "cost"),
    ("scenarios", "{goal: 4}", "{|}", ["goal"], "deck"),
    ("scenarios", "points: 1}", "|}", MEMBERS, "deck"),
    ("position", "[Old_Oak]", "[Hen, |]", CARDS, "apple"),
    ("position", "phase: harvest", "phase: |", ["deal", "harvest"], "plant"),
]


@pytest.mark.parametrize("is_analysed", [True, False], ids=["while typing", "on opening"])
@pytest.mark.parametrize(("name", "old", "typed", "first", "unfitting"), CASES)
def test_what_fits_comes_first(editor, game, name, old, typed, first, unfitting, is_analysed):
    path = getattr(game, name)
    if is_analysed:
        editor.open(path)
    offered = editor.type_and_complete(path, old, typed)
    assert [word for word in offered if word in first] and set(offered[: len(first)]) == set(first), offered[:12]
    assert unfitting not in offered


@pytest.mark.parametrize(
    ("old", "typed"),
    [
        ("What a card costs.", "What me.|"),
        ("is: item.cost + extra", "is: item.cost  # me.|"),
        ("${me} has", "${me} h|"),
    ],
)
def test_nothing_is_offered_in_prose(editor, game, old, typed):
    assert editor.type_and_complete(game.rules, old, typed) == []


def test_it_works_while_other_lines_are_not_yaml(editor, game):
    editor.replace(game.rules, "  fruit: [apple, pear]", "  fruit: [apple, pear]\n  nuts: [a, ")
    editor.replace(game.rules, "  bonus:", "  bonus")
    assert editor.problems(game.rules)
    assert editor.type_and_complete(game.rules, "me.spot = place", "me.|")[:2] == ["hand", "yard"]


def test_an_item_has_its_type_and_text_and_a_key_brings_its_colon(editor, game):
    items = {one.label: one for one in editor.ask("completion", game.rules, "to me.|yard").items}
    assert (items["hand"].detail, items["hand"].documentation) == (
        "zone player.hand: zone of card",
        "The cards that you can play.",
    )
    editor.replace(game.rules, "    if: pick.sort == tree", "    du")
    items = {one.label: one for one in editor.ask("completion", game.rules, "    du|\n").items}
    assert (items["during"].insert_text, items["during"].documentation) == (
        "during: ",
        "It applies only in this phase.",
    )


def test_of_very_many_names_the_editor_gets_those_that_fit_and_is_told_to_ask_again(editor, game):
    editor.write(game.sheet, editor.text(game.sheet) + "".join(f"Elm {n},1,tree,0,,\n" for n in range(400)))
    editor.replace(game.position, "[Old_Oak]", "[Elm_39]")
    assert len(editor.ask("completion", game.position, "[|Elm").items) == 250
    found = editor.ask("completion", game.position, "Elm_39|")
    assert found.is_incomplete and [one.label for one in found.items] == ["Elm_39", *(f"Elm_39{n}" for n in range(10))]


def test_a_word_that_is_begun_in_a_new_rule_gets_what_is_known_and_its_locals_at_the_next_letter(editor, game):
    editor.open(game.rules)
    assert "players" in editor.type_and_complete(
        game.rules, "endings:", "  more:\n    after: plant\n    if: p|\nendings:"
    )
    editor.problems(game.rules)
    assert "pick" in editor.type_and_complete(game.rules, "if: p\n", "if: pi|\n")


def test_names_are_still_offered_when_nothing_can_be_read_any_more(editor, game):
    editor.open(game.sheet)
    editor.write(game.sheet, "Name,")
    assert editor.problems(game.sheet)
    assert editor.type_and_complete(game.sheet, "Name,", "Name,c|")[:2] == ["cost", "sort"]


def test_an_id_takes_the_place_of_all_that_is_typed_of_it(editor, game):
    editor.replace(game.house_rule, "orchard >= 1.0, < 2", "war-ch")
    item = next(one for one in editor.ask("completion", game.house_rule, "war-ch|").items if one.label == "war-chest")
    assert editor.marked_by(game.house_rule, item.text_edit.range) == "war-ch"


@pytest.mark.parametrize(
    ("under", "typed", "first"),
    [
        ("      ready: can(pick.on_play)\n", "      more: pick.", "cost"),
        ("      - me.spot = place\n", "      - place.", "grows"),
        ("    after: plant\n", "    until: me.", "hand"),
    ],
)
def test_a_new_line_is_completed_without_another_analysis(game, under, typed, first):
    snapshot = Snapshot()
    snapshot.rules(game.rules)
    above, _, below = RULES.partition(under)
    snapshot = replace(snapshot, unsaved={game.rules: f"{above}{under}{typed}\n{below}"})
    cursor = Cursor(snapshot.file(game.rules), len(above + under + typed))
    assert complete_at_once(snapshot, cursor)[0].text == first
