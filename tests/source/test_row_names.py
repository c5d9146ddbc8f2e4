"""Card lists as designers keep them: any heading for the name, repeated rows, and titles that are no labels."""

import pytest
from source.sample import house_rule, only_problem, rules_of, write
from source.test_tables import FIELDS, unit, with_component
from typer.testing import CliRunner

import rulewright
from rulewright import cards, rulebook
from rulewright.runtime.interface import checked_of
from rulewright.session.decision import Decision
from rulewright.session.describing import piece_text
from rulewright.session.legend import legend_json
from rulewright.session.scene import Scene
from rulewright.session.serialising import decision_json
from rulewright_cli.app import app
from support import write_ruleset

SHOP = """
components:
  card: {csv: cards.csv, fields: {if_won: text, if_lost: text}}
zones:
  shop: {holds: card, starts_with: every card}
  bag: {holds: card}
phases:
  main: {turns: forever, offer: buy}
actions:
  buy: {choose: {card: shop}, do: move card to bag}
endings:
  done: {when: empty(shop), outcome: draw}
"""
TITLES = ["Miller's Cart", "+1 Coin", "-1 Coin", "Run, Rabbit!", "3/4 Moon", "Épée", "iPod & Co."]
TITLED = "Title\n" + "".join(f'"{title}"\n' for title in TITLES)


def shop(folder, sheet):
    write(folder / "cards.csv", sheet)
    return rulewright.load(write_ruleset(folder, SHOP))


@pytest.mark.parametrize("heading", ["Title", "Card Name", "CARD", "Unit", "unit name", "Nombre", "名前"])
def test_other_headings_serve_for_the_name(game, heading):
    assert unit(game, FIELDS, f"My cards\n\ncost,{heading}\n2,Old Well\n")["table"] == {"Old_Well": {"cost": "2"}}


def test_any_column_can_be_named(game):
    body = f"{FIELDS}\n    headings: {{name: What, copies: How many, cost: Cost (gold)}}"
    sheet = "What,Cost (gold),How  Many,x-cost\nWell,2,3,9\n"
    assert unit(game, body, sheet)["table"] == {"Well": {"cost": "2", "copies": "3"}}
    write(game.parent / "more" / "more.csv", "name,cost\nPond,1\n")
    more = house_rule(game.parent / "more", "more", "add: {components.unit.csv: more.csv}")
    assert list(rules_of(game, more)["components"]["unit"]["table"]) == ["Well", "Pond"]


@pytest.mark.parametrize(
    ("given", "code", "meant"), [("cost: Prise", "csv-header", "`Price`"), ("cots: Price", "unknown-field", "`cost`")]
)
def test_a_slip_in_the_headings_is_told(game, given, code, meant):
    with pytest.raises(rulewright.RulesetError) as caught:
        rulewright.load(with_component(game, f"{FIELDS}\n    headings: {{{given}}}", "name,Price\na,1\n"))
    assert [(one.code, meant in one.hint) for one in caught.value.problems if one.severity == "error"] == [(code, True)]


@pytest.mark.parametrize(
    ("sheet", "table"),
    [
        ("cost\n1\n2\n1\n", {"unit_1": {"cost": "1", "copies": "2"}, "unit_2": {"cost": "2"}}),
        ("name,cost\na,1\na,2\na,1.0\n", {"a": {"cost": "1", "copies": "2"}, "a_b": {"cost": "2", "title": "a"}}),
        (
            "name,cost\na,1\na,2\na_b,3\n",
            {"a": {"cost": "1"}, "a_c": {"cost": "2", "title": "a"}, "a_b": {"cost": "3"}},
        ),
        ("name\n-1 Coin\n", {"1_Coin": {"title": "-1 Coin"}}),
        ("name\n-1\n+1\n1\n", {"minus_1": {"title": "-1"}, "plus_1": {"title": "+1"}, "1": {}}),
        ("```\nname,cost\n---,---\na,1\n```\n", {"a": {"cost": "1"}}),
        ("name\n★\n", {"unit_1": {"title": "★"}}),
        ("name,Title\nc7,Go!\n", {"c7": {"title": "Go!"}}),
        ("name,text\na,One\\nTwo\n", {"a": {"text": "One\nTwo"}}),
    ],
)
def test_each_row_gets_a_label_of_its_own(game, sheet, table):
    assert unit(game, FIELDS, sheet)["table"] == table


