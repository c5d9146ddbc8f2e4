"""A position that skips the shuffle is warned of."""

import re

import pytest
from checking.sample import STEP, checked

from rulewright.checking.validation import warnings_for_play

DRAW = "do: earn(1)", "do: [earn(1), {if: some(deck), then: draw 1 from deck to me.hand}]"
LATE = "phase: main\nseat 1: {hand: [hearts_1]}\n"
WHOLE_DECK = "deck: [hearts_2, hearts_3, hearts_4, clubs_1, clubs_2, clubs_3, clubs_4]"
RESERVE = "  discards:", "  reserve: {holds: card, per: player, seen_by: nobody}\n  discards:"
OWN_SETS = "components:\n  tile: {per: player, table: {sun: {}, moon: {}}}\n"
OWN_DECKS = "  pack: {holds: tile, per: player, seen_by: holder, starts_with: every tile}\n  discards:"
MIX = "      - shuffle seat(1).pack"


def with_position(folder, position, *edits):
    (folder / "positions").mkdir(exist_ok=True)
    (folder / "positions" / "late.yaml").write_text(position, encoding="utf-8")
    return checked(folder, *edits)


@pytest.mark.parametrize(
    ("position", "edits", "pile"),
    [
        (LATE, DRAW, "deck"),
        (LATE + "deck: [clubs_4]", DRAW, "deck"),
        (
            LATE,
            (
                STEP,
                "show me.pack.top",
                "  discards:",
                OWN_DECKS,
                "components:\n",
                OWN_SETS,
                "      - shuffle deck",
                MIX,
            ),
            "seat(1).pack",
        ),
        (LATE + "do: draw 7 from deck to seat(2).hand", (), "deck"),
        (LATE, (STEP, "pot = deck.top.value"), "deck"),
        (LATE + "rest: {deck: seat(2).reserve}", (*RESERVE, STEP, "show seat(2).reserve.top"), "seat(2).reserve"),
        (
            "phase: deal",
            ("  deal:\n    do:\n      - shuffle deck", "  mix: {do: shuffle deck}\n  deal:\n    do:"),
            "deck",
        ),
    ],
)
def test_a_pile_that_is_used_unshuffled(tmp_path, position, edits, pile):
    validation = with_position(tmp_path, position, *edits)
    (warning,) = validation.problems
    assert (warning.code, warning.severity) == ("box-order", "warning")
    assert warning.file.endswith("late.yaml") and f"shuffle {pile}" in warning.hint
    assert [str(one) for one in warnings_for_play(validation.tables[0], "late")] == [str(warning)]


@pytest.mark.parametrize(
    ("position", "edits"),
    [
        ("seat 1: {hand: [hearts_1]}", DRAW),
        (LATE + "do: shuffle deck", DRAW),
        (LATE + WHOLE_DECK, DRAW),
        (LATE + "rest: {deck: discards}", DRAW),
        (LATE, ()),
        (LATE, (*DRAW, "then: draw 1 from deck to me.hand", "then: [shuffle deck, draw 1 from deck to me.hand]")),
        (LATE, (*DRAW, "seen_by: nobody", "seen_by: nobody\n    ordered: false")),
        (LATE, (*DRAW, "      - shuffle deck\n", "")),
    ],
)
def test_a_pile_whose_order_is_no_accident(tmp_path, position, edits):
    assert with_position(tmp_path, position, *edits).problems == []


def test_the_fix_in_the_hint_varies_the_draw(tmp_path):
    def first_draws(position):
        game = with_position(tmp_path, position, *DRAW).tables[0]
        states = [game.start(seed, "late", log=True) for seed in range(10)]
        for state in states:
            state.play("rest")
        return {tuple(state.log(1)) for state in states}

    (warning,) = with_position(tmp_path, LATE, *DRAW).problems
    assert len(first_draws(LATE)) == 1 < len(first_draws(LATE + re.search("`(.*?)`", warning.hint)[1]))
