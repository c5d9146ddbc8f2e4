"""Boards whose cells and paths come from CSV files."""

import pytest
from source.sample import house_rule, write

import rulewright
from rulewright.runtime.interface import checked_of
from support import write_ruleset

RULES = """
boards:
  town: {csv: towns.csv, fields: {region: word}, path_fields: {toll: number}%s}
phases: {go: {turns: {each: 1}, offer: wait}, last: {do: end over}}
actions: {wait: {}}
endings: {over: {outcome: draw}}
"""
TOWNS = 'name,region,links,x,y\nOld Mill,north,"Ford, Keep",0,0\nFord,north,Old Mill,4,0\nKeep,south,,2,3\n'


def board(folder, towns=TOWNS, more="", house_rules=()):
    write(folder / "towns.csv", towns)
    game = rulewright.load(write_ruleset(folder, RULES % more), house_rules=house_rules)
    return checked_of(game).ruleset.boards["town"]


@pytest.mark.parametrize(
    "towns",
    [
        TOWNS,
        TOWNS.replace("\n", "\r\n").encode("utf-16"),
        "Towns\nName;Region;Links;X;Y\nOld Mill;north;Ford Keep;0;0\nFord;north;;4;0\n\nKeep;south;Old_Mill ;2;3",
        TOWNS.replace("Ford, Keep", "Ford\nKeep"),
    ],
)
def test_a_map_from_a_sheet(tmp_path, towns):
    town = board(tmp_path, towns)
    assert town.cells == ("Old_Mill", "Ford", "Keep")
    assert town.points == ((0, 0), (4, 0), (2, 3))
    assert town.geometry.neighbours == [[1, 2], [0], [0]]
    assert town.fields["region"].values == [0, 0, 1]


def test_paths_from_a_sheet_and_cells_written_beside_one(tmp_path):
    write(tmp_path / "ways.csv", "From,To,Toll\nFord,Keep,3\nOld Mill,Ford,1\n")
    town = board(tmp_path, more=", path_csv: ways.csv, cells: {Keep: {region: north}, isle: {links: Keep}}")
    assert town.geometry.neighbours == [[1, 2], [0, 2], [0, 1, 3], [2]]
    assert town.fields["region"].values == [0, 0, 0, None]
    assert town.path_fields["toll"].values == [1, None, 3, None]
    assert town.path_names == {0: "Old_Mill_Ford", 2: "Ford_Keep"}


def test_a_house_rule_changes_a_row_and_brings_a_sheet_of_its_own(tmp_path):
    write(tmp_path / "more" / "more.csv", "name,links\nIsle,Ford\n")
    edits = "change: {boards.town.cells.Keep.region: north}\nadd: {boards.town.csv: more.csv}"
    town = board(tmp_path, house_rules=[house_rule(tmp_path / "more", "more", edits, "trial")])
    assert town.geometry.neighbours == [[1, 2], [0, 3], [0], [1]]
    assert town.fields["region"].values == [0, 0, 0, None]


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        ("Ford, Keep", "Ford, Kep", (2, 23), "Did you mean `Keep`"),
        ("north,Old Mill", "north,Ford", (3, 12), "another cell"),
        (",2,3", ",2,", (4, 13), "both `x` and `y`"),
        ("Keep,south", "Ford,south,,1,1\nKeep,south", (4, 1), "given twice"),
        ("name,", "place,", (1, 1), "`name,links`"),
    ],
)
def test_a_mistake_in_a_sheet_is_marked_there(tmp_path, old, new, place, words):
    with pytest.raises(rulewright.RulesetError) as caught:
        board(tmp_path, TOWNS.replace(old, new))
    (problem,) = caught.value.problems
    assert (problem.span.file.name[-9:], problem.span.line, problem.span.column) == ("towns.csv", *place)
    assert words in str(problem)


def test_a_field_called_links_is_still_a_field(game_of):
    game = game_of(
        RULES.replace("csv: towns.csv", "cells: {a: {links: 2}, b: {}}").replace("region: word", "links: number") % ""
    )
    town = checked_of(game).ruleset.boards["town"]
    assert (town.fields["links"].values, town.geometry.paths) == ([2, None], [])
