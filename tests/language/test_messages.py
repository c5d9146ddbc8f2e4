"""A mistake is one problem, at its own spot, with the fix."""

import pytest
from checking.sample import CONDITION, STEP, checked

from rulewright.runtime.interface import checked_of
from rulewright.spelling import all_nearest, nearest, plural, with_article

NEXT = "\n      - "
# What is replaced, what is typed, the code, the marked text, and words of the message or hint.
MISTAKES = [
    (STEP, "gain 1 coin", "syntax", "gain", "`COUNTER += NUMBER`"),
    (STEP, "Lose 2 fame.", "syntax", "Lose", "`COUNTER -= NUMBER`"),
    (STEP, "me.value += 1", "unknown-field", "value", "a counter with `per: player`"),
    (CONDITION, "card.suit == “hearts”", "syntax", "“", "no quotes"),
    (CONDITION, 'card.suit == "hearts"', "wrong-type", '"hearts"', "`hearts` bare, with no quotes"),
    (CONDITION, 'card.suit == "hearts', "syntax", '"', "never closed"),
    (CONDITION, 'count(["${pot}"]) > 0', "syntax", '"${pot}"', "beside the text"),
    (CONDITION, "some(sets(me.hand, 3))", "wrong-arguments", "sets(me.hand, 3)", "`sets(me.hand, 3 by it.FIELD)`"),
    (CONDITION, "some(runs(me.hand, 3 by it.value > 1))", "wrong-type", "it.value > 1", "a number is needed"),
    (CONDITION, "some(best_split(me.hand, 2 of me.hand by it.value))", "wrong-type", "it.value", "`sum(it.value)`"),
    (CONDITION, "pot – 1 > 0", "syntax", "–", "`-`"),
    (CONDITION, "pot × 2 > 0", "syntax", "×", "`*`"),
    (CONDITION, "pot ≥ 2", "syntax", "≥", "`>=`"),
    (CONDITION, "pot = 2", "syntax", "=", "`==`"),
    (CONDITION, "pot > 1 && pot < 3", "syntax", "&&", "`and`"),
    (CONDITION, "1 < pot < 3", "syntax", "<", "chained"),
    (CONDITION, "pot > 1 o pot < 0", "syntax", "o", "Did you mean `or`?"),
    (CONDITION, "card.suit is hearts", "syntax", "is", "`card.suit == hearts`"),
    (CONDITION, "me.hand is not empty", "syntax", "is", "`not empty(me.hand)`"),
    (CONDITION, "me.hand contains card", "syntax", "contains", "`card in me.hand`"),
    (CONDITION, "card.suit == heart", "unknown-name", "heart", "`hearts`"),
    (CONDITION, "card.siut == hearts", "unknown-field", "siut", "`suit`"),
    (CONDITION, "pot < hand_szie", "unknown-name", "hand_szie", "`hand_size`"),
    (CONDITION, "card == hearts", "wrong-type", "hearts", "`card.suit == hearts`"),
    (CONDITION, "card.suit > 2", "wrong-type", "card.suit", "`card.value`"),
    (CONDITION, "card.suit == hearts or clubs", "wrong-type", "clubs", "`X in [..., clubs]`"),
    (CONDITION, "me in every player", "wrong-kind", "every player", "`players`"),
    (CONDITION, "all(players.gold == 2)", "wrong-type", "2", "`one == 2 for one in players.gold`"),
    (CONDITION, "some(columns(me.hand))", "unknown-name", "columns", "`grouped(CELLS by it.column)`"),
    (CONDITION, "first_or_none(deck) == card", "wrong-kind", "first_or_none(deck)", "`deck.bottom if some(deck) else"),
    (CONDITION, "last_or_none([pot > 1])", "wrong-type", "last_or_none([pot > 1])", "use `last`"),
    (CONDITION, "main == 2", "unknown-name", "main", "keep a counter"),
    (STEP, "players.gold += 1", "not-changeable", "players.gold", "`for one in players: one.gold = ...`"),
    (STEP, "move pot from deck to me.hand", "syntax", "from", "`draw pot from deck to me.hand`"),
    (STEP, "pass hand to next(me)", "syntax", "pass", "a second zone"),
    (CONDITION, "len(me.hand) > 1", "unknown-name", "len", "`count`"),
    (CONDITION, "me.hand.size > 1", "unknown-field", "size", "`count(...)`"),
    (CONDITION, "me.pot > 1", "unknown-field", "pot", "`per: player`"),
    ("shuffle deck", "shuffle dek", "unknown-name", "dek", "`deck`"),
    ("from deck", "from dek", "unknown-name", "dek", "`deck`"),
    (CONDITION, "card == first(deck)", "wrong-kind", "first(deck)", "`deck.top` or `deck.bottom`"),
    (STEP, "move last(deck, 2) to discards", "wrong-kind", "last(deck, 2)", "`top(deck, 2)`"),
    (STEP, "move top(me.hand, 2) to discards", "not-ordered", "me.hand", "`first(...)`"),
    (CONDITION, "sum(players.gold + 1) > 2", "wrong-type", "players.gold + 1", "`n + 1 for n in players.gold`"),
    (CONDITION, "some(players.gold)", "ignores-values", "some(players.gold)", "`where`"),
    (CONDITION, "all(me.hand where it.value > 1)", "wrong-type", "me.hand where it.value > 1", "for card in"),
    (CONDITION, "some(players where it.out)", "already-in", "players where it.out", "`seats`"),
    (CONDITION, "previous(me) == me", "unknown-name", "previous", "`next(me, -1)`"),
    (STEP, "move first(2 of deck where it.value > 1) to discards", "wrong-type", "2 of deck where it.value > 1",
     "`2 of (deck where ...)`"),
    (STEP, "let pot = 1", "name-taken", "pot", "`pot = ...`"),
    (STEP, f"let n = 1{NEXT}{{if: n > 0, then: let n = 2}}", "name-taken", "n", "no `let`"),
    (STEP, "{ask: me, choose: {pot: 1 to 3}}", "name-taken", "pot", "hide"),
    (STEP, "{ask: players, together: true, choose: {n: 1 to 3}}", "unknown-key", "together", "`offer`"),
    (STEP, "{ask: me, offer: rest, requires: {rich: pot > 0}}", "unknown-key", "requires", "the action"),
    (STEP, "{ask: players, together: true, until: pot > 0, offer: rest}", "bad-value", "until", "Remove"),
    (STEP, "pot += roll(6)", "wrong-type", "roll(6)", "`sum(roll(1))`"),
    (STEP, "move 2 from deck to discards", "syntax", "from", "`draw 2 from deck to discards`"),
    ("seen_by: holder,", "starts_with: deck where it.owner == player,", "unknown-name", "player", "`holder`"),
    (STEP, "move card ot discards", "syntax", "ot", "Did you mean `to`?"),
    (STEP, "move card into discards", "syntax", "into", f"`{STEP}`"),
    (STEP, "move the card to the discards", "syntax", "card", f"`{STEP}`"),
    (STEP, "move card from me.hand to discards", "syntax", "from", f"`{STEP}`"),
    (STEP, "move card to opponent's hand", "syntax", "'s", "`opponent.hand`"),
    (STEP, "move card to me", "wrong-type", "me", "`me.hand`"),
    (STEP, "discard card", "syntax", "discard", "`move PIECES to ZONE`"),
    (STEP, "pot++", "syntax", "+", "`pot += 1`"),
    (STEP, "pot += 1.5", "syntax", "1.5", "whole"),
    (STEP, "pot += 2d8", "unknown-name", "2d8", "`sum(roll(2, 8))`"),
    (STEP, f"if: pot > 1{NEXT}then: earn(1)", "bad-indent", "then", "in place of the dash"),
    (STEP, "say: Played {card}.", "not-filled-in", "Played {card}.", "`${card}`"),
    (STEP, "move shuffled(discards) to deck", "wrong-type", "shuffled(discards)", "`shuffle`"),
    (CONDITION, "card == first(me.hand)", "not-ordered", "first(me.hand)", "`random(...)`"),
    ("do: earn(2)", "do: card = deck.top", "not-changeable", "card", "`instead_of`"),
    (STEP, "{for: n in 1 to 3, do: n += 1}", "not-changeable", "n", "Make a new one"),
    ("- shuffle deck", "- up_next = seat(2)", "not-in-phase", "up_next = seat(2)", "`first`"),
    (STEP, "main()", "unknown-name", "main", "`phases.main()`"),
    ("actions:", "  late: {do: shuffle deck}\nactions:", "never-reached", "late", "`in`, `after` or `before`"),
    ("do: earn(1)", "{free: true, do: [earn(1), {ask: players, together: true, offer: rest}]}", "bad-value", "rest",
     "Remove `free`"),
    ("turns: forever", "turns: 3", "wrong-value", "3", "`{each: 1}`"),
    ("pot: {start: 0}", "pot: {start: tax}\n  tax: {start: 1}", "not-fixed", "tax", "above this one"),
    ("discards: {holds: card}", "discards: {holds: card, starts_with: deck}", "not-fixed", "deck", "`every ...`"),
    ("pot: {start: 0}", "pot: {seen_by: nobody, range: 3 to 0}", "bad-value", "3 to 0", "empty"),
    ("pot: {start: 0}", "pot: {per: card, seen_by: nobody}", "bad-value", "nobody", "face"),
    ("effects:", "effects:\n  turn: {do: pot = 1}", "name-taken", "turn", "a player's turn"),
    ("value: number}", "value: number, odd: zone of card or none}", "unknown-name", "zone of card or none", "word"),
    ("when: some(players where it.gold >= 10)", "during: main", "bad-value", "during", "Add a `when`"),
    ("{default: 3, min: 1, max: 5}", "{default: 3}\n  hard: {default: true, min: 1}", "bad-value", "min", "numbers"),
    ("  rest:\n", "  pay: {takes: {n: number}, choose: {n: 1 to 2}}\n  rest:\n", "name-taken", "n", "takes"),
    ("[play, rest]", "[play, rets]", "unknown-name", "rets", "`rest`"),
    ("highest: player.gold", "highest: gold", "unknown-name", "gold", "`player.gold`"),
    ("highest: player.gold", "highest: me.gold", "same-for-all", "me", "`player`"),
    ("it.gold", "player.gold", "unknown-name", "player", "`it`"),
    ("seen_by: holder", "seen_by: owner", "wrong-value", "owner", "`holder`"),
    ("ordered: false", "ordered: fasle", "wrong-value", "fasle", "`false`"),
    ("    turns:", "    i: pot == 0\n    turns:", "unknown-key", "i", "`in` or `if`"),
    ("requires:\n      red:", "if:", "unknown-key", "if", "`requires`"),
    ("choose:\n      card: me.hand", "choose: card from me.hand", "wrong-shape", "card from me.hand", "`name:`"),
    ("{amount: number}", "[amount]", "wrong-shape", "[amount]", "`amount: number`"),
    ("  rest:\n    do", "    rest:\n      do", "bad-indent", "rest", "Line it up with `play`"),
    ("effects:", "  effects:", "bad-indent", "effects", "start of its line"),
    ("zones:", "boxes:", "unknown-key", "boxes", "zones"),
    ("- shuffle deck", "shuffle deck", "yaml-syntax", "shuffle deck", "`- shuffle deck`"),
    ("    product: {suit: [hearts, clubs], value: 1 to 4}", "    from: standard-deck\n    product: {value: [4]}",
     "already-there", "4", "`rows_with`"),
]  # fmt: skip


