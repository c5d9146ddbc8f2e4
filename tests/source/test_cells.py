"""Values and rows that would load as something other than what was meant."""

import pytest
from source.sample import edited, house_rule, only_problem, problems_of, write

import rulewright
from rulewright.problems import Problems
from rulewright.runtime.game import build
from rulewright.runtime.interface import checked_of
from rulewright.source import assemble, freeze, thaw

DECK = edited("    fields:\n      cost: number\n", "@")
DECK = DECK[: DECK.index("@")] + "    @\n" + DECK[DECK.index("zones:") :]


def with_cards(game, body, sheet=""):
    write(game / "cards.csv", sheet)
    return write(game / "rules.yaml", DECK.replace("@", body.replace("\n", "\n    ")))


def in_each_place(game, cell):
    """The ruleset with the cell in each place where a printed number can stand."""
    fields = "fields: {cost: number}\n"
    yield with_cards(game, f"{fields}csv: cards.csv", f'name,cost\nimp,3\nelf,"{cell}"\n')
    yield with_cards(game, "csv: cards.csv", f'name,qty\nimp,3\nelf,"{cell}"\n')
    yield with_cards(game, f'{fields}table: {{elf: {{cost: "{cell}"}}}}')
    yield with_cards(game, f'{fields}product: {{cost: {{"{cell}": {{label: elf}}}}}}')
    yield with_cards(game, f'fields: {{cost: {{type: number or none, default: "{cell}"}}}}')
    yield with_cards(game, f'fields: {{cost: list of number}}\ntable: {{elf: {{cost: [1, "{cell}"]}}}}')
    yield with_cards(game, f'fields: {{cost: number, kind: name}}\nrows_with: {{kind: {{card: {{cost: "{cell}"}}}}}}')
    board = f'boards: {{spot: {{fields: {{toll: number}}, cells: {{gate: {{toll: "{cell}"}}}}}}}}\nzones:'
    yield write(game / "rules.yaml", edited("zones:", board))


DATES = "2025-03-04|2025/3/4|3/4/2025|31/12/25|04-03-2025|04.03.2025|4.3.|4-Mar|Mar-04|4-Mar-25|March 4, 2025|2025-03"


@pytest.mark.parametrize("cell", [*DATES.split("|"), "2025-03-04 00:00:00", "3:04", "03:04:00 AM", "3月4日"])
def test_a_date_is_an_error_that_names_the_spreadsheet(game, cell):
    for rules in in_each_place(game, cell):
        problem = only_problem(rules)
        assert (problem.code, problem.severity) == ("date-for-number", "error")
        assert cell in problem.span.text and "Spreadsheets" in problem.hint


@pytest.mark.parametrize(("cell", "gives"), [("3-4", -1), ("3/4", 0), ("2 - 5", -3), ("-1/-1", 1), ("06/02", 3)])
def test_a_range_or_a_fraction_is_a_warning_that_says_what_it_gives(game, cell, gives):
    for rules in in_each_place(game, cell):
        problem = only_problem(rules)
        assert (problem.code, problem.severity) == ("doubtful-number", "warning")
        assert problem.message.endswith(f"gives {gives}.") and "spreadsheet" in problem.message


@pytest.mark.parametrize("cell", ["7", "-3", "2025", "5 - 2", "6 / 2", "hand_size-1", "2*3"])
def test_arithmetic_is_left_alone(game, cell):
    assert [problems_of(rules) for rules in in_each_place(game, cell)] == [[]] * 8


@pytest.mark.parametrize(
    "place", ["default: @", "default: 3\n    max: @", "default: 3\ncounters:\n  year:\n    start: @"]
)
def test_a_date_is_an_error_in_an_option_or_a_start_too(game, place):
    text = edited("default: 3", place)
    problem = only_problem(write(game / "rules.yaml", text.replace("@", "2025-03-04")))
    assert (problem.code, problem.span.text) == ("date-for-number", "2025-03-04")
    assert problems_of(write(game / "rules.yaml", text.replace("@", "12/4"))) == []


def test_an_option_may_be_called_after_a_month(game):
    text = edited("hand_size", "may").replace("{cost: 2}", "{cost: 9-may}")
    assert problems_of(write(game / "rules.yaml", text)) == []


@pytest.mark.parametrize("cell", ["2.000", "(2)"])
def test_what_a_sheet_may_not_hold_is_a_warning_in_yaml(game, cell):
    assert only_problem(write(game / "rules.yaml", edited("cost: 2", f"cost: {cell}"))).code == "doubtful-number"


def test_a_date_that_is_shown_as_a_count_of_days(game):
    body = "fields: {cost: number}\ncsv: cards.csv"
    assert only_problem(with_cards(game, body, "name,cost\nimp,3\nelf,45720\n")).line == 3
    assert problems_of(with_cards(game, body, "name,cost\nimp,31000\nelf,45720\n")) == []


