"""Gives pieces to cards that are in no deck, for a position that places them or a tool that needs the whole pool."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from rulewright.problems import Problems, RulesetError
from rulewright.runtime.game import Game, build
from rulewright.runtime.interface import checked_of, engine_of
from rulewright.runtime.positions import PathLike
from rulewright.source import read_documents
from rulewright.source.decks import labels_in, with_set_aside
from rulewright.source.former_names import former_names
from rulewright.source.nodes import Node

_MOST_SHARED_ROWS = 120  # a game with more is slow to compile, and to start


def with_whole_pool(game: Game) -> Game:
    """The game with every card's rules in play. Which rules it has says nothing of what the seats brought."""
    decks = checked_of(game).ruleset.decks
    return _with_more(game, dict.fromkeys(decks.rules.numbers, 1)) if decks else game


def with_cards_for(game: Game, position: Node | PathLike | None) -> Game:
    """The game with as many more pieces as a position may place. It is given as its YAML, its file or its name."""
    return _with_more(game, wanted) if (wanted := _cards_in(game, position)) else game


class SharedGames:
    """Gives one game for many positions, since compiling one for each takes far longer than playing from it."""

    def __init__(self, game: Game) -> None:
        self._base = self._game = game
        self._counts: Counter[str] = Counter()

    def game_for(self, position: Node | None, text: str, later: Iterable[Node | None]) -> Game:
        """`text` is all that will be asked of the game, and `later` the positions that are likely to come next."""
        wanted = _cards_in(self._base, position)
        if not wanted or self._numbers_a_copy(text):
            return with_cards_for(self._base, position)
        if not wanted <= self._counts:
            counts = wanted
            for other in later:
                if len(more := counts | _cards_in(self._base, other)) > _MOST_SHARED_ROWS:
                    break
                counts = more
            try:
                self._game, self._counts = _with_more(self._base, counts), counts
            except RulesetError:  # together they may pass a limit
                return _with_more(self._base, wanted)
        return self._game

    def _numbers_a_copy(self, text: str) -> bool:
        """Which piece `Oak_3` is depends on how many there are."""
        rows = checked_of(self._base).names.box.cards
        return any(row in rows for row in re.findall(r"(\w+)_\d+\b", text))


def _cards_in(game: Game, position: Node | PathLike | None) -> Counter[str]:
    decks = checked_of(game).ruleset.decks
    if not decks or position is None:
        return Counter()
    nodes = (
        [position]
        if isinstance(position, Node)
        else read_documents(engine_of(game).positions.file(position), Problems())
    )
    former = former_names(checked_of(game).assembly.document)
    labels = (name for node in nodes for label in labels_in(node) for name in (label, *former.get(label, ())))
    return Counter(label for label in labels if label in decks.rules.numbers)


def _with_more(game: Game, wanted: Mapping[str, int]) -> Game:
    checked = checked_of(game)
    decks = checked.ruleset.decks
    assert decks
    counts = Counter(decks.set_aside) | Counter(wanted)
    if counts == Counter(decks.set_aside):
        return game
    assembly = with_set_aside(checked.assembly, counts)
    return build(assembly, Problems(), game.players, checked.settings, checked.edition)
