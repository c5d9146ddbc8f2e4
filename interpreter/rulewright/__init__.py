"""Write, test and play tabletop games as data."""

from rulewright.problems import IllegalMove, Problem, RuleError, RulesetError
from rulewright.runtime.game import Game, MoveMaker, load
from rulewright.runtime.moves import Move
from rulewright.runtime.results import Result
from rulewright.runtime.state import State

__all__ = ["Game", "IllegalMove", "Move", "Problem", "Result", "RuleError", "RulesetError", "State", "load"]


def _make_bot(game: Game, name: str, seed: int | None) -> MoveMaker:
    from rulewright.bots import make_bot  # most programs need none, and it takes a while to import

    return make_bot(name, game, seed)


Game._make_bot = _make_bot  # noqa: SLF001
