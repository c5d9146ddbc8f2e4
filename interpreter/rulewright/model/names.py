"""The names that a ruleset declares, and what is in scope at a point in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulewright.language import syntax
from rulewright.language.types import FLAG, NUMBER, PLAYER, TEXT, UNKNOWN, Type, goods_of, list_of, zone_of
from rulewright.model.ability_registry import Registry
from rulewright.model.box import Box
from rulewright.model.folding import Budgets
from rulewright.model.ir import Local
from rulewright.model.recorder import Namespace, Recorder
from rulewright.model.recovery import is_heard
from rulewright.model.ruleset import Board, Counter, Option, Picture, Piece, Printed, Tiles, Zone
from rulewright.model.scope import Scope as Scope
from rulewright.problems import Problems, Span, suggest
from rulewright.source.nodes import Node, Scalar
from rulewright.source.part_hints import part_asked_for, part_hint
from rulewright.spelling import amounts

Member = Printed | Zone | Counter


class OwnedCell(NamedTuple):
    """A cell of a board that is `per` player. Its label is such as `seat2_a1`."""

    owner: int
    name: str  # on its own board: `a1`
    spoken: str  # `Seat 2's a1`


@dataclass(eq=False)
class Domain:
    """All the values of a type of player, piece, cell, path or word."""

    type: Type
    labels: dict[int, str] = field(default_factory=dict)
    by_name: dict[str, int] = field(default_factory=dict)
    members: dict[str, Member] = field(default_factory=dict)
    closed: bool = False  # rows may not bring new words
    other_names: dict[int, list[str]] = field(default_factory=dict)  # of parts of boards; `by_name` has them too
    owned: dict[int, OwnedCell] = field(default_factory=dict)

    def add(self, name: str) -> int:
        value = self.by_name.setdefault(name, len(self.by_name))
        self.labels[value] = name
        return value

    @property
    def values(self) -> list[int]:
        return list(self.labels)


@dataclass(eq=False)
class Signature:
    """How a formula, effect, action or group is called."""

    kind: str  # formula, effect, action or group
    name: str
    span: Span
    takes: tuple[Local, ...]
    gives: Callable[[Span], Type] = lambda _: UNKNOWN
    actions: tuple[str, ...] = ()  # what offering it offers


class Names:
    """The symbol table: all that the ruleset declares, filled in as it is checked."""

    def __init__(self, problems: Problems, seats: int, recorder: Recorder | None = None) -> None:
        self.problems = self._own_problems = problems
        self.recorder = recorder or Recorder()
        self.budgets = Budgets()
        self.asked: list[Local] = []  # the first choice of each question, which names its moves
        self.tables: dict[Hashable, list[Any]] = {}  # long constants, which all of their uses share
        self.seats = seats
        self.types: dict[str, Type] = {"number": NUMBER, "flag": FLAG, "player": PLAYER}
        self.domains = {PLAYER: Domain(PLAYER, {seat: f"Seat {seat + 1}" for seat in range(seats)})}
        self.values: dict[str, Option | Board | Zone | Counter] = {}
        self.signatures: dict[str, Signature] = {}
        self.boards: dict[str, Board] = {}
        self.zones: dict[str, Zone] = {}
        self.pieces: list[Piece] = []
        self.copies: dict[str, list[int]] = {}  # pieces by label
        self.goods: set[Type] = set()  # the sets of words that are used as goods
        self.members: dict[str, tuple[str, ...]] = {}  # the rows of each component that is part of a family
        self.fields_of_members: dict[tuple[Type, str], list[str]] = {}  # by family and field, those that have it
        self.named_after: set[tuple[Type, str]] = set()  # the rows that `one_for_each` named after a cell or a word
        self.box = Box()
        self.abilities = Registry()
        self.tile = ""  # the component that has a terrain
        self.tiles: Tiles | None = None
        self.colours: dict[str, str] = {}  # as the ruleset gives them, by name in lower case
        self.pictures: list[Picture] | None = None  # by shape, in a game that has any
        self.automata: dict[int, str] = {}  # their names, by player
        self.teams: tuple[int, ...] | None = None
        self.phases: dict[str, range] = {}
        self.endings: list[str] = []
        self.chosen_by: dict[str, str] = {}  # an action for each name of a choice, for hints
        self.in_play: set[str] = set()  # names that mean nothing until play begins
        self.broken: set[str] = set()  # names whose declarations have errors: their uses are let pass
        self.used: set[str | Local] = set()
        self.size = 0
        self.turns_pieces = False
        self.puts_players_out = False
        self.sets_turn_order = False
        self.sealed = False  # the layout of a state is settled, so later steps can't add to it

    @contextmanager
    def reporting_to(self, problems: Problems) -> Iterator[Problems]:
        usual, self.problems = self.problems, problems
        if self.sealed and usual is self._own_problems:  # each position, scenario or question starts afresh
            self.budgets = Budgets()
        try:
            yield problems
        finally:
            self.problems = usual

    def all_values(self, type_: Type) -> list[int]:
        """The values of a type so far. All who ask get the same list."""
        domain = self.domains[type_]
        if (key := (type_, len(domain.labels))) not in self.tables:
            self.tables[key] = domain.values
        return self.tables[key]

    def part_of(self, board: str, shape: str) -> Board | None:
        """The board of another's corners, edges or paths."""
        return next((one for one in self.boards.values() if (one.part_of, one.shape) == (board, shape)), None)

    def owned_cell(self, type_: Type | None, value: Any) -> OwnedCell | None:
        return self.domains[type_].owned.get(value) if type_ and type_.kind == "cell" else None

    def hint_of_missing_part(self, word: str, board: str = "") -> str:
        """For a word that asks for corners, edges or paths that have no board: of that one, or else of any."""
        shape, near = part_asked_for(word), self.boards.get(board)
        for whole in [self.boards[near.part_of or board]] if near else self.boards.values():
            has_them = whole.geometry.paths if shape == "paths" else shape and whole.shape in ("grid", "hex")
            if has_them and not whole.part_of and not self.part_of(whole.name, shape):
                return part_hint(word, whole.name)
        return ""

    def is_usable(self, key: Scalar, what: str, as_word: bool = False) -> bool:
        """Whether an expression could say this name. Words may be numbers, `none`, `true` or `false`."""
        name = key.text
        if not syntax.is_name(name):
            mended = "_".join("".join(c if syntax.is_name(c) else " " for c in name).split())
            hint = f"Use only letters, digits and `_`{f', as in `{mended}`' * bool(mended)}."
            if name.startswith("every "):
                hint = f"For a piece for each of them, write `one_for_each: {name.removeprefix('every ')}`."
            self.problems.error(key.span, "bad-name", f"`{name}` can't be the name of {what}.", hint)
        elif as_word and name in ("none", "true", "false"):
            return True
        elif name in syntax.RESERVED or (not as_word and name.isdigit()):
            reason = "a number" if name.isdigit() else "a reserved word"
            message = f"`{name}` can't be the name of {what}, because it is {reason}."
            self.problems.error(key.span, "bad-name", message, "Choose another name.")
        else:
            return True
        self.broken.add(name)
        return False

    def clash(self, key: Scalar, other: str) -> None:
        self.broken.add(key.text)
        self.problems.error(key.span, "name-taken", f"`{key.text}` already names {other}.", "Rename one of them.")

    def add_type(self, key: Scalar, kind: str) -> Domain:
        type_ = Type(kind, key.text)
        self.is_usable(key, "a type")
        self.recorder.declare(key, Namespace.TYPE)
        if key.text in self.types:
            self.clash(key, "a type")
        else:
            self.types[key.text] = type_
        return self.domains.setdefault(type_, Domain(type_))

    def add_value(self, key: Scalar, value: Option | Board | Zone | Counter) -> None:
        if self.is_usable(key, f"this {type(value).__name__.lower()}"):
            if other := self.values.get(key.text):
                self.clash(key, f"the {type(other).__name__.lower()} at {other.span}")
            else:
                self.values[key.text] = value

    def add_member(self, owner: Type, key: Scalar, member: Member) -> None:
        members = self.domains[owner].members
        if self.is_usable(key, "a field"):
            other = members.get(key.text)
            if other and (isinstance(other, Zone) or not other.built_in):
                self.clash(key, f"something that {owner.phrase} has, at {other.span}")
            else:
                members[key.text] = member

    def read_type(self, node: Node | None) -> Type:
        """A type as written: `number`, `list of card`, `circle or none`."""
        if not isinstance(node, Scalar):
            return UNKNOWN
        words = node.text.split()
        if words[-2:] == ["or", "none"]:
            del words[-2:]
        wrappers: list[str] = []
        while words[1:2] == ["of"] and words[0] in ("list", "zone", "goods") and len(wrappers) < 5:
            wrappers.append(words[0])
            del words[:2]
        name = " ".join(words)
        type_ = self.types.get(name)
        if type_ and self.recorder.is_on:
            written = list(re.finditer(r"\S+", node.text))[2 * len(wrappers)]
            self.recorder.refer(Scalar(name, node.part(*written.span())), Namespace.TYPE)
        if type_ is None and name == "goods":
            sets = [other for other, found in self.types.items() if found.kind == "word"]
            hint = f"Name a set of `words`, as in `goods of {sets[0] if sets else 'resource'}`."
            self.problems.error(node.span, "unknown-type", "This doesn't say which goods.", hint)
            return UNKNOWN
        if type_ is None and name == "text":  # a ruleset's own type of that name hides this one
            type_ = TEXT
        if type_ is None:
            if name not in self.broken:
                forms = ("{}", "list of {}", "zone of {}", "{} or none")
                known = [form.format(item) for form in forms for item in self.types]
                known += (f"goods of {item}" for item, found in self.types.items() if found.kind == "word")
                hint = suggest(name, known, suggest(name, self.types) or "Name a component, a board or a set of words.")
                at = max(node.text.rfind(name), 0)
                span = node.part(at, at + len(name))
                self.problems.error(span, "unknown-type", f"There is no type called `{name}`.", hint)
            return UNKNOWN
        for wrapper in reversed(wrappers):
            if wrapper == "zone" and type_.kind != "piece":
                message = f"A zone holds pieces, but this says {type_.phrase}."
                self.problems.error(node.span, "wrong-type", message, "Name a component, or write `list of`.")
                return UNKNOWN
            if wrapper == "goods" and type_.kind != "word":
                message = f"Goods are counted by a set of words, but this says {type_.phrase}."
                self.problems.error(node.span, "wrong-type", message, "Name one from `words`, or write `list of`.")
                return UNKNOWN
            if wrapper == "goods":
                self.goods.add(type_)
            type_ = {"zone": zone_of, "goods": goods_of, "list": list_of}[wrapper](type_)
        return type_

    def find(
        self,
        key: Scalar | syntax.Name,
        known: Any,
        what: str,
        namespace: Namespace | None = None,
        owner: Type | None = None,
    ) -> bool:
        """Whether the name is among the known ones. If not, that is reported. A `namespace` makes it a reference."""
        if namespace:
            self.recorder.refer(key, namespace, owner)
        if key.text in known:
            return True
        if key.text not in self.broken and is_heard(self.problems):
            message = f"There is no {what} called `{key.text}`."
            otherwise = self.hint_of_missing_part(key.text) if namespace is Namespace.TYPE else ""
            self.problems.error(key.span, "unknown-name", message, suggest(key.text, known, otherwise))
        return False

    def refer_to_zone(self, name: Scalar | syntax.Name) -> None:
        """Where a zone is named with no owner before it."""
        per = self.zones[name.text].per
        self.recorder.refer(name, Namespace.MEMBER if per else Namespace.VALUE, per)

    def entries(self, type_: Type, values: list[Any]) -> dict[str, Any]:
        """Those of a counter per two things that are not blank, by the name of the second."""
        labels = self.domains[self.types[type_.per]].labels.values()
        is_amount = type_.item in (NUMBER, FLAG) and not type_.has_gaps
        return {at: one for at, one in zip(labels, values, strict=False) if one or not (is_amount or one is None)}

    def as_printed(self, type_: Type, value: Any) -> str:
        """A cell's field. On a player's board, one that leads to a cell is printed alike on every copy."""
        if value and type_.kind == "list" and self.owned_cell(type_.item, 0):
            return ", ".join(self.as_printed(type_.item, item) for item in value)
        owned = self.owned_cell(type_, value)
        return owned.name if owned else self.show(type_, value)

    def show(self, type_: Type, value: Any) -> str:
        """A value in words, with no regard for secrets."""
        if value is None:
            return "none"
        if type_.per:
            entries = self.entries(type_, value).items()
            return (
                ", ".join(f"{at} {self.show(type_.item, one)}".removesuffix(" true") for at, one in entries)
                or "nothing"
            )
        if type_.is_goods:
            return amounts(self.show(type_.item, good) for good in value) or "nothing"
        if type_.kind == "list" and type_.item.kind == "list":
            return ", ".join(f"[{self.show(type_.item, item) if item else ''}]" for item in value) or "nothing"
        if type_.kind == "list":
            return ", ".join(self.show(type_.item, item) for item in value) or "nothing"
        if type_ == FLAG:
            return "true" if value else "false"
        domain = self.domains.get(type_)
        return domain.labels[value] if domain else str(value)
