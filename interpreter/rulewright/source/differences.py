"""One difference between two merged rulesets, and its name in the game's own terms."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Difference:
    """One thing that was added, removed, changed, renamed or reordered, by its dotted path."""

    kind: Literal["added", "removed", "changed", "renamed", "reordered"]
    path: tuple[str, ...]
    # Each side as lines: one for a value or a thing's text, and one for each step of a list.
    old: tuple[str, ...] = ()
    new: tuple[str, ...] = ()

    @property
    def subject(self) -> str:
        """Such as `rule NAME`, `card NAME: value` or `option NAME: default`."""
        path = self.path
        if len(path) == 1:
            return path[0].replace("_", " ")
        if path[0] == "former_names":  # a name that is no key, such as a word
            return path[1]
        if len(path) >= 4 and path[2] in ("table", "cells"):
            thing, rest = f"{path[1]} {path[3]}", path[4:]
        elif path[:2] == ("decks", "files") or path == ("decks", "ready"):
            return "ready decks"
        elif path[0] == "decks":
            is_ready, at = path[1] == "ready", 2 if path[1] in ("ready", "requires") and path[2:] else 1
            thing, rest = f"{'ready deck' if is_ready else 'deck rule'} {path[at]}", path[at + 1 :]
        else:
            kind = {"words": "word set", "automata": "automaton"}.get(path[0], path[0].rstrip("s"))
            thing, rest = f"{kind} {path[1]}", path[2:]
        return f"{thing}: {'.'.join(rest)}" if rest else thing
