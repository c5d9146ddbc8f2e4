"""Collects the lines of one generated function, remembering which part of the rules each stretch came from.

Only integers and names made here reach the source: no text of a ruleset does, so none can be read as Python.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.language import slots
from rulewright.model import ir
from rulewright.problems import NOWHERE, Span

_LITERAL = re.compile(r"True|False|None|[0-9]+|\(-[0-9]+\)")
MARKS = re.compile("\x01([0-9]+)\x02|\x03")
# A stretch of code that might cost more than this many simple operations pays for itself in fuel.
_UNPAID_COST = 20_000
_COST_PER_FUEL = 50


class Bound(NamedTuple):
    """Where a local's value is, and inside how many loops it last changed."""

    code: str
    level: int


Env = dict[ir.Local, Bound]


class Mark(NamedTuple):
    part: ir.Part | None
    env: Env
    inlined: tuple[tuple[str, Span], ...]  # the formulas and actions whose code was copied in to get here


@dataclass
class Line:
    indent: int
    text: str
    span: Span
    mark: Mark  # for what fails outside any marked stretch


class Kept(NamedTuple):
    """Values that are worked out once for a stretch of code in which they can't change."""

    forget: Line  # sets them to None, just before that stretch
    names: dict[object, str]


@dataclass
class Function:
    name: str
    title: str
    lines: list[Line] = field(default_factory=list)
    cost: int = 1


def is_literal(code: str) -> bool:
    return bool(_LITERAL.fullmatch(code))


class Writer:
    def __init__(self, function: Function, params: list[str], span: Span) -> None:
        self.function = function
        self.lines = function.lines
        self.span = span
        self.env: Env = {}
        self.inlined: tuple[tuple[str, Span], ...] = ()
        self.indent = 0
        self.cost = 0
        self.loops: list[Kept] = []  # for each open loop that changes nothing
        self._temps = 0
        self.line(f"def {function.name}({', '.join(['S', *params])}):")
        self.indent = 1
        self._entry_fee = self.line("")

    def finish(self) -> None:
        if not any(line.text for line in self.lines[1:]):
            self.line("pass")
        if self.cost > _UNPAID_COST:
            self._entry_fee.text = pay(str(_UNPAID_COST // _COST_PER_FUEL))
            self.cost = 1
        self.function.cost = self.cost

    def line(self, text: str) -> Line:
        self.cost += 1
        self.lines.append(Line(self.indent, text, self.span, Mark(None, self.env, self.inlined)))
        return self.lines[-1]

    @property
    def last_line(self) -> str:
        """What was last written, if it is in the same block as what comes next."""
        return self.lines[-1].text if self.lines and self.lines[-1].indent == self.indent else ""

    def temp(self) -> str:
        self._temps += 1
        return f"t{self._temps}"

    def keep(self, code: str) -> str:
        """A name for the value, so that it is worked out once."""
        if code.isalnum():
            return code
        name = self.temp()
        self.line(f"{name} = {code}")
        return name

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.line(header)
        start = len(self.lines)
        self.indent += 1
        yield
        if not any(line.text for line in self.lines[start:]):
            self.line("pass")
        self.indent -= 1

    def either(self, condition: str, then: Callable[[], object], otherwise: Callable[[], object]) -> None:
        """An `if` and its `else`, less what can't happen or does nothing."""
        if condition in ("True", "False"):
            (then if condition == "True" else otherwise)()
            return
        with self.aside() as then_lines:
            then()
        with self.aside() as other_lines:
            otherwise()
        if not any(line.text for line in then_lines):
            condition, then_lines, other_lines = f"(not {condition})", other_lines, []
        with self.block(f"if {condition}:"):
            self.lines += then_lines
        if any(line.text for line in other_lines):
            with self.block("else:"):
                self.lines += other_lines

    @contextmanager
    def aside(self) -> Iterator[list[Line]]:
        """Lines written inside are indented one further and held back, for the caller to place."""
        held: list[Line] = []
        lines, self.lines = self.lines, held
        self.indent += 1
        yield held
        self.indent -= 1
        self.lines = lines

    @contextmanager
    def loop(self, item: str, source: str, longest: int, pure: bool) -> Iterator[None]:
        fetch, fee, caches = self.line(""), self.line(""), self.line("")
        before = self.cost
        self.loops += [Kept(caches, {})] * pure
        header = len(self.lines)
        with self.block(f"for {item} in {source}:"):
            yield
        del self.loops[len(self.loops) - pure :]
        body = self.cost - before
        self.cost = before + body * longest
        if body * longest > _UNPAID_COST:
            name = self.temp()
            fetch.text, self.lines[header].text = f"{name} = {source}", f"for {item} in {name}:"
            fee.text = pay(f"len({name}) * {1 + body // _COST_PER_FUEL}")
            self.cost = before

    @contextmanager
    def endless_loop(self) -> Iterator[None]:
        with self.block("while True:"):
            fee, before = self.line(""), self.cost
            yield
        if self.cost - before > 10 * _COST_PER_FUEL:
            fee.text = pay(str(min(self.cost - before, _UNPAID_COST) // _COST_PER_FUEL))
        self.cost = before


def copying(length: int) -> int:
    """The cost of copying that many slots."""
    return length // 4


def pay(amount: str) -> str:
    return f"S[{slots.FUEL}] -= {amount}; S[{slots.FUEL}] < 0 and exhausted()"


def innermost_mark(text: str, column: int | None, end: int | None) -> int | None:
    """The tightest marked stretch of a line that holds those columns of its finished form."""
    opened: list[tuple[int, int]] = []
    removed = 0
    for found in MARKS.finditer(text):
        at = found.start() - removed
        removed += len(found[0])
        if found[1]:
            opened.append((int(found[1]), at))
            continue
        number, start = opened.pop()
        if column is None or end is None or (start <= column and end <= at):
            return number
    return None


def placed(span: Span, otherwise: Span) -> Span:
    return otherwise if span is NOWHERE else span