@pytest.mark.parametrize(("old", "new", "code", "marked", "words"), MISTAKES, ids=[one[1] for one in MISTAKES])
def test_a_mistake_is_one_problem_with_its_fix(tmp_path, old, new, code, marked, words):
    (problem,) = checked(tmp_path, old, new).problems
    assert (problem.code, problem.span.text) == (code, marked)
    assert words in f"{problem.message} {problem.hint}"


@pytest.mark.parametrize(
    ("shape", "condition", "codes"),
    [
        ("grid: {columns: 3, rows: 3}", "some(lines(spot, 3))", ["no-diagonals"]),
        ("grid: {columns: 3, rows: 3, diagonals: false}", "some(lines(spot, 3))", []),
        ("grid: {columns: 3, rows: 3}", "next(a1, south_east) == b2", ["bad-value"]),
        ("hex: 1", "some(line(b2, east))", ["bad-value"]),
    ],
)
def test_lines_that_a_board_lacks(tmp_path, shape, condition, codes):
    edits = "zones:", f"boards: {{spot: {{{shape}}}}}\nzones:", CONDITION, condition
    assert [problem.code for problem in checked(tmp_path, *edits).problems] == codes


def test_a_formula_that_starts_as_nothing_needs_a_type_to_be_adjusted(tmp_path):
    edits = "formulas:", "formulas:\n  best: none", "rules:", "rules:\n  better: {adjusts: best, to: deck.top}"
    (problem,) = checked(tmp_path, *edits).problems
    assert (problem.code, problem.hint) == ("wrong-type", "Give the formula `gives: card`.")


