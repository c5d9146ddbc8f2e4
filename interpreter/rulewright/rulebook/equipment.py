"""The rulebook's account of the pieces, and of the zones and counters on the table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from rulewright import limits
from rulewright.language.types import FLAG, NUMBER, PLAYER, SHAPE, STEPS, TEAM, Type
from rulewright.model.names import Names
from rulewright.model.ruleset import Component, Counter, Printed, Row, Ruleset, Stored, Zone
from rulewright.rulebook.book import BookEntry, BookTable, Bullet, run_on
from rulewright.rulebook.products import Facts, find_product, run_of
from rulewright.rulebook.steps import StepReader
from rulewright.rulebook.words import a, counted, heading, quoted, title
from rulewright.rulebook.written import Written
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.wording import spaced
from rulewright.source.nodes import Node, Scalar, Seq, as_map
from rulewright.spelling import listing

_WHO_LOOKS = {
    "holder": "Only its holder may look",
    "team": "Only its holder's team may look",
    "others": "Everyone but its holder may look",
    "nobody": "Nobody may look",
}
_WHO_LOOKS_AT_YOURS = {
    "holder": "Only you may look at yours",
    "team": "Only your team may look at yours",
    "others": "Everyone but you may look at yours",
    "nobody": "Nobody may look",
}
_ABOUT_TILES = (
    "A tile's edges are listed clockwise from the north. Those that read alike are joined across it, as one feature. "
    "Its heading is the way that its first side points."
)
_ABOUT_SHAPES = "A shape is given row by row, with a stroke between rows: X is a square, and a dot is a gap."

_DOES = "What it does"


def printed_value(names: Names, type_: Type, value: Any) -> str:
    """In words, or nothing where the field is left blank."""
    if value is None or value is False or value == []:
        return ""
    if type_ == FLAG:
        return "yes"
    return value if isinstance(value, str) else spaced(names.as_printed(type_, value))


def explained(fields: Iterable[Printed]) -> list[Bullet]:
    return [Bullet(f"{heading(field.name)}: {field.text}") for field in fields if field.text]


class Equipment:
    """Makes the entries for components, zones and counters."""

    def __init__(self, checked_game: CheckedGame, written: Written, reader: StepReader) -> None:
        self.names, self.ruleset, self.written, self.reader = checked_game.names, checked_game.ruleset, written, reader
        self._steps_by_line: dict[tuple[Printed, str], list[Bullet]] = {}

    def components(self) -> Iterator[BookEntry]:
        for component in self.ruleset.components.values():
            box = self.names.box
            if rows := [row for row in component.rows.values() if row.copies or box.in_play(component.name, row.name)]:
                yield self._component(component, rows)

    def facts(self, component: Component, row: Row) -> Facts:
        """A row's printed fields, but for those that only repeat its name, and hidden ones that its text tells."""
        facts = {}
        for field in component.fields.values():
            if field.type != STEPS and not (field.layout == "hidden" and row.text):
                facts[field.name] = printed_value(self.names, field.type, row.values[field.name])
        if (tiles := self.ruleset.tiles) and tiles.component == component.name and "edges" in facts:
            named = {edge: feature.name for feature in tiles.faces[row.name] for edge in feature.edges}
            facts["edges"] = ", ".join(spaced(named[edge]) for edge in sorted(named))
        return {name: value for name, value in facts.items() if value and value != spaced(row.name)}

    def words(self, component: Component, row: Row) -> str:
        """What a row says: its own text, and its steps where it has no text or they have changed."""
        fields = {name: field for name, field in component.fields.items() if field.type == STEPS}
        path = ("components", component.name, "table", row.name)
        if row.text and not (fields and self.written.outruns_text(path, fields)):
            return row.text
        steps = {
            name: self.reader.abilities(_listed(row.values[name]))
            if f"{component.name}.{name}" in self.names.abilities.fields
            else self._steps(field, row.values[name])
            for name, field in fields.items()
        }
        said = " ".join(f"{title(name)}: {run_on(points)}" for name, points in steps.items() if points)
        return f"{row.text} As changed: {said or 'It does nothing.'}" if row.text else said

    def _steps(self, field: Printed, node: Node | None) -> list[Bullet]:
        if not isinstance(node, Scalar):
            return self.reader.steps(_listed(node))
        # Of the rows that have the same line, only the first is checked, so only that one has types to go by.
        if (field, node.text) not in self._steps_by_line:
            first = (other for other in field.values if isinstance(other, Scalar) and other.text == node.text)
            self._steps_by_line[field, node.text] = self.reader.steps([next(first, node)])
        return self._steps_by_line[field, node.text]

    def _component(self, component: Component, rows: list[Row]) -> BookEntry:
        mark = self.written.mark(("components", component.name))
        facts = {row.name: self.facts(component, row) for row in rows}
        remarks = {row.name: self._remarks(component, row, mark) for row in rows}
        points = [Bullet(f"Each has {counted(component.sides, 'side')}.")] if component.sides else []
        if component.name == self.names.tile:
            points.append(Bullet(_ABOUT_TILES))
        if self.ruleset.pictures and any(field.type.leaf == SHAPE for field in component.fields.values()):
            points.append(Bullet(_ABOUT_SHAPES))
        shown = {name for fact in facts.values() for name in fact}
        points += explained(field for field in component.fields.values() if field.name in shown)

        tables = []
        plain = {name: fact for name, fact in facts.items() if not remarks[name]}
        is_pool = component.name == self.names.box.pool
        if product := None if is_pool else find_product(plain, {row.name: row.copies for row in rows}):
            points.append(Bullet(product.summary))
            tables += product.tables
        rest = [row for row in rows if not product or row.name not in product.rows]
        table = _rows_table(component, rest, facts, remarks, is_pool)
        if is_pool:
            return BookEntry(
                f"The {counted(len(rows), component.name)} of the game", component.text, points, mark, [table]
            )
        if len(table.headings) == 1 and len(component.rows) > 1:
            names = [row.title for row in rest]
            points.append(Bullet(f"{'There is also' if product else 'There is'} one of each: {run_of(names)}."))
        elif rest and (len(component.rows) > 1 or set(table.headings[1:]) - {"Copies"}):
            tables.append(table)

        count = counted(sum(row.copies for row in rows), component.name)
        return BookEntry(
            f"{count} for each player" if component.per_player else count, component.text, points, mark, tables
        )

    def _remarks(self, component: Component, row: Row, usual_mark: str) -> str:
        words, mark = self.words(component, row), self.written.mark(("components", component.name, "table", row.name))
        return f"{words} [{mark}]".lstrip() if mark not in ("", usual_mark) else words

    def keywords(self) -> Iterator[BookEntry]:
        for component, rules in self.names.abilities.components.items():
            for keyword in rules.keywords:
                path, text = ("components", component, "keywords", keyword), self.ruleset.formulas[keyword].text
                points = self.reader.abilities(_listed(as_map(self.written.node(path)).get("abilities")))
                if text:
                    is_changed = self.written.outruns_text(path, ["abilities"])
                    points = [Bullet("As changed, it goes like this:", points)] if is_changed else []
                yield BookEntry(title(keyword), text, points, self.written.mark(path))

    def shapes(self) -> Iterator[BookEntry]:
        """Those that have names."""
        if names := list(self.written.document.map("shapes").entries):
            pictures = ["/".join(picture) for picture in (self.ruleset.pictures or [])[: len(names)]]
            table = BookTable.of({"Shape": list(map(spaced, names)), "Squares": pictures})
            yield BookEntry("Shapes", _ABOUT_SHAPES, parts=[table])

    def zones(self) -> Iterator[BookEntry]:
        for zone in self.ruleset.zones:
            if zone.layout != "hidden" or zone.text:
                yield self._stored("zones", zone, self._zone_facts(zone))

    def counters(self) -> Iterator[BookEntry]:
        for counter in self.ruleset.counters:
            if counter.position or not (counter.built_in or counter.layout == "hidden"):
                yield self._stored("counters", counter, self._counter_facts(counter))

    def _stored(self, section: str, stored: Stored, facts: Iterator[str]) -> BookEntry:
        said = " ".join([*_whose(stored.per, self.ruleset), *facts])
        mark = self.written.mark((section, stored.name))
        return BookEntry(title(stored.name), stored.text, [Bullet(said)] if said else [], mark)

    def _zone_facts(self, zone: Zone) -> Iterator[str]:
        if zone.seen_by != "everyone":
            may_be_up = self.ruleset.facing_base is not None and zone.seen_by != "nobody"
            unless = f", unless {a(zone.holds.name)} is face up" if may_be_up else ""
            yield f"{_who_looks(zone)}{unless}."
        if not zone.text and (start := self.reader.value(self.written.body("zones", zone.name).get("starts_with"))):
            yield f"It starts with {start}."
        if zone.capacity is not None:
            yield f"It holds at most {counted(zone.capacity, zone.holds.name)}."
        if zone.refill_from:
            yield f"To draw when it is empty, first shuffle the {spaced(zone.refill_from)} into it."

    def _counter_facts(self, counter: Counter) -> Iterator[str]:
        body = self.written.body("counters", counter.name)
        if body.text("seen_by", "everyone") != "everyone":
            if counter.per and counter.per.kind == "piece":
                yield f"Only those who can see the {spaced(counter.per.name)} may look."
            else:
                yield f"{_who_looks(counter)}."
        if watched := [f"the {spaced(name.text)}" for name in body.scalars("times_seen")]:
            turns = "that player's turns" if counter.per else "turns"
            yield f"It is the number of {turns} that have begun with {listing(watched, 'and')} just as now."
        if counter.type.per:
            yield f"It is kept apart for each {spaced(counter.type.per)}."
        given, type_ = body.scalar("start"), counter.type.item if counter.type.per else counter.type
        if given and type_ == FLAG and given.flag is not None:
            start = str(given.flag).lower()  # it may be written `yes` or `on`
        else:
            start = self.reader.value(given or body.get("start"))
        if start not in ("", "0", "false", "none", "nothing"):
            yield f"It starts {'at' if type_ == NUMBER else 'as'} {start}."
        ends = (("below", counter.low), ("above", counter.high))
        if bounds := [f"{way} {bound}" for way, bound in ends if bound is not None]:
            yield f"It never goes {listing(bounds, 'or')}."
        plain = {"turn": "turn", "holders_next_turn": "turn of its holder"}
        if moments := [plain.get(key.text) or quoted(key.text) for key in body.scalars("resets")]:
            yield f"It is reset as each {listing(moments, 'or')} begins."


