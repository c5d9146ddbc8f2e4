"""The edits that house rules and settings ask for, before any is made, and what values mean at their paths."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from rulewright.problems import Problems
from rulewright.source.assembly import Verb
from rulewright.source.maps import BOARD_SHEETS
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map
from rulewright.source.schemas import Schema, linked, under
from rulewright.source.shapes import check_shape
from rulewright.source.tables import ROW_SOURCES
from rulewright.source.trees import copied, long_form, take

DottedPath = tuple[str, ...]


@dataclass(eq=False)
class Edit:
    """One `add`, `change`, `remove` or `--set`."""

    layer: int
    verb: Verb
    written: Scalar  # its dotted path
    value: Node | None  # None removes
    is_contested: bool = False  # another house rule may have filled its place, or emptied it

    def __post_init__(self) -> None:
        self.path: DottedPath = tuple(name.strip() for name in self.written.text.split("."))

    @property
    def brings_rows(self) -> bool:
        """Each layer's sources of rows and of decks are used up before the next layer, so two of them never meet."""
        return self.path == ("decks", "files") or is_source_of_rows(self.path)


def is_source_of_rows(path: DottedPath) -> bool:
    sources = {"components": ROW_SOURCES, "boards": BOARD_SHEETS}.get(path[0], ())
    return len(path) == 3 and path[2] in sources


def edits_of(house_rule: Map, layer: int) -> Iterator[Edit]:
    # Removing comes first, so that a name can be taken away and given to something new.
    for path in house_rule.scalars("remove"):
        yield Edit(layer, "remove", path, None)
    for path, value in house_rule.map("change").pairs():
        yield Edit(layer, "change", path, value)
    for path, value in house_rule.map("add").pairs():
        yield Edit(layer, "add", path, value)


def schema_at(path: DottedPath) -> Schema:
    schema = linked("ruleset")
    for name in path:
        schema = under(schema, name)
    return schema


def checked(key: Scalar, value: Node, schema: Schema, problems: Problems) -> Node:
    """Checks a value under its key, so that a problem with the whole of it marks the key."""
    holder = Map({key.text: value}, key.span, {key.text: key})
    check_shape(holder, {"properties": {key.text: schema}}, problems)
    return holder.entries[key.text]


def grafted(whole: Node | None, path: DottedPath, inner: Edit) -> Node | None:
    """The value at `path` with an edit made inside it, or None if it has no such place. It is left as it was."""
    schema, name = schema_at(path), Scalar(inner.path[len(path)], inner.written.span)
    opened = long_form(whole, schema) if isinstance(whole, Scalar | Seq) else whole
    if not isinstance(opened, Map) or "step" in schema.get("title", ""):
        return None
    part = inner.value
    if len(inner.path) > len(path) + 1:
        below = opened.get(name.text)
        if below is None and name.text in schema.get("properties", ()):
            below = Map({}, name.span)
        if (part := grafted(below, (*path, name.text), inner)) is None:
            return None
    result = Map(dict(opened.entries), opened.span, dict(opened.keys))
    if part is None:
        take(result, name.text)
    else:
        result.put(name, part)
    return result


def meaning_at(document: Map, path: DottedPath, value: Node | None) -> Hashable:
    """Equal for two values that would say the same in this place. The document lends them types and defaults."""
    from rulewright.source.outline import outline  # only house rules that meet need it

    if value is not None:
        value = checked(Scalar(path[-1], value.span), copied(value), schema_at(path), Problems())
    return outline(_holding(document, path, 0, value)).meaning


def _holding(node: Node, path: DottedPath, depth: int, value: Node | None) -> Map:
    """Only the one thing or row that the path leads into, with the value in its place."""
    schema, name = schema_at(path[:depth]), Scalar(path[depth], node.span)
    whole = as_map(long_form(node, schema) if isinstance(node, Scalar | Seq) else node)
    result = Map({}, node.span)
    if depth > 1 and path[:depth][2:] != ("table",):
        for key, part in whole.pairs():
            if key.text not in ("table", "rows_with", name.text):
                result.put(key, part)
    if depth + 1 < len(path):
        value = _holding(whole.get(name.text) or Map({}, node.span), path, depth + 1, value)
    if value is not None:
        result.put(name, value)
    return result
