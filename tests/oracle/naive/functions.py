"""The operators and built-in functions, from docs/builtins.md."""

import math
import operator
from functools import partial
from itertools import combinations
from math import comb

from oracle.naive import boards, goods, hands, networks, tiles
from oracle.naive.stops import Fault, Undecided, given
from rulewright import limits
from rulewright.language import builtins
from rulewright.language.builtins import counters, repeats
from rulewright.language.definitions import definition_of

ONE_AT_A_TIME = ("count", "sum", "some", "empty", "all", "same", "in")  # these are handed an iterator
_MOST_SETS = 5_000


def apply(world, function, args):
    name, params = function.name, tuple(function.params)
    if function in goods.MEANINGS:
        return goods.MEANINGS[function](*args)
    if function in _INNER:
        return _INNER[function](world, *args)
    if name in tiles.FUNCTIONS:
        return tiles.FUNCTIONS[name](world, *args)
    if any("cell" in param or "edge" in param for param in params):
        board = next(board for board in world.ruleset.boards.values() if board.geometry is args[0])
        if meaning := networks.MEANINGS.get(function.body.__name__):
            return meaning(board, *args[1:])
        of_cells = boards.toward if "direction" in params and name == "next" else _OF_CELLS[name]
        return of_cells(board, *args[1:])
    if name in _OF_THE_WORLD:
        return _OF_THE_WORLD[name](world, *args)
    return (_PLAIN.get((name, *params)) or _PLAIN[name])(*args)


def number(value):
    if not -(2**31) <= value < 2**31:
        raise Fault("overflow")
    return value


def _of_numbers(function):
    def checked(*values):
        given(*values)
        try:
            return number(function(*values))
        except ZeroDivisionError:
            raise Fault("division-by-zero") from None

    return checked


def _not_too_long(items):
    if len(items) > limits.LIST_LENGTH:
        raise Fault("limit")
    return list(items)


def _not_empty(items):
    if not items:
        raise Fault("zone-empty")
    return items


def _rank(value):
    """What values are ordered by: `none` comes before all else, inside lists too."""
    if value is None:
        return (0,)
    return 1, [_rank(item) for item in value] if isinstance(value, list) else value


def _places(sought, items, keys):
    """Those that it shares with its equals, counting from 1."""
    ranks = sorted(map(_rank, keys), reverse=True)
    return [at for at, one in enumerate(ranks, 1) if sought in items and one == _rank(keys[items.index(sought)])]