def _listed(node: Node | None) -> list[Node]:
    return node.items if isinstance(node, Seq) else [node] if node else []


def _rows_table(
    component: Component, rows: list[Row], facts: dict[str, Facts], remarks: dict[str, str], is_pool: bool
) -> BookTable:
    columns = {title(component.name): [row.title for row in rows]}
    if is_pool and len({row.copies for row in rows}) > 1:
        columns["Most in a deck"] = [str(row.copies) if row.copies < limits.DECK_CARDS else "any" for row in rows]
    elif not is_pool and any(row.copies != 1 for row in rows):
        columns["Copies"] = [str(row.copies) for row in rows]
    for name in component.fields:
        cells = [facts[row.name].get(name, "") for row in rows]
        # A field may be named after its component, and must not take the place of the rows' names, or lose its own.
        columns[f"{heading(name)} (printed)" if heading(name) in (*columns, _DOES) else heading(name)] = cells
    return BookTable.of(columns | {_DOES: [remarks[row.name] for row in rows]})


def _whose(per: Type | None, ruleset: Ruleset) -> Iterator[str]:
    if per == PLAYER:
        yield "Each player has their own."
    elif per and per.kind == "cell" and ruleset.boards[per.name].per_player:
        yield f"Each space on each player's {spaced(per.name)} has its own."
    elif per and per.kind == "cell" and not ruleset.boards[per.name].part_of:
        yield f"Each space on the {spaced(per.name)} has its own."
    elif per:
        yield f"Each {spaced(per.name)} has its own."


def _who_looks(stored: Stored) -> str:
    if stored.per == TEAM and stored.seen_by != "nobody":
        return "Only the other teams may look" if stored.seen_by == "others" else "Only that team may look"
    return (_WHO_LOOKS_AT_YOURS if stored.per == PLAYER else _WHO_LOOKS)[stored.seen_by]
