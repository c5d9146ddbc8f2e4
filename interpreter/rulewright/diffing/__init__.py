"""Says what differs between two merged rulesets, by what they mean and not by how they are written."""

from rulewright.diffing.breaking import breaking_changes
from rulewright.diffing.comparing import differences

__all__ = ["breaking_changes", "differences"]
