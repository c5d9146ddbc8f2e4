"""The table of operators and built-in functions: each one's signature, doc, meaning and emitted code.

In a signature, `T` is any one type, and `cell` is a cell of any one board. In `code`, `{0}` is the first
argument and `S` the state; with no `code`, the compiled rules call `run`. A function of cells is handed the
board's geometry first, and one with `by` is handed the list of keys last.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rulewright.language import values
from rulewright.language.geometry import Geometry


@dataclass(frozen=True)
class Tally:
    """How to work a function out item by item, so that no list need be built. `{r}` is the result."""

    start: str
    step: str
    stop_if: str = ""  # when this holds, take the step and stop


@dataclass(frozen=True, eq=False)
class Builtin:
    name: str
    signature: str
    doc: str = ""
    run: Callable[..., Any] | None = None  # present when the result depends on the arguments alone
    code: str = ""
    tally: Tally | None = None
    chance: bool = False
    grows: bool = False  # the result may overflow
    shapes: tuple[str, ...] = ()  # the boards that it works on, if not all
    beats: str = ""  # for the best item by a key: how a better key compares with the best so far
    on_empty: str = ""  # what to say when the list is empty

    @property
    def params(self) -> list[str]:
        return [param for param in self.signature.split("->")[0].strip().split(", ") if param]

    @property
    def result(self) -> str:
        return self.signature.split("->")[1].strip()


def _arithmetic(sign: str, run: Callable[..., Any], python: str = "") -> Builtin:
    return Builtin(sign, "number, number -> number", run=run, code=f"({{0}} {python or sign} {{1}})", grows=True)


def _comparison(sign: str, run: Callable[..., Any], of: str = "number") -> Builtin:
    return Builtin(sign, f"{of}, {of} -> flag", run=run, code=f"({{0}} {sign} {{1}})")


_STRAIGHT = ("grid", "hex")

# fmt: off
OPERATORS = (
    _arithmetic("+", operator.add),
    Builtin("+", "list of T, list of T -> list of T", run=values.joined),
    Builtin("+", "list of T, T -> list of T", run=lambda items, item: values.joined(items, [item])),
    _arithmetic("-", operator.sub),
    _arithmetic("*", operator.mul),
    _arithmetic("/", operator.floordiv, "//"),
    Builtin("-", "number -> number", run=operator.neg, code="(-{0})", grows=True),
    Builtin("not", "flag -> flag", run=operator.not_, code="(not {0})"),
    _comparison("==", operator.eq, "T"),
    _comparison("!=", operator.ne, "T"),
    _comparison("<", operator.lt),
    _comparison("<=", operator.le),
    _comparison(">", operator.gt),
    _comparison(">=", operator.ge),
    Builtin("in", "T, list of T -> flag", run=lambda item, items: item in items, code="({0} in {1})",
            tally=Tally("False", "{r} = True", "{x} == {0}")),
    Builtin("without", "list of T, list of T -> list of T", run=values.without_items),
    Builtin("without", "list of T, T -> list of T", run=values.without_item),
    Builtin("to", "number, number -> list of number", run=values.numbers),
    Builtin("of", "number, list of T -> list of list of T", run=values.subsets_of_size),
    Builtin("of", "list of number, list of T -> list of list of T", run=values.subsets),
)

FUNCTIONS = (
    Builtin("count", "list of flag -> number", "How many of the conditions hold.",
            sum, tally=Tally("0", "{r} += {x}")),
    Builtin("count", "list of T -> number", "How many items there are.",
            len, "len({0})", Tally("0", "{r} += 1")),
    Builtin("empty", "list of T -> flag", "Whether there is no item.",
            operator.not_, "(not {0})", Tally("True", "{r} = False", "True")),
    Builtin("some", "list of flag -> flag", "Whether any of the conditions holds.",
            any, tally=Tally("False", "{r} = True", "{x}")),
    Builtin("some", "list of T -> flag", "Whether there is an item.",
            bool, "(not not {0})", Tally("False", "{r} = True", "True")),
    Builtin("all", "list of flag -> flag", "Whether all of the conditions hold.",
            all, tally=Tally("True", "{r} = False", "not {x}")),
    Builtin("same", "list of T -> flag", "Whether all items are equal, and none is `none`.", values.same),
    Builtin("sum", "list of number -> number", "The total.", sum, tally=Tally("0", "{r} += {x}"), grows=True),
    Builtin("max", "list of number -> number", "The greatest.", max, on_empty="greatest"),
    Builtin("max", "number, number -> number", "The greater.", max),
    Builtin("max", "list of T, by -> T", "The first item with the greatest key: `max(hand by it.value)`.",
            lambda items, keys: items[keys.index(max(keys))], beats=">", on_empty="greatest"),
    Builtin("min", "list of number -> number", "The least.", min, on_empty="least"),
    Builtin("min", "number, number -> number", "The lesser.", min),
    Builtin("min", "list of T, by -> T", "The first item with the least key.",
            lambda items, keys: items[keys.index(min(keys))], beats="<", on_empty="least"),
    Builtin("abs", "number -> number", "The number without its sign.", abs, grows=True),
    Builtin("remainder", "number, number -> number", "What is left over by `/`.", operator.mod, "({0} % {1})"),
    Builtin("first", "list of T -> T", "The first item. For an ordered zone, write `deck.top` or `deck.bottom`.",
            operator.itemgetter(0), "{0}[0]", on_empty="first"),
    Builtin("first", "list of T, number -> list of T", "The first so many, or all if there are fewer.",
            values.first_few),
    Builtin("last", "list of T -> T", "The last item.", operator.itemgetter(-1), "{0}[-1]", on_empty="last"),
    Builtin("last", "list of T, number -> list of T", "The last so many, or all if there are fewer.",
            values.last_few),
    Builtin("top", "list of T, number -> list of T", "The top so many of an ordered zone, or all if there are fewer.",
            values.last_few),
    Builtin("bottom", "list of T, number -> list of T", "The same, from the bottom.", values.first_few),
    Builtin("item", "list of T, number -> T", "The item at a position, counting from 1.", values.item),
    Builtin("position", "T, list of T -> number", "Where the item first stands, or `none`.", values.position),
    Builtin("sorted", "list of T -> list of T", "In rising order. Words and pieces go in the order written.",
            sorted),
    Builtin("sorted", "list of T, by -> list of T", "In rising order of a key, or of a list of keys.",
            values.sorted_by),
    Builtin("reversed", "list of T -> list of T", "Back to front.", lambda items: items[::-1], "{0}[::-1]"),
    Builtin("distinct", "list of T -> list of T", "Each item once.", values.distinct),
    Builtin("flat", "list of list of T -> list of T", "The lists run together.", values.flat),

    Builtin("roll", "number -> list of number", "That many six-sided dice.",
            code="roll_dice(S, {0}, 6)", chance=True),
    Builtin("roll", "number, number -> list of number", "That many dice, with that many sides.",
            code="roll_dice(S, {0}, {1})", chance=True),
    Builtin("roll_off", "list of player -> player", "Each rolls a die, again on a tie. The highest wins.",
            code="roll_off(S, {0})", chance=True, on_empty="winner"),
    Builtin("random", "list of T -> T", "One item, by chance, as if pointed at in plain sight.",
            code="pick(S, {0}, {type})", chance=True, on_empty="random item"),
    Builtin("shuffled", "list of T -> list of T", "The items in a random order. Pieces are shuffled in a zone.",
            code="shuffled(S, {0}, {type})", chance=True),

    Builtin("next", "player -> player", "The next player still in, in turn order.", code="seat_after(S, {0}, 1)"),
    Builtin("next", "player, number -> player", "That many on; back, if negative.", code="seat_after(S, {0}, {1})"),
    Builtin("next", "cell -> cell", "The next cell clockwise.", Geometry.around, shapes=("ring",)),
    Builtin("next", "cell, number -> cell", "That many on; back, if negative.", Geometry.around, shapes=("ring",)),
    Builtin("next", "cell, direction -> cell", "The neighbour that way, or `none`.",
            lambda board, cell, way: board.toward[cell][way], "{0}.toward[{1}][{2}]", shapes=_STRAIGHT),
    Builtin("distance", "cell, cell -> number", "The fewest paths from one to the other, or `none`.",
            Geometry.distance),
    Builtin("path", "cell, cell -> path", "The path that joins two cells, with its fields, or `none`.",
            lambda board, a, b: board.path_number.get((a, b))),
    Builtin("direction", "cell, cell -> direction", "The straight way from one to the other, or `none`.",
            Geometry.direction, shapes=_STRAIGHT),
    Builtin("line", "cell, direction -> list of cell", "The cells from there to the edge, nearest first.",
            Geometry.line, shapes=_STRAIGHT),
    Builtin("between", "cell, cell -> list of cell", "The cells between two that are in line.",
            Geometry.between, shapes=_STRAIGHT),
    Builtin("lines", "list of cell, number -> list of list of cell", "Each straight run of that many of the cells.",
            Geometry.lines, shapes=_STRAIGHT),
)
# fmt: on

# These take the name of something rather than a value, so the checker handles each by itself.
SPECIAL_FORMS = {
    "can": ("action -> flag", "Whether `me` has a legal move of that action or group: `can(play)`."),
    "seat": ("number -> player", "The player in that seat, counting from 1."),
}

OVERLOADS: dict[str, list[Builtin]] = {}
for _builtin in OPERATORS + FUNCTIONS:
    OVERLOADS.setdefault(_builtin.name, []).append(_builtin)


def builtin(name: str, *params: str) -> Builtin:
    """The form with those parameters, or else the last form."""
    return next((form for form in OVERLOADS[name] if form.params == list(params)), OVERLOADS[name][-1])


# What fields and names of the language turn into.
LIST = Builtin("list", "", run=lambda *items: list(items), code="[{all}]")
TOP = Builtin("top", "", run=operator.itemgetter(-1), code="{0}[-1]", on_empty="top")
BOTTOM = Builtin("bottom", "", run=operator.itemgetter(0), code="{0}[0]", on_empty="bottom")
TAKE_AWAY = Builtin("without", "", run=values.taken_away)
HOLDER = Builtin("holder", "", code="holder(S, {0})")
UP_NEXT = Builtin("up_next", "", code="up_next(S)")
