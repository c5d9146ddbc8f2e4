"""Abilities in other sheets, in house rules, in the rulebook, on printed cards and on faces."""

import pytest
from abilities.arena import Arena, load_arena, unit, write_arena
from abilities.pool import CARDS
from typer.testing import CliRunner

import rulewright
from rulewright.cards import cards_of
from rulewright.session.decision import Decision
from rulewright_cli.app import app

COLUMN_FOR_EACH = """\
name,cost,kind,attack,health,tribe,keywords,on_play,on_death,aura
Wisp,1,creature,2,1,imp,,"choose victim from opponent.field; hurt(victim, 1)",,
Vixen,1,creature,2,3,beast,,,,aura: power += 1 for other beasts in me.field
Duck,1,creature,1,2,beast,,,create 2 Duckling in me.field,
Duckling,0,creature,1,1,beast,,,,
Owl,1,creature,2,1,,,,if count(me.hand) < 3 then draw 1 from me.deck to me.hand,
Hail,1,spell,,,,,"for u in opponent.field: hurt(u, 2)",,
Porter,1,creature,1,5,,guard,,,
"""


def run(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def test_a_sheet_may_have_a_column_for_each_kind_of_ability(tmp_path):
    fields = ("abilities: abilities", "on_death: steps\n      aura: abilities\n      keywords: abilities")
    rules = write_arena(tmp_path, {}, fields, ("owner.graveyard\nendings", "owner.graveyard; unit.on_death()\nendings"))
    (tmp_path / "cards.csv").write_text(COLUMN_FOR_EACH, encoding="utf-8")
    game = Arena(rulewright.load(rules), tmp_path, "Hail Wisp", "/ Vixen Duck Owl Porter").play("play Hail")
    assert (game["opponent.field"], game["count(opponent.hand)"]) == ("Vixen Porter Duckling Duckling", 1)
    assert (game["power(one) for one in opponent.field"], game["any guards"]) == ([2, 1, 2, 2], "Porter")
    assert game.play("play Wisp", "victim Vixen")["power(one) for one in opponent.field"] == [1, 1, 1]


def test_a_house_rule_changes_a_cell_and_adds_a_keyword(tmp_path):
    write_arena(tmp_path, {"Moth": CARDS["Moth"] | {"abilities": "mourner"}, "Storm": CARDS["Storm"]})
    (tmp_path / "mod").mkdir()
    (tmp_path / "mod/rules.yaml").write_text(
        "format: 1\nid: mod\nversion: 1.0.0\nextends: ../rules.yaml\n"
        "add: {components.card.keywords.spiteful: {abilities: 'after die(self): opponent.life -= 4'}}\n"
        "change:\n  components.card.table.Moth.abilities:\n    - spiteful\n    - after die(self): me.life += 2\n",
        encoding="utf-8",
    )
    game = Arena(rulewright.load(tmp_path / "mod"), tmp_path, "Storm", "/ Moth")
    assert game.play("play Storm")["players.life"] == [16, 22]
    assert "spiteful" in run("diff", tmp_path / "rules.yaml", tmp_path / "mod")
    (tmp_path / "shown").mkdir()
    shown = CliRunner().invoke(app, ["show", str(tmp_path / "mod")]).stdout
    (tmp_path / "shown/rules.yaml").write_text(shown, encoding="utf-8")
    game = Arena(rulewright.load(tmp_path / "shown"), tmp_path, "Storm", "/ Moth")
    assert game.play("play Storm")["players.life"] == [16, 22]


def test_a_setting_changes_a_cell(tmp_path):
    rules = write_arena(tmp_path, {"Shade": unit("stealth")})
    book = run("rules", rules, "--set", "components.card.table.Shade.abilities=guard")
    assert "Abilities: Guard." in book


def test_a_card_with_no_text_is_read_out(pool):
    texts = {card.name: " ".join(card.text) for card in cards_of(pool)}
    assert texts["Dart"] == "On play: Choose a target from the enemy creatures. Carry out “hurt” for the target and 1."
    assert texts["Hen"] == "Abilities: After “die” for this card: Create 2 Chicks in your field."
    assert texts["Banner"] == "Abilities: At all times: Add 1 to the toughness of your other creatures."
    assert texts["Purge"].endswith("End all changes to the target.")
    assert "all creatures with guard" in texts["Siege"]
    assert "the enemy creatures without stealth" in texts["Siege"]
    assert texts["Swarm"].startswith("On play: Create 2 Chicks in your field")
    assert all(texts[name] for name in CARDS)


def test_the_rulebook_has_the_keywords_and_nothing_that_the_checker_made(tmp_path):
    book = run("rules", write_arena(tmp_path, CARDS))
    assert "Guard: Enemies must fight it first." in book
    assert "Mourner - After “die”: - Add 1 to your life." in book
    assert not [word for word in ("lasting", "gathered", "looking", "abilities after", ".can") if word in book.lower()]


def test_a_face_shows_what_auras_and_changes_have_made_of_a_card(tmp_path):
    face = ("    in_play:", "    face: ${power(it)}/${toughness(it)}\n    in_play:")
    game = load_arena(tmp_path, {name: CARDS[name] for name in ("Banner", "Growth", "Plate", "Veil")}, face)
    state = Arena(game, tmp_path, "Growth Veil / Pup Banner Plate").play("play Growth", "target Pup", "play Veil").state
    field = next(zone for zone in state.view(2)["zones"] if (zone["name"], zone["of"]) == ("field", 1))
    assert [piece["face"] for piece in field["pieces"]] == [
        "5/3 | stealth",
        "2/2 | stealth",
        "2/10 | guard | stealth | armour 1",
    ]


def test_an_option_is_explained_beside_its_number(arena):
    decision = Decision(arena("Omen").play("play Omen").state, 0, lambda fault: fault)
    assert [decision.notes_on(move) for move in range(2)] == [["Rest: gain 4."], ["Strike."]]


def test_a_cards_action_is_barred_only_for_a_seat_that_has_the_card(arena):
    assert list(Decision(arena("Pup Archer", "/ Toller").state, 0, str).barred_actions()) == ["fight"]
    assert list(Decision(arena("Pup / Archer").state, 0, str).barred_actions()) == ["fight", "shoot"]


def test_a_name_that_many_cards_share_is_told_how_to_pick_among_them(arena):
    game = arena("Pup")
    with pytest.raises(AssertionError, match="`my Ox` or `enemy Ox in ZONE`"):
        game["Ox in me.hand"]
    assert game["[some(my Ox), some(enemy Ox in deck)]"] == [False, True]
