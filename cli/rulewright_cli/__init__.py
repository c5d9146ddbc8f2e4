"""The command line: thin commands over the rulewright library."""
