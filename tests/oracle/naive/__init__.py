"""A plain, slow interpreter of a checked ruleset. Its modules call each other, as the parts of the language do."""
