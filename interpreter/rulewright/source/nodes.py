"""YAML data that remembers where it was written.

Every scalar stays text, because the reader knows what type is due and YAML can only guess. The accessors of
`Map` never fail: what is missing or has the wrong shape reads as absent, since the schema check reports it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulewright.problems import Span

FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,18})(\.0*)?")


@dataclass(frozen=True, eq=False)
class Scalar:
    """One value, as text."""

    text: str  # in Unicode's composed form (NFC)
    span: Span

    @property
    def flag(self) -> bool | None:
        return FLAGS.get(self.text.strip().lower())

    @property
    def number(self) -> int | None:
        match = _WHOLE_NUMBER.fullmatch(self.text.strip())
        return int(match[1]) if match else None

    def part(self, start: int, end: int) -> Span:
        """Where `text[start:end]` was written, allowing for quotes, escapes and folded lines."""
        file, first, last = self.span
        if last - first == len(self.text):
            return Span(file, first + start, first + max(end, start + 1))
        offsets = []
        at = first
        if file.text[first : first + 1] in ("|", ">"):
            at = max(first, file.text.find("\n", first, last))
        elif file.text[first : first + 1] in ("'", '"'):
            at += 1
        for letter in self.text[: max(end, start + 1)]:
            found = at if letter.isspace() else file.text.find(letter, at, last)
            if found < 0 or file.text[at:found].strip().isalnum():
                found = at  # an escape, or a letter that was written in decomposed form
            offsets.append(min(found, last))
            at = found + (not letter.isspace())
        if start >= len(offsets):
            return Span(file, min(at, last), min(at, last) + 1)
        return Span(file, offsets[start], offsets[-1] + 1)


@dataclass(eq=False)
class Seq:
    """A YAML list."""

    items: list[Node]
    span: Span


@dataclass(eq=False)
class Map:
    """Keys with values, in the order written."""

    entries: dict[str, Node]
    span: Span
    keys: dict[str, Scalar] = field(default_factory=dict)  # each key as it was written
    repeated: tuple[Scalar, ...] = ()  # other places where a key was written, if one entry was laid over another

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def get(self, key: str) -> Node | None:
        return self.entries.get(key)

    def put(self, key: Scalar, value: Node) -> None:
        self.entries[key.text] = value
        self.keys.setdefault(key.text, key)

    def pairs(self) -> Iterator[tuple[Scalar, Node]]:
        return ((self.keys[key], value) for key, value in self.entries.items())

    def scalar(self, key: str) -> Scalar | None:
        value = self.entries.get(key)
        return value if isinstance(value, Scalar) else None

    def text(self, key: str, default: str = "") -> str:
        value = self.scalar(key)
        return value.text.strip() if value else default

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.scalar(key)
        return default if value is None or value.flag is None else value.flag

    def map(self, key: str) -> Map:
        return as_map(self.entries.get(key, self.keys.get(key, Scalar("", self.span))))

    def list(self, key: str) -> list[Node]:
        """The items under a key, where one item may stand for a list of one."""
        value = self.entries.get(key)
        if value is None or isinstance(value, Broken) or (isinstance(value, Scalar) and not value.text):
            return []
        return value.items if isinstance(value, Seq) else [value]

    def scalars(self, key: str) -> Iterator[Scalar]:
        return (item for item in self.list(key) if isinstance(item, Scalar))


@dataclass(frozen=True, eq=False)
class Broken:
    """Stands where a value could not be read. Its problem is reported, so later checks keep quiet."""

    span: Span


Node = Scalar | Seq | Map | Broken


def as_map(node: Node) -> Map:
    return node if isinstance(node, Map) else Map({}, node.span)
