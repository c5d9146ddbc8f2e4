"""Write, test and play tabletop games as data."""

from rulewright.problems import IllegalMove, Problem, RuleError, RulesetError
from rulewright.runtime.game import Game, load
from rulewright.runtime.moves import Move
from rulewright.runtime.results import Result
from rulewright.runtime.state import State

__all__ = ["Game", "IllegalMove", "Move", "Problem", "Result", "RuleError", "RulesetError", "State", "load"]
