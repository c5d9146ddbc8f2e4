"""What the playouts of `validate` find, and what they leave alone."""

import pytest
from checking.sample import CONDITION, STEP, checked

from rulewright.checking import playouts

NEXT = "\n      - "
END = "highest: player.gold\n"
KEPT = "  pot: {start: 0}", "  pot: {start: 0}\n  kept: {type: card or none}"
ASK = "{ask: me, choose: {sum_: 1 to 2}}" + NEXT + "pot = sum_"
# The edits, the code, and the marked text.
FAULTS = [
    (("[play, rest]", "play", "  rest:\n    do: earn(1)\n", ""), "no-legal-move", "offer"),
    ((CONDITION, "discards.top.value > 1"), "zone-empty", "discards.top"),
    (("discards: {holds: card", "discards: {capacity: 1, holds: card"), "zone-full", STEP),
    (("is: card.value", "is: card.value / pot"), "division-by-zero", "card.value / pot"),
    ((END, END + "invariants: {modest: sum(players.gold) < 3}"), "broken-invariant", "sum(players.gold) < 3"),
    ((STEP, "{while: pot == 0, do: me.gold = 1}"), "endless", "pot == 0"),
    (("after: play\n    if: card.value == 4", "after: earn"), "endless", "earn"),
    (("it.gold >= 10", "it.gold < 0"), "never-ends", "rich"),
    # These are worked out only for a reader, a bot or a report.
    ((STEP, "say: ${1 / pot}"), "division-by-zero", "1 / pot"),
    ((END, END + "standing: 1 / pot"), "division-by-zero", "1 / pot"),
    ((END, END + "measures: {share: 1 / pot}"), "division-by-zero", "1 / pot"),
    ((CONDITION, "card.suit == deck.top.suit"), "moves-tell", "card.suit == deck.top.suit"),
    (("card: me.hand", "card: me.hand where it.value > sum(opponent.hand.value) - 6"), "moves-tell", "card"),
    ((*KEPT, STEP, NEXT.join(["kept = card", "move card to deck", "shuffle deck"])), "follows-shuffle", "kept"),
    ((STEP, NEXT.join(["move card to deck", "shuffle deck", ASK])), "follows-shuffle", "sum_"),
    (
        (STEP, NEXT.join([STEP, "draw 2 from deck to discards", "shuffle discards", "move discards to deck"])),
        "open-shuffle",
        "deck",
    ),
]


@pytest.mark.parametrize(("edits", "code", "marked"), FAULTS, ids=[f"{one[1]} {one[2]}" for one in FAULTS])
def test_a_finding_has_its_line_and_a_seed_that_shows_it_again(tmp_path, edits, code, marked):
    validation = checked(tmp_path, *edits, games=3)
    (finding,) = validation.findings
    assert validation.problems == [finding.problem]
    assert (finding.problem.code, finding.problem.span.text) == (code, marked)
    again = playouts.Playouts(validation.tables[0]).run(finding.games, finding.seed)
    assert [one.problem for one in again.findings] == [finding.problem]


def test_a_fault_has_its_values_and_its_chain(tmp_path):
    (finding,) = checked(tmp_path, "me.gold += amount", "me.gold += amount / (amount - 2)", games=20).findings
    assert finding.fault.values["amount"] == "2"
    links = [link.split(",")[0] for link in finding.fault.chain]
    assert links == ["phase `main`", "action `play`", "rule `bonus`", "effect `earn`"]


@pytest.mark.parametrize(
    "edits",
    [
        (),
        (*KEPT, STEP, NEXT.join(["move card to deck", "shuffle deck", "kept = deck.top"])),
        (CONDITION, "count(opponent.hand) > 1"),
    ],
)
def test_a_sound_game_gets_no_finding(tmp_path, edits):
    validation = checked(tmp_path, *edits, games=3)
    assert (validation.problems, validation.games) == ([], 3)


def test_a_game_that_only_a_purposeful_player_ends_is_sound(tmp_path):
    more = "  waste: {do: me.gold = 0}\n  spill: {do: me.gold = 0}\n  rest:"
    edits = "[play, rest]", "[rest, waste, spill]", "  rest:", more
    assert [one.problem.code for one in checked(tmp_path, *edits, games=2).findings] == ["never-ends"]
    assert checked(tmp_path, *edits, END, END + "standing: player.gold", games=2).findings == []


def test_a_game_with_no_limit_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(playouts, "LONGEST_GAME", 30)
    (finding,) = checked(tmp_path, "turn_limit: 50\n", "", "it.gold >= 10", "it.gold < 0", games=2).findings
    assert finding.problem.message == "None of 2 playouts reached an ending within 30 decisions."


def test_every_number_of_players_is_played(tmp_path):
    (finding,) = checked(tmp_path, games=1, players="2 to 4").findings
    assert (finding.problem.code, finding.players) == ("zone-empty", 3)


def test_a_position_must_fit_some_table(tmp_path):
    (tmp_path / "positions").mkdir()
    (tmp_path / "positions" / "three.yaml").write_text("seat 3: {gold: 2}\nphase: main", encoding="utf-8")
    assert checked(tmp_path, players="2 to 3").problems == []
    assert [(problem.line, problem.code) for problem in checked(tmp_path).problems] == [(1, "no-such-item")]


def test_a_position_must_keep_to_the_invariants(tmp_path):
    (tmp_path / "positions").mkdir()
    (tmp_path / "positions" / "debt.yaml").write_text("pot: -1", encoding="utf-8")
    (problem,) = checked(tmp_path, END, END + "invariants: {solvent: pot >= 0}").problems
    assert problem.code == "broken-invariant" and "debt.yaml" in problem.message
