"""The lid of a game's box in the lobby. It goes by the main file alone, since loading every game would take seconds."""

from __future__ import annotations

from pathlib import Path

from rulewright.problems import Problems
from rulewright.records.record import Json
from rulewright.session.palette import cloth_of
from rulewright.source import catalog
from rulewright.source.decks import files_named
from rulewright.source.nodes import Map, Scalar, as_map
from rulewright.source.pictures import MEDIA_TYPES

_MOST_ICONS = 3


def lid_json(game: catalog.Entry) -> Json:
    """The `motif` is what to draw if it has no icons: a board's layout, `dice` or `cards`."""
    if not (top := catalog.header(game.path)):
        return cloth_of(game.id, "") | {"icons": 0, "motif": "cards"}
    cloth = cloth_of(game.id, top.map("colours").text("table"))
    return cloth | {"icons": len(icons_on_lid(game)), "motif": _motif(top, game.kind)}


def _motif(top: Map, kind: str) -> str:
    for board in (as_map(node) for _, node in top.map("boards").pairs()):
        if "layout" in board or "grid" in board:
            return board.text("layout", "chequers")
    return "dice" if "dice" in kind else "cards"


def icons_on_lid(game: catalog.Entry) -> list[Path]:
    top = catalog.header(game.path)
    names = [name for _, name in top.map("pictures").map("icons").pairs() if isinstance(name, Scalar)] if top else []
    found = (path for name in names for path in files_named(game.path.parent, name, Problems()))
    return [path for path in found if path.suffix.lower() in MEDIA_TYPES][:_MOST_ICONS]
