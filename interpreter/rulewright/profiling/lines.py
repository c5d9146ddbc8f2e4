"""The lines of a ruleset that can take time, each with its name in the designer's own terms."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from rulewright.model import ir
from rulewright.model.ruleset import Ruleset
from rulewright.problems import SourceFile, Span
from rulewright.source.nodes import Map, Node, Scalar, Seq

Path = tuple[str, ...]  # the keys that lead to a value in the merged rules
_OF_ROWS = ("actions", "effects", "formulas", "rules")
_NAMED = (*_OF_ROWS, "phases", "groups", "endings", "invariants", "measures", "personas", "counters", "zones")
_STEPS = ("do", "then", "else")


class LinePart(StrEnum):
    """What a line is to the definition that it is in."""

    WHOLE = auto()  # its name, or all that it says
    REQUIREMENT = auto()
    CHOICE = auto()
    STEP = auto()
    KEY = auto()  # such as a rule's `if`


@dataclass(frozen=True, eq=False)
class RuleLine:
    """One condition, step or other value as it was written. Several can share a line of their file, as cells do."""

    span: Span
    text: str
    kind: str  # of its definition: `action`, `formula`, `standing` and so on, or for a row the component's name
    name: str
    part: LinePart
    key: str  # the requirement's or the choice's name, or else the key that it is the value of

    @property
    def definition(self) -> str:
        return f"{self.kind} `{self.name}`" if self.name else f"`{self.kind}`"

    @property
    def title(self) -> str:
        if self.part is LinePart.WHOLE:
            return f"{self.definition}, listing its moves" if self.kind == "action" else self.definition
        if self.part is LinePart.STEP:
            return f"{self.definition}, {f'`{self.key}` step' if self.key else 'a step'}"
        return f"{self.definition}, {'' if self.part is LinePart.KEY else f'{self.part} '}`{self.key}`"


class RuleLines:
    """Numbers them, and finds the one that a span is in."""

    def __init__(self, document: Map, ruleset: Ruleset) -> None:
        self.all: list[RuleLine] = []
        self._by_file: dict[SourceFile, dict[int, tuple[int, int]]] = defaultdict(dict)  # start: end and number
        for section in (*_NAMED, "components", "standing"):
            if (node := document.get(section)) is not None:
                self._add(node, (section,), document.keys.get(section))
        self._sort()
        self._split_cells(ruleset)
        self._sort()

    def _sort(self) -> None:
        self._starts = {file: sorted(found) for file, found in self._by_file.items()}

    def number_at(self, span: Span) -> int | None:
        starts = self._starts.get(span.file, [])
        if not (at := bisect_right(starts, span.start)):
            return None
        end, number = self._by_file[span.file][starts[at - 1]]
        return number if span.start < end else None

    def _add(self, node: Node, path: Path, key: Scalar | None) -> None:
        """A key is a line too, as a choice, an offer or a definition is known by its key's place."""
        spans = [one.span for one in (node if isinstance(node, Scalar) else None, key) if one]
        if spans and (named := _named(path)):
            self.all.append(RuleLine(spans[0], _text_of(node, key), *named))
            for span in spans:
                self._by_file[span.file].setdefault(span.start, (span.end, len(self.all) - 1))
        for inner, inner_path, inner_key in _inside(node, path):
            self._add(inner, inner_path, inner_key)

    def _split_cells(self, ruleset: Ruleset) -> None:
        """A piece's steps may be written in one cell, with semicolons between them."""
        printed = (step for effect in ruleset.effects.values() if "." in effect.name for step in effect.steps)
        cells: dict[int, dict[Span, None]] = defaultdict(dict)
        for step in ir.walk(*printed):
            if isinstance(step, ir.Step) and (number := self.number_at(step.span)) is not None:
                cells[number][step.span] = None
        for number, spans in cells.items():
            for span in spans if ";" in self.all[number].text else ():
                self._by_file[span.file][span.start] = span.end, len(self.all)
                self.all.append(replace(self.all[number], span=span, text=span.text))


def _inside(node: Node, path: Path) -> Iterator[tuple[Node, Path, Scalar | None]]:
    if isinstance(node, Map):
        yield from ((value, (*path, name), node.keys.get(name)) for name, value in node.entries.items())
    elif isinstance(node, Seq):
        yield from ((item, path, None) for item in node.items)


def _named(path: Path) -> tuple[str, str, LinePart, str] | None:
    """The kind and the name of the definition, then the part and its key."""
    match path:
        case ("standing", *rest):
            kind, name = "standing", ""
        case ("components", component, "table" | "product" | "rows_with" | "fields" as where, *rest):
            owners = 2 if where in ("product", "rows_with") else 1  # a field comes before each of its values
            if len(rest) <= owners:
                return None
            kind, name, rest = component, rest[owners - 1], rest[owners:]
            if rest[0] in _OF_ROWS:
                return _named(tuple(rest))
        case (section, name, *rest) if section in _NAMED:
            kind = section.removesuffix("s")
        case _:
            return None
    match rest:
        case [*_, "requires", key] | [*_, "requires", key, "that"]:
            return kind, name, LinePart.REQUIREMENT, key
        case [*_, "choose", key]:
            return kind, name, LinePart.CHOICE, key
        case [] | ["is" | "that"]:
            return kind, name, LinePart.WHOLE, ""
    if any(key in _STEPS for key in rest):
        return kind, name, LinePart.STEP, "" if rest[-1] in _STEPS else rest[-1]
    return kind, name, LinePart.KEY, rest[-1]


def _text_of(node: Node, key: Scalar | None) -> str:
    """On one line. For what has parts of its own, it is only the key."""
    items = node.items if isinstance(node, Seq) else [node]
    texts = [" ".join(item.text.split()) for item in items if isinstance(item, Scalar)]
    return ", ".join(texts) or f"{key.text if key else ''}:"
