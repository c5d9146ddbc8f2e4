"""Reads rules for tables. Checking them takes as long as many moves, so it is done only when a file has changed."""

from __future__ import annotations

import time
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, with_decks
from rulewright.session.debugger import RulesSource
from rulewright.session.recent import RecentlyUsed
from rulewright.source.catalog import installed_folder
from rulewright.source.frozen import files_of
from rulewright_cli.watching import stamps_in, stamps_of

_COARSEST_STAMP = 2 * 10**9  # nanoseconds. Within that, a disk may give two savings of a file the same time


class _LoadedRules(NamedTuple):
    game: Game
    files: set[str]
    stamps: dict[str, tuple[int, int]]


_LOADED: RecentlyUsed[_LoadedRules] = RecentlyUsed(64)


def folders_of(game: Game) -> set[Path]:
    return {layer.path.parent for layer in checked_of(game).assembly.layers if layer.path}


def load_rules(source: RulesSource) -> Game:
    """What `source.load()` would give now."""
    if (kept := _LOADED.get(repr(source))) and kept.stamps == _stamps(kept.game, kept.files):
        return kept.game
    began, game = time.time_ns(), source.load()
    files = files_of(checked_of(game).assembly)
    stamps = _stamps(game, files)
    if all(saved < began - _COARSEST_STAMP for saved, _ in stamps.values()):  # otherwise an edit could be missed
        _LOADED.put(repr(source), _LoadedRules(game, files, stamps))
    return game


@lru_cache(16)
def with_ready_decks(game: Game, names: tuple[str, ...]) -> Game:
    """Other decks mean checking the rules again, and most tables take the same few."""
    return with_decks(game, names)


def _stamps(game: Game, files: set[str]) -> dict[str, tuple[int, int]]:
    """A new file may fit a `*`, and what is installed may take over an id."""
    return stamps_of(files) | stamps_in(folders_of(game)) | stamps_in({installed_folder()})