@pytest.mark.parametrize(
    ("first", "second", "labels"),
    [
        ("+1 Coin", "-1 Coin", ["1_Coin", "minus_1_Coin"]),
        ("Strike", "Strike+", ["Strike", "Strike_plus"]),
        ("Strike+", "Strike", ["Strike", "Strike_b"]),
        ("-1 Coin", "-1 Coin", ["1_Coin"]),
        ("-1 Coin", "1_Coin", ["1_Coin"]),
    ],
)
def test_signs_tell_rows_apart_in_different_sheets_too(game, first, second, labels):
    write(game / "more.csv", f"name\n{second}\n")
    assert list(unit(game, "csv: [cards.csv, more.csv]", f"name\n{first}\n")["table"]) == labels


def test_repeated_rows_each_have_the_usual_copies(tmp_path):
    write(tmp_path / "cards.csv", "name\nStep\nStep\nStep\n")
    rules = SHOP.replace("csv: cards.csv", "csv: cards.csv, copies: count(players) + 1")
    assert len(cards.cards_of(rulewright.load(write_ruleset(tmp_path, rules)))) == 9


def test_a_field_called_title_stays_a_field(game):
    body = "fields: {title: word}\n    csv: cards.csv"
    assert unit(game, body, "name,title\nA!,Grand Duke\n")["table"] == {"A": {"title": "Grand_Duke"}}


def test_a_nameless_row_among_named_ones_is_numbered_with_a_warning(game):
    problem = only_problem(with_component(game, FIELDS, "name,cost\na,1\n,2\n,3\n"))
    assert (problem.severity, problem.line) == ("warning", 3)
    assert problem.message == "This row has no name, so it is numbered: `unit_1`. 2 rows have none in all."


def test_a_title_is_shown_as_typed_and_can_be_typed(tmp_path):
    game = shop(tmp_path, TITLED)
    assert [card.name for card in cards.cards_of(game)] == TITLES
    assert all(title in rulebook.as_text(game, 200) for title in TITLES)
    state, speech = game.start(seed=1), checked_of(game).speech
    zone = Scene(state, 0).middle.zones[0]
    assert [piece_text(piece, zone) for piece in zone.pieces] == TITLES
    assert speech.without_underscores(speech.pieces([2, 3], lambda _: True)) == "-1 Coin and Run, Rabbit!"
    moves = decision_json(Decision(state, 0, lambda error: error))["moves"]
    assert [move["choices"][0]["values"][0]["titled"] for move in moves] == TITLES
    for typed in ("buy -1 coin", "buy miller’s  cart", "buy Run, Rabbit!"):
        state.play(typed)
    (bag,) = (one for one in state.view(1)["zones"] if one["name"] == "bag")
    assert [piece["label"] for piece in bag["pieces"]] == ["minus_1_Coin", "Millers_Cart", "Run_Rabbit"]


def test_so_it_is_in_the_plain_menu(tmp_path):
    shop(tmp_path, 'name,text\n-1 Coin,"Pick:\nwood"\nb\n')
    played = CliRunner().invoke(app, ["play", str(tmp_path), "--plain", "--save", str(tmp_path / "s.jsonl")], "quit\n")
    assert "buy -1 Coin  Pick: / wood" in played.output


def test_texts_keep_their_headings_their_lines_and_their_direction(tmp_path):
    game = shop(tmp_path, 'name,text,if_won,if_lost\nRaid,"Pick:\n- wood",Take 2.,\nשומר,קח 2.,,Take 2.\n')
    sheet = cards.as_html(game, cards.cards_of(game))
    for words in ("Pick:\n- wood", "If won: Take 2.", "If lost: Take 2.", "קח 2."):
        assert f'<p dir="auto">{words}</p>' in sheet
    assert legend_json(game)["components"]["card"]["headed"] == ["if_won", "if_lost"]
    assert '<td dir="auto">Pick:\n- wood</td>' in rulebook.as_html(game)
    assert "Pick:<br>\\- wood" in rulebook.as_markdown(game)
