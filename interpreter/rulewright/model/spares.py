"""Looks ahead at the steps, for what a state must have room for: spare pieces to create, and a look at hidden ones."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from rulewright import limits
from rulewright.language import statements as st
from rulewright.language.scripts import is_split_by_yaml, parse_script
from rulewright.model.allotment import Creation, RowName
from rulewright.model.expressions import Expressions
from rulewright.problems import Problems
from rulewright.source.cells import field_type
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map

CREATE_LIMIT, COPY_LIMIT = 8, 2
_MAKES = re.compile(r"\b(?:[Cc]reate|[Rr]emove)\s")
_PICKS = re.compile(r"\b(?:[Cc]hoose|[Tt]arget)s?\b")


def has_picks(document: Map) -> bool:
    return any(isinstance(step, st.Pick) for step, _ in _statements(document, _PICKS))


def creations(checker: Expressions, document: Map) -> tuple[list[Creation], bool]:
    """What can be created, and whether anything is removed. A copy may be of any piece that has abilities."""
    statements = [one for one in _statements(document, _MAKES) if isinstance(one[0], st.Create | st.Remove)]
    steps = [(step, by) for step, by in statements if isinstance(step, st.Create)]
    found = []
    components = document.map("components").entries
    all_rows = {row for name, node in components.items() for row in as_map(node).map("table").entries or [name]}
    by_word = dict.fromkeys(by for step, by in steps if not step.is_copy and not step.row_among(all_rows))
    for name, body in ((name, as_map(node)) for name, node in document.map("components").entries.items() if steps):
        most = checker.number(body.get("create_limit"), 0, limits.PIECES, "The limit", CREATE_LIMIT)
        rows = body.map("table").entries or {name: body}
        named = [
            Creation(name, row, most, by) for step, by in steps if not step.is_copy and (row := step.row_among(rows))
        ]
        fields = body.map("fields")
        if any(field_type(fields, field) == "name" for field in fields.entries) and "decks" not in document:
            named += (Creation(name, row, most, by) for by in by_word for row in rows)  # a word can name any row
        found += named
        if "in_play" in body or "copy_limit" in body:
            copies = checker.number(body.get("copy_limit"), 0, limits.PIECES, "The limit", COPY_LIMIT)
            # A row's limit must not tell whether another seat has brought the card that creates it.
            most_of = dict.fromkeys((one.row for one in named), most)
            copiers = dict.fromkeys(by for step, by in steps if step.is_copy)
            found += (Creation(name, "", copies, by, most_of) for by in copiers)
    return found, len(steps) < len(statements)


def _statements(document: Map, verb: re.Pattern[str]) -> Iterator[tuple[st.Statement | Node, RowName | None]]:
    """Those of the scripts that have the verb, each with the row that it is a step of."""

    def found(node: Node, fields: Collection[str], in_steps: bool = False) -> Iterator[st.Statement | Node]:
        if isinstance(node, Scalar):
            if in_steps and verb.search(node.text):
                yield from st.walk(parse_script([node], Problems()))
        elif isinstance(node, Seq):
            for item in node.items:
                yield from found(item, fields, in_steps)
        elif isinstance(node, Map):
            if in_steps and is_split_by_yaml(node) and any(map(verb.search, node.entries)):
                yield from st.walk(parse_script([node], Problems()))
            for key, value in node.pairs():
                if key.text not in ("say", "sentence", "text", "requires"):
                    yield from found(value, fields, in_steps or key.text == "do" or key.text in fields)

    for key, node in document.pairs():
        if key.text != "components":
            yield from ((one, None) for one in found(node, ()))
    for name, body in document.map("components").entries.items():
        fields = as_map(body).map("fields")
        of_steps = [field for field in fields.entries if field_type(fields, field) in ("steps", "abilities")]
        for part, node in as_map(body).entries.items():
            if part == "table":
                for row, values in as_map(node).entries.items():
                    yield from ((one, (name, row)) for one in found(values, of_steps))
            else:
                keys = ["abilities"] if part == "keywords" else of_steps
                yield from ((one, None) for one in found(node, keys, part in ("when_created", "when_triggered")))
