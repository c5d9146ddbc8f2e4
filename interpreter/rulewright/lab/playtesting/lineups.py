"""The tables of a check-up: each number of players, and each way of seating the ready decks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rulewright.language.slots import Slots
from rulewright.model.ruleset import Ruleset
from rulewright.runtime.engine import Engine
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, engine_of, with_decks
from rulewright.source.decks import GivenDeck

MOST_DECKS = 8
_MOST_FOR_ALL_PAIRS = 4  # with more decks, each meets only its two neighbours in the list


@dataclass(frozen=True)
class Lineup:
    """A game and the table that it starts from. Lineups that differ only in that table share one compiled game."""

    game: Game
    opening: Slots
    decks: tuple[str, ...] = ()  # by side

    @property
    def engine(self) -> Engine:
        return engine_of(self.game)

    @property
    def ruleset(self) -> Ruleset:
        return checked_of(self.game).ruleset

    @cached_property
    def side_of(self) -> list[int]:
        """By player, counting from 0."""
        teams = sorted(set(self.ruleset.side_of))
        return [teams.index(team) for team in self.ruleset.side_of]

    @cached_property
    def sides(self) -> list[list[int]]:
        """The seats that win together, counting from 1."""
        count = max(self.side_of) + 1
        return [[seat for seat, own in enumerate(self.side_of, 1) if own == side] for side in range(count)]


def lineup_of(game: Game) -> Lineup:
    return Lineup(game, engine_of(game).opening)


def deck_lineups(game: Game, given: Sequence[GivenDeck] = ()) -> list[tuple[Lineup, Game]]:
    """Every deck has every side equally often, against the same rivals. Each comes with the game as it is saved."""
    plain, decks = lineup_of(game), checked_of(game).ruleset.decks
    wanted = [one for at, one in enumerate(given) if one not in given[:at]] or list(decks.ready if decks else ())
    wanted, sides = wanted[:MOST_DECKS], range(len(plain.sides))
    count = len(wanted)
    if count < 2:
        own_game = with_decks(game, wanted) if given else game
        return [(lineup_of(own_game), own_game)]
    steps = range(1, count) if count <= _MOST_FOR_ALL_PAIRS else (1, count - 1)
    seatings = (tuple((first + step * side) % count for side in sides) for step in steps for first in range(count))
    found, names = [], dict[int, str]()
    for seating in dict.fromkeys(seatings):
        seated = with_decks(game, [wanted[seating[side]] for side in plain.side_of])
        own = checked_of(seated).ruleset.decks
        assert own
        for deck, seats in zip(seating, plain.sides, strict=True):
            name = own.seated[seats[0] - 1].name  # files in two folders may have one name
            names.setdefault(deck, f"{name} #{deck + 1}" if name in names.values() else name)
        host = game if _has_same_pieces(game, seated) else seated
        found.append((Lineup(host, engine_of(seated).opening, tuple(names[deck] for deck in seating)), seated))
    return found


def _has_same_pieces(game: Game, other: Game) -> bool:
    """Where lists are secret, each seat has the pieces of every ready deck, and the rules can't depend on its own."""
    mine, theirs = (checked_of(one).ruleset for one in (game, other))
    if not (mine.decks and theirs.decks) or mine.decks.is_open or mine.decks.guessed != theirs.decks.guessed:
        return False
    return [(one.row, one.owner) for one in mine.pieces] == [(one.row, one.owner) for one in theirs.pieces]
