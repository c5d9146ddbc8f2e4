"""Hover, signatures, colours, the outline, definitions and references."""

import random

import pytest
from lsprotocol import types

from support.editor import path_of, position_after


@pytest.mark.parametrize(
    ("name", "marked", "told"),
    [
        ("rules", "to me.|hand", ["zone player.hand: zone of card", "The cards that you can play."]),
        ("rules", "cheap: |price", ["formula price(item: card, extra: number): number", "What a card costs."]),
        ("rules", "|some(", ["some(list of", "Whether there is an item."]),
        ("rules", "<= |goal", ["default: 5", r"The \*points\* that win. \<b\>"]),
        ("rules", "0) <|= goal", ["price(pick, 0) <= goal - 2: flag"]),
        ("rules", "when_|short", ["What happens when a draw can't be met."]),
        ("rules", "- |tell:", ["who learn something true"]),
        ("sheet", ",|hardy", ["keyword hardy(card: card): flag", "It lasts the winter."]),
        ("sheet", "friendly |beasts", ["word beast: sort"]),
        ("house_rule", "rules.|bonus", ["rule bonus", "A house rule removes it."]),
        ("scenarios", "plant |Old_Oak", ["row Old_Oak: card", "cost: 4"]),
    ],
)
def test_hover(editor, game, name, marked, told):
    text = editor.ask("hover", getattr(game, name), marked).contents.value
    assert [part for part in told if part not in text] == [], text


@pytest.mark.parametrize(
    ("typed", "label", "active"),
    [
        ("gain(price(pick, |", "price(item: card, extra: number): number", "extra: number"),
        ("gain(price(first([pick, pick]), 1) + |", "gain(n: number)", "n: number"),
        ("gain(price(\n        |", "price(item: card, extra: number): number", "item: card"),
        ("gain(remainder(7, |", "remainder(number, number) -> number", "number"),
    ],
)
def test_signature_help(editor, game, typed, label, active):
    editor.replace(game.rules, "pick.on_play()", typed.replace("|", ""))
    found = editor.ask("signature_help", game.rules, f"{typed}\n")
    signature = found.signatures[found.active_signature]
    assert (signature.label, label[slice(*signature.parameters[found.active_parameter].label)]) == (label, active)


def coloured(editor, path):
    legend = editor.server.capabilities.semantic_tokens_provider.legend
    data, line, column, found = editor.ask("semantic_tokens_full", path).data, 0, 0, {}
    for at in range(0, len(data), 5):
        down, right, length, colour, _ = data[at : at + 5]
        line, column = line + down, right + (0 if down else column)
        range_ = types.Range(types.Position(line, column), types.Position(line, column + length))
        found.setdefault(line, []).append(f"{editor.marked_by(path, range_)}:{legend.token_types[colour]}")
    return [" ".join(tokens) for tokens in found.values()]


def test_colours(editor, game):
    lines = coloured(editor, game.rules)
    assert "move:keyword pick:parameter to:keyword me:variable yard:property" in lines
    assert "me:variable basket:property +=:operator 1:number apple:enumMember" in lines
    assert "me:variable me:variable points:property" in lines, "in a text, after an emoji"
    assert "Hen:enumMember beast:enumMember lay:method gain:function 1:number" in coloured(editor, game.sheet)
    assert "plant:method Goat:enumMember" in coloured(editor, game.scenarios)


def outline(editor, path):
    def names(symbols):
        return {one.name: names(one.children or ()) for one in symbols}

    return names(editor.ask("document_symbol", path))


def test_outline(editor, game):
    editor.replace(game.rules, "  bonus:", "  bonus")
    found = outline(editor, game.rules)
    assert found["actions"] == {"plant": {"cheap": {}, "ready": {}}, "walk": {}}
    assert found["boards"] == {"lane": {"grows": {}, "gate": {}, "well": {}}}
    assert list(outline(editor, game.sheet)) == ["Old_Oak", "Sapling", "Goat", "Hen", "lay"]
    assert list(outline(editor, game.scenarios)) == ["A goat brings a pear", "Enough points win"]
    editor.close_all()
    assert list(outline(editor, game.house_rule)["add"]) == ["components.card.table.Mule", "rules.windfall"]


@pytest.mark.parametrize(
    ("name", "use", "home", "declaration"),
    [
        ("rules", "${me.|points}", "rules", "|points: {per"),
        ("rules", "pick.|sort", "cards", "|sort: word"),
        ("rules", "== |beast", "sheet", "2,|beast"),
        ("rules", "basket.|apple", "rules", "[|apple"),
        ("rules", "start: |gate", "rules", "|gate: {"),
        ("rules", "[|cards.yaml", "cards", "|components"),
        ("sheet", "my |tree", "sheet", "4,|tree"),
        ("sheet", ",|hardy", "cards", "|hardy: {"),
        ("sheet", "|power(", "rules", "|power: {"),
        ("house_rule", "extends: |orchard", "rules", "|format"),
        ("house_rule", "table.|Goat", "sheet", "|Goat"),
        ("house_rule", "if: |pick", "rules", "|pick: me"),
        ("scenarios", "because: |cheap", "rules", "|cheap:"),
        ("scenarios", "ending: |rich", "rules", "|rich:"),
        ("scenarios", "{|goal: 4", "rules", "|goal: {"),
        ("scenarios", "walk |well", "rules", "|well: {"),
        ("position", "[|Old_Oak", "sheet", "|Old Oak"),
        ("its_test", "|Mule", "house_rule", "table.|Mule"),
    ],
)
def test_go_to_definition(editor, game, name, use, home, declaration):
    (found,) = editor.ask("definition", getattr(game, name), use)
    home = getattr(game, home)
    assert (path_of(found.uri), found.range.start) == (home, editor.position(home, declaration))


def test_references_are_found_in_every_kind_of_file(editor, game):
    found = editor.ask("references", game.rules, "|points: {per", context=types.ReferenceContext(False))
    files = [path_of(one.uri) for one in found]
    assert {editor.marked_by(path, one.range) for path, one in zip(files, found, strict=True)} == {"points"}
    assert sorted(files) == sorted([game.rules] * 4 + [game.scenarios, game.position, game.its_test])
    assert len(editor.ask("document_highlight", game.rules, "|points: {per")) == 5


REQUESTS = ["hover", "completion", "definition", "signature_help", "document_highlight"]


@pytest.mark.parametrize("name", ["rules", "sheet", "house_rule", "scenarios"])
def test_every_request_is_answered_anywhere_in_a_damaged_file(editor, game, name):
    path, chooser = getattr(game, name), random.Random(name)
    sound, answers = editor.text(path), 0
    for _ in range(12):
        at = chooser.randrange(len(sound))
        junk = chooser.choice(["", "me.", "(", "[", '"', "\n", ": ", "\t", "${", "🍐", "- ", "&a *b", "\x07"])
        editor.write(path, sound[:at] + junk + sound[at + chooser.choice([0, 3, 40, 9999]) :])
        for position in (position_after(sound[:at] + junk), position_after(sound[: at // 2]), types.Position(900, 900)):
            answers += sum(bool(editor.ask(request, path, position=position)) for request in REQUESTS)
        editor.ask("semantic_tokens_full", path)
        editor.ask("document_symbol", path)
        editor.problems(path)
    assert answers > 15
