"""Gives pieces to cards that are in no deck, for a position that places them or a tool that needs the whole pool."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from rulewright.problems import Problems
from rulewright.runtime.game import Game, build
from rulewright.runtime.interface import checked_of, engine_of
from rulewright.runtime.positions import PathLike
from rulewright.source import read_documents
from rulewright.source.decks import labels_in, with_set_aside
from rulewright.source.former_names import former_names
from rulewright.source.nodes import Node


def with_whole_pool(game: Game) -> Game:
    """The game with every card's rules in play. Which rules it has says nothing of what the seats brought."""
    decks = checked_of(game).ruleset.decks
    return _with_more(game, dict.fromkeys(decks.rules.numbers, 1)) if decks else game


def with_cards_for(game: Game, position: Node | PathLike | None) -> Game:
    """The game with as many more pieces as a position may place. It is given as its YAML, its file or its name."""
    decks = checked_of(game).ruleset.decks
    if not decks or position is None:
        return game
    nodes = (
        [position]
        if isinstance(position, Node)
        else read_documents(engine_of(game).positions.file(position), Problems())
    )
    former = former_names(checked_of(game).assembly.document)
    labels = (name for node in nodes for label in labels_in(node) for name in (label, *former.get(label, ())))
    named = Counter(label for label in labels if label in decks.rules.numbers)
    return _with_more(game, named)


def _with_more(game: Game, wanted: Mapping[str, int]) -> Game:
    checked = checked_of(game)
    decks = checked.ruleset.decks
    assert decks
    counts = Counter(decks.set_aside) | Counter(wanted)
    if counts == Counter(decks.set_aside):
        return game
    assembly = with_set_aside(checked.assembly, counts)
    return build(assembly, Problems(), game.players, checked.settings, checked.edition)