def test_mistakes_of_every_stage_come_in_one_run(tmp_path):
    edits = "seen_by: nobody", "seenby: nobody", CONDITION, "pot = 1", STEP, "move card to discard", "if: ", "if: !"
    found = [(problem.line, problem.column, problem.code) for problem in checked(tmp_path, *edits).problems]
    assert found == [(16, 5, "unknown-key"), (41, 16, "syntax"), (43, 22, "unknown-name"), (54, 9, "yaml-tag")]


@pytest.mark.parametrize("name", ["épée", "e\u0301pe\u0301e", "騎士", "राजा", "on", "no", "null"])
def test_any_name_serves(tmp_path, name):
    used = name.replace("e\u0301", "é")
    edits = "  pot: {start: 0}", f'  {name}: {{start: "7"}}', CONDITION, f"{used} == 7", "default: 3", "default: 3.0"
    (game,) = checked(tmp_path, *edits).tables
    assert {move.action for move in game.start(seed=1).moves()} == {"play", "rest"}


def test_an_error_in_a_folded_expression_is_on_its_own_line(tmp_path):
    (problem,) = checked(tmp_path, CONDITION, ">\n        pot == 0 and\n        card.suit == harts").problems
    assert (problem.line, problem.column, problem.span.text) == (43, 22, "harts")


