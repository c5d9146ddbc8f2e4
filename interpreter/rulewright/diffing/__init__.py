"""Says what differs between two merged rulesets, by what they mean and not by how they are written."""

from rulewright.diffing.comparing import differences

__all__ = ["differences"]
