"""Deck lists as players type them, and what is said of a list that can't be played."""

import pickle
import random

import pytest
from decks.duel import OWN, write_duel

import rulewright
from rulewright import RulesetError, limits
from rulewright.runtime.interface import checked_of
from support import random_play, zone

WANTED = {"Spark_Imp": 2, "Ayla_the_Bold": 1, "Hush": 1, "Unit_7": 2, "Éclair": 2}
TYPED = [
    "2 Spark Imp\n1 Ayla, the Bold\n1 Hush\n2 Unit 7\n2 Éclair",
    "2x spark imp\nAYLA THE BOLD\nhush\n2X unit 7\n2 x e\u0301clair\n",
    "Spark Imp x2\r\nAyla, the Bold x1\r\nHush\r\nUnit 7 x 2\r\nÉclair ×2\r\n",
    "Spark Imp (2)\nAyla, the Bold\nHush: 1\nUnit 7\nUnit 7\nÉclair 2\n",
    "# Mine\nDeck\n\nCreatures (5)\n- 2 Spark_Imp # good\n* Ayla the Bold // best\n2\u00a0Unit 7\n"
    "== The rest ==\n3 Spells\nTricks:\n  Hush\t\nx2 Éclair\n0 Old Oak\nTotal: 8\n",
    'Count,Name,Set\n2,Spark Imp,A\n1,"Ayla, the Bold",A\n1,Hush,B\n2,Unit 7,B\n2,Éclair,B\n,Old Oak,B\n8,Total,\n',
    "sep=;\nCard;Qty\nSpark Imp;2\nAyla, the Bold;1\nHush;1\nUnit 7;2\nÉclair;2\n",
    'Spark Imp,2\n"Ayla, the Bold",1\nHush,1\nUnit 7,2\nÉclair,2\n',
    '"2","Spark Imp"\n1\tAyla, the Bold\n1,Hush\n2;Unit 7\n2,Éclair\n',
    "Name\nSpark Imp\nSpark Imp\nAyla, the Bold\nHush\nUnit 7\nUnit 7\nÉclair\nÉclair\n",
]


@pytest.fixture
def duel(tmp_path):
    return write_duel(tmp_path)


def seated(game):
    return [deck.cards for deck in checked_of(game).ruleset.decks.seated]


def refusal(ruleset, **settings):
    with pytest.raises(RulesetError) as caught:
        rulewright.load(ruleset, **settings)
    return [problem for problem in caught.value.problems if problem.severity == "error"]


@pytest.mark.parametrize("text", TYPED)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_is_read_however_it_is_typed_and_saved(duel, tmp_path, text, encoding):
    (tmp_path / "mine.txt").write_bytes(text.encode(encoding))
    game = rulewright.load(duel, decks=[tmp_path / "mine.txt", "Tide"])
    assert seated(game)[0] == WANTED
    assert [deck.name for deck in checked_of(game).ruleset.decks.seated] == ["mine", "tide"]
    assert not game.warnings


def test_python_may_give_counts_lines_or_one_deck_for_all(duel):
    assert seated(rulewright.load(duel, decks=[WANTED, TYPED[0].split("\n")])) == [WANTED, WANTED]
    assert seated(rulewright.load(duel, decks=WANTED)) == [WANTED, WANTED]
    assert seated(rulewright.load(duel, decks="tide")) == seated(rulewright.load(duel))[1:] * 2
    assert [problem.code for problem in refusal(duel, decks=[7])] == ["bad-setting"]


def test_a_fraction_is_not_read_as_part_of_a_name(duel):
    assert "deck-line" in [problem.code for problem in refusal(duel, decks=["2,5 Hush\nHush 2,5\n"])]


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#NAME?"])
def test_a_spreadsheets_error_is_not_taken_for_a_comment(duel, tmp_path, error):
    (tmp_path / "mine.csv").write_text(f"count,name\n# a note,Old Oak\n{error},Hush\n", encoding="utf-8")
    found = refusal(duel, decks=[tmp_path / "mine.csv"])
    assert [one.message for one in found if one.code == "deck-line"] == [f"`{error}` is not a number of copies."]


def test_a_sideboard_is_left_out_with_a_warning(duel):
    game = rulewright.load(duel, decks=[f"{TYPED[0]}\n\nSideboard:\n2 Old Oak"])
    assert seated(game)[0] == WANTED
    assert [(warning.code, warning.line) for warning in game.warnings] == [("set-aside", 7)]


def test_every_problem_of_every_list_is_told_in_one_run(duel, tmp_path):
    (tmp_path / "a.txt").write_text("2 Sprak Imp\n3 Hush\nChick\nAyla\n2.5 Old Oak\n2 Creature\n", encoding="utf-8")
    (tmp_path / "b.txt").write_text("2 Fire Dart\n2 Hush\n2 Éclair\n", encoding="utf-8")
    found = refusal(duel, decks=[tmp_path / "a.txt", tmp_path / "b.txt"])
    assert [(one.file[-5:], one.line, f"{one.message} {one.hint}") for one in found] == [
        ("a.txt", 1, "A deck must have 8 cards, but `a` has 9. Take 1 out."),
        ("a.txt", 1, "There is no card called `Sprak Imp`. Did you mean `Spark Imp`?"),
        ("a.txt", 2, "A deck may have 2 of `Hush` at the most, but this one has 3. Take 1 out."),
        ("a.txt", 3, "`Chick` can't be put in a deck. Take it out."),
        ("a.txt", 4, "There is no card called `Ayla`. Did you mean `Ayla the Bold`?"),
        ("a.txt", 5, "`2.5` is not a number of copies. Write a whole number, as in `2 NAME`."),
        ("a.txt", 6, f"There is no card called `Creature`. {found[6].hint}"),
        ("b.txt", 1, "A deck must have 8 cards, but `b` has 6. Add 2."),
        ("b.txt", 1, "The rule `few_spells` for decks is broken by `b`. Four spells at the most, but it has 6."),
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("\n\n", "illegal-deck"),
        ("-2 Hush\n", "deck-line"),
        (f"{10**30} Hush\n", "deck-line"),
        ("999999 Hush\n", "too-large"),
        ("Hush\n" * (limits.DECK_CARDS + 1), "too-large"),
        ("Hush " * 5000 + "\n", "deck-line"),
    ],
    ids=["empty", "negative", "vast", "large", "many", "long"],
)
def test_a_list_beyond_reason_is_refused(duel, text, code):
    assert code in [problem.code for problem in refusal(duel, decks=[text])]


