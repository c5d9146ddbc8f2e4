"""Who may take a seat, and a bot's turn as a job of its own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.bots import bot_names, make_bot
from rulewright.problems import refuse, suggest
from rulewright.runtime.game import Game
from rulewright.runtime.interface import find_move
from rulewright.runtime.state import State
from rulewright.session.hints import RatedMove, rated_moves

HUMAN = "human"
DEFAULT_BOT = "mcts"
_HINTING_BOT = "mcts:5000"  # a hint also ranks the next best moves, which takes more playouts than to find the best


def check_seats(seats: Sequence[str], game: Game) -> None:
    """A wrong name is refused now, and not at its first turn."""
    known = [HUMAN, *bot_names(game)]
    for name in seats:
        if name not in known and not name.startswith("mcts:"):
            refuse("bad-setting", f"`{name}` can't take a seat.", suggest(name, known))
        if name != HUMAN:
            make_bot(name, game)


def default_seats(game: Game) -> list[str]:
    """One person, and then bots."""
    return [HUMAN, *[DEFAULT_BOT] * (game.players - 1)]


@dataclass(frozen=True)
class BotTurn:
    """One decision for a bot to think about. It changes nothing and can be pickled, so it may run anywhere."""

    seat: int
    revision: int
    player: str  # who has the seat. For a person, a bot thinks, and its move is a hint
    game: Game
    state: State
    seed: int | None

    def choose(self) -> int:
        """The id of the bot's move. Raises RuleError if a rule fails in its thinking."""
        return self.hint()[0].move

    def hint(self) -> list[RatedMove]:
        """That move, and how the next best compare with it."""
        bot = make_bot(_HINTING_BOT if self.player == HUMAN else self.player, self.game, self.seed)
        move = find_move(self.state, bot.choose(self.state.copy()))
        return rated_moves(bot.verdict) if bot.verdict else [RatedMove(move, "")]
