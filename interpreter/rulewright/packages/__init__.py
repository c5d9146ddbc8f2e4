"""Packs a ruleset for others, and installs and uninstalls those of others."""

from rulewright.packages.packing import pack
from rulewright.packages.shelf import install, uninstall

__all__ = ["install", "pack", "uninstall"]
