"""Reads the `sentence` in which the log tells of a move."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rulewright.language import syntax
from rulewright.model import ir
from rulewright.model.names import Names, Scope
from rulewright.problems import suggest
from rulewright.source.nodes import Map, Scalar

_GAP = re.compile(r"\$\{\s*([^}]*?)\s*(\}|$)")


def read_sentence(names: Names, body: Map, choices: Sequence[ir.Choice]) -> ir.Sentence:
    """It is empty if there is none or it can't be used, as when a house rule has since changed what is chosen."""
    node = body.scalar("sentence")
    if node is None or any(choice.span.file.layer > node.span.file.layer for choice in choices):
        return ()
    places = {"me": ir.MOVER} | {choice.local.name: at for at, choice in enumerate(choices)}
    parts: list[str | int] = []
    start = 0
    scope = Scope().bind(*(choice.local for choice in choices))
    for gap in _GAP.finditer(node.text) if names.recorder.is_on else ():
        names.recorder.enter(written := Scalar(gap[1], node.part(*gap.span(1))), scope)
        if written.text in places:
            names.recorder.refer_to_local(written, scope)
    for gap in _GAP.finditer(node.text):
        name = syntax.Name(node.part(*gap.span(1)), gap[1])
        if not gap[2]:
            opening = node.part(gap.start(), gap.start() + 2)
            names.problems.error(opening, "syntax", "This `${` is never closed.", "Add `}`.")
            return ()
        if name.text not in places:  # only a warning, since a house rule may have removed the choice
            message = f"This `sentence` isn't used: `{name.text}` is neither `me` nor a choice of its move."
            hint = suggest(name.text, places, " ").strip() or "To tell of anything else, use a `say` step."
            names.problems.warning(name.span, "unknown-name", message, hint)
            return ()
        parts += node.text[start : gap.start()], places[name.text]
        start = gap.end()
    return *parts, node.text[start:].rstrip()
