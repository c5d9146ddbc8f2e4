"""A row's title stands for its label in menus, refusals and reports. Programs still read labels."""

import json
import random

import pytest
from typer.testing import CliRunner

import rulewright
from rulewright.runtime.interface import checked_of, find_move, naming_of
from rulewright.session.drafts import MoveDraft
from rulewright_cli.app import app
from support import write_ruleset

SHEET = """name,points,copies
-1 Coin,-1,1
Stop!,0,1
Step,1,1
Step,2,1
Draw 2,0,1
Red 7,0,1
"Run, Rabbit!",30,1
pass,0,1
Old Well,0,2
"""
TITLES = ["-1 Coin", "Stop!", "Step", "Step (Step_b)", "Draw 2", "Red 7", "Run, Rabbit!", "pass", "Old Well"]
RULES = """
words: {colour: [Red, Blue]}
components:
  card: {csv: cards.csv, fields: {points: number}}
zones:
  shop: {holds: card, starts_with: every card}
  bag: {holds: card, per: player}
phases:
  main: {turns: forever, offer: [buy, draw]}
actions:
  buy:
    choose: {card: shop}
    requires:
      cheap: {that: card.points != -1, otherwise: "Nobody sells ${card}."}
    do: [move card to me.bag, say: "Sold: ${card}"]
  draw: {choose: {cards: 2 of shop}, do: move cards to me.bag}
endings:
  done: {when: count(shop) < 3, highest: sum(player.bag.points)}
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    (folder / "cards.csv").write_text(SHEET, encoding="utf-8")
    write_ruleset(folder, RULES)
    return folder


def run(*words, typed=None):
    result = CliRunner().invoke(app, list(map(str, words)), typed, catch_exceptions=False)
    return " ".join(result.output.split())


def test_each_row_reads_differently_in_a_menu(shop):
    moves = rulewright.load(shop).start(seed=1).moves()
    buy = next(option.then for option in MoveDraft.of(moves).options() if option.word == "buy")
    assert [option.label for option in buy.options()] == TITLES[1:]
    assert "draw -1 Coin, Step (Step_b)" in naming_of(moves).titled_texts
    assert "draw 1_Coin Step_b" in map(str, moves)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("buy step (step_b)", "buy Step_b"),
        ("buy step", "buy Step"),
        ("buy draw 2", "buy Draw_2"),
        ("buy red 7", "buy Red_7"),
        ("buy old well@shop", "buy Old_Well"),
        ("draw run, rabbit!, stop!", "draw Stop Run_Rabbit"),
        ("draw Old Well Old Well", "draw Old_Well Old_Well"),
    ],
)
def test_what_a_menu_shows_can_be_typed(shop, typed, meant):
    state = rulewright.load(shop).start(seed=1)
    assert str(state.moves()[find_move(state, typed)]) == meant


@pytest.mark.parametrize("name", ["card-duel", "war-chest", "market-day"])
def test_so_it_can_in_bundled_games(name):
    state, chance = rulewright.load(name).start(seed=1), random.Random(1)
    for _ in range(25):
        at = chance.randrange(len(state.moves()))
        assert find_move(state, naming_of(state.moves()).titled_texts[at].upper()) == at
        state.play(state.moves()[at])


def test_refusals_and_the_log_have_titles_and_programs_have_labels(shop, tmp_path):
    typed = "about -1 coin\nbuy -1 coin\nbuy stop!\nbuy stop!\nquit\n"
    said = run("play", shop, "--plain", "--seats", "human,human", "--save", tmp_path / "s.jsonl", typed=typed)
    assert "Nobody sells -1 Coin." in said
    assert "Sold: Stop!" in said
    assert "-1 Coin: points -1." in said
    assert "2 x Old Well" in said
    assert "`Stop!` can't be the card here. It isn't in the shop. Choose Step, Step (Step_b), Draw 2," in said
    with pytest.raises(rulewright.IllegalMove, match="Nobody sells 1_Coin"):
        rulewright.load(shop).start(seed=1).play("buy 1_Coin")
    reviewed = json.loads(run("review", tmp_path / "s.jsonl", "--json", "--playouts", "10"))
    assert [(move["text"], move["titled"]) for move in reviewed["games"][0]["moves"]] == [("buy Stop", "buy Stop!")]


def test_reports_have_titles_and_their_json_has_labels(shop):
    words = "simulate", shop, "--games", 300, "--seed", 1, "--jobs", 1, "--set", "phases.main.offer=buy"
    said, results = run(*words), json.loads(CliRunner().invoke(app, [*map(str, words), "--json"]).stdout)
    assert "No move ever chooses the card `-1 Coin`" in said
    assert all(f" {title} " in said.partition("What moves choose")[2] for title in TITLES)
    assert "1_Coin" in [choice["name"] for choice in results["choices"]]
    said = run("playtest", shop, "--games", 400, "--seed", 1, "--jobs", 1, "--bot", "greedy")
    assert "Run, Rabbit!" in said
    assert not any(label in said for label in ("Run_Rabbit", "Old_Well", "1_Coin"))


def test_a_label_that_also_names_an_action_is_a_row_only_after_its_noun(tmp_path):
    (tmp_path / "cards.csv").write_text("name\nbuy!\na\nb\nc\n", encoding="utf-8")
    titles = checked_of(
        rulewright.load(write_ruleset(tmp_path, RULES.replace("points: number", "points: {type: number, default: 0}")))
    ).titles
    assert titles.in_quotes("The action `buy`, the card `buy`, `buy buy`.") == (
        "The action `buy`, the card `buy!`, `buy buy!`."
    )
