"""Checks a ruleset's pictures: their files, and that each is of something."""

from __future__ import annotations

from rulewright.model.ruleset import Ruleset
from rulewright.problems import Problems, suggest
from rulewright.source import Assembly
from rulewright.source.deck_lists import folded
from rulewright.source.pictures import pictures_of


def check_pictures(ruleset: Ruleset, assembly: Assembly, problems: Problems) -> None:
    """A stray one is only a warning, since a house rule may have removed its row. An icon can stand for any word."""
    if "pictures" not in assembly.document:
        return
    subjects = {
        "faces": ("row", [row for component in ruleset.components.values() for row in component.rows]),
        "backs": ("component", list(ruleset.components)),
        "boards": ("board", list(ruleset.boards)),
    }
    known = {(kind, folded(name)) for kind, (_, names) in subjects.items() for name in names}
    for picture in pictures_of(assembly, problems).values():
        if picture.kind in subjects and picture.key not in known:
            noun, names = subjects[picture.kind]
            message = f"There is no {noun} called `{picture.name}`, so `{picture.path.name}` is never shown."
            problems.warning(picture.written.span, "unknown-name", message, suggest(picture.name, names))
