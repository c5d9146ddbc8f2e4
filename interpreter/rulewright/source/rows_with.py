"""Gives a component's rows the values that its `rows_with` holds for them."""

import re
from dataclasses import dataclass, field

from rulewright.source import catalog
from rulewright.source.nodes import Map, Node, Scalar, as_map


@dataclass
class FilledTable:
    """A component's rows with `rows_with` applied, and what it named in vain."""

    rows: Map
    unknown_fields: list[Scalar] = field(default_factory=list)
    # Each value that no row has, with its field and the values that rows do have.
    unknown_values: list[tuple[Scalar, str, list[str]]] = field(default_factory=list)
    # The names of the rows that each field and value picked out.
    matches: dict[tuple[str, str], list[str]] = field(default_factory=dict)


def fill_table(key: Scalar, component: Map) -> FilledTable:
    """A row's own value wins, unless it came from the library."""
    written = component.map("table")
    if "table" not in component:  # a plain token or die has one face, named after it
        written = Map({key.text: as_map(key)}, key.span, {key.text: key})
    if "rows_with" not in component:
        return FilledTable(written)
    filled = FilledTable(Map({}, written.span))
    for name, node in written.pairs():
        filled.rows.put(name, Map(dict(as_map(node).entries), node.span, dict(as_map(node).keys)))
    library = _library_files()
    for field_name, by_value in component.map("rows_with").pairs():
        if field_name.text not in component.map("fields"):
            filled.unknown_fields.append(field_name)
            continue
        having: dict[str, list[str]] = {}
        default = component.map("fields").map(field_name.text).text("default")
        for row_name, node in filled.rows.entries.items():
            having.setdefault(as_map(node).text(field_name.text) or default or row_name, []).append(row_name)
        for value, more in as_map(by_value).pairs():
            if value.text not in having:
                filled.unknown_values.append((value, field_name.text, list(having)))
                continue
            filled.matches[field_name.text, value.text] = having[value.text]
            for row_name in having[value.text]:
                for set_field, given in as_map(more).pairs():
                    own = written.map(row_name).get(set_field.text)
                    if own is None or _file_of(own) in library:
                        filled.rows.map(row_name).put(set_field, given)
    return filled


def _library_files() -> set[str]:
    return {f"library/{path.name}" for path in catalog.library_parts().values()}


def _file_of(node: Node) -> str:
    """The folder and the name, which is as much as a saved game keeps."""
    return "/".join(re.split(r"[/\\]", node.span.file.name)[-2:])
