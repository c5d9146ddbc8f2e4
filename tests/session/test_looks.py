"""The hints that the browser and the print files share."""

from printing.workshop import GAME

from rulewright.runtime.interface import checked_of
from rulewright.session import looks


def test_forms_and_places_go_by_names_unless_there_are_hints(game_of):
    def looks_of(text):
        ruleset = checked_of(game_of(text)).ruleset
        forms = [looks.form_of(ruleset, component) for component in ruleset.components.values()]
        return forms, list(looks.layouts_of(ruleset.components["card"]).values())

    assert looks_of(GAME) == (["card", "pawn", "tile", "die"], ["corner", "type", "stat", "shown", "hidden", "text"])
    hinted = GAME.replace("back: Market", "form: token").replace(
        "power: number", "power: {type: number, layout: corner}"
    )
    forms, places = looks_of(hinted)
    assert (forms[0], places[:3]) == ("token", ["stat", "type", "corner"])


def test_a_field_colours_the_rows_that_have_no_ink(game_of):
    def colours(text):
        checked = checked_of(game_of(text.replace("drum: {cost: 1", "drum: {cost: 3")))
        return looks.colours_of(checked.names, checked.ruleset.components["card"])

    by_kind, by_cost = colours(GAME), colours(GAME.replace("back: Market", "colour_by: cost"))
    assert by_kind["axe"] == by_cost["axe"] == "#c00000"
    assert by_kind["drum"] != by_kind["long_bow"] and by_cost["drum"] == by_cost["long_bow"]
    hints = [one.hint for one in game_of(GAME.replace("back: Market", "colour_by: kinds")).warnings]
    assert "Did you mean `kind`?" in hints
