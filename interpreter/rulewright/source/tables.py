"""Turns a component's library parts, product and CSV files into named rows of its table."""

import itertools
import math
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from rulewright import limits
from rulewright.problems import Problems, suggest
from rulewright.source import catalog
from rulewright.source.cells import field_type
from rulewright.source.files import give_up
from rulewright.source.nodes import Map, Node, Scalar, as_map
from rulewright.source.shapes import check_shape, steps_schema
from rulewright.source.sheets import PIECES, Sheets
from rulewright.source.stray_rows import check_new_rows
from rulewright.source.trees import copied, is_empty, take
from rulewright.source.yaml_reader import read_documents
from rulewright.spelling import nearest

ROW_SOURCES = ("from", "product", "csv")
NamedRow = tuple[Scalar, Node]
# Given a component's name and two rows of one name, it gives the row to keep, or None if that is a mistake.
RowChooser = Callable[[str, NamedRow, NamedRow], Node | None]


def expand_components(
    document: Map, folder: Path, layer: int, problems: Problems, choose: RowChooser | None = None
) -> None:
    """Expands what one layer wrote, since its CSV files are in its own folder."""
    rows = 0
    for name, component in document.map("components").pairs():
        if isinstance(component, Map):
            _expand(name.text, component, folder, layer, problems, choose and partial(choose, name.text))
            rows += len(component.map("table").entries)
            if rows > limits.PIECES:
                message = f"The components have more rows than the limit of {limits.PIECES:,} pieces."
                problems.error(name.span, "too-large", message, "Leave some rows out.")
                give_up(problems)


def check_added_rows(document: Map, layer: int, problems: Problems) -> None:
    """Checks a house rule's new rows. Those beside a source of its own are checked as that is expanded."""
    for component in map(as_map, document.map("components").entries.values()):
        if component.entries.keys().isdisjoint(ROW_SOURCES):
            _check_written_rows(component, Map({}, component.span), layer, problems)


def check_step_fields(document: Map, problems: Problems) -> None:
    """Checks the values of `steps` fields, which no schema can tell from other values."""
    for component in map(as_map, document.map("components").entries.values()):
        for name in (name for name, kind in _field_types(component).items() if kind == "steps"):
            rows = [(as_map(row), name) for row in component.map("table").entries.values()]
            for holder, key in [(component.map("fields").map(name), "default"), *rows]:
                if key in holder:
                    holder.entries[key] = check_shape(holder.entries[key], steps_schema(), problems)


def _expand(
    noun: str,
    component: Map,
    folder: Path,
    layer: int,
    problems: Problems,
    choose: Callable[[NamedRow, NamedRow], Node | None] | None = None,
) -> None:
    # Beside `one_for_each`, the product waits until the cells or words are known.
    keys = [key for key in ROW_SOURCES if key != "product" or "one_for_each" not in component]
    sources, product = [component.keys[key] for key in keys if key in component], component.map("product")
    product = product if "product" in keys else Map({}, component.span)
    if not sources:
        return
    made = Map({}, sources[0].span)
    fields = Map({}, sources[0].span)
    for name in component.scalars("from"):
        part = _library_part(name, layer, problems)
        _expand(noun, part, folder, layer, problems)
        _lay_over(fields, part.map("fields"))
        _add_rows(made, part.map("table"))
    if fields.entries:
        _lay_over(fields, component.map("fields"))
        component.put(Scalar("fields", fields.span), fields)
    _check_product_beside_parts(product, made, problems)
    _add_rows(made, product_rows(product, problems))
    sheets = Sheets(noun, component, folder, layer, problems)
    for sheet in sheets.read("csv", component.map("fields"), PIECES):
        check_new_rows(sheet.pairs(), made, component.map("fields"), problems)
        _add_rows(made, sheet)
        if len(made.entries) > limits.PIECES:
            break
    sheets.check_headings()
    _check_written_rows(component, made, layer, problems)
    table = Map({}, made.span)
    written = component.map("table")
    for name, row in written.pairs():
        if name.span.file.layer < layer:
            table.put(name, row)
            if name.text not in made:
                continue
            if choose and (kept := choose((name, row), (made.keys[name.text], made.entries[name.text]))):
                table.entries[name.text] = written.entries[name.text] = kept
            else:
                message = f"The row `{name.text}` is there already ({name.span})."
                hint = "Rename this one, or `change` the fields of the other."
                problems.error(made.keys[name.text].span, "already-there", message, hint)
            take(made, name.text)
    _add_rows(table, made)
    _add_rows(table, written)
    for key in keys:
        take(component, key)
    component.put(Scalar("table", made.span), table)


def _check_written_rows(component: Map, made: Map, layer: int, problems: Problems) -> None:
    """Sets the rows that this layer wrote against those of its sources, and those of the layers below."""
    known, own = Map(dict(made.entries), made.span), []
    for name, row in component.map("table").pairs():
        if name.span.file.layer < layer:
            known.put(name, row)
        else:
            own.append((name, row))
    check_new_rows(own, known, component.map("fields"), problems, beside_sheet="csv" in component)


