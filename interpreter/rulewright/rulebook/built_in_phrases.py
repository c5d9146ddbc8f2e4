"""The English of each built-in function, in one table that goes by its definition."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rulewright.language import builtins, syntax
from rulewright.language.builtins import (
    Builtin,
    boards,
    dice,
    goods,
    grids,
    hands,
    lists,
    networks,
    numbers,
    ordering,
    picking,
    players,
    ranking,
    tiles,
)
from rulewright.language.definitions import definition_of
from rulewright.language.syntax import Syntax
from rulewright.language.types import FLAG, NUMBER, PLAYER
from rulewright.rulebook import list_phrases
from rulewright.rulebook.phrasing import Phrasing, field_name, there_is


@dataclass(frozen=True)
class ValuePhrase:
    """How a function that gives a value is read out.

    `words` is a text with the arguments' places in it, or else a function of the `Phrasing`, the arguments and any key
    after `by`. It `is_joined` if it has words after or between its arguments, and so needs brackets inside another.
    """

    words: str | Callable[..., str]
    is_joined: bool = False


@dataclass(frozen=True)
class FlagPhrase:
    """How a function that gives a flag is read out: by a function of the `Phrasing`, the arguments, and `true`."""

    words: Callable[..., str]


def reading_of(english: Phrasing, tree: syntax.Call) -> ValuePhrase | FlagPhrase | None:
    """None for a call of a formula or a board, whose names hide those of built-ins."""
    name = tree.target.span.text
    if name in english.ruleset.formulas or name in english.ruleset.boards:
        return None
    # A call on constants has been folded away, so its form is found by how it is written.
    forms = builtins.forms_of(name, len(tree.args), bool(tree.by))
    return READINGS.get(forms[0] if forms else name)


def _count(english: Phrasing, items: Syntax) -> str:
    if english.checked.type(items).item == FLAG:
        return f"the number of {list_phrases.such_that(english, items, many=True)}"
    return f"the number of {list_phrases.any_of(english, items, english.noun(items), many=True)}"


def _of_numbers(word: str, english: Phrasing, items: Syntax) -> str:
    if isinstance(items, syntax.Field) and english.checked.type(items.base).is_many:
        return f"the {word} {field_name(items)} of {english.last(items.base)}"
    return f"the {word} of {english.last(items)}"


def _by_key(word: str, english: Phrasing, items: Syntax, by: Syntax) -> str:
    key = english.inner(by)
    key = key.removeprefix("its ") if key.startswith(("its ", "(")) else f"({key})"
    return f"the {english.noun(items)} with the {word} {key} among {english.last(items)}"


def _of_two(word: str, english: Phrasing, one: Syntax, other: Syntax) -> str:
    return f"{english.term(one)} or {english.term(other)}, whichever is {word}"


def _few(end: str, english: Phrasing, items: Syntax, count: Syntax) -> str:
    is_one = (english.checked.setting(count) or count.span.text) == "1"
    which = list_phrases.among_which(english, items, "", many=not is_one)
    return f"the {end} {english.quantity(count, english.noun(items), which).removeprefix('1 ')}"


def _absolute(english: Phrasing, number: Syntax) -> str:
    if isinstance(number, syntax.Binary) and number.operator == "-":
        return f"the difference between {english.term(number.left)} and {english.term(number.right)}"
    return f"{english.term(number)} without its sign"


def _remainder(english: Phrasing, number: Syntax, divisor: Syntax) -> str:
    return f"what is left when {english.term(number)} is divided by {english.term(divisor)}"


def _item(english: Phrasing, items: Syntax, number: Syntax) -> str:
    return f"number {english.figure(number)} of {english.last(items)}"


def _roll(english: Phrasing, count: Syntax, sides: Syntax | None = None) -> str:
    kind = f" with {english.figure(sides)} sides" if sides else ""
    return f"a roll of {english.quantity(count, 'die', kind)}"


def _next(english: Phrasing, start: Syntax, way: Syntax | None = None) -> str:
    noun = "player" if english.checked.type(start) == PLAYER else "space"
    if not way:
        return f"the next {noun} after {english.last(start)}"
    if english.checked.type(way) == NUMBER:
        return f"the {noun} {english.figure(way)} on from {english.last(start)}"
    return f"the next space from {english.inner(start)} towards {english.last(way)}"


def _placements(english: Phrasing, shape: Syntax, cells: Syntax, allowed: Syntax) -> str:
    ways = {"as_drawn": "as it is drawn", "turned": "turned any way", "flipped": "turned or flipped any way"}
    how = ways.get(allowed.span.text) or english.inner(allowed)
    return f"the ways to lay {english.inner(shape)} ({how}) on {english.last(cells)}"


def _can(english: Phrasing, action: Syntax, true: bool) -> str:
    if isinstance(action.target if isinstance(action, syntax.Call) else action, syntax.Field):
        return f"{english.use(action)} {'has' if true else 'lacks'} the targets and conditions that it needs"
    return f"you {'can' if true else 'cannot'} choose {english.use(action)}"


def _same(english: Phrasing, items: Syntax, true: bool) -> str:
    if isinstance(items, syntax.Field) and english.checked.type(items.base).is_many:
        return f"{english.inner(items.base)} {'all' if true else 'do not all'} have the same {field_name(items)}"
    return f"{english.inner(items)} {'all match' if true else 'do not all match'}"


def _all(english: Phrasing, flags: Syntax, true: bool) -> str:
    if true and isinstance(flags, syntax.ForEach):
        return f"for every {list_phrases.all_bound(english, flags, 'every')}, {english.holds(flags.item)}"
    return there_is(list_phrases.such_that(english, flags, true=False), not true)


def _some(english: Phrasing, items: Syntax, true: bool) -> str:
    if english.checked.type(items).item == FLAG:
        return there_is(list_phrases.such_that(english, items), true)
    return _empty(english, items, not true)


def _empty(english: Phrasing, items: Syntax, true: bool) -> str:
    if isinstance(items, syntax.Name | syntax.Field) and english.checked.type(items).kind == "zone":
        return english.says(items, "is", "empty" if true else "not empty")
    return there_is(list_phrases.one(english, items), not true)


# Forms that are written alike, such as the two of `count`, must have the same reading.
_BY_FUNCTION: dict[object, ValuePhrase | FlagPhrase] = {
    numbers.absolute: ValuePhrase(_absolute, is_joined=True),
    numbers.remainder: ValuePhrase(_remainder),
    lists.count_true: ValuePhrase(_count),
    lists.count: ValuePhrase(_count),
    lists.empty: FlagPhrase(_empty),
    lists.some_true: FlagPhrase(_some),
    lists.some: FlagPhrase(_some),
    lists.all_true: FlagPhrase(_all),
    lists.same: FlagPhrase(_same),
    lists.total_of: ValuePhrase(partial(_of_numbers, "total")),
    lists.position: ValuePhrase("the position of {0} among {1}"),
    picking.first: ValuePhrase("the first of {0}"),
    picking.first_few: ValuePhrase(partial(_few, "first")),
    picking.last: ValuePhrase("the last of {0}"),
    picking.last_few: ValuePhrase(partial(_few, "last")),
    picking.first_or_none: ValuePhrase("the first, if any, of {0}"),
    picking.last_or_none: ValuePhrase("the last, if any, of {0}"),
    picking.top_few: ValuePhrase(partial(_few, "top")),
    picking.bottom_few: ValuePhrase(partial(_few, "bottom")),
    picking.item_at: ValuePhrase(_item),
    lists.flat: ValuePhrase("{0}, run together", is_joined=True),
    lists.distinct: ValuePhrase("the different ones among {0}"),
    ordering.greatest: ValuePhrase(partial(_of_numbers, "highest")),
    ordering.greater_of: ValuePhrase(partial(_of_two, "greater"), is_joined=True),
    ordering.greatest_by: ValuePhrase(partial(_by_key, "highest")),
    ordering.least: ValuePhrase(partial(_of_numbers, "lowest")),
    ordering.lesser_of: ValuePhrase(partial(_of_two, "less"), is_joined=True),
    ordering.least_by: ValuePhrase(partial(_by_key, "lowest")),
    ordering.in_order: ValuePhrase("{0}, in rising order", is_joined=True),
    ordering.in_order_of: ValuePhrase("{0}, in rising order of {1}", is_joined=True),
    ordering.backwards: ValuePhrase("{0}, in reverse", is_joined=True),
    ranking.rank: ValuePhrase("the place of {0} among {1}, from the highest by {2}", is_joined=True),
    ranking.prize: ValuePhrase(
        "the prize of {0} out of {1}, which go to {2} from the highest by {3}, shared in a tie", is_joined=True
    ),
    goods.mixes: ValuePhrase("the mixes of {0} from {1}"),
    goods.count_of: ValuePhrase(
        lambda english, items, one: f"the amount of {english.inner(one)} in {english.last(items)}"
    ),
    hands.grouped_by: ValuePhrase("{0}, grouped by {1}", is_joined=True),
    hands.grouped: ValuePhrase("{0}, grouped with their equals", is_joined=True),
    hands.sets_by: ValuePhrase("the sets of {1} or more among {0} that match in {2}", is_joined=True),
    hands.sets_alike: ValuePhrase("the sets of {1} or more equals among {0}"),
    hands.runs_by: ValuePhrase("the runs of {1} or more among {0}, going by {2}", is_joined=True),
    hands.runs_of_numbers: ValuePhrase("the runs of {1} or more among {0}"),
    hands.best_split: ValuePhrase("the best way to split {0} into some of {1}, each being worth {2}", is_joined=True),
    dice.roll_six: ValuePhrase(_roll),
    dice.roll: ValuePhrase(_roll),
    dice.roll_off: ValuePhrase("the winner of a roll-off among {0}"),
    dice.random_item: ValuePhrase(lambda english, items: f"a random {list_phrases.one(english, items)}"),
    dice.shuffled: ValuePhrase("{0}, in a random order", is_joined=True),
    players.next_player: ValuePhrase(_next),
    players.player_after: ValuePhrase(_next),
    boards.next_cell: ValuePhrase(_next),
    boards.cell_after: ValuePhrase(_next),
    boards.neighbour: ValuePhrase(_next),
    boards.distance: ValuePhrase("the distance from {0} to {1}"),
    boards.path: ValuePhrase("the path between {0} and {1}"),
    boards.direction: ValuePhrase("the direction from {0} to {1}"),
    boards.line: ValuePhrase("the line of spaces from {0} towards {1}"),
    boards.between: ValuePhrase("the spaces between {0} and {1}"),
    boards.lines: ValuePhrase("the lines of {1} among {0}"),
    networks.connected: ValuePhrase("the group that {0} is joined to through {1}"),
    networks.connected_along: ValuePhrase("the group that {0} is joined to through {1}"),
    networks.regions: ValuePhrase("the joined groups among {0}"),
    networks.around: ValuePhrase("the spaces around {0}"),
    networks.distance_through: ValuePhrase("the distance from {0} to {1} through {2}"),
    networks.distance_along: ValuePhrase("the distance from {0} to {1} through {2}"),
    networks.distance_by: ValuePhrase("the least total of {3} on a way from {0} to {1} through {2}"),
    networks.longest_trail: ValuePhrase("the length of the longest trail along {0}"),
    networks.longest_trail_by: ValuePhrase("the greatest total of {1} on a trail along {0}"),
    networks.longest_trail_avoiding: ValuePhrase("the length of the longest trail along {0} that never passes {1}"),
    grids.leaps: ValuePhrase("the spaces {1} along and {2} across from {0}"),
    grids.rays: ValuePhrase("the spaces from {0} towards {1}, as far as the first piece each way", is_joined=True),
    grids.rays_through: ValuePhrase("the spaces from {0} towards {1}, passing only through {2}", is_joined=True),
    grids.placements: ValuePhrase(_placements, is_joined=True),
    tiles.terrain: ValuePhrase("the terrain of {0} towards {1}"),
    tiles.headings: ValuePhrase("the ways to turn {0}"),
    tiles.matching_headings: ValuePhrase("the ways to turn {0} so that its edges match at {1}"),
    tiles.joined: ValuePhrase("the features that are joined up with {0}"),
    tiles.open_edges: ValuePhrase("the number of open edges of all that is joined up with {0}"),
}
READINGS: dict[Builtin | str, ValuePhrase | FlagPhrase] = {
    **{definition_of(function): reading for function, reading in _BY_FUNCTION.items()},
    builtins.CAN: FlagPhrase(_can),
    builtins.SEAT: ValuePhrase(lambda english, number: f"seat {english.figure(number)}"),
}
