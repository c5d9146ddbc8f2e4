"""Searches a ruleset's numbers for the smallest change that meets a designer's aims."""

from rulewright.lab.tuning.tuner import Tuner, TuningSettings

__all__ = ["Tuner", "TuningSettings"]
