"""`one_for_each`: makes a component's rows from the cells of a board, or from a set of words, and any `product`."""

from __future__ import annotations

import math
from itertools import product

from rulewright import limits
from rulewright.model.names import Names
from rulewright.model.printed import gather_words
from rulewright.model.recorder import Namespace
from rulewright.model.rows import full_table
from rulewright.source.nodes import Map, Node, Scalar, as_map
from rulewright.source.tables import product_rows


def with_made_rows(names: Names, document: Map) -> Map:
    """The document as if those rows had been written out. The boards must have been read."""
    components = document.map("components")
    made = {
        key.text: _written_out(names, key, as_map(node))
        for key, node in components.pairs()
        if "one_for_each" in as_map(node)
    }
    return changed(document, components=changed(components, **made)) if made else document


def changed(original: Map, /, **entries: Node) -> Map:
    """A copy, since the document serves every number of players."""
    keys = {name: Scalar(name, node.span) for name, node in entries.items()}
    return Map(original.entries | entries, original.span, keys | original.keys)


def _written_out(names: Names, key: Scalar, body: Map) -> Map:
    known = [name for name, type_ in names.types.items() if type_.kind in ("cell", "word")]
    kinds = [one for one in body.scalars("one_for_each") if names.find(one, known, "board or words", Namespace.TYPE)]
    axes = [list(names.domains[names.types[kind.text]].by_name) for kind in kinds]
    more = product_rows(body.map("product"), names.problems).entries or {"": Map({}, body.span)}
    if math.prod(map(len, axes)) * len(more) > limits.PIECES:
        message = f"This makes more than {limits.PIECES:,} pieces."
        names.problems.error(kinds[0].span, "limit", message, "Use smaller boards or sets of words.")
        kinds = []
    fields, table = Map({}, body.span), Map({}, body.span)
    for kind in kinds:
        if kind.text in body.map("fields") or kind.text in fields:
            names.clash(body.map("fields").keys.get(kind.text, kind), "the field that `one_for_each` gives")
        fields.put(kind, kind)
    for labels, suffix in product(product(*axes), more) if kinds else ():
        name = Scalar("_".join(filter(None, [*labels, suffix])), kinds[0].span)
        values = {kind.text: Scalar(label, kind.span) for kind, label in zip(kinds, labels, strict=True)}
        written, made = body.map("table").map(name.text), as_map(more[suffix])
        written = Map(made.entries | written.entries, written.span, made.keys | written.keys) if suffix else written
        table.put(body.map("table").keys.get(name.text, name), changed(written, **values))
        names.named_after.add((names.types[key.text], name.text))
    for name, _ in body.map("table").pairs() if kinds else ():
        names.find(
            name, table.entries, " and ".join(kind.text for kind in kinds), Namespace.ITEM, names.types[key.text]
        )
    for name, node in body.map("fields").pairs():
        fields.entries.setdefault(name.text, node)
        fields.keys.setdefault(name.text, name)
    body = changed(body, fields=fields, table=table)
    gather_words(names, fields, full_table(names, key, body))
    return body
