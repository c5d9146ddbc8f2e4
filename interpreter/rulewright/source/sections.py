"""Lists a section's entries in the order in which they take effect, with those that rows bring."""

from collections.abc import Iterator

from rulewright.source.nodes import Map, Node, Scalar, as_map

SECTIONS_IN_ROWS = ("actions", "effects", "formulas", "rules")


def section(document: Map, name: str) -> list[tuple[Scalar, Node]]:
    """A section's entries and those that rows bring, bases first."""
    entries = list(document.map(name).pairs())
    for row in rows_bringing(document, name):
        entries += row.map(name).pairs()
    return sorted(entries, key=lambda entry: entry[0].span.file.layer)


def rows_bringing(document: Map, name: str) -> Iterator[Map]:
    """The rows that have entries of their own for a section."""
    if name in SECTIONS_IN_ROWS:
        for component in document.map("components").entries.values():
            for row in as_map(component).map("table").entries.values():
                if isinstance(row, Map) and name in row:
                    yield row
