"""Playtests a ruleset with bots, and says what the games show."""

from rulewright.lab.comparison import compare
from rulewright.lab.plan import Plan
from rulewright.lab.runner import RunSettings
from rulewright.lab.summary import simulate
from rulewright.lab.sweeping import sweep

__all__ = ["Plan", "RunSettings", "compare", "simulate", "sweep"]
