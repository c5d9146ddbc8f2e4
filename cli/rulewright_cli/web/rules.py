"""The rules of the tables that are in memory. Tables with the same rules share them, as they are most of a table."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from weakref import WeakKeyDictionary, WeakValueDictionary

from rulewright import rulebook
from rulewright.problems import NOWHERE, Problems
from rulewright.records import Match, Setup
from rulewright.records.record import Json, fingerprint
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of
from rulewright.runtime.wording import spaced
from rulewright.session.debugger import RulesSource
from rulewright.session.legend import legend_json
from rulewright.session.looks import word_colours
from rulewright.source import Assembly, freeze
from rulewright.source.deck_lists import folded
from rulewright.source.decks import with_lists
from rulewright.source.pictures import pictures_of
from rulewright.source.trees import plain
from rulewright_cli.web.store import TableStore


class SharedRules:
    """A game, with what is worked out from it once."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._frozen: Json | None = None
        # Not `cached_property`, whose one lock in Python 3.11 would let a slow game hold up all the others.
        self.legend = cache(partial(legend_json, game))
        self.rulebook = cache(partial(rulebook.as_html, game))

    def is_same_as(self, game: Game) -> bool:
        """Whatever comments they have, and whatever the seats' decks are called."""
        ours, theirs = (_as_written(checked_of(one).assembly) for one in (self.game, game))
        return ours == theirs

    def share_with(self, match: Match) -> None:
        """Lets the match drop its own copy of the rules' text, and the file that it was read from."""
        if match.setup.frozen != self._frozen:
            self._frozen = match.setup.frozen
        assert self._frozen
        match.setup = replace(match.setup, frozen=self._frozen, span=NOWHERE)


def _as_written(assembly: Assembly) -> str:
    return fingerprint(plain((with_lists(assembly, []) if "decks" in assembly.document else assembly).document))


_IN_USE: WeakValueDictionary[str, SharedRules] = WeakValueDictionary()
_DIGESTS: WeakKeyDictionary[Game, str] = WeakKeyDictionary()


def _shared(digest: str, make: Callable[[], Game]) -> SharedRules:
    return _IN_USE.get(digest) or _IN_USE.setdefault(digest, SharedRules(make()))


def rules_of_game(game: Game) -> SharedRules:
    if game not in _DIGESTS:
        checked = checked_of(game)
        _DIGESTS[game] = fingerprint([freeze(checked.assembly), game.players, checked.settings, checked.edition])
    return _shared(_DIGESTS[game], lambda: game)


def rules_of_setup(setup: Setup, make: Callable[[], Game]) -> SharedRules:
    return _shared(fingerprint([setup.frozen, setup.players, setup.options, setup.edition]), make)


def source_json(source: RulesSource, players: int) -> Json:
    """With whole paths, as the server may be started again in another folder. The decks are in the record."""

    def whole(names: Iterable[str]) -> list[str]:
        return [os.path.abspath(name) if os.path.exists(name) else name for name in names]

    (ruleset,) = whole([source.ruleset])
    rest = {"house_rules": whole(source.house_rules), "prefer": whole(source.prefer), "options": source.options}
    return {"ruleset": ruleset, "players": players, **rest}


def keep_pictures(game: Game, store: TableStore) -> dict[str, dict[str, str]]:
    """By kind, and by the ruleset's own name for the thing. A face's icon is an `emblem`, and is sent only with it."""
    checked = checked_of(game)
    components = checked.ruleset.components
    names = [*components, *checked.ruleset.boards, *(row for one in components.values() for row in one.rows)]
    found = pictures_of(checked.assembly, Problems())
    kept: dict[str, dict[str, str]] = {}
    by_key: dict[str, list[str]] = {}
    for name in names:
        by_key.setdefault(folded(name), []).append(name)
    faces = {folded(row) for one in components.values() for row in one.rows}
    only_faces = faces - set(map(folded, word_colours(checked.names, checked.ruleset)))  # a good keeps its icon
    for (kind, key), picture in found.items():
        file = store.keep_picture(picture.path)
        if kind != "icons" or key in faces:
            kept.setdefault("emblems" if kind == "icons" else kind, {}).update(dict.fromkeys(by_key.get(key, ()), file))
        if kind == "icons" and key not in only_faces:
            kept.setdefault(kind, {})[spaced(picture.name).casefold()] = file
    return kept