def _check_product_beside_parts(product: Map, rows: Map, problems: Problems) -> None:
    """A product that repeats a part's values was meant to change those rows, and would add more instead."""
    repeats = {}
    for field in product.entries:
        had = {as_map(row).text(field) for row in rows.entries.values()}
        repeats[field] = [value for value, _ in itertools.islice(_values(product, field), 100) if value.text in had]
    # A new value on any axis, such as a fifth suit, does make new rows.
    if repeats and all(repeats.values()):
        field, (value, *_) = next(iter(repeats.items()))
        message = f"The rows with the {field} `{value.text}` come with `from` already, and this would make more."
        problems.error(value.span, "already-there", message, "To give those rows more fields, write `rows_with`.")


def _library_part(name: Scalar, layer: int, problems: Problems) -> Map:
    parts = catalog.library_parts()
    path = parts.get(name.text)
    if path is None:
        message = f"The library has no part called `{name.text}`."
        problems.error(name.span, "unknown-part", message, suggest(name.text, parts))
        path = parts.get(nearest(name.text, parts) or "") or give_up(problems)
    return as_map(read_documents(path, problems, layer)[0])


def _field_types(component: Map) -> dict[str, str]:
    fields = component.map("fields")
    return {name: field_type(fields, name) for name in fields.entries}


def _lay_over(under: Map, over: Map) -> None:
    for key, value in over.pairs():
        if key.text in under and under.keys[key.text] is not key:
            under.repeated += (under.keys[key.text],)
        under.entries[key.text] = value
        under.keys[key.text] = key


def _add_rows(table: Map, rows: Map) -> None:
    repeated = [name for name in rows.keys.values() if table.keys.get(name.text, name) is not name]
    table.repeated += (*rows.repeated, *repeated)
    for name, row in rows.pairs():
        known = table.get(name.text)
        if isinstance(known, Map) and (isinstance(row, Map) or is_empty(row)):
            _lay_over(known, as_map(row))
        else:
            table.put(name, row)


def _values(product: Map, field: str) -> Iterator[tuple[Scalar, Map]]:
    """One field's values, each with the other fields that go with it."""
    node = product.entries[field]
    if isinstance(node, Map):
        yield from ((value, as_map(more)) for value, more in node.pairs())
        return
    for value in product.scalars(field):
        if match := re.fullmatch(r"(-?[0-9]{1,9}) to (-?[0-9]{1,9})", value.text):
            for number in range(int(match[1]), int(match[2]) + 1):
                yield Scalar(str(number), value.span), as_map(value)
        else:
            yield value, as_map(value)


def product_rows(product: Map, problems: Problems) -> Map:
    table = Map({}, product.span)
    fields = list(product.keys.values())
    for value in (value for key in fields for value in product.scalars(key.text) if value.text.startswith("every ")):
        hint = f"For a row for each, write `one_for_each: {value.text.removeprefix('every ')}` in place of `product`."
        problems.error(value.span, "bad-value", "A product lists its values, and can't work them out.", hint)
        give_up(problems)
    axes = [list(itertools.islice(_values(product, key.text), limits.PIECES + 1)) for key in fields]
    size = math.prod(map(len, axes))
    width = sum(1 + max((len(more.entries) for _, more in axis), default=0) for axis in axes)
    if size > limits.PIECES or size * width > limits.STATE_SLOTS:
        message = f"This product is too large; the limit is {limits.PIECES:,} pieces."
        problems.error(fields[0].span, "too-large", message, "Use fewer values, or `copies`.")
        give_up(problems)
    if not axes:
        return table
    labelled, drawn = (any(key in more for axis in axes for _, more in axis) for key in ("label", "symbol"))
    # The first field changes fastest, so that `rank` and `suit` give a deck in its usual order.
    for backwards in itertools.product(*reversed(axes)):
        values = backwards[::-1]
        labels = [more.text("label", value.text) for value, more in values]
        name = Scalar(("" if labelled else "_").join(labels), values[0][0].span)
        row = Map({}, name.span)
        for field, (value, more) in zip(fields, values, strict=True):
            row.put(field, value)
            for key, inner in more.pairs():
                if key.text != "label":
                    row.put(key, copied(inner))
        if drawn:
            symbols = (more.text("symbol", label) for (_, more), label in zip(values, labels, strict=True))
            symbol: Node = Scalar("".join(symbols), name.span)
            row.put(Scalar("symbol", name.span), symbol)
        if name.text in table:
            message = f"This product makes two rows called `{name.text}`."
            problems.error(name.span, "duplicate-key", message, "Use other values or labels, or `copies`.")
        table.put(name, row)
    return table
