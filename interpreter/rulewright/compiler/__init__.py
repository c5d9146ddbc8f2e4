"""From a checked ruleset to Python functions."""