def test_a_saved_game_keeps_the_value_that_a_date_gave(game):
    saved = freeze(assemble(game, Problems()))
    saved["rules"]["components"]["card"]["table"]["sword"]["cost"] = "2025-03-04"
    problems = Problems()
    played = build(thaw(saved, problems), problems, 2, {})
    assert checked_of(played).ruleset.components["card"].rows["sword"].values["cost"] == 2018


TAGS = "fields: {tags: list of word}\n"


def test_a_space_in_a_column_of_lists_with_commas(game):
    found = problems_of(with_cards(game, f"{TAGS}csv: cards.csv", 'name,tags\na,"rare, sea monster"\nb,old god\nc,x\n'))
    assert [(one.code, one.span.text) for one in found] == [("split-at-space", s) for s in ("sea monster", "old god")]
    assert "`sea_monster`" in found[0].hint
    assert only_problem(with_cards(game, TAGS + 'table: {a: {tags: "rare; old god"}}')).span.text == "old god"


def test_spaces_alone_part_a_list(game):
    assert problems_of(with_cards(game, f"{TAGS}csv: cards.csv", "name,tags\na,rare sea\nb,old\n")) == []


SHEET = "name,cost,power\nStorm Giant,5,4\nwolf 1,1,1\n"
FROM_SHEET = "fields: {cost: number, power: number}\ncsv: cards.csv\n"
PRODUCT = "fields: {suit: word, size: number}\nproduct: {suit: [cups, coins], size: 1 to 3}\n"


@pytest.mark.parametrize(
    ("source", "row", "hint"),
    [
        (FROM_SHEET, "Storm_Gaint: {text: Big.}", "`Storm_Giant`"),
        (FROM_SHEET, "Storm_Gaint: {cost: 6}", "`Storm_Giant`"),
        (FROM_SHEET, "stormgiant: {cost: 6, power: 1}", "`Storm_Giant`"),
        (FROM_SHEET, "Thunder_Titan: {rules: {roar: {after: take}}}", "the sheet calls it"),
        (PRODUCT, "cup_2: {copies: 2}", "`cups_2`"),
        (PRODUCT, "cups2: {copies: 2}", "`cups_2`"),
        ("from: standard-deck\n", "Qs: {value: 20}", "`QS`"),
        ("from: standard-deck\n", "SQ: {value: 20}", "Did you mean"),
    ],
)
def test_a_row_that_misses_its_sources(game, source, row, hint):
    problem = only_problem(with_cards(game, f"{source}table: {{{row}}}", SHEET))
    assert (problem.code, problem.severity, problem.span.text) == ("stray-row", "warning", row.split(":")[0])
    assert hint in problem.hint


@pytest.mark.parametrize(
    ("source", "row"),
    [
        (FROM_SHEET, "Storm_Giant: {text: Big.}"),
        (FROM_SHEET, "wolf_2: {cost: 1, power: 2}"),
        (FROM_SHEET, "blank: {copies: 4}"),
        (PRODUCT, "cups_4: {suit: cups, size: 4}"),
        ("from: standard-deck\n", "joker: {copies: 2}"),
        ("from: standard-deck\n", "JK: {rank: joker}"),
    ],
)
def test_a_row_that_is_meant_to_be_new(game, source, row):
    assert problems_of(with_cards(game, f"{source}table: {{{row}}}", SHEET)) == []


def test_a_sheets_row_that_misses_the_librarys(game):
    body = "from: standard-deck\nfields: {points: number}\ncsv: cards.csv"
    problem = only_problem(with_cards(game, body, "name,points\nJD,-10\nqs,13\n"))
    assert (problem.code, problem.line) == ("stray-row", 3)


def test_a_house_rules_row_that_misses_the_games(game, tmp_path):
    sharp = house_rule(tmp_path, "sharp", "add:\n  components.card.table.swrod: {text: Sharp.}")
    assert "`sword`" in only_problem(game, sharp).hint
    assert problems_of(game, house_rule(tmp_path, "axes", "add:\n  components.card.table.axe: {cost: 3}")) == []


@pytest.mark.parametrize(
    ("kind", "first", "second", "given"),
    [
        ("flag", "true", "yes", "true: {cost: 1}"),
        ("flag", "false", "", "false: {cost: 1}"),
        ("number", "2", "2.0", "2: {cost: 1}"),
        ("list of word", "red", "[red, big]", "red: {cost: 1}"),
        ("word", "red", "blue", "red: {trait: blue}"),
        ("word", "red", "blue", "red: {rules: {glow: {after: take}}}"),
    ],
)
def test_rows_with_that_misses(game, kind, first, second, given):
    body = f"fields: {{cost: number, trait: {kind}}}\ntable: {{a: {{trait: {first}}}, b: {{trait: {second} }}}}\n"
    assert only_problem(with_cards(game, f"{body}rows_with: {{trait: {{{given}}}}}")).code == "misses-rows"


def test_rows_with_a_value_that_no_row_has(game):
    with pytest.raises(rulewright.RulesetError, match="Did you mean `hearts`"):
        rulewright.load(with_cards(game, "from: standard-deck\nrows_with: {suit: {heart: {value: 0}}}"))
