"""Reads the colours that a ruleset gives to its words, seats, teams, boards and table."""

from __future__ import annotations

import re

from rulewright.model.names import Names
from rulewright.problems import suggest
from rulewright.source.nodes import Map, Scalar
from rulewright.spelling import listing

COLOUR_WORDS = ["red", "orange", "gold", "yellow", "green", "teal", "blue", "purple", "pink", "brown"]
COLOUR_WORDS += ["black", "grey", "gray", "white"]
HEX_COLOUR = re.compile("#([0-9a-fA-F]{3}){1,2}")


def read_colours(names: Names, body: Map) -> dict[str, str]:
    """By name in lower case. One for nothing is only a warning, since a house rule may have removed the thing."""
    colours = {}
    for key, value in body.pairs():
        if not isinstance(value, Scalar):
            continue
        if value.text.casefold() in COLOUR_WORDS or HEX_COLOUR.fullmatch(value.text):
            colours[key.text.casefold()] = value.text
        else:
            hint = f'Write {listing(COLOUR_WORDS, "or")}, or a code in quotes such as "#2f6fc0".'
            hint = suggest(value.text, COLOUR_WORDS, hint)
            names.problems.error(value.span, "bad-value", f"`{value.text}` is not a colour.", hint)
        known = ["table", *names.boards, *(word for domain in names.domains.values() for word in domain.by_name)]
        if key.text.casefold() not in map(str.casefold, known) and not re.fullmatch(r"seat[1-9]\d*", key.text):
            message = f"There is no word, team or board called `{key.text}` to colour."
            names.problems.warning(key.span, "unknown-name", message, suggest(key.text, [*known, "seat1", "seat2"]))
    return colours
