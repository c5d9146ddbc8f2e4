"""Rewrites merged rules so that they mean the same whichever file each part came from.

Two things go by a part's origin: `rows_with` writes over the library's values but not over the designer's, and a house
rule's actions and rules come after those in the base game's rows. One file can say neither.
"""

from rulewright.source.nodes import Map, Scalar, as_map
from rulewright.source.rows_with import fill_table
from rulewright.source.sections import SECTIONS_IN_ROWS, rows_bringing, section
from rulewright.source.trees import copied, take


def flattened(document: Map) -> Map:
    """A copy with `rows_with` written into the rows, and with entries in the order in which they take effect."""
    flat = as_map(copied(document))
    for key, component in flat.map("components").pairs():
        if isinstance(component, Map) and "rows_with" in component:
            _write_into_rows(key, component)
    for name in ("actions", "rules"):  # the order of effects and of formulas decides nothing
        lift_from_rows(flat, name, staying=_already_last(flat, name))
    return flat


def lift_from_rows(document: Map, name: str, staying: int = 0) -> None:
    """Moves what rows bring for a section into the section itself, but for the last few."""
    entries = section(document, name)
    lifted = Map({}, document.map(name).span)
    for key, node in entries[: len(entries) - staying]:
        lifted.put(key, node)
    # A name that is given twice is an error, which must not be tidied away.
    if not lifted.entries or len({key.text for key, _ in entries}) < len(entries):
        return
    for row in rows_bringing(document, name):
        for moved in row.map(name).entries.keys() & lifted.entries.keys():
            take(row.map(name), moved)
        if not row.map(name).entries:
            take(row, name)
    document.put(Scalar(name, lifted.span), lifted)


def _already_last(document: Map, name: str) -> int:
    """How many of a section's last entries are in rows, and there in the right order."""
    in_rows = (key for row in rows_bringing(document, name) for key in row.map(name).entries)
    places = {key: place for place, key in enumerate(in_rows)}
    count, following = 0, len(places)
    for key, _ in reversed(section(document, name)):
        if places.get(key.text, following) >= following:
            break
        count, following = count + 1, places[key.text]
    return count


def _write_into_rows(key: Scalar, component: Map) -> None:
    filled = fill_table(key, component)
    if filled.unknown_fields or filled.unknown_values:
        return  # it stays, for the checker to report
    for name, row in filled.rows.entries.items():
        # Only a row's own rules and actions take effect.
        for unused in set(SECTIONS_IN_ROWS) - component.map("table").map(name).entries.keys():
            take(as_map(row), unused)
    component.put(Scalar("table", key.span), filled.rows)
    take(component, "rows_with")
