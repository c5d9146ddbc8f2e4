"""Players for any ruleset: `random`, `greedy`, `mcts`, and the personas that a ruleset defines."""

from rulewright.bots.bot import Bot
from rulewright.bots.roster import bot_names, make_bot

__all__ = ["Bot", "bot_names", "make_bot"]
