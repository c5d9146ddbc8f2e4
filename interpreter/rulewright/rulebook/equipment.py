"""The rulebook's account of what is on the table: pieces, boards, zones and counters."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rulewright.language.types import FLAG, STEPS, Type
from rulewright.model.ruleset import Board, Component, Counter, Printed, Row, Stored, Zone
from rulewright.rulebook.book import Entry, Picture, Point, Spot, Table
from rulewright.rulebook.english import English, sentence, title
from rulewright.rulebook.in_force import InForce
from rulewright.rulebook.products import find_product
from rulewright.rulebook.written import Written
from rulewright.runtime.engine import Engine
from rulewright.runtime.wording import listing, some, spaced
from rulewright.source.nodes import Seq

_WIDEST_PICTURE = 26
_SEEN_BY = {
    "holder": "only its holder may look",
    "team": "only its holder's team may look",
    "others": "everyone but its holder may look",
    "nobody": "nobody may look",
}


class Equipment:
    def __init__(self, engine: Engine) -> None:
        self.names, self.ruleset = engine.names, engine.ruleset
        self.written, self.english, self.live = Written(engine), English(engine), InForce(engine.ruleset)

    def components(self) -> Iterator[Entry]:
        for component in self.ruleset.components.values():
            rows = [row for row in component.rows.values() if row.copies]
            if not rows:
                continue
            count = some(sum(row.copies for row in rows), component.name).removeprefix("a ").removeprefix("an ")
            points = [f"Each has {component.sides} sides."] if component.sides else []
            explained = (field for field in component.fields.values() if field.text and field.type != STEPS)
            points += [f"{title(field.name)}: {field.text}" for field in explained]
            heading = ("" if count[0].isdigit() else "1 ") + count + " for each player" * component.per_player
            mark = self.written.mark(("components", component.name))
            facts = {row.name: self.facts(component, row) for row in rows if not self._remarks(component, row, mark)}
            product = find_product(facts, {row.name: row.copies for row in rows})
            rest = [row for row in rows if not product or row.name not in product.rows]
            if product:
                points.append(product.summary + (" There are also:" if rest and not product.tables else ""))
            tables = [*(product.tables if product else ()), *filter(None, [self._table(component, rest, mark)])]
            yield Entry(heading, component.text, [*map(Point, points)], mark, tables)

    def shown(self, type_: Type, value: Any) -> str:
        """A printed value, or nothing where the field is left blank."""
        if value is None or value is False or value == []:
            return ""
        if type_ == FLAG:
            return "yes"
        return value if isinstance(value, str) else spaced(self.names.show(type_, value))

    def facts(self, component: Component, row: Row) -> dict[str, str]:
        """A row's printed fields, but for those that only repeat its name, and hidden ones that its text tells."""
        fields = (field for field in component.fields.values() if field.type != STEPS)
        fields = (field for field in fields if not (field.layout == "hidden" and row.text))
        facts = {field.name: self.shown(field.type, row.values[field.name]) for field in fields}
        return {name: value for name, value in facts.items() if value and value != spaced(row.name)}

    def words(self, component: Component, row: Row) -> str:
        """What a row says: its own text, or else its steps."""
        path = ("components", component.name, "table", row.name)
        if row.text and not self._steps_changed(component, path):
            return row.text
        said = [row.text] if row.text else []
        for field in component.fields.values():
            if field.type == STEPS and (node := row.values[field.name]):
                steps = self.english.steps(node.items if isinstance(node, Seq) else [node])
                said += [f"{title(field.name)}: {_run_on(steps)}"] if steps else []
        return " ".join(said)

    def own_rules(self, component: Component, row: Row) -> Iterator[str]:
        """The texts of the actions and rules that the row brings."""
        for section, things in (("actions", self.ruleset.actions), ("rules", self.ruleset.rules)):
            for name, thing in things.items():
                if self.written.row_of(section, name) == (component.name, row.name) and (section, name) in self.live:
                    yield thing.text

    def _steps_changed(self, component: Component, path: tuple[str, ...]) -> bool:
        edited = {edit.path[4] for edit in self.written.assembly.changes if edit.path[:4] == path and edit.path[4:]}
        return "text" not in edited and any(component.fields[key].type == STEPS for key in edited & {*component.fields})

    def _remarks(self, component: Component, row: Row, usual_mark: str) -> str:
        mark = self.written.mark(("components", component.name, "table", row.name))
        return (self.words(component, row) + (f" [{mark}]" if mark and mark != usual_mark else "")).strip()

    def _table(self, component: Component, rows: list[Row], usual_mark: str) -> Table | None:
        facts = [self.facts(component, row) for row in rows]
        columns = {title(component.name): [spaced(row.name) for row in rows]}
        columns["Copies"] = [str(row.copies) for row in rows] * any(row.copies > 1 for row in rows)
        columns |= {title(name): [fact.get(name, "") for fact in facts] for name in component.fields}
        columns["What it does"] = [self._remarks(component, row, usual_mark) for row in rows]
        table = Table.of(columns)
        return table if rows and (len(component.rows) > 1 or set(table.headings[1:]) - {"Copies"}) else None

    def boards(self) -> Iterator[Entry]:
        for board in self.ruleset.boards.values():
            size = len(board.cells)
            shape = {"ring": f"A ring of {size} spaces.", "hex": f"{size} hexes."}
            parts: list[Picture | Table] = []
            if picture := self._picture(board):
                parts.append(picture)
            parts += filter(None, [self._cells(board, drawn=bool(picture)), self._paths(board)])
            point = Point(shape.get(board.shape, f"{size} spaces."))
            yield Entry(title(board.name), board.text, [point], self.written.mark(("boards", board.name)), parts)

    def _notes(self, fields: dict[str, Printed], index: int) -> dict[str, str]:
        printed = (field for field in fields.values() if not field.built_in)
        return {title(field.name): self.shown(field.type, field.values[index]) for field in printed}

    def _picture(self, board: Board) -> Picture | None:
        if board.shape not in ("grid", "hex"):
            return None
        hexes = board.shape == "hex"
        points = [(x, 2 * y + x * hexes) for x, y in filter(None, board.points)]
        left, top = min(x for x, _ in points), min(y for _, y in points)
        spots = [
            Spot(x - left, y - top, name, "*" * any(self._notes(board.fields, cell).values()))
            for cell, (name, (x, y)) in enumerate(zip(board.cells, points, strict=True))
        ]
        if all(spot.note for spot in spots):
            spots = [Spot(spot.x, spot.y, spot.name) for spot in spots]
        return Picture(spots, hexes) if max(spot.x for spot in spots) < _WIDEST_PICTURE else None

    def _cells(self, board: Board, drawn: bool) -> Table | None:
        """Cells that say the same share a line."""
        alike: dict[tuple[tuple[str, str], ...], list[str]] = {}
        for cell, name in enumerate(board.cells):
            notes = self._notes(board.fields, cell)
            if board.shape == "graph":
                notes["Next to"] = ", ".join(spaced(board.cells[other]) for other in board.geometry.neighbours[cell])
            if any(notes.values()) or board.shape == "graph":
                alike.setdefault(tuple(notes.items()), []).append(spaced(name))
        if not alike:
            return None
        is_starred = drawn and sum(map(len, alike.values())) < len(board.cells)
        columns = {"Spaces" + " (*)" * is_starred: [", ".join(names) for names in alike.values()]}
        return Table.of(columns | {key: [dict(notes)[key] for notes in alike] for key, _ in next(iter(alike))})

    def _paths(self, board: Board) -> Table | None:
        notes = {ends: self._notes(board.path_fields, path) for path, ends in enumerate(board.geometry.paths)}
        notes = {ends: note for ends, note in notes.items() if any(note.values())}
        if not notes:
            return None
        first = next(iter(notes.values()))
        if len(notes) == len(board.geometry.paths) and all(note == first for note in notes.values()):
            return Table.of({"Path": ["each"]} | {key: [value] for key, value in first.items()})
        columns = {"Path": [" to ".join(spaced(board.cells[end]) for end in ends) for ends in notes]}
        return Table.of(columns | {key: [note[key] for note in notes.values()] for key in first})

    def zones(self) -> Iterator[Entry]:
        for zone in self.ruleset.zones:
            if zone.layout != "hidden" or zone.text:
                yield self._stored("zones", zone, self._zone_facts(zone))

    def counters(self) -> Iterator[Entry]:
        for counter in self.ruleset.counters:
            if not counter.built_in and counter.layout != "hidden":
                yield self._stored("counters", counter, self._counter_facts(counter))

    def _stored(self, section: str, stored: Stored, facts: Iterator[str]) -> Entry:
        each = []
        if stored.per:
            of = f"space of the {spaced(stored.per.name)}" if stored.per.kind == "cell" else spaced(str(stored.per))
            each = [f"one for each {of}"]
        said = "; ".join([*each, *facts])
        points = [Point(sentence(said))] if said else []
        return Entry(title(stored.name), stored.text, points, self.written.mark((section, stored.name)))

    def _zone_facts(self, zone: Zone) -> Iterator[str]:
        if zone.seen_by in _SEEN_BY:
            has_facing = self.ruleset.facing_base is not None and zone.seen_by != "nobody"
            yield _SEEN_BY[zone.seen_by] + " at what is not face up" * has_facing
        start = self.english.value(self.written.body("zones", zone.name).get("starts_with"))
        if start and not zone.text:
            yield f"it starts with {start}"
        if zone.capacity is not None:
            yield f"it holds at most {zone.capacity}"
        if zone.refill_from:
            yield f"when it runs out, shuffle the {spaced(zone.refill_from)} into it"

    def _counter_facts(self, counter: Counter) -> Iterator[str]:
        body = self.written.body("counters", counter.name)
        if body.text("seen_by") in _SEEN_BY:
            yield _SEEN_BY[body.text("seen_by")]
        if (start := self.english.value(body.get("start"))) not in ("", "0", "false", "none", "nothing"):
            yield f"it starts at {start}"
        if moments := [spaced(key.text) for key in body.scalars("resets")]:
            yield f"it starts afresh with each {listing(moments)}"


def _run_on(points: list[Point]) -> str:
    return " ".join(f"{point.text} ({_run_on([*point.under])})" if point.under else point.text for point in points)