def test_no_list_brings_a_traceback(duel):
    chooser, parts = (
        random.Random(1),
        ["2", "x", " ", "Hush", "Unit 7", ",", '"', "\n", "(", ")", "#", "-", ":", "name"],
    )
    for _ in range(60):
        assert refusal(duel, decks=["\n" + "".join(chooser.choices(parts, k=9))])


def test_decks_that_cannot_be_found_or_seated(duel):
    assert refusal(duel, decks=["embr"])[0].hint == "Did you mean `ember`?"
    assert refusal(duel, decks=["zzz"])[0].hint == "The ready decks are: ember, tide."
    assert refusal(duel, decks=["ember"] * 3)[0].message == "There are 3 decks for 2 seats."
    assert "don't bring decks" in refusal("tic-tac-toe", decks=["ember"])[0].message


def test_the_number_of_decks_settles_the_number_of_seats(tmp_path):
    rules = [("opponent.hand", "next(me).hand"), ("to opponent.deck, shuffle opponent.deck", "to me.deck")]
    duel = write_duel(tmp_path, *rules, players="2 to 4")
    (duel / "cards.csv").write_text((duel / "cards.csv").read_text("utf-8").replace("opponent", "me"), "utf-8")
    assert rulewright.load(duel, decks=["ember", OWN, "tide"]).players == 3
    assert [deck.name for deck in checked_of(rulewright.load(duel, players=3)).ruleset.decks.seated][2] == "ember"


def test_a_ready_deck_that_a_setting_rules_out_stops_only_its_player(duel):
    settings = {"options": {"components.card.table.Reef_Giant.copies": 1}}
    assert [problem.code for problem in refusal(duel, **settings)] == ["illegal-deck"]
    game = rulewright.load(duel, decks=["ember", OWN], **settings)
    assert [warning.code for warning in game.warnings] == ["illegal-deck"]
    assert list(checked_of(game).ruleset.decks.ready) == ["ember"]


@pytest.mark.parametrize("name", ["../outside.txt", "../*.txt", "/*", "C:/decks/*.txt", "decks/link*"])
def test_ready_decks_cannot_lie_outside_the_folder(tmp_path, name):
    duel = write_duel(tmp_path, ("decks/*.txt", f'"{name}"'))
    (tmp_path / "outside.txt").write_text("8 Secret\n", encoding="utf-8")
    try:
        (duel / "decks" / "link.txt").symlink_to(tmp_path / "outside.txt")
    except OSError:
        pytest.skip("This system has no links.")
    assert [problem.code for problem in refusal(duel)] == ["outside-folder"]


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("start_in: deck", "start_in: dekc", "unknown-name"),
        ("size: 8", "size: 0", "bad-value"),
        ("size: 8", "size: [6, 8]", "bad-value"),
        ("size: 8", "size: count(every card)", "not-fixed"),
        ("size: 8", "size: 8\n  default: embr", "unknown-name"),
        ("it.kind == spell) <=", "it.knid == spell) <=", "unknown-field"),
        ("it.kind == spell) <=", "it.wounds > me.score) <=", "unknown-field"),
        ("decks/*.txt", "deck/*.txt", "missing-file"),
        ("deck: {holds: card, per: player,", "deck: {holds: card,", "wrong-type"),
        ("  wait: {}", "  wait: {do: move Hush_1 to me.hand}", "unknown-name"),
    ],
)
def test_slips_in_the_rules_for_decks(tmp_path, old, new, code):
    assert code in [problem.code for problem in refusal(write_duel(tmp_path, (old, new)))]


def test_only_cards_that_can_be_met_have_pieces_and_only_those_brought_are_in_the_game(tmp_path):
    hero = (
        "field: {holds: card, per: player}",
        "field: {holds: card, per: player, starts_with: every card where it.power == 4}",
    )
    game = rulewright.load(write_duel(tmp_path, hero, ("  wait: {}", "  wait: {do: me.score = count(every card)}")))
    assert {piece.row for piece in checked_of(game).ruleset.pieces}.isdisjoint({"Old_Oak", "Unit_7", "Chick"})
    state = game.start(1)
    assert (zone(state, 2, "field", 1), zone(state, 1, "field", 2)) == (["Ayla_the_Bold"], [])
    state.play("wait")
    assert state.view(1)["counters"][0]["value"] == 16


def test_a_game_travels_to_a_worker_with_its_decks(duel, tmp_path):
    (tmp_path / "mine.txt").write_text(TYPED[0], encoding="utf-8")
    game = rulewright.load(duel, decks=[tmp_path / "mine.txt", OWN])
    data = pickle.dumps(game)
    (tmp_path / "mine.txt").unlink()
    one, two = (list(map(str, random_play(each.start(1)))) for each in (game, pickle.loads(data)))
    assert one == two
