"""What people chose, beside what a bot would have chosen in their place, and in games of its own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from rulewright.bots import make_bot
from rulewright.lab.elements import MoveElements
from rulewright.lab.figures import MoveElement
from rulewright.lab.summary import Json
from rulewright.language.slots import MOVES
from rulewright.problems import RuleError
from rulewright.records import Match
from rulewright.runtime.game import Game
from rulewright.runtime.interface import compiled_of, engine_of, find_move, index_of, naming_of, slots_of
from rulewright.runtime.titles import Titles

BOT = "mcts:100"
_BOTS_GAMES, _BOTS_DECISIONS = 10, 500  # at most
# A bot must choose it so often, or it may only have broken a tie that way.
_FEWEST_FOR_AN_ACTION, _FEWEST_FOR_A_PIECE = 2, 3
_FEWEST_OFFERS = 3


@dataclass
class PeoplesUsage:
    """Over some saved games of one ruleset."""

    offered: Counter[MoveElement] = field(default_factory=Counter)  # decisions
    taken: Counter[MoveElement] = field(default_factory=Counter)
    advised: Counter[MoveElement] = field(default_factory=Counter)  # at those same decisions
    first_advised: dict[MoveElement, Json] = field(default_factory=dict)
    whole_games: int = 0
    bots_games: int = 0
    bots_took_in: Counter[MoveElement] = field(default_factory=Counter)  # games

    def add_game(self, match: Match, people: list[int], file: str, seed: int, on_move: Callable[[], None]) -> None:
        engine, elements = engine_of(match.game), MoveElements(compiled_of(match.game))
        bot = make_bot(BOT, match.game, seed)
        self.whole_games += match.state.over
        for at, step in enumerate(match.steps):
            on_move()
            if step.seat not in people:
                continue
            state = match.states[at]
            involved = list(map(elements.involved_in, slots_of(state)[MOVES]))
            self.taken.update(involved[find_move(state, step.text)])
            self.offered.update(set().union(*involved))
            with suppress(RuleError):  # a `standing` that fails says nothing of the people
                advised = bot.place_of_choice(engine, slots_of(state))
                self.advised.update(involved[advised])
                for element in involved[advised] - self.first_advised.keys():
                    instead = naming_of(state.moves()).titled_texts[advised]
                    self.first_advised[element] = {"file": file, "move": at + 1, "instead": instead}

    def add_bots_games(self, game: Game, seed: int) -> None:
        """They show what people's games never led up to, so they are needed only if some action is in doubt."""
        elements, decisions = MoveElements(compiled_of(game)), 0
        if all(self.taken[one] or self.advised[one] >= _FEWEST_FOR_AN_ACTION for one in elements.actions):
            return
        while self.bots_games < _BOTS_GAMES and decisions < _BOTS_DECISIONS:
            self.bots_games += 1
            bot, used = make_bot(BOT, game, seed + self.bots_games), set()
            with suppress(RuleError):
                state = game.start(seed + self.bots_games)
                while not state.over and decisions < _BOTS_DECISIONS:
                    move, decisions = bot.choose(state), decisions + 1
                    used |= elements.involved_in(slots_of(state)[MOVES][index_of(move)])
                    state.play(move)
            self.bots_took_in.update(element for element in used if not element.type)

    def unused(self, titles: Titles) -> Iterator[Json]:
        """Actions first, and then what a bot would choose most."""
        never = (one for one in {*self.advised, *self.bots_took_in} if not self.taken[one])
        for element in sorted(never, key=lambda one: (bool(one.type), -self.advised[one], one)):
            fewest = _FEWEST_FOR_A_PIECE if element.type else _FEWEST_FOR_AN_ACTION
            is_advised = self.advised[element] >= fewest
            is_usual = 0 < self.bots_games <= 2 * self.bots_took_in[element]
            # To pass a thing over once or twice says nothing, and nor does it not to reach it in part of a game.
            had_chances = self.offered[element] >= _FEWEST_OFFERS if self.offered[element] else self.whole_games > 0
            if had_chances and (is_advised or is_usual):
                yield {
                    "type": element.type or "action",
                    "name": element.name,
                    "titled": titles.of(element.name) if element.type else element.name,
                    "offered": self.offered[element],
                    "bot_would": self.advised[element],
                    "example": self.first_advised[element] if is_advised else None,
                    "bots_games": self.bots_games,
                    "bots_games_with_it": self.bots_took_in[element],
                }

    def actions(self) -> list[Json]:
        names = sorted({element for element in self.offered if not element.type})
        return [
            {"name": one.name, "offered": self.offered[one], "taken": self.taken[one], "bot_would": self.advised[one]}
            for one in names
        ]
