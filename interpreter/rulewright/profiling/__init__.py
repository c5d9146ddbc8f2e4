"""Finds which lines of a ruleset its games spend their time in."""

from rulewright.profiling.costs import Cost, Profile, Stop
from rulewright.profiling.hints import hint_for
from rulewright.profiling.profiler import Profiler

__all__ = ["Cost", "Profile", "Profiler", "Stop", "hint_for"]