def _prize(sought, prizes, items, keys):
    places = _places(sought, items, keys)
    shared = [prizes[at - 1] for at in places if at <= len(prizes)]
    given(*shared)
    return number(sum(shared) // max(1, len(places)))


def _best(pick):
    def best(items, keys=None):
        keys = items if keys is None else keys
        places = [at for at in range(len(_not_empty(items))) if keys[at] is not None]
        return items[pick(places, key=lambda at: _rank(keys[at]), default=0)]

    return best


def _sorted(items, keys=None):
    keys = items if keys is None else keys
    return [items[at] for at in sorted(range(len(items)), key=lambda at: _rank(keys[at]))]


def _sum(items):
    total = 0
    for item in items:
        given(item)
        total += item
    return number(total)


def _same(items):
    met = []
    for item in items:
        met.append(item)
        if item is None or item != met[0]:
            return False
    return True


def _to(low, high):
    given(low, high)
    return _not_too_long(range(low, high + 1))


def _sets(sizes, items):
    given(*sizes)
    sizes = [size for size in sizes if size >= 0]
    if sum(comb(len(items), size) for size in sizes) > _MOST_SETS:
        raise Undecided
    return [list(some) for size in sizes if size <= len(items) for some in combinations(items, size)]


def _first_few(items, count):
    given(count)
    return [item for at, item in enumerate(items) if at < count]


def _last_few(items, count):
    return _first_few(items[::-1], count)[::-1]


def _item(items, position):
    given(position)
    if not 1 <= position <= len(items):
        raise Fault("no-such-item")
    return items[position - 1]


def distinct(items):
    return [item for at, item in enumerate(items) if items.index(item) == at]


def _take_away(_, items, gone):
    left = list(items)
    for item in gone:
        if item in left:
            left.remove(item)
    return left


def _next_player(world, player, steps=1):
    given(player, steps)
    if player not in world.order and player >= world.ruleset.seats:
        raise Fault("no-such-player")
    order = world.order if player in world.order else list(range(world.ruleset.seats))
    still_in = [other for other in order if not world.is_out(other)]
    if steps == 0 or not still_in:
        return player if steps == 0 else None
    at = order.index(player)
    for _ in range((abs(steps) - 1) % len(still_in) + 1):  # whole laps change nothing
        at = (at + (1 if steps > 0 else -1)) % len(order)
        while order[at] not in still_in:
            at = (at + (1 if steps > 0 else -1)) % len(order)
    return order[at]


def _up_next(world):
    if world.up_next is not None or world.active is None:
        return world.up_next
    return _next_player(world, world.active)


def _holder(world, piece):
    given(piece)
    return world.holder(piece)


def _roll_off(world, players):
    while len(_not_empty(players)) > 1:
        dice = world.chance.dice(len(players), 6)
        players = [player for player, die in zip(players, dice, strict=True) if die == max(dice)]
    return players[0]


def _ordering(function):
    return lambda *values: given(*values) or function(*values)


# By name, or by name and parameters where the forms differ.
_PLAIN = {
    ("+", "number", "number"): _of_numbers(operator.add),
    ("+", "list of T", "list of T"): lambda items, more: _not_too_long(items + more),
    ("+", "list of T", "T"): lambda items, item: _not_too_long([*items, item]),
    ("-", "number", "number"): _of_numbers(operator.sub),
    ("-", "number"): _of_numbers(operator.neg),
    "*": _of_numbers(operator.mul),
    "/": _of_numbers(operator.floordiv),
    "remainder": _of_numbers(operator.mod),
    "abs": _of_numbers(abs),
    "not": operator.not_,
    "==": operator.eq,
    "!=": operator.ne,
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "in": lambda wanted, items: any(item == wanted for item in items),
    ("without", "list of T", "list of T"): lambda items, gone: [item for item in items if item not in gone],
    ("without", "list of T", "T"): lambda items, gone: [item for item in items if item != gone],
    "to": _to,
    ("of", "number", "list of T"): lambda size, items: _sets([size], items),
    ("of", "list of number", "list of T"): _sets,
    ("count", "list of flag"): lambda flags: len([flag for flag in flags if flag]),
    ("count", "list of T"): lambda items: len(list(items)),
    "empty": lambda items: not any(True for _ in items),
    ("some", "list of flag"): any,
    ("some", "list of T"): lambda items: any(True for _ in items),
    "all": all,
    "same": _same,
    "sum": _sum,
    ("max", "number", "number"): _of_numbers(max),
    ("min", "number", "number"): _of_numbers(min),
    "max": _best(max),
    "min": _best(min),
    ("first", "list of T"): lambda items: _not_empty(items)[0],
    ("last", "list of T"): lambda items: _not_empty(items)[-1],
    "first_or_none": lambda items: next(iter(items), None),
    "last_or_none": lambda items: next(reversed(items), None),
    "rank": lambda sought, items, keys: min(_places(sought, items, keys), default=None),
    "prize": _prize,
    "first": _first_few,
    "last": _last_few,
    "bottom": _first_few,
    "top": _last_few,
    "item": _item,
    "position": lambda wanted, items: items.index(wanted) + 1 if wanted in items else None,
    "sorted": _sorted,
    "reversed": lambda items: items[::-1],
    "distinct": distinct,
    "grouped": partial(hands.grouped, _rank),
    "sets": partial(hands.sets, _rank),
    "runs": partial(hands.runs, _rank),
    "best_split": hands.best_split,
    "flat": lambda lists: _not_too_long([item for items in lists for item in items]),
}
_OF_THE_WORLD = {
    "roll": lambda world, count, sides=6: world.chance.dice(count, sides),
    "roll_off": _roll_off,
    "random": lambda world, items: _not_empty(items)[world.chance.below(len(items))],
    "shuffled": lambda world, items: world.chance.shuffled(items),
    "next": _next_player,
}
_OF_CELLS = {
    "next": boards.around,
    "distance": boards.distance,
    "path": boards.path,
    "direction": boards.direction,
    "line": boards.line,
    "between": boards.between,
    "lines": boards.lines,
}


def _within(value, low, high):
    return (
        value if value is None else min(max(value, value if low is None else low), math.inf if high is None else high)
    )


def _added_within(value, more, low, high):
    given(value, more)
    return number(_within(value + more, low, high))


def _entry(entries, at):
    given(at)
    return entries[at]


def _with_entry(entries, at, value):
    given(at)
    return [value if place == at else entry for place, entry in enumerate(entries)]


_INNER = {
    definition_of(counters.held_within): lambda _, *args: _within(*args),
    definition_of(counters.added_within): lambda _, *args: _added_within(*args),
    definition_of(counters.entry): lambda _, *args: _entry(*args),
    definition_of(counters.with_entry): lambda _, *args: _with_entry(*args),
    definition_of(counters.with_entry_added): lambda _, entries, at, *args: _with_entry(
        entries, at, _added_within(_entry(entries, at), *args)
    ),
    builtins.LIST: lambda _, *items: list(items),
    builtins.TOP: lambda _, pieces: _not_empty(pieces)[-1],
    builtins.BOTTOM: lambda _, pieces: _not_empty(pieces)[0],
    builtins.TAKE_AWAY: _take_away,
    builtins.HOLDER: _holder,
    builtins.GROWN: tiles.grown,
    builtins.CELL_AT: tiles.cell_at,
    builtins.UP_NEXT: _up_next,
    # A position is kept whole, where the engine keeps its hash.
    builtins.TIMES_IN: lambda _, position, history: history.count(position),
    **dict.fromkeys(
        map(definition_of, (repeats.with_numbers, repeats.with_flags, repeats.with_lists)),
        lambda _, so_far, values: (so_far, values),
    ),
    definition_of(repeats.with_zones): lambda world, so_far, zones, faces: (
        so_far,
        [[faces[piece] if world.is_face_up(piece) else None for piece in zone] for zone in zones],
    ),
}