def test_plurals():
    nouns = ["card", "army", "day", "cloth", "torch", "box", "red die"]
    assert [plural(noun) for noun in nouns] == ["cards", "armies", "days", "cloths", "torches", "boxes", "red dice"]


def test_the_nearest_name():
    assert nearest("hnad", ["band", "hand"]) == "hand"
    assert nearest("Hand", ["band", "hand"]) == "hand"
    assert nearest("x", ["A", "y"]) is None
    assert nearest("aabb", ["abab"]) == "abab"
    assert all_nearest("cart", ["card", "deck", "part"]) == ["card", "part"]


def with_sheet(folder, *rows):
    (folder / "cards.csv").write_text("\n".join(["name,suit,value,copies", *rows]), encoding="utf-8")
    return checked(folder, "product: {suit: [hearts, clubs], value: 1 to 4}", "csv: cards.csv")


@pytest.mark.parametrize("cell", ["n/a", "NaN", "#DIV/0!", "1 200", "3-", "2?", "2 (?)", "3+", "1*", "about 4", "–"])
def test_what_a_spreadsheet_puts_for_a_number(tmp_path, cell):
    (problem,) = with_sheet(tmp_path, f"ace,hearts,{cell},8").problems
    assert (problem.code, problem.line, problem.column) == ("csv-number", 2, 12)


def test_a_number_with_an_exponent(tmp_path):
    (game,) = with_sheet(tmp_path, "ace,hearts,1.20E+03,8").tables
    assert checked_of(game).ruleset.components["card"].rows["ace"].values["value"] == 1200


@pytest.mark.parametrize("word", ["Hearts", "heart", "ｈｅａｒｔｓ"])
def test_another_spelling_in_one_row_is_not_quietly_a_new_word(tmp_path, word):
    (problem,) = with_sheet(tmp_path, "ace,hearts,1,4", f"two,{word},2,4").problems
    assert (problem.code, problem.line) == ("twin-words", 3)


def test_a_sheet_with_only_headings(tmp_path):
    assert [problem.code for problem in with_sheet(tmp_path).problems] == ["csv-row"]


def test_an_unknown_section_in_an_included_file(tmp_path):
    (tmp_path / "more.yaml").write_text("boxes: {lid: {holds: card}}", encoding="utf-8")
    (problem,) = checked(tmp_path, "turn_limit: 50", "include: more.yaml").problems
    assert (problem.code, problem.span.text) == ("unknown-key", "boxes")


@pytest.mark.parametrize(
    "phrase", ["an Heirloom", "an hour", "a hound", "an Undertow", "an urn", "a unit", "a user", "a ewe", "an 8", "a U"]
)
def test_an_article_goes_by_the_sound(phrase):
    assert with_article(phrase.split()[1]) == phrase
