"""A checked ruleset, with every name resolved and every type known."""
