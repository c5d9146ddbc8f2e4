"""Reads people's saved games: how the chances moved, what turned them, and what the players did and said."""

from rulewright.lab.review.reviewer import ReviewSettings, review

__all__ = ["ReviewSettings", "review"]
